"""Units of measure. Pint is slow to start, so it is loaded only to convert."""

from functools import cache
from tokenize import TokenError
from typing import Any

from guesstwo.kb.language.scales import WORDS
from guesstwo.kb.support.errors import GuesstwoError

BASE_UNITS = {
    "weight": "kg", "speed": "km/h", "lifespan": "year", "duration": "year", "price": "USD",
    "temperature": "degC", "volume": "liter",
} | dict.fromkeys(("size", "height", "length", "width", "depth", "thickness", "distance"), "m")  # fmt: skip

# Each way to write a unit, with the scale that it usually measures and its standard name.
UNITS: dict[str, tuple[str, str]] = {
    form.replace("_", " "): (scale, unit)
    for scale, units in WORDS["units"].items()
    for unit, forms in units.items()
    for form in forms.split()
}
SIZES: dict[str, dict[str, float]] = WORDS["unit_sizes"]  # by the scale that the units usually measure
MEGA = frozenset(("Mg", "ML", "Mm"))  # in any other case, these start with "milli"


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


def to_base(scale: str, value: float, unit: str) -> float:
    """A value in the scale's base unit: that of `BASE_UNITS`, or else the SI one."""
    name, base = _standard(unit), BASE_UNITS.get(scale)
    if scale == "temperature":
        name = {"C": "degC", "F": "degF"}.get(name, name)
    if name == base or not (name or base):
        return float(value)
    for sizes in SIZES.values():
        if name in sizes and base in sizes:
            return value * sizes[name] / sizes[base]
    if base == "USD":
        raise GuesstwoError(f'prices must be in USD, not "{unit[:40]}": no exchange rates are kept.')
    registry = _registry()
    from pint import PintError

    unknown = GuesstwoError(f'"{unit[:40]}" is not a unit of {scale}.')
    # Pint evaluates arithmetic in a unit, and "9**9**9" would never finish.
    if len(name) > 40 or name.count("**") + name.count("^") > 1:
        raise unknown
    try:
        quantity = registry.Quantity(value, name)
    except (PintError, TokenError, ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
        raise unknown from None  # Pint's parser passes on all of these
    try:
        return float((quantity.to(base) if base else quantity.to_base_units()).magnitude)
    except (PintError, OverflowError):
        raise unknown from None


@cache
def dimensionality(unit: str) -> str:
    """What a unit measures, such as "[mass]". One that Pint does not know is a kind of its own."""
    try:
        to_base("", 1, unit)
    except GuesstwoError:
        return unit.lower()
    return unit and str(_registry().Unit(_standard(unit)).dimensionality)


def _standard(unit: str) -> str:
    unit = unit.strip()
    return unit if unit in MEGA else UNITS.get(unit.lower(), ("", unit))[1]
