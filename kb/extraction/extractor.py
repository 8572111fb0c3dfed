"""Finds the two names that a sentence compares, masks them as X and Y, and asks the reader."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from guesstwo.kb.extraction.figures import mask_figures
from guesstwo.kb.extraction.masking import Masked, mask_comparisons
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.extraction.sentences import Passage, Reason, Skipped, with_plain_figures, without_brackets
from guesstwo.kb.extraction.tokens import tag, unquoted
from guesstwo.kb.facts import Comparison, Quantity, Reading
from guesstwo.kb.language.factuality import asserted
from guesstwo.kb.language.figures import find_figures
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.language.words import Word, word_set
from guesstwo.kb.readers import get_reader

# These say nothing without a "to what" or an "of what".
_NO_SCALES = word_set("greatness distance similar proneness amount relatedness lateness rate ratio")
_PARTS = LISTS["plural_parts"] | LISTS["parts"]
_PLAIN_TIE = re.compile(r"X (?:is|are|weighs?|costs?) (?:\w+ )?(?:as|the same) \w+ as Y\.")
_LOST_QUALIFIER = re.compile(r" (?:at|for) (?!me|us|sure|example|the most|now)")
_RANK = {reason: rank for rank, reason in enumerate(Reason)}


class Claim(NamedTuple):
    """What the reader made of a sentence, with the mentions that stood for X and Y."""

    x: Mention
    y: Mention | None
    fact: Comparison | Quantity
    is_past: bool
    passage: Passage
    correlate: str = ""  # another noun that `y` may be set against


def find_claims(batch: Sequence[Passage | Skipped]) -> list[Claim | Skipped]:
    """Each sentence's claims, or why it has none. This is the work that is sent to other processes."""
    passages = [each for each in batch if isinstance(each, Passage)]
    tagged = (
        tag([with_plain_figures(without_brackets(passage.text)) for passage in passages]) if passages else []
    )
    masks = {passage: list(_mask(sentences)) for passage, sentences in zip(passages, tagged, strict=True)}
    texts = list(dict.fromkeys(m.text for found in masks.values() for m in found if isinstance(m, Masked)))
    readings = dict(zip(texts, get_reader().read_many(texts), strict=True))
    results: list[Claim | Skipped] = []
    for each in batch:
        if isinstance(each, Skipped):
            results.append(each)
            continue
        found = [
            result
            for masked in masks[each]
            for result in (
                _claims(masked, readings[masked.text], each) if isinstance(masked, Masked) else [masked]
            )
        ]
        claims = [result for result in found if isinstance(result, Claim)]
        reasons = [Reason.NO_COMPARISON, *(result for result in found if isinstance(result, Reason))]
        results += claims or [Skipped(*each, max(reasons, key=_RANK.__getitem__))]
    return results


def _mask(sentences: list[list[Word]]) -> Iterator[Masked | Reason]:
    for words in sentences:
        facts = {word for stretch in asserted(words) for word in stretch}
        plain = unquoted(words)
        yield from mask_comparisons(plain, facts)
        yield from mask_figures(plain, facts)


def _claims(masked: Masked, reading: Reading, passage: Passage) -> Iterator[Claim | Reason]:
    yield Reason.DENIED if reading.denials else Reason.NO_SCALE
    for x, y in itertools.product(masked.xs, masked.ys):
        facts = (_compared(each, masked, x) for each in reading.comparisons)
        figures = (
            each for each in reading.quantities if _is_measure(each, masked.text) and _is_whole(each, passage)
        )
        for fact in filter(None, facts) if y else figures:
            yield Claim(x, y, fact, masked.is_past, passage, masked.correlate)


def _is_whole(figure: Quantity, passage: Passage) -> bool:
    """Whether the sentence has this very figure, and the masking has not cut one short."""
    return any((each.low, each.high) == (figure.low, figure.high) for each in find_figures(passage.text))


def _is_measure(figure: Quantity, said: str) -> bool:
    """The reader expects everyday things. Of others, "is 5 km" may tell no size, and "is $5" no price."""
    is_distance = figure.scale == "size" or re.search("deep (?:in|under|below)", said)
    is_sum = figure.scale in ("price", "weight") and not re.search("cost|price|weigh|mass", said)
    return not (is_distance or is_sum)


def _compared(fact: Comparison, masked: Masked, x: Mention) -> Comparison | None:
    """The comparison as running text means it, where "higher" may tell no height. None if it says nothing."""
    said, aspect = masked.text, fact.aspect or masked.aspect or None
    is_simile = any(y and y.article in ("a", "an") for y in masked.ys) and x.article not in ("a", "an")
    if fact.greater is None and (aspect or is_simile or not _PLAIN_TIE.fullmatch(said)):
        return None  # likenesses are mostly figures of speech
    if aspect is None and fact.scale == "quality" and _LOST_QUALIFIER.search(said):
        return None
    is_high = fact.scale == "height" and re.search(r"\b(?:high|low)", said) and aspect not in _PARTS
    if aspect and (is_high or (fact.scale == "greatness" and "greater than" not in said)):
        rest = masked.aspect if fact.aspect else ""  # "has lower rents", "has a greater range"
        return None if aspect in _NO_SCALES else replace(fact, scale=aspect, aspect=rest or None)
    if fact.scale in _NO_SCALES or (fact.scale == "loudness" and "volume" in said):
        return None
    is_noun = re.search(r"(?:high|low)er (?!than|compared|and|but|up|down)", said)  # "is lower maintenance"
    if is_high and not aspect and (is_noun or (" " in x.text and not x.is_capitalised)):
        return None
    return replace(fact, aspect=masked.aspect or fact.aspect)
