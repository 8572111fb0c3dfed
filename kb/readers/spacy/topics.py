"""What each clause is about: the thing that it names, or else the one under discussion."""

from enum import Enum, auto

from guesstwo.kb.facts import SLOTS, Slot, other
from guesstwo.kb.language.words import ARTICLES, Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.anaphora import (
    Discourse,
    antecedent,
    note_mentions,
)
from guesstwo.kb.readers.spacy.cataphora import (
    may_point_ahead,
    resolve_backwards,
    resolve_lead_in,
    resolve_opening,
)
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.subjects import named_in, owners, part_of, subject_words
from guesstwo.kb.readers.spacy.topic_shifts import (
    names_the_pair,
    opener_of,
    shift_topic,
)

_ADJUNCTS = word_set("when because since as if until unless where that which")  # they keep the topic


class _Basis(Enum):
    """How a clause came by its topic."""

    SUBJECT = auto()  # "X is red"
    PRONOUN = auto()  # "it is red"
    MENTION = auto()  # "I ride X"
    CUE = auto()  # "there is one difference", "while crows do not"
    CONTEXT = auto()  # "the peel is thick"


def resolve(sentences: list[list[Clause]]) -> None:
    """Fill in `about`, `subject` and `part` of every clause, and `refers` of the pronouns that matter."""
    state = Discourse()
    seen: set[str] = set()
    opening: list[Clause] | None = []  # the clauses before the first mention
    for clauses in filter(None, sentences):
        _resolve_sentence(clauses, state, seen)
        sentence = clauses[0].sentence
        seen.update(word.lemma for word in sentence.words)
        if sentence.text.endswith("?") and not named_in(sentence.words):
            for clause in clauses:
                clause.about = clause.subject = ()
        if opening is not None and any(word.slot for word in sentence.words):
            resolve_opening(opening, clauses)
            opening = None
        elif opening is not None:
            opening += clauses


def _resolve_sentence(clauses: list[Clause], state: Discourse, seen: set[str]) -> None:
    waiting: list[Clause] = []  # "stories say", until "X keeps vampires away"
    held: tuple[Slot, ...] = ()  # the main clause's thing, which an adjunct does not displace
    for clause in clauses:
        note_mentions(clause, state)
        if clause.nested:
            _resolve_nested(clause, state)
            continue
        is_adjunct = len(held) == 1 and opener_of(clause) in _ADJUNCTS
        basis = _resolve_clause(clause, state, is_adjunct)
        if is_adjunct and _is_relative(clause):
            clause.narrows = held
        if basis is _Basis.CONTEXT and shift_topic(clause, state, clause is clauses[0], seen):
            basis = _Basis.CUE
        if basis is _Basis.CONTEXT or may_point_ahead(clause):
            if clause is clauses[0] or waiting:
                waiting.append(clause)
        elif basis is not _Basis.CUE or clause.about == SLOTS:
            for earlier in waiting:
                resolve_backwards(earlier, clause, basis is _Basis.SUBJECT)
            waiting = []
        if not is_adjunct:
            held = clause.about if basis in (_Basis.SUBJECT, _Basis.PRONOUN, _Basis.MENTION) else ()
        state.topic, state.previous = clause.about or state.topic, clause
    state.topic = held or state.topic
    resolve_lead_in(clauses)


def _is_relative(clause: Clause) -> bool:
    """Whether the clause only narrows a noun of the one before: "a pest that X eats"."""
    first = at(clause.words, 0)
    before = at(clause.sentence.words, first.index - 1)
    verb = at(clause.words, clause.verb or 0)
    return first.low == "that" and before.is_noun and "relcl" in (verb.dep, verb.head and verb.head.dep)


def _resolve_nested(clause: Clause, state: Discourse) -> None:
    """A relative clause or a remark in brackets."""
    clause.about = clause.subject = clause.anchor.refers if clause.anchor else ()
    is_apposition = clause.verb is None and opener_of(clause) in ARTICLES  # "X, a larger cousin of Y,"
    if clause.anchor is None or (named_in(clause.words) and not is_apposition):
        if _resolve_clause(clause, state, False) is _Basis.MENTION and clause.anchor:
            clause.about = clause.anchor.refers  # "X, which eats Y"
    elif any(word.low == "whose" for word in clause.words[:2]):
        clause.part = noun_after(clause.words, 2)


def _resolve_clause(clause: Clause, state: Discourse, is_adjunct: bool) -> _Basis:
    subject, named = subject_words(clause), named_in(clause.words)
    basis = _Basis.SUBJECT
    if subject and not named_in(subject):
        subject[0].refers, basis = antecedent(clause, subject, state), _Basis.PRONOUN
    if clause.verb is None and not (subject and (subject[0].refers or at(subject, 1).refers)):
        subject = [] if not named else subject  # a note, such as "small and red"
    owner = next((i for i, word in enumerate(subject) if word.refers), None)
    if owner is not None:
        clause.about = clause.subject = owners(subject, owner)
        clause.part = part_of(subject, owner, clause, state.previous)
        if names_the_pair(clause.words[: clause.verb]):
            clause.about = SLOTS
        if basis is _Basis.SUBJECT:
            state.outsider, state.was_subject = None, True
        return basis
    if subject:
        clause.part = next((noun_after(subject, i) for i, word in enumerate(subject) if word.is_noun), None)
    if named:
        clause.about = _mentioned(clause, subject, named, state.topic, is_adjunct)
        state.outsider = clause.part or state.outsider
        return _Basis.MENTION
    rivals = {slot for standard in clause.standards if standard.kind != "like" for slot in standard.slots}
    clause.about = (other(rivals.pop()),) if len(rivals) == 1 else state.topic or SLOTS
    if not subject:
        clause.subject = clause.about
        if state.previous and state.previous.sentence is clause.sentence and clause.verb is not None:
            clause.subject, clause.part = state.previous.subject, state.previous.part
    return _Basis.MENTION if any(standard.slots for standard in clause.standards) else _Basis.CONTEXT


def _mentioned(
    clause: Clause, subject: list[Word], named: tuple[Slot, ...], topic: tuple[Slot, ...], is_adjunct: bool
) -> tuple[Slot, ...]:
    """What a clause is about when X or Y is in it, but not as its subject."""
    words = clause.words
    first = next(i for i, word in enumerate(words) if word.refers)
    if names_the_pair(words):
        return SLOTS
    if first < min(5, clause.verb or 0) and any(
        word.tag == "IN" for word in words[max(0, first - 2) : first]
    ):
        return words[first].refers  # "in X, the ball is round"
    points_back = at(subject, 0).low in ("this", "these", "such") and len(subject) > 1
    points_back &= not any(word.lemma == "make" for word in words[:first])
    objects = (word for word in words[: max(0, first - 3)] if word.dep in ("dobj", "pobj"))
    points_back |= any(word.low in ("it", "them") for word in objects)  # "shops stock it next to the Y"
    return topic if len(topic) == 1 and (is_adjunct or points_back) else named
