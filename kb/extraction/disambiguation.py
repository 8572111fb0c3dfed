"""Which listed thing a mention means. Beside "Kotlin", "Java" is the language; beside "Bali", the island."""

import itertools
import re
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.names import forms, may_mean, name_key, split_sense
from guesstwo.kb.support.embeddings import encoder

_MARGIN = 0.02  # between two cosines


class Sense(NamedTuple):
    thing: Entity
    is_alias: bool
    fits: bool  # its capitals are the mention's


class Disambiguator:
    def __init__(self, listed: Catalogue) -> None:
        self.listed = listed
        self._used: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._is_written_proper = lru_cache(maxsize=None)(self._count_spellings)

    def survey(self, x: Mention, y: Mention, document: str) -> None:
        """Note the senses that two names settle for each other: a document tends to keep to them."""
        for mention, sense in zip((x, y), self._akin(x, y) or (), strict=False):
            self._used[document, name_key(mention.singular)][sense.thing.name] += 1

    def meaning(self, mention: Mention, rival: Mention | None, sentence: str, document: str) -> Entity | None:
        """The thing, if the rival, the document or the name alone makes it safe."""
        if rival and (pair := self._akin(mention, rival)):
            return pair[0].thing
        proper, is_long = mention.is_name(rival), " " in mention.text
        senses = [
            sense
            for sense in self.senses(mention, proper)
            if is_long
            or (sense.fits and (not sense.is_alias or mention.text[1:] != mention.text[1:].lower()))
        ]
        used = self._used.get((document, name_key(mention.singular)), Counter())
        if known := [sense.thing for sense in senses if used[sense.thing.name]]:
            return max(known, key=lambda thing: used[thing.name])
        if len(senses) > 1:
            senses = _likeliest(senses, rival, sentence)
        if len(senses) != 1:
            return None
        thing = senses[0].thing
        others = self.senses(rival, rival.is_name(mention)) if rival else []
        if is_long or mention.is_counted or not others:
            return thing
        # Against a listed thing of another kind, a bare word may well mean something that is not listed.
        is_safe = not split_sense(thing.name)[1] if proper else any(not other.is_alias for other in others)
        return thing if is_safe else None

    def is_nearer(self, standard: Mention, target: Mention, other: str) -> bool:
        """Whether a standard is more like the target than like another noun that it might be set against."""
        if (pair := self._akin(target, standard)) and _kinship(pair[0].thing, pair[1].thing) > 1:
            return True
        name = standard.singular
        return _similarity(name, target.singular) > _similarity(name, other) + _MARGIN

    def senses(self, mention: Mention, proper: bool) -> list[Sense]:
        """Every listed thing that goes by this name."""
        typed = (
            [mention.text] if proper and not mention.is_counted else [mention.singular, *forms(mention.text)]
        )
        for form in typed:
            labels = [
                each for each in self.listed.labels.get(name_key(form), ()) if may_mean(form, each.text)
            ]
            if labels:
                things = [self.listed.at(label.thing) for label in labels]
                return [
                    Sense(thing, label.is_alias, self._fits(thing, label.text, mention, proper))
                    for thing, label in zip(things, labels, strict=True)
                ]
        return []

    def _akin(self, x: Mention, y: Mention) -> tuple[Sense, Sense] | None:
        """The one best pair of senses that are of a kind."""
        scored = [
            ((a.fits + b.fits + 2 * _kinship(a.thing, b.thing), -a.is_alias - b.is_alias), (a, b))
            for a, b in itertools.product(self.senses(x, x.is_name(y)), self.senses(y, y.is_name(x)))
            if _kinship(a.thing, b.thing) and _may_be(a, x, y, b) and _may_be(b, y, x, a)
        ]
        best = max((score for score, _ in scored), default=None)
        pairs = [pair for score, pair in scored if score == best]
        return pairs[0] if len({(a.thing.name, b.thing.name) for a, b in pairs}) == 1 else None

    def _fits(self, thing: Entity, label: str, mention: Mention, proper: bool) -> bool:
        """A capital fits a thing that its list writes so, as with Jupiter, or gives no account of."""
        if not proper:
            return label[0].islower() or mention.is_proper or mention.opens
        return label != label.lower() or not thing.description or self._is_written_proper(thing.name)

    def _count_spellings(self, name: str) -> bool:
        spellings = self._spellings.get(name.lower(), ())
        return name.capitalize() in spellings and name not in spellings

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        """How descriptions write each word inside a sentence."""
        found = defaultdict(set)
        for word in set(re.findall(r"[a-z,] (?=(\w+))", "\n".join(each.description for each in self.listed))):
            found[word.lower()].add(word)
        return found


def _similarity(one: str, other: str) -> float:
    return float(_vector(one) @ _vector(other))


@lru_cache(maxsize=20_000)
def _vector(name: str) -> np.ndarray:
    return encoder().embed([name])[0]


def _kinship(one: Entity, other: Entity) -> int:
    """2 for rivals or things of one subcategory, 1 for things of one category."""
    if one.name in other.rivals or other.name in one.rivals:
        return 2
    if one is other or one.category != other.category:
        return 0
    return 2 if one.subcategory and one.subcategory == other.subcategory else 1


def _may_be(sense: Sense, mention: Mention, rival: Mention, other: Sense) -> bool:
    if " " in mention.text:
        return True
    if sense.is_alias and not (sense.thing.category or mention.is_counted or mention.is_proper):
        return False
    if sense.fits:
        return True
    if mention.is_name(rival):  # "Apple" is no fruit beside "Blackberry"
        return not sense.is_alias and (mention.is_counted or other.fits)
    is_bare = not mention.is_plural and mention.article not in ("a", "an")  # people type "java" for "Java"
    return is_bare and (other.fits or _kinship(sense.thing, other.thing) > 1)


def _likeliest(senses: list[Sense], rival: Mention | None, sentence: str) -> list[Sense]:
    """Those that the sentence or the rival points to, or else the one listed under the plain name."""
    words = {form for word in re.findall(r"\w+", sentence.lower()) for form in (word, word.removesuffix("s"))}
    hints = [
        sense
        for sense in senses
        if split_sense(sense.thing.name)[1].lower() in words
        or (
            rival
            and rival.is_proper
            and re.search(rf"\b{re.escape(rival.text)}(?!\w)", sense.thing.description)
        )
    ]
    plain = [sense for sense in senses if not sense.is_alias and not split_sense(sense.thing.name)[1]]
    return hints or [sense for sense in plain if sense.fits] or plain or senses
