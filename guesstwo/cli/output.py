"""Printing, shared by the commands."""

import dataclasses
import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from guesstwo.kb.support.errors import GuesstwoError

T = TypeVar("T")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show(text: object = "") -> None:
    """Print for a person. Control characters in users' text must not drive the terminal."""
    print(_CONTROL.sub(" ", str(text)))


def print_error(error: object) -> None:
    print(_CONTROL.sub(" ", f"error: {error}"), file=sys.stderr)


def print_json(record: object) -> None:
    """One line of JSON. Dataclasses become objects."""
    print(json.dumps(record, ensure_ascii=False, default=_fields))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = [list(header), *([" ".join(str(cell).split()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        show("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def print_results(
    results: Iterable[tuple[Any, T | GuesstwoError]],
    as_json: bool,
    to_record: Callable[[T], dict[str, Any]],
    to_screen: Callable[[Any, T], None],
) -> int:
    """Print each row's (id, result) as it comes, and return the exit status: 1 if any row was bad."""
    status = 0
    for row_id, result in results:
        if isinstance(result, GuesstwoError):
            status = 1
            print_error(result)
            if as_json:
                print_json({"id": row_id, "error": str(result)})
        elif as_json:
            print_json({"id": row_id} | to_record(result))
        else:
            to_screen(row_id, result)
        sys.stdout.flush()
    return status


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
