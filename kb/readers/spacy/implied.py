"""Orderings with no comparative in them: "tiny by comparison", "lacks the speed of Y", "is the fastest"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from guesstwo.kb.facts import Slot, other
from guesstwo.kb.language.scales import ADJECTIVES, LISTS, NOUNS, interpret, superlative_base
from guesstwo.kb.language.words import Word, at, mention_at, noun_after
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.negation import is_denied

Implied = tuple[Word, str, int, str | None]  # a word of the claim, its scale, its sign and its aspect

_BY_COMPARISON = re.compile(r"\b(?:in|by) comparison\b(?! (?:to|with))", re.IGNORECASE)


def find_implied(clause: Clause) -> Iterator[Implied]:
    """What the clause implies of its subject, against the other thing."""
    if len(clause.subject) != 1:
        return
    words, rival = clause.words, other(clause.subject[0])
    part = clause.part.lemma if clause.part else None
    for i, word in enumerate(words):
        if word.lemma in NOUNS and not part and (_falls_short(words, i, rival) or _lacks(clause, i, rival)):
            yield word, NOUNS[word.lemma], -1, None
        elif sign := _rescaled(words, i, rival):
            yield word, "size", sign, None
        elif not word.is_adjective or is_denied(words, i):
            continue
        elif (adjective := superlative_base(word.low)) and (sign := _superlative(clause, i, rival)):
            scale, direction, aspect = interpret(adjective, part)
            yield word, scale, sign * direction, aspect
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
    return lead.lemma in ("have", "match", "reach", "near", "approach", "attain") and is_denied(
        words, start - 1
    )


def _lacks(clause: Clause, i: int, rival: Slot) -> bool:
    """As in "does not have the same sweetness as Y". "Is not the same size" orders nothing."""
    words = clause.words
    is_same = at(words, i - 1).low == "same" and at(words, i - 3).lemma in LISTS["having"]
    is_quality = words[i].low.endswith(("ness", "ity")) or words[i].low in ("power", "strength", "speed")
    return (
        is_same and is_quality and is_denied(words, i) and any(a.slots == (rival,) for a in clause.standards)
    )


def _rescaled(words: list[Word], i: int, rival: Slot) -> int:
    """The sign of "is a half-size Y" or "is a large version of Y"; 0 for other words."""
    low, after = words[i].low, at(words, i + 1)
    if at(words, i - 1).low not in ("a", "an") or is_denied(words, i):
        return 0
    if after.low == "version" and mention_at(words, i + 3) == rival and low in ADJECTIVES:
        return ADJECTIVES[low][1] if ADJECTIVES[low][0] == "size" else 0
    is_copy = after.slot == rival or (after.low == "version" and mention_at(words, i + 3) == rival)
    equates = any(word.lemma == "be" or word.low == "as" for word in words[max(0, i - 4) : i])
    return (low in LISTS["augmentatives"]) - (low in LISTS["diminutives"]) if is_copy and equates else 0


def _superlative(clause: Clause, i: int, rival: Slot) -> int:
    """A superlative counts only where the other thing is in the running, and is not given the same one."""
    words, word = clause.sentence.words, clause.words[i]
    verb = word.index - 1 - (at(words, word.index - 1).low == "the")
    rivals = [w for w in words if w.slot == rival]
    if any(w.low in ("after", "behind", "except") and mention_at(words, w.index + 1) == rival for w in words):
        return -1 if at(words, verb).lemma == "be" else 0  # "after Y, X is the largest"
    if any(w is not word and w.low == word.low and at(words, w.index - 1).low != "second" for w in words):
        return 0
    if at(words, verb).lemma != "be":
        return 0
    if any(w.low == "both" for w in words[:verb]) and at(words, word.index + 1).low in ("", ".", "!"):
        return 1  # "both are loud, but X is the loudest"
    followed = any(w.low == "followed" for w in clause.words[i:])
    return int(bool(rivals) and (followed or not any(w in clause.words[i:] for w in rivals)))


def find_elided(clause: Clause) -> Iterator[tuple[Word, str, int, Slot]]:
    """The word, adjective, sign and holder of "X is salty, but less so than Y" or "and Y even more so"."""
    words = clause.sentence.words
    for word, after in pairwise(clause.words):
        if word.low not in ("more", "less") or after.low != "so" or is_denied(words, word.index):
            continue
        adjectives = (
            superlative_base(w.low) or w.low for w in reversed(words[: word.index]) if w.is_adjective
        )
        adjective = next((each for each in adjectives if each in ADJECTIVES), None)
        against = [standard.slots for standard in clause.standards if standard.kind == "than"]
        named = next((w.slot for w in words[max(0, word.index - 3) : word.index] if w.slot), None)
        if adjective and len(against) == 1 and len(against[0]) == 1:
            yield word, adjective, 1 if word.low == "more" else -1, other(against[0][0])
        elif adjective and named and not against:
            yield word, adjective, 1 if word.low == "more" else -1, named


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
