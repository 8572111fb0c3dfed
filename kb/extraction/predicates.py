"""The words between two names, and whether they say a comparison and nothing else."""

import re

from guesstwo.kb.extraction.sentences import OUTDOING
from guesstwo.kb.language.scales import ADJECTIVES, NOUNS, comparative_base
from guesstwo.kb.readers.spacy.words import Word, at, word_set

_REACH = 24  # words from the subject to the second name
_LINKING = word_set(
    "be have contain hold weigh cost live last run fly swim move travel grow taste stand remain become prove"
)
_HELPING = word_set("can do does tend tends to known considered")
_UNSURE = word_set(
    "no never sometimes occasionally rarely seldom hardly possibly probably once initially originally then "
    "necessarily likely apparently reportedly later earlier like rather different relatively comparatively"
)
_RATIOS = word_set("twice times half third quarter")


def marker(words: list[Word], start: int) -> int | None:
    """The word just before the second name: "than", the second "as", "outweighs", or "of" in a ratio."""
    lows = [word.low for word in words[start : start + _REACH]]
    for i, low in enumerate(lows):
        before = lows[max(0, i - 3) : i]
        if low == "than":
            return None if before[-1:] in (["rather"], ["other"]) else start + i
        if (
            (low == "as" and before[-2:-1] == ["as"] and before[-1] != "well")
            or (low == "as" and before[-2:-1] == ["same"] and before[-1] in NOUNS)
            or (
                low == "of"
                and len(before) == 3
                and before[0] in _RATIOS
                and before[1] == "the"
                and before[2] in NOUNS
            )
            or (low in ("to", "with") and before[-1:] == ["compared"])
            or re.fullmatch(OUTDOING, low)
        ):
            return start + i
    return None


def last_plain(said: list[Word]) -> list[Word]:
    """The words up to a marker if they are plain, or their last part: "is a metal and is harder than"."""
    if is_plain(said):
        return said
    finite = [i for i, word in enumerate(said) if word.is_finite]
    if (
        len(finite) == 2
        and finite[0] == 0
        and said[finite[1] - 1].low in ("and", "but")
        and said[0].tag != "MD"
    ):
        return said[finite[1] :] if is_plain(said[finite[1] :]) else []
    return []


def is_plain(said: list[Word]) -> bool:
    verb = next((i for i, word in enumerate(said) if not _helps(said, i)), None)
    if verb is None or len(said) > 14 or not _takes_comparison(said, verb):
        return False
    for i, word in enumerate(said):
        if word.low in _UNSURE or (word.low in ("always", "only", "even") and at(said, i - 1).low == "not"):
            return False
        if word.low in ("more", "less") and not _is_graded(said[i + 1 :], said[verb]):
            return False
        if verb < i < len(said) - 1 and not _qualifies(word, at(said, i - 1), said[i + 1]):
            return False
    return True


def is_past(said: list[Word]) -> bool:
    return any(word.tag == "VBD" for word in said[:3])


def text(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _helps(said: list[Word], i: int) -> bool:
    word, after = said[i], at(said, i + 1)
    is_passive = word.lemma == "be" and after.low in _HELPING and at(said, i + 2).low == "to"
    return (
        word.is_adverb or word.low in _HELPING or is_passive or (word.lemma == "have" and after.low == "been")
    )


def _takes_comparison(said: list[Word], i: int) -> bool:
    """With most verbs only amounts and speeds are safe: in "bought a larger house than Y", Y is a house."""
    verb, rest = said[i], said[i + 1 : -1]
    if {verb.lemma, verb.low, verb.low.removesuffix("s")} & _LINKING or re.fullmatch(OUTDOING, verb.low):
        return True
    if not verb.is_finite or not rest:
        return False
    degree = at(rest, len(rest) - 2)
    if rest[-1].is_noun:
        is_amount = degree.low in ("more", "less", "fewer") or (
            rest[-1].lemma in NOUNS and degree.tag == "JJR"
        )
        return is_amount and not any(word.is_noun and word.low != "times" for word in rest[:-1])
    return comparative_base(rest[-1].low) in ("fast", "slow") and all(word.is_adverb for word in rest[:-1])


def _is_graded(words: list[Word], verb: Word) -> bool:
    """Whether it is clear what "more" counts. It is not in "is more myth than" and "has more rural roads"."""
    first = at(words, 0)
    if first.low in ADJECTIVES or first.lemma in NOUNS:
        return True
    if verb.lemma == "be":
        return not first.is_noun
    return not (first.is_adjective and len(words) > 2)


def _qualifies(word: Word, before: Word, after: Word) -> bool:
    """Whether a word after the verb can belong to the comparison itself."""
    if word.low in ("as", "compared", "about", "around") or (word.low == "in" and after.lemma in NOUNS):
        return True
    if word.is_verb:
        return not word.is_finite and before.low in ("more", "less")
    if word.tag in ("IN", "TO", "PRP", "PRP$", "WDT", "WP", "WRB", "POS"):
        return False
    if word.low == "the" and before.tag == "CC":
        return False  # "is ugly and the lid not as tight as" has a new subject
    if word.text[0].isupper() and after.low != "than":
        return False
    return word.text[0].isalnum() or word.text in ",%"
