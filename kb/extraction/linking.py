"""Entity linking: each mention becomes a listed thing, a new one, or nothing if it is vague."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import replace

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Measure, Statement
from guesstwo.kb.extraction.disambiguation import Disambiguator
from guesstwo.kb.extraction.extractor import Claim
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.extraction.sentences import Reason
from guesstwo.kb.facts import Quantity
from guesstwo.kb.language.scales import LISTS, adjective_scale
from guesstwo.kb.names import forms, identity, split_sense
from guesstwo.kb.store.knowledge import COMMON, PROPER

_CHILLI = re.compile(r"\b(?:chil+i(?:e?s)?|chiles|peppers?|scoville)\b")


class Linker:
    """Links mentions to listed things where that is safe, and, if `finds`, makes things of the others."""

    def __init__(self, listed: Catalogue, known: Iterable[Entity], finds: bool) -> None:
        self.listed, self.finds = listed, finds
        self._senses = Disambiguator(listed)
        self.things = {thing.name: thing for thing in known}
        self._taken = {identity(split_sense(name)[0]) for name in self.things}
        self._found = {
            (identity(name.removesuffix(f" {PROPER}").removesuffix(f" {COMMON}")), _is_proper(name)): name
            for name in self.things
            if name not in listed.index
        }

    def survey(self, claims: Iterable[Claim]) -> None:
        """Look over all the claims first, so that a name's sense in one may settle it in another."""
        for claim in claims:
            if claim.y:
                self._senses.survey(claim.x, claim.y, _document(claim))

    def link(self, claim: Claim) -> Statement | Measure | Reason:
        """The claim as a fact about things, or the reason why one of its names is unsafe."""
        fact, (sentence, source) = claim.fact, claim.passage
        x = self._meaning(claim.x, claim.y, claim)
        if isinstance(x, Reason):
            return x
        if isinstance(fact, Quantity):
            if fact.aspect or self._is_particular(claim):
                return Reason.VAGUE
            return Measure(fact.scale, self._add(x), fact.low, fact.high, fact.unit, sentence, source)
        assert claim.y is not None
        if claim.correlate and not self._senses.is_nearer(claim.y, claim.x, claim.correlate):
            return Reason.AMBIGUOUS
        y = self._meaning(claim.y, claim.x, claim)
        if isinstance(y, Reason):
            return y
        if identity(x.name) == identity(y.name):
            return Reason.NO_COMPARISON
        is_kind_of = x.name.endswith(f" {y.name}") and y.name.islower()  # "rail travel" and "travel by air"
        if (
            is_kind_of
            or self._is_mismatched(x, claim.x, y, claim.y)
            or self._is_mismatched(y, claim.y, x, claim.x)
        ):
            return Reason.VAGUE
        greater, lesser = self._add(x), self._add(y)
        scale, is_reversed = _sense(claim, x, y)
        if (lesser < greater) if fact.greater is None else (fact.greater == "Y") != is_reversed:
            greater, lesser = lesser, greater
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
        is_unique = rival.name in LISTS["unique"]
        if is_unique or (rival.name in self.listed.index and not is_definite):
            return False
        is_coinage = other.is_coined and (mention.article == "the" or not other.text.isalpha())  # "the ps2"
        if _is_proper(rival.name) or other.is_capitalised or is_coinage or " " in other.text:
            return False
        if is_definite and (mention.article != "the" or mention.is_capitalised):
            return True  # kinds are compared in like words: "the hare" with "the rabbit"
        if not other.is_counted:
            return False  # a substance, or a name typed in lower case
        is_kind = mention.is_plural or mention.article in ("a", "an")
        return (mention.is_capitalised or _is_proper(one.name)) and not is_kind

    def _is_particular(self, claim: Claim) -> bool:
        """Whether a figure is of one unnamed thing: "The bridge is 300 m long"."""
        mention = claim.x
        if mention.is_capitalised:
            return (
                mention.article == "the" and " " not in mention.text and bool(self.listed.find(mention.text))
            )
        if mention.article == "the":
            return claim.is_past or not re.search(r"\b(?:typically|usually|can)\b", claim.passage.text)
        return claim.is_past and (mention.is_counted or not mention.opens or " " in mention.text)

    def _meaning(self, mention: Mention, rival: Mention | None, claim: Claim) -> Entity | Reason:
        proper = mention.is_name(rival)
        is_generic = mention.article in ("", "a", "an") or (
            mention.article == "the" and not mention.is_plural and not (rival and claim.is_past)
        )
        is_pointer = mention.article == "the" and mention.is_vague(proper)  # "the song", even if it is listed
        if not (proper or mention.is_proper) and (is_pointer or not is_generic):
            return Reason.VAGUE  # "the dog was faster" and "my dog is faster" tell of one dog
        if thing := self._senses.meaning(mention, rival, claim.passage.text, _document(claim)):
            return thing
        if not self.finds:
            return Reason.UNLISTED
        senses = self._senses.senses(mention, proper)
        if mention.is_vague(proper) or (senses and proper and not mention.is_capitalised and rival is None):
            return Reason.VAGUE
        if proper:
            return Entity(mention.text)
        if any(sense.fits and not sense.is_alias for sense in senses):
            return Reason.SENSES
        return Entity(mention.singular if mention.is_proper else mention.singular.lower())

    def _add(self, thing: Entity) -> str:
        """The thing's name in the knowledge base. A namesake of another thing gets a qualifier."""
        is_listed = thing.name in self.listed.index and self.listed[thing.name] is thing
        key = identity(thing.name), _is_proper(thing.name)
        if is_listed and (thing.name in self.things or key not in self._found):
            self._taken.add(identity(split_sense(thing.name)[0]))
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


def _sense(claim: Claim, x: Entity, y: Entity) -> tuple[str, bool]:
    """The scale, and whether it runs the other way. The reader saw only X and Y, and not what they are."""
    scale, sentence = claim.fact.scale, claim.passage.text
    is_abstract = any(thing.category in LISTS["abstract_categories"] for thing in (x, y))
    heads = [thing.name.rpartition(" ")[2] for thing in (x, y)]  # "the bar exam"
    is_abstract |= adjective_scale("hard", heads)[0] == "difficulty"
    is_named = claim.y and claim.x.is_name(claim.y) and claim.y.is_proper and not (x.category or y.category)
    if scale == "hardness" and "hard" in sentence and (is_abstract or is_named or claim.fact.aspect == "use"):
        return "difficulty", False
    is_long = any(each.category in LISTS["long_categories"] or re.search(r"\d", each.name) for each in (x, y))
    if scale == "height" and "shorter" in sentence and "tall" not in sentence and is_long:
        return "length", False
    if scale == "temperature" and "cooler" in sentence.lower() and is_abstract:
        return "coolness", True
    context = " ".join([sentence, *(thing.description.partition(".")[0] for thing in (x, y))]).lower()
    is_spice = scale == "temperature" and "hot" in sentence and _CHILLI.search(context)
    return "spiciness" if is_spice else scale, False


def _is_proper(name: str) -> bool:
    return name != name.lower()


def _document(claim: Claim) -> str:
    return claim.passage.source.rpartition(":")[0]
