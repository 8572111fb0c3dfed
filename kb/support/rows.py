"""The one reader of users' files: plain text, CSV, TSV and JSON Lines, gzipped or not."""

import csv
import gzip
import io
import itertools
import json
import re
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from guesstwo.kb.support.errors import GuesstwoError

MAX_ROW = 1_000_000  # characters
_HEADER_WITHIN = 30  # lines: room for a title and notes above the header
_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"
_UNDECODED = re.compile("[\ud800-\udfff\x00]")
_STRAY_QUOTE = "a quotation mark is out of place, or never closed."
_NOT_UTF8 = "the text is not UTF-8. Save the file as UTF-8."

Lines = Iterable[tuple[int, str]]
Paths = str | Path | Sequence[str | Path]


@dataclass(frozen=True, slots=True)
class Row:
    """One record. A malformed one has a `problem`, raised when a field is asked for, so batches go on."""

    source: str
    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None
    position: int = 0

    @property
    def id(self) -> Any:
        """The row's own id, or else its position among the rows, from 1."""
        own = self.fields.get("id")
        return self.position if own in (None, "") else own

    def error(self, cause: object) -> GuesstwoError:
        """An error that names this row's file and number, once, and then the cause."""
        place = f"{self.source}, row {self.line}: "
        return GuesstwoError(place + str(cause).removeprefix(place))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this row's file and number in front of any error raised inside."""
        try:
            yield
        except GuesstwoError as error:
            raise self.error(error) from None

    def get(self, name: str) -> Any:
        if self.problem:
            raise self.error(self.problem)
        return self.fields.get(name)

    def text(self, name: str, default: str | None = None) -> str:
        """A field as stripped text. Without a default, it must not be empty."""
        value = self.get(name)
        if isinstance(value, list | dict | bool):
            raise self.error(f'"{name}" must be text, not {json.dumps(value)[:60]}.')
        if text := "" if value is None else str(value).strip():
            return text
        if default is None:
            raise self.error(f'"{name}" is {"missing" if value is None else "empty"}.')
        return default

    def texts(self, name: str) -> list[str]:
        """A field that holds a JSON list, or items with `;` or `|` between. Empty if it is absent."""
        value = self.get(name)
        if isinstance(value, str) and value.lstrip().startswith("["):
            try:
                value = json.loads(value)
            except (ValueError, RecursionError):
                raise self.error(f'"{name}" starts like a JSON list but is not one.') from None
        if not isinstance(value, list):
            value = re.split("[;|]", self.text(name, ""))
        if not all(isinstance(item, str | int) for item in value):
            raise self.error(f'"{name}" must be a list of texts.')
        return [text for item in value if (text := str(item).strip())]


def each_path(paths: Paths | None) -> list[str | Path]:
    return [paths] if isinstance(paths, str | Path) else list(paths or ())


def source_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_lines(path: str | Path, split_long: bool = False) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file, or of standard input for `-`. `split_long` yields a long one in parts."""
    source = source_name(path)
    try:
        raw: Any = sys.stdin.buffer if str(path) == "-" else Path(path).open("rb")  # noqa: SIM115
        with raw:
            binary = gzip.open(raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw  # noqa: SIM115
            stream = io.TextIOWrapper(binary, encoding="utf-8-sig", errors="surrogateescape")
            for number, line in enumerate(iter(lambda: stream.readline(MAX_ROW + 1), ""), 1):
                if len(line) > MAX_ROW and not split_long:
                    raise Row(source, number).error(f"the row is over the limit of {MAX_ROW:,} characters.")
                yield number, line
    except (OSError, EOFError, zlib.error) as error:
        raise GuesstwoError(
            f"{source}: cannot read it: {getattr(error, 'strerror', None) or error}."
        ) from None


def read_text(path: str | Path) -> Iterator[str]:
    """Running text in pieces, however long its lines are: text8 is one line of 100 MB."""
    for number, piece in read_lines(path, split_long=True):
        if _UNDECODED.search(piece):
            raise Row(source_name(path), number).error(_NOT_UTF8)
        yield piece


def read_rows(path: str | Path, required: Sequence[str], *, plain: str | None = None) -> Iterator[Row]:
    """Stream the rows of a file, with field names in lower case.

    A table's header must hold the `required` columns. With `plain`, the file may be plain text:
    each of its paragraphs becomes that field of a row.
    """
    source = source_name(path)
    lines = itertools.dropwhile(lambda line: not line[1].strip(), read_lines(path))
    first = next(lines, None)
    if first is None:
        raise GuesstwoError(f"{source}: the file is empty.")
    if "\x00" in first[1]:
        raise Row(source, first[0]).error(_NOT_UTF8)
    lines_again = itertools.chain([first], lines)
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    is_table = suffix in (".csv", ".tsv")
    if suffix in (".jsonl", ".ndjson", ".json") or (not is_table and re.match(r'\s*\{\s*"', first[1])):
        rows = _json_rows(source, lines_again)
    elif plain and not is_table and not _header(first[1], required):
        rows = _paragraphs(source, lines_again, plain)
    else:
        rows = _table_rows(source, lines_again, required)
    for position, row in enumerate(rows, 1):
        yield Row(source, row.line, row.fields, row.problem, position)


def _key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().casefold())


def checked_row(source: str, line: int, fields: dict[str, Any]) -> Row:
    if any(isinstance(value, str) and _UNDECODED.search(value) for value in fields.values()):
        kept = {name: value for name, value in fields.items() if not _UNDECODED.search(str(value))}
        return Row(source, line, kept, _NOT_UTF8)
    return Row(source, line, fields)


def _json_rows(source: str, lines: Lines) -> Iterator[Row]:
    for number, line in lines:
        if not line.strip():
            continue
        if line.strip() == "[":
            raise Row(source, number).error(
                "this is one JSON array. Save it as JSON Lines, an object a line."
            )
        try:
            record = json.loads(line, parse_constant=lambda _: None)
        except (ValueError, RecursionError) as error:
            yield Row(source, number, problem=f"not valid JSON ({getattr(error, 'msg', error)}).")
            continue
        if isinstance(record, dict):
            yield checked_row(source, number, {_key(name): value for name, value in record.items()})
        else:
            yield Row(source, number, problem="each line must hold one JSON object, in braces.")


def _paragraphs(source: str, lines: Lines, name: str) -> Iterator[Row]:
    for is_text, group in itertools.groupby(lines, key=lambda line: bool(line[1].strip())):
        if not is_text:
            continue
        start, size, parts = 0, 0, []
        for number, line in group:
            start, size = start or number, size + len(line)
            if size > MAX_ROW:
                raise Row(source, start).error(
                    f"the paragraph is over {MAX_ROW:,} characters. Part paragraphs with blank lines."
                )
            parts.append(line.strip())
        yield checked_row(source, start, {name: " ".join(parts)})


def _header(line: str, required: Sequence[str]) -> tuple[str, list[str]] | None:
    """The separator and the column names, if this line is a header."""
    if len(line) > 10_000:
        return None
    splits = [
        (
            separator,
            [_key(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))],
        )
        for separator in _NO_SEPARATOR + _SEPARATORS
    ]
    headers = [split for split in splits if set(required) <= set(split[1])]
    return max(headers, key=lambda split: len(split[1]), default=None)


def _table_rows(source: str, lines: Iterator[tuple[int, str]], required: Sequence[str]) -> Iterator[Row]:
    for above, line in itertools.islice(lines, _HEADER_WITHIN):  # noqa: B007
        if header := _header(line, required):
            break
    else:
        raise GuesstwoError(f"{source}: found no header row with these columns: {', '.join(required)}.")
    separator, names = header
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise Row(source, above).error(f'the column "{twice[0]}" occurs twice.')
    csv.field_size_limit(max(MAX_ROW, csv.field_size_limit()))
    for number, cells in _records(lines, separator):
        if isinstance(cells, str):
            own_id = {"id": cells.split(separator)[0].strip()} if names[0] == "id" else {}
            yield Row(source, number, checked_row(source, number, own_id).fields, _STRAY_QUOTE)
            continue
        if cells == ["```"]:  # the end of a table that was pasted from Markdown
            continue
        if not any(cells) or [_key(cell[:100]) for cell in cells] == names:  # joined files repeat the header
            continue
        fields = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        if any(cells[max(i for i, name in enumerate(names) if name) + 1 :]):
            problem = f"there are more cells than columns. Put quotes around text that holds {separator!r}."
            yield Row(source, number, {"id": fields.get("id")}, problem)
        else:
            yield checked_row(source, number, fields)


def _records(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each record's line number and cells. A line with a stray quote comes whole, and spoils no other."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                yield taken[0][0], [cell.strip() for cell in cells]
                taken.clear()
            return
        except csv.Error:
            yield taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
