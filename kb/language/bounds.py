"""Words that make a figure a bound, and no typical value: "up to 90 kg", "90 kg or more"."""

from guesstwo.kb.facts import Bound
from guesstwo.kb.language.amounts import DIMENSION
from guesstwo.kb.language.numbers import pattern
from guesstwo.kb.language.scales import ADJECTIVES, comparative_base

HEDGE = r"(?:(?:about|around|roughly|approximately|nearly|almost|some|even|maybe|perhaps) |~ ?)?"
_BEFORE = pattern(
    r"(?:\b(?P<denied>no|not|never|rarely|seldom) (?:\w+ )?|\b(?P<near>just|slightly|little|bit) )?"
    r"(?:\b(?:(?P<upper>up ?to|up-to|at most|under|below|max(?:imum)?\.?(?: (?!speed)\w+)?(?: of| is|:)?)"
    r"|(?P<lower>at least|over|above|upwards? of|in excess of|exceed(?:s|ing)?"
    r"|min(?:imum)?(?: \w+)?(?: of| is|:)?"
    r"|start(?:s|ing)? (?:at|from))|as (?P<as>\w+) as|(?P<than>\w+) than"
    r"|(?P<can>(?:can|may|could)(?: \w+ly)? (?:reach|grow|weigh|live|get|attain|measure|cost|be|stand)"
    r"(?: (?:to be|to|for|an?|(?:an? )?\w+ of))?)) |(?P<sign>[<≤>≥]) ?)"
    rf"{HEDGE}$"
)
_AFTER = pattern(
    rf"(?:{DIMENSION})?,? (?:(?P<upper>at (?:the )?most|max(?:imum)?|or (?:less|fewer|under|below))"
    r"|at (?:the )?least|minimum|(?:or|and) (?:more|over|above|up))\b(?! \w+ than| [0-9]|\w)"
    r"|\+| plus\b(?! \w)"
)
_PLUS = pattern(r"[0-9]\+ ?[a-z°]")
_DOWNWARD = frozenset(("less", "fewer", "few", "low", "lower"))


def bound_of(text: str, start: int, end: int, is_peak: bool) -> Bound | None:
    """For the figure in this stretch. With `is_peak`, what a thing "can reach" is a bound too."""
    if after := _AFTER.match(text, end):
        return "upper" if after["upper"] else "lower"
    if _PLUS.search(text, start, end):
        return "lower"
    before = _BEFORE.search(text, max(0, start - 60), start)
    if not before or before["near"]:
        return None
    if before["can"]:
        return "upper" if is_peak else None
    upper = bool(before["upper"]) or before["sign"] in ("<", "≤")
    if word := (before["as"] or before["than"] or "").lower():
        downward = word in _DOWNWARD or ADJECTIVES.get(comparative_base(word) or word, ("", 1))[1] < 0
        upper = downward != bool(before["as"])
    return "upper" if upper != bool(before["denied"]) else "lower"
