"""Noun phrases that name something by themselves, away from the text around them."""

import re
from typing import NamedTuple

from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.language.scales import ADJECTIVES, LISTS, NOUNS, comparative_base, superlative_base
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, NOTHING, Word, at, word_set
from guesstwo.kb.readers.spacy.parser import dictionary

_MAX_WORDS = 6
_CLOSED = ("DT", "IN", "TO", "CC", "PRP", "PRP$", "WDT", "WP", "WRB", "EX", "MD", "PDT", "POS")
_QUANTIFIERS = word_set("most all any both every either")  # they leave a kind whole
_DETERMINERS = ARTICLES | _QUANTIFIERS | word_set("my your our his her their its this these")
_MODIFIERS = word_set(
    "nearby plain good old equivalent comparable regular standard even just rival competing similar native "
    "raw pure straight stock priced similarly"
)
_MEASURES = word_set("times % percent x years to")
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
    "something anything nothing everything anyone everyone someone none half twice "
    "theirs ours yours mine hers anybody everybody somebody nobody "
    "fourth fifth sixth seventh eighth ninth tenth"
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
    "climate weather word action life minimum maximum mean norm limit sale item stem stalk culm blade "
    "person chance"
)


class Mention(NamedTuple):
    """A name as the text has it, with the cues that tell a proper name from a common noun."""

    text: str
    singular: str
    article: str
    opens: bool  # it starts the sentence, so its capital says nothing
    is_noun: bool  # by the tagger; a listed thing needs no such word
    is_coined: bool = False  # no dictionary has its first word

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

    @property
    def is_proper(self) -> bool:
        """Whether a word of it has a capital of its own, or is a coinage: "Volvo trucks", "ps2"."""
        own = self.text[self.opens :]
        return own != own.lower() or self.is_capitalised or self.is_coined

    def is_name(self, rival: "Mention | None") -> bool:
        """A first word is a proper name if its rival is one: "Turkey is larger than Greece"."""
        unclear = self.opens and not self.is_counted and " " not in self.text and self.text[0].isupper()
        is_beside_name = rival is None or rival._replace(is_coined=False).is_proper
        return self.is_capitalised or (unclear and is_beside_name)

    def is_vague(self, proper: bool) -> bool:
        """Whether it cannot be the name of a new thing."""
        words = self.singular.lower().split()
        if self.is_capitalised or (proper and self.is_noun):
            is_generic = words[0] in _POINTERS | _RELATIVE or (self.opens and words[0] in LISTS["attributes"])
            return self.text.split()[0] in _POINTERS or (len(words) == 1 and is_generic)
        relative = words[-1] in NOUNS or words[-1] in _RELATIVE or self.text.lower().split()[-1] in _PARTS
        return not self.is_noun or relative or not _POINTERS.isdisjoint(words)


def phrase(words: list[Word], start: int) -> tuple[Mention, int] | None:
    """The noun phrase that starts here, and where it ends."""
    article = at(words, start).low if at(words, start).low in _DETERMINERS else ""
    first = start + bool(article)
    first += article in _QUANTIFIERS and at(words, first).low == "of"
    first += article in _QUANTIFIERS and at(words, first).low in ("the", "my")
    first = end = _after_modifiers(words, first, bool(article))
    while _belongs(words, end, first):
        end += 1
    degree = end + (at(words, end).low in ("much", "far", "way"))
    is_verb = _is_degree(at(words, degree)) and at(words, end - 1).tag in ("NNS", "VBZ")
    if end - first > 1 and is_verb and words[end - 1].text.islower() and not _has_verb(words[:first]):
        end -= 1  # "gold costs more": the tagger took the verb for a noun
    if not 0 < end - first <= _MAX_WORDS:
        return None
    head = words[end - 1]
    is_some = words[first].low == "other" or (words[first].tag == "CD" and words[first].low.isalpha())
    is_elided = head.tag == "JJ" and head.text.istitle() and (article == "the" or at(words, end).low == "and")
    if is_some or is_elided or (end - first == 1 and head.low in ("x", "y", "xs", "ys")):
        return None  # some of a kind, "the British" one, or a mask
    if article and head.text != head.low:  # "the planet Mars", "the stock Toshiba"
        named = next(i for i in range(first, end) if words[i].text != words[i].low)
        first = named if len(words[named].text) > 2 and words[named - 1].low in dictionary() else first
    if (
        head.text != head.low
        and sum(word.text.islower() and word.low not in _LINKS for word in words[first:end]) > 1
    ):
        return None  # more likely the end of a clause than a name
    lead = "".join(f"{word.text} " for word in words[first : end - 1])
    singular = _singular(head, at(words, end) if first == 0 else NOTHING)
    is_listed = not lead and head.low in dictionary("noun") and head.low not in ADJECTIVES
    is_noun = head.is_noun or is_listed or head.tag == "VBZ" or (end == 1 and not head.low.endswith("ly"))
    forms = {words[first].low, words[first].lemma} if lead else {head.low, singular.lower()}
    is_coined = words[first].is_noun and "-" not in words[first].low and forms.isdisjoint(dictionary())
    article, opens = "" if article in _QUANTIFIERS else article, words[first].index == 0
    return Mention(lead + head.text, lead + singular, article, opens, is_noun, is_coined), end


def phrases(words: list[Word], start: int, subject: bool) -> tuple[list[Mention], int]:
    """The phrases of a list such as "crows, jays and magpies", and where the list ends."""
    found: list[Mention] = []
    closed, position = (0, start), start
    while item := phrase(words, position):
        mention, end = item
        opens_clause = at(words, end + at(words, end).is_adverb).is_finite and words[position - 1].low != "/"
        is_pause = len(found) == 1 and text(words[position - 2 : position]) == ", and"
        is_unlike = bool(found) and not _is_like(mention, words[end - 1], found[0])
        if is_pause or is_unlike or (found and opens_clause and not subject):
            break  # "than crows, and crows are ..."
        found.append(mention)
        is_last = len(found) > 1 and words[position - 1].low not in (",", "/")
        is_open = text(words[end : end + 2]).startswith(", etc")
        if len(found) == 1 or words[position - 1].low != "," or is_open:
            closed = len(found), end
        position = end + (at(words, end).low in (",", "/"))
        position += at(words, position).low in ("and", "or", "&")
        position += position > end and at(words, position).low in ("even", "particularly", "especially")
        if position == end or (is_last and (at(words, end).low not in ("or", "and") or subject)):
            break
    found, end = found[: closed[0]], closed[1]
    if len(found) > 2 and at(words, end).low == "," and at(words, end + 1).text[:1].isupper():
        found = found[:1]  # "Dover, Kent and York, Yorkshire"
    if len(found) > 1 and " " in found[-1].text and not found[-1].is_capitalised and not found[-1].article:
        found = [each for each in found if " " in each.text or each.is_plural]  # "black and white bears"
    return found, end


def _is_like(item: Mention, head: Word, first: Mention) -> bool:
    """Whether a phrase goes on with a list, and is no verb: "than a van and costs less"."""
    if item.is_proper or item.article:
        return True
    is_odd = item.is_plural and " " not in item.text and not first.is_plural
    return head.is_noun and not (is_odd and (first.article or first.is_capitalised))


def _after_modifiers(words: list[Word], first: int, is_determined: bool) -> int:
    """Where the proper name of "the much older Volvo" or "plain Java" starts; `first` if none does."""
    i = first
    while i - first < _MAX_WORDS and at(words, i).text.islower() and _is_modifier(words[i], is_determined):
        i += 1
    return i if at(words, i).text != at(words, i).low else first


def _is_modifier(word: Word, is_determined: bool) -> bool:
    graded = word.low in ADJECTIVES or word.low in _POINTERS - {"other"} or word.is_adverb or _is_degree(word)
    return word.low in _MODIFIERS or (is_determined and graded and not word.low.endswith("ern"))


def _has_verb(words: list[Word]) -> bool:
    return bool(words) and (words[-1].is_verb or words[-1].tag in ("IN", "TO")) and words[-1].low != "that"


def _singular(head: Word, verb: Word) -> str:
    """The tagger often misjudges a sentence's first word, so there the verb's number decides."""
    is_inflected = head.low not in dictionary() and head.low.removesuffix("s") in dictionary("noun")
    is_plural = head.tag in ("NNS", "VBZ") or (is_inflected and head.text.islower())
    if verb.tag in ("VBP", "VB", "VBZ") or verb.low in ("was", "were"):
        is_plural = verb.tag != "VBZ" and verb.low != "was"
    if not is_plural or not head.text[1:].islower():
        return head.text
    regular = re.sub("(?<=[^aeiou])ies$", "y", re.sub("(?<=ch|sh|ss|.x)es$", "", head.low))
    is_known = head.lemma != head.low and head.lemma in dictionary()
    lemma = head.lemma if is_known else re.sub("(?<!s)s$", "", regular)
    return head.text if head.low.endswith(("ics", "species")) else head.text[0] + lemma[1:]


def _is_degree(word: Word) -> bool:
    return word.low in ("more", "less", "fewer", "much", "twice") or bool(comparative_base(word.low))


def _belongs(words: list[Word], i: int, first: int) -> bool:
    word, before = at(words, i), at(words, i - 1)
    if not word.text[:1].isalnum() or word.low in ("imo", "imho", "btw", "fyi", "afaik"):
        return False
    if word.low.endswith(("-not", "-but", "-and", "-which")):  # a dash, typed as a hyphen
        return False
    if word.low in _LINKS:
        return i > max(first, 1) and before.text[0].isupper() and at(words, i + 1).text[:1].isupper()
    if word.text[0].isupper() and i > 0:
        is_function = word.tag in _CLOSED and word.text.istitle() and len(word.text) > 1
        return (word.low != "i" or before.text[:1].isupper()) and not is_function
    if word.text[0].isdigit():  # "Windows 98", "a 2012 Civic", "a 747", but not "Oslo 3 times"
        is_measure = at(words, i + 1).low in _MEASURES or _is_degree(at(words, i + 1))
        names = (
            before.text != before.low if i > first else len(word.text) > 2 and at(words, i + 1).tag == "NNP"
        )
        return names and not is_measure
    if word.tag in _CLOSED or word.low in AUXILIARIES or _is_degree(word) or superlative_base(word.low):
        return False
    if i == first:  # the tagger has little to go on: "than crows", "Bears are"
        is_verb = word.is_verb and word.tag != "VBZ" and at(words, i + 1).text != at(words, i + 1).low
        if (is_verb and i > 0) or word.low in ("including", "speaking"):
            return False
        return not word.is_adverb or at(words, i + 1).lemma in ("be", "have")
    is_last = at(words, i + 1).tag in ("", ".", ",") and before.tag == "JJ"  # "floating-point arithmetic"
    return word.is_noun or (word.tag == "JJ" and (is_last or at(words, i + 1).is_noun) and not before.is_noun)
