"""Which of X and Y a TRIPS term is, or belongs to."""

from dataclasses import dataclass

from guesstwo.kb.facts import SLOTS, Slot, Span
from guesstwo.kb.readers.spacy.parser import lemma
from guesstwo.kb.readers.trips.logical_form import Parse, Term

CORE_ROLES = ("AGENT", "NEUTRAL", "EXPERIENCER", "AFFECTED", "AFFECTED-RESULT", "NEUTRAL1", "AFFECTED1")


@dataclass(frozen=True, slots=True)
class Owner:
    slots: tuple[Slot, ...]
    part: Term | None = None  # "the skin of X"
    negated: bool = False  # "neither X nor Y"
    rivals: tuple[Slot, ...] = ()  # the X of "unlike X, Y", which TRIPS reads as "X and Y"


class Referents:
    """TRIPS sees one sentence and guesses at pronouns, so they follow the paragraph's clauses instead."""

    def __init__(self, parse: Parse, clauses: tuple[Span, ...], offset: int, facts: list[range]) -> None:
        """`offset` is the sentence's in the paragraph, and `facts` are the places of asserted words."""
        self.text = parse.text.lower()
        self._clauses = [
            span for span in clauses if offset < span.end and span.start < offset + len(self.text)
        ]
        self._offset, self._facts = offset, facts

    def is_fact(self, term: Term) -> bool:
        """Whether the writer vouches for the last word of a term, which is in any scope that opens in it."""
        word = len(self.text[: term.end].rstrip(" .,;:!?")) - 1
        return any(self._offset + word in fact for fact in self._facts)

    def discussed_at(self, term: Term) -> tuple[Slot, ...]:
        position = self._offset + term.start
        return next((span.slots for span in self._clauses if span.end > position + 1), ())

    def owner(self, term: Term) -> Owner | None:
        if slots := self._named(term):
            return Owner(slots)
        if term.members:
            named = [(member, self._named(member) or self._compound(member)) for member in term.members]
            rivals = {slot for member, slots in named for slot in slots if self._is_rival(member)}
            found = {slot for _, slots in named for slot in slots} - rivals
            negated = term.values.get("OPERATOR") == "NONE-OF"
            return Owner(_ordered(found), None, negated, _ordered(rivals)) if found else None
        wholes = term.all("ASSOC-POSS", "ASSOC-WITH")
        wholes += [whole for link in term.all("MOD") if link.word == "of" for whole in link.all("GROUND")]
        slots = next(filter(None, map(self._named, wholes)), ())
        return Owner(slots, term) if slots and term.indicator != "F" else None

    def subject(self, verb: Term) -> tuple[Term, Owner] | None:
        """The verb's first argument that is X or Y: the Y of "people drink Y" too."""
        return next(((term, owner) for term in verb.all(*CORE_ROLES) if (owner := self.owner(term))), None)

    def _named(self, term: Term) -> tuple[Slot, ...]:
        if term.slot:
            return (term.slot,)
        if not term.word and term.values.get("SIZE") == "BOTH":
            return SLOTS
        is_pronoun = term.word in ("it", "its", "they", "their", "them") and term.indicator.startswith("PRO")
        return self.discussed_at(term) if is_pronoun else ()

    def _compound(self, term: Term) -> tuple[Slot, ...]:
        """The Y of "Y can", when that was read as a tin."""
        return tuple(name.slot for name in term.all("ASSOC-WITH") if name.slot)

    def _is_rival(self, term: Term) -> bool:
        return self.text.startswith(("unlike", "compared"), term.start) and bool(term.all("MOD"))


def is_verb(term: Term) -> bool:
    return term.indicator == "F" and term.first(*CORE_ROLES) is not None


def words_of(term: Term) -> str:
    """A term's word as the spaCy reader has it: TRIPS leaves some inflected, and hyphenates phrases."""
    words = term.word.split("-")
    if is_verb(term):
        words[0] = lemma(words[0], "VERB")
    elif (
        term.indicator != "F"
        and words[-1].endswith("s")
        and not words[-1].endswith(("ss", "us", "is"))
        and "NAME-OF" not in term.values
    ):
        words[-1] = lemma(words[-1], "NOUN")
    return " ".join(words)


def _ordered(slots: set[Slot]) -> tuple[Slot, ...]:
    return tuple(slot for slot in SLOTS if slot in slots)
