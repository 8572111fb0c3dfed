"""Which clauses state something. A question, a wish, a condition or a denied report does not."""

import re
from collections.abc import Iterator

from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.words import AUXILIARIES, Word, at, mention_at, word_set

WITHHOLDING = word_set(
    "if unless whether wish wishes wished hope hopes hoped suppose assuming imagine pretend doubt doubts "
    "wonder wonders wondered myth misconception mistakenly wrongly false untrue ensure provided"
)
_UNREAL = word_set("would might should could must")
_NEW_CLAIM = word_set("and but while whereas yet so")
_DENIALS = word_set("not never nobody no")
_THE_MORE_THE_MORE = re.compile(
    r"(?:^|, )the (?:\w+er|more|less) (?!of |one ).*, the (?:\w+er|more|less)\b(?! [xy]\b)"
)


def is_statement(sentence: str) -> bool:
    lower = sentence.lower()
    return not lower.rstrip("\"'”’)!").endswith("?") and not _THE_MORE_THE_MORE.search(lower[:500])


def asserted(clauses: list[Clause]) -> Iterator[Word]:
    """The words of one sentence's clauses that its writer vouches for."""
    if not clauses or not is_statement(clauses[0].sentence.text):
        return
    if at(clauses[0].words, 0).low in AUXILIARIES and mention_at(clauses[0].words, 1):
        return  # "is X bigger"
    claims: list[list[Clause]] = []
    ended = True
    for clause in clauses:
        if ended or any(word.low in _NEW_CLAIM for word in clause.words[:2]):
            claims.append([])
        claims[-1].append(clause)
        ended = at(clause.words, len(clause.words) - 1).low in (";", ":")
    for claim in claims:
        if any(map(_denies_report, claim[:-1])):
            continue
        words = sorted((word for clause in claim for word in clause.words), key=lambda word: word.index)
        end = next((i for i in range(len(words)) if _withholds(words, i)), None)
        if end is not None:
            # In "is small and stings if touched", the condition reaches back over one verb only.
            verb = max((i for i in range(end) if words[i].is_finite), default=0)
            pauses = [i for i in range(verb, end - 2) if words[i].low == "," and words[i + 1].tag == "CC"]
            end = max(pauses, default=verb if at(words, verb - 1).tag in ("CC", ",", "WDT") else 0)
        yield from words[:end]


def is_unreal(words: list[Word], index: int) -> bool:
    """Whether a word stands under "would be" or "must be"."""
    finite = next((i for i in range(index - 1, -1, -1) if words[i].is_finite), -1)
    return at(words, finite).low in _UNREAL and any(w.low in ("be", "have") for w in words[finite:index])


def _withholds(words: list[Word], i: int) -> bool:
    word, before, after = words[i], at(words, i - 1), at(words, i + 1)
    if word.low not in WITHHOLDING:
        return word.low == "sure" and before.lemma == "make"
    idiom = before.low in ("even", "as", "no", "without") or after.low in ("anything", "not", "by", "with")
    return not idiom and word.dep not in ("amod", "compound")


def _denies_report(clause: Clause) -> bool:
    """As in "it is not true that" and "nobody thinks"."""
    words = [word for word in clause.words if word.low != "that"]
    if not words or clause.asides or any(word.slot for word in words):
        return False
    leads_on = words[-1].is_verb or words[-1].low in ("true", "case", "evidence", "sure")
    return leads_on and any(word.low in _DENIALS for word in words)
