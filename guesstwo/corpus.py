"""Corpora: paragraphs whose two things are known."""

import gzip
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.facts import Example, Reading
from guesstwo.kb.language.mentions import check_paragraph
from guesstwo.kb.names import identity
from guesstwo.kb.readers import Reader
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.rows import read_rows, source_name


def read_corpus(path: str | Path, catalogue: Catalogue | None = None, strict: bool = False) -> list[Example]:
    """The rows of a file with `x`, `y` and `text`, not yet parsed.

    Names are spelled as the catalogue spells them. Any other name is an error if `strict`, and is
    otherwise spelled as it first appears.
    """
    spellings: dict[str, str] = {}

    def spelled(name: str) -> str:
        if catalogue is not None and (strict or catalogue.find(name)):
            return catalogue.resolve(name).name
        return spellings.setdefault(identity(name), " ".join(name.split()))

    examples = []
    for row in read_rows(path, ["x", "y", "text"]):
        with row.blamed():
            x, y = spelled(row.text("x")), spelled(row.text("y"))
            if x == y:
                raise GuesstwoError(f'x and y are both "{x}".')
            examples.append(Example(str(row.id), x, y, Reading(check_paragraph(row.text("text")))))
    if not examples:
        raise GuesstwoError(f"{source_name(path)}: there are no rows under the header.")
    return examples


def parsed(examples: Sequence[Example], reader: Reader) -> list[Example]:
    """The examples with their paragraphs read."""
    texts = progress([example.reading.text for example in examples], "Reading paragraphs")
    readings = reader.read_many(texts)
    return [replace(example, reading=reading) for reading, example in zip(readings, examples, strict=True)]


def things_of(examples: Iterable[Example]) -> Catalogue:
    return Catalogue(map(Entity, sorted({name for example in examples for name in (example.x, example.y)})))


def write_corpus(path: Path, examples: Iterable[Example]) -> None:
    rows = ({"id": e.id, "x": e.x, "y": e.y, "text": e.reading.text} for e in examples)
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))
