"""The TRIPS web parser, one sentence a request, with its replies kept on disk."""

import hashlib
import logging
import threading
from contextlib import suppress
from time import sleep
from urllib.parse import urlsplit

import requests

from guesstwo.kb.readers.trips.logical_form import BadReplyError, Parse, read_reply
from guesstwo.kb.support.downloads import cache_dir
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import atomic_path

PUBLIC_URL = "http://trips.ihmc.us/parser/cgi/step"
TIMEOUT = (10.0, 300.0)  # seconds to connect and to answer; a busy server just looks slow
BACKOFF = (1.0, 4.0)  # seconds before each further try
MAX_REPLY = 10_000_000  # bytes

_CACHE = "trips-1"
_PARAMETERS = {"number-parses-desired": "1", "split-mode": "split-sentences", "output-parts": "lf-rdf"}
# A curly apostrophe costs "isn’t" its negation. One character for one, so that offsets hold.
_ASCII = str.maketrans("’‘“”–—\n\r\t\xa0", "''\"\"--    ")

log = logging.getLogger(__name__)


class _PassingError(Exception):
    """A failure that another try may not meet."""


class TripsClient:
    def __init__(self, url: str | None = None) -> None:
        self.url = PUBLIC_URL if url is None else url
        try:
            parts = urlsplit(self.url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            raise GuesstwoError("the TRIPS address must look like http://HOST:PORT/cgi/step.") from None
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"  # no password
        self._session = requests.Session()
        # Text meant for this machine must not go round by a proxy.
        self._session.trust_env = parts.hostname not in ("localhost", "127.0.0.1", "::1")
        self._announced = False
        self._turn = threading.Lock()  # the server takes one request at a time

    def parse(self, sentence: str) -> Parse:
        text = sentence.translate(_ASCII)
        key = hashlib.sha256(f"{self.url}\n{text}".encode(errors="replace")).hexdigest()
        path = cache_dir() / _CACHE / key[:2] / f"{key}.xml"
        with suppress(OSError, GuesstwoError):  # a damaged entry is asked for again
            return read_reply(path.read_bytes(), text)
        with self._turn:
            body, parse = self._ask(text)
        if not parse.failed:
            with atomic_path(path) as draft:
                draft.write_bytes(body)
        return parse

    def _ask(self, text: str) -> tuple[bytes, Parse]:
        if not self._announced:
            log.info("Sending sentences to the TRIPS server at %s.", self.address)
            self._announced = True
        for pause in (0, *BACKOFF):
            sleep(pause)
            try:
                body = self._post(text)
                return body, read_reply(body, text)
            except (_PassingError, BadReplyError) as error:
                cause = str(error)
        raise self._failure(cause)

    def _post(self, text: str) -> bytes:
        form = {"input": text.encode(errors="replace"), **_PARAMETERS}
        try:
            # No redirects: the text goes only where the user sent it.
            with self._session.post(
                self.url, form, timeout=TIMEOUT, allow_redirects=False, stream=True
            ) as reply:
                status = f"it answered with status {reply.status_code}"
                if reply.status_code >= 500 or reply.status_code == 429:
                    raise _PassingError(status)
                if reply.status_code != 200:
                    raise self._failure(status)
                body = bytearray()
                for block in reply.iter_content(1 << 16):
                    body += block
                    if len(body) > MAX_REPLY:
                        raise self._failure(f"its reply is over {MAX_REPLY:,} bytes")
                return bytes(body)
        except requests.ReadTimeout:
            # The server goes on with an abandoned request, so asking again only lengthens its queue.
            raise self._failure(f"it gave no answer in {TIMEOUT[1]:g} seconds") from None
        except requests.RequestException:
            raise _PassingError("it is down or cannot be reached") from None

    def _failure(self, cause: str) -> GuesstwoError:
        return GuesstwoError(
            f"the TRIPS server at {self.address} failed: {cause}. "
            "Check --trips-url and run again, or use --reader spacy."
        )
