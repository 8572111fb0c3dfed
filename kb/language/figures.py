"""Figures: an amount, a range or a bound. One that cannot be read whole is left out."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from guesstwo.kb.facts import Bound
from guesstwo.kb.language.amounts import DIMENSION, Amount, converted, find_amounts
from guesstwo.kb.language.bounds import HEDGE, bound_of
from guesstwo.kb.language.numbers import pattern, rounded

# What may stand between two amounts of one figure.
_JOIN = pattern(
    r"\.?(?:(?P<error> ?\(?(?:±|\+/?[-−]) ?|,? (?:plus or minus|give or take) )"
    r"|(?P<dash>°? ?(?:[-–—−~]|--|\.\.\.?) ?)"
    rf"|°?[ -](?P<to>(?:up |down )?to|through)[ -](?:over |more than )?{HEDGE}"
    rf"|°?,? (?P<word>and|or) (?:over |more than )?{HEDGE}|(?P<comma>, )| ?(?:[x×*+]|by) ?| *)"
)
_CONVERSION = pattern(rf"\.? ?\({HEDGE}[-−$€£]?[0-9][^()]{{0,40}}\)")
_BETWEEN = pattern(rf"\bbetween {HEDGE}$")
_VAGUE_START = pattern(
    r"\b(?:hundreds?|thousands?|millions?|dozens?|few|several) (?:to|or|and) $|[a-z]-$|[0-9]°$"
    r"|(?<!ing )\bpoint $"
)
_COMPOUND_UNIT = pattern(
    r"[\w/²³^]|[·*]\w|\.?[ -](?:per|squared|cubed|sterling|force)\b| ?/ ?[a-z]"
    r"|-(?:f(?:ee|oo)t|pounds?|hours?)\b"
    r"| (?:an?|each|every) (?:second|minute|hour|day|night|week|month|year|pound|kilo|gallon|lit(?:re|er))\b"
    r"| point [0-9]| [a-z]{1,2}[-−⁻][0-9¹²³]|(?: to|-) (?:several|a few|many|hundreds|thousands)\b"
)
_PERCENT = pattern(r" ?(?:%|per ?cent\b)")
_BELOW = pattern(r" (?:(below)|above)\b(?: (zero\b|0\b|freezing\b))?")
_ARTICLE_COUNTS = pattern(r"\b(?:about|around|roughly|nearly|almost|up to|over|under|than) $")
_HAS_DIMENSION = pattern(DIMENSION)


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    low: float
    high: float
    unit: str  # empty for a bare number
    scale: str  # the one that the unit usually measures
    bound: Bound | None = None


@lru_cache(64)  # each clause of a sentence asks
def find_figures(text: str) -> tuple[Figure, ...]:
    figures: list[Figure] = []
    for run in _runs(text):
        if figures and run[0].start < figures[-1].end:  # the zero of "below zero"
            continue
        if (figure := _figure(text, run)) and _is_whole(text, figure):
            # Speeds are compared at their best, so "can reach" leaves one typical.
            is_peak = figure.low == figure.high and figure.scale != "speed"
            figures.append(replace(figure, bound=bound_of(text, figure.start, figure.end, is_peak)))
    return tuple(figures)


def is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and "1000" <= text <= "2100"


def _runs(text: str) -> Iterator[list[Amount]]:
    """The amounts that hang together. In "5 kg (11 lb) to 9 kg (20 lb)", those in brackets only repeat."""
    run: list[Amount] = []
    end = 0
    for amount in find_amounts(text):
        if amount.start < end:
            continue
        if run and run[-1].unit and (conversion := _CONVERSION.match(text, end)):
            end = conversion.end()
            run[-1] = run[-1]._replace(end=end)
            if amount.start < end:
                continue
        if run and not _hang_together(text, run, amount):
            yield run
            run = []
        run.append(amount)
        end = amount.end
    if run:
        yield run


def _hang_together(text: str, run: list[Amount], second: Amount) -> bool:
    first = run[-1]
    if not (join := _JOIN.fullmatch(text, first.end, second.start)):
        return False
    if join["word"] == "and" and len(run) == 1 and _follows(_BETWEEN, text, first.start):
        return True
    if join["word"] or join["comma"]:
        years = [is_year(text[each.start : each.end]) for each in (first, second)]
        alike = join["word"] == "or" and first.unit == second.unit
        return alike or (not first.unit and not any(years))
    return text[second.start] not in "aA" or bool(join[0].strip())  # "5 kg a day" is judged by its end


def _figure(text: str, run: list[Amount]) -> Figure | None:
    first, last = run[0], run[-1]
    end, scale, unit = last.end, last.scale or first.scale, last.unit or first.unit
    unit = "USD" if unit == "cent" else unit
    low, high = (converted(each, unit) if each.unit else each.value for each in (first, last))
    if len(run) == 1:
        is_article = text[first.start : first.end].lower().split()[0] in ("a", "an") and first.value == 1
        if is_article and not (
            _HAS_DIMENSION.match(text, end) or _follows(_ARTICLE_COUNTS, text, first.start)
        ):
            return None  # "weighs a ton"
    elif len(run) > 2 or not (join := _JOIN.fullmatch(text, first.end, last.start)):
        return None
    elif join["error"]:
        scale, unit = first.scale or scale, first.unit or unit
        middle = first.value * (last.factor if first.factor == 1 and not first.unit else 1)
        error = converted(last, unit) if last.unit else last.value
        if percent := _PERCENT.match(text, end):
            error, end = abs(middle) * error / 100, percent.end()
        low, high = middle - error, middle + error
    else:
        between = join["word"] == "and" and _follows(_BETWEEN, text, first.start)
        is_range = join["dash"] or join["to"] or join["word"] == "or" or between
        if not is_range or (first.unit and not last.unit and scale != "price"):
            return None
        if first.factor == 1 and (not first.unit or scale == "price") and low * last.factor <= high:
            low *= last.factor  # "2 to 3 million"
        if join["dash"] and (low > high >= 0 or (high % 1000 == 0 and high / 3 <= low * 1000 < high)):
            return None  # "1939-45", "5-6,000"
    if scale == "temperature" and (below := _BELOW.match(text, end)):
        zero = {"freezing": {"degF": 32, "kelvin": 273.15}.get(unit, 0)}.get((below[2] or "").lower(), 0)
        if not below[2] and text[below.end() : below.end() + 1] == " ":  # "below average"
            return None
        low, high = (zero - value if below[1] else zero + value for value in (low, high))
        end = below.end()
    if math.isnan(low + high):
        return None
    return Figure(first.start, end, rounded(min(low, high)), rounded(max(low, high)), unit, scale)


def _is_whole(text: str, figure: Figure) -> bool:
    """Not part of a rate, of a unit that we lack, of a name, or of a range with a vague end."""
    if _COMPOUND_UNIT.match(text, figure.end) or _PERCENT.match(text, figure.end):
        return False
    if _follows(_VAGUE_START, text, figure.start):
        return False
    return figure.low >= 0 or figure.scale == "temperature"


def _follows(words: re.Pattern[str], text: str, start: int) -> bool:
    return bool(words.search(text, max(0, start - 30), start))
