"""The standard of a comparison in running text: where it ends, and what it is set against."""

from guesstwo.kb.extraction.arguments import Argument, argument
from guesstwo.kb.extraction.constructions import Construction, degree_start, is_degree
from guesstwo.kb.extraction.verbs import LINKING, Predication
from guesstwo.kb.language.scales import LISTS, NOUNS
from guesstwo.kb.language.words import AUXILIARIES, Word, at, word_set
from guesstwo.kb.readers.spacy.standards import SUBORDINATORS

LOCATIVES = word_set("in on with under at for using among")
ENDS = SUBORDINATORS | word_set(". ! ; : , -- - ( ) … and but or as by due despite etc yet thanks")
MAX_TAIL = 8  # words of a qualifier
_FILLERS = word_set("even just say either , does do did is are was were what")  # after "than"
_MEASURES = NOUNS.keys() | LISTS["nutrients"]
_ECHOES = word_set("be been ever do have has now")
_QUALIFYING = word_set("in on at for with over under during per when to across after against")


def standard_start(words: list[Word], start: int) -> int:
    """Past the "even", "does" or "it is" that may follow "than"."""
    while at(words, start).low in _FILLERS:
        start += 1
    if at(words, start).low in ("it", "they") and at(words, start + 1).low in AUXILIARIES:
        link = start + 2 + (at(words, start + 2).low == "be")
        return link if at(words, link).low in LOCATIVES | {"to"} else start
    return start


def standard_end(words: list[Word], standard: Argument) -> int | None:
    """Where the second name ends, with any "does" or "ever was". None if the name goes on."""
    end = standard.end
    echo = end + at(words, end).is_adverb
    if at(words, echo).low in AUXILIARIES or at(words, echo).lemma == "be":
        end = echo + 1
        while at(words, end).low in _ECHOES:
            end += 1
    elif standard.is_proper and at(words, end).is_finite and at(words, end + 1).tag in ("", ".", ","):
        end += 1  # "than Y offers"
    if any(word.low in ("combined", "together") for word in words[end : end + 4]):
        return None
    following = at(words, end)
    if following.low in ENDS or following.low in _QUALIFYING or not following.low[:1].isalnum():
        return end
    if following.is_adverb or following.tag == "UH" or following.low in ("imo", "imho", "here", "today"):
        return end
    is_remark = following.tag in ("WDT", "WP", "PRP", "DT", "VBG") or following.low in ("from", "like")
    return end if standard.mentions[-1].is_capitalised and is_remark and end == standard.end else None


def tail(words: list[Word], end: int) -> list[Word]:
    """What goes on after the standard: "at rush hour", "and fluffier"."""
    first = at(words, end)
    stop = next((i for i in range(end + 1, len(words)) if words[i].low in ENDS - {"as"}), len(words))
    if first.low in ("and", "but") and stop - end <= 4 and is_degree(words, stop - 1):
        return words[end:stop] if degree_start(words, stop - 1) == end + 1 else []
    if first.low in _QUALIFYING or first.low in LISTS["settings"] or first.low == "as":
        return words[end : min(stop, end + MAX_TAIL)]
    return []


def inner_name(words: list[Word], found: Construction) -> Argument | None:
    """The name that ends a degree's phrase: "easier in Python", "easier to learn Python"."""
    for i in range(found.degree + 2, found.end):
        if words[i - 1].low in LOCATIVES or (words[i - 1].is_verb and words[i - 2].low == "to"):
            name = argument(words[: found.end], i, subject=False)
            if name and name.end == found.end:
                return name
    return None


def is_cluttered(words: list[Word], found: Construction, said: Predication) -> bool:
    """Whether more phrases follow a noun of degree than one can tell apart: "a higher rate of use in"."""
    phrase = words[found.degree + 1 : found.end]
    links = [i for i, word in enumerate(phrase) if word.tag == "IN"]
    is_noun = bool(links) and any(word.is_noun for word in phrase[: links[0]])
    if words[found.end].low != found.marker and links:
        return True  # "richer in sodium compared to silica"
    return len(links) > 2 - is_noun or (is_noun and said.verb.lemma not in ("be", "have", "do"))


def is_ambiguous(
    words: list[Word], found: Construction, said: Predication, target: Argument, standard: Argument
) -> bool:
    """Whether the standard fits some other noun better than it does the subject."""
    if at(words, standard.end).low in AUXILIARIES:
        return False
    is_purpose = said.verb.lemma in LINKING and not said.rival and " to " in said.text
    is_like = target.may_be_proper if standard.is_proper else not target.is_proper
    is_unlike = not (is_like or is_purpose)
    return is_cluttered(words, found, said) or (is_unlike and bool(said.rival or inner_name(words, found)))


def correlate(words: list[Word], found: Construction, said: Predication, standard: Argument) -> str:
    """Another noun that the standard may be set against: "eggs" in "stoats eat more eggs than berries"."""
    if at(words, standard.end).low in AUXILIARIES or words[standard.start - 1].low in AUXILIARIES:
        return ""
    inner, last = inner_name(words, found), words[found.end - 1]
    if noun := inner.mentions[-1] if inner else said.rival:
        return noun.singular if noun.is_proper == standard.is_proper else ""
    bare = standard.mentions[-1]
    if (
        said.verb.lemma == "be"
        and last.is_noun
        and not (bare.is_counted or bare.is_proper)
        and found.end - found.degree > 1
    ):
        return last.lemma  # "a better orator than general"
    is_counted = words[found.degree].low in ("more", "less", "fewer") and last.is_noun
    is_measure = last.lemma in _MEASURES and standard.mentions[-1].singular not in _MEASURES
    return last.lemma if is_counted and not (standard.is_proper or is_measure) else ""
