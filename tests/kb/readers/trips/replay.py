"""A loopback server that answers as TRIPS once did, and the scoring of its labelled sentences."""

import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

from guesstwo.kb.language.scales import adjective_scale

_DOWNWARD = {"small", "cheap", "soft"}


def recordings(folder):
    """The rows of a folder's index, each with its reply as `body`."""
    folder = Path(folder)
    archive = folder / "recorded.zip"
    files = zipfile.Path(archive) if archive.exists() else folder
    rows = map(json.loads, (folder / "index.jsonl").read_text(encoding="utf-8").splitlines())
    return [row | {"body": (files / row["file"]).read_bytes()} for row in rows]


class Replay(ThreadingHTTPServer):
    """Answers with the next (status, body) of `script` while there is one, and then by the sentence."""

    def __init__(self, rows):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = {row["sent_text"]: row["body"] for row in reversed(rows)}
        self.script = []
        self.forms = []
        self.url = f"http://127.0.0.1:{self.server_port}/cgi/step"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def sentences(self):
        return [form["input"] for form in self.forms]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fields = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        form = {name: values[0] for name, values in fields.items()}
        self.server.forms.append(form)
        known = self.server.replies.get(form["input"])
        step = self.server.script.pop(0) if self.server.script else (200, known) if known else (404, b"")
        if isinstance(step, threading.Event):  # hang until the test lets go
            step.wait(10)
            return
        status, body = step
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if status == 307:
            self.send_header("Location", self.server.url)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def verdict(reading, expected):
    """Whether a reading has every label such as "X less sweet Y": "right", "reversed" or "missed"."""
    verdicts = set()
    for label in expected:
        first, degree, adjective, second = label.split()
        scales = {adjective_scale(adjective)[0], adjective_scale(adjective, ["live"])[0]}
        first_wins = (degree == "more") != (adjective in _DOWNWARD)
        greater = None if degree == "as" else first if first_wins else second
        found = {comparison.greater for comparison in reading.comparisons if comparison.scale in scales}
        verdicts.add("right" if found == {greater} else "reversed" if found else "missed")
    return next(name for name in ("reversed", "missed", "right") if name in verdicts)
