"""Sentences as tagged words, tokenised for names: "C++", "Direct3D" and "Node.js" are one word each."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import replace

from guesstwo.kb.language.scales import comparative_base
from guesstwo.kb.language.words import AUXILIARIES, Word, at, split, word_set
from guesstwo.kb.readers.spacy.parser import annotate, dictionary

_CLITICS = word_set("not are have will would am")
_NEVER_NAMES = AUXILIARIES | word_set(
    "than says reasons still even and much more less far way not why how as to"
)
_AFTER = word_set("than to then and for ,")
_STAND_IN = "Samsung"
_COINAGE = re.compile(r"[A-Za-z][a-z]*[A-Z\d+#]")
_ABBREVIATIONS = re.compile(r"[A-Z]{1,3}/[A-Z\d]{1,2}|k?m/[hs]")  # "TCP/IP", but not "PHP/Perl"
_MARKS = word_set('" * _ \u200b')


def tag(texts: list[str]) -> list[list[list[Word]]]:
    """The words of each text's sentences."""
    paragraphs = [split(text) for text in texts]
    for sentences in paragraphs:
        for sentence in sentences:
            sentence.words = _glued(sentence.words)
            _untitle(sentence.words)
    tagged = [[sentence.words for sentence in sentences] for sentences in paragraphs]
    # The tagger makes little of "PostgreSQL" or "ps2", and the parse goes down with it.
    coinages = {
        w: w.text for sentences in tagged for words in sentences for w in words if _is_coinage(w, words)
    }
    for word in coinages:
        word.text = _STAND_IN
    annotate(paragraphs)
    for word, typed in coinages.items():
        word.text, word.tag, word.lemma = typed, "NNP", word.low
    for words in itertools.chain.from_iterable(tagged):
        _repair_nouns(words)
    return tagged


def text(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def unquoted(words: list[Word]) -> list[Word]:
    """Without quotation marks, once factuality has been judged by them."""
    return [word for word in words if word.text not in _MARKS]


def _glued(words: list[Word]) -> list[Word]:
    merged: list[Word] = []
    for i, word in enumerate(words):
        last, after = at(merged, len(merged) - 1), at(words, i + 1)
        is_inside = after.start == word.end and after.text[:1].isalnum()
        joins = (
            word.text in ("+", "#")
            or (word.text in ("-", "&") and (is_inside or last.text[-1:] == "-" or after.text == "-"))
            or (word.text == "." and after.text[:1].isalnum())  # also "U.S." before the sentence's end
            or (word.text == "/" and is_inside and _ABBREVIATIONS.fullmatch(f"{last.text}/{after.text}"))
            or (word.text[0].isalnum() and word.low not in _CLITICS)
        )
        if last.text[:1].isalnum() and last.end == word.start and joins:
            merged[-1] = replace(last, text=last.text + word.text, low=last.low + word.low, end=word.end)
        else:
            merged.append(replace(word, index=len(merged), slot=None, refers=(), children=[]))
    return merged


def _untitle(words: list[Word]) -> None:
    """In a headline or under emphasis, "Is", "FAR" and "Better" are no names."""
    capitals = [word.text[0].isupper() for word in words if word.text.isalpha()]
    is_headline = 2 * sum(capitals) >= len(capitals)
    for i, word in enumerate(words[1:], 1):
        is_marked = (word.text.isupper() and len(word.text) > 2) or (is_headline and word.text.istitle())
        if is_marked and word.low not in ("may", "will", "do", "can"):
            graded = comparative_base(word.low) or words[i - 1].low in ("more", "less")
            is_compared = word.text.isupper() or at(words, i + 1).low in _AFTER
            if word.low in _NEVER_NAMES or (graded and is_compared):
                word.text = word.low


def _is_coinage(word: Word, words: list[Word]) -> bool:
    """Whether it has a digit, a sign or a capital inside it, other than for shouting."""
    if not _COINAGE.match(word.text) or word.low in ("ok", "imo", "imho"):
        return False
    is_in_run = any(at(words, word.index + step).text.isupper() for step in (-1, 1))
    is_word = len(word.text) > 4 or (is_in_run and word.low in dictionary())
    return not (word.text.isupper() and word.text.isalpha() and is_word)


def _repair_nouns(words: list[Word]) -> None:
    """A word that no dictionary has is a name, whatever the tagger guessed: "than mysql", "ps2 is"."""
    for i, word in enumerate(words):
        before = at(words, i - 1)
        if (before.tag, word.tag) == ("VBZ", "VBP") and AUXILIARIES.isdisjoint((before.low, word.low)):
            word.tag = "NN"  # "conducts heat"
        if word.is_noun or not word.low[0].isalpha():
            continue
        stands_alone = at(words, i + 1).tag in ("", ".", ",", "CC", "IN", "VBZ", "VBD", "MD")
        is_new = word.tag in ("JJ", "FW", "UH", "XX", "ADD", "VB", "RB") and word.low not in dictionary()
        has_symbol = not word.low.replace("-", "").replace("'", "").isalpha() and "." not in word.low[-1]
        if has_symbol or (is_new and stands_alone and "-" not in word.low and not word.low.endswith("ly")):
            word.tag, word.lemma = "NN", word.low
