"""Standards of comparison, which bring in the other side: "than Y", "unlike Y", "as big as Y"."""

import re
from dataclasses import dataclass
from typing import Literal

from guesstwo.kb.facts import Slot
from guesstwo.kb.language.scales import LISTS, NOUNS, OUTDO
from guesstwo.kb.language.words import (
    ARTICLES,
    AUXILIARIES,
    COORDINATORS,
    Word,
    at,
    mention_at,
    word_set,
)

Kind = Literal["than", "compared", "unlike", "like", "instead"]

MULTIPLES = word_set("twice thrice double triple quadruple times x")
FRACTIONS = word_set("half third thirds quarter quarters fifth tenth hundredth fraction % percent")
ALIKE = word_set("same similar equal comparable identical")
SUBORDINATORS = word_set("while whereas although though because since when where if unless so until")
_OPENERS: dict[tuple[str, ...], Kind] = {
    ("rather", "than"): "instead", ("other", "than"): "instead", ("instead", "of"): "instead",
    ("as", "opposed", "to"): "unlike", ("in", "contrast", "to"): "unlike",
    ("in", "contrast", "with"): "unlike", ("contrary", "to"): "unlike", ("unlike",): "unlike",
    ("compared", "to"): "compared", ("compared", "with"): "compared", ("when", "compared", "to"): "compared",
    ("when", "compared", "with"): "compared", ("in", "comparison", "to"): "compared",
    ("in", "comparison", "with"): "compared", ("by", "comparison", "with"): "compared",
    ("relative", "to"): "compared", ("next", "to"): "compared", ("beside",): "compared",
    ("like",): "like", ("just", "like"): "like", ("as", "with"): "like",
    ("than",): "than",
}  # fmt: skip
_FIRST_WORDS = {opener[0] for opener in _OPENERS}
_MAY_OPEN = _FIRST_WORDS | ARTICLES | word_set("not then that to as of after by what")
_STOPS = word_set(", ; : . ! ? ( ) -- which who but yet than") | SUBORDINATORS
_LISTED = word_set("NN NNS NNP NNPS JJ JJR JJS DT PRP$")
_LISTING = word_set(", and or as like including")
_FRACTION = re.compile(r"\d+/\d+|(?:one|two|three)-(?:half|third|quarter|fifth|tenth)s?")


@dataclass(slots=True, eq=False)
class Standard:
    kind: Kind
    words: list[Word]

    @property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(dict.fromkeys(slot for word in self.words for slot in word.refers))


def is_ratio(word: Word) -> bool:
    if word.low.isalpha():
        return not word.slot and (word.low in MULTIPLES or word.low in FRACTIONS)
    return word.low == "%" or bool(_FRACTION.fullmatch(word.low))


def outdoes(words: list[Word], i: int) -> str | None:
    """The verb's lemma, if this word is one like "outweighs", whatever the tagger made of it."""
    low = words[i].low
    if low[:3] not in _OUTDO_STARTS or at(words, i - 1).tag in ("DT", "JJ", "PRP$"):
        return None
    verb = next((verb for verb in (words[i].lemma, low, low[:-1], low[:-2]) if verb in OUTDO), None)
    if verb == "beat" and any(word.low in ("you", "nothing") for word in words[max(0, i - 3) : i]):
        return None
    if verb == "tower" and at(words, i + 1).low not in ("over", "above"):
        return None
    return None if low == "dwarf" and not words[i].is_verb else verb


_OUTDO_STARTS = {verb[:3] for verb in OUTDO}


def find_standards(words: list[Word]) -> list[Standard]:
    standards = []
    i = 0
    while i < len(words):
        if opening := _opening(words, i):
            kind, length = opening
            end = _phrase_end(words, i + length)
            if end > i + length and (kind not in ("like", "instead") or any(w.slot for w in words[i:end])):
                standards.append(Standard(kind, words[i:end]))
                i = end
                continue
        i += 1
    return standards


def _opening(words: list[Word], i: int) -> tuple[Kind, int] | None:
    """The kind of standard that starts here, and how many words open it."""
    low = words[i].low
    if not (low in _MAY_OPEN or words[i].slot or (i and words[i - 1].low[:3] in _OUTDO_STARTS)):
        return None
    before, after = at(words, i - 1), at(words, i + 1)
    if low in _FIRST_WORDS:
        ahead = tuple(word.low for word in words[i : i + 3])
        for length in (3, 2, 1):
            if kind := _OPENERS.get(ahead[:length]):
                if (
                    kind == "than"
                    and before.low in ("more", "less")
                    and (after.tag in ("CD", "$") or is_ratio(after))
                    and not at(words, i + 2).slot
                ):
                    return None  # "more than five legs", "more than twice as big"
                if kind == "like" and before.low not in ("", ",", "and", "but"):
                    return None
                return kind, len(ahead[:length])
    if low == "not" and before.low == "," and after.slot and at(words, i + 2).low == ",":
        return "instead", 1  # "it is X, not Y, that is heavier"
    if low in ("then", "that", "to", "as", "of", "after") and _closes_comparison(words, i):
        return "than", 1
    if low == "by" and before.low == "only" and any(outdoes(words, j) for j in range(max(0, i - 4), i)):
        return "than", 1  # "exceeded in size only by Y"
    if i and outdoes(words, i - 1) and low not in ("in", "only"):
        return "than", int(low in ("by", "over", "above"))
    if is_ratio(before) and "what" in (low, after.low) and low in ("of", "what"):
        return "than", 1 + (low == "of")  # "twice what Y weighs"
    if is_ratio(before) and (words[i].slot or (low in ("of", *ARTICLES) and after.slot)):
        return "than", 0  # "twice Y's size"
    return None


def _closes_comparison(words: list[Word], i: int) -> bool:
    low, before = words[i].low, at(words, i - 1)
    earlier = words[max(0, i - 8) : i]
    if low == "then":  # a common slip for "than"
        return any(word.tag in ("JJR", "RBR") for word in earlier[-3:]) and before.tag not in (",", "CC")
    if low == "that":
        return is_ratio(before) and at(words, i + 1).low == "of"
    if low == "to" and [word.low for word in earlier[-2:]] == ["second", "only"]:
        return True
    if low == "after":
        return any(word.low == "second" for word in earlier)
    if low == "to":
        alike = any(word.low in ALIKE or word.low in ("superior", "inferior") for word in earlier[-4:])
        return alike and not at(words, i + 1).is_verb
    if low == "of":
        lead = [word for word in earlier[-5:-1] if word.low not in ("the", "of") and not word.is_adjective]
        last = at(lead, len(lead) - 1)
        measured = before.is_noun and any(word.low == "the" for word in earlier[-3:])
        tied = before.lemma in NOUNS and (last.lemma == "be" or last.low in ("about", "roughly"))
        return measured and (is_ratio(last) or tied)
    if before.tag in ("CC", ","):  # "as strong or as stiff"
        return False
    for j in range(len(earlier) - 2, -1, -1):
        if earlier[j].low == "same" or earlier[j + 1].low == "same":
            return True
        if earlier[j].low in ("as", "so"):
            degree = earlier[j + 1]
            return degree.is_adjective or degree.is_adverb or j + 2 == len(earlier)
    return False


def _phrase_end(words: list[Word], start: int) -> int:
    """Where the noun phrase that starts here ends: "the long handle of a Y", "Y does", "cats or X"."""
    if end := _list_end(words, start + (at(words, start).low in ("in", "by", "on", "for"))):
        return end
    clausal = at(words, start).tag == "PRP"  # "than it is in Y"
    for i in range(start, min(len(words), start + 12)):
        word, after = words[i], at(words, i + 1)
        if word.slot:
            return _mention_end(words, i + 1)
        if word.low == "," and words[i - 1].lemma in LISTS["kin"] and mention_at(words, i + 1):
            continue  # "its cousin, the Y"
        if (word.low == "like" or words[i - 1].low == "such") and i > start and mention_at(words, i + 1):
            continue  # "other metals like Y"
        if word.low in _STOPS or word.tag == "WDT" or (word.is_finite and not clausal):
            return i
        if word.low in COORDINATORS:
            mention = i + 1 + (after.low in ARTICLES)
            if not at(words, mention).slot or (
                word.low != "or" and at(words, mention + 1).tag not in ("", ".", ",")
            ):
                return i
        if i > start and word.tag in ("IN", "TO") and word.low not in ("of", "in", "on", "for", "from", "by"):
            return i
        if word.low in ("former", "latter"):
            return i + 1
    return min(len(words), start + 12)


def _list_end(words: list[Word], start: int) -> int | None:
    """The end of "the fox, the jackal and Y" or "oak, Y or ash", if no verb shows Y to be a subject."""
    end = start
    while end < start + 14 and (at(words, end).tag in _LISTED or at(words, end).low in _LISTING):
        end += 1
    mention = next((i for i in range(start, end) if words[i].slot), None)
    if mention is None:
        return None
    if mention + 1 == end:
        return end if at(words, end).tag in ("", ".", ":") else None
    # A list that goes on after the mention ends in "or N" or "and N".
    last = next((i for i in range(mention + 1, min(end - 1, mention + 6)) if words[i].tag == "CC"), None)
    if last is None or words[mention - 1].low != "," or not words[last + 1].is_noun or words[last + 1].slot:
        return None
    return last + 2 if at(words, last + 2).tag in ("", ".", ",", ":") else None


def _mention_end(words: list[Word], i: int) -> int:
    if at(words, i).low in ("'s", "'"):
        i += 1
        while at(words, i).is_adjective:
            i += 1
    while at(words, i).is_noun and not at(words, i).slot:
        i += 1
    if at(words, i).low in ("or", "and"):  # "than Y or ducks"
        last = i + 1 + (at(words, i + 1).low in ARTICLES)
        if at(words, last).is_noun and at(words, last + 1).tag in ("", ".", ",", ":"):
            return last + 1 if at(words, i).low == "or" or not words[last].slot else i
    if at(words, i).low in AUXILIARIES and at(words, i + 1).tag in ("", ".", ",", "CC", ":"):
        i += 1
    return i
