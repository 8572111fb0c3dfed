"""Which thing a mention means. In running text "Python" is not the snake, nor "java" the drink."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from guesstwo.kb.entities import Catalogue, Entity, name_key, name_keys
from guesstwo.kb.evidence import Measure, Statement
from guesstwo.kb.extraction.extractor import Claim
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.facts import Quantity
from guesstwo.kb.names import forms, identity, split_sense
from guesstwo.kb.store.knowledge import COMMON, PROPER

_CHILLI = re.compile(r"\b(?:chil+i(?:e?s)?|chiles|peppers?|scoville)\b")


class Linker:
    """Links mentions to listed things where that is safe, and, if `finds`, makes things of the others."""

    def __init__(self, listed: Catalogue, known: Iterable[Entity], finds: bool) -> None:
        self.listed, self.finds = listed, finds
        self.things = {thing.name: thing for thing in known}
        self._taken = {identity(name) for name in self.things}
        self._found = {
            (identity(name.removesuffix(f" {PROPER}").removesuffix(f" {COMMON}")), _is_proper(name)): name
            for name in self.things
            if name not in listed.index
        }

    def facts(self, claim: Claim) -> Statement | Measure | None:
        """The claim as a fact about things, unless one of its names is unknown or unsafe."""
        fact, (sentence, source) = claim.fact, claim.passage
        if isinstance(fact, Quantity):
            if fact.aspect or self._is_particular(claim) or not (x := self._meaning(claim.x, None, False)):
                return None
            return Measure(fact.scale, self._add(x), fact.low, fact.high, fact.unit, sentence, source)
        x = self._meaning(claim.x, claim.y, claim.is_past)
        y = self._meaning(claim.y, claim.x, claim.is_past) if claim.y else None
        if not x or not y or not claim.y or x == y:
            return None
        if self._is_mismatched(x, claim.x, y, claim.y) or self._is_mismatched(y, claim.y, x, claim.x):
            return None
        greater, lesser = self._add(x), self._add(y)
        if fact.greater == "Y" or (fact.greater is None and lesser < greater):
            greater, lesser = lesser, greater
        scale = _sense(fact.scale, sentence, x, y)
        return Statement(scale, fact.aspect or "", greater, lesser, not fact.greater, sentence, source)

    def typed(self, name: str) -> str | None:
        """The thing that a row of a table names. A user typed it, so aliases are safe."""
        if thing := self.listed.find(name):
            return self._add(thing)
        for key in itertools.product(map(identity, forms(name)), (_is_proper(name), not _is_proper(name))):
            if key in self._found:
                return self._found[key]
        return self._add(Entity(" ".join(name.split()))) if self.finds else None

    def _is_mismatched(self, one: Entity, mention: Mention, rival: Entity, other: Mention) -> bool:
        """Whether one named thing is set against a mere noun, as in "the planet is heavier than Mars".

        The noun then stands for something said earlier, or is a figure of speech.
        """
        is_definite = other.article == "the"
        is_akin = one.category and one.category == rival.category
        if is_akin or (rival.name in self.listed.index and not is_definite):
            return False
        if _is_proper(rival.name) or other.is_capitalised or " " in other.text:
            return False
        if is_definite and mention.article != "the":
            return True  # kinds are compared in like words: "the hare" with "the rabbit"
        is_kind = mention.is_plural or mention.article in ("a", "an")
        return (mention.is_capitalised or _is_proper(one.name)) and not is_kind

    def _is_particular(self, claim: Claim) -> bool:
        """Whether a figure is of one unnamed thing: "The bridge is 300 m long"."""
        mention = claim.x
        if mention.is_capitalised:
            return mention.article == "the" and " " not in mention.text and bool(self._lookup(mention))
        if mention.article == "the":
            return claim.is_past or not re.search(r"\b(?:typically|usually|can)\b", claim.passage.text)
        return claim.is_past and (mention.is_counted or not mention.opens or " " in mention.text)

    def _meaning(self, mention: Mention, rival: Mention | None, is_past: bool) -> Entity | None:
        # A first word is a proper name if its rival is one: "Turkey is larger than Greece".
        unclear = (
            mention.opens and not mention.is_counted and " " not in mention.text and mention.text[0].isupper()
        )
        proper = mention.is_capitalised or (unclear and (rival is None or rival.is_capitalised))
        if mention.article == "the" and not proper and (is_past or mention.is_plural):
            return None  # "the dog was faster" tells of one dog
        thing = self._lookup(mention)
        if thing and self._is_safe(thing, mention, rival, proper):
            return thing
        if not self.finds or mention.is_vague(proper) or (thing and unclear and rival is None):
            return None
        if proper:
            return Entity(mention.text)
        return None if thing and _is_own_name(thing, mention) else Entity(mention.singular.lower())

    def _lookup(self, mention: Mention) -> Entity | None:
        return self.listed.find(mention.singular) or self.listed.find(mention.text)

    def _is_safe(self, thing: Entity, mention: Mention, rival: Mention | None, proper: bool) -> bool:
        """One word is trusted if its capital and number fit the listed thing, or its rival is of a kind."""
        if " " in mention.text:
            return True
        other = self._lookup(rival) if rival else None
        akin = other is not None and other.category == thing.category
        counted = mention.is_counted
        if not _is_own_name(thing, mention):
            is_acronym = mention.text in thing.aliases and _is_proper(mention.text)
            return is_acronym or (akin and bool(thing.category or counted) and self._fits(thing, proper))
        if not proper:
            return counted or akin or other is None or rival is None or _is_own_name(other, rival)
        if self._fits(thing, proper):
            return True
        return akin and other is not None and (counted or self._fits(other, proper))

    def _fits(self, thing: Entity, proper: bool) -> bool:
        """A capital fits a thing that its list writes so, as with Jupiter, or gives no account of."""
        if not proper or _is_proper(thing.name) or not thing.description:
            return True
        return self._spellings[thing.name.capitalize()] > 0 and not self._spellings[thing.name]

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(
            word for thing in self.listed for word in re.findall(r"(?<=[a-z,] )\w+", thing.description)
        )

    def _add(self, thing: Entity) -> str:
        """The thing's name in the knowledge base. A namesake of another thing gets a qualifier."""
        is_listed = thing.name in self.listed.index and self.listed[thing.name] is thing
        key = identity(thing.name), _is_proper(thing.name)
        if is_listed and (thing.name in self.things or key not in self._found):
            self._taken.add(key[0])
            return self.things.setdefault(thing.name, thing).name
        if not is_listed and not key[1]:  # the tagger does not know every plural
            numbers = (key[0], f"{key[0]}s", key[0].removesuffix("s"))
            key = next(((form, False) for form in numbers if (form, False) in self._found), key)
        if key not in self._found:
            taken = key[0] in self._taken or thing.name in self.listed.index
            name = f"{thing.name} {PROPER if key[1] else COMMON}" if taken else thing.name
            self.things[name] = thing if name == thing.name else replace(thing, name=name, aliases=())
            self._taken.add(identity(name))
            self._found[key] = name
        return self._found[key]


def _sense(scale: str, sentence: str, *things: Entity) -> str:
    """The reader saw only X and Y, so it could not know that "hotter" was said of chillies."""
    context = " ".join([sentence, *(thing.description.partition(".")[0] for thing in things)]).lower()
    is_spice = scale == "temperature" and "hot" in sentence and _CHILLI.search(context)
    return "spiciness" if is_spice else scale


def _is_proper(name: str) -> bool:
    return name != name.lower()


def _is_own_name(thing: Entity, mention: Mention) -> bool:
    return name_key(split_sense(thing.name)[0]) in (*name_keys(mention.text), name_key(mention.singular))
