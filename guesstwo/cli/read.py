"""`guesstwo read`."""

import argparse
import itertools
from typing import Any

from guesstwo.cli.arguments import Commands, add_file, add_json, add_reader
from guesstwo.cli.output import print_results, show
from guesstwo.kb.facts import SLOTS, Comparison, Quantity, Reading
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row, read_rows


def register(commands: Commands) -> None:
    parser = commands.add_parser("read", help="show the facts and comparisons that a paragraph states")
    parser.add_argument("text", nargs="?", metavar="TEXT", help="a paragraph that calls two things X and Y")
    add_file(parser, "rows of text, and optionally id")
    add_reader(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from guesstwo.reading import read, read_many

    if (args.text is None) == (args.file is None):
        raise GuesstwoError("give either a paragraph or --file.")
    if args.file is None:
        reading = read(args.text, args.reader, args.trips_url)
        return print_results([(1, reading)], args.json, _record, lambda _, reading: _show(reading))
    rows, ahead = itertools.tee(read_rows(args.file, ["text"], plain="text"))
    readings = read_many(map(_text, ahead), args.reader, args.trips_url)
    results = (
        (row.id, row.error(result) if isinstance(result, GuesstwoError) else result)
        for result, row in zip(readings, rows, strict=False)
    )
    return print_results(results, args.json, _record, _show_row)


def _text(row: Row) -> str | GuesstwoError:
    try:
        return row.text("text")
    except GuesstwoError as error:
        return error


def _record(reading: Reading) -> dict[str, Any]:
    fields = ("frames", "comparisons", "denials", "quantities", "clauses")
    return {name: getattr(reading, name) for name in fields}


def _show_row(row_id: object, reading: Reading) -> None:
    show(f"[{row_id}]")
    _show(reading)
    show()


def _show(reading: Reading) -> None:
    for slot in SLOTS:
        facts = dict.fromkeys(str(frame) for frame in reading.frames if frame.slot == slot)
        show(f"{slot}: {'; '.join(facts) or '(no absolute facts)'}")
    for comparison in reading.comparisons:
        show(f"{comparison.order} in {_measure(comparison)}")
    for denial in reading.denials:
        show(f"not {denial.order} in {_measure(denial)}")
    for quantity in reading.quantities:
        show(f"{quantity.slot} {quantity.relation} {quantity.figure} in {_measure(quantity)}")


def _measure(fact: Comparison | Quantity) -> str:
    return f"{fact.scale} ({fact.aspect})" if fact.aspect else fact.scale
