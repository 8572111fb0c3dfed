"""From what a user typed to the things, scales and categories of a knowledge base."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TypeAlias

from guesstwo.kb.entities import Entity, name_key, name_keys
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.support.errors import GuesstwoError, did_you_mean

Names: TypeAlias = str | Iterable[str] | None
_HINTS = 10  # finding the nearest name is slow, so a batch does it only for its first unknown names


def listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


class Lookup:
    """What is unknown is an error that suggests the nearest."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._scales = knowledge.scale_numbers
        self._scale_names = frozenset(name for name, _ in self._scales)
        self.find = knowledge.find

    @cached_property
    def entities(self) -> list[Entity]:
        return self.knowledge.entities()

    def thing(self, typed: str, hint: bool = True) -> Entity:
        if entity := self.find(typed):
            return entity
        nearest = did_you_mean(name_key(typed), self.knowledge.names) if hint else ""
        raise GuesstwoError(f'no thing is called "{typed[:100]}".{nearest}')

    def scale_named(self, typed: str) -> tuple[str, int] | None:
        word = " ".join(typed.lower().split())
        if word in self._scale_names:
            return word, 1
        from guesstwo.kb.language.scales import resolve_scale

        found = resolve_scale(word)
        return found if found and found[0] in self._scale_names else None

    def scale(self, typed: str, hint: bool = True) -> tuple[str, int]:
        if found := self.scale_named(typed):
            return found
        nearest = did_you_mean(typed.lower(), self._scale_names) if hint else ""
        raise GuesstwoError(f'nothing is known on the scale "{typed[:100]}".{nearest}')

    def aspect_named(self, scale: str, typed: str | None) -> str | None:
        if not typed:
            return None
        forms = (typed, *name_keys(typed), f"{name_key(typed)}s")
        return next((form for form in forms if (scale, form) in self._scales), None)

    def aspect(self, scale: str, typed: str | None) -> str | None:
        aspect = self.aspect_named(scale, typed)
        if typed and not aspect:
            nearest = did_you_mean(typed, (part for name, part in self._scales if name == scale))
            raise GuesstwoError(f'nothing is known of the {scale} of "{typed[:100]}".{nearest}')
        return aspect

    def keys(self, scales: Names) -> list[tuple[str, str | None]]:
        wanted = {self.scale(scale)[0] for scale in listed(scales)}
        return [(name, aspect or None) for name, aspect in self._scales if not wanted or name in wanted]

    def among(self, among: Names) -> set[str] | None:
        if not (typed := listed(among)):
            return None
        groups: dict[str, set[str]] = defaultdict(set)
        for entity in self.entities:
            for group in filter(None, (entity.category, entity.subcategory)):
                groups[group].add(entity.name)
        by_key: dict[str, set[str]] = defaultdict(set)
        for group, names in groups.items():
            by_key[name_key(group)] |= names
        members: set[str] = set()
        for name in typed:
            if group_key := next((key for key in name_keys(name) if key in by_key), None):
                members |= by_key[group_key]
            elif thing := self.find(name):
                members.add(thing.name)
            else:
                wider = [group for group in groups if set(name_keys(name)) & set(name_key(group).split())]
                nearest = " Did you mean " + " or ".join(f'"{group}"' for group in wider[:3]) + "?"
                if not wider:
                    nearest = did_you_mean(name_key(name), [*groups, *self.knowledge.names])
                raise GuesstwoError(f'no category or thing is called "{name[:100]}".{nearest}')
        return members

    def forgiving(self) -> Callable[[str, bool], tuple[str, str | None]]:
        """For a batch: a function from a typed thing or scale to its name and what is wrong, if anything."""
        failures = 0

        @lru_cache(1 << 16)
        def known(typed: str, is_scale: bool) -> tuple[str, str | None]:
            nonlocal failures
            hint = failures < _HINTS
            try:
                return self.scale(typed, hint)[0] if is_scale else self.thing(typed, hint).name, None
            except GuesstwoError as error:
                failures += 1
                return typed, str(error)

        return known
