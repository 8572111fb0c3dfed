"""A stored knowledge base: what is known of how things rank, read a few rows at a time."""

import json
import logging
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Evidence, Measure, Rating, Statement, Trait
from guesstwo.kb.facts import Example
from guesstwo.kb.names import WIDE, Label, matches, name_key
from guesstwo.kb.store.schema import THOUSANDTHS, Database

if TYPE_CHECKING:
    from guesstwo.kb.lattice.order import Lattice

log = logging.getLogger(__name__)
PROPER, COMMON = "(name)", "(noun)"  # they tell "Python" from "python" where both were learned
_QUOTED = "JOIN sentences ON sentences.id = sentence JOIN sources ON sources.id = sentences.source"
_MEASURE = f"low, high, unit, text, sources.name FROM measures {_QUOTED}"
_PLACE = f"level, low, high, position / {THOUSANDTHS}.0, spread / {THOUSANDTHS}.0"


def build_knowledge(
    path: str | Path,
    catalogue: Catalogue,
    examples: Sequence[Example],
    quantities: str | Path | None = None,
    ratings: str | Path | None = None,
) -> None:
    """Write one SQLite file from paragraphs whose things are known, and optional tables."""
    from guesstwo.kb.store.building import write_knowledge
    from guesstwo.kb.store.quantities import read_quantities, read_ratings

    unlisted: dict[str, None] = {}

    def named(typed: str) -> str | None:
        thing = catalogue.find(typed)
        return thing.name if thing else unlisted.setdefault(typed)

    evidence = Evidence()
    evidence.add_examples(examples)
    evidence.measures.update(read_quantities(quantities, named) if quantities else ())
    evidence.ratings.update(read_ratings(ratings, named) if ratings else ())
    if unlisted:
        first = next(iter(unlisted))
        log.warning(
            "Skipped %d names in the tables that are not among the things, such as %r.", len(unlisted), first
        )
    write_knowledge(path, catalogue, evidence)


class Place(NamedTuple):
    """Where one thing stands on one scale: in the lattice, as a range, and as an estimate."""

    level: int | None = None
    low: float | None = None
    high: float | None = None
    position: float | None = None
    spread: float | None = None

    def clear_of(self, other: "Place") -> bool:
        """Whether this range lies wholly above the other."""
        return self.low is not None and other.high is not None and self.low > other.high


@dataclass(frozen=True, slots=True)
class Scale:
    """A scale, of wholes or of one aspect, and how much is known on it."""

    name: str
    aspect: str | None
    things: int
    edges: int
    conflicts: int
    quantities: int
    estimates: int


@dataclass(frozen=True, slots=True)
class KnownFrame:
    """An absolute fact about a thing. The greater its weight, the better it tells the thing from others."""

    predicate: str
    value: str
    negated: bool
    weight: float
    sources: tuple[str, ...]

    def __str__(self) -> str:
        return f"{'not ' * self.negated}{self.predicate} {self.value}".strip()


class Knowledge:
    """Opens its file lazily and read-only; threads may share it. Names and scales are given exactly."""

    def __init__(self, path: str | Path) -> None:
        self.database = Database(path)
        self._rows = self.database.rows
        self._lattices: dict[int, Lattice] = {}
        self.number = lru_cache(1 << 16)(self._number)
        self.name = lru_cache(1 << 16)(self._name)
        self.raters = lru_cache(1 << 10)(self._raters)
        self.place = lru_cache(1 << 17)(self._place)
        self.neighbours = lru_cache(1 << 18)(self._neighbours)

    def scales(self) -> list[str]:
        """The scales on which wholes are ordered."""
        return [name for name, aspect in self.scale_numbers if not aspect]

    def summary(self) -> list[Scale]:
        rows = self._rows("SELECT name, aspect, things, edges, conflicts, quantities, estimates FROM scales")
        return [Scale(name, aspect or None, *counts) for name, aspect, *counts in rows]

    def lattice(self, scale: str, aspect: str | None = None) -> "Lattice":
        """The stated and derived order. Empty if the scale is unknown."""
        from guesstwo.kb.lattice.order import EMPTY, Lattice

        number = self.scale_numbers.get((scale, aspect or ""))
        if number is None:
            return EMPTY
        if number not in self._lattices:
            query = "SELECT greater, lesser, overruled FROM edges WHERE scale = ? AND overruled NOT NULL"
            overruled = {(self.names[a], self.names[b]): why for a, b, why in self._rows(query, number)}
            self._lattices[number] = Lattice(self.statements(scale, aspect), overruled)
        return self._lattices[number]

    def ranges(self, scale: str) -> dict[str, tuple[float, float]]:
        """The lowest and highest typical value of each measured thing, in base units."""
        return {name: (low, high) for name, low, high in self._column(scale, "low, high", "low")}

    def estimates(self, scale: str) -> dict[str, float]:
        """Each thing's estimated position, in standard deviations, if the scale fits the thing."""
        return {
            name: position / THOUSANDTHS for name, position in self._column(scale, "position", "position")
        }

    def places(self, scale: str, aspect: str | None = None) -> dict[str, Place]:
        return {name: Place(*place) for name, *place in self._column(scale, _PLACE, "thing", aspect)}

    def shared_scales(self, a: str, b: str) -> list[tuple[str, str]]:
        """The scales and aspects on which both things have a place."""
        query = (
            "SELECT name, aspect FROM scales CROSS JOIN places a ON a.scale = id AND a.thing = ? "
            "CROSS JOIN places b ON b.scale = id AND b.thing = ? ORDER BY id"
        )
        return list(self._rows(query, self.number(a), self.number(b)))

    def frames(self, name: str) -> list[KnownFrame]:
        """What the corpus says of a thing, the most informative first."""
        return [
            KnownFrame(predicate, value, bool(negated), weight, tuple(sources))
            for [packed] in self._rows("SELECT packed FROM frames WHERE thing = ?", self.number(name))
            for predicate, value, negated, weight, sources in json.loads(zlib.decompress(packed))
        ]

    def find(self, typed: str) -> Entity | None:
        """As `Catalogue.find`, without loading a catalogue. The entity has no aliases or description."""
        return next(iter(self.senses(typed)), None)

    def senses(self, typed: str) -> list[Entity]:
        """As `Catalogue.senses`."""
        typed = typed.encode(errors="replace").decode()  # a shell can pass bytes that SQLite refuses
        sets = {label.thing: label.sets for label in matches(typed, self.labels)}
        query = "SELECT name, subcategory, category FROM things WHERE id = ?"
        return [replace(Entity(*self._rows(query, thing)[0]), sets=sets[thing]) for thing in sets]

    def entities(self) -> list[Entity]:
        return [Entity(*row) for row in self._rows("SELECT name, subcategory, category FROM things")]

    def labels(self, key: str) -> list[Label]:
        """The ways of calling things that are filed under a key."""
        query = "SELECT thing, name, text, is_alias FROM names JOIN things ON id = thing WHERE key = ?"
        return [
            Label(thing, name, text, is_alias, self._sets(thing))
            for thing, name, text, is_alias in self._rows(query, key)
        ]

    def classes(self) -> list[tuple[str, str]]:
        """Each category with each of its subcategories, in the order of their first things."""
        return list(self._rows("SELECT DISTINCT category, subcategory FROM things"))

    def sets(self) -> list[str]:
        return [name for [name] in self._rows("SELECT DISTINCT name FROM sets")]

    def members(self, groups: Collection[str]) -> set[str]:
        """The things of these categories, subcategories and sets."""
        query = (
            "WITH wanted AS (SELECT value FROM json_each(?)) SELECT name FROM things "
            "WHERE category IN wanted OR subcategory IN wanted "
            "OR id IN (SELECT thing FROM sets WHERE sets.name IN wanted)"
        )
        return {name for [name] in self._rows(query, json.dumps(list(groups)))}

    def statements(
        self, scale: str, aspect: str | None = None, between: tuple[int, int] | None = None
    ) -> list[Statement]:
        """The sentences of a scale: all of them, or those on two numbered things, in either order."""
        query = (
            f"SELECT a.name, b.name, tie, text, sources.name FROM statements {_QUOTED} "
            "JOIN things a ON a.id = greater JOIN things b ON b.id = lesser WHERE scale = ?1"
        )
        if between:
            query += " AND greater IN (?2, ?3) AND lesser IN (?2, ?3)"
        rows = self._rows(query, self.scale_numbers.get((scale, aspect or "")), *(between or ()))
        return [Statement(scale, aspect or "", a, b, bool(tie), *quoted) for a, b, tie, *quoted in rows]

    def measures(self, scale: str, name: str) -> list[Measure]:
        query = f"SELECT {_MEASURE} WHERE scale = ? AND thing = ?"
        rows = self._rows(query, self.scale_numbers.get((scale, "")), self.number(name))
        return [Measure(scale, name, *row) for row in rows]

    def evidence(self) -> Evidence:
        """Everything that the file was built from."""
        scales, names = list(self.scale_numbers), self.names
        measures = self._rows(f"SELECT scale, thing, {_MEASURE}")
        ratings = self._rows("SELECT scale, thing, value, name FROM ratings JOIN sources ON id = source")
        return Evidence(
            {statement for scale in scales for statement in self.statements(*scale)},
            {Measure(scales[scale][0], names[thing], *rest) for scale, thing, *rest in measures},
            {Rating(scales[scale][0], names[thing], *rest) for scale, thing, *rest in ratings},
            {
                Trait(names[thing], frame.predicate, frame.value, frame.negated, source)
                for [thing] in self._rows("SELECT thing FROM frames")
                for frame in self.frames(names[thing])
                for source in frame.sources
            },
        )

    @cached_property
    def names(self) -> list[str]:
        return [name for [name] in self._rows("SELECT name FROM things ORDER BY id")]

    @cached_property
    def wide(self) -> set[str]:
        """The things in the set `wide`."""
        query = "SELECT things.name FROM sets JOIN things ON id = thing WHERE sets.name = ?"
        return {name for [name] in self._rows(query, WIDE)}

    @cached_property
    def scale_numbers(self) -> dict[tuple[str, str], int]:
        rows = self._rows("SELECT name, aspect, id FROM scales ORDER BY id")
        return {(name, aspect): number for name, aspect, number in rows}

    def _column(self, scale: str, columns: str, filled: str, aspect: str | None = None) -> Sequence[tuple]:
        query = f"SELECT name, {columns} FROM places JOIN things ON id = thing "
        query += f"WHERE scale = ? AND {filled} NOT NULL"
        return self._rows(query, self.scale_numbers.get((scale, aspect or "")))

    def _sets(self, thing: int) -> tuple[str, ...]:
        return tuple(name for [name] in self._rows("SELECT name FROM sets WHERE thing = ?", thing))

    def _number(self, name: str) -> int | None:
        return next((label.thing for label in self.labels(name_key(name)) if label.name == name), None)

    def _name(self, number: int) -> str:
        return self._rows("SELECT name FROM things WHERE id = ?", number)[0][0]

    def _raters(self, scale: int) -> tuple[str, ...]:
        query = "SELECT DISTINCT name FROM ratings JOIN sources ON id = source WHERE scale = ? ORDER BY name"
        return tuple(name for [name] in self._rows(query, scale))

    def _place(self, scale: int, thing: int) -> Place:
        rows = self._rows(f"SELECT {_PLACE} FROM places WHERE scale = ? AND thing = ?", scale, thing)
        return Place(*rows[0]) if rows else Place()

    def _neighbours(self, scale: int, thing: int, down: bool) -> Sequence[tuple[int, int]]:
        """The number and level of each thing one accepted edge away."""
        near, far = ("greater", "lesser") if down else ("lesser", "greater")
        query = (
            f"SELECT {far}, level FROM edges CROSS JOIN places ON places.scale = ?1 AND thing = {far} "
            f"WHERE edges.scale = ?1 AND {near} = ?2 AND overruled IS NULL"
        )
        return self._rows(query, scale, thing)


class CoreKnowledge(Knowledge):
    """The same file, with lattices as they would be if no sentence spoke of a thing in the set `wide`."""

    def __init__(self, whole: Knowledge) -> None:
        super().__init__(whole.database.path)
        self.database, self._rows = whole.database, whole.database.rows
        self._settled: dict[tuple[str, str], Lattice] = {}

    def lattice(self, scale: str, aspect: str | None = None) -> "Lattice":
        from guesstwo.kb.lattice.order import EMPTY, Lattice

        if (key := (scale, aspect or "")) not in self.scale_numbers:
            return EMPTY
        if key not in self._settled:
            said = self.statements(scale, aspect)
            self._settled[key] = Lattice(s for s in said if self.wide.isdisjoint((s.greater, s.lesser)))
        return self._settled[key]
