"""Degrees of factuality, and how far in a sentence a cue can reach."""

from enum import IntEnum

from guesstwo.kb.language.words import Word, at, mention_at, word_set


class Factuality(IntEnum):
    """Where scopes overlap, the lowest holds."""

    UNCERTAIN = 0
    COUNTERFACT = 1  # "it is not true that ..."
    FACT = 2


Scope = tuple[int, int, Factuality]  # of `words[start:end]`
UNREAL = word_set("would might should could must may")
CONTRASTS = word_set("but yet while whereas although though")
_CONNECTIVES = CONTRASTS | word_set("and so because")


def main_clause(words: list[Word], i: int, joins: frozenset[str] = _CONNECTIVES) -> tuple[int, int]:
    """The bounds of the main clause around a word, with all that depends on it."""
    start, has_verb = 0, False
    for j, word in enumerate(words):
        before = at(words, j - 1).low
        if j > start and (
            before == ";"
            or (has_verb and before == ":")
            or (has_verb and word.low in joins and before != "as" and _has_own_verb(words, j))
        ):
            if j > i:
                return start, j
            start, has_verb = j, False
        has_verb = has_verb or word.is_finite
    return start, len(words)


def _has_own_verb(words: list[Word], join: int) -> bool:
    return any(word.is_finite for word in words[join + 1 : join + 7])


def last_pause(words: list[Word], start: int, i: int) -> int:
    """Where the remark that holds a word starts, if the clause has stated something before it."""
    verb = next((j for j in range(start, i) if words[j].is_finite), i)
    pauses = (j for j in range(verb + 2, i - 1) if words[j].tag in (",", "WDT", "WRB"))
    return max(pauses, default=start)


def subordinate_end(words: list[Word], i: int) -> int:
    """The end of a subordinate clause: the first stop after its verb."""
    verb = next((j for j in range(i, len(words)) if words[j].is_finite), len(words))
    return next((j + 1 for j in range(verb, len(words)) if words[j].low in ",;:)"), len(words))


def clause_at(words: list[Word], start: int, complete: bool = False) -> bool:
    """Whether a subject and its verb start here, with more after them if `complete`."""
    named = False
    for i in range(start, min(len(words), start + 9)):
        word = words[i]
        if word.is_finite or (word.tag == "VB" and words[i - 1].tag == "NNS"):
            return named and (not complete or at(words, i + 1).tag not in ("", ".", ",", "CC"))
        if word.tag in (",", ":", "WDT", "WP", "WRB", "TO") or (word.tag == "IN" and word.low != "of"):
            return False
        if word.tag == "CC" and not (at(words, i + 1).is_noun or mention_at(words, i + 1)):
            return False
        if word.tag == "PRP" and named:
            return False
        named = named or word.is_noun or word.tag in ("PRP", "EX") or word.low in ("both", "this", "these")
    return False
