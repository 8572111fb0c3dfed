"""`guesstwo serve`."""

import argparse

from guesstwo.cli.arguments import SOLVER_HELP, Commands, add_language_model, add_model, add_reader
from guesstwo.solvers.registry import DEFAULT
from guesstwo.web.server import PORT, serve


def register(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="open a web page and a JSON API to this computer")
    parser.add_argument(
        "--port", type=int, default=PORT, metavar="N", help=f"0 takes any free port (default: {PORT})"
    )
    parser.add_argument(
        "--solver", metavar="NAME", default=DEFAULT, help=f"{SOLVER_HELP} (default: {DEFAULT})"
    )
    add_model(parser)
    add_language_model(parser)
    add_reader(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from guesstwo.model import load

    model = load(args.model, args.reader, args.trips_url, args.language_model)
    serve(model, port=args.port, solver=args.solver)
