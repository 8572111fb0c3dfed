"""The rules by which new things and paragraphs join the catalogue."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable

from cataloguing.records import Paragraph, Thing
from cataloguing.register import Embed, Register, bare, key
from guesstwo.kb.names import identity

log = logging.getLogger(__name__)

SLOT = re.compile(r"\b([XY])s?\b")

# The least cosines at which two descriptions are of one thing.
SAME_BY_NAME = 0.45
SAME_OTHERWISE = 0.8  # writers list general nouns as aliases of specific ones, and the reverse
# The least fit at which a name means a known thing, and not a new sense of the word.
LINK_AS_WRITTEN = 0.15
LINK_OTHERWISE = 0.3
# What a fit gains beyond the cosine.
KNOWN_RIVALS = 0.3
SAME_CATEGORY = 0.1
OWN_NAME = 0.1

FAMILY_SAMPLE = 8  # things that stand for a family: to embed them all would take minutes


class Merge:
    """One run: `add` the new text, then take `things` and `paragraphs`."""

    def __init__(self, things: list[Thing], paragraphs: list[Paragraph], embed: Embed) -> None:
        self.register = Register(things, embed)
        self.paragraphs = list(paragraphs)
        self._categories = {thing.subcategory: thing.category for thing in things}
        self._contrasted: dict[str, set[str]] = defaultdict(set)

    @property
    def things(self) -> list[Thing]:
        return self.register.things

    def add(self, rows: list[Thing], paragraphs: list[Paragraph]) -> None:
        promised = [(thing, list(thing.aliases)) for thing in self.things if thing.is_core]
        texts = {identity(paragraph.text) for paragraph in self.paragraphs}
        accounts = {line for thing in self.things for line in thing.description.splitlines()}
        rows = [row for row in rows if row.description not in accounts]
        paragraphs = list({identity(p.text): p for p in paragraphs if identity(p.text) not in texts}.values())
        pairs = [(row.name, rival) for row in rows for rival in row.rivals] + [(p.x, p.y) for p in paragraphs]
        for x, y in pairs + [(thing.name, rival) for thing in self.things for rival in thing.rivals]:
            self._contrasted[key(x)].add(key(y))
            self._contrasted[key(y)].add(key(x))
        placed = [(self._place(row), row) for row in rows]
        for x, y in pairs:
            self._part(x, y)
        links = [(t, self.link(name, t, row.description)) for t, row in placed for name in row.rivals]
        for thing, rival in links:
            _list_rival(thing, rival)
        for paragraph in paragraphs:
            self._add_paragraph(paragraph)
        for thing, rival in links:
            if rival.is_core or not rival.description:
                _list_rival(rival, thing)
        self._settle_families()
        self._settle_aliases()
        for thing, aliases in promised:  # even one that is now a name leads to the core thing's facts
            thing.aliases = list(dict.fromkeys(aliases + thing.aliases))

    def are_contrasted(self, first: Thing, second: Thing) -> bool:
        if key(first.name) == key(second.name):
            return first.name in second.rivals or second.name in first.rivals
        return key(second.name) in self._contrasted[key(first.name)]

    def is_same(self, row: Thing, thing: Thing) -> bool:
        """Whether a new row describes a known thing with which it shares a name or an alias."""
        likeness = self.register.likeness(row, thing)
        if row.name == thing.name:
            return likeness >= SAME_BY_NAME or not thing.description or row.name != bare(row.name)
        return likeness >= SAME_OTHERWISE and not self.are_contrasted(row, thing)

    def fit(self, name: str, thing: Thing, others: list[Thing], text: str) -> float:
        """How well a thing suits a name in a text that sets it against one of the others."""
        likeness = self.register.likeness
        company = (
            likeness(thing, other)
            + KNOWN_RIVALS * (key(other.name) in map(key, thing.rivals) or thing.name in other.rivals)
            + SAME_CATEGORY * (thing.category == other.category)
            for other in others
            if other is not thing
        )
        meaning = likeness(thing, text)
        is_own = name in (thing.name, bare(thing.name))
        return (meaning + max(company, default=meaning)) / 2 + OWN_NAME * is_own

    def choose(self, name: str, others: list[Thing], text: str) -> Thing | None:
        """The known thing that a name means in a text, if any."""
        candidates = [thing for thing in self.register.candidates(name) if [thing] != others]
        if name != bare(name):
            for thing in candidates:
                if identity(name) in map(identity, (thing.name, *thing.aliases)):
                    return thing
        fits = {thing: self.fit(name, thing, others, text) for thing in candidates}
        best = max(fits, key=lambda thing: fits[thing] + OWN_NAME * (thing.name == name), default=None)
        if best and fits[best] >= (LINK_AS_WRITTEN if best.name == name else LINK_OTHERWISE):
            return best
        return None

    def link(self, name: str, rival: Thing | None, text: str) -> Thing:
        """As `choose`, but an unknown thing gets a row, in the family of its rival or of a like thing."""
        if thing := self.choose(name, [rival] if rival else [], text):
            return thing
        kin = rival or self._nearest(f"{name}: {SLOT.sub('it', text)}")  # X and Y would suggest algebra
        thing = self.register.add(Thing(name, kin.subcategory, kin.category))
        self.register.glosses.setdefault(thing, f"{name}: {text}")
        log.info("no description: %s", thing.name)
        return thing

    def _nearest(self, text: str) -> Thing:
        families = defaultdict(list)
        for thing in self.things:
            if thing.description:
                families[thing.subcategory].append(thing)
        sample = (t for family in families.values() for t in family[:: 1 + len(family) // FAMILY_SAMPLE])
        return max(sample, key=lambda thing: self.register.likeness(thing, text))

    def twins(self, row: Thing) -> list[Thing]:
        """The known things that a row may repeat. A shared alias alone is too weak a sign."""
        named = (
            t for alias in row.aliases for t in self.register.candidates(alias) if key(t.name) == key(alias)
        )
        return list(dict.fromkeys((*self.register.candidates(row.name), *named)))

    def _place(self, row: Thing) -> Thing:
        twins = [thing for thing in self.twins(row) if self.is_same(row, thing)]
        thing = max(
            twins,
            key=lambda twin: (key(twin.name) == key(row.name), self.register.likeness(row, twin)),
            default=None,
        ) or self.register.add(Thing(row.name, row.subcategory, row.category))
        if thing.description:
            log.info("merged: %s into %s", row.name, thing.name)
        if not thing.is_core:
            thing.description = f"{thing.description}\n{row.description}".strip()
        thing.aliases += [row.name, *row.aliases]
        self.register.file(thing)
        return thing

    def _part(self, x: str, y: str) -> None:
        """An alias that a writer contrasts with its own thing is another thing."""
        for thing in self.register.candidates(x):
            if key(x) != key(y) and thing in self.register.candidates(y):
                alias = x if key(y) == key(thing.name) else y
                if self.register.candidates(alias) == [thing]:
                    thing.aliases = [label for label in thing.aliases if key(label) != key(alias)]

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        x_name, y_name, text = paragraph.x, paragraph.y, paragraph.text
        x = self.choose(x_name, self._senses(y_name, x_name), text)
        if x is None:
            known = self.choose(y_name, [], text)
            x = self.link(x_name, known if known and known.name != x_name else None, text)
        y = self.link(y_name, x, text)
        if x is y:
            return
        both_core = x.is_core and y.is_core  # such a pair may be an evaluation pair, which must stay unseen
        _list_rival(x, y, first=both_core)
        _list_rival(y, x, first=both_core)
        if not both_core and is_masked(text, (x_name, y_name, x.name, y.name)):
            self.paragraphs.append(Paragraph(x.name, y.name, text))

    def _senses(self, name: str, rival: str) -> list[Thing]:
        """What a name may mean, leaving out the thing that has its rival's very name."""
        return [thing for thing in self.register.candidates(name) if thing.name != rival]

    def _settle_families(self) -> None:
        """A subcategory lies in one category."""
        for thing in self.things:
            thing.category = self._categories.setdefault(thing.subcategory, thing.category)

    def _settle_aliases(self) -> None:
        """A name without its sense is an alias. No alias is a name, or is listed twice."""
        for thing in self.things:
            aliases: dict[str, str] = {}
            for alias in (*thing.aliases, bare(thing.name)):
                if self.register.named(alias) in (None, thing) and alias.lower() != thing.name.lower():
                    aliases.setdefault(alias.lower(), alias)
            thing.aliases = list(aliases.values())


def is_masked(text: str, names: Iterable[str]) -> bool:
    """Whether a paragraph speaks of both X and Y, and gives away none of these names."""
    words = identity(text)
    return set(SLOT.findall(text)) == {"X", "Y"} and not any(
        re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words)
        for name in map(identity, map(bare, names))
        if name in words
    )


def _list_rival(thing: Thing, rival: Thing, first: bool = False) -> None:
    if rival is not thing:
        names = [rival.name, *thing.rivals] if first else [*thing.rivals, rival.name]
        thing.rivals = list(dict.fromkeys(names))
