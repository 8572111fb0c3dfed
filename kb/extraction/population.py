"""Knowledge base population: claims and rows of tables become evidence, which is stored again."""

import itertools
import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Evidence, Measure, Rating, Statement
from guesstwo.kb.extraction.extractor import Claim
from guesstwo.kb.extraction.linking import Linker
from guesstwo.kb.extraction.sentences import Skipped
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.quantities import read_quantities, read_ratings

log = logging.getLogger(__name__)

T = TypeVar("T", Statement, Measure)
R = TypeVar("R", Measure, Rating)


class Population:
    """The knowledge base at `path`, which need not exist yet, and what this run adds to it."""

    def __init__(self, path: Path, listed: Catalogue, finds: bool) -> None:
        self.path, self.evidence = path, Evidence()
        known: list[Entity] = []
        if path.exists():
            knowledge = Knowledge(path)
            known = [
                listed[each.name] if each.name in listed.index else each for each in knowledge.entities()
            ]
            self.evidence = knowledge.evidence()
            knowledge.database.close()
        self.linker = Linker(listed, known, finds)
        self.statements: list[Statement] = []
        self.measures: list[Measure] = []
        self.skipped: list[Skipped] = []
        self._known, self._revised = len(known), False

    def add_things(self, things: Iterable[Entity]) -> None:
        for thing in things:
            self.linker.typed(thing.name)

    def add_claims(self, found: Sequence[Claim | Skipped]) -> None:
        self.linker.survey(each for each in found if isinstance(each, Claim))
        facts: list[Statement | Measure] = []
        for (sentence, source), group in itertools.groupby(found, _passage):
            linked = [self.linker.link(each) if isinstance(each, Claim) else each.reason for each in group]
            facts += [fact for fact in linked if not isinstance(fact, str)]
            if all(isinstance(fact, str) for fact in linked):
                self.skipped.append(Skipped(sentence, source, str(linked[0])))
        self.statements += _add_new(self.evidence.statements, (f for f in facts if isinstance(f, Statement)))
        self.measures += _add_new(self.evidence.measures, (f for f in facts if isinstance(f, Measure)))

    def add_tables(self, quantities: str | Path | None, ratings: str | Path | None) -> None:
        linker, evidence = self.linker, self.evidence
        unknown: list[str] = []

        def named(typed: str) -> str | None:
            before = len(linker.things)
            if (thing := linker.typed(typed)) is None or len(linker.things) > before:
                unknown.append(typed)
            return thing

        if quantities:
            rows = list(read_quantities(quantities, named, evidence.measures))
            self.measures += [row for row in rows if row not in evidence.measures]
            evidence.measures = _revised(evidence.measures, rows)
        if ratings:
            evidence.ratings = _revised(evidence.ratings, read_ratings(ratings, named))
        self._revised |= bool(quantities or ratings)
        if unknown:
            fate = "are new things" if linker.typed(unknown[0]) else "are not listed, and were skipped"
            log.warning("%d names in the tables, such as %r, %s.", len(set(unknown)), unknown[0][:100], fate)

    def save(self) -> bool:
        """Write the knowledge base, unless it stands as it was. Returns whether it did."""
        changed = self.statements or self.measures or self._revised or len(self.linker.things) > self._known
        if not changed and self.path.exists():
            return False
        write_knowledge(self.path, Catalogue(self.linker.things.values()), self.evidence)
        return True


def _passage(found: Claim | Skipped) -> tuple[str, str]:
    return found.passage if isinstance(found, Claim) else (found.sentence, found.source)


def _add_new(known: set[T], facts: Iterable[T]) -> list[T]:
    """The same sentence is one vote, in whichever file it stands."""
    heard, new = {fact[:-1] for fact in known}, []
    for fact in facts:
        if fact[:-1] not in heard:
            heard.add(fact[:-1])
            new.append(fact)
    known.update(new)
    return new


def _revised(known: set[R], rows: Iterable[R]) -> set[R]:
    """A table's rows replace what the same source said earlier of the same things."""
    new = set(rows)
    revised = {(row.scale, row.thing, row.source) for row in new}
    return new | {row for row in known if (row.scale, row.thing, row.source) not in revised}
