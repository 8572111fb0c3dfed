"""Numbers with units, in digits or in words: "2 to 3 kg", "six feet", "$40"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from guesstwo.kb.language.units import UNITS

_ONES = "one two three four five six seven eight nine ten"
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(f"{_ONES} {_TEENS}".split(), 1)}
NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}

_FACTOR = "|".join(_FACTORS)
_SPELLED = "|".join(sorted(NUMBERS, key=len, reverse=True))
_DIGITS = r"\d{1,3}(?:,\d{3}){1,4}|(?:\d{1,3} )?\d{1,2}/[1-9]\d?|\d{0,12}\.\d{1,9}|\d{1,12}"
_NUMBER = (
    rf"(?:{_DIGITS}|(?:{_SPELLED}|half an?|an?(?= (?:{_FACTOR})))\b)"
    rf"(?:[ -](?:{_SPELLED}|{_FACTOR}|and a half)\b){{0,4}}"
)
_UNIT = "|".join(re.escape(form) for form in sorted(UNITS, key=len, reverse=True))
_FIGURE = re.compile(
    rf"(?<![\w.,/])(?P<minus>[-−]|minus )?(?P<currency>[$€£])?(?P<low>{_NUMBER})"
    rf"(?:(?: ?(?P<first_unit>{_UNIT}))?(?: ?[-–—] ?| to | and | or )[$€£]?(?P<high>{_NUMBER}))?"
    rf"(?(currency)(?![\w/]|[.,]\d)|[ \xa0-]?(?P<unit>{_UNIT})(?![\w/²³])"
    r"(?: (?P<inches>\d\d?) (?:inch(?:es)?|in)\b)?)",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    low: float
    high: float
    unit: str
    scale: str  # the one that the unit usually measures


def find_figures(text: str, start: int, end: int) -> Iterator[Figure]:
    for match in _FIGURE.finditer(text, start, end):
        scale, unit = UNITS[(match["currency"] or match["unit"]).lower()]
        if match["first_unit"] and UNITS[match["first_unit"].lower()][1] != unit:
            continue
        low, high = _value(match["low"]), _value(match["high"] or match["low"])
        if match["high"] and (factor := _FACTORS.get(match["high"].split()[-1])) and low * factor <= high:
            low *= factor  # "2 to 3 million"
        if match["inches"] and unit == "ft":
            low = high = high + int(match["inches"]) / 12
        if match["minus"] and scale == "temperature":
            low, high = -low, high if match["high"] else -high
        yield Figure(*match.span(), min(low, high), max(low, high), unit, scale)


def _value(text: str) -> float:
    total = group = 0.0
    for piece in re.split("[ -]", re.sub("and a half|^half an?", "1/2", text.lower().replace(",", ""))):
        if piece in _FACTORS:
            group = (group or 1) * _FACTORS[piece]
            if _FACTORS[piece] >= 1000:
                total, group = total + group, 0
        elif piece not in ("a", "an"):
            top, _, bottom = piece.partition("/")
            group += NUMBERS.get(piece) or float(top) / float(bottom or 1)
    return total + group
