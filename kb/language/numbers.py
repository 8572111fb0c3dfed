"""Numbers in digits or in words, as values: "357,022", "2½", "one hundred and twenty", "$2 bn"."""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(f"zero {_ONES} {_TEENS}".split())}
NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_FACTORS = {
    "dozen": 12, "hundred": 100, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9,
    "trillion": 1e12,
}  # fmt: skip
_SHORT_FACTORS = {"k": 1e3, "m": 1e6, "mn": 1e6, "mil": 1e6, "mln": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}
_DENOMINATORS = {
    "half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10,
    "sixteenth": 16, "hundredth": 100, "thousandth": 1000, "millionth": 1e6,
}  # fmt: skip


def pattern(text: str) -> re.Pattern[str]:
    """Without regard to case; a space stands for any kind."""
    return re.compile(text.replace("[ -]", r"[\s-]").replace(" ", r"\s"), re.IGNORECASE)


_ONE, _FACTOR, _DENOMINATOR = _ONES.replace(" ", "|"), "|".join(_FACTORS), "|".join(_DENOMINATORS)
_SMALL = (
    rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_ONE})\b)?|zero|nought|{_ONE}|{_TEENS.replace(' ', '|')})\b"
)
_VULGAR = "¼-¾⅐-⅞"
_START = pattern(
    rf"(?<![\w.])\.?[0-9]|(?:(?<=\D\.)|(?<=[0-9](?:lb|ft|st)))[0-9]|(?<!\w)[{_VULGAR}]"
    rf"|\b(?:{'|'.join(NUMBERS)}|nought|half|quarter|an?(?=[ -](?:{_FACTOR}|{_DENOMINATOR})))\b"
)
_SPELLED = pattern(rf"({_SMALL})(?: point((?: (?:zero|oh|{_ONE})\b)+| {_SMALL}))?|an?(?=[ -](?:{_FACTOR})\b)")
# Every digit that hangs together, so that what is not one number is passed over whole.
_DIGITS = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:[ \xa0\u2007\u2009\u202f'’][0-9]{3}(?![0-9]))+|\.?[0-9]+)(?:[.,:/⁄_][0-9]+)*"
)
_STYLES = [  # the whole part, and the decimals
    re.compile(style)
    for style in (
        r"(\d*)(?:\.(\d+))?",
        r"([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?",
        r"([1-9]\d{0,2}(?:[\s'’]\d{3})+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?",
        r"([1-9]\d{0,2}(?:[\s'’]\d{3})+)\.(\d+)",
        r"(\d+(?=,\d\d?$)|0),(\d+)",
    )
]
_FRACTION = pattern(
    rf"(?P<vulgar>[{_VULGAR}])|(?P<top>[0-9]{{1,3}})[/⁄](?P<bottom>[0-9]{{1,4}})(?![0-9]|[.,/][0-9])(?:ths?\b)?"
    rf"|(?:(?P<count>an?|{_SMALL})[ -])?(?P<part>{_DENOMINATOR})s?\b"
)
_BEFORE_FRACTION = pattern(rf"[ -]and[ -]|[ -]?(?=[0-9{_VULGAR}])")
_POWER = pattern(r"(?:e|(?: ?[x×*·] ?10|(?<=10))(?:\^|\*\*|(?=[⁻⁰¹²³⁴-⁹])))([-+−⁻]?[0-9⁰¹²³⁴-⁹]+)")
_TIMES = pattern(rf"[ -](?:(?:of )?an? )?({_FACTOR})s?\b")
_TIMES_SHORT = pattern(r"(?-i:([kMB]))\b| ?(bn|mn|mln)\b| ?(m)(?= (?:people|inhabitants|residents|users)\b)")
_TIMES_MONEY = pattern(rf" ?({'|'.join(_SHORT_FACTORS)})\b")
_MONEY = pattern(r"[$€£] ?(?:[0-9.,]+[a-z]{0,2} ?(?:[-–]|to) ?)?$")
_AFTER_HUNDRED = pattern(rf"[ -](?:and[ -])?({_SMALL})(?![ -](?:hundred|dozen|{_DENOMINATOR}))")
_NEXT_TERM = pattern(r",? (?:and )?(?=[a-z])| |-(?=[a-z])")
_SIGN = pattern(r"(?:(?<![\w°%)'\"])(?<![0-9] )[-−–+]|(?<!or )\bminus |\bnegative )$")
_PRONOUN = pattern(
    r"(?<=\bthe )one|(?<=\bno[ -])one|(?<=\bth(?:is|at) )one|one (?:of|another|that|which|who)\b"
)
_ORDINAL = pattern(r"(?:st(?! ?[0-9]+ ?lb)|nd|rd|th)\b|-(?:first|second|third|\w+th)\b")


class Number(NamedTuple):
    start: int
    end: int
    value: float  # NaN for what cannot be read whole: "1.2.3", "10:30", "nineteen eighty"
    factor: float = 1  # the million of "3 million", which "2 to 3 million" shares


def numbers(text: str) -> list[float]:
    """The values of the numbers in any text, in order, with no parse."""
    return [number.value for number in find_numbers(text) if not math.isnan(number.value)]


def find_numbers(text: str) -> Iterator[Number]:
    position, held = 0, None
    while found := _START.search(text, position):
        start, position = found.span()
        if not (number := _sum(text, start)):
            continue
        position = number.end
        if _ORDINAL.match(text, position) or (position - start == 3 and _PRONOUN.match(text, start)):
            continue
        if sign := _SIGN.search(text, max(0, start - 9), start):
            number = number._replace(start=sign.start(), value=number.value * (1 if sign[0] == "+" else -1))
        if held and text[held.end : start] == " " and (text[held.end - 1] + text[start]).isalpha():
            number, held = Number(held.start, position, math.nan), None
        if held:
            yield held
        held = number._replace(value=rounded(number.value))
    if held:
        yield held


def rounded(value: float) -> float:
    """Without the noise of binary arithmetic."""
    return float(f"{value:.15g}") + 0.0 if math.isfinite(value) else math.nan


def _sum(text: str, start: int) -> Number | None:
    """Terms that fall in size: "two million, three hundred thousand and five"."""
    total = last = _term(text, start)
    while total and last and last.factor >= 1000 and (gap := _NEXT_TERM.match(text, last.end)):
        term = _term(text, gap.end())
        if not term or not 1 <= term.value < last.factor:
            break
        total, last = Number(start, term.end, total.value + term.value), term
    return total


def _term(text: str, start: int) -> Number | None:
    """A number and the factors after it: "two hundred and fifty thousand", "half a million", "$2 bn"."""
    if not (base := _fraction(text, start) or _mixed(text, start)):
        return None
    _, end, value, factor = base
    while (times := _TIMES.match(text, end)) and (last := _FACTORS.get(times[1].casefold(), 0)) >= min(
        factor, 1000
    ):
        value, factor, end = value * last, factor * last, times.end()
        if last == 100 and (rest := _AFTER_HUNDRED.match(text, end)):
            value, factor, end = value + _small(rest[1]), 1, rest.end()
    if factor > 1 and (more := fraction_after(text, end)) and text[more.start].isalpha():
        return Number(start, more.end, value + more.value * factor)  # "a million and a half"
    is_money = _MONEY.search(text, max(0, start - 20), start)
    if text[end - 1].isdigit() and (short := (_TIMES_MONEY if is_money else _TIMES_SHORT).match(text, end)):
        factor, end = _SHORT_FACTORS.get(short[0].strip().casefold(), math.nan), short.end()
        value *= factor
    return Number(start, end, value, factor)


def _mixed(text: str, start: int) -> Number | None:
    """A number with its decimals, its power of ten or its fraction."""
    if digits := _DIGITS.match(text, start):
        end, value = digits.end(), _decimal(digits[0])
        if power := _POWER.match(text, end):
            exponent = unicodedata.normalize("NFKC", power[1]).replace("−", "-")
            mantissa = value if power[0][0] in "eE" or "10" in power[0][: -len(power[1])] else value / 10
            return Number(start, power.end(), mantissa * float(f"1e{exponent}"))
    elif words := _SPELLED.match(text, start):
        decimals = "".join(str(_small(word)) for word in (words[2] or "").split())
        end, value = words.end(), float(f"{_small(words[1] or 'one')}.{decimals}")
    else:
        return None
    if value.is_integer() and (more := fraction_after(text, end)):
        return Number(start, more.end, value + more.value)
    return Number(start, end, value)


def fraction_after(text: str, end: int) -> Number | None:
    """The fraction that adds to what ends here: " and a half", "-1/2"."""
    gap = _BEFORE_FRACTION.match(text, end)
    return gap and _fraction(text, gap.end(), sure=True)


def _fraction(text: str, start: int, sure: bool = False) -> Number | None:
    """A proper fraction. Unless it is `sure` to be one, "a third" needs its "of": it may be an ordinal."""
    if not (found := _FRACTION.match(text, start)):
        return None
    if found["vulgar"]:
        value = unicodedata.numeric(found["vulgar"])
    elif found["top"]:
        value = int(found["top"]) / (int(found["bottom"]) or math.nan)
    else:
        count, part = (found["count"] or "a").casefold(), found["part"].casefold()
        value = (1 if count in ("a", "an") else _small(count)) / _DENOMINATORS.get(part, math.nan)
        is_ordinal = part not in ("half", "quarter") and not found[0].endswith("s") and count != "one"
        if is_ordinal and not (count in ("a", "an") and (sure or text.startswith(" of ", found.end()))):
            return None
    return Number(start, found.end(), value) if value < 1 else None


def _decimal(digits: str) -> float:
    """In English, Swiss, Indian or continental style. "1.500" is taken as English."""
    for style in _STYLES if len(digits) < 30 else ():
        if parts := style.fullmatch(digits):
            return float(f"{''.join(filter(str.isdigit, parts[1]))}.{parts[2] or 0}")
    return math.nan


def _small(words: str) -> int:
    return sum(NUMBERS.get(word, 0) for word in re.split(r"[\s-]", words.casefold()))
