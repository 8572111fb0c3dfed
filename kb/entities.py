"""The things that a model knows, and the names that people call them by."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from guesstwo.kb.support.errors import GuesstwoError, did_you_mean
from guesstwo.kb.support.rows import read_rows

_SINGULAR_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("i", "us"),
    ("men", "man"), ("mice", "mouse"), ("lice", "louse"), ("geese", "goose"),
    ("teeth", "tooth"), ("feet", "foot"), ("oxen", "ox"),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    subcategory: str = ""
    category: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""  # line breaks part independent accounts of the thing


def name_key(name: str) -> str:
    """A name without its case, accents, hyphens and extra spaces."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.replace("’", "'"))
        name = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return " ".join(name.casefold().replace("-", " ").replace("_", " ").split())


def name_keys(name: str) -> Iterator[str]:
    """The keys that a typed name may stand for, likeliest first: as typed, without an article, singular."""
    typed = name_key(name)
    for key in dict.fromkeys((typed, re.sub("^(?:an?|the) ", "", typed))):
        yield key
        for plural, singular in _SINGULAR_ENDINGS:
            if key.endswith(plural) and len(stem := key.removesuffix(plural) + singular) > 1:
                yield stem


class Catalogue:
    """Things in a fixed order. `index` gives the position of each exact name."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self.entities = tuple(entities)
        self.names = [entity.name for entity in self.entities]
        self.index = {name: position for position, name in enumerate(self.names)}
        self._by_key = {name_key(alias): entity for entity in self.entities[::-1] for alias in entity.aliases}
        self._by_key |= {name_key(entity.name): entity for entity in self.entities}

    def __len__(self) -> int:
        return len(self.entities)

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.entities)

    def __getitem__(self, name: str) -> Entity:
        return self.entities[self.index[name]]

    def find(self, name: str) -> Entity | None:
        """The thing that a user means by a name or an alias, in any case, singular or plural."""
        return next((self._by_key[key] for key in name_keys(name) if key in self._by_key), None)

    def resolve(self, name: str) -> Entity:
        """As `find`, but an unknown name is an error that suggests the nearest."""
        if entity := self.find(name):
            return entity
        raise GuesstwoError(f'no thing is called "{name[:100]}".{did_you_mean(name_key(name), self.names)}')

    def save(self, path: Path) -> None:
        lines = (json.dumps(asdict(entity), ensure_ascii=False) + "\n" for entity in self.entities)
        path.write_text("".join(lines), encoding="utf-8")

    @classmethod
    def read(cls, path: str | Path) -> "Catalogue":
        """From a file with a `name` column, and any of subcategory, category, aliases and description."""
        entities: dict[str, Entity] = {}
        for row in read_rows(path, ["name"]):
            name = " ".join(row.text("name").split())
            if name_key(name) in entities:
                raise row.error(f'"{name}" is listed twice.')
            entities[name_key(name)] = Entity(
                name,
                row.text("subcategory", ""),
                row.text("category", ""),
                tuple(row.texts("aliases")),
                row.text("description", ""),
            )
        return cls(entities.values())
