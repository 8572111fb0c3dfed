"""What each clause is about: the thing that it names, or else the one under discussion."""

from enum import Enum, auto
from itertools import pairwise

from guesstwo.kb.facts import SLOTS, Slot, other
from guesstwo.kb.language.scales import LISTS, NOUNS
from guesstwo.kb.readers.spacy.anaphora import (
    SINGULAR,
    Discourse,
    antecedent,
    is_one_and_the_other,
    is_reciprocal,
    note_mentions,
)
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.subjects import named_in, owners, part_of, subject_words
from guesstwo.kb.readers.spacy.words import ARTICLES, COORDINATORS, Word, at, noun_after, word_set

_ADJUNCTS = word_set("when because since as if until unless where that which")  # they keep the topic
_CATAPHORIC = word_set("although though while because since despite as if")
_OF_THE_PAIR = word_set(
    "difference distinction similarity interchangeable interchangeably synonymous synonym overlap"
)
_PAIR_WORDS = _OF_THE_PAIR | word_set("both two them these each")
_ENUMERATORS = word_set("first second third next finally lastly firstly secondly overall ultimately")
_TURNS = ("on the other hand", "in contrast", "by contrast", "conversely")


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
            _resolve_opening(opening, clauses)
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
        is_adjunct = len(held) == 1 and _opener(clause) in _ADJUNCTS
        basis = _resolve_clause(clause, state, is_adjunct)
        if is_adjunct and _is_relative(clause):
            clause.narrows = held
        if basis is _Basis.CONTEXT:
            basis = _follow_cues(clause, state, clause is clauses[0], seen)
        if basis is _Basis.CONTEXT or _may_point_ahead(clause):
            if clause is clauses[0] or waiting:
                waiting.append(clause)
        elif basis is not _Basis.CUE or clause.about == SLOTS:
            for earlier in waiting:
                _resolve_backwards(earlier, clause, basis)
            waiting = []
        if not is_adjunct:
            held = clause.about if basis in (_Basis.SUBJECT, _Basis.PRONOUN, _Basis.MENTION) else ()
        state.topic, state.previous = clause.about or state.topic, clause
    state.topic = held or state.topic
    _resolve_lead_in(clauses)


def _is_relative(clause: Clause) -> bool:
    """Whether the clause only narrows a noun of the one before: "a train that X runs"."""
    first = at(clause.words, 0)
    before = at(clause.sentence.words, first.index - 1)
    verb = at(clause.words, clause.verb or 0)
    return first.low == "that" and before.is_noun and "relcl" in (verb.dep, verb.head and verb.head.dep)


def _resolve_lead_in(clauses: list[Clause]) -> None:
    """What comes before a colon, and names nothing, belongs to both things if both come after."""
    lead, later = clauses[0], {clause.about for clause in clauses[1:]}
    is_lead_in = lead.words and lead.words[-1].low == ":" and not named_in(lead.words) and not lead.asides
    if is_lead_in and all((slot,) in later for slot in SLOTS):
        lead.about = SLOTS


def _resolve_nested(clause: Clause, state: Discourse) -> None:
    """A relative clause or a remark in brackets."""
    clause.about = clause.subject = clause.anchor.refers if clause.anchor else ()
    is_apposition = clause.verb is None and _opener(clause) in ARTICLES  # "X, a larger cousin of Y,"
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
        if _names_the_pair(clause.words[: clause.verb]):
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
    rivals = {slot for aside in clause.asides if aside.kind != "like" for slot in aside.slots}
    clause.about = (other(rivals.pop()),) if len(rivals) == 1 else state.topic or SLOTS
    if not subject:
        clause.subject = clause.about
        if state.previous and state.previous.sentence is clause.sentence and clause.verb is not None:
            clause.subject, clause.part = state.previous.subject, state.previous.part
    return _Basis.MENTION if any(aside.slots for aside in clause.asides) else _Basis.CONTEXT


def _mentioned(
    clause: Clause, subject: list[Word], named: tuple[Slot, ...], topic: tuple[Slot, ...], is_adjunct: bool
) -> tuple[Slot, ...]:
    """What a clause is about when X or Y is in it, but not as its subject."""
    words = clause.words
    first = next(i for i, word in enumerate(words) if word.refers)
    if _names_the_pair(words):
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


def _names_the_pair(words: list[Word]) -> bool:
    """As in "X and Y", "X, Y and Z", "X vs Y" and "tell X from Y"."""
    mentions = [i for i, word in enumerate(words) if word.refers]
    return any(
        words[i].refers != words[j].refers
        and j - i <= 5
        and any(w.low in COORDINATORS or w.low in ("vs", "versus", "/", "from") for w in words[i : j + 3])
        and not any(word.is_verb for word in words[i:j])
        for i, j in pairwise(mentions)
    )


def _follow_cues(clause: Clause, state: Discourse, is_first: bool, seen: set[str]) -> _Basis:
    """Move a clause that names nothing off the topic, if its words call for that."""
    words, subject = clause.words, subject_words(clause)
    is_tied = any(word.low in SINGULAR or word.low in ("they", "their", "them") for word in words)
    if _is_of_the_pair(clause) or (is_first and not is_tied and _starts_afresh(clause, state)):
        clause.about = SLOTS
    elif is_tied or len(state.topic) != 1 or not subject or clause.verb is None:
        return _Basis.CONTEXT
    elif not is_first and _contrasts(clause) and _is_a_kind(subject):
        clause.about = (other(state.topic[0]),)  # a name that escaped the mask
    elif is_first and _is_third_thing(clause, subject, seen):
        clause.about = ()
    else:
        return _Basis.CONTEXT
    clause.subject = clause.about if clause.subject else ()
    return _Basis.CUE


def _is_of_the_pair(clause: Clause) -> bool:
    words = clause.words
    if is_one_and_the_other(clause):
        return True
    for i, word in enumerate(words):
        if word.lemma in _OF_THE_PAIR and (word.lemma != "difference" or i <= (clause.verb or 0) + 5):
            return True
        if word.low in ("both", "neither") and clause.verb is not None:
            after, following = at(words, i + 1), words[i + 1 : i + 5]
            is_listing = word.dep != "dobj" and any(each.tag == "CC" for each in following)
            if not is_listing and (not after.is_noun or i < clause.verb) and after.low not in ("of", "to"):
                return True
        if word.low == "two" and at(words, i - 1).low == "the" and at(words, i - 2).low == "between":
            return True
    return False


def _starts_afresh(clause: Clause, state: Discourse) -> bool:
    """Whether this is a heading ("Diet:") or the next point of a list that goes through both things."""
    words, previous = clause.words, state.previous
    if words and words[-1].low == ":" and clause.verb is None and len(words) <= 5:
        return any(word.slot for word in clause.sentence.words)
    after_both = previous is not None and len(named_in(previous.sentence.words)) == 2
    return after_both and at(words, 0).low in _ENUMERATORS and at(words, 1).low == ","


def _is_a_kind(subject: list[Word]) -> bool:
    """Whether the subject is a bare name, and so no part of the thing under discussion."""
    is_bare = all(word.is_noun for word in subject)
    return is_bare and not any(word.lemma in LISTS["portions"] or word.lemma in NOUNS for word in subject)


def _is_third_thing(clause: Clause, subject: list[Word], seen: set[str]) -> bool:
    """Whether a sentence turns to something new by name, or defines it: "A sprocket is a wheel"."""
    name = subject[subject[0].low in ("a", "an") :]
    if not name or not _is_a_kind(name) or any(word.lemma in seen for word in name):
        return False
    verb = clause.verb or 0
    defines = clause.words[verb].low == "is" and at(clause.words, verb + 1).low in (*ARTICLES, "any")
    return defines or _turns(clause) or all(word.tag == "NNP" for word in subject)


def _may_point_ahead(clause: Clause) -> bool:
    """As in "Although it is small, Y bites" and "If it purrs, it is an X"."""
    words = [*clause.words, *(word for aside in clause.asides for word in aside.words)]
    if _opener(clause) not in _CATAPHORIC or any(word.slot or word.low == "both" for word in words):
        return False
    return at(subject_words(clause), 0).low in ("it", "its", "they", "their") and not is_reciprocal(clause)


def _resolve_backwards(earlier: Clause, later: Clause, basis: _Basis) -> None:
    """Settle a clause that opened the sentence without a mention, now that a later one has a topic."""
    opener = _opener(later)
    if _may_point_ahead(earlier):
        identifies = at(subject_words(later), 0).low in ("it", "they") and basis is _Basis.MENTION
        if (basis is _Basis.SUBJECT or identifies) and len(later.about) == 1 and opener not in COORDINATORS:
            earlier.about = earlier.subject = later.about
    elif _contrasts(later) and len(later.about) == 1:
        earlier.about = (other(later.about[0]),)
    elif opener not in COORDINATORS or len(earlier.about) != 1:
        earlier.about = later.about


def _resolve_opening(opening: list[Clause], clauses: list[Clause]) -> None:
    """An excerpt may start with "it" or "the system", before the thing is named."""
    first = next((clause for clause in clauses if len(clause.about) == 1), None)
    if not opening or first is None or _names_the_pair(first.sentence.words) or not _presupposes(opening[0]):
        return
    unlike = any(aside.kind == "unlike" for aside in first.asides)
    meant = other(first.about[0]) if unlike or _turns(first) else first.about[0]
    for clause in opening:
        if clause.about and not _is_of_the_pair(clause):
            clause.about = (meant,)


def _presupposes(clause: Clause) -> bool:
    subject = subject_words(clause)
    if clause.verb is None or any(word.low in _PAIR_WORDS for word in clause.sentence.words):
        return False
    is_definite = len(subject) == 2 and subject[0].low == "the" and subject[1].tag == "NN"
    takes_clause = any(word.low in ("to", "that") for word in clause.words[clause.verb : clause.verb + 5])
    return is_definite or (clause.words[0].low in ("it", "its") and not takes_clause)


def _contrasts(clause: Clause) -> bool:
    """Without a comma, "while" more often tells the time."""
    opener = _opener(clause)
    return opener == "whereas" or (opener == "while" and clause.words[0].low == ",")


def _turns(clause: Clause) -> bool:
    text = " ".join(word.low for word in clause.words[:10])
    return any(turn in text for turn in _TURNS)


def _opener(clause: Clause) -> str:
    return next((word.low for word in clause.words if word.low[0].isalpha()), "")
