"""The stored form of a knowledge base: one SQLite file of evidence, and of what was worked out from it."""

import sqlite3
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from guesstwo.kb.support.errors import GuesstwoError

FILE = "knowledge.sqlite"
VERSION = 1
THOUSANDTHS = 1000  # estimates are stored as whole numbers, so that rounding noise never changes the file

TABLES = """
CREATE TABLE things (id INTEGER PRIMARY KEY, name TEXT, subcategory TEXT, category TEXT);
CREATE TABLE names (key TEXT PRIMARY KEY, thing INTEGER) WITHOUT ROWID;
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
-- A thing's frames: zlib over JSON rows of predicate, value, negated, weight, sources; most telling first.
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


class Database:
    """A read-only file, opened at the first query, that threads may share."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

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
        address = f"{self.path.resolve().as_uri()}?mode=ro&immutable=1"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        [version] = connection.execute("PRAGMA user_version").fetchone()
        if version != VERSION:
            connection.close()
            advice = "Upgrade guesstwo." if version > VERSION else "Rebuild it."
            raise GuesstwoError(f"{self.path} has format {version}; this guesstwo reads {VERSION}. {advice}")
        return connection
