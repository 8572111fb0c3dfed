"""Attributive comparatives, inside a name: "the much larger, sweeter Y", "its smaller cousin, the Y"."""

from collections.abc import Iterator

from guesstwo.kb.facts import Slot, other
from guesstwo.kb.language.scales import ADJECTIVES, LISTS, comparative_base
from guesstwo.kb.language.words import Word, at, mention_at, word_set
from guesstwo.kb.readers.spacy.clauses import Clause

_DEFINITE = word_set("the its their")
_REACH = 10  # words from the comparative to either end of its phrase


def find_attributives(clause: Clause) -> Iterator[tuple[Word, str, int, Slot]]:
    """Each such comparative's first word, its adjective, its sign, and the thing that it describes."""
    words = clause.sentence.words
    for word in (*clause.words, *(word for standard in clause.standards for word in standard.words)):
        after = at(words, word.index + 1)
        if word.low in ("more", "less"):
            adjective = after.low if after.is_adjective or after.low in ADJECTIVES else None
        else:
            adjective = comparative_base(word.low.removesuffix("-bodied").removesuffix("-body"))
        if adjective and (named := _described(words, word.index, clause)):
            yield word, adjective, -1 if word.low == "less" else 1, named


def _described(words: list[Word], i: int, clause: Clause) -> Slot | None:
    first = last = i
    while i - first < _REACH and _modifies(at(words, first - 1)):
        first -= 1
    while last - i < _REACH and _continues(words, last + 1):
        last += 1
    head, following, determiner = words[last], at(words, last + 1), at(words, first - 1)
    if head.is_noun and following.low in ("like", "such"):  # "larger cats such as Y"
        named = mention_at(words, last + 2 + (following.low == "such"))
        return named if named and clause.about == (other(named),) else None
    if determiner.low not in _DEFINITE:
        return None  # "a larger Y" is one Y among others
    if head.lemma in LISTS["kin"]:
        named = mention_at(words, last + 1 + (following.low == ","))
        is_rival = head.lemma == "counterpart" and determiner.tag == "PRP$" and len(clause.about) == 1
        return named or (other(clause.about[0]) if is_rival else None)
    owns = at(words, last + 2).is_noun and following.head is at(words, last + 2)  # "the larger X eggs"
    return None if owns or head.tag in (",", "CC") else following.slot


def _modifies(word: Word) -> bool:
    return not word.slot and (word.is_adjective or word.is_adverb or word.tag in (",", "CC", "VBN", "HYPH"))


def _continues(words: list[Word], i: int) -> bool:
    """Whether the word lies between a comparative and the end of its noun phrase."""
    word, before = at(words, i), words[i - 1]
    if word.slot or word.low == "such" or (before.is_noun and before.lemma in LISTS["kin"]):
        return False
    if before.is_noun and before.dep not in ("amod", "compound", "nmod"):
        return False
    return _modifies(word) or word.is_noun or (word.is_verb and word.dep == "amod")
