"""From a phrase of degree to a comparison: who has more, of what, and than whom."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from guesstwo.kb.facts import Comparison, Slot, other
from guesstwo.kb.language.factuality import is_unreal
from guesstwo.kb.language.mentions import mentions
from guesstwo.kb.language.scales import LISTS, NOUNS, comparative_base, interpret
from guesstwo.kb.language.words import Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.attributives import find_attributives
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.degrees import Degree
from guesstwo.kb.readers.spacy.dimensions import Quality, Setting, senses
from guesstwo.kb.readers.spacy.implied import find_elided, find_implied
from guesstwo.kb.readers.spacy.negation import denies_order, is_denied
from guesstwo.kb.readers.spacy.standards import Standard
from guesstwo.kb.readers.spacy.subjects import is_elided_part, named_in

_GROWS = word_set("get grow go")
_OVER_TIME = word_set("as over with until every each")
_THE_OTHER = re.compile(r"it|(?:\w+ of )?them|the other(?: one)?|(?:its|their) (?:\w+er )?counterparts?")


def compare(scale: str, sign: int, holder: Slot, aspect: str | None, sentence: str) -> Comparison:
    """The holder has more (1), less (-1) or as much (0) of the scale as the other thing."""
    return Comparison(scale, None if sign == 0 else holder if sign > 0 else other(holder), aspect, sentence)


def reconcile(comparisons: list[Comparison]) -> tuple[Comparison, ...]:
    """Of two opposite findings, one stands only if its sentence alone names both things.

    "Either cheaper or dearer" says neither, and a bare "is smaller" may be against something else.
    """
    backing: dict[tuple[str, str | None, Slot | None], int] = {}
    for each in comparisons:
        key = each.scale, each.aspect, each.greater
        backing[key] = max(
            backing.get(key, 0), 1 + (len({slot for *_, slot in mentions(each.sentence)}) == 2)
        )
    return tuple(
        each
        for each in dict.fromkeys(comparisons)
        if not each.greater
        or backing[each.scale, each.aspect, each.greater]
        > backing.get((each.scale, each.aspect, other(each.greater)), 0)
    )


class Finding(NamedTuple):
    word: Word  # that carries the comparison
    comparison: Comparison
    denied: bool = False


def find_comparisons(clause: Clause, degrees: list[Degree], nearby: set[str]) -> Iterator[Finding]:
    """The clause's comparisons of X with Y. `nearby` holds the paragraph's words, for their senses."""
    words, sentence = clause.words, clause.sentence.text
    attributives = list(find_attributives(clause))
    for word, adjective, sign, named in attributives:
        scale, direction, _ = interpret(adjective, None, senses(adjective, clause, nearby))
        yield Finding(word, compare(scale, sign * direction, named, None, sentence))
    for word, scale, sign, aspect in find_implied(clause):
        if not is_unreal(clause.sentence.words, word.index):
            yield Finding(word, compare(scale, sign, clause.subject[0], aspect, sentence))
    for word, adjective, sign, named in find_elided(clause):
        scale, direction, aspect = interpret(adjective, clause.part.lemma if clause.part else None)
        yield Finding(word, compare(scale, sign * direction, named, aspect, sentence))
    for degree in degrees:
        word = words[degree.first]
        if is_unreal(clause.sentence.words, word.index) or any(each[0] is word for each in attributives):
            continue
        denied = degree.deniable and is_denied(words, degree.first)
        if denied and not denies_order(words, degree.first):
            continue
        standard = _standard(clause, degree)
        setting = Setting(clause, degree, standard)
        if standard is None and (degree.needs_standard or _is_change(setting) or _is_subset(clause)):
            continue
        quality = setting.quality(nearby)
        if quality and (holder := _holder(setting, quality)):
            for scale in (quality.scale, *_listed_scales(words, degree)):
                comparison = compare(scale, degree.sign * quality.direction, holder, quality.aspect, sentence)
                yield Finding(word, comparison, denied)


def _listed_scales(words: list[Word], degree: Degree) -> Iterator[str]:
    """The later scales of "greater size, weight and speed"."""
    i = degree.last + 1
    if degree.adjective in LISTS["amounts"] and at(words, i).lemma in NOUNS:
        while at(words, i + 1).tag in (",", "CC"):
            i += 2 + (at(words, i + 2).tag == "CC")
            if at(words, i).lemma not in NOUNS or at(words, i + 1).is_noun:
                return
            yield NOUNS[words[i].lemma]


def _is_subset(clause: Clause) -> bool:
    """Whether the subject is some of a kind, set against the rest: "smaller X are sweeter"."""
    return bool(comparative_base(clause.words[0].low) and at(clause.words, 1).slot)


def _standard(clause: Clause, degree: Degree) -> Standard | None:
    """What the degree is measured against: the next "than ...", or else any "compared to ..."."""
    words = clause.words
    position = words[degree.last].index
    equative = degree.sign == 0 or words[degree.first].low in ("as", "so")
    standards = [a for a in clause.standards if a.kind == "than" and (equative or a.words[0].low != "as")]

    def same_verb(standard: Standard) -> bool:
        low, high = sorted((position, standard.words[0].index))
        return not any(word.is_finite and word.dep != "relcl" and low < word.index < high for word in words)

    def taken(standard: Standard) -> bool:  # "heavier, and worn for warmth more than looks"
        before = at(clause.sentence.words, standard.words[0].index - 1)
        return before.low in ("more", "less") and before.index != position

    def cut_off(standard: Standard) -> bool:  # "heavier, with more bathrooms than people"
        between = [word for word in words if position < word.index < standard.words[0].index]
        return any(a.low == "," and (b.tag in ("IN", "WDT") or b.is_verb) for a, b in pairwise(between))

    following = next(
        (standard for standard in standards if standard.words[0].index > words[degree.first].index), None
    )
    if (
        following
        and cut_off(following)
        and (not following.slots or at(following.words, 1).tag in ("IN", "TO"))
    ):
        following = None
    # In "is cheaper and lasts more than a year", the "than" belongs to the second verb alone.
    if following and (following.slots or (same_verb(following) and not taken(following))):
        return following
    earlier = [standard for standard in standards if standard.words[0].index < position]
    if earlier and not earlier[-1].slots and same_verb(earlier[-1]):
        return earlier[-1]  # "bigger than a cat, and heavier too"
    return next((standard for standard in clause.standards if standard.kind in ("compared", "unlike")), None)


def _is_change(setting: Setting) -> bool:
    """Whether a thing is compared with its earlier self: "gets sweeter as it ripens"."""
    words, last = setting.clause.sentence.words, setting.words[setting.degree.last]
    following = at(words, last.index + 1).low
    if setting.verb.low == "make" and at(words, setting.verb.index - 1).low == "to":
        return True  # "is heated to make it softer"
    if following in ("and", "when", "after", "once"):
        return following != "and" or at(words, last.index + 2).low == last.low
    return setting.verb.lemma in ("become", "turn") or (
        setting.verb.lemma in _GROWS and following in _OVER_TIME
    )


def _holder(setting: Setting, quality: Quality) -> Slot | None:
    """The thing that the degree is said of, provided that it is measured against the other one."""
    clause, degree, standard = setting.clause, setting.degree, setting.standard
    holders = (quality.holder,) if quality.holder else setting.subject
    if not holders:
        holders = named_in(clause.words)
    if not holders and standard and _has_tacit_owner(clause, standard):
        holders = clause.about
    if standard is None and degree.sign == 0:
        return "X" if len(holders) == 2 else None
    if len(holders) != 1:
        return None
    if standard is None or _THE_OTHER.fullmatch(" ".join(word.low for word in standard.words[1:])):
        return holders[0]
    if standard.slots != (other(holders[0]),):
        return None
    return holders[0] if standard.kind != "than" or _is_like_for_like(clause, quality, standard) else None


def _has_tacit_owner(clause: Clause, standard: Standard) -> bool:
    """As in "the tail is longer than Y's" and "the downside is a higher price compared to Y"."""
    if clause.part is None or clause.words[0].low not in ("the", "and", "but"):
        return False
    if standard.kind == "compared":
        return clause.part.lemma in LISTS["portions"]
    return is_elided_part(standard.words)


def _is_like_for_like(clause: Clause, quality: Quality, standard: Standard) -> bool:
    """False in "X is closer to a cat than to Y" and "X is smaller than Y's egg"."""
    words = standard.words
    mention = next(i for i, word in enumerate(words) if word.refers)
    if (
        clause.subject
        and not clause.part
        and at(words, 1).tag in ("IN", "TO", "PRP")
        and words[1].low != "of"
    ):
        link = next((word.low for word in reversed(words[1:mention]) if word.tag in ("IN", "TO")), None)
        pairs = zip(clause.words, clause.words[1:], strict=False)
        if link and not any(
            a.low == link and (b.slot or b.tag == "DT") and b.index < (clause.verb or 0) for a, b in pairs
        ):
            return False
    if quality.aspect or clause.part:
        return True
    if at(words, mention + 1).tag == "POS":
        part = noun_after(words, mention + 2)
    else:
        part = next(
            (w for i, w in enumerate(words[:mention]) if w.is_noun and words[i + 1].low == "of"), None
        )
    if part is None or part.lemma in NOUNS or {part.lemma, part.low} & (LISTS["kin"] | LISTS["portions"]):
        return True
    return interpret("much", part.lemma, scale=quality.scale)[2] is None
