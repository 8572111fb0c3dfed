"""Cues that a clause leaves the thing under discussion: for the pair, the other one, or a third thing."""

from itertools import pairwise

from guesstwo.kb.facts import SLOTS, other
from guesstwo.kb.language.scales import LISTS, NOUNS
from guesstwo.kb.language.words import ARTICLES, COORDINATORS, Word, at, word_set
from guesstwo.kb.readers.spacy.anaphora import (
    SINGULAR,
    Discourse,
    is_one_and_the_other,
)
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.subjects import named_in, subject_words

OF_THE_PAIR = word_set(
    "difference distinction similarity interchangeable interchangeably synonymous synonym overlap"
)
_ENUMERATORS = word_set("first second third next finally lastly firstly secondly overall ultimately")
_TURNS = ("on the other hand", "in contrast", "by contrast", "conversely")


def shift_topic(clause: Clause, state: Discourse, is_first: bool, seen: set[str]) -> bool:
    """Move a clause that names nothing off the topic, if its words call for that."""
    words, subject = clause.words, subject_words(clause)
    is_tied = any(word.low in SINGULAR or word.low in ("they", "their", "them") for word in words)
    if is_of_the_pair(clause) or (is_first and not is_tied and _starts_afresh(clause, state)):
        clause.about = SLOTS
    elif is_tied or len(state.topic) != 1 or not subject or clause.verb is None:
        return False
    elif not is_first and contrasts(clause) and _is_a_kind(subject):
        clause.about = (other(state.topic[0]),)  # a name that escaped the mask
    elif is_first and _is_third_thing(clause, subject, seen):
        clause.about = ()
    else:
        return False
    clause.subject = clause.about if clause.subject else ()
    return True


def is_of_the_pair(clause: Clause) -> bool:
    words = clause.words
    if is_one_and_the_other(clause):
        return True
    for i, word in enumerate(words):
        if word.lemma in OF_THE_PAIR and (word.lemma != "difference" or i <= (clause.verb or 0) + 5):
            return True
        if word.low in ("both", "neither") and clause.verb is not None:
            after, following = at(words, i + 1), words[i + 1 : i + 5]
            is_listing = word.dep != "dobj" and any(each.tag == "CC" for each in following)
            if not is_listing and (not after.is_noun or i < clause.verb) and after.low not in ("of", "to"):
                return True
        if word.low == "two" and at(words, i - 1).low == "the" and at(words, i - 2).low == "between":
            return True
    return False


def names_the_pair(words: list[Word]) -> bool:
    """As in "X and Y", "X, Y and Z", "X vs Y" and "tell X from Y"."""
    mentions = [i for i, word in enumerate(words) if word.refers]
    return any(
        words[i].refers != words[j].refers
        and j - i <= 5
        and any(w.low in COORDINATORS or w.low in ("vs", "versus", "/", "from") for w in words[i : j + 3])
        and not any(word.is_verb for word in words[i:j])
        for i, j in pairwise(mentions)
    )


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
    """Whether a sentence turns to something new by name, or defines it: "A rivet is a bolt"."""
    name = subject[subject[0].low in ("a", "an") :]
    if not name or not _is_a_kind(name) or any(word.lemma in seen for word in name):
        return False
    verb = clause.verb or 0
    defines = clause.words[verb].low == "is" and at(clause.words, verb + 1).low in (*ARTICLES, "any")
    return defines or turns(clause) or all(word.tag == "NNP" for word in subject)


def contrasts(clause: Clause) -> bool:
    """Without a comma, "while" more often tells the time."""
    opener = opener_of(clause)
    return opener == "whereas" or (opener == "while" and clause.words[0].low == ",")


def turns(clause: Clause) -> bool:
    text = " ".join(word.low for word in clause.words[:10])
    return any(turn in text for turn in _TURNS)


def opener_of(clause: Clause) -> str:
    return next((word.low for word in clause.words if word.low[0].isalpha()), "")
