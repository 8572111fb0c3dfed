"""More examples from the same documents: editors link a name once, and leave most mentions unlinked."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.solvers.blanks.documents import MAX_BLANKS, Document, Entity
from guesstwo.solvers.blanks.text import BLANK, short_name, tokens

LONGEST = 5  # tokens of a name
PER_ENTITY = 30


def filled_text(document: Document) -> str:
    return document.filled([short_name(document.candidates[answer].name) for answer in document.answers])


class Mentions:
    """Finds the names of known entities in text."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._named: dict[tuple[str, ...], Entity] = {}
        for entity in sorted(entities, key=lambda entity: -len(entity.name)):  # "Paris" beats "Paris, Texas"
            if name := tuple(tokens(short_name(entity.name))):
                self._named[name] = entity
                if len(name) > 1 or name[0].lower() in entity.description:
                    self._named.setdefault((name[0].lower(), *name[1:]), entity)
        self._first = {name[0] for name in self._named}
        self._found: Counter[str] = Counter()

    def blanked(self, document: Document) -> Document | None:
        """The document with its blanks filled, and its unlinked names blanked in their place."""
        line: list[str] = []
        found: list[Entity] = []
        for piece, answer in zip(document.text.split(BLANK), [*document.answers, None], strict=True):
            line += self._blank(tokens(piece), found)
            line += [] if answer is None else [short_name(document.candidates[answer].name)]
        text, candidates = " ".join(line), tuple(dict.fromkeys(found))
        if not found or len(text) > 100_000 or text.count(BLANK) != len(found):
            return None
        return Document(document.id, text, candidates, tuple(map(candidates.index, found)))

    def _blank(self, line: list[str], found: list[Entity]) -> list[str]:
        free = 0
        for start in [place for place, token in enumerate(line) if token in self._first]:
            if start < free or len(found) >= MAX_BLANKS // 2:
                continue
            for end in range(min(start + LONGEST, len(line)), start, -1):
                if entity := self._named.get(tuple(line[start:end])):
                    free = end
                    inside_a_name = line[end - 1].istitle() and end < len(line) and line[end].istitle()
                    if self._found[entity.id] < PER_ENTITY and not inside_a_name:
                        self._found[entity.id] += 1
                        found.append(entity)
                        line[start:end] = [BLANK] + [""] * (end - start - 1)
                    break
        return [token for token in line if token]


def with_repeats(document: Document) -> Document | None:
    """The document with its candidates' other mentions blanked too, as on the web. None if it has none."""
    places = {short_name(entity.name): place for place, entity in enumerate(document.candidates)}
    names = [re.escape(name) for name in sorted(places, key=len, reverse=True) if name in document.text]
    if not names or len(places) < len(document.candidates):
        return None
    pattern = re.compile(rf"{re.escape(BLANK)}|\b(?:{'|'.join(names)})\b")
    given = iter(document.answers)
    answers = tuple(
        next(given) if found == BLANK else places[found] for found in pattern.findall(document.text)
    )
    if not document.blanks < len(answers) <= 20:
        return None
    with suppress(GuesstwoError):  # it may have grown past a limit
        return replace(document, text=pattern.sub(BLANK, document.text), answers=answers)
    return None
