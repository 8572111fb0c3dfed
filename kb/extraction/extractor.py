"""Finds the two names that a sentence compares, masks them as X and Y, and asks the reader."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from guesstwo.kb.extraction.candidates import Guess
from guesstwo.kb.extraction.figures import mask_figures
from guesstwo.kb.extraction.masking import Masked, mask_comparisons
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.extraction.sentences import Passage, Reason, Skipped, without_brackets
from guesstwo.kb.extraction.tokens import tag, unquoted
from guesstwo.kb.facts import Comparison, Quantity, Reading
from guesstwo.kb.language.factuality import asserted
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.readers import get_reader
from guesstwo.kb.readers.spacy.words import Word, word_set

# These say nothing without a "to what" or an "of what".
_NO_SCALES = word_set("greatness distance similar proneness amount relatedness lateness rate ratio")
_PARTS = LISTS["plural_parts"] | LISTS["parts"]
_RANK = {reason: rank for rank, reason in enumerate(Reason)}


class Claim(NamedTuple):
    """What the reader made of a sentence, with the mentions that stood for X and Y."""

    x: Mention
    y: Mention | None
    fact: Comparison | Quantity
    is_past: bool
    passage: Passage
    guess: Guess | None = None
    correlate: str = ""  # another noun that `y` may be set against


def find_claims(batch: Sequence[Passage | Skipped]) -> list[Claim | Skipped]:
    """Each sentence's claims, or why it has none. This is the work that is sent to other processes."""
    passages = [each for each in batch if isinstance(each, Passage)]
    tagged = tag([without_brackets(passage.text) for passage in passages]) if passages else []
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
        results += claims
        if all(claim.guess for claim in claims):
            results.append(Skipped(*each, max(reasons, key=_RANK.__getitem__)))
    return results


def _mask(sentences: list[list[Word]]) -> Iterator[Masked | Reason]:
    for words in sentences:
        facts = {word for stretch in asserted(words) for word in stretch}
        plain = unquoted(words)
        yield from mask_comparisons(plain, facts)
        yield from mask_figures(plain, facts)


def _claims(masked: Masked, reading: Reading, passage: Passage) -> Iterator[Claim | Reason]:
    if not masked.guess:
        yield Reason.DENIED if reading.denials else Reason.NO_SCALE
    for x in masked.xs:
        for y in masked.ys:
            for fact in reading.comparisons if y else reading.quantities:
                meant = _as_meant(
                    fact if fact.aspect else replace(fact, aspect=masked.aspect or None), x, masked.text
                )
                if meant and fact.aspect and masked.aspect:
                    meant = replace(meant, aspect=masked.aspect)
                if meant:
                    yield Claim(x, y, meant, masked.is_past, passage, masked.guess, masked.correlate)


def _as_meant(fact: Comparison | Quantity, x: Mention, said: str) -> Comparison | Quantity | None:
    """The reader expects everyday things. Of others, "higher" may tell no height, and "is $5" no price."""
    if isinstance(fact, Quantity):
        is_distance = fact.scale == "size" or re.search("deep (?:in|under|below)", said)
        is_sum = fact.scale in ("price", "weight") and not re.search("cost|price|weigh|mass", said)
        return None if is_distance or is_sum else fact
    if (
        fact.scale == "greatness"
        and fact.aspect
        and fact.aspect not in _NO_SCALES
        and "greater than" not in said
    ):
        return replace(fact, scale=fact.aspect, aspect=None)  # "has a greater range"
    if fact.scale in _NO_SCALES or (fact.scale == "height" and fact.aspect in _NO_SCALES):
        return None
    if fact.scale == "loudness" and "volume" in said:
        return None
    if fact.scale != "height" or not re.search(r"\b(?:high|low)", said) or fact.aspect in _PARTS:
        return fact
    if fact.aspect:
        return replace(fact, scale=fact.aspect, aspect=None)  # "has lower rents"
    return fact if x.is_capitalised or " " not in x.text else None
