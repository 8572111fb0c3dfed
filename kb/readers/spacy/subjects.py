"""A clause's subject: its words, the things that it names, and the part of them that it is."""

import itertools

from guesstwo.kb.facts import SLOTS, Slot
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.language.words import COORDINATORS, Word, at, mention_at, noun_after
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.standards import SUBORDINATORS


def named_in(words: list[Word]) -> tuple[Slot, ...]:
    found = {slot for word in words for slot in word.refers}
    return tuple(slot for slot in SLOTS if slot in found)


def subject_words(clause: Clause) -> list[Word]:
    """The subject, without what leads up to it ("in winter,") or interrupts it (", however,")."""
    verb = clause.verb
    head = clause.words[:verb]
    if verb is not None and at(head, verb - 1).low in ("i", "we", "you") and not named_in(head):
        return head[-1:]  # "this year we try X"
    groups = itertools.groupby(head, key=lambda word: word.low in (",", ":"))
    pieces = [list(itertools.dropwhile(_is_connective, group)) for _, group in groups]
    if len(pieces) > 1 and verb is not None and not any(word.refers for word in pieces[0]):
        closest = pieces[-2] if at(pieces[-1], 0).low == "," else pieces[-1]
        if mention_at(closest, 0) or at(closest, 0).tag == "PRP":
            return closest
    for piece in pieces:
        if not piece or not any(w.is_noun or w.tag in ("PRP", "DT", "EX", "CD", "CC") for w in piece):
            continue
        if piece[0].tag not in ("IN", "TO", "VBN"):
            return piece
        last = piece[-1]
        if verb is not None and last is head[-1] and (last.slot or last.tag == "PRP"):
            return [last]  # "in winter X sleeps"
    return []


def _is_connective(word: Word) -> bool:
    connects = word.low in SUBORDINATORS or word.low in COORDINATORS or word.low in ("as", "(", "-", "*", "•")
    return connects or word.is_adverb or (word.low == "that" and word.tag == "IN")


def owners(subject: list[Word], owner: int) -> tuple[Slot, ...]:
    """Both things in "X and the Y"; only the first in "the advantage of X over Y"."""
    paired = any(
        word.low in COORDINATORS or word.low in ("/", "vs", "versus", "as")
        for word in subject[owner : owner + 4]
    )
    return named_in(subject[: owner + 8] if paired else subject[: owner + 1])


def part_of(subject: list[Word], owner: int, clause: Clause, previous: Clause | None) -> Word | None:
    """The noun of "X's tail", "its tail", "the tail of X" or "X strings"."""
    word, after = subject[owner], at(subject, owner + 1)
    earlier = previous.part if previous else None
    if any(link.tag == "IN" for link in subject[:owner]) and subject[0].low not in ("that", "those"):
        noun = next((noun_after(subject, i) for i in range(owner) if subject[i].is_noun), None)
        if noun and noun.lemma in LISTS["measures"] and at(subject, subject.index(noun) + 1).low == "of":
            noun = noun_after(subject, subject.index(noun) + 2) or noun
        if noun and not noun.refers and noun.lemma not in LISTS["portions"]:
            return noun
    if word.tag == "PRP" and any(is_elided_part(standard.words) for standard in clause.standards):
        owns = at(clause.words, clause.verb or 0).lemma != "be"
        return None if owns else earlier or _last_noun(previous)  # "it is bigger than Y's"
    if after.low in ("'s", "'"):
        return noun_after(subject, owner + 2) or earlier or _last_noun(previous)
    if word.tag == "PRP$":
        return noun_after(subject, owner + 1)
    if subject[0].low in ("that", "those") and at(subject, 1).tag == "IN":
        return earlier or _last_noun(previous)
    if word.slot and after.is_noun and not after.slot and clause.verb is not None:
        noun = noun_after(subject, owner + 1)
        return None if noun is None or noun.lemma in LISTS["portions"] else noun
    return None


def is_elided_part(words: list[Word]) -> bool:
    return words[-1].tag == "POS" or at(words, 1).low in ("that", "those")


def _last_noun(clause: Clause | None) -> Word | None:
    return next((w for w in reversed(clause.words) if w.is_noun and not w.refers), None) if clause else None
