"""`guesstwo add`."""

import argparse
from dataclasses import replace

from guesstwo.cli.arguments import Commands, add_model
from guesstwo.cli.output import show
from guesstwo.kb.support.errors import GuesstwoError


def register(commands: Commands) -> None:
    parser = commands.add_parser("add", help="add things to a model, from their names and descriptions")
    parser.add_argument("name", nargs="?", metavar="NAME")
    parser.add_argument("description", nargs="?", default="", metavar="DESCRIPTION", help="a few sentences")
    parser.add_argument(
        "--subcategory", default="", metavar="S", help="default: that of the most similar things"
    )
    parser.add_argument("--category", default="", metavar="C")
    parser.add_argument(
        "--rivals",
        nargs="+",
        action="extend",
        default=[],
        metavar="R",
        help="what it is most often compared with",
    )
    parser.add_argument("--file", metavar="F", help="many things: a table with name and description")
    parser.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        required=True,
        help="the model folder to write, or to add to if it exists",
    )
    add_model(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from guesstwo.adding import add_rows
    from guesstwo.kb.entities import Entity, read_entities

    if (args.name is None) == (args.file is None):
        raise GuesstwoError("give either a name and a description, or --file.")

    def completed(thing: Entity) -> Entity:
        return replace(
            thing,
            subcategory=thing.subcategory or args.subcategory,
            category=thing.category or args.category,
            rivals=thing.rivals or tuple(args.rivals),
        )

    given = (
        read_entities(args.file) if args.file else [(None, Entity(args.name, description=args.description))]
    )
    model = add_rows([(row, completed(thing)) for row, thing in given], args.output, args.model)
    show(f"Wrote a model of {len(model.catalogue):,} things to {args.output}.")
