"""Errors that a user can act on."""

import difflib
import importlib.util
from collections.abc import Iterable


class GuesstwoError(Exception):
    """A foreseen failure. Its message is written for the user and names the value at fault."""


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.7) -> str:
    """A sentence suggesting the nearest known word, with a leading space, or nothing."""
    nearest = difflib.get_close_matches(word[:100], list(known), n=1, cutoff=likeness)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def require_extra(extra: str, feature: str, *modules: str) -> None:
    """Refuse, with the command that helps, unless the modules of an optional extra are installed."""
    if any(importlib.util.find_spec(module) is None for module in modules):
        raise GuesstwoError(
            f'{feature} needs the "{extra}" extra. In the guesstwo folder, run: pip install ".[{extra}]"'
        )
