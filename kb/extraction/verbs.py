"""A verb with its subject and its degree, put as the reader should see it."""

from typing import NamedTuple

from guesstwo.kb.extraction.arguments import Argument, argument
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.extraction.sentences import Reason
from guesstwo.kb.extraction.subjects import Subject, subject_of, verb_group
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.language.scales import ADJECTIVES, adverb_base, comparative_base
from guesstwo.kb.language.words import NEGATIONS, NOTHING, Word, at, word_set

LINKING = word_set("be seem look appear remain prove become feel consider stay get")
# They make a comparison one of some occasions only, or of a time that is over.
OCCASIONAL = word_set(
    "sometimes occasionally rarely seldom hardly once initially originally then necessarily formerly "
    "previously briefly temporarily potentially"
)
_JUDGING = word_set("find consider make rate")
_SHOWING = word_set("show know prove")
_UNREAL = word_set("would might may could should")
_KEPT = NEGATIONS | word_set("always only any far as twice half thrice")  # the adverbs that the reader needs
_PLAIN = {"preferable": "better", "superior": "better", "inferior": "worse"}
_MAX_NAME = 8  # words


class Predication(NamedTuple):
    subject: Subject
    verb: Word
    text: str  # from the verb to the marker
    is_past: bool
    start: int  # of its words
    rival: Mention | None = None  # another noun that the standard might be set against
    aspect: str = ""


def of_verb(words: list[Word], verb: int, rest: list[Word]) -> Predication | Reason:
    """The verb at this position, followed by `rest`."""
    start = verb_group(words, verb)
    group = words[start : verb + 1]
    lead = [word for word in words[max(0, start - 2) : start] if word.is_adverb]
    if _is_hedged(words, start, group) or any(word.low in OCCASIONAL for word in (*lead, *group)):
        return Reason.HEDGED
    said = plain([*(word for word in lead if word.low in NEGATIONS), *group, *rest])
    if group[0].low in ("to", "being"):
        subject = small_clause(words, start, absolute=group[0].low == "being")
        said = "is" + said.removeprefix(text(group))
        if subject is None or words[verb].lemma != "be":
            return Reason.NO_TARGET
    elif group[0].tag in ("VBG", "VBN") and group[0].dep in ("acl", "advcl", "xcomp", "pcomp"):
        return Reason.NO_TARGET
    else:
        subject = subject_of(words, start)
        if subject is None:
            return Reason.NO_TARGET
    said = f"is{said[2:]}" if said.startswith("'s ") else said
    return Predication(subject, words[verb], said, group[0].tag == "VBD", start)


def verbless(subject: Subject, degree: list[Word], start: int) -> Predication:
    return Predication(subject, NOTHING, f"is {plain(degree)}", False, start)


def plain(words: list[Word]) -> str:
    """Without the intensifiers, which only trouble the reader. Under a denial they count."""
    denial = next((i for i, word in enumerate(words) if word.low in NEGATIONS), len(words))
    kept = (word for i, word in enumerate(words) if i > denial or not _is_intensifier(words, i))
    return " ".join(_PLAIN.get(word.low, word.text) for word in kept)


def name_before(words: list[Word], end: int) -> Argument | None:
    """The longest name that ends here."""
    for start in range(max(0, end - _MAX_NAME), end):
        has_verb = any(word.is_finite or word.tag in ("VB", "VBG") for word in words[start:end])
        if not has_verb and (name := argument(words[:end], start, subject=True)) and name.end == end:
            return name
    return None


def small_clause(words: list[Word], end: int, absolute: bool = False) -> Subject | None:
    """The X of "found X to be faster", "makes X faster" and, if `absolute`, "with X being faster"."""
    if at(words, end - 1).low == "it":
        is_judged = at(words, end - 2).lemma in ("find", "consider", "rate")
        return subject_of([*words[:end], NOTHING], end) if is_judged else None
    if not (name := name_before(words, end)):
        return None
    verb = at(words, name.start - 1)
    if absolute:
        takes = verb.low in ("with", "to", "despite")
    else:
        group = words[verb_group(words, name.start - 1) : name.start] if verb.is_verb else []
        is_factual = not any(word.tag in ("TO", "MD") or word.low in NEGATIONS for word in group)
        takes = (
            bool(group)
            and is_factual
            and (verb.lemma in _JUDGING or (verb.lemma in _SHOWING and words[end].low == "to"))
        )
    return Subject(name, words[name.start], []) if takes else None


def _is_hedged(words: list[Word], start: int, group: list[Word]) -> bool:
    """As in "can be", "has to be", "used to be", "might run", and a "be" cut off from its modal."""
    first, before = group[0], at(words, start - 1)
    if first.low == "can":
        return any(word.low == "be" for word in group)
    if first.low in _UNREAL:
        return group[-1].lemma not in ("be", "have")  # those are for the reader to judge
    is_obliged = "have" in (first.lemma, before.lemma) and "to" in (first.low, at(group, 1).low)
    return first.low == "be" or group[-1].lemma == "appear" or is_obliged or before.low == "used"


def _is_intensifier(words: list[Word], i: int) -> bool:
    word = words[i]
    if word.tag != "RB" or word.low in _KEPT or comparative_base(word.low):
        return False
    is_graded = at(words, i - 1).low in ("more", "less", "as") and adverb_base(word.low) in ADJECTIVES
    return not is_graded and at(words, i + 1).tag in ("JJR", "RBR", "RB", "JJ")
