"""Things and paragraphs, as writers hand them in and as the data folder holds them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import read_rows

COLUMNS = ("name", "subcategory", "category", "aliases", "rivals", "wordnet", "sets", "description")
TABLES = {"core": "entities.csv", "wide": "catalogue.csv"}
PARAGRAPHS = "rivals.jsonl"


@dataclass(eq=False, slots=True)
class Thing:
    name: str
    subcategory: str = ""
    category: str = ""
    aliases: list[str] = field(default_factory=list)
    rivals: list[str] = field(default_factory=list)
    wordnet: str = ""
    sets: str = "wide"
    description: str = ""

    @property
    def is_core(self) -> bool:
        return self.sets == "core"


@dataclass(frozen=True, slots=True)
class Paragraph:
    x: str
    y: str
    text: str


def read_written_things(path: Path) -> Iterator[Thing]:
    for name, aliases, subcategory, category, rivals, description in _lines(path, 6, optional={1, 4}):
        yield Thing(name, subcategory, category, _items(aliases), _items(rivals), description=description)


def read_written_paragraphs(path: Path) -> Iterator[Paragraph]:
    return (Paragraph(*fields) for fields in _lines(path, 3, optional=set()))


def read_table(path: Path) -> Iterator[Thing]:
    for row in read_rows(path, ["name"]):
        yield Thing(
            row.text("name"),
            row.text("subcategory", ""),
            row.text("category", ""),
            list(row.texts("aliases")),
            list(row.texts("rivals")),
            row.text("wordnet", ""),
            row.text("sets", "wide"),
            row.text("description", ""),
        )


def read_data(folder: Path) -> tuple[list[Thing], list[Paragraph]]:
    things = [thing for table in TABLES.values() for thing in read_table(folder / table)]
    rows = read_rows(folder / PARAGRAPHS, ["x", "y", "text"])
    return things, [Paragraph(row.text("x"), row.text("y"), row.text("text")) for row in rows]


def write_data(folder: Path, things: list[Thing], paragraphs: list[Paragraph]) -> None:
    texts = {table: _table(t for t in things if t.sets == sets) for sets, table in TABLES.items()}
    texts[PARAGRAPHS] = "".join(
        json.dumps({"id": f"rivals-{number}", "x": p.x, "y": p.y, "text": p.text}, ensure_ascii=False) + "\n"
        for number, p in enumerate(paragraphs, 1)
    )
    # The files name each other's rows, so none is replaced until all are written.
    for name, text in texts.items():
        (folder / f"{name}.new").write_text(text, encoding="utf-8", newline="\n")
    for name in texts:
        (folder / f"{name}.new").replace(folder / name)


def _table(things: Iterable[Thing]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for thing in things:
        cells = (getattr(thing, column) for column in COLUMNS)
        writer.writerow(";".join(cell) if isinstance(cell, list) else cell for cell in cells)
    return text.getvalue()


def _lines(path: Path, width: int, optional: set[int]) -> Iterator[list[str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip():
            continue
        fields = [" ".join(part.split()) for part in line.split("|")]
        if len(fields) != width:
            raise GuesstwoError(f'{path}, line {number}: {len(fields)} fields parted by "|", not {width}.')
        if empty := [place for place, text in enumerate(fields) if not text and place not in optional]:
            raise GuesstwoError(f"{path}, line {number}: field {empty[0] + 1} is empty.")
        yield fields


def _items(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(";") if item.strip()]
