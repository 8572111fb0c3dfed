"""Comparisons from a TRIPS logical form.

The graph says what is compared with what. The direction comes from the text: MORE-VAL and LESS-VAL
follow the word's sense, so that "faster" and "slower" can both be LESS-VAL.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from guesstwo.kb.facts import Comparison, Slot, other
from guesstwo.kb.language.mentions import mentions
from guesstwo.kb.language.scales import (
    ADJECTIVES,
    NOUNS,
    VERBS,
    amount_of,
    aspect_name,
    comparative_base,
    interpret,
)
from guesstwo.kb.readers.spacy.comparisons import compare
from guesstwo.kb.readers.spacy.parser import lemma
from guesstwo.kb.readers.trips.logical_form import Parse, Term
from guesstwo.kb.readers.trips.referents import Owner, Referents, is_verb, words_of

_TYPES = ("MORE-VAL", "LESS-VAL", "ADDITIONAL-VAL", "AS-MUCH-AS")
_AMOUNTS = ("more", "less", "fewer")
_LINKING = ("be", "seem", "look", "feel", "tend", "get", "appear", "become", "stay", "remain")
_CLAUSE_START = re.compile(r".*(?:[,;.]|\b(?:and|but|while|whereas)\b)")
_NEGATION = re.compile(r"\b(?:not(?! only)|no|never|nowhere|neither|cannot)\b|n't\b")
_RATIO_BELOW_ONE = re.compile(r"\b(?:half|third|quarter|tenth)s?\W+(?:as )?$")
_RATIO_ABOVE_ONE = re.compile(r"\b(?:twice|thrice|times)\W+(?:as )?$")


@dataclass(slots=True)
class _Bearer:
    """What a comparative is said of: the thing, and the verb and the noun on the way to it."""

    owner: Owner
    verb: str = ""
    noun: str | None = None


def is_comparative(term: Term) -> bool:
    return term.type in _TYPES or (term.indicator == "F" and comparative_base(term.word) is not None)


def find_comparisons(parse: Parse, referents: Referents, sentence: str) -> Iterator[Comparison]:
    for term in parse.terms:
        found = None
        if is_comparative(term) and term.word:
            found = _comparative(term, referents)
        elif term.type == "ELLIPSIS":
            found = _lost_equative(term, referents)
        elif term.type in ("SAME", "SIMILAR", "EQUAL"):
            found = _tie(term, referents)
        if found and referents.is_fact(term):
            yield compare(*found, sentence)


_Found = tuple[str, int, Slot, str | None]  # scale, sign, holder, aspect


def _comparative(term: Term, referents: Referents) -> _Found | None:
    text = referents.text
    adjective = comparative_base(term.word) or term.word
    written = _written(term, adjective, text)
    bearer = _bearer(term, referents)
    if written is None or bearer is None or len(bearer.owner.slots) != 1:
        return None
    holder = bearer.owner.slots[0]
    sign = _sign(term, _CLAUSE_START.sub("", text[: written.start()]), written[0])
    if sign is None or not _is_against(term, other(holder), referents, text[written.end() :]):
        return None
    part = words_of(bearer.owner.part) if bearer.owner.part else None
    if adjective in _AMOUNTS:
        previous = lemma(["", *re.findall("[a-z]+", text[: written.start()])][-1], "VERB")
        following = [*re.findall("[a-z]+", text[written.end() :]), "than"][0]
        if previous in VERBS and following == "than":  # "weighs more" comes in pieces
            return VERBS[previous], sign, holder, None
        if following not in ADJECTIVES or following in NOUNS:
            scale, activity = amount_of(following, bearer.verb or "have")
            return (
                None
                if following == "than"
                else (scale, sign, holder, activity or (part and aspect_name(part)))
            )
        adjective, bearer.noun = following, None
    about = part or (None if bearer.verb in _LINKING else bearer.noun or bearer.verb or None)
    respect = re.match(r"(?: than \w+)? in ([a-z]+)", text[written.end() :])
    beside = [bearer.noun] if bearer.noun else []
    beside += ["to"] if text.startswith(" to ", written.end()) else []
    scale, direction, aspect = interpret(adjective, about or (respect[1] if respect else None), beside)
    return scale, sign * direction, holder, aspect


def _written(term: Term, adjective: str, text: str) -> re.Match[str] | None:
    """The term's own word in the text: its span covers the whole phrase, and "better" is given as GOOD."""
    for match in re.compile("[a-z]+").finditer(text, term.start):
        if adjective in (match[0], comparative_base(match[0], sure=True), match[0].removesuffix("ly")):
            return match
    return None


def _sign(term: Term, before: str, word: str) -> int | None:
    """None for "not bigger", which orders nothing."""
    denied = _NEGATION.search(before) is not None
    if term.type != "AS-MUCH-AS":
        return None if denied else -1 if word in ("less", "fewer") or before.endswith("less ") else 1
    ratio = 1 if _RATIO_ABOVE_ONE.search(before) else -1 if _RATIO_BELOW_ONE.search(before) else 0
    return ratio if not denied else None if ratio else -1


def _bearer(term: Term, referents: Referents) -> _Bearer | None:
    """Climb from a comparative to its thing, as from "longer" by "neck" and "has" to X."""
    figure = node = term.first("FIGURE")
    noun, seen = None, {term}
    while node and node not in seen:
        seen.add(node)
        if is_verb(node):
            if found := referents.subject(node):
                return _Bearer(found[1], words_of(node), noun)
            break
        if owner := referents.owner(node):
            return _Bearer(owner, next(map(words_of, filter(is_verb, term.parents)), "be"))
        if node.indicator != "F" and node.word:
            noun = noun or words_of(node)
        node = next((parent for parent in node.parents if parent not in seen), None)
    if figure and not figure.word:  # a fragment, whose subject is in another piece
        return _Bearer(Owner(referents.discussed_at(term)), "be")
    return None


def _is_against(term: Term, rival: Slot, referents: Referents, after: str) -> bool:
    """Whether the standard is the other thing, or is left unsaid."""
    siblings = [member for group in term.parents for member in group.members]  # "bigger and stronger than Y"
    for standard in (
        found for each in (term, *siblings) for found in each.all("COMPAR", "GROUND", "STANDARD")
    ):
        if standard.indicator.startswith("PRO"):
            return True
        owner = referents.owner(standard.first("NEUTRAL") or standard)
        return owner is not None and owner.slots == (rival,)
    if dropped := re.match(
        r"[^.;]*?\bthan (?:an? |the |that of |those of )?", after
    ):  # TRIPS may lose a "than"
        return any(start == dropped.end() and slot == rival for start, _, slot in mentions(after))
    return term.type != "AS-MUCH-AS"


def _lost_equative(term: Term, referents: Referents) -> _Found | None:
    """TRIPS reads "X is not as sweet as Y" as "X is not", in the manner of a sweet and of Y."""
    grounds = [
        ground for manner in term.all("MANNER") if manner.word == "as" for ground in manner.all("GROUND")
    ]
    subject = referents.subject(term)
    if (
        len(grounds) != 2
        or subject is None
        or len(subject[1].slots) != 1
        or term.values.get("NEGATION") != "+"
    ):
        return None
    quality, standard = sorted(grounds, key=lambda ground: ground.start)
    holder = subject[1].slots[0]
    if standard.slot != other(holder) or not quality.word:
        return None
    scale, direction, aspect = interpret(quality.word, words_of(subject[1].part) if subject[1].part else None)
    return scale, -direction, holder, aspect


def _tie(term: Term, referents: Referents) -> _Found | None:
    """As in "the same size", "similar in size" and "equally heavy"."""
    named = {slot for _, _, slot in mentions(referents.text)} | set(referents.discussed_at(term))
    if len(named) == 2 and not _NEGATION.search(referents.text[: term.end]):
        for quality in term.all("GROUND", "FIGURE"):
            if quality.word in NOUNS:
                return NOUNS[quality.word], 0, "X", None
            if term.word == "equally" and quality.word:
                return interpret(quality.word)[0], 0, "X", None
    return None
