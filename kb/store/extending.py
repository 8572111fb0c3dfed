"""Entering new things, of which nothing is known yet, in a stored knowledge base."""

import sqlite3
from collections.abc import Container, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from guesstwo.kb.entities import Entity
from guesstwo.kb.names import identity, labels, name_key
from guesstwo.kb.store.schema import enter_labels, migrate
from guesstwo.kb.support.errors import GuesstwoError


def enter_things(
    path: Path, entities: Sequence[Entity], listed: Container[str], renamed: Mapping[str, str]
) -> None:
    """Changes the file in place, so give it a draft. The things that give up their names are `renamed`.

    A thing that was learned from text, and so is not `listed`, keeps its facts and takes the new spelling.
    """
    try:
        with closing(sqlite3.connect(path)) as database, database:
            migrate(database, path, in_place=True)
            numbers = dict(database.execute("SELECT name, id FROM things"))
            for old, name in renamed.items():
                number = numbers[name] = numbers.pop(old)
                database.execute("UPDATE things SET name = ? WHERE id = ?", (name, number))
                database.execute(
                    "DELETE FROM names WHERE key = ? AND thing = ? AND NOT is_alias", (name_key(old), number)
                )
                enter_labels(database, labels(number, name))
            new = {entity.name for entity in entities}
            learned = {identity(k): n for k, n in numbers.items() if k not in listed and k not in new}
            count = len(numbers)
            for entity in entities:
                number = numbers.get(entity.name, learned.pop(identity(entity.name), count))
                count += number == count
                database.execute(
                    "INSERT INTO things VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET name = ?2",
                    (number, entity.name, entity.subcategory, entity.category),
                )
                enter_labels(database, labels(number, entity.name, entity.aliases))
                database.executemany(
                    "INSERT OR IGNORE INTO sets VALUES (?, ?)", [(number, name) for name in entity.sets]
                )
    except sqlite3.OperationalError as error:
        raise GuesstwoError(f"cannot write {path}: {error}.") from None
