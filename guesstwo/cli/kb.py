"""`guesstwo kb`: its commands and their arguments. `kb_commands` runs them."""

import argparse

from guesstwo.cli.arguments import Commands, add_json, add_model, positive

_BASES = "stated, derived, quantity, estimated or all"
_SHARED = {
    "scale": ("--scale", {"metavar": "S", "help": 'a noun or an adjective: "sweetness", "sweeter", "small"'}),
    "scales": ("--scale", {"metavar": "S", "nargs": "+", "action": "extend", "help": "only these scales"}),
    "among": (
        "--among",
        "--category",
        {
            "metavar": "NAME",
            "nargs": "+",
            "action": "extend",
            "help": "categories, subcategories, sets or things",
        },
    ),
    "aspect": ("--aspect", {"metavar": "PART", "help": 'a part, such as "ears", in place of the whole'}),
}


def register(commands: Commands) -> None:
    group = commands.add_parser("kb", help="ask, draw, export and grow the knowledge base of orderings")
    subcommands = group.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *shared: str, json: bool = True) -> argparse.ArgumentParser:
        parser = subcommands.add_parser(name, help=summary, description=summary)
        for key in shared:
            *flags, options = _SHARED[key.rstrip("!")]
            parser.add_argument(*flags, **options, required=key.endswith("!"))  # type: ignore[arg-type]
        if json:
            add_json(parser)
        add_model(parser)
        parser.set_defaults(run=_run, kb_command=name)
        return parser

    parser = command("compare", "which of two things is greater, and how that is known", "scale", "aspect")
    parser.add_argument("a", metavar="A", nargs="?")
    parser.add_argument("b", metavar="B", nargs="?")
    parser.add_argument(
        "--file",
        metavar="F",
        help="questions with a, b and scale: CSV, TSV or JSON Lines; - for standard input",
    )
    parser.add_argument("--basis", nargs="+", action="extend", help=f"{_BASES} (default: all)")

    parser = command("rank", "list things from the top of a scale", "scale!", "among", "aspect")
    parser.add_argument("--top", type=positive, metavar="K", help="only the first K")

    parser = command("about", "a thing's top frames, and where it stands")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument(
        "--top", type=positive, default=10, metavar="K", help="how many frames and scales (10)"
    )

    parser = command("scales", "list the scales")
    parser.add_argument("--aspects", action="store_true", help="the scales of parts too")
    command("categories", "list the categories and subcategories")
    command("conflicts", "list the claims that were overruled, and why", "scales", "among")

    parser = command("suggest", "the comparisons that would settle the most orderings", "scales", "among")
    parser.add_argument("--top", type=positive, default=10, metavar="K", help="how many (10)")

    parser = command("draw", "draw a Hasse diagram", "scale!", "among", "aspect", json=False)
    parser.add_argument("-o", "--output", metavar="F", required=True, help="a .svg or .png file")
    parser.add_argument("--most", type=positive, default=40, metavar="N", help="at most N things (40)")

    parser = command("export", "write orderings or frames for other programs", "scales", "among", json=False)
    parser.add_argument(
        "-o", "--output", metavar="F", default="-", help="the file (default: standard output)"
    )
    parser.add_argument(
        "--format",
        metavar="NAME",
        help="csv, jsonl, sqlite, graphml, turtle or conceptnet (default: by ending)",
    )
    parser.add_argument("--basis", nargs="+", action="extend", help=f"{_BASES} (default: stated derived)")
    parser.add_argument("--reduced", action="store_true", help="leave out what transitivity implies")
    parser.add_argument("--min-confidence", type=float, default=0.0, metavar="P")
    parser.add_argument("--no-aspects", action="store_true", help="leave out comparisons of parts")
    parser.add_argument("--frames", action="store_true", help="the things' frames, in place of orderings")
    parser.add_argument("--license", metavar="NAME", help="for ConceptNet rows")

    _register_learn(subcommands)


def _register_learn(subcommands: Commands) -> None:
    summary = "build or extend a knowledge base from ordinary text"
    parser = subcommands.add_parser("learn", help=summary, description=summary)
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        help="plain text, or CSV, TSV or JSON Lines with text; gzipped or not",
    )
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to make or extend")
    parser.add_argument(
        "--entities",
        metavar="F",
        help="learn only about these things: name, and perhaps aliases and category",
    )
    parser.add_argument(
        "--things",
        choices=["listed", "found"],
        help="listed: only the things of --entities, or else of the catalogue; "
        "found: other noun phrases too (the default without --entities)",
    )
    parser.add_argument("--quantities", metavar="F", help="typical ranges: name, scale, low, high, unit")
    parser.add_argument("--ratings", metavar="F", help="judgements, for estimates: scale, rating, names")
    parser.add_argument(
        "--from-bundled", action="store_true", help="start a new DIR from the bundled knowledge"
    )
    parser.add_argument("--jobs", type=positive, metavar="N", help="processes (default: one for each core)")
    parser.add_argument(
        "--dask", metavar="ADDRESS", help='send the sentences to a Dask scheduler, or start one with "local"'
    )
    parser.add_argument(
        "--skipped",
        action="store_true",
        help="list the sentences that seem to compare but gave nothing, and why",
    )
    parser.add_argument("--json", action="store_true", help="print the new findings as JSON Lines")
    parser.set_defaults(run=_run, kb_command="learn")


def _run(args: argparse.Namespace) -> int | None:
    from guesstwo.cli import kb_commands

    return getattr(kb_commands, args.kb_command)(args)
