"""A solver's settings: a frozen dataclass of defaults, changed by `--set NAME=VALUE`."""

import dataclasses
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from guesstwo.kb.support.errors import GuesstwoError


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**31:
        raise GuesstwoError(f"the seed must be from 0 to {2**31 - 1}, not {seed}.")


def setting(default: float, most: float, least: float | None = None) -> Any:
    """A numeric field, of its default's type. Without `least`, it must be above zero."""
    return dataclasses.field(default=default, metadata={"least": least, "most": most})


@dataclasses.dataclass(frozen=True)
class Settings:
    @classmethod
    def names(cls) -> tuple[str, ...]:
        return tuple(field.name for field in dataclasses.fields(cls))

    @classmethod
    def parse(cls, typed: Mapping[str, str]) -> Self:
        fields = [field for field in dataclasses.fields(cls) if field.name in typed]
        return cls(**{field.name: _value(field, typed[field.name]) for field in fields})

    def save(self, folder: Path) -> None:
        (folder / "settings.json").write_text(json.dumps(dataclasses.asdict(self)), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "settings.json").read_bytes()))


def _value(field: "dataclasses.Field[Any]", typed: str) -> object:
    if not field.metadata:
        return str(typed)
    kind: Any = type(field.default)
    least, most = field.metadata["least"], field.metadata["most"]
    try:
        value = kind(str(typed))
        if (value > 0 if least is None else value >= least) and value <= most:
            return value
    except ValueError:
        pass
    raise GuesstwoError(
        f"the setting {field.name} must be a {'whole ' * (kind is int)}number "
        f'{"above 0" if least is None else f"from {least}"} up to {most:,}, not "{str(typed)[:40]}".'
    )
