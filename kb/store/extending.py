"""Entering new things, of which nothing is known yet, in a stored knowledge base."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from guesstwo.kb.entities import Entity, name_key
from guesstwo.kb.support.errors import GuesstwoError


def enter_things(path: Path, entities: Iterable[Entity]) -> None:
    """Changes the file in place, so give it a draft. A thing that was learned from text keeps its entry."""
    try:
        with closing(sqlite3.connect(path)) as database, database:
            taken = {name_key(name) for [name] in database.execute("SELECT name FROM things")}
            for entity in entities:
                if (key := name_key(entity.name)) not in taken:
                    row = (len(taken), entity.name, entity.subcategory, entity.category)
                    database.execute("INSERT INTO things VALUES (?, ?, ?, ?)", row)
                    database.execute("INSERT OR REPLACE INTO names VALUES (?, ?)", (key, row[0]))
                    aliases = [(name_key(alias), row[0]) for alias in entity.aliases]
                    database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", aliases)
                    taken.add(key)
    except sqlite3.OperationalError as error:
        raise GuesstwoError(f"cannot write {path}: {error}.") from None
