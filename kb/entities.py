"""The things that a model knows, and the names that people call them by."""

import itertools
import json
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from json.decoder import scanstring  # type: ignore[attr-defined]
from pathlib import Path

from guesstwo.kb.names import WIDE, Label, labels, matches, same_name, spelling
from guesstwo.kb.support.errors import GuesstwoError, did_you_mean
from guesstwo.kb.support.rows import Paths, Row, each_path, read_rows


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

    def closeness(self, other: "Entity") -> int:
        """3 for rivals, 2 for things of one subcategory, 1 for those of one category, and otherwise 0."""
        if self.name in other.rivals or other.name in self.rivals:
            return 3
        if self.subcategory and self.subcategory == other.subcategory:
            return 2
        return int(bool(self.category) and self.category == other.category)


class Catalogue:
    """Things in a fixed order. `index` gives the position of each exact name."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._items: list[Entity | str] = list(entities)  # a stored thing stays a line of JSON until used
        self.names = [self.at(position).name for position in range(len(self))]
        self._stored_labels: Callable[[str], Iterable[Label]] | None = None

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
            for key, label in labels(position, entity.name, entity.aliases, entity.sets):
                filed[key].append(label)
        return dict(filed)

    @cached_property
    def core(self) -> "Catalogue":
        """The things outside the set `wide`, in their order."""
        kept = [entity for entity in self if WIDE not in entity.sets]
        return self if len(kept) == len(self) else Catalogue(kept)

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
        return next(iter(self.senses(name)), None)

    def resolve(self, name: str) -> Entity:
        """As `find`, but an unknown name is an error that suggests the nearest."""
        if entity := self.find(name):
            return entity
        raise GuesstwoError(f'no thing is called "{name[:100]}".{did_you_mean(name, self.names)}')

    def senses(self, name: str) -> list[Entity]:
        """Every thing that a user may mean by a name, likeliest first."""
        return [self[each] for each in dict.fromkeys(label.name for label in matches(name, self.filed))]

    def find_pair(
        self, first: str, second: str, among: Container[str] | None = None
    ) -> tuple[Entity | None, Entity | None]:
        """As `find` for two things that are compared. Unless their likeliest senses belong together, each
        takes the sense that is closest to the other: "python" is a language beside "java".

        A name that has senses `among` some things takes one of those.
        """
        firsts, seconds = (
            [sense for sense in senses if among and sense.name in among] or senses
            for senses in map(self.senses, (first, second))
        )
        pairs = [(a, b) for a, b in itertools.product(firsts, seconds) if a.name != b.name]
        if not pairs or (firsts[0] == seconds[0] and same_name(first, second)):
            return next(iter(firsts), None), next(iter(seconds), None)
        return closest(pairs)

    def linked(self, thing: Entity) -> Entity:
        """The thing with its rivals' exact names. A rival that names no thing is an error."""
        rivals, alone = [], replace(thing, rivals=())
        for rival in thing.rivals:
            if not (senses := [self[rival]] if rival in self.index else self.senses(rival)):
                hint = did_you_mean(rival, self.names)
                raise GuesstwoError(f'the rival "{rival[:100]}" of "{thing.name}" names no thing.{hint}')
            if pairs := [(alone, sense) for sense in senses if sense.name != thing.name]:
                rivals.append(closest(pairs)[1].name)
        return replace(thing, rivals=tuple(dict.fromkeys(rivals)))

    def save(self, path: Path) -> None:
        rows = ({field: getattr(entity, field) for field in Entity.__slots__} for entity in self)
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        path.write_text("".join(lines), encoding="utf-8")

    @classmethod
    def load(cls, path: Path, labels: Callable[[str], Iterable[Label]] | None = None) -> "Catalogue":
        """From a file that `save` wrote. Only the names, which open each line, are decoded now.

        With a stored index of `labels` by key, finding a thing decodes no others.
        """
        catalogue, start = cls(()), len('{"name": "')
        catalogue._stored_labels = labels
        with path.open(encoding="utf-8") as file:
            catalogue._items = list(file)
        catalogue.names = [scanstring(line, start)[0] for line in catalogue._items]
        return catalogue

    @classmethod
    def read(cls, paths: Paths) -> "Catalogue":
        """From files with a `name` column, and any of the other fields of `Entity`."""
        return cls(entity for _, entity in read_entities(paths))

    @classmethod
    def read_linked(cls, paths: Paths) -> "Catalogue":
        """As `read`, with each thing `linked` to its rivals."""
        rows = read_entities(paths)
        return cls(cls(entity for _, entity in rows).link_rows(rows))

    def link_rows(self, rows: Iterable[tuple[Row | None, Entity]]) -> Iterator[Entity]:
        for row, entity in rows:
            try:
                yield self.linked(entity) if entity.rivals else entity
            except GuesstwoError as error:
                raise row.error(error) if row else error from None

    def filed(self, key: str) -> Sequence[Label]:
        if self._stored_labels is None:
            return self.labels.get(key, ())
        return [label for label in self._stored_labels(key) if label.name in self.index]


def closest(pairs: list[tuple[Entity, Entity]]) -> tuple[Entity, Entity]:
    """The first pair if its things belong together at all, and otherwise the first of the closest."""
    return pairs[0] if Entity.closeness(*pairs[0]) else max(pairs, key=lambda pair: Entity.closeness(*pair))


def read_entities(paths: Paths) -> list[tuple[Row, Entity]]:
    """The things of these files, each after its row."""
    entities: dict[str, tuple[Row, Entity]] = {}
    for row in (row for path in each_path(paths) for row in read_rows(path, ["name"])):
        name = " ".join(row.text("name").split())
        if (key := spelling(name)) in entities:
            first = entities[key][0]
            raise row.error(f'"{name}" is listed twice, first in {first.source}, row {first.line}.')
        entities[key] = row, Entity(
            name,
            row.text("subcategory", ""),
            row.text("category", ""),
            tuple(row.texts("aliases")),
            row.text("description", ""),
            tuple(row.texts("rivals")),
            row.text("wordnet", ""),
            _sets(row),
        )  # fmt: skip
    return list(entities.values())


def _sets(row: Row) -> tuple[str, ...]:
    sets = tuple(row.texts("sets"))
    if joined := next((name for name in sets if "," in name or "\n" in name), None):
        raise row.error(f'the set {joined[:100]!r} has a comma or a line break. Put ";" between sets.')
    return sets
