"""Reading documents with blanks."""

import logging
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesstwo.blanks import wikilinks
from guesstwo.blanks.entities import Candidates, EntityTable, read_entities
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row, read_rows, source_name
from guesstwo.solvers.blanks.documents import MAX_CANDIDATES, Document, Entity
from guesstwo.solvers.blanks.text import BLANK

PAPER_MAX_BLANKS = 10
SPLITS = ("train", "valid", "test")
_SUFFIXES = [kind + zipped for kind in (".jsonl", ".csv", ".tsv", ".txt") for zipped in ("", ".gz")]
log = logging.getLogger(__name__)


def make_document(text: str, candidates: Candidates, table: EntityTable, document_id: Any = 1) -> Document:
    """Three or more underscores are a blank, unless the text marks its blanks as `**blank**`."""
    marked = text if BLANK in text else re.sub("_{3,}", BLANK, text)
    return Document(document_id, marked, table.candidates(candidates) if BLANK in marked else ())


def document_of(row: Row, table: EntityTable, fallback: Candidates | None = None) -> Document:
    """Without `candidates`, a row takes the fallback, or else the whole table."""
    with row.blamed():
        text, answers, own = row.text("text"), row.texts("answers"), row.get("candidates")
        given: Candidates = own if isinstance(own, list | dict) else row.texts("candidates")
        given = given or fallback or []
        if not given and len(table.by_id) <= MAX_CANDIDATES:
            given = list(table.by_id)
        document = make_document(text, given, table, row.id)
        places = {entity.id: place for place, entity in enumerate(document.candidates)}
        ids = [a if a in places or not (entity := table.find(a)) else entity.id for a in answers]
        if strays := [answer for answer in ids if answer not in places]:
            raise GuesstwoError(f'the answer "{strays[0]:.100}" is not among the candidates.')
        return replace(document, answers=tuple(places[answer] for answer in ids))


def is_released(path: str | Path, table: EntityTable) -> bool:
    is_text = str(path).lower().removesuffix(".gz").endswith(".txt")
    return is_text and bool(wikilinks.FREEBASE_ID.fullmatch(next(iter(table.by_id), "")))


def document_rows(path: str | Path, table: EntityTable) -> Iterator[Row]:
    return (
        wikilinks.document_rows(path) if is_released(path, table) else read_rows(path, ["text"], plain="text")
    )


class LeftOut:
    """Documents left out of a data set: the first of each kind is named, and the rest are counted."""

    def __init__(self, max_blanks: int) -> None:
        self.max_blanks = max_blanks
        self.counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def add(self, kind: str, example: object) -> None:
        self.counts[kind] += 1
        self._first.setdefault(kind, str(example).rstrip("."))

    def rejects(self, blanks: int, place: str) -> bool:
        if not 0 < blanks <= self.max_blanks:
            self.add(
                f"documents with over {self.max_blanks} blanks" if blanks else "documents with no blanks",
                place,
            )
        return not 0 < blanks <= self.max_blanks

    def report(self) -> None:
        for kind, count in self.counts.items():
            log.warning("Left out %s: %s. The first is %s.", kind, f"{count:,}", self._first[kind])


class Dataset:
    """A file of documents with their answers, streamed afresh each time it is iterated.

    A bad row is an error, except in the released corpus, which is raw: as in the paper, its pages with over
    `max_blanks` blanks are left out, and so are those that cannot be used.
    """

    def __init__(
        self,
        path: str | Path,
        entities: str | Path | EntityTable | None = None,
        max_blanks: int = PAPER_MAX_BLANKS,
    ) -> None:
        self.path, self.max_blanks = path, max_blanks
        self.table = entities if isinstance(entities, EntityTable) else table_for(path, entities)
        self._reported = False

    def __iter__(self) -> Iterator[Document]:
        skipped, raw, found = LeftOut(self.max_blanks), is_released(self.path, self.table), False
        told = self._reported
        for row in document_rows(self.path, self.table):
            try:
                if raw and skipped.rejects(len(row.texts("answers")), f"{row.source}, row {row.line}"):
                    continue
                if not (row.get("candidates") or told):
                    log.warning(
                        "%s: a row with no candidates gets its own answers, as in the paper.",
                        row.source,
                    )
                    told = True
                document = document_of(row, self.table, row.texts("answers"))
                if not document.answers:
                    raise row.error(f"the counts differ: blanks {document.blanks}, answers 0.")
            except GuesstwoError as error:
                if not raw:
                    raise
                skipped.add("documents that cannot be used", error)
                continue
            found = True
            yield document
        if not self._reported:
            skipped.report()
            self._reported = True
        if not found:
            raise GuesstwoError(f"{source_name(self.path)}: it has no documents to use.")


def file_in(folder: str | Path, stem: str) -> Path | None:
    """The folder's file of this name, in whichever format."""
    return next((path for suffix in _SUFFIXES if (path := Path(folder, stem + suffix)).is_file()), None)


def table_for(data: str | Path, entities: str | Path | None) -> EntityTable:
    """The named table, or else the one called `entities` in the data's folder, or else an empty one."""
    if entities is None and str(data) != "-":
        entities = file_in(data if Path(data).is_dir() else Path(data).parent, "entities")
    return EntityTable() if entities is None else read_entities(entities)


def with_distractors(
    document: Document, pool: Sequence[Entity], count: int, chance: random.Random
) -> Document:
    """With `count` more candidates from the pool, or as many as it has."""
    drawn = chance.sample(pool, min(len(pool), count + len(document.candidates)))
    own = {entity.id for entity in document.candidates}
    extra = [entity for entity in drawn if entity.id not in own][:count]
    return replace(document, candidates=(*document.candidates, *extra))
