"""Where the subject of a clause may start, in a stretch that its writer vouches for."""

from collections.abc import Iterator

from guesstwo.kb.readers.spacy.words import ARTICLES, Word, at, word_set

_JOINING = word_set("; : -- and but while whereas although though because since yet so as")
_ADVERBS = word_set("however thus therefore today also indeed overall hence")


def clause_starts(words: list[Word]) -> Iterator[int]:
    """Where the subject of a clause may start."""
    yield 0
    opened, has_verb, ever_verb = 0, False, False
    for i, word in enumerate(words):
        if word.text == '"':
            return
        has_verb, ever_verb = has_verb or word.is_finite, ever_verb or word.is_finite
        before, opener = at(words, i - 1), words[opened]
        if word.low in _JOINING:
            # Before any verb, or without a comma, "and" joins nouns and "as" compares.
            is_weak = word.low in ("and", "as", "so") and before.low != "," and not _after_than(words, i)
            if i > opened and (is_weak or not (has_verb or before.low == "fact")):
                continue
        elif word.low == "that":
            if not (before.is_verb or before.low in ("fact", "given", "true")):
                continue
        elif word.low == ",":
            # "A lean player, Booth was" starts afresh, but "crates of figs, dates and plums are" goes on.
            after = at(words, i + 1)
            is_address = opened > 0 and opener.text[:1].isupper()
            renames = not (ever_verb or is_address) and (after.text[:1].isupper() or after.low in ARTICLES)
            leads_in = _leads_in(opener) or _leads_in(at(words, opened - 1)) or renames
            if not leads_in or after.low in ("and", "or", "which", "who"):
                continue
        elif (
            not (i == opened and (word.low in _ADVERBS or word.text in "-*•")) or at(words, i + 1).low == ","
        ):
            continue
        opened, has_verb = min(i + 1, len(words) - 1), False
        yield i + 1


def relative_starts(words: list[Word]) -> Iterator[int]:
    """Where a proper name starts that has a remark of its own: "a sister, Ann, who was taller than Joe"."""
    for i, word in enumerate(words):
        if word.low in ("who", "which") and at(words, i - 1).low == ",":
            start = i - 1
            while at(words, start - 1).text[:1].isupper():
                start -= 1
            # In "the capital of Peru, which" and "Lima, Peru, which", the remark may be on either.
            before = at(words, start - 1 - (at(words, start - 1).low == "the"))
            in_address = before.low == "," and at(words, start - 2).text[:1].isupper()
            is_nested = before.tag in ("IN", "CC", "POS") or (before.is_noun and word.low == "which")
            if start < i - 1 and not in_address and not is_nested:
                yield start


def _after_than(words: list[Word], i: int) -> bool:
    return any(word.low == "than" for word in words[max(0, i - 4) : i])


def _leads_in(word: Word) -> bool:
    return word.tag in ("IN", "RB", "WRB", "VBG", "VBN") or word.low in _ADVERBS
