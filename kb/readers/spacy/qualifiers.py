"""What narrows a comparison to a purpose, a place or an occasion: "better for dipping", "at rush hour"."""

from guesstwo.kb.language.scales import LISTS, NOUNS, interpret
from guesstwo.kb.language.units import UNITS
from guesstwo.kb.language.words import ARTICLES, Word, at, word_set
from guesstwo.kb.readers.spacy.clauses import Clause

_LEADING = word_set("at in on for during under")  # before the subject, "with" and "as" give a reason
_PREPOSITIONS = _LEADING | word_set("with as over per around across through off after against among inside")
_OCCASIONS = word_set("when once")
_RESPECTS = (
    ("in", "terms", "of"), ("when", "it", "comes", "to"), ("with", "respect", "to"), ("with", "regard", "to"),
    ("with", "regards", "to"), ("in", "regards", "to"), ("in", "the", "case", "of"),
)  # fmt: skip
_FIGURES = word_set("about around roughly nearly almost up over under only just")
_FILLERS = word_set("also too though however still even both")
_BREAKS = word_set("and but while whereas yet though although because that ; :")
_REACH = 6  # words in a qualifier


def qualifier(clause: Clause, first: int, last: int, scale: str) -> str | None:
    """The aspect that the phrases around `clause.words[first : last + 1]` give a comparison on this scale."""
    words = clause.sentence.words
    i = last + 1
    while at(clause.words, i).low in _FILLERS:
        i += 1
    # A "when" or an "as" may have opened a clause of its own.
    ends = [clause.words[-1], *(standard.words[-1] for standard in clause.standards)]
    following = clause.words[i].index if i < len(clause.words) else max(word.index for word in ends) + 1
    # "On a shrub" after "a larger bloom" is the bloom's, and "in the north" is a superlative's field.
    is_nouns = clause.words[last].is_noun and at(words, following).low in ("on", "with", "around", "off")
    is_field = any(word.tag in ("JJS", "RBS") for word in clause.words[first : last + 1])
    if not (is_nouns or is_field) and (aspect := _phrase(words, following, scale)):
        return aspect
    start = _clause_start(words, clause.words[first].index)
    leads = words[start].low in _LEADING | {"when"} and start < clause.words[first].index
    return _phrase(words, start, scale) if leads else None


def _clause_start(words: list[Word], degree: int) -> int:
    """The first word after the last conjunction or stop before the degree's verb."""
    start = next((i for i in range(degree, 0, -1) if words[i].is_finite), 0)
    while start and not (words[start - 1].low in _BREAKS and words[start].tag in ("IN", "RB", "WRB", ",")):
        start -= 1
        if words[start].is_finite and words[start].low != "comes":  # "when it comes to"
            return degree
    while start < degree and words[start].tag in ("RB", ","):
        start += 1
    return start


def _phrase(words: list[Word], i: int, scale: str) -> str | None:
    opener = at(words, i).low
    ahead = tuple(word.low for word in words[i : i + 4])
    if respect := next((each for each in _RESPECTS if ahead[: len(each)] == each), None):
        content = _content(words, i + len(respect))
    elif opener in LISTS["settings"]:
        return opener
    elif opener in _OCCASIONS or (opener == "while" and at(words, i + 1).tag == "VBG"):
        content = _occasion(words, i + 1)
    elif opener in _PREPOSITIONS and not _describes(words, i, scale):
        content = _content(words, i + 1)
    else:
        return None
    if not content or content[-1].lemma in LISTS["no_aspect"] or content[-1].low in LISTS["no_aspect"]:
        return None
    if content[-1].low in UNITS and not content[0].is_noun and opener == "at":
        return None  # "at twenty-five pounds"
    if interpret("much", content[-1].lemma, scale=scale)[2] is None and len(content) == 1:
        return None  # "taller at the shoulder"
    named = " ".join(word.text if word.tag == "NNP" else word.low for word in content)
    return (
        f"its {named}" if opener == "for" and content[-1].lemma in NOUNS and _is_own(words, i + 1) else named
    )


def _describes(words: list[Word], i: int, scale: str) -> bool:
    """Whether the phrase adds to the comparison: "larger with a flat bill", "heavier at 5 kg"."""
    opener, after = words[i].low, at(words, i + 1)
    if opener in ("with", "as") and scale not in LISTS["relative_scales"]:
        return True
    if opener == "with" and (after.low in ("a", "an", "its", "their") or at(words, i + 1).tag == "JJR"):
        return scale != "quality"
    if opener == "as":
        return after.low not in ("a", "an") or any(word.is_finite for word in words[i : i + 5])
    if (opener, after.low) == ("for", "all"):
        return True
    if opener == "per" or after.low == "each":
        return scale not in NOUNS or scale in LISTS["per_portion"]
    number = at(words, i + 1 + (after.low in _FIGURES) + (after.low == "up"))
    return number.tag in ("CD", "$") and opener not in ("in", "on", "during", "after")


def _is_own(words: list[Word], i: int) -> bool:
    return at(words, i).low in ("its", "their")


def _content(words: list[Word], i: int) -> list[Word]:
    """The words of a preposition's object, less its determiner. None of them if it is X, Y or a pronoun."""
    while at(words, i).tag in ("DT", "PRP$", "PDT") or at(words, i).low in (
        "most",
        "many",
        "some",
        "certain",
    ):
        i += 1
    content: list[Word] = []
    for word in words[i : i + _REACH]:
        after_noun = bool(content) and content[-1].is_noun
        if word.slot:
            return content if content and content[0].tag == "VBG" else []
        if content and content[0].tag == "VBG" and word.low in ARTICLES and len(content) == 1:
            continue
        goes_on = word.is_noun or (not after_noun and word.tag in ("JJ", "JJS", "VBG", "VBN", "VB", "CD"))
        if not goes_on or not word.low[0].isalnum():
            break
        content.append(word)
    return content


def _occasion(words: list[Word], i: int) -> list[Word]:
    """The "cooked" of "when cooked" and of "when it is cooked"."""
    while at(words, i).tag in ("PRP", "DT", "RB") or at(words, i).lemma in ("be", "get"):
        i += 1
    word = at(words, i)
    return _content(words, i) or ([word] if word.is_verb else [])
