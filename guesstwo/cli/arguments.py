"""Arguments that several commands share."""

import argparse
from typing import TypeAlias

from guesstwo.solvers.registry import SOLVERS

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
SOLVER_HELP = "; ".join(f"{name}: {entry.summary}" for name, entry in SOLVERS.items())


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_among(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--among", metavar="NAME", nargs="+", action="extend",
        help='answer only with these categories, subcategories, things or sets, such as "core"',
    )  # fmt: skip


def add_file(parser: argparse.ArgumentParser, rows: str) -> None:
    parser.add_argument(
        "--file",
        metavar="F",
        help=f"{rows}: text, CSV, TSV or JSON Lines, gzipped or not; - for standard input",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON Lines")


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="DIR", help="your own model folder, in place of the bundled one")


def add_reader(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reader",
        choices=["spacy", "trips"],
        default="spacy",
        help="trips sends your text to a TRIPS server",
    )
    parser.add_argument("--trips-url", metavar="URL", help="that server's address")


def add_language_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language-model",
        metavar="NAME",
        help="for deep: another causal language model, by Hugging Face name or folder",
    )


def add_settings(parser: argparse.ArgumentParser, effect: str) -> None:
    parser.add_argument(
        "--set", metavar="NAME=VALUE", type=_setting, action="append", default=[], help=effect
    )


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value
