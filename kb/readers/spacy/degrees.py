"""Phrases of degree in a clause: "sweeter", "less fat", "twice as long", "the same size", "outweighs"."""

from collections.abc import Iterator
from dataclasses import dataclass

from guesstwo.kb.language.scales import (
    ADJECTIVES,
    LISTS,
    NOUNS,
    OUTDO,
    VERBS,
    adverb_base,
    comparative_base,
    superlative_base,
)
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.negation import is_denied
from guesstwo.kb.readers.spacy.standards import ALIKE, FRACTIONS, MULTIPLES, is_ratio, outdoes

_SIGNS = {"more": 1, "less": -1, "fewer": -1, "most": 1, "least": -1}
_UNGRADED = word_set(
    "so or like likely importantly specifically generally precisely recently than other such"
)
_MEASURING = word_set("be have grow reach stand measure get")
_LIST_JOINS = word_set(", and or nor")


@dataclass(slots=True)
class Degree:
    """`clause.words[first : last + 1]` give something more (1), less (-1) or as much (0) of a quality."""

    first: int
    last: int
    sign: int
    adjective: str | None = None  # "sweet"
    noun: str | None = None  # "fat" in "less fat"; with neither, the verb gives the scale: "costs more"
    needs_standard: bool = False  # "as big" says nothing without "as Y"
    deniable: bool = True  # False once a negation has been taken into the sign


def find_degrees(clause: Clause) -> list[Degree]:
    words = clause.words
    found: list[Degree] = []
    for i in range(len(words)):
        if not found or i > found[-1].last:
            found += _degrees_at(clause, i)
    if not found and any(standard.kind in ("compared", "unlike") for standard in clause.standards):
        found += _plain(clause)
    return found


def _degrees_at(clause: Clause, i: int) -> Iterator[Degree]:
    words = clause.words
    word = words[i]
    low = word.low
    if low in ("more", "less", "fewer"):
        yield from _more(words, i)
    elif low in ("as", "so"):
        yield from _as(clause, i)
    elif low == "second" and any(a.words[0].low in ("to", "after") and a.slots for a in clause.standards):
        yield from _second(words, i)
    elif low in ("most", "least") or superlative_base(low):
        if _of_the_two(clause.sentence.words):
            adjective = superlative_base(low) or at(words, i + 1).low
            yield Degree(i, i + (low in _SIGNS), _SIGNS.get(low, 1), adjective)
    elif base := _comparative(clause, i):
        yield Degree(i, i, 1, base)
    elif "-" in low and (base := comparative_base(low.partition("-")[0])):
        rest = low.partition("-")[2]  # "longer-lived", "thicker-skinned", "sweeter-tasting"
        if f"{base}-{rest}" in ADJECTIVES or rest in (
            "sized",
            "bodied",
            "body",
            "tasting",
            "moving",
            "weight",
        ):
            yield Degree(i, i, 1, f"{base}-{rest}" if f"{base}-{rest}" in ADJECTIVES else base)
        elif rest in ("priced", "cost", "colored", "coloured"):
            yield Degree(i, i, 1, {"high": "dear", "low": "cheap", "light": "pale"}.get(base, base))
    elif low == "miniature" and any(later.slot for later in words[i + 1 : i + 5]):
        yield Degree(i, i, 1, low)
    elif low in ALIKE or low == "equally":
        yield from _alike(words, i)
    elif verb := outdoes(clause.sentence.words, word.index):
        scale, sign = OUTDO[verb]
        scale = scale or next((NOUNS[w.lemma] for w in words[i + 1 : i + 5] if w.lemma in NOUNS), "")
        passive = any(
            standard.words[0].low == "by" and standard.words[0].start > word.start
            for standard in clause.standards
        )
        if scale:
            yield Degree(i, i, -sign if passive else sign, noun=scale, needs_standard=True)
    elif is_ratio(word):
        yield from _ratio(clause, i)
    elif word.lemma in NOUNS and at(words, i - 1).low == "the" and _standard_after(clause, word) == "of":
        yield Degree(i - 1, i, 0, noun=word.lemma, needs_standard=True)  # "is the size of Y"


def _comparative(clause: Clause, i: int) -> str | None:
    word, before = clause.words[i], at(clause.words, i - 1)
    than = _standard_after(clause, word) == "than"
    if word.low in ("superior", "inferior"):
        return comparative_base(word.low) if _standard_after(clause, word) else None
    if not than and _is_noun(clause.words, i):
        return None
    if word.low == "lesser":
        return "low" if than else None
    if "-" in word.low or (word.tag not in ("JJR", "RBR") and not than):
        return None
    if word.low == "longer" and before.low in ("no", "any") and not than:
        return None
    if word.low in ("further", "later", "earlier", "rather", "other") and not than:
        return None
    # A word that the lists lack needs a "than" to vouch for it: "dafter than", but not "more water than".
    if word.tag in ("JJR", "RBR"):
        sure = any(standard.words[0].low == "than" for standard in clause.standards) and before.tag != "DT"
    else:
        sure = not any(earlier.low in _SIGNS or earlier.tag in ("JJR", "RBR") for earlier in clause.words[:i])
    return comparative_base(word.low, sure=sure and word.low not in ("rather", "other"))


def _is_noun(words: list[Word], i: int) -> bool:
    """Whether a word in -er heads a noun phrase of its own: "wants your cooler", but not "is the cooler"."""
    before, after = at(words, i - 1), at(words, i + 1)
    if noun_after(words, i + 1) or after.low in ("of", "one", "ones") or after.slot:
        return False
    if before.tag == "PRP$":
        return True
    return before.low in ARTICLES and words[i].low in LISTS["also_nouns"] and at(words, i - 2).lemma != "be"


def _standard_after(clause: Clause, word: Word) -> str | None:
    """The first word of the standard that comes straight after this word."""
    firsts = (standard.words[0] for standard in clause.standards)
    return next((first.low for first in firsts if 0 <= first.start - word.end <= 2), None)


def _of_the_two(words: list[Word]) -> bool:
    text = " ".join(word.low for word in words)
    return any(phrase in text for phrase in ("of the two", "of the pair", "of both", "between the two"))


def _is_quality(words: list[Word], i: int) -> bool:
    """Whether the word can be graded by "more" or "as" before it."""
    word = at(words, i)
    if word.low in _UNGRADED or word.low in AUXILIARIES or word.slot or not word.low[:1].isalpha():
        return False
    if word.low in ADJECTIVES or word.low in NOUNS:
        return word.low not in NOUNS
    if word.is_adjective or word.is_adverb or word.tag in ("VBN", "VBD"):
        return True
    # After "is more", a word tagged as a noun is an adjective that the tagger does not know.
    verb = next((w for w in reversed(words[:i]) if w.is_finite), None)
    return (
        word.tag in ("NN", "VBG", "VB") and verb is not None and verb.lemma == "be" and _bare(words, i, verb)
    )


def _bare(words: list[Word], i: int, verb: Word) -> bool:
    between = words[words.index(verb) + 1 : i]
    return words[0].tag != "EX" and not any(word.tag == "IN" or word.is_verb for word in between[:-1])


def _qualities(words: list[Word], first: int, i: int, sign: int, **flags: bool) -> Iterator[Degree]:
    """The adjective at `i` and those listed after it: "more sour and bitter"."""
    while True:
        if comparative_base(words[i].low):  # "more sweeter"
            yield Degree(first, i, sign, comparative_base(words[i].low), None, **flags)
        else:
            adjective = adverb_base(words[i].low) if words[i].is_adverb else words[i].low
            yield Degree(first, i, sign, adjective, None, **flags)
        following = i + 1
        while at(words, following).low in _LIST_JOINS:
            following += 1
        word = at(words, following)
        listed = following > i + 1 and word.tag == "JJ" and word.low not in _UNGRADED
        if not listed or at(words, following + 1).tag in ("IN", "TO") or noun_after(words, following):
            return
        i = following


def _more(words: list[Word], i: int) -> Iterator[Degree]:
    sign, after = _SIGNS[words[i].low], at(words, i + 1)
    if after.low == "than" or (
        after.tag == "CC" and at(words, i + 2).low in _SIGNS and not at(words, i + 3).is_adjective
    ):
        return
    if at(words, i - 1).low in ("or", "once", "any") and not _is_quality(words, i + 1):
        return
    if at(words, i - 1).lemma in LISTS["having"] and after.tag == "JJ" and not noun_after(words, i + 1):
        yield Degree(i, i + 1, sign, noun=after.low)  # a noun, whatever the tagger says
    elif words[i].low != "fewer" and _is_quality(words, i + 1):
        yield from _qualities(words, i, i + 1, sign)
    elif after.low == "on" and at(words, i + 4).low == "side":  # "more on the sour side"
        yield Degree(i, i + 4, sign, words[i + 3].low)
    elif after.low == "of":
        noun = noun_after(words, i + 2 + (at(words, i + 2).low in ARTICLES))
        if noun and noun.lemma in NOUNS:  # "more of a threat"
            yield Degree(i, words.index(noun), sign, noun=noun.lemma)
    elif noun := noun_after(words, i + 1):
        if not noun.slot and not after.slot:
            yield Degree(i, words.index(noun), sign, noun=_substance(words, noun))
    elif after.low not in _UNGRADED:
        yield Degree(i, i, sign)


def _substance(words: list[Word], noun: Word) -> str:
    before = at(words, words.index(noun) - 1)
    if len(noun.low) == 1 and before.is_noun:
        return f"{before.low} {noun.low}"  # "vitamin c"
    return noun.lemma if noun.lemma in NOUNS else noun.low


def _ratio_sign(words: list[Word], i: int) -> int:
    """Whether the ratio that ends at this word is above or below one."""
    word = words[i]
    number = word.low if "/" in word.low else at(words, i - 1).low.replace(",", "")
    top, _, bottom = number.partition("/")
    try:
        value = float(top) / float(bottom or 1) / (100 if word.low in ("%", "percent") else 1)
    except (ValueError, ZeroDivisionError):
        return 1 if word.low in MULTIPLES else -1
    return -1 if word.low in FRACTIONS - {"%", "percent"} else (value > 1) - (value < 1)


def _as(clause: Clause, i: int) -> Iterator[Degree]:
    words = clause.words
    before, after = at(words, i - 1), at(words, i + 1)
    closed = any(
        standard.words[0].low == "as" and standard.words[0].start > after.start
        for standard in clause.standards
    )
    denied = is_denied(words, i)
    if before.low == "again" or is_ratio(before):
        sign = 1 if before.low == "again" else _ratio_sign(words, i - 1)
        flags = {"deniable": True}
    elif denied and (closed or (words[i].low == "as" and before.low in ("not", "quite", "nearly", "near"))):
        sign, flags = -1, {"deniable": False}
    elif closed and words[i].low == "as" and before.low != "least" and not _is_conjunction(words, i):
        sign, flags = 0, {"needs_standard": True}
    else:
        return
    if after.low in ("much", "many"):
        noun = noun_after(words, i + 2)
        if not (noun and noun.slot):
            last = words.index(noun) if noun else i + 1
            yield Degree(i, last, sign, None, _substance(words, noun) if noun else None, **flags)
    elif after.low == "well":
        yield Degree(i, i + 1, sign, "good", None, **flags)
    elif _is_quality(words, i + 1) and not (sign == 0 and at(words, i + 2).low == "or"):
        yield from _qualities(words, i, i + 1, sign, **flags)


def _is_conjunction(words: list[Word], i: int) -> bool:
    """As in "as well as" and "as long as Y is away"."""
    low = at(words, i + 1).low
    return low in ("well", "soon", "far") or (low == "long" and at(words, i + 2).is_finite)


def _ratio(clause: Clause, i: int) -> Iterator[Degree]:
    """As in "twice the size of Y", "a fraction of the price" and "half Y's weight"."""
    words = clause.words
    start = i + 1 + (at(words, i + 1).low == "of")
    if at(words, start).low == "its" and _is_reflexive(words, i, start):
        return
    if at(words, start).low in ("the", "its"):
        noun = noun_after(words, start + 1)
        has = any(word.lemma in LISTS["having"] or word.low == "with" for word in words[max(0, i - 4) : i])
        if noun and not noun.slot and (noun.lemma in NOUNS or _standard_after(clause, noun) == "of" or has):
            yield Degree(i, words.index(noun), _ratio_sign(words, i), noun=_substance(words, noun))
    elif _standard_after(clause, words[i]):
        standard = next(standard for standard in clause.standards if standard.words[0].start >= words[i].end)
        nearby = (*standard.words, clause.part, *words[max(0, i - 4) : i])
        named = [word.lemma for word in nearby if word and word.lemma in NOUNS]
        if named or any(word.lemma in VERBS for word in words[:i]):
            yield Degree(i, i, _ratio_sign(words, i), noun=named[0] if named else None, needs_standard=True)


def _is_reflexive(words: list[Word], ratio: int, its: int) -> bool:
    """Whether "twice its weight" means the subject's own, as it does after "lifts" and not after "is"."""
    verb = next((word for word in reversed(words[:ratio]) if word.is_verb), None)
    measures = verb is None or verb.lemma in VERBS or verb.lemma in _MEASURING
    return not measures or at(words, its + 1).low in ("own", "body")


def _alike(words: list[Word], i: int) -> Iterator[Degree]:
    """As in "the same size", "similar in weight", "equally sweet" and "weigh the same"."""
    if words[i].low == "equally":
        if _is_quality(words, i + 1):
            yield from _qualities(words, i, i + 1, 0)
        return
    position = i + 1 + (at(words, i + 1).low == "in")
    nouns = 0
    while (noun := noun_after(words, position)) and noun.lemma in NOUNS and noun.lemma != "time":
        position = words.index(noun) + 1
        nouns += 1
        yield Degree(i, position - 1, 0, noun=noun.lemma)
        if at(words, position).low not in _LIST_JOINS:
            break
        position += 1
    if not nouns and not at(words, i + 1).is_noun:
        yield Degree(i, i, 0)


def _second(words: list[Word], i: int) -> Iterator[Degree]:
    """As in "the second largest after Y" and "second only to Y in size"."""
    if adjective := superlative_base(at(words, i + 1).low):
        yield Degree(i, i + 1, -1, adjective, needs_standard=True)
    elif at(words, i + 2).low == "in" and at(words, i + 3).lemma in NOUNS:
        yield Degree(i, i + 3, -1, noun=words[i + 3].lemma, needs_standard=True)


def _plain(clause: Clause) -> Iterator[Degree]:
    """In "compared to Y, X is tiny", a plain adjective compares."""
    words = clause.words
    compared = any(standard.kind == "compared" for standard in clause.standards)
    opening = next(
        standard.words[0] for standard in clause.standards if standard.kind in ("compared", "unlike")
    )
    # In "is salty, and unlike Y is eaten raw", the contrast starts afresh.
    start = opening.index if at(clause.sentence.words, opening.index - 1).tag == "CC" else 0
    for i in range((clause.verb or 0) + 1, len(words)):
        word = words[i]
        if (
            word.index > start
            and word.low in ADJECTIVES
            and word.is_adjective
            and (compared or not noun_after(words, i))
        ):
            yield Degree(
                i, i, -1 if is_denied(words, i) else 1, word.low, needs_standard=True, deniable=False
            )
