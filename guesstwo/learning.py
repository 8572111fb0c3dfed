"""Building or extending a knowledge base from ordinary text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from guesstwo.bundled import ENTITIES, MODEL, MODEL_FORMAT, check_not_bundled, start_from
from guesstwo.folder import ModelFolder
from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Measure, Statement
from guesstwo.kb.extraction.linking import Linker
from guesstwo.kb.extraction.population import Population
from guesstwo.kb.extraction.sentences import Documents, Skipped
from guesstwo.kb.extraction.workers import claims_in
from guesstwo.kb.names import identity
from guesstwo.kb.store import schema
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import MANIFEST, Stored, check_output_folder, write_folder
from guesstwo.knowledge_base import KnowledgeBase

# Listed things that `learn` added. Solvers number those of ENTITIES, so that file never changes.
LISTED = "listed.jsonl"


@dataclass(frozen=True, slots=True)
class Learned:
    """What a run added, and the knowledge base that now holds it."""

    paragraphs: int
    statements: tuple[Statement, ...]
    measures: tuple[Measure, ...]
    things: int
    knowledge_base: KnowledgeBase
    skipped: tuple[Skipped, ...] = ()  # if they were asked for


def learn(
    files: str | Path | Sequence[str | Path],
    output: str | Path,
    *,
    entities: str | Path | None = None,
    things: str | None = None,
    quantities: str | Path | None = None,
    ratings: str | Path | None = None,
    from_bundled: bool = False,
    skipped: bool = False,
    jobs: int | None = None,
    dask: str | None = None,
) -> Learned:
    """Read the files' comparisons and figures into the folder `output`, which is made or extended.

    `things` is "listed", for those of `entities` or else of the catalogue alone, or "found", for other noun
    phrases too. It is "found" unless `entities` is given. `dask` is a scheduler's address, or "local".
    With `skipped`, the result also lists each sentence that has a cue and gave nothing, with the reason.
    """
    files = [files] if isinstance(files, str | Path) else list(files)
    _check(files, [quantities, ratings], output, things, jobs)
    own_list = Catalogue.read(entities) if entities else None
    documents = Documents(files)
    claims = [each for each in claims_in(documents, jobs, dask) if skipped or not isinstance(each, Skipped)]
    # The old state is read under the lock, so no run is lost.
    with write_folder(output, MODEL_FORMAT) as draft:
        _carry_over(Path(output), draft, from_bundled)
        finds = things == "found" or not (things or entities)
        base = Population(draft.parts / schema.FILE, _listed(draft.parts, own_list), finds)
        base.add_things(own_list or ())
        base.add_claims(claims)
        base.add_tables(quantities, ratings)
        if base.save():
            _save_listed(draft.parts, base.linker)
    found = tuple(base.statements), tuple(base.measures)
    left = tuple(base.skipped if skipped else ())
    return Learned(documents.paragraphs, *found, len(base.linker.things), KnowledgeBase(output), left)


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


def _listed(parts: Path, own_list: Catalogue | None) -> Catalogue:
    """The folder's things, then the user's, or else the bundled ones."""
    lists = [Catalogue.load(parts / name) for name in (ENTITIES, LISTED) if (parts / name).exists()]
    if own_list is not None:
        lists.append(own_list)
    elif not (parts / ENTITIES).exists():
        bundled = ModelFolder().catalogue  # it decodes only the things that are looked up
        added = [each for things in lists for each in things]
        if all(each.name in bundled.index and bundled[each.name] == each for each in added):
            return bundled
        lists.append(bundled)
    first: dict[str, list[Entity]] = {}
    for things in reversed(lists):  # one list may hold both "Turkey" and "turkey"
        namesakes = defaultdict(list)
        for thing in things:
            namesakes[identity(thing.name)].append(thing)
        first |= namesakes
    return Catalogue(thing for things in first.values() for thing in things)


def _save_listed(parts: Path, linker: Linker) -> None:
    trained = Catalogue.load(parts / ENTITIES).index if (parts / ENTITIES).exists() else {}
    things = linker.things.values()
    if added := [each for each in things if each.name in linker.listed.index and each.name not in trained]:
        Catalogue(added).save(parts / LISTED)
