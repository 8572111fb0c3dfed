"""Orderings with no comparative in them: "tiny by comparison", "lacks the speed of Y", "is the fastest"."""

import re
from collections.abc import Iterator

from guesstwo.kb.facts import Slot, other
from guesstwo.kb.language.scales import ADJECTIVES, NOUNS, interpret, superlative_base
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.negation import is_denied
from guesstwo.kb.readers.spacy.words import Word, at, mention_at, noun_after

Implied = tuple[Word, str, int, str | None]  # a word of the claim, its scale, its sign and its aspect

_BY_COMPARISON = re.compile(r"\b(?:in|by) comparison\b(?! (?:to|with))", re.IGNORECASE)


def find_implied(clause: Clause) -> Iterator[Implied]:
    """What the clause implies of its subject, against the other thing."""
    if len(clause.subject) != 1:
        return
    words, rival = clause.words, other(clause.subject[0])
    part = clause.part.lemma if clause.part else None
    for i, word in enumerate(words):
        if word.lemma in NOUNS and not part and _falls_short(words, i, rival):
            yield word, NOUNS[word.lemma], -1, None
        elif not word.is_adjective or is_denied(words, i):
            continue
        elif (adjective := superlative_base(word.low)) and _heads_the_two(clause, i, rival):
            yield word, *interpret(adjective, part)
        elif word.low in ADJECTIVES and _is_relative(clause, i, rival):
            noun = noun_after(words, i + 1)
            names_kind = at(words, clause.verb or 0).lemma == "be" and at(words, i - 2).low in ("a", "an")
            yield word, *interpret(word.low, part if noun is None or names_kind else noun.lemma)


def _falls_short(words: list[Word], i: int, rival: Slot) -> bool:
    """As in "lacks the speed of Y", "has none of the speed of Y" and "cannot match the speed of Y"."""
    start = i - 1 - at(words, i - 1).is_adjective
    if at(words, start).low != "the" or at(words, i + 1).low != "of" or mention_at(words, i + 2) != rival:
        return False
    lead = at(words, start - 1)
    if lead.lemma in ("lack", "lacks", "without") or at(words, start - 2).low == "none":
        return not is_denied(words, start - 1)
    return lead.lemma in ("have", "match", "reach") and is_denied(words, start - 1)


def _heads_the_two(clause: Clause, i: int, rival: Slot) -> bool:
    """A superlative counts only where the other thing is in the running, and is not given the same one."""
    words, word = clause.sentence.words, clause.words[i]
    if at(words, word.index - 1).low != "the" or at(words, word.index - 2).lemma != "be":
        return False
    if any(w is not word and w.low == word.low and at(words, w.index - 1).low != "second" for w in words):
        return False
    rivals = [w for w in words if w.slot == rival]
    followed = any(w.low == "followed" for w in clause.words[i:])
    return bool(rivals) and (followed or not any(w in clause.words[i:] for w in rivals))


def _is_relative(clause: Clause, i: int, rival: Slot) -> bool:
    """Whether a plain adjective is meant against the other thing."""
    before, sentence = at(clause.words, i - 1), clause.sentence
    is_named = any(word.slot == rival for word in sentence.words)
    if before.low == "comparatively" or (before.low == "relatively" and is_named):
        return True
    is_predicate = at(clause.words, i - 1 - before.is_adverb).lemma == "be" and before.low not in (
        "more",
        "less",
    )
    return is_predicate and bool(_BY_COMPARISON.search(" ".join(word.text for word in clause.words)))
