"""Making a data set from linked pages, or from documents that have no split yet."""

import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from guesstwo.blanks.data import PAPER_MAX_BLANKS, SPLITS, Dataset, LeftOut, with_distractors
from guesstwo.blanks.entities import EntityTable, read_entities
from guesstwo.blanks.pages import TextRun, find_pages, is_page, read_page
from guesstwo.kb.support.drafts import draft_beside
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.solvers.blanks.documents import Document, Entity
from guesstwo.solvers.blanks.text import BLANK

FREQUENCY_LIMITS = (5, 10, 20)


@dataclass(frozen=True, slots=True)
class Statistics:
    """The paper's Table 2."""

    documents: int
    blanks_per_document: float
    candidates_per_document: float
    entities: int  # that answer a blank
    entities_at_most: dict[int, int]  # n -> how many entities answer at most n blanks
    splits: dict[str, int]


def prepare(
    sources: str | Path | Sequence[str | Path],
    entities: str | Path,
    output: str | Path,
    *,
    seed: int = 0,
    max_blanks: int = PAPER_MAX_BLANKS,
    distractors: int = 0,
    paragraphs: bool = False,
) -> Statistics:
    """Write `train`, `valid`, `test` and `entities`, as JSON Lines, into the new folder `output`.

    A source is a page, a folder of pages, or a file of documents such as the released `corpus.txt`.
    With `paragraphs`, each paragraph of a page is a document; a page still falls in one split.
    """
    paths = list(dict.fromkeys(find_pages([sources] if isinstance(sources, str | Path) else sources)))
    with _new_folder(Path(output)) as folder:
        table, chance = read_entities(entities), random.Random(seed)
        pool = [entity for entity in table.by_id.values() if entity.description]
        used: dict[str, Entity] = {}
        frequency: Counter[str] = Counter()
        sizes, candidates = [], 0
        # The split needs the count, and the documents may not fit in memory.
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", dir=folder.parent) as spool:
            for group in progress(_groups(paths, table, max_blanks, paragraphs), "reading"):
                sizes.append(len(group))
                for found in group:
                    document = with_distractors(found, pool, distractors, chance) if distractors else found
                    ids = [entity.id for entity in document.candidates]
                    answers = [ids[answer] for answer in document.answers]
                    used.update(zip(ids, document.candidates, strict=True))
                    frequency.update(answers)
                    candidates += len(ids)
                    # Sorted, or the candidates' order would give the answers away.
                    spool.write(
                        _line(id=document.id, text=document.text, answers=answers, candidates=sorted(ids))
                    )
            if not sizes:
                raise GuesstwoError(
                    f"found no document with 1 to {max_blanks} links to entities in {entities}."
                )
            spool.seek(0)
            splits = _split(spool, sizes, folder, seed)
        with (folder / "entities.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(
                _line(id=e.id, name=e.name, description=e.description) for _, e in sorted(used.items())
            )
    rare = {limit: sum(count <= limit for count in frequency.values()) for limit in FREQUENCY_LIMITS}
    total = sum(sizes)
    return Statistics(total, frequency.total() / total, candidates / total, len(frequency), rare, splits)


def _groups(
    paths: list[Path], table: EntityTable, max_blanks: int, by_paragraph: bool
) -> Iterator[list[Document]]:
    """The documents, in groups that must share a split."""
    skipped = LeftOut(max_blanks)
    for path in paths:
        if not is_page(path):
            for document in Dataset(path, table, max_blanks):
                if not skipped.rejects(document.blanks, f"{path}, document {document.id}"):
                    yield [document]
            continue
        blanked = [_blanked(spans, table, skipped, path) for spans in read_page(path)]
        parts = {f"{path}#{number}": part for number, part in enumerate((p for p in blanked if p[0]), 1)}
        if not by_paragraph:
            text = "\n\n".join(text for text, _ in parts.values())
            parts = {str(path): (text, [entity for _, answers in blanked for entity in answers])}
        group = []
        for name, (text, answers) in parts.items():
            if not skipped.rejects(len(answers), name):
                own = tuple(dict.fromkeys(answers))
                try:
                    group.append(Document(name, text, own, tuple(map(own.index, answers))))
                except GuesstwoError as error:
                    skipped.add("documents that cannot be used", f"{name}: {error}")
        if group:
            yield group
    skipped.report()


def _blanked(
    spans: list[TextRun], table: EntityTable, skipped: LeftOut, path: Path
) -> tuple[str, list[Entity]]:
    pieces: list[list[str]] = [[]]
    answers = []
    for span in spans:
        text = "".join(span.parts)
        if span.href and text.strip():
            entity = table.linked(span.href)
            if entity and entity.description:
                answers.append(entity)
                pieces[-1].append(" " * text[0].isspace())
                pieces.append([" " * text[-1].isspace()])
                continue
            skipped.add("links to something with no description", f"{span.href:.200} in {path}")
        pieces[-1].append(text)
    return " ".join(BLANK.join("".join(piece).replace(BLANK, "blank") for piece in pieces).split()), answers


def _split(lines: Iterator[str], sizes: list[int], folder: Path, seed: int) -> dict[str, int]:
    tenth = max(round(len(sizes) / 10), len(sizes) >= len(SPLITS))
    names = ["valid"] * tenth + ["test"] * tenth + ["train"] * (len(sizes) - 2 * tenth)
    random.Random(seed).shuffle(names)
    counts = dict.fromkeys(SPLITS, 0)
    with ExitStack() as stack:
        files = {
            n: stack.enter_context((folder / f"{n}.jsonl").open("w", encoding="utf-8")) for n in set(names)
        }
        for name, size in zip(names, sizes, strict=True):
            files[name].writelines(next(lines) for _ in range(size))
            counts[name] += size
    return counts


def _line(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"


@contextmanager
def _new_folder(output: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `output` whole or not at all."""
    target = output.resolve()
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir()) or target == Path.cwd()):
            raise GuesstwoError(f"{output} exists already. Name a new folder.")
        with draft_beside(target) as draft:
            draft.mkdir()
            yield draft
            if target.exists():
                target.rmdir()
            draft.rename(target)
    except OSError as error:
        raise GuesstwoError(f"cannot write {output}: {error.strerror or error}.") from None
