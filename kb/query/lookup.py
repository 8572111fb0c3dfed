"""From what a user typed to the things, scales and categories of a knowledge base."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TypeAlias

from guesstwo.kb.entities import Entity, closest
from guesstwo.kb.names import WIDE, name_key, name_keys, same_name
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
        self._namesakes = lru_cache(1 << 16)(self._find_namesakes)

    def thing(self, typed: str, hint: bool = True) -> Entity:
        if entity := self.find(typed):
            return entity
        nearest = did_you_mean(name_key(typed), self.knowledge.names) if hint else ""
        raise GuesstwoError(f'no thing is called "{typed[:100]}".{nearest}')

    def check(self, *typed: str) -> None:
        for name in typed:
            self.thing(name)

    def pairs(self, a: str, b: str) -> list[tuple[str, str]]:
        """The pairs that two known names may mean: the senses that belong together, and then the others."""
        pairs = list(itertools.product(self._namesakes(a), self._namesakes(b)))
        if len(pairs) == 1 or pairs[0][0] == pairs[0][1]:
            return [(pairs[0][0].name, pairs[0][1].name)]
        pairs = [(x, y) for x, y in pairs if x != y]
        return list(dict.fromkeys((x.name, y.name) for x, y in (closest(pairs), *pairs)))

    def _find_namesakes(self, typed: str) -> list[Entity]:
        """The likeliest sense, those that it hides if it is `wide`, and the `wide` things of that name."""
        first, *others = self.knowledge.senses(typed)
        return [
            first,
            *(s for s in others if (same_name(s.name, typed) if WIDE in s.sets else WIDE in first.sets)),
        ]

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

    def among(self, among: Names, find: Callable[[str], Entity | None] | None = None) -> set[str] | None:
        """The things of these categories, subcategories and sets, and those named. None if none is given."""
        if not (typed := listed(among)):
            return None
        groups: set[str] = set()
        members: set[str] = set()
        for name in typed:
            thing = (find or self.find)(name)
            if key := next((key for key in name_keys(name) if key in self._groups), None):
                groups.update(self._groups[key])
                if (
                    thing
                    and name_key(thing.name) == name_key(name)
                    and self._sets.isdisjoint(self._groups[key])
                ):
                    members.add(thing.name)  # "dog" is a thing as well as a subcategory
            elif thing := thing or self.find(name):
                members.add(thing.name)
            else:
                raise GuesstwoError(f'no category or thing is called "{name[:100]}".{self._nearest(name)}')
        return members | self.knowledge.members(groups) if groups else members

    def _nearest(self, name: str) -> str:
        groups, keys = [group for each in self._groups.values() for group in each], set(name_keys(name))
        if wider := [group for group in groups if not keys.isdisjoint(name_key(group).split())]:
            return " Did you mean " + " or ".join(f'"{group}"' for group in wider[:3]) + "?"
        return did_you_mean(name_key(name), [*groups, *self.knowledge.names])

    @cached_property
    def _sets(self) -> set[str]:
        return set(self.knowledge.sets())

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        """The categories, subcategories and sets, by key."""
        by_key = defaultdict(list)
        for group in dict.fromkeys(itertools.chain(*self.knowledge.classes(), sorted(self._sets))):
            if group:
                by_key[name_key(group)].append(group)
        return dict(by_key)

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
