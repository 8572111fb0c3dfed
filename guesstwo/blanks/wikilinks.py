"""The released form of the Wikilinks Rare Entity Prediction data: `corpus.txt` and `entities.txt`."""

import re
from collections.abc import Iterator
from pathlib import Path

from guesstwo.kb.support.rows import MAX_ROW, Row, checked_row, read_lines, source_name
from guesstwo.solvers.blanks.text import BLANK

FREEBASE_ID = re.compile(r"9202a8c04000641f8[0-9a-f]{15}")
_FIELDS = ("id", "anchor", "url", "name", "description")
# The pages are tokenised as the Penn Treebank is. Undoing that lets one model read every source.
_TOKENISED = {"`` ": '"', " ''": '"', "-LRB-": "(", "-RRB-": ")", "( ": "(", " n't": "n't", " 's ": "'s "}
_TOKENISED |= {f" {mark}": mark for mark in ",.;:!?)"}


def is_entities(path: str | Path) -> bool:
    if not Path(path).is_file():  # a pipe cannot be read twice
        return False
    first = next((line for _, line in read_lines(path) if line.strip()), "")
    return bool(FREEBASE_ID.fullmatch(first.partition("\t")[0]))


def entity_rows(path: str | Path) -> Iterator[Row]:
    for number, line in read_lines(path):
        cells = line.rstrip("\r\n").split("\t", len(_FIELDS) - 1)
        if len(cells) >= len(_FIELDS) - 1:  # editors trim the tab before an empty description
            yield checked_row(source_name(path), number, dict(zip(_FIELDS, cells, strict=False)))
        elif line.strip():
            problem = f"expected five fields with tabs between ({', '.join(_FIELDS)}), not {len(cells)}."
            yield Row(source_name(path), number, problem=problem)


def document_rows(path: str | Path) -> Iterator[Row]:
    """A row for each page, whose id is its line's number. Each mention in a page is its answer's id."""
    source, number, is_rest = source_name(path), 0, False
    for _, line in read_lines(path, split_long=True):
        was_rest, is_rest = is_rest, not line.endswith("\n")
        if was_rest:
            continue
        number += 1
        if len(line) > MAX_ROW:
            yield Row(
                source, number, {"id": number}, f"the page is over the limit of {MAX_ROW:,} characters."
            )
        elif line.strip():
            text = FREEBASE_ID.sub(BLANK, line.replace(BLANK, "blank").replace("___", "_"))
            for spaced, plain in _TOKENISED.items():
                text = text.replace(spaced, plain)
            ids = FREEBASE_ID.findall(line)
            fields = {"id": number, "text": text, "answers": ids, "candidates": sorted(set(ids))}
            yield checked_row(source, number, fields)
