"""The knowledge base, as users ask it: names and scales as they are typed, and errors that help."""

import heapq
import itertools
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from guesstwo.bundled import MODEL, MODEL_FORMAT
from guesstwo.kb.query.comparing import compare, describe
from guesstwo.kb.query.lookup import Lookup, Names, listed
from guesstwo.kb.query.verdicts import BASES, LATTICE_BASES, Basis, Verdict
from guesstwo.kb.store import schema
from guesstwo.kb.store.knowledge import Knowledge, KnownFrame, Scale
from guesstwo.kb.store.quantities import decisive
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import open_folder

if TYPE_CHECKING:
    from guesstwo.kb.export.drawing import Diagram
    from guesstwo.kb.query.ranking import Ranked
    from guesstwo.kb.query.suggestions import Suggestion

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a thing stands on one scale: by stated edges, by its range, and by its estimate."""

    scale: str
    outranks: tuple[str, ...]
    outranked_by: tuple[str, ...]
    quantity: tuple[str, ...]
    estimate: float | None


@dataclass(frozen=True, slots=True)
class About:
    name: str
    subcategory: str
    category: str
    frames: tuple[KnownFrame, ...]
    scales: tuple[Standing, ...]


@dataclass(frozen=True, slots=True)
class Overruled:
    """A claim that is not in the lattice, and the sentences that go against it."""

    scale: str
    aspect: str | None
    greater: str
    lesser: str
    votes: int
    reason: str  # "outvoted", "deadlock" (as many votes each way) or "cycle"
    sentences: tuple[str, ...]
    sources: tuple[str, ...]
    against: tuple[str, ...]


class KnowledgeBase:
    """How things rank on every scale, from a model folder or the bundled one. Threads may share it.

    Names may be aliases or plurals, in any case. A scale may be a noun or an adjective; opposites share
    a scale, so "small" asks about size. `among` takes categories, subcategories, sets and things.
    """

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = MODEL if path is None else Path(path)
        self.stored = open_folder(self.path, MODEL_FORMAT)
        self.knowledge = Knowledge(self.stored.parts / schema.FILE)
        self._scales = (
            self.knowledge.scale_numbers
        )  # opens the file, which a later `learn` then cannot take away
        self.model_written = self.path.resolve() == MODEL.resolve() or "bundled" in self.stored.info.get(
            "base", ""
        )
        self._typed = Lookup(self.knowledge)

    def scales(self, aspects: bool = False) -> list[Scale]:
        """The scales, those with the most stated edges first. With `aspects`, those of parts too."""
        found = (scale for scale in self.knowledge.summary() if aspects or not scale.aspect)
        return sorted(found, key=lambda scale: -scale.edges)

    def categories(self) -> dict[str, list[str]]:
        """Each category's subcategories."""
        tree: dict[str, dict[str, None]] = defaultdict(dict)
        for category, subcategory in self.knowledge.classes():
            if category:
                tree[category][subcategory] = None
        return {category: list(filter(None, parts)) for category, parts in tree.items()}

    def things(self, among: Names = None) -> list[str]:
        members = self._typed.among(among)
        return [name for name in self.knowledge.names if members is None or name in members]

    def compare(
        self, a: str, b: str, scale: str, *, aspect: str | None = None, bases: Names = None
    ) -> Verdict:
        """Which has more of the scale, and how that is known. An unknown name or scale is an error."""
        self._typed.check(a, b)
        return self._in_any_sense(a, b, self._typed.scale(scale)[0], aspect, _bases(bases, BASES))

    def compare_all(self, a: str, b: str, *, aspect: str | None = None, bases: Names = None) -> list[Verdict]:
        """A verdict for every scale that orders the two, the firmest kinds of evidence first."""
        self._typed.check(a, b)
        wanted = _bases(bases, BASES)
        for pair in self._typed.pairs(a, b):
            keys = self.knowledge.shared_scales(*pair)
            keys = [key for key in keys if not aspect or key[1] == self._typed.aspect_named(key[0], aspect)]
            found = (self._verdict(*pair, scale, part or None, wanted) for scale, part in keys)
            if verdicts := [verdict for verdict in found if verdict.basis]:
                return sorted(verdicts, key=lambda each: (BASES.index(each.basis), -(each.confidence or 0)))
        return []

    def compare_many(self, questions: Iterable[tuple[str, ...]], *, bases: Names = None) -> Iterator[Verdict]:
        """Stream a verdict for each (a, b, scale) or (a, b, scale, aspect). What is unknown gets a reason."""
        wanted, known = _bases(bases, BASES), self._typed.forgiving()
        for a, b, scale, *rest in questions:
            found = known(a, False), known(b, False), known(scale, True)
            names = [name for name, _ in found]
            reasons, aspect = [reason for _, reason in found], next(filter(None, rest), None)
            if any(reasons):
                yield Verdict(
                    names[0], names[1], names[2], aspect=aspect, reason=" ".join(filter(None, reasons))
                )
            else:
                yield self._in_any_sense(a, b, names[2], aspect, wanted)

    def rank(
        self, scale: str, among: Names = None, *, aspect: str | None = None, top: int | None = None
    ) -> list["Ranked"]:
        """The things that have a place on the scale, greatest first, or least first for "small"."""
        from guesstwo.kb.query.ranking import rank

        scale, direction = self._typed.scale(scale)
        aspect = self._typed.aspect(scale, aspect)
        members = self._typed.among(among) if aspect else self._rankable(scale, listed(among))
        return rank(self.knowledge, scale, aspect, members, direction < 0, top)

    def about(self, name: str, frames: int | None = 10) -> About:
        """A thing's top frames, and where it stands on each scale."""
        entity, knowledge = self._typed.thing(name), self.knowledge
        if others := [sense.name for sense in knowledge.senses(name)[1:]]:
            log.info('"%s" may also mean: %s.', name, ", ".join(others))
        thing = knowledge.number(entity.name)
        standings = []
        for scale in knowledge.scales():
            number = self._scales[scale, ""]
            place = knowledge.place(number, thing)
            if any(value is not None for value in place):
                below, above = (
                    tuple(
                        sorted(knowledge.name(each) for each, _ in knowledge.neighbours(number, thing, down))
                    )
                    for down in (True, False)
                )
                measures = [] if place.low is None else decisive(knowledge.measures(scale, entity.name))
                standings.append(
                    Standing(scale, below, above, tuple(map(describe, measures)), place.position)
                )
        standings.sort(key=lambda each: -len(each.outranks + each.outranked_by + each.quantity))
        top = tuple(knowledge.frames(entity.name)[:frames])
        return About(entity.name, entity.subcategory, entity.category, top, tuple(standings))

    def conflicts(self, scale: Names = None, among: Names = None) -> Iterator[Overruled]:
        """The claims that other sentences overruled."""
        members, wanted = self._typed.among(among), set(self._typed.keys(scale))
        for each in self.knowledge.summary():
            if not each.conflicts or (each.name, each.aspect) not in wanted:
                continue
            lattice = self.knowledge.lattice(each.name, each.aspect)
            for conflict in lattice.conflicts:
                a, b = conflict.edge.greater, conflict.edge.lesser
                if members is None or {a, b} <= members:
                    chain = lattice.chain(b, a) if conflict.reason == "cycle" else [lattice.claims[b, a]]
                    against = tuple(line for link in chain for line in link.quoted())
                    edge = conflict.edge
                    yield Overruled(
                        each.name, each.aspect, a, b, edge.votes, conflict.reason,
                        edge.sentences, edge.sources, against,
                    )  # fmt: skip

    def diagram(
        self, scale: str, among: Names = None, *, aspect: str | None = None, most: int = 40
    ) -> "Diagram":
        """The Hasse diagram of the lattice, as data, with `.svg()` and `.save(path)`."""
        from guesstwo.kb.export.drawing import draw

        scale, groups = self._typed.scale(scale)[0], listed(among)
        lattice = self.knowledge.lattice(scale, self._typed.aspect(scale, aspect))
        title = f"{scale}{f' of {aspect}' * bool(aspect)}{': ' * bool(groups)}{', '.join(groups)}"
        return draw(lattice, self._typed.among(groups), most, title if len(title) < 70 else title[:69] + "…")

    def suggest(self, scale: Names = None, among: Names = None, *, top: int = 10) -> list["Suggestion"]:
        """The comparisons to collect next: those that would add the most orderings to the lattices."""
        from guesstwo.kb.query.suggestions import suggestions

        members = self._typed.among(among)
        scales = [name for name, aspect in self._typed.keys(scale) if not aspect]
        if not listed(scale):
            scales = [each.name for each in self.scales()[:10] if each.edges]
        streams = (suggestions(self.knowledge, name, members) for name in scales)
        return list(itertools.islice(heapq.merge(*streams, key=lambda found: -found.expected), top))

    def orderings(
        self,
        scale: Names = None,
        among: Names = None,
        *,
        bases: Names = None,
        reduced: bool = False,
        min_confidence: float = 0.0,
        aspects: bool = True,
    ) -> Iterator[Verdict]:
        """Stream every ordered pair; by default the paper's lattice, of stated and derived edges."""
        from guesstwo.kb.query.orderings import Selection, orderings

        if not 0 <= min_confidence <= 1:
            raise GuesstwoError(f"the least confidence must be from 0 to 1, not {min_confidence}.")
        wanted = Selection(self._typed.among(among), _bases(bases, LATTICE_BASES), reduced, min_confidence)
        keys = [key for key in self._typed.keys(scale) if aspects or not key[1]]
        return (verdict for key in keys for verdict in orderings(self.knowledge, *key, wanted))

    def export(
        self, path: str | Path, format: str | None = None, *, license: str | None = None, **which: Any
    ) -> int:
        """Write `orderings(**which)` to a file, in the format named or its ending's, and count the rows."""
        from guesstwo.kb.export import formats

        rows = map(formats.of_ordering, self.orderings(**which))
        table = formats.Table("orderings", formats.ORDERING_COLUMNS, rows, *self._credit(license))
        return formats.export(table, path, format)

    def export_frames(
        self, path: str | Path, format: str | None = None, *, among: Names = None, license: str | None = None
    ) -> int:
        """As `export`, for the things' frames."""
        from guesstwo.kb.export import formats

        names = self.things(among)
        rows = (formats.of_frame(name, frame) for name in names for frame in self.knowledge.frames(name))
        table = formats.Table("frames", formats.FRAME_COLUMNS, rows, *self._credit(license))
        return formats.export(table, path, format)

    def _in_any_sense(
        self, a: str, b: str, scale: str, aspect: str | None, bases: Collection[Basis]
    ) -> Verdict:
        """The verdict on the first senses of two typed names that have one."""
        verdicts = (self._verdict(*pair, scale, aspect, bases) for pair in self._typed.pairs(a, b))
        first = next(verdicts)
        return first if first.basis else next((v for v in verdicts if v.basis), first)

    def _rankable(self, scale: str, among: list[str]) -> set[str] | None:
        """Among estimated things, a `wide` one that is ordered only against rivals would fall anywhere."""
        members, estimated = self._typed.among(among), self.knowledge.estimates(scale).keys()
        placed = {name for name in self.knowledge.places(scale) if members is None or name in members}
        named = {thing.name for name in among if (thing := self._typed.find(name))}
        adrift = (placed & self.knowledge.wide) - estimated - named
        if not adrift or len(placed & estimated) < 2:
            return members
        log.info("Left out %d things that are ordered only against their rivals.", len(adrift))
        return placed - adrift

    def _verdict(self, a: str, b: str, scale: str, aspect: str | None, bases: Collection[Basis]) -> Verdict:
        verdict = compare(
            self.knowledge, a, b, scale, self._typed.aspect_named(scale, aspect) or aspect, bases
        )
        from_corpus = any(":" not in source for source in verdict.sources)  # learned ones are "file:line"
        if self.model_written and from_corpus and verdict.basis in LATTICE_BASES:
            return replace(verdict, notes=(*verdict.notes, "the bundled corpus is model-written."))
        return verdict

    def _credit(self, license: str | None) -> tuple[str, str]:
        own = self.path.resolve() == MODEL.resolve()
        dataset = (
            "guesstwo"
            + " (model-written)" * own
            + " (partly model-written)" * (self.model_written and not own)
        )
        return dataset, license or ("MIT" if own else "unspecified")


def _bases(names: Names, default: tuple[Basis, ...]) -> tuple[Basis, ...]:
    wanted = [part.strip() for name in listed(names) for part in name.split(",")]
    for name in wanted:
        if name not in (*BASES, "all"):
            raise GuesstwoError(f'there is no basis "{name[:100]}". The bases: {", ".join(BASES)}, or all.')
    return tuple(basis for basis in BASES if basis in wanted or "all" in wanted) or default
