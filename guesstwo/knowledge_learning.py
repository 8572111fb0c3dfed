"""Building or extending a knowledge base from ordinary text."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from guesstwo.bundled import DATA, ENTITIES, MODEL, MODEL_FORMAT, check_not_bundled, start_from
from guesstwo.kb.entities import Catalogue, Entity, name_key
from guesstwo.kb.extraction.extractor import Claim
from guesstwo.kb.extraction.linking import Namer
from guesstwo.kb.extraction.sentences import Passage, has_cue, paragraphs, sentences
from guesstwo.kb.extraction.workers import claims_in
from guesstwo.kb.language.refutations import without_refuted
from guesstwo.kb.store import schema
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.store.evidence import Evidence, Measure, Rating, Statement
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.quantities import read_quantities, read_ratings
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.storage import MANIFEST, Stored, check_output_folder, write_folder
from guesstwo.knowledge_base import KnowledgeBase

log = logging.getLogger(__name__)

T = TypeVar("T", Statement, Measure)
R = TypeVar("R", Measure, Rating)
LISTED = (
    "listed.jsonl"  # listed things that `learn` added. Solvers number those of ENTITIES, so it never changes.
)


@dataclass(frozen=True, slots=True)
class Learned:
    """What a run added, and the knowledge base that now holds it."""

    paragraphs: int
    statements: tuple[Statement, ...]
    measures: tuple[Measure, ...]
    things: int
    knowledge_base: KnowledgeBase


def learn(
    files: str | Path | Sequence[str | Path],
    output: str | Path,
    *,
    entities: str | Path | None = None,
    things: str | None = None,
    quantities: str | Path | None = None,
    ratings: str | Path | None = None,
    from_bundled: bool = False,
    jobs: int | None = None,
    dask: str | None = None,
) -> Learned:
    """Read the files' comparisons and figures into the folder `output`, which is made or extended.

    `things` is "listed", for those of `entities` or else of the catalogue alone, or "found", for other noun
    phrases too. It is "found" unless `entities` is given. `dask` is a scheduler's address, or "local".
    """
    files = [files] if isinstance(files, str | Path) else list(files)
    _check(files, [quantities, ratings], output, things, jobs)
    own_list = Catalogue.read(entities) if entities else None
    read = 0
    unknown: list[str] = []

    def passages() -> Iterator[Passage]:
        nonlocal read
        for file in files:
            for text, line in progress(without_refuted(paragraphs(file)), f"Reading {Path(file).name}"):
                read += 1
                if has_cue(text):
                    yield from (each for each in sentences(text, file, line) if has_cue(each.text))

    claims = list(claims_in(passages(), jobs, dask))
    with write_folder(
        output, MODEL_FORMAT
    ) as draft:  # the old state is read under the lock, so no run is lost
        _carry_over(Path(output), draft, from_bundled)
        namer, evidence = _open(draft.parts, own_list, things == "found" or not (things or entities))
        known = len(namer.things)
        for thing in own_list or ():
            namer.typed(thing.name)
        statements, measures = _add_claims(evidence, namer, claims)

        def named(typed: str) -> str | None:
            before = len(namer.things)
            if (thing := namer.typed(typed)) is None or len(namer.things) > before:
                unknown.append(typed)
            return thing

        if quantities:
            rows = list(read_quantities(quantities, named, evidence.measures))
            measures += tuple(row for row in rows if row not in evidence.measures)
            evidence.measures = _revised(evidence.measures, rows)
        if ratings:
            evidence.ratings = _revised(evidence.ratings, read_ratings(ratings, named))
        if unknown:
            fate = "are new things" if namer.typed(unknown[0]) else "are not listed, and were skipped"
            log.warning("%d names in the tables, such as %r, %s.", len(set(unknown)), unknown[0][:100], fate)
        changed = statements or measures or quantities or ratings or len(namer.things) > known
        if changed or not (draft.parts / schema.FILE).exists():
            _write(draft.parts, namer, evidence)
    return Learned(read, statements, measures, len(namer.things), KnowledgeBase(output))


def _check(
    files: list[str | Path],
    tables: list[str | Path | None],
    output: str | Path,
    things: str | None,
    jobs: int | None,
) -> None:
    """Refuse what can be refused before the long work."""
    inputs = [*files, *filter(None, tables)]
    if not inputs:
        raise GuesstwoError("there is nothing to learn from. Name a file of text, or a table of quantities.")
    for path in inputs:
        if str(path) != "-" and (Path(path).is_dir() or not Path(path).exists()):
            raise GuesstwoError(
                f"{path}: cannot read it: it is {'a folder' if Path(path).is_dir() else 'not there'}."
            )
    if things not in (None, "listed", "found"):
        raise GuesstwoError(f'things must be "listed" or "found", not "{things}".')
    if jobs is not None and jobs < 1:
        raise GuesstwoError(f"jobs must be at least 1, not {jobs}.")
    check_not_bundled(output)
    check_output_folder(output, MODEL_FORMAT)


def _carry_over(folder: Path, draft: Stored, from_bundled: bool) -> None:
    exists = (folder / MANIFEST).exists()
    if exists or from_bundled:
        start_from(folder if exists else MODEL, draft)
        if from_bundled and draft.info.get("base") != "bundled":
            raise GuesstwoError(f"{folder} was not started from the bundled knowledge. Name a new folder.")


def _open(parts: Path, own_list: Catalogue | None, finds: bool) -> tuple[Namer, Evidence]:
    lists: list[Iterable[Entity]] = [
        Catalogue.read(parts / name) for name in (ENTITIES, LISTED) if (parts / name).exists()
    ]
    if own_list is not None:
        lists.append(own_list)
    elif not (parts / ENTITIES).exists():
        lists.append(Catalogue.read(DATA / "entities.csv"))
    first = {name_key(thing.name): thing for things in reversed(lists) for thing in things}
    listed = Catalogue(first.values())
    if not (parts / schema.FILE).exists():
        return Namer(listed, (), finds), Evidence()
    knowledge = Knowledge(parts / schema.FILE)
    known = [listed[each.name] if each.name in listed.index else each for each in knowledge.entities()]
    evidence = knowledge.evidence()
    knowledge.database.close()
    return Namer(listed, known, finds), evidence


def _add_claims(
    evidence: Evidence, namer: Namer, claims: list[Claim]
) -> tuple[tuple[Statement, ...], tuple[Measure, ...]]:
    facts = [namer.facts(claim) for claim in claims]
    statements = _add_new(evidence.statements, (fact for fact in facts if isinstance(fact, Statement)))
    return statements, _add_new(evidence.measures, (fact for fact in facts if isinstance(fact, Measure)))


def _add_new(known: set[T], facts: Iterable[T]) -> tuple[T, ...]:
    """The same sentence is one vote, in whichever file it stands."""
    heard, new = {fact[:-1] for fact in known}, []
    for fact in facts:
        if fact[:-1] not in heard:
            heard.add(fact[:-1])
            new.append(fact)
    known.update(new)
    return tuple(new)


def _revised(known: set[R], rows: Iterable[R]) -> set[R]:
    """A table's rows replace what the same source said earlier of the same things."""
    new = set(rows)
    revised = {(row.scale, row.thing, row.source) for row in new}
    return new | {row for row in known if (row.scale, row.thing, row.source) not in revised}


def _write(parts: Path, namer: Namer, evidence: Evidence) -> None:
    trained = Catalogue.read(parts / ENTITIES).index if (parts / ENTITIES).exists() else {}
    things = namer.things.values()
    if added := [thing for thing in things if thing.name in namer.listed.index and thing.name not in trained]:
        Catalogue(added).save(parts / LISTED)
    write_knowledge(parts / schema.FILE, Catalogue(things), evidence)
