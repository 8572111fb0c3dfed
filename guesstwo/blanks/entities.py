"""Tables of entities, and candidates as users give them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias
from urllib.parse import unquote

from guesstwo.blanks import wikilinks
from guesstwo.kb.support.errors import GuesstwoError, did_you_mean
from guesstwo.kb.support.rows import Row, read_rows, source_name
from guesstwo.solvers.blanks.documents import Entity
from guesstwo.solvers.blanks.text import subject

# A mapping of names to descriptions; or items that are each an Entity, a mapping with `name` and
# `description`, "Name: description", or an id or name in the table.
Candidates: TypeAlias = Mapping[str, str] | Iterable[Entity | Mapping[str, Any] | str]


class EntityTable:
    """Entities by id. One may lack a description until it is used as a candidate."""

    def __init__(self, source: str = "") -> None:
        self.source = source
        self.by_id: dict[str, Entity] = {}
        self.urls: dict[str, str] = {}

    def add(self, entity: Entity) -> None:
        if self.by_id.setdefault(entity.id, entity) != entity:
            raise GuesstwoError(f'"{entity.id}" occurs twice, with different names or descriptions.')

    def find(self, key: str) -> Entity | None:
        """By id, or else by a name that only one entity has."""
        return self.by_id.get(key) or self._by_name.get(_folded(key))

    def linked(self, href: str) -> Entity | None:
        """What a link points to: by its `url`, by id or name, or by the last part of the address."""
        address = href.partition("#")[0]
        path = PurePosixPath(unquote(address.partition("?")[0]))
        page = path.stem if path.suffix.lower() in (".html", ".htm", ".md") else path.name
        keys = (self.urls.get(_url(href)), self.urls.get(_url(address)), href, page)
        return next((entity for key in keys if key and (entity := self.find(key))), None)

    def candidates(self, given: Candidates) -> tuple[Entity, ...]:
        """The candidates, each once and each with a description."""
        if isinstance(given, Mapping):
            given = [{"name": name, "description": text} for name, text in given.items()]
        found = EntityTable()
        for item in [given] if isinstance(given, str) else given:
            entity = self._candidate(item)
            if not entity.description.strip():
                raise GuesstwoError(
                    f'the candidate "{entity.name or entity.id}" has no description{self._where}.'
                )
            found.add(entity)
        return tuple(found.by_id.values())

    def _candidate(self, item: object) -> Entity:
        if isinstance(item, Entity):
            return item
        if isinstance(item, Mapping):
            for field in ("id", "name", "description"):
                if not isinstance(item.get(field), str | int | None) or isinstance(item.get(field), bool):
                    raise GuesstwoError(f'a candidate\'s "{field}" must be text.')
            return _entity(Row("", 0, dict(item)))
        if not isinstance(item, str | int):
            raise GuesstwoError(f"a candidate must be an id, or a name with a description, not {item!r:.60}.")
        key = str(item).strip()
        if entity := self.find(key):
            return entity
        if not self.source:  # with a table, a misspelt title that holds a colon must stay an error
            name, *description = (part.strip() for part in key.split(": " if ": " in key else "=", 1))
            if name and description:
                return Entity(name, name, description[0])
            raise GuesstwoError(
                f'the candidate "{key:.100}" has no description. Write it as "Name: description", '
                "or give a table of entities."
            )
        if _folded(key) in self._by_name:
            raise GuesstwoError(f'several entities{self._where} are called "{key:.100}". Use the id.')
        hint = did_you_mean(key, (e.name for e in self.by_id.values())) if len(self.by_id) < 2_000 else ""
        raise GuesstwoError(f'the candidate "{key:.100}" has no description: it is not{self._where}.{hint}')

    @property
    def _where(self) -> str:
        return f" in {self.source}" if self.source else ""

    @cached_property
    def _by_name(self) -> dict[str, Entity | None]:
        named: dict[str, Entity | None] = {}
        for entity in self.by_id.values():
            name = _folded(entity.name)
            named[name] = None if name in named else entity
        return named


def read_entities(path: str | Path) -> EntityTable:
    """A table with `description` and any of `id`, `name` and `url`, or the released `entities.txt`."""
    table = EntityTable(source_name(path))
    released = wikilinks.is_entities(path)
    for row in wikilinks.entity_rows(path) if released else read_rows(path, ["description"]):
        with row.blamed():
            entity = _entity(row)
            if not (released and entity.id in table.by_id):  # it may list an entity once for each anchor text
                table.add(entity)
            if url := row.text("url", ""):
                table.urls[_url(url)] = entity.id
    if not table.by_id:
        raise GuesstwoError(f"{table.source}: it has no entities.")
    return table


def _entity(row: Row) -> Entity:
    own, name, description = (row.text(field, "") for field in ("id", "name", "description"))
    if not own and not name:
        raise GuesstwoError('an entity needs an "id" or a "name".')
    return Entity(own or name, name or subject(description), description)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").replace("’", "'").casefold().split())


def _url(address: str) -> str:
    return re.sub(r"^(?:https?:)?//", "", unquote(address)).rstrip("/")
