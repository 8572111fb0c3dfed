"""Factuality: whether a writer vouches for some words, calls them false, or leaves them open.

A cue (a question, a condition, a wish, a report, a hedge) has a scope, and only words outside every scope are
facts. `read`, `train` and `kb learn` all go by `assess`, and by `refutations.py` for cues in other sentences.
"""

import itertools
import re
from collections.abc import Iterator

from guesstwo.kb.language.attitudes import ATTITUDES, EVIDENCE, MISTAKENLY, NOTIONS, REPORTS, attitude_scopes
from guesstwo.kb.language.scopes import (
    CONTRASTS,
    UNREAL,
    Factuality,
    Scope,
    clause_at,
    last_pause,
    main_clause,
    subordinate_end,
)
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, Word, at, mention_at, word_set

_CONDITIONS = word_set("if unless suppose supposing assuming imagine pretend")
_CONDITION_PHRASES = ("provided that ", "only when ", "as though ", "as long ", "in case ")
_RELEVANCE = word_set("want need like prefer ask compare look mean care wonder notice remember")
_HEDGES = word_set(
    "maybe perhaps possibly allegedly supposedly reportedly purportedly ideally hypothetically"
)
_HEDGE_PHRASES = ("in theory ", "according to ")
_RUMOURED = word_set("said rumoured rumored alleged claimed reputed purported supposed")  # "is said to be"
_REASONS = word_set("because since as")
_NEVER = ("no way ", "no sense ", "no point ", "no means ", "no circumstances ", "no case ")
_TRIGGERS = (
    _CONDITIONS
    | _HEDGES
    | _RUMOURED
    | MISTAKENLY
    | word_set("provided only as in according no nobody not impossible has would when whenever but whether")
)
_RETRACTION = re.compile(r"but (?:it|they) (?:really |actually )?(?:is|'s|are|does|do) not(?: [.!])?")
_THE_MORE_THE_MORE = re.compile(
    r"(?:^|, )the (?:\w+er|more|less) (?!of |one ).*, the (?:\w+er|more|less)\b(?! [xy]\b)"
)


def assess(words: list[Word]) -> list[Factuality]:
    """The factuality of each word of a tagged sentence."""
    verdicts = [Factuality.FACT] * len(words)
    for start, end, verdict in _scopes(words):
        verdicts[start:end] = [min(verdict, earlier) for earlier in verdicts[start:end]]
    return verdicts


def asserted(words: list[Word]) -> Iterator[list[Word]]:
    """Each stretch of a tagged sentence that its writer vouches for."""
    for verdict, run in itertools.groupby(zip(words, assess(words), strict=True), key=lambda pair: pair[1]):
        if verdict is Factuality.FACT:
            yield [word for word, _ in run]


def is_unreal(words: list[Word], index: int) -> bool:
    """Whether a comparison here stands under "would be" or "must be". "May be ..., but" concedes a fact."""
    finite = next((i for i in range(index - 1, -1, -1) if words[i].is_finite), -1)
    modal = at(words, finite).low
    if modal in ("may", "might") and any(word.low in ("but", "yet", "while") for word in words):
        return False
    if modal in ("could", "would") and at(words, finite + 1).low in ("never", "not"):
        return False
    return modal in UNREAL and any(word.low in ("be", "have") for word in words[finite:index])


def _scopes(words: list[Word]) -> Iterator[Scope]:
    if _is_question(words) or _is_correlative(words):
        yield 0, len(words), Factuality.UNCERTAIN
        return
    if at(words, 0).low in ("for", "to") and at(words, 1).tag == "NNP" and at(words, 2).low == ",":
        yield *main_clause(words, 0), Factuality.UNCERTAIN  # "For Plato, ..."
    for i, word in enumerate(words):
        if word.low in _TRIGGERS:
            yield from _triggered(words, i)
        if word.lemma in ATTITUDES:
            yield from attitude_scopes(words, i)


def _triggered(words: list[Word], i: int) -> Iterator[Scope]:
    """The scope of a conjunction, an adverb or a set phrase that starts here."""
    word, before, after = words[i], at(words, i - 1), at(words, i + 1)
    ahead = "".join(f"{each.low} " for each in words[i : i + 3])
    if word.low in _CONDITIONS or ahead.startswith(_CONDITION_PHRASES):
        yield from _condition(words, i)
    elif word.low in _HEDGES or ahead.startswith(_HEDGE_PHRASES):
        yield from _hedge(words, i)
    elif word.low == "whether" and after.low not in ("by", "with"):
        yield (
            main_clause(words, i)[0] if before.is_verb else i,
            subordinate_end(words, i),
            Factuality.UNCERTAIN,
        )
    elif word.low in ("when", "whenever") and i == 0 and mention_at(words, 1) and clause_at(words, 1):
        if (end := subordinate_end(words, i)) < len(words):
            yield i, end, Factuality.UNCERTAIN
    elif word.low == "but" and _RETRACTION.fullmatch(" ".join(each.low for each in words[i:])):
        yield main_clause(words, i - 1)[0], len(words), Factuality.COUNTERFACT
    elif ahead.startswith(("would be ", "would have ")) or (word.low in _RUMOURED and after.low == "to"):
        yield i, main_clause(words, i)[1], Factuality.UNCERTAIN
    elif word.low in MISTAKENLY and after.tag == "VBN":
        yield i, main_clause(words, i)[1], Factuality.COUNTERFACT
    elif (verdict := _of_whole_clause(words, i, ahead)) is not None:
        yield *main_clause(words, i), verdict


def _of_whole_clause(words: list[Word], i: int, ahead: str) -> Factuality | None:
    """As in "in no sense", "nobody would say", "it is not that" and "legend has it"."""
    if ahead.startswith(("impossible for ", "impossible that ")):
        return Factuality.COUNTERFACT
    if ahead.startswith((*_NEVER, "nobody ", "no one ")):
        if any(word.is_verb or word.is_noun for word in words[main_clause(words, i)[0] : i]):
            return None
        agrees = any(word.lemma in REPORTS or word.low == "call" for word in words[i : i + 5])
        return Factuality.COUNTERFACT if agrees or ahead.startswith(_NEVER) else Factuality.UNCERTAIN
    if ahead.startswith(("not that ", "not like ")) and at(words, i - 2).low == "it":
        return Factuality.UNCERTAIN if clause_at(words, i + 2) else None
    return Factuality.UNCERTAIN if ahead.startswith("has it ") and words[i - 1].lemma in NOTIONS else None


def _is_question(words: list[Word]) -> bool:
    """People leave the question mark out of "is X bigger" and "do cats run faster"."""
    if next((word.low for word in reversed(words) if word.low not in "\"')!"), "") == "?":
        return True
    first = next((i for i, word in enumerate(words) if word.low[0].isalpha()), 0)
    first += at(words, first).low in ("why", "how")
    if at(words, first).low not in AUXILIARIES:
        return False
    subject = first + 1 + (at(words, first + 1).low == "not")
    if mention_at(words, subject) or at(words, subject).low in ("it", "they"):
        return True
    subject += at(words, subject).low in ARTICLES
    return at(words, subject).is_noun and at(words, subject + 1).tag in ("JJR", "RBR", "VB", "VBP")


def _is_correlative(words: list[Word]) -> bool:
    """As in "the faster X goes, the more it burns"."""
    if not any(word.low == "," and after.low == "the" for word, after in itertools.pairwise(words)):
        return False
    return bool(_THE_MORE_THE_MORE.search(" ".join(word.low for word in words).replace(" ,", ",")))


def _condition(words: list[Word], i: int) -> Iterator[Scope]:
    """Both the condition and what hangs on it."""
    word, before, after = words[i], at(words, i - 1), at(words, i + 1)
    if after.low == "long" and not (at(words, i + 2).low == "as" and clause_at(words, i + 3, complete=True)):
        return  # "twice as long as Y is"
    if word.low == "if" and (before.low == "even" or after.low in ("anything", "not", "any")):
        return
    if word.low in ("suppose", "imagine", "pretend") and before.tag in ("PRP", "MD", "TO"):
        return
    start, end = main_clause(words, i)
    if before.low == "as" or (word.low == "as" and after.low == "though"):
        yield i, end, Factuality.UNCERTAIN
    elif after.low == "you" and any(w.lemma in _RELEVANCE and w.is_verb for w in words[i + 2 : i + 5]):
        yield (
            i,
            subordinate_end(words, i),
            Factuality.UNCERTAIN,
        )  # "if you want speed, X is faster" holds either way
    elif not any(earlier.is_finite for earlier in words[start:i]):
        consequent = min(subordinate_end(words, i), end - 1)
        yield start, main_clause(words, consequent, CONTRASTS | _REASONS)[1], Factuality.UNCERTAIN
    else:
        # In "is small, and stings if touched", the condition reaches back over one verb only.
        pauses = [j for j in range(start, i - 1) if _adds_predicate(words, j)]
        yield i if before.low == "(" else max(pauses, default=start), end, Factuality.UNCERTAIN


def _adds_predicate(words: list[Word], i: int) -> bool:
    """As in ", and cheap", ", eats leaves", ", then curls up", "that stings" and "than Y and sweeter"."""
    if words[i].low == ",":
        return words[i + 1].is_finite or words[i + 1].low == "then"
    goes_on = words[i - 1].low == "," or words[i + 1].is_finite or at(words, i - 2).low == "than"
    return words[i].tag in ("CC", "WDT") and goes_on


def _hedge(words: list[Word], i: int) -> Iterator[Scope]:
    """What follows "perhaps" or "according to", and what comes before if nothing does."""
    start, end = main_clause(words, i)
    if at(words, i + 1).tag in ("CD", "$") or at(words, i + 1).low in ("twice", "half", "double"):
        return  # "weighs perhaps ten times as much" hedges only the figure
    if words[i].low == "according":
        if at(words, i - 1).is_verb or any(word.lemma in EVIDENCE for word in words[i : i + 6]):
            return  # "vary according to"
        trails = at(words, i - 1).low == ","
    else:
        trails = not any(word.low[0].isalnum() for word in words[i + 1 + (words[i].low == "in") : end])
        if trails and at(words, i - 1).low != ",":  # "is a cake, with cherries maybe"
            start = last_pause(words, start, i)
        elif at(words, i - 1).tag == "CC" and not clause_at(words, i + 1):  # "and maybe nuts, and is sweet"
            end = next(
                (j for j in range(i + 2, end) if words[j].tag == "CC" and words[j - 1].low == ","), end
            )
    yield start if trails else i, end, Factuality.UNCERTAIN
