"""The `guesstwo` command. Command modules import heavy libraries only when they run."""

import argparse
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence

from guesstwo import __version__
from guesstwo.cli import add, blanks, evaluate, kb, read, serve, solve, train
from guesstwo.cli.output import print_error
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.imports import LEAN


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="guesstwo",
        description="Name the two things that a paragraph compares, and ask how things rank.",
        epilog='Try: guesstwo solve "X and Y are citrus fruits. X is yellow and much more sour than Y."',
    )
    parser.add_argument("--version", action="version", version=f"guesstwo {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (solve, read, train, add, evaluate, kb, blanks, serve):
        module.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the shell, as with >&-
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123
    args = build_parser().parse_args(argv)
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, lambda number, _: sys.exit(128 + number))  # so that drafts are removed
    os.environ[LEAN] = "1"
    gc.set_threshold(50_000)  # at the default, a tenth of a batch's time goes to scanning the loaded models
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("guesstwo").setLevel(logging.INFO)
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except GuesstwoError as error:
        print_error(error)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 128 + signal.SIGINT
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        if isinstance(error, BrokenPipeError):
            return 141
        print_error(f"{error.filename or 'cannot write the output'}: {error.strerror or error}.")
        return 1
    return status
