"""Anaphora: which thing "it", "they", "both", "the other" or "the former" stands for."""

from dataclasses import dataclass, field
from itertools import pairwise

from guesstwo.kb.facts import SLOTS, Slot, other
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.language.words import ARTICLES, Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.standards import ALIKE
from guesstwo.kb.readers.spacy.subjects import named_in

_PERSONAL = word_set("he she his her")
SINGULAR = _PERSONAL | word_set("it its this")
_PLURAL = word_set("they their these")
_RECIPROCAL = ALIKE | word_set(
    "differ different differently share alike equally interchangeable interchangeably synonymous distinct "
    "related together"
)
_WEATHER = word_set(
    "rain snow pour hail drizzle freeze sunny rainy windy cloudy snowy foggy stormy raining summer winter "
    "christmas night time midnight noon morning evening weekend"
)
_CONDITIONS = word_set("cold hot warm wet dry dark late nice icy chilly humid fine")  # "when it's cold"
_OF_A_TASK = word_set(
    "easy easier hard harder difficult possible impossible important best better cheaper common rare safe "
    "safer necessary faster quicker fun nice good wise expensive likely true clear worth"
)
_ORDINALS = word_set("first second former latter")
_IMPERSONAL = word_set("seem matter look feel happen depend turn sound")
_PETS = word_set("cat dog puppy kitten baby")
_PLACES = word_set("in inside on at with for")
_SPEAKERS = word_set("i we you")


@dataclass(slots=True)
class Discourse:
    """What a reader has in mind on coming to a clause."""

    topic: tuple[Slot, ...] = ()
    previous: Clause | None = None
    order: list[Slot] = field(default_factory=list)  # of the latest mentions, for "the former"
    plural: set[Slot] = field(default_factory=set)  # things spoken of as "X are"
    outsider: Word | None = None  # the "dog" of "my dog loves X", until X or Y is a subject again
    kinds: dict[str, tuple[Slot, ...]] = field(default_factory=dict)  # from "X is a bird"
    was_subject: bool = False  # whether X or Y ever has been one


def note_mentions(clause: Clause, state: Discourse) -> None:
    """Keep the order, number and kind of the clause's mentions, and resolve "the former"."""
    words = sorted(
        [*clause.words, *(w for standard in clause.standards for w in standard.words)], key=lambda w: w.start
    )
    for i, word in enumerate(words):
        if word.slot:
            state.order = [slot for slot in state.order if slot != word.slot] + [word.slot]
            if len(word.text) > 1 or at(words, i + 1).tag == "VBP":
                state.plural.add(word.slot)
            defines = at(words, i + 1).low == "is" and at(words, i + 2).low in ("a", "an")
            if defines and (kind := noun_after(words, i + 3)):
                state.kinds[kind.low] = word.refers
        elif word.low in _ORDINALS and len(state.order) == 2 and _is_ordinal(words, i):
            word.refers, word.tag = (state.order[word.low in ("latter", "second")],), "NN"


def _is_ordinal(words: list[Word], i: int) -> bool:
    word, after = words[i], at(words, i + 1)
    if at(words, i - 1).low != "the":
        return False
    if word.low in ("first", "second"):  # but "the first is that ..." counts reasons
        return (after.is_finite and at(words, i + 2).low != "that") or after.low == "one"
    return not (after.is_noun and after.dep != "ROOT")


def antecedent(clause: Clause, subject: list[Word], state: Discourse) -> tuple[Slot, ...]:
    """The things that a subject without a mention stands for, if any."""
    first, named = subject[0].low, named_in(clause.words)
    if _is_the_pair(clause, subject):
        return SLOTS
    if [word.low for word in subject] in (["the", "other"], ["the", "other", "one"]):
        return (other(state.topic[0]),) if len(state.topic) == 1 and not is_one_and_the_other(clause) else ()
    describes = _describes_topic(subject, state)
    if first not in SINGULAR and first not in _PLURAL and not describes:
        return ()
    if _is_pleonastic(clause, subject[0]) or _is_outsider(subject[0], named, state):
        return ()
    second = at(subject, 1).low
    if first == "this" and second != "one" and not describes:
        if second or named or at(clause.words, clause.verb or 0).lemma != "be":
            return ()
        if at(clause.words, (clause.verb or 0) + 1).low in ("", "where", "when", "why", "because", "how"):
            return ()
    rivals = {slot for standard in clause.standards for slot in standard.slots}
    if subject[0].tag != "PRP$":  # "it eats X" cannot be about X, but "its name comes from X" can
        words = clause.sentence.words
        rivals |= {
            w.slot for w in clause.words if w.slot and at(words, w.index + 1).tag not in ("POS", "NN", "NNS")
        }
    if len(rivals) == 1:
        return (other(rivals.pop()),)
    previous = state.previous
    if first in SINGULAR or describes:
        named_first = next((w.refers for w in previous.words if w.slot), ()) if previous else ()
        return state.topic if len(state.topic) == 1 else named_first or tuple(state.order[:1])
    if first == "these" and second and len(state.topic) == 1:
        return SLOTS if is_reciprocal(clause) and not named else ()  # "these features" are no X
    if len(state.topic) != 1 or is_reciprocal(clause):
        return SLOTS
    if previous and previous.sentence is not clause.sentence and state.topic[0] not in state.plural:
        return SLOTS if len(named_in(previous.sentence.words)) == 2 else state.topic
    return state.topic


def _describes_topic(subject: list[Word], state: Discourse) -> bool:
    """As in "this small bird", "the species", and "the fruit" after "X is a fruit"."""
    noun = subject[-1]
    if len(state.topic) != 1 or subject[0].low not in ("the", "this") or noun_after(subject, 1) is not noun:
        return False
    is_general = noun.low in ("species", "breed") or (subject[0].low == "this" and noun.low in LISTS["kinds"])
    return is_general or state.kinds.get(noun.low) == state.topic


def _is_the_pair(clause: Clause, subject: list[Word]) -> bool:
    """As in "both", "both birds" and "the two", but not "both males and females" or "each of which"."""
    first, second, third = (at(subject, i) for i in range(3))
    if first.low in ("both", "neither"):
        return not any(word.tag == "CC" for word in subject[1:])
    if first.low in ("each", "either"):
        return second.low in ("", "one") or (second.low == "of" and third.low in ("them", "the", "these"))
    if first.low in ("the", "these") and second.low == "two":
        return not named_in(clause.words)
    return second.low == "both"


def is_one_and_the_other(clause: Clause) -> bool:
    """As in "One swims and the other flies", which does not say which."""
    words = clause.sentence.words
    if words[0].low != "one" or named_in(words):
        return False
    return any((a.low, b.low) == ("the", "other") for a, b in pairwise(words))


def is_reciprocal(clause: Clause) -> bool:
    """Whether the clause sets the members of its subject against each other: "they look alike"."""
    words = clause.words
    for i, word in enumerate(words):
        after = at(words, i + 1)
        if word.low in ("both", "each") and (i <= (clause.verb or 0) + 1 or after.low == "other"):
            return after.low != "other" or at(words, i - 1).low in ("from", "to", "for", "resemble")
        if word.lemma in _RECIPROCAL and i <= (clause.verb or 0) + 5:
            return not any(later.low in ("to", "from", "as", "with") for later in words[i + 1 : i + 4])
    return False


def _is_pleonastic(clause: Clause, pronoun: Word) -> bool:
    """Whether "it" stands for nothing: "it is raining", "it is easy to find X", "for a cough it is Y"."""
    words = clause.words
    rest = words[words.index(pronoun) + 1 :]
    name = 1 + (at(rest, 1).low in ARTICLES)
    if at(rest, 0).lemma == "be" and at(rest, name).slot and pronoun.tag == "PRP":
        return at(rest, name + 1).tag in ("", ".", ",", ":", "WDT", "WP") or at(rest, name + 1).low == "that"
    if pronoun.low != "it":
        return False
    said = [
        word for word in rest[:5] if word.lemma not in ("be", "get", "start", "to") and not word.is_adverb
    ]
    head = at(said, 0)
    if head.lemma in _WEATHER and (head.lemma != "freeze" or head.low == "freezing"):
        return not (at(said, 1).is_noun and not at(said, 1).slot)
    fronted = [word for word in words[: words.index(pronoun)] if word.low not in ARTICLES]
    lead = {word.low for word in fronted}
    later = clause.sentence.words[head.index + 1 :]
    if head.low in _CONDITIONS and lead & {"when", "if"} and any(w.low in _SPEAKERS for w in later[:3]):
        return True
    if head.lemma == "come" and "when" in lead and at(later, 0).low == "to":
        return True
    if any(a.low in _PLACES and b.slot for a, b in pairwise(fronted)) and not named_in(rest):
        return True  # "in X it is hot"
    mentions = [i for i, word in enumerate(rest) if word.slot]
    if not mentions:
        return False
    lead_in = [word for word in rest[: mentions[0]] if word.low not in ARTICLES]
    if at(lead_in, len(lead_in) - 1).low in _PLACES and at(lead_in, len(lead_in) - 2) is head:
        return head.is_adjective or head.low in _CONDITIONS  # "it is dark in X"
    if len({*named_in(rest), *(slot for standard in clause.standards for slot in standard.slots)}) == 2:
        return any(word.tag in ("IN", "TO") for word in lead_in) and not any(w.is_noun for w in lead_in[:3])
    has_own_subject = any(word.tag == "PRP" or word.low.endswith(("one", "body")) for word in lead_in)
    if has_own_subject and any(word.lemma in _IMPERSONAL for word in lead_in[:3]):
        return True  # "it seems like everyone has X"
    takes_clause = any(
        (word.low == "to" and at(rest, i + 1).tag.startswith("VB")) or word.low in ("that", "for")
        for i, word in enumerate(lead_in)
    )
    return takes_clause and (
        head.lemma in ("take", "cost", "seem", "help", "turn") or any(w.low in _OF_A_TASK for w in rest[:5])
    )


def _is_outsider(pronoun: Word, named: tuple[Slot, ...], state: Discourse) -> bool:
    """Whether this is the "he" of "My dog loves X. He hates Y"."""
    if pronoun.low in _PERSONAL:
        return state.outsider is not None or not state.was_subject
    if state.outsider is None or not named:
        return False
    return state.outsider.tag == "NNS" if pronoun.low == "they" else state.outsider.low in _PETS
