"""What a number with no unit is: the year of an event, a population, or a count of something."""

import re

from guesstwo.kb.facts import Quantity
from guesstwo.kb.language.figures import Figure, is_year
from guesstwo.kb.language.scales import aspect_name
from guesstwo.kb.language.units import UNITS
from guesstwo.kb.language.words import NOTHING, Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.parser import lemma

PLACES = word_set("area land surface total territory home country city town state island nation capital")
BEFORE_OUR_ERA = word_set("bc bce")
_ERAS = BEFORE_OUR_ERA | word_set("ad ce")
_DATING = word_set(
    "in since from around circa until between year back "
    "january february march april may june july august september october november december"
)
_HOLDS = word_set("be have house hold boast reach number stand estimate exceed") | {NOTHING.lemma}
_SUFFIX = re.compile(
    r"-[a-z]+| (?:legg|wheel|string|sid|to|ey|wing|horn|hump)ed\b"
)  # "4-string", "six legged"
_PEOPLE = word_set("people inhabitants residents citizens persons")
_NOT_COUNTED = word_set("time percent degree fold second century decade pm am odd plus ish or and") | set(
    UNITS
)


def verb_before(words: list[Word], first: int) -> tuple[Word, list[Word]]:
    """The verb that governs a figure, and the words between the two."""
    position = next((i for i in range(first - 1, -1, -1) if words[i].is_verb and words[i].dep != "amod"), -1)
    return at(words, position), words[position + 1 : first]


def counted(
    clause: Clause, first: int, last: int, figure: Figure, previous: Quantity | None
) -> tuple[str, str | None] | None:
    """The scale and aspect of the bare number in these words of the clause."""
    words, sentence = clause.words, clause.sentence
    before, after = at(words, first - 1), at(words, last + 1)
    if suffix := _SUFFIX.match(sentence.text, figure.end):
        part = re.sub(r"([gmnpt])\1ed$", r"\1", suffix[0][1:])
        return _count_of(lemma(part, "VERB") if part.endswith("ed") else part)
    if _is_date(words, first, last, sentence.text[figure.start : figure.end]):
        event = verb_before(words, first)[0].lemma or next((w.lemma for w in words[::-1] if w.is_verb), "")
        return ("year", event) if event else None
    noun = None if after.tag in ("CD", ",", "CC", "JJR", "RBR") else noun_after(words, last + 1)
    if _is_population(clause, first, noun, figure):
        return "population", None
    if (
        previous
        and previous.scale == "count"
        and previous.slot not in clause.subject
        and not after.low.isalpha()
    ):
        verb, between = verb_before(words, first)
        if verb.lemma in ("have", "use", "") and not any(word.is_noun and not word.slot for word in between):
            return "count", previous.aspect  # "X has four strings, and Y has six"
    is_name = before.tag == "NNP" and not before.slot  # "Windows 10 computers"
    is_the_pair = figure.high == len(clause.subject) == 2 and verb_before(words, first)[0].lemma == "be"
    if (
        noun is None
        or noun.refers
        or is_name
        or is_the_pair
        or not (noun.tag in ("NNS", "NNPS") or figure.high == 1)
    ):
        return None
    return _count_of(noun.lemma)


def _count_of(noun: str) -> tuple[str, str] | None:
    return None if noun in _NOT_COUNTED else ("count", aspect_name(noun))


def _is_date(words: list[Word], first: int, last: int, said: str) -> bool:
    after = at(words, last + 1)
    if after.low in _ERAS or at(words, first - 1).low == "ad":
        return True
    dated = any(word.low in _DATING for word in words[max(0, first - 4) : first])
    return dated and after.tag != "NNS" and all(map(is_year, re.findall("[0-9,]+", said) or [""]))


def _is_population(clause: Clause, first: int, noun: Word | None, figure: Figure) -> bool:
    """As in "has a population of 5,000" and "is home to 5,000 people", but not "attracts 5,000 people"."""
    verb, between = verb_before(clause.words, first)
    topics = [word.lemma for word in (clause.part or NOTHING, *between) if word.is_noun and not word.slot]
    if verb.lemma not in _HOLDS or (noun and noun.low not in _PEOPLE):
        return False
    if topics[-1:] == ["population"]:
        return at(clause.words, first - 1).low not in ("by", "in")
    return noun is not None and figure.low >= 100 and PLACES.issuperset(topics)
