"""Parse repair: undoing the usual slips of the tagger, and of the typist."""

import difflib
from functools import lru_cache

from guesstwo.kb.language.scales import ADJECTIVES, LISTS, VERBS, comparative_base, graded_words
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, Word, at, word_set

_OPENERS = word_set("while whereas but and , ;")
_AFTER_A_VERB = word_set("IN DT RB RBR JJR PRP PRP$ RP")


@lru_cache(maxsize=10_000)
def respelling(word: str) -> str | None:
    """The adjective or comparative that an unknown word is a letter away from."""
    if not 4 < len(word) < 16 or "-" in word or word in ADJECTIVES or comparative_base(word):
        return None
    near = [known for known in graded_words() if known[0] == word[0]]
    return next(iter(difflib.get_close_matches(word, near, 1, 0.85)), None)


def repair_tags(words: list[Word]) -> None:
    for i, word in enumerate(words):
        if not (word.slot or word.tag in ("NNS", "NN", "VB") or word.low.endswith(("er", "fat"))):
            continue
        before, after = at(words, i - 1), at(words, i + 1)
        if word.slot:
            word.tag = "NN"
        elif word.low in AUXILIARIES and word.tag == "VB" and before.slot:
            word.tag = "VBP"
        elif word.low == "fat" and (
            before.low in ("more", "less", "much", "in") or after.low in LISTS["measures"]
        ):
            word.tag = "NN"
        elif (
            word.low.endswith("er")
            and word.tag not in ("JJR", "RBR")
            and _is_comparative(word, before, after)
        ):
            word.tag = "JJR"
        elif word.tag in ("NNS", "NN", "VB") and _is_verb(words, i):
            word.tag = "VBZ" if word.low.endswith("s") else "VBP"


def _is_comparative(word: Word, before: Word, after: Word) -> bool:
    if not comparative_base(word.low) or (word.tag == "NNP" and word.index and word.text.istitle()):
        return False
    if word.is_verb and before.tag in ("TO", "MD"):
        return False  # "to lower"
    thing = word.low in LISTS["also_nouns"] and before.tag in ("DT", "JJ", "NN") and not before.slot
    return not thing or after.is_noun or after.low in ("of", "than")


def _is_verb(words: list[Word], i: int) -> bool:
    """Whether a supposed noun is the verb of "X flies", "and costs more" or "is flat, and hunts with"."""
    word, before, after = words[i], at(words, i - 1), at(words, i + 1)
    if before.slot or before.tag in ("CC", ","):
        measures = after.tag == "CD" or after.low in (
            "more",
            "less",
            "twice",
            "half",
            "about",
            "much",
            "longer",
        )
        if measures and word.low.removesuffix("s") in VERBS:
            return True
    if before.slot or before.low in ("former", "latter"):
        lead = i - 2 - (at(words, i - 2).low in ARTICLES)
        opens = lead < 0 or at(words, lead).low in _OPENERS
        adverb = after.tag in ("RB", "RBR")  # "X bake faster"
        return opens and (word.tag != "NN" or adverb) and not _verb_follows(words, i + 1)
    if word.tag != "NNS" or before.tag not in ("CC", ","):
        return False
    ending = at(words, i - 2 - (at(words, i - 2).low == ","))
    after_predicate = ending.is_adjective or ending.is_adverb or ending.tag == "VBN"
    return (
        after_predicate
        and after.tag in _AFTER_A_VERB
        and after.low != "of"
        and not _verb_follows(words, i + 1)
    )


def _verb_follows(words: list[Word], start: int) -> bool:
    for word in words[start : start + 6]:
        if word.is_finite or word.tag in (",", "CC", "WDT", "WRB", "PRP") or word.slot:
            return word.is_finite
    return False
