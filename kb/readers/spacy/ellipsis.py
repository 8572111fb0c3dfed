"""Facts that a clause leaves unsaid: "whereas Y is not", "so does Y", "Y has none", "unlike Y"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from guesstwo.kb.facts import Slot, other
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, COORDINATORS, NEGATIONS, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.frames import Fact
from guesstwo.kb.readers.spacy.standards import SUBORDINATORS

_FILLER = (
    ARTICLES | AUXILIARIES | COORDINATORS | NEGATIONS | SUBORDINATORS
    | word_set("as too also well either none any one ones them it 's be however")
)  # fmt: skip


def restore(clause: Clause, earlier: list[Fact]) -> list[Fact] | None:
    """The facts that an elliptical clause repeats from the one before; None if it is not elliptical."""
    rest = [word for word in clause.words if not word.refers and word.low[0].isalnum()]
    if not rest or len(clause.about) != 1 or not all(w.low in _FILLER or w.is_adverb for w in rest):
        return None
    if any(word.tag in ("JJR", "RBR") for word in rest):
        return None
    lows = {word.low for word in rest}
    negated = bool(lows & NEGATIONS) or "none" in lows
    auxiliary = next((word.lemma for word in rest if word.low in AUXILIARIES or word.lemma == "be"), None)
    if auxiliary is None and not lows & {"not", "too", "well"}:
        return None
    stated = [fact for fact in earlier if fact.verb]
    fitting = [fact for fact in stated if _fits(auxiliary, fact)] or stated
    if not fitting:
        return None
    last = [fact for fact in fitting if fact.verb is fitting[-1].verb]
    if auxiliary == "do" and last[0].verb and last[0].verb.lemma == "lack":
        negated = not negated
    return [replace(fact, negated=negated) for fact in (_heart(last) if negated else last)]


def shared_with_standards(clause: Clause, facts: list[Fact]) -> Iterator[tuple[Slot, Fact]]:
    """Y gets the clause's facts by "like Y", and the opposite of its main ones by "unlike Y" or "only X"."""
    stated = [fact for fact in facts if fact.verb]
    if len(clause.subject) == 1 and any(a.low == "only" and b.slot for a, b in pairwise(clause.words[:4])):
        yield from ((other(clause.subject[0]), replace(f, negated=not f.negated)) for f in _heart(stated))
    for standard in clause.standards:
        if stated and len(standard.slots) == 1 and standard.slots != clause.about:
            leads = standard.words[0].start < (stated[0].verb or standard.words[0]).start
            nearest = [fact for fact in stated if fact.verb is stated[0 if leads else -1].verb]
            if standard.kind == "like":
                yield from ((standard.slots[0], fact) for fact in nearest)
            elif standard.kind == "unlike":
                yield from (
                    (standard.slots[0], replace(fact, negated=not fact.negated)) for fact in _heart(nearest)
                )


def _fits(auxiliary: str | None, fact: Fact) -> bool:
    assert fact.verb is not None
    copular = fact.verb.lemma == "be" or any(child.dep == "auxpass" for child in fact.verb.children)
    if auxiliary == "have":
        return fact.predicate == "have"
    return auxiliary is None or copular == (auxiliary == "be")


def _heart(facts: list[Fact]) -> list[Fact]:
    """Denying "is a bird with a crest" denies the bird, and says nothing of crests."""
    return [fact for fact in facts if fact.predicate == facts[0].predicate]
