"""One number with its unit, or with several that add up: "$40", "half an inch", "6 lb 12 oz"."""

import math
import re
from collections.abc import Iterator
from heapq import merge
from typing import NamedTuple

from guesstwo.kb.language.numbers import Number, find_numbers, fraction_after, pattern
from guesstwo.kb.language.units import MEGA, SIZES, UNITS

DIMENSION = r" (?:long|tall|high|wide|deep|thick|across|in (?:length|height|width|depth|diameter))\b"
_FORMS = UNITS | dict.fromkeys(("stone", "stones", "st"), ("weight", "stone"))
_FORMS |= dict.fromkeys(("cent", "cents"), ("price", "cent")) | {"′": ("size", "ft"), "″": ("size", "inch")}
_NOT_UNITS = MEGA | {"G", "T"}  # as in "5G"
_LENGTHS = sorted({len(form) for form in _FORMS}, reverse=True)
# These are units only before certain words, as they have other uses.
_DOUBTFUL = {
    ("size", "inch"): pattern(rf"(?:in\.?|[\"”]|'')(?={DIMENSION}| ?[-–] ?[0-9]| to )|in\b(?=[.,;)]|$| ?\()"),
    ("size", "ft"): pattern(rf"['’](?={DIMENSION}| ?[0-9])"),
    ("temperature", "degC"): re.compile(r"C\b(?![-+#])"),
    ("temperature", "degF"): re.compile(r"F\b(?![-+#])"),
}
_INCHES = pattern(r" ?(?:in\b(?! (?:total|all)\b)|[\"”]|'')")
_BEFORE_UNIT = pattern(r"\+?\)?[ -]?")
_OF_A = pattern(r"[ -](?:of )?an?[ -]")
_ARTICLE = re.compile(r"\b[Aa]n?(?= [a-z]{3})")
_CURRENCY = pattern(r"(?:(?:\bUS ?|(?P<foreign>\b[a-z]{1,3}))?(?P<sign>[$€£])|\b(?P<code>USD|EUR|GBP)) ?$")
_CODE = re.compile(r" (?:USD|EUR|GBP|dollars|euros|pounds|(CAD|AUD|NZD|HKD|SGD|MXN))\b")
_ADDS = pattern(r"\.?(?:,? (?:and )?|-)?")


class Amount(NamedTuple):
    start: int
    end: int
    value: float  # NaN if it cannot be read
    factor: float
    scale: str  # the one that the unit usually measures; empty with no unit
    unit: str


def find_amounts(text: str) -> list[Amount]:
    amounts: list[Amount] = []
    for number in merge(find_numbers(text), _articles(text)):
        if amounts and number.start < amounts[-1].end:  # the "an" of "60 miles an hour"
            continue
        amount = _with_unit(text, number)
        if amounts and (whole := _added(text, amounts[-1], amount)):
            amounts[-1] = whole
        else:
            amounts.append(amount)
    return amounts


def converted(amount: Amount, unit: str) -> float:
    """The value in another unit, or NaN if the two have no fixed ratio."""
    sizes = SIZES.get(amount.scale, {})
    ratio = 1 if unit == amount.unit else sizes.get(amount.unit, math.nan) / sizes.get(unit, math.nan)
    return amount.value * ratio


def _unit_at(text: str, start: int) -> tuple[int, str, str] | None:
    """The end, scale and standard name of the unit that starts here."""
    ahead = "".join(
        " " if c.isspace() or c == "-" else c.lower()[0] for c in text[start : start + _LENGTHS[0]]
    )
    for length in _LENGTHS:
        form, after = ahead[:length], text[start + length : start + length + 1]
        if len(form) == length and form in _FORMS and not (form[-1].isalpha() and after.isalpha()):
            scale, unit = _FORMS[form]
            return None if text[start : start + length] in _NOT_UNITS else (start + length, scale, unit)
    for (scale, unit), doubtful in _DOUBTFUL.items():
        if found := doubtful.match(text, start):
            return found.end(), scale, unit
    return None


def _articles(text: str) -> Iterator[Number]:
    """The "a" of "a foot long"."""
    for article in _ARTICLE.finditer(text):
        if _unit_at(text, article.end() + 1):
            yield Number(*article.span(), 1.0)


def _with_unit(text: str, number: Number) -> Amount:
    start, end, value, factor = number
    if money := _CURRENCY.search(text, max(0, start - 5), start):
        code = _CODE.match(text, end)
        value = math.nan if money["foreign"] or (code and code[1]) else value
        unit = UNITS.get((money["sign"] or money["code"]).casefold(), ("price", ""))
        return Amount(money.start(), code.end() if code else end, value, factor, *unit)
    gap = (0 < value < 1 and _OF_A.match(text, end)) or _BEFORE_UNIT.match(text, end)
    if not gap or not (found := _unit_at(text, gap.end())):
        return Amount(start, end, value, factor, "", "")
    more = fraction_after(text, found[0]) if text.startswith(" and ", found[0]) else None
    if more and not _OF_A.match(text, more.end) and not _unit_at(text, more.end + 1):  # "a foot and a half"
        return Amount(start, more.end, value + more.value, factor, *found[1:])
    return Amount(start, found[0], value, factor, *found[1:])


def _added(text: str, larger: Amount, smaller: Amount) -> Amount | None:
    """The two as one, if the second is in a subdivision of the first's unit, and less than one of those."""
    if not larger.unit or not (gap := _ADDS.fullmatch(text, larger.end, smaller.start)):
        return None
    if not smaller.unit and larger.unit == "ft":
        if inches := _INCHES.match(text, smaller.end):
            smaller = smaller._replace(end=inches.end(), scale="size", unit="inch")
        elif gap[0] in ("", " ", "-"):  # "six foot two"
            smaller = smaller._replace(scale="size", unit="inch")
    if smaller.scale != larger.scale or not larger.value.is_integer() or text[smaller.start] in "aA":
        return None
    parts = converted(larger._replace(value=1), smaller.unit)
    if parts > 1 and math.isclose(parts, round(parts)) and 0 <= smaller.value < round(parts):
        return larger._replace(end=smaller.end, value=larger.value + smaller.value / round(parts))
    return None
