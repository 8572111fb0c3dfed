"""Frames and comparisons from TRIPS, a sentence at a time."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from guesstwo.kb.facts import Comparison, Frame, Reading
from guesstwo.kb.language.scales import has_comparative_cue
from guesstwo.kb.language.scopes import Factuality
from guesstwo.kb.language.words import sentence_bounds
from guesstwo.kb.readers.base import Reader, TextRefusedError
from guesstwo.kb.readers.spacy import parser
from guesstwo.kb.readers.spacy.reader import factuality, read_parsed
from guesstwo.kb.readers.trips.client import TripsClient
from guesstwo.kb.readers.trips.comparisons import find_comparisons
from guesstwo.kb.readers.trips.frames import FrameFinder
from guesstwo.kb.readers.trips.referents import Referents

log = logging.getLogger(__name__)


class TripsReader(Reader):
    """Clauses, quantities, denials and factuality come from the local rules."""

    name = "trips"

    def __init__(self, url: str | None = None) -> None:
        self._client = TripsClient(url)
        self.counts: Counter[str] = Counter()  # of "sentences" so far, and of those "fragmented" and "failed"

    def read_many(self, texts: Iterable[str]) -> Iterator[Reading]:
        for result in self.try_many(texts):
            if isinstance(result, TextRefusedError):
                raise result
            yield result

    def try_many(self, texts: Iterable[str]) -> Iterator[Reading | TextRefusedError]:
        counts, troubled = self.counts, self.counts["fragmented"] + self.counts["failed"]
        try:
            for text in texts:
                try:
                    yield self._read(text)
                except TextRefusedError as error:
                    yield error
        finally:
            if counts["fragmented"] + counts["failed"] > troubled:
                log.warning(
                    "TRIPS returned fragments for %d of %d sentences, and failed to parse %d.",
                    counts["fragmented"], counts["sentences"], counts["failed"],
                )  # fmt: skip

    def _read(self, text: str) -> Reading:
        [sentences] = parser.parse([text])
        local = read_parsed(text, sentences)
        facts = [
            range(word.start, word.end)
            for each, verdicts in zip(sentences, factuality(text, sentences), strict=True)
            for word, verdict in zip(each.words, verdicts, strict=True)
            if verdict is Factuality.FACT
        ]
        finder = FrameFinder()
        frames: list[Frame] = []
        comparisons: list[Comparison] = []
        for start, end in sentence_bounds(text):
            sentence = text[start:end]
            if not any(map(str.isalnum, sentence)):
                continue
            parse = self._client.parse(sentence)
            self.counts.update(sentences=1, fragmented=parse.fragmented, failed=parse.failed)
            referents = Referents(parse, local.clauses, start, facts)
            frames += finder.frames(parse, referents, sentence)
            if has_comparative_cue(sentence):
                comparisons += find_comparisons(parse, referents, sentence)
        stated = tuple(found for found in dict.fromkeys(comparisons) if found not in local.denials)
        return replace(local, frames=tuple(dict.fromkeys(frames)), comparisons=stated)
