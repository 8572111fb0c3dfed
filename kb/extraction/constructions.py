"""Comparative constructions, found from their degree word: "faster ... than", "as big as", "superior to"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guesstwo.kb.extraction.sentences import OUTDOING, RATIOS
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.language.scales import ADJECTIVES, LISTS, NOUNS, comparative_base
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, Word, at, word_set

_REACH = 12  # words from a degree to its marker
_SIGNS = word_set("more less fewer")
_WITH_TO = word_set("superior inferior preferable")
_OPTIONS = word_set("alternative choice option replacement substitute")
_COMPARED = (
    ("compared", "to"), ("compared", "with"), ("compared", "against"), ("in", "comparison", "to"),
    ("in", "comparison", "with"),
)  # fmt: skip
_NOT_DEGREES = word_set("rather other later earlier sooner further former latter longer-term")
_BREAKS = word_set("; : -- ( ) . than because while whereas although though which who if when so")
_MODIFIERS = word_set(
    "a an the bit lot lots little much far way times deal great good whole heck hell of tad touch ton tons "
    "orders order magnitude % percent x about over even many miles so soo sooo soooo all thousands hundreds"
)


class Construction(NamedTuple):
    """`words[degree:end]` say the comparison; its standard starts at `standard`, if one is given."""

    degree: int
    end: int
    marker: str  # as the reader should see it
    standard: int | None


def find_constructions(words: list[Word]) -> Iterator[Construction]:
    """Those with a standard, and then the comparatives that have none."""
    taken: set[int] = set()
    for i in range(len(words)):
        if found := _marked(words, i):
            taken.update(range(degree_start(words, found.degree), found.end))
            yield found
    for i, word in enumerate(words):
        if i not in taken and is_degree(words, i) and word.low != "fewer":
            end = _phrase_end(words, i)
            taken.update(range(i, end))
            yield Construction(i, end, "than", None)
    if text(words[:2]).lower() in ("compared to", "compared with") and not taken:  # "..., foxes are small"
        last = len(words) - 1 - (not words[-1].low.isalpha())
        if words[last].low in ADJECTIVES:
            yield Construction(last, last + 1, "compared to", None)


def is_degree(words: list[Word], i: int) -> bool:
    word = at(words, i)
    if word.low in _NOT_DEGREES or not word.text.islower() or at(words, i - 1).low in _SIGNS:
        return False
    if word.low == "lower" and at(words, i - 2).low == "upper":
        return False
    if word.low in _SIGNS or word.low in _WITH_TO:
        return at(words, i + 1).low != "or" and at(words, i - 1).low != "once"
    return word.tag in ("JJR", "RBR") or (at(words, i + 1).low == "than" and bool(comparative_base(word.low)))


def degree_start(words: list[Word], i: int) -> int:
    """Where the degree's phrase starts, with its modifiers and any degrees listed before it."""
    while True:
        while _modifies(words, i - 1):
            i -= 1
        join = i - 1 - (at(words, i - 1).tag == "CC" and at(words, i - 2).low == ",")
        if at(words, join).tag not in ("CC", ","):
            return i
        earlier = next((j for j in range(join - 1, max(0, join - 5), -1) if is_degree(words, j)), None)
        if earlier is None or _phrase_end(words, earlier, listed=False) != join:
            return i
        i = earlier


def _modifies(words: list[Word], i: int) -> bool:
    word = at(words, i)
    if word.low == "," and at(words, i - 1).low == at(words, i + 1).low:
        return True  # "much, much"
    if word.low in ("to", "-", "or"):  # "10 to 100 times"
        return at(words, i - 1).tag == "CD" and at(words, i + 1).tag == "CD"
    if word.low in ("at", "least"):
        return "at least" in (text(words[i : i + 2]), text(words[i - 1 : i + 1]))
    if word.low in ("of", "over", "about"):
        return at(words, i - 1).low in _MODIFIERS or at(words, i + 1).low[:1].isdigit()
    is_figure = word.tag == "CD" or word.low[:1].isdigit()
    if is_figure and at(words, i - 1).text[:1].isupper() and at(words, i + 1).low not in _MODIFIERS:
        return False  # "Windows 7 faster"
    is_unit = word.is_noun and (at(words, i - 1).tag == "CD") and at(words, i - 2).text.islower()
    is_adverb = word.is_adverb and word.text.islower() and i > 0
    return is_adverb or is_figure or is_unit or (word.low in _MODIFIERS and i > 0) or word.low == "no"


def _phrase_end(words: list[Word], i: int, listed: bool = True) -> int:
    """The end of "more stable", "a better tool", "easier to use" and, if `listed`, "faster and cheaper"."""
    end = i + 1
    while at(words, end).tag in ("JJ", "VBN", "RB") and end == i + 1 and words[i].low in _SIGNS | {"better"}:
        end += 1
    end += end > i + 1 and words[end - 1].is_adverb and at(words, end).tag in ("JJ", "VBN")
    while at(words, end).is_noun and words[end].text.islower():
        end += 1
    if at(words, end).low == "to" and at(words, end + 1).tag == "VB":
        end += 2
    if listed and at(words, end).tag in ("CC", ",") and at(words, end).low != "but":
        following = next((j for j in range(end + 1, end + 5) if is_degree(words, j)), None)
        if following and degree_start(words, following) <= i:
            return _phrase_end(words, following)
    return end


def _marked(words: list[Word], i: int) -> Construction | None:
    """The construction whose marker starts at this word."""
    low, before = words[i].low, at(words, i - 1)
    if low == "than" and before.low not in ("rather", "other"):
        return _after_degree(words, i, i + 1, _REACH)
    if low in ("then", "that") and before.tag not in (",", "CC", "VB"):  # slips for "than"
        is_slip = low == "then" or (is_degree(words, i - 1) and at(words, i + 2).tag in ("", ".", ","))
        is_name = low == "then" and not any(
            word.is_verb or word.tag == "PRP" for word in words[i + 1 : i + 5]
        )
        return _after_degree(words, i, i + 1, 7 if is_name else 3) if is_slip else None
    if low in ("to", "over") and at(words, i + 1).tag != "VB":
        found = _after_degree(words, i, i + 1, 3)
        is_option = before.lemma in _OPTIONS and (low == "over" or before.lemma not in ("choice", "option"))
        return found if found and (is_option or words[found.degree].low in _WITH_TO) else None
    if words[i].text != low and at(words, i - 2).low == "a" and is_degree(words, i - 1):  # "is a better Java"
        is_whole = at(words, i + 1).tag not in ("NN", "NNS", "NNP", "POS") and before.low not in _SIGNS
        return Construction(i - 1, i, "than", i) if is_whole and _is_predicate(words, i - 2) else None
    if low == "as":
        return _equative(words, i)
    if low == "of" and at(words, i - 3).low in RATIOS and at(words, i - 2).low == "the":
        return Construction(i - 3, i, "of", i + 1) if before.low in NOUNS else None
    ahead = tuple(word.low for word in words[i : i + 3])
    if length := next((len(lead) for lead in _COMPARED if ahead[: len(lead)] == lead), 0):
        end = i - (before.low in ("when", "as"))
        end -= at(words, end - 1).low == ","
        if at(words, end - 1).low in ADJECTIVES and at(words, end - 2).low not in _SIGNS:
            return Construction(end - 1, end, "compared to", i + length)
        return _after_degree(words, end, i + length, 5)
    if (
        re.fullmatch(OUTDOING, low)
        and low != "dwarf"
        and words[i].text.islower()
        and before.tag not in ("DT", "JJ", "PRP$", "IN")
    ):
        return Construction(i, i + 1, "", i + 1)
    return None


def _is_predicate(words: list[Word], i: int) -> bool:
    return at(words, i - 1 - at(words, i - 1).is_adverb).lemma == "be"


def _after_degree(words: list[Word], end: int, standard: int, reach: int) -> Construction | None:
    for i in range(end - 1, max(-1, end - 1 - reach), -1):
        if is_degree(words, i) or (i == end - 1 and _is_unknown_comparative(words, i)):
            return Construction(i, end, "than", standard)
        if words[i].low in _BREAKS or _is_verb(words, i):
            break
    return None


def _is_verb(words: list[Word], i: int) -> bool:
    """Not "support" in "better tool support than", whatever the tagger says."""
    is_sure = words[i].low in AUXILIARIES or at(words, i - 1).tag in ("PRP", "CC", "WDT")
    return words[i].is_finite and is_sure


def _is_unknown_comparative(words: list[Word], i: int) -> bool:
    """As in "dafter than", but not "more water than"."""
    word = words[i]
    if at(words, i + 1).low != "than" or not word.low.endswith("er") or word.low in _NOT_DEGREES:
        return False
    return word.text.islower() and not any(is_degree(words, j) for j in range(max(0, i - 5), i))


def _equative(words: list[Word], i: int) -> Construction | None:
    before = at(words, i - 1)
    if at(words, i - 2).low == "same" and before.low in NOUNS:
        return Construction(i - 2, i, "as", i + 1)
    for start in range(i - 2, max(-1, i - 6), -1):
        if words[start].low == "as":
            graded = words[start + 1]
            is_idiom = graded.low in LISTS["not_equatives"] or (graded.low == "well" and start == i - 2)
            is_plain = (
                start == i - 2 or graded.low in ("much", "many") or words[start + 2].low in (*ARTICLES, "to")
            )
            is_graded = graded.is_adjective or graded.is_adverb
            return Construction(start, i, "as", i + 1) if is_graded and is_plain and not is_idiom else None
    return None
