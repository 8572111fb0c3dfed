"""Attitude predicates, which take a clause and colour it: "some say", "I doubt", "it is a myth that"."""

from collections.abc import Iterator

from guesstwo.kb.language.scopes import (
    CONTRASTS,
    UNREAL,
    Factuality,
    Scope,
    clause_at,
    last_pause,
    main_clause,
)
from guesstwo.kb.language.words import Word, at, word_set

_WISHES = word_set(
    "wish hope dream wonder fear expect predict want pretend imagine assume suppose ensure ask"
)
REPORTS = word_set(
    "say think believe claim argue feel state write report suggest insist opine comment contend allege "
    "assert propose tell reckon guess maintain swear agree"
)
_HEARD = word_set("hear read")  # hearsay even from the writer
_DOUBTS = word_set("doubt deny dispute disagree doubtful unlikely skeptical sceptical")
_FALSITIES = word_set("myth misconception fallacy lie false untrue wrong incorrect nonsense")
_TRUTHS = word_set("true case correct way chance likely")  # cues only when denied
NOTIONS = word_set(
    "idea belief claim notion rumour rumor legend story theory assumption possible perception impression "
    "argument assertion hypothesis suggestion"
)
_FINDINGS = word_set(
    "know find show confirm reveal demonstrate discover prove mean determine indicate conclude evidence "
    "proof sure clear certain"
)
ATTITUDES = _WISHES | REPORTS | _HEARD | _DOUBTS | _FALSITIES | _TRUTHS | NOTIONS | _FINDINGS
_WITHOUT_THAT = word_set("sure true myth evidence unlikely way")  # besides the verbs
EVIDENCE = word_set("study research data test measurement evidence record survey experiment result")
_DENIALS = word_set("not never nobody no none neither")
MISTAKENLY = word_set("mistakenly wrongly falsely incorrectly erroneously")


def attitude_scopes(words: list[Word], i: int) -> Iterator[Scope]:
    """A word that takes a clause, before it ("some say that ...") or after it ("..., some say")."""
    start, end = main_clause(words, i)
    verdict = _stance(words[start:i], words[i])
    if verdict is None:
        return
    if opening := _complement(words, i):
        yield last_pause(words, start, i), opening, Factuality.UNCERTAIN
        # "Some say that X is big and Y is small" reports both, up to a "but".
        yield opening, main_clause(words, min(opening + 2, len(words) - 1), CONTRASTS)[1], verdict
    elif words[i].lemma in _WISHES and words[i].is_verb and at(words, i + 2).tag == "TO":
        yield i, end, Factuality.UNCERTAIN  # "wants X to be larger"
    elif words[i].lemma in REPORTS:
        pause = max((j for j in range(max(0, i - 6), i) if words[j].low == ","), default=0)
        speaker = words[pause + 1 : i]
        inverted = words[i].low in ("says", "said") and at(words, i - 1).low in (",", '"')
        inverted &= at(words, i + 1).tag in ("NNP", "DT", "PRP$") and not words[0].slot
        ends = at(words, i + 1).low in ("", ".", ",", "!") and speaker and not any(w.slot for w in speaker)
        if pause and words[i].is_finite and (inverted or ends) and not any(w.tag == "CC" for w in speaker):
            yield main_clause(words, pause - 1)[0], end, verdict
    elif verdict is Factuality.COUNTERFACT and at(words, i + 1).low in ("", ".", "!", ",", ";", ")"):
        lead = [word.low for word in words[max(start, i - 6) : i]]
        points_back = {"that", "this", "which", "("} & {*lead, words[start].low}
        if points_back and words[i].lemma not in ("way", "chance"):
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
        attempted = at(lead, len(lead) - 1).low in ("to", "make") or any(w.low in UNREAL for w in near)
        return Factuality.UNCERTAIN if denied or attempted else None
    if not cue.is_verb:
        return Factuality.UNCERTAIN if cue.lemma in NOTIONS else None
    if any(word.low in MISTAKENLY for word in near):
        return Factuality.COUNTERFACT
    lows = {word.low for word in near}
    if cue.lemma == "believe" and {"can", "not"} <= lows:
        return None  # surprise at a fact
    if lows & {"nobody", "no"} and cue.lemma in REPORTS:
        return Factuality.COUNTERFACT
    own = bool(lows & {"i", "we", "safe", "fair", "needless"}) and not lows & {"used", "told", "once"}
    if cue.lemma in REPORTS and own and cue.low != "thought":
        return Factuality.COUNTERFACT if denied else Factuality.FACT
    if cue.lemma in REPORTS and not denied and any(word.lemma in EVIDENCE for word in near):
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
    return i if takes_bare and clause_at(words, i) else None
