"""`guesstwo evaluate` and `guesstwo ablate`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from guesstwo.cli.arguments import (
    SOLVER_HELP,
    Commands,
    add_among,
    add_json,
    add_language_model,
    add_model,
    add_reader,
    add_settings,
)
from guesstwo.cli.output import print_json, print_table, show
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import check_output_file
from guesstwo.solvers.registry import DEFAULT

if TYPE_CHECKING:
    from guesstwo.evaluation.results import Result


def register(commands: Commands) -> None:
    evaluate = commands.add_parser("evaluate", help="measure solvers on paragraphs whose things are known")
    ablate = commands.add_parser(
        "ablate", help="measure what each of a solver's sources of evidence is worth"
    )
    for parser in (evaluate, ablate):
        parser.add_argument(
            "file", nargs="?", metavar="F",
            help="a CSV, TSV or JSON Lines file with x, y and text (default: the model-written test set)",
        )  # fmt: skip
        parser.add_argument(
            "--solver", metavar="NAME", nargs="+", action="extend", help=f"{SOLVER_HELP} (default: {DEFAULT})"
        )
        add_among(parser)
        add_settings(parser, "first train the solvers that have this setting with it, on the model's corpus")
        parser.add_argument("--predictions", metavar="F", help="write every answer, as JSON Lines")
        parser.add_argument("--csv", metavar="F", help="write the results as CSV")
        parser.add_argument("--plot", metavar="F", help="draw the results, as .png, .svg or .pdf")
        add_model(parser)
        add_reader(parser)
        add_language_model(parser)
        add_json(parser)
    evaluate.add_argument(
        "--no-constraints", action="store_true", help="allow pairs that violate a comparison"
    )
    evaluate.add_argument(
        "--paper", action="store_true",
        help="every system of the GuessTwo paper's Table 3; the first run trains them, which is slow",
    )  # fmt: skip
    evaluate.set_defaults(run=run, ablate=False)
    ablate.set_defaults(run=run, ablate=True, paper=False, no_constraints=False)


def run(args: argparse.Namespace) -> None:
    if args.paper and (args.solver or args.no_constraints):
        raise GuesstwoError("--paper chooses the systems itself; leave out --solver and --no-constraints.")
    _check_outputs(args)

    from guesstwo.evaluation.ablation import ablate
    from guesstwo.evaluation.paper import reproduce
    from guesstwo.evaluation.results import save_csv, save_plot, save_predictions
    from guesstwo.evaluation.runner import evaluate
    from guesstwo.model import load

    model = load(args.model, args.reader, args.trips_url, args.language_model)
    solvers, settings = args.solver or DEFAULT, dict(args.set)
    if args.ablate:
        results = ablate(args.file, solvers, model=model, settings=settings, among=args.among)
    elif args.paper:
        results = reproduce(args.file, model=model, settings=settings, among=args.among)
    else:
        results = evaluate(
            args.file,
            solvers,
            model=model,
            constraints=not args.no_constraints,
            settings=settings,
            among=args.among,
        )

    if args.json:
        for result in results:
            print_json(result.record())
    else:
        _show(results, args)
    for save, path in ((save_predictions, args.predictions), (save_csv, args.csv), (save_plot, args.plot)):
        if path:
            save(results, path)


def _check_outputs(args: argparse.Namespace) -> None:
    from guesstwo.evaluation.plots import check_plot_path

    if args.plot:
        check_plot_path(args.plot)
    taken = {Path(args.file).resolve()} if args.file else set()
    for path in filter(None, (args.predictions, args.csv, args.plot)):
        check_output_file(path)
        if Path(path).resolve() in taken:
            raise GuesstwoError(
                f"{path} is named twice, and would be overwritten. Name another file to write."
            )
        taken.add(Path(path).resolve())


def _show(results: "list[Result]", args: argparse.Namespace) -> None:
    from guesstwo.evaluation.results import MEASURES

    total, seen = results[0].exact.total, results[0].rate("exact", seen=True).total
    source = "paragraphs" if args.file else "model-written paragraphs"
    show(f"{total:,} {source}, {seen:,} on pairs seen in training. Accuracy in %, with 95% intervals.\n")
    parts = {"": None} | ({"Seen pairs": True, "Unseen pairs": False} if 0 < seen < total else {})
    for title, part in parts.items():
        if title:
            show(f"\n{title}")
        print_table(
            ["solver", *MEASURES], ([r.solver, *(r.rate(m, part) for m in MEASURES)] for r in results)
        )
    if args.ablate:
        show("\nAnswers that each source fixes and breaks, with McNemar's exact test")
        print_table(
            ["against", "exact: fixed", "broken", "p", "binary: fixed", "broken", "p"],
            (
                [r.solver, *(cell for c in r.changes.values() for cell in (c.fixed, c.broken, f"{c.p:.2g}"))]
                for r in results
                if r.changes
            ),
        )
    if args.paper:
        from guesstwo.evaluation.paper import TABLE_3

        show("\nThe paper's own figures come from other data, and cannot be compared with those above.")
        print_table(
            ["system", *MEASURES[:3]], ([row.name, row.binary, row.exact, row.subcategory] for row in TABLE_3)
        )
