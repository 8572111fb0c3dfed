"""The scope of negation: whether a word is denied, and what a denied comparison says of the order."""

from guesstwo.kb.readers.spacy.standards import is_ratio
from guesstwo.kb.readers.spacy.words import ARTICLES, NEGATIONS, Word, at, word_set

FAILURES = word_set("fail unable unlikely refuse")  # before "to", they deny the verb
_NOT_NEGATING = word_set("only just doubt")  # after "not" or "no"
_ENDS_SCOPE = word_set("and but yet , because so")
# A denial of one of these leaves the order open: "not much bigger", "not always cheaper".
_QUALIFIERS = word_set(
    "much lot far way significantly substantially considerably vastly hugely dramatically markedly "
    "noticeably always necessarily automatically inherently all every hardly scarcely"
)


def is_denied(words: list[Word], index: int) -> bool:
    """Whether a negation governs this word: "is not", "no", "unlikely to be", but not "not only"."""
    return at(words, index - 1).low == "any" or _negator(words, index) is not None


def denies_order(words: list[Word], index: int) -> bool:
    """Whether the denial of the comparative here is one of the order itself, and not of its margin."""
    start = _negator(words, index)
    if start is None:
        return False  # "nothing shows it to be any safer"
    scope = words[start + 1 + (words[start].low == "no" and words[start + 1].low == "way") : index]
    return not any(word.low in _QUALIFIERS or word.tag == "CD" or is_ratio(word) for word in scope)


def is_far_from(words: list[Word], i: int) -> bool:
    """Whether this word ends "far from" or "anything but", as a denial of a quality and not a distance."""
    after = at(words, i + 1)
    if (at(words, i - 1).low, at(words, i).low) not in (("far", "from"), ("anything", "but")):
        return False
    graded = after.tag in ("JJR", "RBR") or after.low in ("being", "as")
    return at(words, i - 2).lemma == "be" and (
        graded or (after.is_adjective and not at(words, i + 2).is_noun)
    )


def _negator(words: list[Word], index: int) -> int | None:
    for i in range(index - 1, -1, -1):
        word, after = words[i], at(words, i + 1)
        if is_far_from(words, i):
            return i - 1
        if word.low == "not" and at(words, i - 1).low == "if":
            return None  # "as big, if not bigger"
        if word.lemma in FAILURES and after.low == "to":
            return None if at(words, i - 1).low in NEGATIONS else i
        if (
            word.low in NEGATIONS
            and after.low not in _NOT_NEGATING
            and (word.low, i) != ("barely", index - 1)
        ):
            return i
        if word.low in _ENDS_SCOPE and not is_far_from(words, i):
            return None
        if word.is_finite and at(words, i - 1).low not in NEGATIONS:
            subject = i - 1 - (at(words, i - 2).low in ARTICLES)
            return i - 2 if at(words, i - 1).slot and at(words, subject - 1).low == "no" else None
    return None
