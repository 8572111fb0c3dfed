"""Cataphora: clauses that come before the mention that settles what they are about."""

from guesstwo.kb.facts import SLOTS, other
from guesstwo.kb.language.words import COORDINATORS, at, word_set
from guesstwo.kb.readers.spacy.anaphora import (
    is_reciprocal,
)
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.subjects import named_in, subject_words
from guesstwo.kb.readers.spacy.topic_shifts import (
    OF_THE_PAIR,
    contrasts,
    is_of_the_pair,
    names_the_pair,
    opener_of,
    turns,
)

_CATAPHORIC = word_set("although though while because since despite as if")
_PAIR_WORDS = OF_THE_PAIR | word_set("both two them these each")


def may_point_ahead(clause: Clause) -> bool:
    """As in "Although it is small, Y bites" and "If it purrs, it is an X"."""
    words = [*clause.words, *(word for standard in clause.standards for word in standard.words)]
    if opener_of(clause) not in _CATAPHORIC or any(word.slot or word.low == "both" for word in words):
        return False
    return at(subject_words(clause), 0).low in ("it", "its", "they", "their") and not is_reciprocal(clause)


def resolve_backwards(earlier: Clause, later: Clause, by_subject: bool) -> None:
    """Settle a clause that opened the sentence without a mention, now that a later one has a topic."""
    opener = opener_of(later)
    if may_point_ahead(earlier):
        identifies = at(subject_words(later), 0).low in ("it", "they") and not later.subject
        if (by_subject or identifies) and len(later.about) == 1 and opener not in COORDINATORS:
            earlier.about = earlier.subject = later.about
    elif contrasts(later) and len(later.about) == 1:
        earlier.about = (other(later.about[0]),)
    elif opener not in COORDINATORS or len(earlier.about) != 1 or at(earlier.words, 0).low == "it":
        earlier.about = later.about


def resolve_lead_in(clauses: list[Clause]) -> None:
    """What comes before a colon, and names nothing, belongs to both things if both come after."""
    lead, later = clauses[0], {clause.about for clause in clauses[1:]}
    is_lead_in = lead.words and lead.words[-1].low == ":" and not named_in(lead.words) and not lead.standards
    if is_lead_in and all((slot,) in later for slot in SLOTS):
        lead.about = SLOTS


def resolve_opening(opening: list[Clause], clauses: list[Clause]) -> None:
    """An excerpt may start with "it" or "the system", before the thing is named."""
    first = next((clause for clause in clauses if len(clause.about) == 1), None)
    if not opening or first is None or names_the_pair(first.sentence.words) or not _presupposes(opening[0]):
        return
    unlike = any(standard.kind == "unlike" for standard in first.standards)
    meant = other(first.about[0]) if unlike or turns(first) else first.about[0]
    for clause in opening:
        if clause.about and not is_of_the_pair(clause):
            clause.about = (meant,)


def _presupposes(clause: Clause) -> bool:
    subject = subject_words(clause)
    if clause.verb is None or any(word.low in _PAIR_WORDS for word in clause.sentence.words):
        return False
    is_definite = len(subject) == 2 and subject[0].low == "the" and subject[1].tag == "NN"
    takes_clause = any(word.low in ("to", "that") for word in clause.words[clause.verb : clause.verb + 5])
    return is_definite or (clause.words[0].low in ("it", "its") and not takes_clause)
