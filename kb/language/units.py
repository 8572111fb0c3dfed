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


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


def to_base(scale: str, value: float, unit: str) -> float:
    """A value in the scale's base unit: that of `BASE_UNITS`, or else the SI one."""
    name = UNITS.get(unit.strip().lower(), ("", unit.strip()))[1]
    base = BASE_UNITS.get(scale)
    if name == base:
        return float(value)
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
