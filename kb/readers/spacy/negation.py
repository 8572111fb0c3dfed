"""The scope of negation: whether a word is denied, and what a denied comparison says of the order."""

from guesstwo.kb.language.words import NEGATIONS, Word, at, word_set
from guesstwo.kb.readers.spacy.standards import is_ratio

FAILURES = word_set("fail unable unlikely refuse")  # before "to", they deny the verb
_NOT_NEGATING = word_set("only just doubt")  # after "not" or "no"
_EMPHATIC = ("no way", "not at all", "far from", "not one bit")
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
    scope = " ".join(word.low for word in words[start:index])
    if scope.startswith(_EMPHATIC):
        return True
    return not any(w.low in _QUALIFIERS or w.tag == "CD" or is_ratio(w) for w in words[start:index])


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
        word, before, after = words[i], at(words, i - 1), at(words, i + 1)
        if is_far_from(words, i):
            return i - 1
        if (before.low, word.low) == ("if", "not") or (word.low == "barely" and i == index - 1):
            return None  # "as big, if not bigger"; "barely bigger"
        if word.lemma in FAILURES and after.low == "to":
            return None if before.low in NEGATIONS else i
        if word.low in NEGATIONS and after.low not in _NOT_NEGATING:
            return i
        if word.low in _ENDS_SCOPE and not _scope_goes_on(words, i):
            return None
        if word.is_finite and before.low not in NEGATIONS:
            return i - 2 if before.slot and at(words, i - 2).low == "no" else None
    return None


def _scope_goes_on(words: list[Word], i: int) -> bool:
    """Past the commas of "is not, in fact, larger" and of "is not larger, heavier or faster"."""
    if words[i].low != ",":
        return False
    opening = next((j for j in range(i - 1, max(0, i - 6), -1) if words[j].low == ","), i)
    if any(at(words, comma - 1).low in ("not", "never") for comma in (i, opening)):
        return at(words, i + 1).low not in ("but", "and", "it")
    join = next((word.low for word in words[i + 1 : i + 7] if word.tag == "CC"), "")
    return join in ("or", "nor") and at(words, i - 1).tag in ("JJR", "RBR", "JJ")
