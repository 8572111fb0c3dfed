"""From evidence to a stored knowledge base: lattices, ranges, estimates and ranked frames."""

import json
import math
import sqlite3
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.estimates import estimate
from guesstwo.kb.evidence import Evidence, Trait
from guesstwo.kb.lattice.order import Lattices
from guesstwo.kb.store import schema
from guesstwo.kb.store.quantities import ranges_of
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import atomic_path
from guesstwo.kb.support.tfidf import tf_idf


def write_knowledge(path: str | Path, catalogue: Catalogue, evidence: Evidence) -> None:
    """Write the file whole or not at all. The same evidence gives the same bytes."""
    with atomic_path(path, over_database=True) as draft:
        try:
            with closing(sqlite3.connect(draft)) as database:
                database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
                database.executescript(f"PRAGMA user_version = {schema.VERSION}; {schema.TABLES}")
                for table, rows in _tables(catalogue, evidence):
                    if rows:
                        database.executemany(
                            f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows
                        )
                database.commit()
                database.execute("VACUUM")
        except sqlite3.OperationalError as error:
            raise GuesstwoError(f"cannot write {path}: {error}.") from None


def _tables(catalogue: Catalogue, evidence: Evidence) -> Iterator[tuple[str, list[tuple[Any, ...]]]]:
    thing = catalogue.index
    yield "things", [(thing[each.name], each.name, each.subcategory, each.category) for each in catalogue]
    filed = ((key, label) for key, labels in catalogue.labels.items() for label in labels)
    yield "names", sorted({(key, label.thing, label.text, label.is_alias) for key, label in filed})
    yield "sets", sorted({(thing[each.name], name) for each in catalogue for name in each.sets})

    quoted = {(each.source, each.sentence) for each in evidence.statements}
    quoted |= {(each.source, each.sentence) for each in evidence.measures}
    sentence = _numbered(quoted)
    source = _numbered({name for name, _ in quoted} | {rating.source for rating in evidence.ratings})
    yield "sources", [(number, name) for name, number in source.items()]
    yield "sentences", [(number, text, source[name]) for (name, text), number in sentence.items()]

    lattices = Lattices(evidence.statements)
    wholes = {each.scale for each in evidence.measures} | {each.scale for each in evidence.ratings}
    scale = _numbered({*lattices.statements, *((name, "") for name in wholes)})
    yield "statements", sorted(
        (scale[s.scale, s.aspect], thing[s.greater], thing[s.lesser], s.tie, sentence[s.source, s.sentence])
        for s in evidence.statements
    )  # fmt: skip
    yield "measures", sorted(
        (scale[m.scale, ""], thing[m.thing], sentence[m.source, m.sentence], m.low, m.high, m.unit)
        for m in evidence.measures
    )  # fmt: skip
    yield (
        "ratings",
        sorted((scale[r.scale, ""], thing[r.thing], source[r.source], r.value) for r in evidence.ratings),
    )
    yield (
        "frames",
        sorted((thing[name], _packed(rows)) for name, rows in _by_informativeness(evidence.traits).items()),
    )

    ranges = ranges_of(evidence.measures)
    estimates = estimate(catalogue, evidence, ranges)
    for (name, aspect), number in scale.items():
        lattice = lattices.lattice(name, aspect)
        reasons = {(each.edge.greater, each.edge.lesser): each.reason for each in lattice.conflicts}
        yield "edges", sorted((number, thing[a], thing[b], reasons.get((a, b))) for a, b in lattice.claims)
        levels = lattice.levels
        measured, estimated = ({}, {}) if aspect else (ranges.get(name, {}), estimates.get(name, {}))
        placed = sorted({*levels, *measured, *estimated}, key=thing.__getitem__)
        yield "places", [
            (number, thing[each], levels.get(each), *measured.get(each, (None, None)),
             *_whole(estimated.get(each)))
            for each in placed
        ]  # fmt: skip
        counts = len(placed), len(lattice.edges), len(lattice.conflicts), len(measured), len(estimated)
        yield "scales", [(number, name, aspect, *counts)]


def _numbered(items: Iterable[Any]) -> dict[Any, int]:
    return {item: number for number, item in enumerate(sorted(items))}


def _whole(estimate: tuple[float, float] | None) -> list[int | None]:
    return [round(value * schema.THOUSANDTHS) for value in estimate] if estimate else [None, None]


def _packed(rows: list[Any]) -> bytes:
    return zlib.compress(json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode(), 9)


def _by_informativeness(traits: Iterable[Trait]) -> Mapping[str, list[Any]]:
    """Each thing's frames, those that best tell it from other things first.

    A frame weighs as much as its best word, by TF-IDF over things, and more the more often it was said.
    """
    sources: dict[tuple[str, str, str, bool], list[str]] = defaultdict(list)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for trait in sorted(traits):
        sources[trait[:4]].append(trait.source)
        counts[trait.thing].update(set((trait.value or trait.predicate).split()))
    _, idf = tf_idf([*map(list, counts.values()), []])  # the empty row keeps every weight above zero
    frames = defaultdict(list)
    for (thing, predicate, value, negated), said in sources.items():
        words = (value or predicate).split() or [""]
        scores = [math.sqrt(counts[thing][word]) * idf.get(word, 0) for word in words]
        weight = (max(scores) + sum(scores) / len(scores)) / 2 * math.sqrt(len(said))
        frames[thing].append([predicate, value, int(negated), round(weight, 1), said])
    return {thing: sorted(rows, key=lambda row: -row[3]) for thing, rows in frames.items()}
