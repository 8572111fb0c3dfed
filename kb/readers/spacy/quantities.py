"""What a figure measures: "weighs 2 to 3 kg", "is about six feet tall", "has a 30 cm tail"."""

from collections.abc import Iterator

from guesstwo.kb.facts import Quantity
from guesstwo.kb.language.figures import Figure, find_figures
from guesstwo.kb.language.scales import ADJECTIVES, NOUNS, VERBS, aspect_name
from guesstwo.kb.language.units import BASE_UNITS, UNITS
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.words import NOTHING, Word, at, noun_after, word_set

_STATES = word_set("be grow reach measure stand average get hit top stretch")
_MOVES = word_set("go run fly swim travel move sprint cruise do")
_NO_PART = word_set("average maximum top adult body span")


def find_quantities(clause: Clause) -> Iterator[Quantity]:
    words, sentence = clause.words, clause.sentence
    numeric = (
        word.tag == "CD" or word.low[0].isdigit() or "-" in word.low or word.low == "half" for word in words
    )
    if not clause.subject or not any(numeric):
        return
    offset = sentence.start
    for figure in find_figures(sentence.text, words[0].start - offset, words[-1].end - offset):
        inside = [
            i for i, w in enumerate(words) if figure.start < w.end - offset and w.start - offset < figure.end
        ]
        if inside and (measured := _measured(clause, inside[0], inside[-1], figure)):
            scale, aspect = measured
            unit = "GBP" if scale == "price" and figure.unit == "lb" else figure.unit
            for slot in clause.subject:
                yield Quantity(slot, scale, figure.low, figure.high, unit, aspect, sentence.text)


def _measured(clause: Clause, first: int, last: int, figure: Figure) -> tuple[str, str | None] | None:
    """The scale and aspect; None for "5 kg heavier", "every 20 years" and "can carry 50 kg"."""
    words = clause.words
    before, after = at(words, first - 1), at(words, last + 1)
    if (
        after.tag in ("JJR", "RBR")
        or after.low in ("ago", "away", "of", "apart")
        or before.low in ("every", "by", "on")
    ):
        return None
    position = next((i for i in range(first - 1, -1, -1) if words[i].is_verb and words[i].dep != "amod"), -1)
    verb, between = at(words, position), words[position + 1 : first]
    if any(word.low in ("not", "never") for word in (*between, at(words, position - 1))):
        return None
    if verb.lemma == "cost" and words[last].lemma == "pound":
        return "price", None
    part = clause.part or NOTHING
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
