"""`guesstwo train`."""

import argparse

from guesstwo.cli.arguments import SOLVER_HELP, Commands, add_reader, add_settings
from guesstwo.cli.output import show
from guesstwo.solvers.registry import DEFAULT


def register(commands: Commands) -> None:
    parser = commands.add_parser("train", help="train a model on your own paragraphs")
    parser.add_argument(
        "corpus", metavar="CORPUS", nargs="+", help="CSV, TSV or JSON Lines files with x, y and text"
    )
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the model folder to write")
    parser.add_argument(
        "--entities",
        metavar="F",
        action="append",
        help="the things: name, and any of subcategory, category, aliases, description, rivals, sets; "
        "repeat the option for more files",
    )
    parser.add_argument("--quantities", metavar="F", help="typical ranges: name, scale, low, high, unit")
    parser.add_argument("--ratings", metavar="F", help="judgements, for estimates: scale, rating, names")
    parser.add_argument("--valid", metavar="F", help="held-out paragraphs, for early stopping")
    parser.add_argument(
        "--solver", metavar="NAME", nargs="+", action="extend", help=f"{SOLVER_HELP} (default: {DEFAULT})"
    )
    add_settings(parser, "a solver's setting")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    add_reader(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from guesstwo.training import train

    model = train(
        args.corpus,
        args.output,
        entities=args.entities,
        quantities=args.quantities,
        ratings=args.ratings,
        valid=args.valid,
        solvers=args.solver or [DEFAULT],
        settings=dict(args.set),
        seed=args.seed,
        reader=args.reader,
        trips_url=args.trips_url,
    )
    show(f"Wrote a model of {len(model.catalogue):,} things to {args.output}.")
