"""What a figure measures: "weighs 2 to 3 kg", "is about six feet tall", "has a 30 cm tail"."""

from collections.abc import Iterator

from guesstwo.kb.facts import Quantity
from guesstwo.kb.language.figures import Figure, find_figures
from guesstwo.kb.language.scales import ADJECTIVES, NOUNS, VERBS, aspect_name
from guesstwo.kb.language.units import BASE_UNITS, UNITS
from guesstwo.kb.language.words import NOTHING, Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.counts import BEFORE_OUR_ERA, PLACES, counted, verb_before
from guesstwo.kb.readers.spacy.measure_phrases import (
    has_own_subject,
    is_distance,
    is_of_another,
    is_plain_measure,
)

_STATES = word_set("be grow reach measure stand average get hit top stretch")
_MOVES = word_set("go run fly swim travel move sprint cruise do")
_COVERS = _STATES | word_set("have cover span occupy encompass spread total")
_NO_PART = word_set("average maximum top adult body span")


def find_quantities(clause: Clause, previous: Quantity | None) -> Iterator[Quantity]:
    words, sentence = clause.words, clause.sentence
    if not clause.subject or sentence.text.rstrip(".").endswith("respectively"):
        return
    offset = sentence.start
    for figure in find_figures(sentence.text):  # of the whole sentence, as a clause may end inside one
        start, end = figure.start + offset, figure.end + offset
        inside = [i for i, word in enumerate(words) if start < word.end and word.start < end]
        if not inside or words[inside[0]].start > start or _is_denied(words, inside[0]):
            continue
        place = clause, inside[0], inside[-1], figure
        if measured := _measured(*place) if figure.unit else counted(*place, previous):
            scale, aspect = measured
            unit = "GBP" if scale == "price" and figure.unit == "lb" else figure.unit
            low, high = figure.low, figure.high
            if scale == "year" and at(words, inside[-1] + 1).low in BEFORE_OUR_ERA:
                low, high = -high, -low
            for slot in clause.subject:
                yield Quantity(slot, scale, low, high, unit, aspect, sentence.text, figure.bound)


def _is_denied(words: list[Word], first: int) -> bool:
    _, between = verb_before(words, first)
    if any(word.low in ("neither", "nor") for word in words[:first]):
        return True
    return any(word.low in ("not", "never") for word in (*between, at(words, first - len(between) - 2)))


def _measured(clause: Clause, first: int, last: int, figure: Figure) -> tuple[str, str | None] | None:
    """The scale and aspect; None for "5 kg heavier", "every 20 years" and "can carry 50 kg"."""
    words = clause.words
    before, after = at(words, first - 1), at(words, last + 1)
    if (
        after.tag in ("JJR", "RBR")
        or after.low in ("ago", "away", "apart")
        or (after.low == "of" and figure.scale != "area")
        or before.low in ("every", "by", "on")
        or is_distance(words, last, figure)
    ):
        return None
    verb, between = verb_before(words, first)
    is_imperative = verb.tag == "VB" and not any(word.is_finite for word in words[:first])  # "sell it for $9"
    if is_imperative or is_of_another(between) or has_own_subject(clause.sentence.words, verb):
        return None
    if verb.lemma == "cost" and words[last].lemma == "pound":
        return "price", None
    part = clause.part or NOTHING
    if figure.scale == "area":
        owners = [word for word in (part, *between, noun_after(words, last + 1) or NOTHING) if word.is_noun]
        aspect = next((w.lemma for w in owners if _is_part(w) and w.lemma not in PLACES), None)
        return ("area", aspect and aspect_name(aspect)) if verb is NOTHING or verb.lemma in _COVERS else None
    named = [
        _dimension(at(words, last + 1 + (after.low == "in"))),
        *(NOUNS.get(w.lemma) for w in between[::-1]),
    ]
    named += [VERBS.get(verb.lemma), NOUNS.get(part.lemma), "height" if verb.lemma == "stand" else None]
    scale = next(
        (s for s in named if s and s != "duration" and BASE_UNITS.get(s) == BASE_UNITS[figure.scale]), None
    )
    nouns = [part]
    if verb.lemma != "be" or any(word.low == "with" for word in between):  # "is a 3-ton animal" names no part
        nouns += [noun_after(words, last + 1) or NOTHING, *between[::-1]]
    aspect = next((aspect_name(noun.lemma) for noun in nouns if _is_part(noun)), None)
    describes = verb is NOTHING or verb.lemma in _STATES or (figure.scale == "speed" and verb.lemma in _MOVES)
    if scale is None:
        fits = figure.scale != "lifespan" and (describes or (aspect and verb.lemma == "have"))
        fits = fits and is_plain_measure(words, verb, between, last, figure)
        return (figure.scale, aspect) if fits else None
    if describes or verb.lemma in VERBS or verb.lemma == "have":
        return scale, aspect
    return scale, aspect or verb.lemma  # "jumps 2 m high"


def _dimension(word: Word) -> str | None:
    if word.low == "across":
        return "width"
    return ADJECTIVES[word.low][0] if word.low in ADJECTIVES else NOUNS.get(word.lemma)


def _is_part(word: Word) -> bool:
    plain = word.is_noun and not word.refers and word.low.isalpha() and word.low not in UNITS
    return plain and word.lemma not in NOUNS and word.lemma not in _NO_PART
