"""`guesstwo solve`."""

import argparse
import itertools
from typing import TYPE_CHECKING, Any

from guesstwo.cli.arguments import (
    SOLVER_HELP,
    Commands,
    add_among,
    add_file,
    add_json,
    add_language_model,
    add_model,
    add_reader,
    positive,
)
from guesstwo.cli.output import print_results, show
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row, read_rows
from guesstwo.solvers.base import Answer, Check, Explanation, Guess
from guesstwo.solvers.registry import DEFAULT

if TYPE_CHECKING:
    from guesstwo.model import Paragraph


def register(commands: Commands) -> None:
    parser = commands.add_parser("solve", help="name the two things that a paragraph compares")
    parser.add_argument("text", nargs="?", metavar="TEXT", help="a paragraph that calls them X and Y")
    add_file(parser, "rows of text, and optionally id and choices")
    parser.add_argument(
        "--choices", nargs=2, metavar=("A", "B"), help="only decide which is X and which is Y"
    )
    add_among(parser)
    parser.add_argument(
        "--solver", metavar="NAME", default=DEFAULT, help=f"{SOLVER_HELP} (default: {DEFAULT})"
    )
    parser.add_argument("--no-constraints", action="store_true", help="allow pairs that violate a comparison")
    parser.add_argument("--top", type=positive, default=5, metavar="K", help="pairs to rank (default: 5)")
    parser.add_argument("--explain", action="store_true", help="show the evidence")
    add_model(parser)
    add_language_model(parser)
    add_reader(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from guesstwo.model import load

    if (args.text is None) == (args.file is None):
        raise GuesstwoError("give either a paragraph or --file.")
    model = load(args.model, args.reader, args.trips_url, args.language_model)
    options = {
        "solver": args.solver,
        "constraints": not args.no_constraints,
        "top": args.top,
        "explain": args.explain,
        "among": args.among,
    }
    if args.file is None:
        answer = model.solve(args.text, args.choices, **options)
        return print_results([(1, answer)], args.json, _record, lambda _, answer: _show(answer))

    rows, ahead = itertools.tee(read_rows(args.file, ["text"], plain="text"))
    answers = model.solve_many((_paragraph(row, args.choices) for row in ahead), **options)
    results = ((row.id, _blamed(answer, row)) for answer, row in zip(answers, rows, strict=False))
    return print_results(results, args.json, _record, _show_row)


def _paragraph(row: Row, choices: list[str] | None) -> "Paragraph | GuesstwoError":
    try:
        return row.text("text"), row.texts("choices") or choices
    except GuesstwoError as error:
        return error


def _blamed(answer: Answer | GuesstwoError, row: Row) -> Answer | GuesstwoError:
    return row.error(answer) if isinstance(answer, GuesstwoError) else answer


def _record(answer: Answer) -> dict[str, Any]:
    fields = ("x", "y", "confidence", "alternatives", "notes", "outside")
    record = {name: getattr(answer, name) for name in fields}
    return record | ({"explanation": answer.explanation} if answer.explanation else {})


def _show_row(row_id: object, answer: Answer) -> None:
    show(f"[{row_id}]")
    _show(answer)
    show()


def _show(answer: Answer) -> None:
    show(f"{_pair(answer)}  (confidence {answer.confidence:.2f})")
    for guess in answer.alternatives:
        show(f"  or {_pair(guess)}  ({guess.confidence:.2f})")
    for note in answer.notes:
        show(f"Note: {note}")
    if answer.explanation:
        _explain(answer, answer.explanation)


def _pair(guess: Answer | Guess) -> str:
    x, y = (name + " [outside the catalogue]" * (name in guess.outside) for name in (guess.x, guess.y))
    return f"X = {x}, Y = {y}"


def _explain(answer: Answer, why: Explanation) -> None:
    read = [f"{frame.slot}: {frame}" for frame in why.reading.frames]
    read += [
        f"{q.slot}: {q.scale}{f' ({q.aspect})' * bool(q.aspect)} {q.relation} {q.figure}"
        for q in why.reading.quantities
    ]
    _section("What was read", read)
    for slot, name in (("X", answer.x), ("Y", answer.y)):
        matches = [f'"{match.read}" fits: {match.known}' for match in why.matches if match.slot == slot]
        _section(f"Why {slot} is {name}", matches)
    _section("Not explained", [f'{clue.slot}: "{clue.read}"' for clue in why.unexplained])
    _section("Comparisons", [_check(check) for check in why.checks])
    _section("Ruled out", [f"X = {pair.x}, Y = {pair.y}: {_check(pair.check)}" for pair in why.ruled_out])
    margins = sorted(why.margins.items(), key=lambda item: -item[1])
    _section(
        "Lead over the runner-up, in log odds", [f"{margin:+.2f} {source}" for source, margin in margins]
    )


def _check(check: Check) -> str:
    comparison = check.comparison
    scale = f"{comparison.scale} of {comparison.aspect}" if comparison.aspect else comparison.scale
    verdict = {"supports": "supported", "contradicts": "contradicted"}.get(check.verdict, "nothing known")
    head = f"{comparison.order} in {scale}: {verdict}" + (f" ({check.basis})" if check.basis else "")
    return "\n      ".join([head, *check.evidence])


def _section(title: str, lines: list[str]) -> None:
    if lines:
        show(f"\n{title}")
        for line in lines:
            show(f"  {line}")
