"""Finds the things that a name may mean, and measures how alike they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from cataloguing.records import Thing
from guesstwo.kb.names import forms, identity, name_key, split_sense

Embed = Callable[[Sequence[str]], np.ndarray]


def bare(name: str) -> str:
    return split_sense(name)[0]


def key(name: str) -> str:
    """Equal for all senses of a word, and for "fire fly" and "firefly"."""
    return name_key(bare(name)).replace(" ", "")


class Register:
    """A growing list of things, no two of whose names differ by case alone."""

    def __init__(self, things: Iterable[Thing], embed: Embed) -> None:
        self.things: list[Thing] = []
        self.glosses: dict[Thing, str] = {}  # text on things that have no description
        self._named: dict[str, Thing] = {}
        self._filed: dict[str, list[Thing]] = defaultdict(list)
        self._embed = embed
        self._vectors: dict[str, np.ndarray] = {}
        for thing in things:
            self.add(thing)

    def add(self, thing: Thing) -> Thing:
        """A name that is taken gets the thing's family as its sense."""
        senses = (f"{bare(thing.name)} ({sense})" for sense in (thing.subcategory, thing.category))
        thing.name = next((name for name in (thing.name, *senses) if not self.named(name)), thing.name)
        if twin := self.named(thing.name):
            return twin
        self.things.append(thing)
        self._named[identity(thing.name)] = thing
        self.file(thing)
        return thing

    def file(self, thing: Thing) -> None:
        """Makes a thing findable by its present aliases."""
        for label in (thing.name, *thing.aliases):
            if thing not in (filed := self._filed[key(label)]):
                filed.append(thing)

    def named(self, name: str) -> Thing | None:
        return self._named.get(identity(name))

    def candidates(self, name: str) -> list[Thing]:
        """The things with this name or alias, in any sense, singular or plural."""
        keys = dict.fromkeys(map(key, (*forms(name), bare(name) + "s")))
        found = (t for k in keys for t in self._filed.get(k, ()) if k in map(key, (t.name, *t.aliases)))
        return list(dict.fromkeys(found))

    def vector(self, subject: Thing | str) -> np.ndarray:
        if isinstance(subject, Thing):
            subject = subject.description.partition("\n")[0] or self.glosses.get(subject, subject.name)
        if subject not in self._vectors:
            self._vectors[subject] = self._embed([subject])[0]
        return self._vectors[subject]

    def likeness(self, first: Thing | str, second: Thing | str) -> float:
        return float(self.vector(first) @ self.vector(second))
