"""Typical ranges of things on measurable scales, from tables and from figures in text."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from guesstwo.kb.evidence import MODEL_WRITTEN, Measure, Range, Rating
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row, read_rows

Named = Callable[[str], str | None]  # from a typed name to its thing; a row with none is skipped
_SLACK = 1.25  # a figure in a sentence is one case, not a whole range: it is widened by this factor


def read_quantities(path: str | Path, named: Named, earlier: Iterable[Measure] = ()) -> Iterator[Measure]:
    """A table of name, scale, low, high, unit and perhaps source. Its units must suit the `earlier` ones."""
    from guesstwo.kb.language.units import BASE_UNITS, dimensionality

    units = {measure.scale: measure.unit for measure in sorted(earlier) if not measure.sentence}
    for row in read_rows(path, ["name", "scale", "low", "high", "unit"]):
        scale, _ = _scale(row)
        low, high, unit = _number(row, "low"), _number(row, "high"), row.text("unit")
        if low > high:
            raise row.error(f'"low" ({low:g}) is above "high" ({high:g}).')
        with row.blamed():
            _in_base(scale, low, unit)
        first = units.setdefault(scale, unit)
        if scale not in BASE_UNITS and unit != first and dimensionality(unit) != dimensionality(first):
            raise row.error(
                f'"{unit[:40]}" and "{first[:40]}" are different kinds of unit, both for {scale}.'
            )
        if thing := named(row.text("name")):
            yield Measure(scale, thing, low, high, unit, "", row.text("source", Path(path).name))


def read_ratings(path: str | Path, named: Named) -> Iterator[Rating]:
    """A table of scale, rating, names (`;` between) and perhaps source. Higher is more."""
    for row in read_rows(path, ["scale", "rating", "names"]):
        scale, direction = _scale(row)
        value, source = direction * _number(row, "rating"), row.text("source", Path(path).name)
        for name in row.texts("names"):
            if thing := named(name):
                yield Rating(scale, thing, value, source)


def ranges_of(measures: Iterable[Measure]) -> dict[str, dict[str, Range]]:
    """By scale, each thing's range in base units."""
    from guesstwo.kb.language.units import BASE_UNITS, dimensionality

    measures = sorted(measures)
    tabled = {
        each.scale: each.unit for each in measures if not each.sentence and each.scale not in BASE_UNITS
    }
    grouped: dict[tuple[str, str], list[Measure]] = defaultdict(list)
    for measure in measures:
        unit = tabled.get(
            measure.scale, measure.unit
        )  # a table's own unit, such as "millions", suits no figure
        if (
            not measure.sentence
            or unit == measure.unit
            or dimensionality(unit) == dimensionality(measure.unit)
        ):
            grouped[measure.scale, measure.thing].append(measure)
    ranges: dict[str, dict[str, Range]] = defaultdict(dict)
    for (scale, thing), group in grouped.items():
        if ends := [end for measure in decisive(group) for end in _ends(measure)]:
            ranges[scale][thing] = min(ends), max(ends)
    return dict(ranges)


def decisive(measures: list[Measure]) -> list[Measure]:
    """Of one thing's measures on one scale, those that set its range: a table's before a sentence's.

    A bound sets none: dogs weigh up to 90 kg, but that does not put them above leopards.
    """
    rows = [measure for measure in measures if not measure.sentence]
    return [m for m in rows if m.source != MODEL_WRITTEN] or rows or [m for m in measures if not _is_bound(m)]


def _in_base(scale: str, value: float, unit: str) -> float:
    """A user's own scale may have its own unit, such as Scoville's."""
    from guesstwo.kb.language.units import BASE_UNITS, to_base

    try:
        return to_base(scale, value, unit)
    except GuesstwoError:
        if scale in BASE_UNITS:
            raise
        return value


def _is_bound(measure: Measure) -> bool:
    """By its sentence, which is all that is stored of how the figure was put."""
    from guesstwo.kb.language.figures import find_figures

    return any(each.bound and each.high == measure.high for each in find_figures(measure.sentence))


def _ends(measure: Measure) -> list[float]:
    try:
        low, high = (_in_base(measure.scale, end, measure.unit) for end in (measure.low, measure.high))
    except GuesstwoError:  # a figure in text, in a unit that does not fit its scale
        return []
    if measure.sentence and measure.scale != "temperature":  # whose zero is far from everyday figures
        low, high = low / _SLACK, high * _SLACK
    return [float(f"{end:.9g}") for end in (low, high) if math.isfinite(end)]


def _scale(row: Row) -> tuple[str, int]:
    from guesstwo.kb.language.scales import resolve_scale
    from guesstwo.kb.language.units import BASE_UNITS

    word = " ".join(row.text("scale").lower().split())
    return (word not in BASE_UNITS and resolve_scale(word)) or (word, 1)


def _number(row: Row, name: str) -> float:
    text = row.text(name).replace("−", "-")
    if not re.fullmatch(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text) or math.isinf(float(text)):
        raise row.error(f'"{name}" must be a number written like 1234.5, not "{text[:40]}".')
    return float(text)
