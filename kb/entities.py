"""The things that a model knows, and the names that people call them by."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from json.decoder import scanstring  # type: ignore[attr-defined]
from pathlib import Path

from guesstwo.kb.names import Label, labels, match, name_key, name_keys, spelling
from guesstwo.kb.support.errors import GuesstwoError, did_you_mean
from guesstwo.kb.support.rows import read_rows

__all__ = ["Catalogue", "Entity", "name_key", "name_keys"]


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    subcategory: str = ""
    category: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""  # line breaks part independent passages on the thing
    rivals: tuple[str, ...] = ()  # what it is most often compared with, likeliest first
    wordnet: str = ""  # a WordNet 3.0 identifier, such as "02129165-n"
    sets: tuple[str, ...] = ()  # named groups that cut across the categories


class Catalogue:
    """Things in a fixed order. `index` gives the position of each exact name."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._items: list[Entity | str] = list(entities)  # a stored thing stays a line of JSON until used
        self.names = [self.at(position).name for position in range(len(self))]

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        return tuple(map(self.at, range(len(self))))

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def labels(self) -> dict[str, list[Label]]:
        """Every way of calling a thing, by key."""
        filed = defaultdict(list)
        for position, entity in enumerate(self.entities):
            for key, label in labels(position, entity.name, entity.aliases):
                filed[key].append(label)
        return dict(filed)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.entities)

    def __getitem__(self, name: str) -> Entity:
        return self.at(self.index[name])

    def at(self, position: int) -> Entity:
        """One thing, without decoding the others."""
        if isinstance(item := self._items[position], str):
            fields = json.loads(item)
            fields |= {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
            item = self._items[position] = Entity(**fields)
        return item

    def find(self, name: str) -> Entity | None:
        """The thing that a user means by a name or an alias, in any case, singular or plural."""
        if name in self.index:
            return self[name]
        label = match(name, lambda key: self.labels.get(key, ()))
        return self.at(label.thing) if label else None

    def resolve(self, name: str) -> Entity:
        """As `find`, but an unknown name is an error that suggests the nearest."""
        if entity := self.find(name):
            return entity
        raise GuesstwoError(f'no thing is called "{name[:100]}".{did_you_mean(name, self.names)}')

    def save(self, path: Path) -> None:
        lines = (json.dumps(asdict(entity), ensure_ascii=False) + "\n" for entity in self.entities)
        path.write_text("".join(lines), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Catalogue":
        """From a file that `save` wrote. Only the names, which open each line, are decoded now."""
        catalogue, start = cls(()), len('{"name": "')
        with path.open(encoding="utf-8") as file:
            catalogue._items = list(file)
        catalogue.names = [scanstring(line, start)[0] for line in catalogue._items]
        return catalogue

    @classmethod
    def read(cls, path: str | Path) -> "Catalogue":
        """From a file with a `name` column, and any of the other fields of `Entity`."""
        entities: dict[str, Entity] = {}
        for row in read_rows(path, ["name"]):
            name = " ".join(row.text("name").split())
            if (key := spelling(name)) in entities:
                raise row.error(f'"{name}" is listed twice.')
            entities[key] = Entity(
                name,
                row.text("subcategory", ""),
                row.text("category", ""),
                tuple(row.texts("aliases")),
                row.text("description", ""),
                tuple(row.texts("rivals")),
                row.text("wordnet", ""),
                tuple(row.texts("sets")),
            )
        return cls(entities.values())
