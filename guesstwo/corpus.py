"""Corpora: paragraphs whose two things are known."""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.facts import Example, Reading
from guesstwo.kb.language.mentions import check_paragraph
from guesstwo.kb.names import identity
from guesstwo.kb.readers import Reader
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.rows import Paths, Row, each_path, read_rows, source_name


def read_corpus(paths: Paths, catalogue: Catalogue | None = None, strict: bool = False) -> list[Example]:
    """The rows of files with `x`, `y` and `text`, not yet parsed.

    Names are spelled as the catalogue spells them. Any other name is an error if `strict`, and is
    otherwise spelled as it first appears.
    """
    spellings: dict[str, str] = {}

    def spelled(name: str, thing: Entity | None) -> str:
        if catalogue is not None and (strict or thing):
            return (thing or catalogue.resolve(name)).name
        return spellings.setdefault(identity(name), name)

    examples = []
    for row, example in typed_rows(paths):
        x, y = example.x, example.y
        if catalogue is None or not (x in catalogue.index and y in catalogue.index):
            with row.blamed():
                x, y = map(spelled, (x, y), catalogue.find_pair(x, y) if catalogue else (None, None))
        if x == y:
            raise row.error(f'x and y are both "{x}".')
        examples.append(replace(example, x=x, y=y))
    return examples


def typed_rows(paths: Paths) -> Iterator[tuple[Row, Example]]:
    """Each row with its names as typed. An id that an earlier file has gets its own file's name in front."""
    earlier: set[str] = set()
    for path in each_path(paths):
        ids = set()
        for row in read_rows(path, ["x", "y", "text"]):
            with row.blamed():
                x, y = (" ".join(row.text(slot).split()) for slot in "xy")
                if x == y:
                    raise GuesstwoError(f'x and y are both "{x}".')
                reading = Reading(check_paragraph(row.text("text")))
            own = str(row.id)
            while own in earlier:
                own = f"{Path(path).stem}-{own}"
            ids.add(own)
            yield row, Example(own, x, y, reading)
        if not ids:
            raise GuesstwoError(f"{source_name(path)}: there are no rows under the header.")
        earlier |= ids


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
