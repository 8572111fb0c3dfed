"""Raw text as words. No baseline sees a parse."""

import re

from guesstwo.kb.language.mentions import mentions

_WORD = re.compile(r"[^\W_]+|[.;]")


def words(text: str) -> list[str]:
    """Lower-case words, and the stops between sentences."""
    return _WORD.findall(text.lower())


def tokens(paragraph: str) -> list[str]:
    """As `words`, but each mention becomes the capital "X" or "Y"."""
    found: list[str] = []
    done = 0
    for start, end, slot in mentions(paragraph):
        found += [*words(paragraph[done:start]), slot]
        done = end
    return found + words(paragraph[done:])
