"""Results as pandas tables."""

from collections.abc import Iterable
from dataclasses import asdict, is_dataclass
from typing import Any

import pandas

from guesstwo.kb.support.errors import GuesstwoError


def to_frame(results: Iterable[Any]) -> pandas.DataFrame:
    """A row for each answer, verdict, reading or evaluation result. An error fills the `error` column."""
    return pandas.DataFrame(map(_record, results))


def _record(result: Any) -> dict[str, Any]:
    if isinstance(result, GuesstwoError):
        return {"error": str(result)}
    if hasattr(result, "record"):
        return result.record()
    if is_dataclass(result) and not isinstance(result, type):
        return asdict(result)
    raise GuesstwoError(f"to_frame takes guesstwo's results, not {type(result).__name__}.")
