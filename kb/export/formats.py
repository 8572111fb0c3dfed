"""Orderings and frames in other programs' formats. Every writer streams, and repeats byte for byte."""

import codecs
import csv
import json
import re
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from urllib.parse import quote

from guesstwo.kb.export.markup import spreadsheet_cell, xml_text
from guesstwo.kb.query.verdicts import Verdict
from guesstwo.kb.store.knowledge import KnownFrame
from guesstwo.kb.store.schema import connect
from guesstwo.kb.support.errors import GuesstwoError, did_you_mean
from guesstwo.kb.support.storage import atomic_path, check_output_file

ORDERING_COLUMNS = {
    "scale": str, "greater": str, "lesser": str, "basis": str, "aspect": str, "confidence": float,
    "evidence": list, "sources": list,
}  # fmt: skip
FRAME_COLUMNS = {
    "thing": str,
    "predicate": str,
    "value": str,
    "negated": bool,
    "weight": float,
    "sources": list,
}
_SQL_TYPES: dict[type, str] = {float: "REAL", bool: "INTEGER"}
_GRAPHML_TYPES: dict[type, str] = {float: "double", bool: "boolean"}
_NAMESPACE = "urn:guesstwo:"


class Assertion(NamedTuple):
    """One row of an export: an edge for the graph formats, and fields for all of them."""

    start: str
    relation: str
    end: str
    weight: float
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: dict[str, type]
    rows: Iterable[Assertion]
    dataset: str
    license: str


def of_ordering(verdict: Verdict) -> Assertion:
    fields = {column: getattr(verdict, column) for column in ORDERING_COLUMNS}
    relation = _relation(verdict.scale, verdict.aspect)
    return Assertion(fields["greater"], relation, fields["lesser"], fields["confidence"], fields)


def of_frame(thing: str, frame: KnownFrame) -> Assertion:
    """With ConceptNet's own relations, and its way of negating them."""
    relation = {"be": "HasProperty", "have": "HasA"}.get(frame.predicate) if frame.value else None
    end = frame.value if relation else f"{frame.predicate} {frame.value}".strip()
    fields = {"thing": thing} | {column: getattr(frame, column) for column in list(FRAME_COLUMNS)[1:]}
    relation = "Not" * frame.negated + (relation or "CapableOf")
    return Assertion(thing, relation, end, float(len(frame.sources)), fields)


def export(table: Table, path: str | Path, format: str | None) -> int:
    """Write the table to a file, or to standard output for `-`, and count its rows."""
    format = choose_format(path, format)
    count = 0

    def counted() -> Iterator[Assertion]:
        nonlocal count
        for count, row in enumerate(table.rows, 1):  # noqa: B007
            yield row

    if str(path) == "-":
        _TEXT_WRITERS[format](table, counted(), _standard_output())
        return count
    check_output_file(path, over_database=True)
    is_export = _is_sqlite_export(Path(path))
    head = b"" if is_export else _head(Path(path))
    if head and (format == "sqlite" or b"\0" in head):  # a database of any kind has that byte, and no text
        raise GuesstwoError(f"{path} holds data that is not an earlier export. Name another file.")
    with atomic_path(path, over_database=is_export) as draft:
        if format == "sqlite":
            try:
                _sqlite(table, counted(), draft)
            except sqlite3.OperationalError as error:
                raise GuesstwoError(f"cannot write {path}: {error}.") from None
        else:
            with draft.open("w", encoding="utf-8", newline="") as file:
                _TEXT_WRITERS[format](table, counted(), file)
    return count


def choose_format(path: str | Path, format: str | None) -> str:
    by_suffix = {suffix: name for name, suffix in FORMATS.items() if name != "conceptnet"} | {".db": "sqlite"}
    format = format or ("csv" if str(path) == "-" else by_suffix.get(Path(path).suffix.lower()))
    if format is None:
        raise GuesstwoError(f"cannot tell a format from the name {path}. Name one of: {', '.join(FORMATS)}.")
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS) or f" The formats: {', '.join(FORMATS)}."
        raise GuesstwoError(f'there is no format "{format}".{hint}')
    if format == "sqlite" and str(path) == "-":
        raise GuesstwoError("SQLite cannot be written to standard output. Name a file.")
    return format


def _standard_output() -> Any:
    """Without Windows' translation of line ends, so that it gets the bytes that a file would."""
    sys.stdout.flush()
    return codecs.getwriter("utf-8")(sys.stdout.buffer) if hasattr(sys.stdout, "buffer") else sys.stdout


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    try:
        with path.open("rb") as file:
            return file.read(4096)
    except OSError as error:
        raise GuesstwoError(f"cannot tell what {path} holds: {error.strerror}. Name another file.") from None


def _is_sqlite_export(path: Path) -> bool:
    """Whether a file is a database with one table of ours, and no table, column or view of a user's."""
    if not path.is_file() or Path(f"{path.resolve()}-wal").exists():
        return False
    try:
        with closing(connect(path)) as database:
            found = [sql for [sql] in database.execute("SELECT sql FROM sqlite_master")]
    except sqlite3.Error:
        return False
    return found in ([_create("orderings", ORDERING_COLUMNS)], [_create("frames", FRAME_COLUMNS)])


def _create(table: str, columns: dict[str, type]) -> str:
    typed = ", ".join(f"{name} {_SQL_TYPES.get(kind, 'TEXT')}" for name, kind in columns.items())
    return f"CREATE TABLE {table} ({typed}, dataset TEXT)"


@cache
def _relation(scale: str, aspect: str | None) -> str:
    from guesstwo.kb.language.scales import comparative

    words = f"has {comparative(scale)} {aspect} than" if aspect else f"{comparative(scale)} than"
    return "".join(word.capitalize() for word in re.findall(r"[^\W_]+", words))


def _flat(table: Table, row: Assertion) -> list[Any]:
    """The fields and the dataset as single values, with ` | ` between a list's items."""
    return [*(" | ".join(v) if isinstance(v, tuple) else v for v in row.fields.values()), table.dataset]


def _csv(table: Table, rows: Iterable[Assertion], file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow([*table.columns, "dataset"])
    writer.writerows(map(spreadsheet_cell, _flat(table, row)) for row in rows)


def _jsonl(table: Table, rows: Iterable[Assertion], file: TextIO) -> None:
    file.writelines(_json(row.fields | {"dataset": table.dataset}) + "\n" for row in rows)


def _sqlite(table: Table, rows: Iterable[Assertion], path: Path) -> None:
    values = (
        [
            *(_json(value) if isinstance(value, tuple) else value for value in row.fields.values()),
            table.dataset,
        ]
        for row in rows
    )
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; {_create(table.name, table.columns)};")
        database.executemany(f"INSERT INTO {table.name} VALUES ({'?, ' * len(table.columns)}?)", values)
        database.commit()


def _graphml(table: Table, rows: Iterable[Assertion], file: TextIO) -> None:
    keys = table.columns | {"dataset": str, "relation": str}
    file.write(
        '<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    for name, kind in keys.items():
        kind_name = _GRAPHML_TYPES.get(kind, "string")
        file.write(f'<key id="{name}" for="edge" attr.name="{name}" attr.type="{kind_name}"/>\n')
    file.write('<graph edgedefault="directed">\n')
    seen = set()
    for number, row in enumerate(rows):
        start, end = xml_text(row.start), xml_text(row.end)
        file.writelines(f'<node id="{node}"/>\n' for node in dict.fromkeys((start, end)) if node not in seen)
        seen |= {start, end}
        data = "".join(
            f'<data key="{name}">{xml_text(str(value).lower() if isinstance(value, bool) else value)}</data>'
            for name, value in zip(keys, [*_flat(table, row), row.relation], strict=True)
            if value is not None
        )
        file.write(f'<edge id="e{number}" source="{start}" target="{end}">{data}</edge>\n')
    file.write("</graph>\n</graphml>\n")


def _turtle(table: Table, rows: Iterable[Assertion], file: TextIO) -> None:
    """Each row is a triple, and an rdf:Statement that carries the triple's basis and provenance."""
    file.write(
        f"@prefix g: <{_NAMESPACE}> .\n@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .\n"
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    )
    seen = set()
    for row in rows:
        start, end = (f"<{_NAMESPACE}thing:{quote(name, safe='')}>" for name in (row.start, row.end))
        for node, name in ((start, row.start), (end, row.end)):
            if node not in seen:
                seen.add(node)
                file.write(f"{node} rdfs:label {_json(name)} .\n")
        relation = f"<{_NAMESPACE}{quote(row.relation)}>"
        facts = "".join(
            f" ;\n  g:{name} {', '.join(map(_json, value if isinstance(value, tuple) else [value]))}"
            for name, value in (row.fields | {"dataset": table.dataset}).items()
            if value is not None and value != ()
        )
        file.write(
            f"{start} {relation} {end} .\n"
            f"[] a rdf:Statement ; rdf:subject {start} ; rdf:predicate {relation} ; "
            f"rdf:object {end}{facts} .\n"
        )


def _conceptnet(table: Table, rows: Iterable[Assertion], file: TextIO) -> None:
    dataset = f"/d/{_term(table.dataset)}"
    for row in rows:
        relation, start, end = f"/r/{row.relation}", f"/c/en/{_term(row.start)}", f"/c/en/{_term(row.end)}"
        process = f"/s/process/guesstwo/{row.fields.get('basis', 'stated')}"
        credited = [{"contributor": f"/s/resource/{_term(s)}"} for s in dict.fromkeys(row.fields["sources"])]
        info = row.fields | {
            "dataset": dataset,
            "license": table.license,
            "sources": [source | {"process": process} for source in credited or [{}]],
            "surfaceStart": row.start,
            "surfaceEnd": row.end,
            "weight": row.weight,
        }
        uri = f"/a/[{relation}/,{start}/,{end}/]"
        file.write("\t".join((uri, relation, start, end, _json(dict(sorted(info.items()))))) + "\n")


@cache
def _term(text: str) -> str:
    """As ConceptNet writes it: lower case, and underscores for whatever would break a URI."""
    return re.sub(r"[^\w'+#.-]+", "_", text.lower()).strip("_") or quote(text, safe="")


def _json(value: object) -> str:
    """On one line for every reader: some take these three characters for line breaks."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isascii() else re.sub("[\x85\u2028\u2029]", lambda m: f"\\u{ord(m[0]):04x}", text)


_TEXT_WRITERS: dict[str, Callable[[Table, Iterable[Assertion], TextIO], None]] = {
    "csv": _csv, "jsonl": _jsonl, "graphml": _graphml, "turtle": _turtle, "conceptnet": _conceptnet,
}  # fmt: skip
FORMATS = {
    "csv": ".csv", "jsonl": ".jsonl", "sqlite": ".sqlite", "graphml": ".graphml", "turtle": ".ttl",
    "conceptnet": ".tsv",
}  # fmt: skip
