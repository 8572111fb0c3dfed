"""What a degree is said of: the way back from it, over whatever stands between, to a verb and a subject."""

import re

from guesstwo.kb.extraction.constructions import Construction, degree_start
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.extraction.sentences import Reason
from guesstwo.kb.extraction.subjects import PERSONS, Subject, opens
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.extraction.verbs import (
    LINKING,
    OCCASIONAL,
    Predication,
    name_before,
    of_verb,
    plain,
    small_clause,
    verbless,
)
from guesstwo.kb.language.attitudes import REPORTS
from guesstwo.kb.language.scales import ADJECTIVES, LISTS, NOUNS, VERBS
from guesstwo.kb.language.words import ARTICLES, NEGATIONS, NOTHING, Word, at, word_set

_LIKING = word_set("like love enjoy prefer")
_PROVIDING = LISTS["having"] | word_set("give get deliver produce use need require take do make hold")
_IN_PHRASES = word_set("IN DT JJ JJS NN NNS NNP PRP PRP$ CD RB")
_NONE = word_set("no neither nor few not none nobody nothing")
_COUNTING = word_set("more less fewer")
_ADJECTIVE = re.compile(r"(?:ose|ous|ive|ble|ful|al|ic|[ae]nt|ish)$")
_MAX_WORDS = 20  # of a degree's phrase

_Said = Predication | Reason


def predication(words: list[Word], found: Construction) -> _Said:
    is_verb = not found.marker  # "outweighs"
    said = of_verb(words, found.degree, []) if is_verb else _predication(words, found)
    if isinstance(said, Reason):
        return said
    subject = words.index(said.subject.word) if said.subject.word in words else 0
    if at(words, subject - 1).low == "until" or said.verb.lemma in REPORTS - {"feel", "write"}:
        return Reason.NOT_ASSERTED
    if at(words, subject - 1).low == "that" and at(words, subject - 2).low in (":", ";", "including"):
        return Reason.NOT_ASSERTED  # "his teachings: that ..."
    if not _NONE.isdisjoint(word.low for word in words[max(0, subject - 1) : subject + 1]):
        return Reason.DENIED  # "no king was richer than"
    if not _is_graded(words, found, said.verb):
        return Reason.NO_SCALE
    return said._replace(rival=said.rival or _governed(words, found, said.verb))


def _predication(words: list[Word], found: Construction) -> _Said:
    start = degree_start(words, found.degree)
    degree = words[start : found.end] if found.standard != found.end else [words[found.degree]]
    before, lead = at(words, start - 1), at(words, start - 2)
    if len(degree) > _MAX_WORDS or any(word.low in OCCASIONAL for word in degree):
        return Reason.HEDGED
    if before.low == "or" or text(degree[:2]) in ("one better", "little better"):
        return Reason.NO_SCALE
    if (before.is_verb and before.dep not in ("amod", "compound")) or _is_mistagged_verb(words, start - 1):
        return of_verb(words, start - 1, degree)
    if before.low == "it" and lead.lemma == "make":
        return _made(words, start - 2, found)
    if before.low in ("me", "you", "us") and lead.lemma in ("give", "get", "offer"):
        return of_verb(words, start - 2, degree)
    is_particle = before.tag == "RP" or (before.low in ("up", "down", "out", "off") and lead.is_verb)
    if start > 1 and (is_particle or (before.is_adjective and lead.lemma in ("get", "go", "turn"))):
        return of_verb(words, start - 2, [before, *degree])
    if before.tag in ("CC", ",", ":", "-LRB-", "HYPH"):
        return _apposed(words, start - 1, degree, found) or _continued(words, start - 1, degree, found)
    said = _after_noun(words, start, degree, found)
    return _after_phrase(words, start, degree, found) if said is Reason.NO_TARGET else said


def _made(words: list[Word], verb: int, found: Construction) -> _Said:
    """As in "makes it easier to test than"."""
    said, purpose = of_verb(words, verb, []), words[found.degree : found.degree + 3]
    if isinstance(said, Reason) or said.text not in ("make", "makes") or not found.standard:
        return Reason.NO_TARGET
    if at(purpose, 1).low != "to":
        return Reason.NO_TARGET
    return said._replace(text=f"is {text(purpose)}", aspect=purpose[-1].lemma)


def _apposed(words: list[Word], join: int, degree: list[Word], found: Construction) -> Predication | None:
    """As in "Rust, faster than Go, is"."""
    if words[join].tag == "CC" or any(word.is_finite for word in words[max(0, join - 6) : join]):
        return None
    name = name_before(words, join)
    if not name or not name.may_be_proper or len(name.mentions) > 1 or not found.standard:
        return None
    is_free = opens(words, name.start) or words[join].low == "("
    return verbless(Subject(name, words[name.start], []), degree, join) if is_free else None


def _continued(words: list[Word], join: int, degree: list[Word], found: Construction) -> _Said:
    """A degree that shares an earlier verb: "is free and faster than"."""
    verbs = (i for i in range(join - 1, max(-1, join - 16), -1))
    verb = next((i for i in verbs if words[i].is_finite or words[i].low in ("be", "been")), None)
    if (
        verb is None
        or at(words, verb + 1).tag == "VBG"
        or (at(words, verb + 1).tag == "VBN" and words[join].tag != "CC")
    ):
        return Reason.NO_TARGET
    lemma, between = words[verb].lemma, {word.low for word in words[max(0, verb - 1) : join]}
    is_attributive = any(word.is_noun for word in words[found.degree + 1 : found.end][:2])
    follows_adverb = at(words, join - 1 - (at(words, join - 1).low == ",")).is_adverb
    fits = lemma in LINKING or (lemma in _PROVIDING if is_attributive else follows_adverb)
    if not fits or any(word.low in (";", "which", "that") for word in words[verb:join]):
        return Reason.NO_TARGET
    said = of_verb(words, verb, degree)
    if isinstance(said, Predication) and words[join].low == "but" and lemma == "be":
        return said._replace(text=f"is {plain(degree)}")  # "is not good, but better than"
    is_denied = not between.isdisjoint(NEGATIONS) and between.isdisjoint(("only", "just"))
    return Reason.AMBIGUOUS if is_denied else said


def _after_noun(words: list[Word], start: int, degree: list[Word], found: Construction) -> _Said:
    """As in "makes X faster", "likes X better", "conducts heat better" and the headline "X better than"."""
    is_bare = found.end == found.degree + 1
    if (is_bare or not words[found.degree + 1].is_noun) and (subject := small_clause(words, start)):
        return verbless(subject, degree, start)
    if not (name := name_before(words, start)):
        return Reason.NO_TARGET
    named, verb, noun = Subject(name, words[name.start], []), at(words, name.start - 1), name.mentions[0]
    if name.start == 0 and found.standard and not any(word.is_finite for word in words):
        return verbless(named, degree, start)
    if not verb.is_verb or verb.lemma in ("think", "believe", "call"):
        return Reason.NO_TARGET
    said = of_verb(words, name.start - 1, [*words[name.start : start], *degree])
    if isinstance(said, Reason):
        return said
    if verb.lemma in _LIKING and words[found.degree].low in ("better", "more") and is_bare:
        is_own = said.subject.word.low in PERSONS and NEGATIONS.isdisjoint(said.text.split())
        return said._replace(subject=named, text="is more preferred") if is_own else Reason.AMBIGUOUS
    if verb.lemma in LINKING:  # "is a metal harder than"
        is_kind = noun.article in ARTICLES and len(name.mentions) == 1 and not name.part and found.standard
        return _as_copula(said, degree) if is_kind else Reason.NO_TARGET
    if verb.lemma == "have" or (verb.lemma in _PROVIDING and not words[found.degree].is_adverb and is_bare):
        # "Has a tail longer than" tells of a part, and "uses a wire thinner than" of something else.
        return (
            said._replace(rival=noun)
            if verb.lemma in LISTS["having"] and not name.is_proper
            else Reason.AMBIGUOUS
        )
    if verb.lemma in VERBS or name.part or (found.marker == "as" and not words[found.degree + 1].is_adverb):
        return Reason.AMBIGUOUS  # "weighs an average of 8 kg more", "has guests as diverse as"
    return said._replace(rival=noun, aspect=f"{verb.lemma} {noun.text}")


def _after_phrase(words: list[Word], start: int, degree: list[Word], found: Construction) -> _Said:
    """A preposition stands between the verb and the degree: "is in better shape", "is by itself easier"."""
    verb = next((i for i in range(start - 1, max(0, start - 8), -1) if words[i].is_verb), 0)
    between, links = words[verb + 1 : start], words[verb].lemma in LINKING
    if not verb or not between or not found.standard or any(word.tag not in _IN_PHRASES for word in between):
        return Reason.NO_TARGET
    if between[-1].tag != "IN":
        if between[0].tag != "IN" or not links:
            return Reason.NO_TARGET
        if any(word.low in ("some", "certain", "times") for word in between):
            return Reason.HEDGED
        said = of_verb(words, verb, degree)
        return (
            said
            if isinstance(said, Reason)
            else said._replace(subject=said.subject._replace(setting=between))
        )
    is_manner = links or words[found.end - 1].lemma in ("rate", "pace", "speed")
    if not is_manner or len(between) > 3 or any(word.tag == "NNP" for word in between):
        return Reason.NO_TARGET
    said = of_verb(words, verb, [between[-1], *degree])
    if isinstance(said, Reason) or between[-1].low not in ("in", "at", "of", "like", "as"):
        return Reason.NO_TARGET
    if between[-1].low in ("like", "as"):  # "looks like a better laptop"
        return _as_copula(said, degree)
    activity = " ".join([words[verb].lemma, *(word.low for word in between if word.is_noun)])
    return said if words[verb].lemma == "be" else said._replace(aspect=activity)


def _as_copula(said: Predication, degree: list[Word]) -> _Said:
    is_plain = said.verb.lemma in LINKING and (NEGATIONS | {"would", "could", "might", "may"}).isdisjoint(
        said.text.split()
    )
    return said._replace(text=f"is {plain(degree)}") if is_plain else Reason.NO_TARGET


def _is_mistagged_verb(words: list[Word], i: int) -> bool:
    """As in "gold costs more" and "it scales better"."""
    word, before = at(words, i), at(words, i - 1)
    is_guessed = word.tag == "NNS" or (word.low in VERBS and before.tag == "NNS")
    if not is_guessed or not word.text.islower() or not (before.is_noun or before.tag in ("PRP", "CD")):
        return False
    lead = next((each for each in reversed(words[:i]) if not each.is_noun and each.tag != "CD"), NOTHING)
    return not lead.is_verb or lead.lemma in ("think", "find") or word.lemma in VERBS


def _is_graded(words: list[Word], found: Construction, verb: Word) -> bool:
    """Whether it is clear what "more" counts. It is not in "is more myth than" and "has more rural roads"."""
    first = at(words, found.degree + 1)
    if words[found.degree].low not in _COUNTING or found.end == found.degree + 1:
        return True
    if first.low.endswith("ly") and first.is_adverb and verb.lemma == "be":  # "more heavily armed"
        return at(words, found.degree + 2).tag in ("VBN", "JJ", "VBD")
    if first.low in ADJECTIVES or first.lemma in NOUNS:
        return True
    if verb.lemma in LINKING or verb is NOTHING:
        is_adjective = not first.is_noun or bool(_ADJECTIVE.search(first.low))
        return is_adjective and first.low not in ("of", "like", "about", "so")
    return not (first.is_adjective and found.end - found.degree > 2)


def _governed(words: list[Word], found: Construction, verb: Word) -> Mention | None:
    """The object in "bought a larger house than Y", where Y may be a house."""
    if verb is NOTHING or verb.lemma in LINKING or verb.lemma in _PROVIDING or verb.lemma in VERBS:
        return None
    noun = next((word for word in words[found.degree + 1 : found.end] if word.is_noun), None)
    if noun is None or noun.lemma in NOUNS or words[found.degree].low in _COUNTING | {"as"}:
        return None
    return Mention(noun.text, noun.lemma, "", False, True)
