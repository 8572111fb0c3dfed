"""Noun phrases that name something by themselves, away from the text around them."""

import re
from dataclasses import replace
from typing import NamedTuple

from guesstwo.kb.language.scales import LISTS, NOUNS, comparative_base, superlative_base
from guesstwo.kb.readers.spacy.words import ARTICLES, AUXILIARIES, NOTHING, Word, at, word_set

_MAX_WORDS = 5
_CLOSED = ("DT", "IN", "TO", "CC", "PRP", "PRP$", "WDT", "WP", "WRB", "EX", "MD", "PDT", "POS")
_CLITICS = word_set("not are have will would am")
_LINKS = word_set("of de la van von der")

# With one of these, a phrase points at something said earlier: "the other species", "earlier models".
_POINTERS = word_set(
    "other others many much most some few several all both each such same former latter previous prior next "
    "last first second third original new old current present recent final main average usual normal typical "
    "standard regular ordinary conventional traditional similar comparable equivalent corresponding related "
    "actual real total overall whole entire remaining resulting surrounding neighbouring neighboring nearby "
    "following existing initial early late modern contemporary upper lower inner outer front rear left right "
    "northern southern eastern western local individual various certain single two three one ones it they he "
    "she we you i this that these those there here ever never today yesterday now then before expected "
    "something anything nothing everything anyone everyone someone none half twice"
)
# Nouns that mean nothing until one knows whose or which: "males", "the song", "the results".
_PARTS = LISTS["plural_parts"]
_RELATIVE = word_set(
    "male female adult juvenile young sex pup calf cub chick larva subspecies species specimen "
    "individual population mother father mom mum mommy mummy dad daddy brother sister wife husband "
    "predecessor successor counterpart rival competitor relative cousin neighbour neighbor peer parent rest "
    "version model type kind form variant variety group member part side end top bottom back surface area "
    "region section edge base core center centre interior exterior head body tail bill beak neck snout skull "
    "result effect rate level number amount figure value ratio range difference case example time year day "
    "thing people way system process method design style character story plot song album single film movie "
    "episode game series show season book work sequel track video team club city town village county state "
    "country site route line storm ship class force condition situation problem answer reason truth reality "
    "climate weather word action life minimum maximum mean norm limit sale item stem stalk culm blade"
)


class Mention(NamedTuple):
    """A name as the text has it, with the signs that tell a proper name from a common noun."""

    text: str
    singular: str
    article: str
    opens: bool  # it starts the sentence, so its capital says nothing
    is_noun: bool  # by the tagger; a listed thing needs no such word

    @property
    def is_plural(self) -> bool:
        return self.text.lower() != self.singular.lower()

    @property
    def is_counted(self) -> bool:
        """ "A python" and "pythons" are; names and substances seldom are."""
        return self.is_plural or bool(self.article)

    @property
    def is_capitalised(self) -> bool:
        """Whether its last word has a capital or a digit, for any reason but opening the sentence."""
        *others, last = self.text.split()
        own = last[1:] if self.opens and not others else last
        return own != own.lower() or (any(map(str.isdigit, last)) and self.text != self.text.lower())

    def is_vague(self, proper: bool) -> bool:
        """Whether it cannot be the name of a new thing."""
        words = self.singular.lower().split()
        if self.is_capitalised or (proper and self.is_noun):
            return self.text.split()[0] in _POINTERS or (
                len(words) == 1 and words[0] in _POINTERS | _RELATIVE
            )
        relative = words[-1] in NOUNS or words[-1] in _RELATIVE or self.text.lower().split()[-1] in _PARTS
        return not self.is_noun or relative or not _POINTERS.isdisjoint(words)


def glued(words: list[Word]) -> list[Word]:
    """The words with "B-52", "C++" and "Node.js" each made one again."""
    merged: list[Word] = []
    for i, word in enumerate(words):
        last, after = at(merged, len(merged) - 1), at(words, i + 1)
        inside = word.text in "./&" and after.start == word.end and after.text[:1].isalnum()
        inside |= word.text == "." and after.text[:1].isalnum()  # "U.S." before the sentence's end
        joins = (
            word.text in ("-", "+", "#") or inside or (word.text[0].isalnum() and word.low not in _CLITICS)
        )
        if last.text[:1].isalnum() and last.end == word.start and joins:
            merged[-1] = replace(last, text=last.text + word.text, low=last.low + word.low, end=word.end)
            merged[-1].lemma, merged[-1].tag = last.low + word.lemma, word.tag if word.is_noun else "NN"
        else:
            merged.append(word)
    return merged


def phrase(words: list[Word], start: int) -> tuple[Mention, int] | None:
    """The noun phrase that starts here, and where it ends."""
    article = at(words, start).low if at(words, start).low in ARTICLES else ""
    first = end = start + bool(article)
    while _belongs(words, end, first):
        end += 1
    if end - first > 1 and _is_degree(at(words, end)) and words[end - 1].text.islower():
        end -= 1  # "gold costs more": the tagger took the verb for a noun
    if not 0 < end - first <= _MAX_WORDS:
        return None
    head = words[end - 1]
    first += words[first].text == "nearby" and end - first > 1
    lead = "".join(f"{word.text} " for word in words[first : end - 1])
    singular = _singular(head, at(words, end) if first == 0 else NOTHING)
    is_noun = head.is_noun or head.tag == "VBZ" or (end == 1 and not head.low.endswith("ly"))
    return Mention(lead + head.text, lead + singular, article, first == 0, is_noun), end


def phrases(words: list[Word], start: int, subject: bool) -> tuple[list[Mention], int]:
    """The phrases of a list such as "crows, jays and magpies", and where the list ends."""
    found: list[Mention] = []
    closed, position = (0, start), start
    while item := phrase(words, position):
        mention, end = item
        if found and not subject and at(words, end).is_verb:  # "than crows, and crows are ..."
            break
        found.append(mention)
        is_last = len(found) > 1 and words[position - 1].low != ","
        if len(found) == 1 or is_last:
            closed = len(found), end
        position = end + (at(words, end).low == ",")
        position += at(words, position).low in (("and",) if subject else ("and", "or"))
        if is_last or position == end:
            break
    found, end = found[: closed[0]], closed[1]
    if len(found) > 2 and at(words, end).low == "," and at(words, end + 1).text[:1].isupper():
        found = found[:1]  # "Dover, Kent and York, Yorkshire"
    if len(found) > 1 and " " in found[-1].text and not found[-1].is_capitalised and not found[-1].article:
        found = [each for each in found if " " in each.text or each.is_plural]  # "black and white bears"
    return found, end


def _singular(head: Word, verb: Word) -> str:
    """The tagger often misjudges a sentence's first word, so there the verb's number decides."""
    is_plural = head.tag in ("NNS", "VBZ")
    if verb.tag in ("VBP", "VB", "VBZ") or verb.low in ("was", "were"):
        is_plural = verb.tag != "VBZ" and verb.low != "was"
    if not is_plural or not head.text[1:].islower():
        return head.text
    regular = re.sub("(?<=[^aeiou])ies$", "y", re.sub("(?<=ch|sh|ss|.x)es$", "", head.low))
    lemma = head.lemma if head.lemma != head.low else re.sub("(?<!s)s$", "", regular)
    return head.text if head.low.endswith(("ics", "species")) else head.text[0] + lemma[1:]


def _is_degree(word: Word) -> bool:
    return word.low in ("more", "less", "fewer", "much", "twice") or bool(comparative_base(word.low))


def _belongs(words: list[Word], i: int, first: int) -> bool:
    word, before = at(words, i), at(words, i - 1)
    if not word.text[:1].isalnum():
        return False
    if word.low in _LINKS:
        return i > max(first, 1) and before.text[0].isupper() and at(words, i + 1).text[:1].isupper()
    if word.text[0].isupper() and i > 0:
        return word.low != "i" or i > first
    if word.tag == "CD":
        return i > first and word.text[0].isdigit() and before.text[0].isupper()
    if word.tag in _CLOSED or word.low in AUXILIARIES or _is_degree(word) or superlative_base(word.low):
        return False
    if i == first:  # the tagger has little to go on: "than crows", "Bears are"
        return not word.is_adverb or at(words, i + 1).lemma in ("be", "have")
    return word.is_noun or (word.tag == "JJ" and at(words, i + 1).is_noun and not before.is_noun)
