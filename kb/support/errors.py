"""Errors that a user can act on."""

import importlib.util
from collections.abc import Iterable


class GuesstwoError(Exception):
    """A foreseen failure. Its message is written for the user and names the value at fault."""


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.7) -> str:
    """A sentence suggesting the nearest known word, with a leading space, or nothing."""
    from rapidfuzz import fuzz, process

    def plain(name: str) -> str:  # a bare word is matched with names apart from their bracketed senses
        return name.lower() if " (" in word else name.partition(" (")[0].lower()

    nearest = process.extractOne(
        word[:100], list(known), scorer=fuzz.ratio, processor=plain, score_cutoff=100 * likeness
    )
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def require_extra(extra: str, feature: str, *modules: str) -> None:
    """Refuse, with the command that helps, unless the modules of an optional extra are installed."""
    if any(importlib.util.find_spec(module) is None for module in modules):
        raise GuesstwoError(
            f'{feature} needs the "{extra}" extra. In the guesstwo folder, run: pip install ".[{extra}]"'
        )
