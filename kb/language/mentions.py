"""Where a paragraph mentions X and Y."""

import re
from collections.abc import Iterator

from guesstwo.kb.facts import Slot
from guesstwo.kb.support.errors import GuesstwoError

MAX_PARAGRAPH = 10_000  # characters

_NOT_A_MENTION = r"[- ](?:rays?|rayed|shaped?|axis|axes|chromosomes?)\b|['’]all\b"
_TIMES = r" (?:\d|(?:as|the|more|less|\w+er)\b)"  # what follows the x of "3 x 5" and "3 x larger"
_MENTION = re.compile(
    r"(?<!\w)(?<!\w['’])(?<!letter )"
    rf"(?:[XY]|(?<!\d )[xy]|y|x(?!{_TIMES}))(?:e?s)?(?<![Yy]es)(?!\w|{_NOT_A_MENTION})"
)
_WITH_ARTICLE = re.compile(rf"(?P<article>\b[Aa]n? )?(?P<mention>{_MENTION.pattern})")
_VOWEL_SOUND = re.compile("(?!uk|uni|us|eu|one)[aeiou]|hour", re.IGNORECASE)


def mentions(text: str) -> Iterator[tuple[int, int, Slot]]:
    """The start, end and slot of each mention: "X", "x" and "Xs", but not "x-ray" or "3 x 5"."""
    for match in _MENTION.finditer(text):
        yield match.start(), match.end(), "X" if match[0][0] in "Xx" else "Y"


def fill(text: str, x: str, y: str) -> str:
    """The text with names in place of X and Y, and "a" or "an" to suit them."""

    def named(match: re.Match[str]) -> str:
        name, article = x if match["mention"][0] in "Xx" else y, match["article"] or ""
        if article and name[:1].isalpha():
            article = article[0] + ("n " if _VOWEL_SOUND.match(name) else " ")
        return article + name

    return _WITH_ARTICLE.sub(named, text)


def check_text(text: object) -> str:
    if not isinstance(text, str):
        raise GuesstwoError(f"expected text, not {text!r:.60}.")
    if re.search("[\ud800-\udfff]", text):
        raise GuesstwoError("the text is not UTF-8.")
    return text


def check_paragraph(text: str) -> str:
    """The text, if it can be read as a comparison of X and Y."""
    if not check_text(text).strip():
        raise GuesstwoError("the text is empty.")
    if len(text) > MAX_PARAGRAPH:
        raise GuesstwoError(f"the text has {len(text):,} characters; the limit is {MAX_PARAGRAPH:,}.")
    if not _MENTION.search(text):
        raise GuesstwoError('the text mentions neither X nor Y. Write it like "X is sweeter than Y".')
    return text
