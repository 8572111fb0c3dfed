"""Which listed thing a mention means. Beside "Kotlin", "Java" is the language; beside "Bali", the island."""

import itertools
import re
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.names import Label, forms, may_mean, name_key, split_sense
from guesstwo.kb.support.embeddings import encoder

_MARGIN = 0.05  # between two cosines


class Sense(NamedTuple):
    thing: Entity
    is_alias: bool
    fits: bool  # its capitals are the mention's


class Disambiguator:
    def __init__(self, listed: Catalogue) -> None:
        self.listed = listed
        self._used: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._is_written_proper = lru_cache(maxsize=None)(self._search_spellings)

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
        hinted = [sense for sense in senses if _is_hinted(sense.thing, rival, sentence)]
        plain = [sense for sense in senses if not sense.is_alias and not split_sense(sense.thing.name)[1]]
        if not hinted and proper and not is_long:  # "Lincoln" and "CT" are as likely not listed at all
            senses = [
                s
                for s in senses
                if s in plain or not s.thing.category or (s.is_alias and len(mention.text) > 3)
            ]
        senses = hinted or [sense for sense in plain if sense.fits] or plain or senses
        if len(senses) != 1:
            return None
        # "python" beside "java", which is listed only as an alias of coffee, is no snake.
        others = self.senses(rival, rival.is_name(mention)) if rival else []
        is_odd = (
            others
            and all(other.is_alias for other in others)
            and not (proper or is_long or mention.is_counted)
        )
        return None if is_odd else senses[0].thing

    def is_nearer(self, standard: Mention, target: Mention, other: str) -> bool:
        """Whether a standard is more like the target than like another noun that it might be set against."""
        if (pair := self._akin(target, standard)) and _kinship(pair[0].thing, pair[1].thing) > 1:
            return True
        name = standard.singular
        return _similarity(name, target.singular) > _similarity(name, other) + _MARGIN

    def senses(self, mention: Mention, proper: bool) -> list[Sense]:
        """Every listed thing that goes by this name."""
        is_fixed = mention.text.isupper() or (proper and not mention.is_counted)  # "Windows" is no plural
        for form in [mention.text] if is_fixed else [mention.singular, *forms(mention.text)]:
            if labels := [each for each in self.listed.filed(name_key(form)) if may_mean(form, each.text)]:
                return [self._sense(label, mention, proper) for label in labels]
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

    def _sense(self, label: Label, mention: Mention, proper: bool) -> Sense:
        """A capital fits a thing that its list writes so, as with Jupiter, or does not describe."""
        thing, text = self.listed[label.name], label.text or label.name
        if proper:
            fits = text != text.lower() or not thing.description or self._is_written_proper(thing.name)
        else:
            fits = text[0].islower() or mention.is_proper or mention.opens
        return Sense(thing, label.is_alias, fits)

    def _search_spellings(self, name: str) -> bool:
        """Whether descriptions write the name with a capital inside a sentence, and never without."""
        inside = rf"\b(?<=[a-z,] .{{{len(name)}}})"  # the name comes first, for a quick search
        lower, capital = (re.compile(re.escape(form) + inside) for form in (name, name.capitalize()))
        return not lower.search(self._descriptions) and bool(capital.search(self._descriptions))

    @cached_property
    def _descriptions(self) -> str:
        return "\n".join(each.description for each in self.listed)


def _similarity(one: str, other: str) -> float:
    return float(_vector(one) @ _vector(other))


@lru_cache(maxsize=20_000)
def _vector(name: str) -> np.ndarray:
    return encoder().embed([name])[0]


def _kinship(one: Entity, other: Entity) -> int:
    """In a list with no categories, all things are of a kind."""
    return 0 if one is other else min(one.closeness(other), 2) or int(not (one.category or other.category))


def _may_be(sense: Sense, mention: Mention, rival: Mention, other: Sense) -> bool:
    if " " in mention.text:
        return True
    if sense.is_alias and not (sense.thing.category or mention.is_counted or mention.is_proper):
        return False
    if sense.fits:
        return True
    if mention.is_name(rival):  # "Apple" is no fruit beside "Blackberry"
        return not sense.is_alias and mention.article != "the" and (mention.is_counted or other.fits)
    is_bare = not mention.is_plural and mention.article not in ("a", "an")  # people type "java" for "Java"
    return is_bare and (other.fits or _kinship(sense.thing, other.thing) > 1)


def _is_hinted(thing: Entity, rival: Mention | None, sentence: str) -> bool:
    """Whether the sentence names the thing's sense, or its description names the rival."""
    sense = split_sense(thing.name)[1]
    if sense and re.search(rf"\b{re.escape(sense)}s?\b", sentence, re.IGNORECASE):
        return True
    return bool(
        rival and rival.is_proper and re.search(rf"\b{re.escape(rival.text)}(?!\w)", thing.description)
    )
