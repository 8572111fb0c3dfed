"""The stored form of a knowledge base: one SQLite file of evidence, and of what was worked out from it."""

import re
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.names import Label, labels
from guesstwo.kb.support.errors import GuesstwoError

FILE = "knowledge.sqlite"
VERSION = 3
THOUSANDTHS = 1000  # estimates are stored as whole numbers, so that rounding noise never changes the file

_NAMES = """names (
    key TEXT, thing INTEGER, text TEXT, is_alias INTEGER,
    PRIMARY KEY (key, thing, text, is_alias)) WITHOUT ROWID"""
_SETS = "sets (thing INTEGER, name TEXT, PRIMARY KEY (thing, name)) WITHOUT ROWID"
TABLES = f"""
CREATE TABLE things (id INTEGER PRIMARY KEY, name TEXT, subcategory TEXT, category TEXT);
CREATE TABLE {_NAMES};
CREATE TABLE {_SETS};
CREATE TABLE scales (
    id INTEGER PRIMARY KEY, name TEXT, aspect TEXT,
    things INTEGER, edges INTEGER, conflicts INTEGER, quantities INTEGER, estimates INTEGER);
CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, text TEXT, source INTEGER);

-- The evidence, whole, so that `kb learn` can add to it.
CREATE TABLE statements (
    scale INTEGER, greater INTEGER, lesser INTEGER, tie INTEGER, sentence INTEGER,
    PRIMARY KEY (scale, greater, lesser, tie, sentence)) WITHOUT ROWID;
CREATE TABLE measures (
    scale INTEGER, thing INTEGER, sentence INTEGER, low REAL, high REAL, unit TEXT,
    PRIMARY KEY (scale, thing, sentence, low, high, unit)) WITHOUT ROWID;
CREATE TABLE ratings (
    scale INTEGER, thing INTEGER, source INTEGER, value REAL,
    PRIMARY KEY (scale, thing, source, value)) WITHOUT ROWID;
-- A thing's frames: zlib over JSON rows of predicate, value, negated, weight, sources; weightiest first.
CREATE TABLE frames (thing INTEGER PRIMARY KEY, packed BLOB);

-- Worked out from the evidence. The closure is never stored.
CREATE TABLE edges (
    scale INTEGER, greater INTEGER, lesser INTEGER, overruled TEXT,
    PRIMARY KEY (scale, greater, lesser)) WITHOUT ROWID;
CREATE INDEX edges_upward ON edges (scale, lesser, overruled);
CREATE TABLE places (
    scale INTEGER, thing INTEGER, level INTEGER, low REAL, high REAL, position INTEGER, spread INTEGER,
    PRIMARY KEY (scale, thing)) WITHOUT ROWID;
"""


def enter_labels(database: sqlite3.Connection, filed: Iterable[tuple[str, Label]]) -> None:
    rows = sorted((key, label.thing, label.text, label.is_alias) for key, label in filed)
    database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", rows)


def migrate(database: sqlite3.Connection, path: Path, in_place: bool = False) -> None:
    """Bring an open file up to `VERSION`: in place, or else in memory, by tables that hide the file's."""
    [version] = database.execute("PRAGMA user_version").fetchone()
    if not 1 <= version <= VERSION:
        advice = "Upgrade guesstwo." if version > VERSION else "Rebuild it."
        raise GuesstwoError(f"{path} has format {version}; this guesstwo reads up to {VERSION}. {advice}")
    if version == 1:  # it had one thing for each key, and kept only the key of an alias
        names = dict(database.execute("SELECT id, name FROM things"))
        beside = path.with_name("entities.jsonl")  # a model folder of that version has its aliases there
        spelled = {each.name: each.aliases for each in Catalogue.load(beside)} if beside.exists() else {}
        filed = [each for thing, name in names.items() for each in labels(thing, name, spelled.get(name, ()))]
        own = {(key, label.thing) for key, label in filed}
        aliases = set(database.execute("SELECT key, thing FROM names")) - own
        filed += [(key, Label(thing, names[thing], "", True)) for key, thing in aliases]
        if in_place:
            database.executescript(f"DROP TABLE names; CREATE TABLE {_NAMES}; PRAGMA user_version = 2;")
        else:
            database.executescript(f"PRAGMA temp_store = MEMORY; CREATE TEMP TABLE {_NAMES};")
        enter_labels(database, filed)
        database.commit()
    if version < 3:  # it had no sets
        if in_place:
            database.executescript(f"CREATE TABLE {_SETS}; PRAGMA user_version = 3;")
        else:
            database.executescript(f"PRAGMA temp_store = MEMORY; CREATE TEMP TABLE {_SETS};")


def connect(path: Path) -> sqlite3.Connection:
    """Read-only. SQLite takes a Windows share as the start of a URI's path, and never as its host."""
    address = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return sqlite3.connect(f"{address}?mode=ro&immutable=1", uri=True, check_same_thread=False)


class Database:
    """A read-only file, opened at the first query, that threads may share."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def open(self) -> None:
        """Open it now, after which deleting the file does no harm."""
        self.rows("SELECT 1")

    def rows(self, query: str, *values: object) -> Sequence[Any]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                return self._connection.execute(query, values).fetchall()
            except sqlite3.Error as error:
                raise GuesstwoError(
                    f"cannot read the knowledge base {self.path}: {error}. Restore or rebuild it."
                ) from None

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def __del__(self) -> None:
        self.close()

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self.path)
        migrate(connection, self.path)
        return connection
