"""What each clause is about: its subject, with pronouns resolved to the thing under discussion."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from guesstwo.kb.facts import SLOTS, Slot, Span, other
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.standards import ALIKE, SUBORDINATORS
from guesstwo.kb.readers.spacy.words import COORDINATORS, Word, at, mention_at, noun_after, word_set

_SINGULAR = word_set("it its he she his her this")
_PLURAL = word_set("they their these")
_BOTH = word_set("both neither each either")
_SHARED = ALIKE | word_set("both each differ different share alike equally")


@dataclass(slots=True)
class _Discourse:
    topic: tuple[Slot, ...] = ()
    previous: Clause | None = None
    order: list[Slot] = field(default_factory=list)  # of the latest mentions, for "the former"
    plural: set[Slot] = field(default_factory=set)  # things spoken of as "X are"


def resolve(sentences: list[list[Clause]]) -> None:
    """Fill in `about`, `subject` and `part` of every clause, and `refers` of the pronouns that matter."""
    state = _Discourse()
    for clauses in sentences:
        waiting: list[Clause] = []  # "stories say", until "X keeps vampires away" shows what it is about
        for clause in clauses:
            _resolve_order(clause, state)
            if clause.nested:
                clause.about = clause.subject = clause.anchor.refers if clause.anchor else ()
                if clause.anchor is None or _named(clause.words):
                    _resolve_clause(clause, state)
                elif any(word.low == "whose" for word in clause.words[:2]):
                    clause.part = noun_after(clause.words, 2)
                continue
            explicit = _resolve_clause(clause, state)
            if explicit:
                for earlier in waiting:
                    earlier.about = clause.about
                waiting = []
            elif clause is clauses[0] or waiting:
                waiting.append(clause)
            state.topic, state.previous = clause.about, clause
        if clauses and clauses[0].sentence.text.endswith("?") and not _named(clauses[0].sentence.words):
            for clause in clauses:
                clause.about = clause.subject = ()


def spans(clauses: list[Clause]) -> tuple[Span, ...]:
    """The paragraph in stretches, each given to the things that it describes."""
    owners: list[tuple[Word, tuple[int, tuple[Slot, ...]]]] = []
    for number, clause in enumerate(clauses):
        described = dict(_described_apart(clause))
        owners += [(word, (number, described.get(word, clause.about))) for word in clause.words]
        for aside in clause.asides:
            owners += [(word, (number, aside.slots or clause.about)) for word in aside.words]
    owners.sort(key=lambda pair: pair[0].start)
    found: list[Span] = []
    for (_, slots), group in itertools.groupby(owners, key=lambda pair: pair[1]):
        words = [word for word, _ in group]
        first = next((i for i, word in enumerate(words) if word.low not in ".,;:!?)"), len(words))
        if first and found:  # closing punctuation stays with the words before it
            found[-1] = Span(found[-1].start, words[first - 1].end, found[-1].slots)
            words = words[first:]
        if words:
            found.append(Span(words[0].start, words[-1].end, tuple(sorted(slots))))
    return tuple(found)


def _described_apart(clause: Clause) -> Iterator[tuple[Word, tuple[Slot, ...]]]:
    """Words that describe one thing in a clause about the other: "X chases the spotted Y", "and Y's cubs"."""
    words = clause.words
    for i, word in enumerate(words):
        if word.slot and clause.about != word.refers:
            first = last = i
            while at(words, first - 1).is_adjective or at(words, first - 1).tag in ("VBN", "RB", "RBR"):
                first -= 1
            first = first - 1 if first < i and at(words, first - 1).low == "the" else i
            if at(words, i + 1).tag == "POS" and (noun := noun_after(words, i + 2)):
                last = words.index(noun)
            if last > first:
                yield from ((inner, word.refers) for inner in words[first : last + 1])


def _named(words: list[Word]) -> tuple[Slot, ...]:
    found = {slot for word in words for slot in word.refers}
    return tuple(slot for slot in SLOTS if slot in found)


def _resolve_order(clause: Clause, state: _Discourse) -> None:
    words = sorted(
        [*clause.words, *(w for aside in clause.asides for w in aside.words)], key=lambda w: w.start
    )
    for i, word in enumerate(words):
        if word.slot:
            state.order = [slot for slot in state.order if slot != word.slot] + [word.slot]
            if len(word.text) > 1 or at(words, i + 1).tag == "VBP":
                state.plural.add(word.slot)
        elif at(words, i - 1).low == "the" and len(state.order) == 2:
            after = at(words, i + 1)
            ordinal = word.low in ("first", "second") and (after.is_finite or after.low == "one")
            if ordinal or (word.low in ("former", "latter") and not (after.is_noun and after.dep != "ROOT")):
                word.refers, word.tag = (state.order[word.low in ("latter", "second")],), "NN"


def _subject_words(clause: Clause) -> list[Word]:
    """The subject, without what leads up to it ("in winter,") or interrupts it (", however,")."""
    verb = clause.verb
    head = clause.words[:verb]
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


def _resolve_clause(clause: Clause, state: _Discourse) -> bool:
    """Returns whether the clause itself says what it is about."""
    subject = _subject_words(clause)
    named = _named(clause.words)
    if subject and not _named(subject):
        subject[0].refers = _pronoun(clause, subject, named, state)
    if clause.verb is None and not (subject and (subject[0].refers or at(subject, 1).refers)):
        subject = [] if not named else subject  # a note, such as "small and red"
    owner = next((i for i, word in enumerate(subject) if word.refers), None)
    if owner is not None:
        clause.about = clause.subject = _leading(subject, owner)
        clause.part = _part(subject, owner, clause, state)
        if len(named) == 2 and clause.verb is None:
            clause.about = named
        return True
    if subject:
        clause.part = next((noun_after(subject, i) for i, word in enumerate(subject) if word.is_noun), None)
    if named:
        clause.about = named
        return True
    shared = any(word.low in ("both", "neither") for word in clause.words)
    rivals = {slot for aside in clause.asides if aside.kind != "like" for slot in aside.slots}
    if len(rivals) == 1:
        clause.about = (other(rivals.pop()),)
    else:
        clause.about = SLOTS if shared and clause.verb is not None else state.topic or SLOTS
    if not subject:
        clause.subject = clause.about
        if state.previous and state.previous.sentence is clause.sentence and clause.verb is not None:
            clause.subject, clause.part = state.previous.subject, state.previous.part
    return shared or not subject


def _leading(subject: list[Word], owner: int) -> tuple[Slot, ...]:
    """Both things in "X and the Y"; only the first in "the advantage of X over Y"."""
    paired = any(
        word.low in COORDINATORS or word.low in ("/", "vs", "versus", "as")
        for word in subject[owner : owner + 4]
    )
    return _named(subject[: owner + 8] if paired else subject[: owner + 1])


def _pronoun(
    clause: Clause, subject: list[Word], named: tuple[Slot, ...], state: _Discourse
) -> tuple[Slot, ...]:
    first, second = subject[0].low, at(subject, 1).low
    if first in _BOTH or (first in ("the", "these") and second == "two") or second == "both":
        return SLOTS if first != "each" or second in ("", "one", "of") else ()
    if first not in _SINGULAR and first not in _PLURAL:
        return ()
    lows = {word.low for word in clause.words}
    if first == "it" and named and ("to" in lows or "that" in lows):
        return ()  # "it is easy to find X"
    if (
        first == "this"
        and second != "one"
        and (second or named or at(clause.words, clause.verb or 0).lemma != "be")
    ):
        return ()
    rivals = {slot for aside in clause.asides for slot in aside.slots}
    if subject[0].tag != "PRP$":  # "it eats X" cannot be about X, but "its name comes from X" can
        words = clause.sentence.words
        rivals |= {
            w.slot for w in clause.words if w.slot and at(words, w.index + 1).tag not in ("POS", "NN", "NNS")
        }
    if len(rivals) == 1:
        return (other(rivals.pop()),)
    if first in _SINGULAR:
        named_first = next((w.refers for w in state.previous.words if w.slot), ()) if state.previous else ()
        return state.topic if len(state.topic) == 1 else named_first or tuple(state.order[:1])
    if len(state.topic) != 1 or lows & _SHARED:
        return SLOTS
    previous = state.previous
    compared = previous and previous.sentence is not clause.sentence and any(a.slots for a in previous.asides)
    return SLOTS if compared and state.topic[0] not in state.plural else state.topic


def _part(subject: list[Word], owner: int, clause: Clause, state: _Discourse) -> Word | None:
    """The noun of "X's tail", "its tail", "the tail of X" or "X strings"."""
    word, after = subject[owner], at(subject, owner + 1)
    earlier = state.previous.part if state.previous else None
    if any(link.tag == "IN" for link in subject[:owner]) and subject[0].low not in ("that", "those"):
        noun = next((noun_after(subject, i) for i in range(owner) if subject[i].is_noun), None)
        if noun and noun.lemma in LISTS["measures"] and at(subject, subject.index(noun) + 1).low == "of":
            noun = noun_after(subject, subject.index(noun) + 2) or noun
        if noun and not noun.refers and noun.lemma not in LISTS["portions"]:
            return noun
    if word.tag == "PRP" and any(_is_elided_part(aside.words) for aside in clause.asides):
        owns = at(clause.words, clause.verb or 0).lemma != "be"
        return None if owns else earlier or _last_noun(state.previous)  # "it is bigger than Y's"
    if after.low in ("'s", "'"):
        return noun_after(subject, owner + 2) or earlier or _last_noun(state.previous)
    if word.tag == "PRP$":
        return noun_after(subject, owner + 1)
    if subject[0].low in ("that", "those") and at(subject, 1).tag == "IN":
        return earlier or _last_noun(state.previous)
    if word.slot and after.is_noun and not after.slot and clause.verb is not None:
        noun = noun_after(subject, owner + 1)
        return None if noun is None or noun.lemma in LISTS["portions"] else noun
    return None


def _is_elided_part(words: list[Word]) -> bool:
    return words[-1].tag == "POS" or at(words, 1).low in ("that", "those")


def _last_noun(clause: Clause | None) -> Word | None:
    return next((w for w in reversed(clause.words) if w.is_noun and not w.refers), None) if clause else None
