"""Factuality: whether a writer vouches for some words, calls them false, or leaves them open.

A cue (a question, a condition, a wish, a report, a hedge) has a scope, and only words outside every scope are
facts. `read`, `train` and `kb learn` all go by `assess`, and by `refutations.py` for cues in other sentences.
"""

import itertools
import re
from collections.abc import Iterator
from enum import IntEnum

from guesstwo.kb.readers.spacy.words import ARTICLES, AUXILIARIES, Word, at, mention_at, word_set


class Factuality(IntEnum):
    """Where scopes overlap, the lowest holds."""

    UNCERTAIN = 0
    COUNTERFACT = 1  # "it is not true that ..."
    FACT = 2


_Scope = tuple[int, int, Factuality]  # of `words[start:end]`

_CONDITIONS = word_set("if unless suppose supposing assuming imagine pretend")
_CONDITION_PHRASES = {
    ("provided", "that"),
    ("only", "when"),
    ("as", "though"),
    ("as", "long"),
    ("in", "case"),
}
_RELEVANCE = word_set("want need like prefer ask compare look mean care wonder notice remember")
_HEDGES = word_set(
    "maybe perhaps possibly allegedly supposedly reportedly purportedly ideally hypothetically"
)
_HEDGE_PHRASES = {("in", "theory"), ("according", "to")}
_WISHES = word_set(
    "wish hope dream wonder fear expect predict want pretend imagine assume suppose ensure ask"
)
_REPORTS = word_set(
    "say think believe claim argue feel state write report suggest insist opine comment contend allege "
    "assert propose tell reckon guess maintain swear agree"
)
_HEARD = word_set("hear read")  # hearsay even from the writer
_RUMOURED = word_set("said rumoured rumored alleged claimed reputed purported supposed")  # "is said to be"
_DOUBTS = word_set("doubt deny dispute disagree doubtful unlikely")
_FALSITIES = word_set("myth misconception fallacy lie false untrue wrong incorrect nonsense")
_TRUTHS = word_set("true case correct way chance likely")  # cues only when denied
_NOTIONS = word_set("idea belief claim notion rumour rumor legend story theory assumption possible")
_FINDINGS = word_set(
    "know find show confirm reveal demonstrate discover prove mean determine indicate conclude evidence "
    "proof sure clear certain"
)
_WITHOUT_THAT = word_set("sure true myth evidence unlikely way")  # besides the verbs
_EVIDENCE = word_set("study research data test measurement evidence record survey experiment result")
_DENIALS = word_set("not never nobody no none neither")
_UNREAL = word_set("would might should could must may")
_CONTRASTS = word_set("but yet while whereas although though")
_REASONS = word_set("because since as")
_CONNECTIVES = _CONTRASTS | word_set("and so because")
_CUES = _WISHES | _REPORTS | _HEARD | _DOUBTS | _FALSITIES | _TRUTHS | _NOTIONS | _FINDINGS
_MISTAKENLY = word_set("mistakenly wrongly falsely incorrectly erroneously")
_NEVER = ("no way ", "no sense ", "no point ", "no means ", "no circumstances ", "no case ")
_OPERATORS = (
    _RUMOURED | _MISTAKENLY | word_set("no nobody not impossible has would when whenever but whether")
)
_TRIGGERS = _CONDITIONS | _HEDGES | _OPERATORS | {first for first, _ in _CONDITION_PHRASES | _HEDGE_PHRASES}
_RETRACTION = re.compile(r"but (?:it|they) (?:really |actually )?(?:is|'s|are|does|do) not(?: [.!])?")
_THE_MORE_THE_MORE = re.compile(
    r"(?:^|, )the (?:\w+er|more|less) (?!of |one ).*, the (?:\w+er|more|less)\b(?! [xy]\b)"
)


def assess(words: list[Word]) -> list[Factuality]:
    """The factuality of each word of a tagged sentence."""
    verdicts = [Factuality.FACT] * len(words)
    for start, end, verdict in _scopes(words):
        verdicts[start:end] = [min(verdict, earlier) for earlier in verdicts[start:end]]
    return verdicts


def asserted(words: list[Word]) -> Iterator[list[Word]]:
    """Each stretch of a tagged sentence that its writer vouches for."""
    for verdict, run in itertools.groupby(zip(words, assess(words), strict=True), key=lambda pair: pair[1]):
        if verdict is Factuality.FACT:
            yield [word for word, _ in run]


def is_unreal(words: list[Word], index: int) -> bool:
    """Whether a comparison here stands under "would be" or "must be". "May be ..., but" concedes a fact."""
    finite = next((i for i in range(index - 1, -1, -1) if words[i].is_finite), -1)
    modal = at(words, finite).low
    if modal in ("may", "might") and any(word.low in ("but", "yet", "while") for word in words):
        return False
    if modal in ("could", "would") and at(words, finite + 1).low in ("never", "not"):
        return False
    return modal in _UNREAL and any(word.low in ("be", "have") for word in words[finite:index])


def _scopes(words: list[Word]) -> Iterator[_Scope]:
    if _is_question(words) or _is_correlative(words):
        yield 0, len(words), Factuality.UNCERTAIN
        return
    if at(words, 0).low in ("for", "to") and at(words, 1).tag == "NNP" and at(words, 2).low == ",":
        yield *_claim(words, 0), Factuality.UNCERTAIN  # "For Plato, ..."
    for i, word in enumerate(words):
        if word.low not in _TRIGGERS and word.lemma not in _CUES:
            continue
        pair = word.low, at(words, i + 1).low
        if word.low in _CONDITIONS or pair in _CONDITION_PHRASES:
            yield from _condition(words, i)
        elif word.low in _HEDGES or pair in _HEDGE_PHRASES:
            yield from _hedge(words, i)
        elif word.low == "whether" and pair[1] not in ("by", "with"):
            start = _claim(words, i)[0] if at(words, i - 1).is_verb else i
            yield start, _pause(words, i), Factuality.UNCERTAIN
        elif word.low in _OPERATORS:
            yield from _operator(words, i)
        if word.lemma in _CUES:
            yield from _embedding(words, i)


def _is_question(words: list[Word]) -> bool:
    """People leave the question mark out of "is X bigger" and "do cats run faster"."""
    if next((word.low for word in reversed(words) if word.low not in "\"')!"), "") == "?":
        return True
    first = next((i for i, word in enumerate(words) if word.low[0].isalpha()), 0)
    first += at(words, first).low in ("why", "how")
    if at(words, first).low not in AUXILIARIES:
        return False
    subject = first + 1 + (at(words, first + 1).low == "not")
    if mention_at(words, subject) or at(words, subject).low in ("it", "they"):
        return True
    subject += at(words, subject).low in ARTICLES
    return at(words, subject).is_noun and at(words, subject + 1).tag in ("JJR", "RBR", "VB", "VBP")


def _is_correlative(words: list[Word]) -> bool:
    """As in "the faster X goes, the more it burns"."""
    if not any(word.low == "," and after.low == "the" for word, after in itertools.pairwise(words)):
        return False
    return bool(_THE_MORE_THE_MORE.search(" ".join(word.low for word in words).replace(" ,", ",")))


def _claim(words: list[Word], i: int, joins: frozenset[str] = _CONNECTIVES) -> tuple[int, int]:
    """The bounds of the main clause around a word, with all that depends on it."""
    start, has_verb = 0, False
    for j, word in enumerate(words):
        before = at(words, j - 1).low
        if j > start and (
            before == ";"
            or (has_verb and before == ":" and at(words, j - 2).lemma not in _CUES)
            or (has_verb and word.low in joins and before != "as" and _has_own_verb(words, j))
        ):
            if j > i:
                return start, j
            start, has_verb = j, False
        has_verb = has_verb or word.is_finite
    return start, len(words)


def _has_own_verb(words: list[Word], join: int) -> bool:
    return any(word.is_finite for word in words[join + 1 : join + 7])


def _pause(words: list[Word], i: int) -> int:
    """The end of a subordinate clause: the first stop after its verb."""
    verb = next((j for j in range(i, len(words)) if words[j].is_finite), len(words))
    return next((j + 1 for j in range(verb, len(words)) if words[j].low in ",;:)"), len(words))


def _condition(words: list[Word], i: int) -> Iterator[_Scope]:
    """Both the condition and what hangs on it."""
    word, before, after = words[i], at(words, i - 1), at(words, i + 1)
    if after.low == "long" and not (at(words, i + 2).low == "as" and _clause_at(words, i + 3, complete=True)):
        return  # "twice as long as Y is"
    if word.low == "if" and (before.low == "even" or after.low in ("anything", "not", "any")):
        return
    if word.low in ("suppose", "imagine", "pretend") and before.tag in ("PRP", "MD", "TO"):
        return
    start, end = _claim(words, i)
    if before.low == "as" or (word.low == "as" and after.low == "though"):
        yield i, end, Factuality.UNCERTAIN
    elif after.low == "you" and any(w.lemma in _RELEVANCE and w.is_verb for w in words[i + 2 : i + 5]):
        yield i, _pause(words, i), Factuality.UNCERTAIN  # "if you want speed, X is faster" holds either way
    elif not any(earlier.is_finite for earlier in words[start:i]):
        yield (
            start,
            _claim(words, min(_pause(words, i), end - 1), _CONTRASTS | _REASONS)[1],
            Factuality.UNCERTAIN,
        )
    else:
        # In "is small, and stings if touched", the condition reaches back over one verb only.
        pauses = [j for j in range(start, i - 1) if _adds_predicate(words, j)]
        yield i if before.low == "(" else max(pauses, default=start), end, Factuality.UNCERTAIN


def _adds_predicate(words: list[Word], i: int) -> bool:
    """As in ", and cheap", "that stings" and "than Y and sweeter"."""
    goes_on = words[i - 1].low == "," or words[i + 1].is_finite or at(words, i - 2).low == "than"
    return words[i].tag in ("CC", "WDT") and goes_on


def _hedge(words: list[Word], i: int) -> Iterator[_Scope]:
    """What follows "perhaps" or "according to", and what comes before if nothing does."""
    start, end = _claim(words, i)
    if at(words, i + 1).tag in ("CD", "$") or at(words, i + 1).low in ("twice", "half", "double"):
        return  # "weighs perhaps ten times as much" hedges only the figure
    if words[i].low == "according":
        if at(words, i - 1).is_verb or any(word.lemma in _EVIDENCE for word in words[i : i + 6]):
            return  # "vary according to"
        trails = at(words, i - 1).low == ","
    else:
        trails = not any(word.low[0].isalnum() for word in words[i + 1 + (words[i].low == "in") : end])
    yield start if trails else i, end, Factuality.UNCERTAIN


def _operator(words: list[Word], i: int) -> Iterator[_Scope]:
    """A set phrase or a modal, whose scope is the rest of its clause."""
    word, before = words[i], at(words, i - 1)
    ahead = " ".join(each.low for each in words[i : i + 4]) + " "
    start, end = _claim(words, i)
    is_first = not any(each.is_verb or each.is_noun for each in words[start:i])
    if word.low in _RUMOURED and ahead.startswith(f"{word.low} to "):
        yield i, end, Factuality.UNCERTAIN
    elif word.low in _MISTAKENLY and at(words, i + 1).tag == "VBN":
        yield i, end, Factuality.COUNTERFACT
    elif ahead.startswith(_NEVER) and is_first or ahead.startswith(("impossible for ", "impossible that ")):
        yield start, end, Factuality.COUNTERFACT
    elif ahead.startswith(("nobody ", "no one ")) and is_first:
        agrees = any(each.lemma in _REPORTS or each.low == "call" for each in words[i : i + 5])
        yield start, end, Factuality.COUNTERFACT if agrees else Factuality.UNCERTAIN
    elif ahead.startswith(("not that ", "not like ")) and at(words, i - 2).low == "it":
        if _clause_at(words, i + 2):
            yield start, end, Factuality.UNCERTAIN
    elif ahead.startswith("has it ") and before.lemma in _NOTIONS:
        yield start, end, Factuality.UNCERTAIN
    elif word.low == "would" and at(words, i + 1).low in ("be", "have"):
        yield i, end, Factuality.UNCERTAIN
    elif word.low in ("when", "whenever") and i == 0 and mention_at(words, 1) and _clause_at(words, 1):
        if (pause := _pause(words, i)) < len(words):
            yield i, pause, Factuality.UNCERTAIN
    elif word.low == "but" and _RETRACTION.fullmatch(" ".join(each.low for each in words[i:])):
        yield _claim(words, i - 1)[0], len(words), Factuality.COUNTERFACT


def _embedding(words: list[Word], i: int) -> Iterator[_Scope]:
    """A word that takes a clause, before it ("some say that ...") or after it ("..., some say")."""
    start, end = _claim(words, i)
    verdict = _stance(words[start:i], words[i])
    if verdict is None:
        return
    if opening := _complement(words, i):
        yield start, opening, Factuality.UNCERTAIN
        # "Some say that X is big and Y is small" reports both, up to a "but".
        yield opening, _claim(words, min(opening + 2, len(words) - 1), _CONTRASTS)[1], verdict
    elif words[i].lemma in _WISHES and words[i].is_verb and at(words, i + 2).tag == "TO":
        yield i, end, Factuality.UNCERTAIN  # "wants X to be larger"
    elif words[i].lemma in _REPORTS:
        pause = max((j for j in range(max(0, i - 6), i) if words[j].low == ","), default=0)
        speaker = words[pause + 1 : i]
        inverted = words[i].low in ("says", "said") and at(words, i - 1).low in (",", '"')
        inverted &= at(words, i + 1).tag in ("NNP", "DT", "PRP$") and not words[0].slot
        ends = at(words, i + 1).low in ("", ".", ",", "!") and speaker and not any(w.slot for w in speaker)
        if pause and words[i].is_finite and (inverted or ends) and not any(w.tag == "CC" for w in speaker):
            yield _claim(words, pause - 1)[0], end, verdict
    elif verdict is Factuality.COUNTERFACT and at(words, i + 1).low in ("", ".", "!", ",", ";", ")"):
        lead = [word.low for word in words[max(start, i - 6) : i]]
        if {"that", "this", "which", "("} & {*lead, words[start].low} and words[i].lemma not in (
            "way",
            "chance",
        ):
            yield 0, i + 1, verdict  # ", but that is false"


def _stance(lead: list[Word], cue: Word) -> Factuality | None:
    """What a cue, after these words of its clause, makes of the claim that it takes. None if it is no cue."""
    near = lead[-5:]
    denied = any(word.low in _DENIALS for word in near) and not any(w.low in ("only", "just") for w in near)
    if cue.lemma in _FALSITIES or cue.lemma in _DOUBTS:
        if cue.lemma in _FALSITIES and cue.is_verb:
            return None  # "lies"
        return None if denied else Factuality.COUNTERFACT
    if cue.lemma in _TRUTHS:
        return Factuality.COUNTERFACT if denied else None
    if cue.lemma in _FINDINGS:
        attempted = at(lead, len(lead) - 1).low in ("to", "make") or any(w.low in _UNREAL for w in near)
        return Factuality.UNCERTAIN if denied or attempted else None
    if not cue.is_verb:
        return Factuality.UNCERTAIN if cue.lemma in _NOTIONS else None
    if any(word.low in _MISTAKENLY for word in near):
        return Factuality.COUNTERFACT
    lows = {word.low for word in near}
    if cue.lemma == "believe" and {"can", "not"} <= lows:
        return None  # surprise at a fact
    if lows & {"nobody", "no"} and cue.lemma in _REPORTS:
        return Factuality.COUNTERFACT
    own = bool(lows & {"i", "we", "safe", "fair", "needless"}) and not lows & {"used", "told", "once"}
    if cue.lemma in _REPORTS and own and cue.low != "thought":
        return Factuality.COUNTERFACT if denied else Factuality.FACT
    if cue.lemma in _REPORTS and not denied and any(word.lemma in _EVIDENCE for word in near):
        return Factuality.FACT
    return Factuality.UNCERTAIN


def _complement(words: list[Word], cue: int) -> int | None:
    """Where the clause that a word takes starts."""
    i = cue + 1
    if words[cue].lemma == "tell" and (at(words, i).tag == "PRP" or at(words, i + 1).low == "that"):
        i += 1
    i += at(words, i).low == "is" and at(words, i + 1).low == "that"  # "one myth is that"
    if at(words, i).low == "that":
        return i + 1 if not at(words, i + 1).is_finite else None
    if at(words, i).low == "," and at(words, i + 1).low == '"':
        i += 1
    i += at(words, i).low == ":"
    i += at(words, i).low == '"'
    takes_bare = words[cue].is_verb or words[cue].low in _WITHOUT_THAT
    return i if takes_bare and _clause_at(words, i) else None


def _clause_at(words: list[Word], start: int, complete: bool = False) -> bool:
    """Whether a subject and its verb start here, with more after them if `complete`."""
    named = False
    for i in range(start, min(len(words), start + 9)):
        word = words[i]
        if word.is_finite or (word.tag == "VB" and words[i - 1].tag == "NNS"):
            return named and (not complete or at(words, i + 1).tag not in ("", ".", ",", "CC"))
        if word.tag in (",", ":", "WDT", "WP", "WRB", "TO") or (word.tag == "IN" and word.low != "of"):
            return False
        if word.tag == "CC" and not (at(words, i + 1).is_noun or mention_at(words, i + 1)):
            return False
        if word.tag == "PRP" and named:
            return False
        named = named or word.is_noun or word.tag in ("PRP", "EX") or word.low in ("both", "this", "these")
    return False
