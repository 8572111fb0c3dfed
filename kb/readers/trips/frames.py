"""Absolute frames from a TRIPS logical form, in the spaCy reader's vocabulary."""

from collections.abc import Iterator
from dataclasses import replace

from guesstwo.kb.facts import Frame
from guesstwo.kb.language.numbers import NUMBERS
from guesstwo.kb.language.words import word_set
from guesstwo.kb.readers.spacy.frames import EMPTY, INTENSIFIERS, LOOSE, Fact, link
from guesstwo.kb.readers.trips.comparisons import is_comparative
from guesstwo.kb.readers.trips.logical_form import Parse, Term
from guesstwo.kb.readers.trips.referents import CORE_ROLES, Referents, is_verb, words_of

_NUMERALS = {value: word for word, value in NUMBERS.items()}
_SKIPPED_ROLES = word_set("AGENT FIGURE COREF FREQUENCY DEGREE COMPAR")
_GRAMMAR = word_set(
    "NEG NEVER CONJUNCT QUALIFICATION MODIFIER QMODIFIER ADDITIVE EQUAL SAME SIMILAR COMPARE DIFFERENT"
)
_MAX_DEPTH = 8


class FrameFinder:
    """Reads a paragraph's sentences in turn, since an ellipsis may repeat the sentence before."""

    def __init__(self) -> None:
        self._earlier: list[Fact] = []

    def frames(self, parse: Parse, referents: Referents, sentence: str) -> Iterator[Frame]:
        walk = _TermWalk(referents)
        for verb in parse.terms:
            if (
                verb in walk.used
                or not is_verb(verb)
                or verb.type in _GRAMMAR
                or not (found := referents.subject(verb))
            ):
                continue
            subject, owner = found
            walk.used.update([subject, *subject.members])
            negated = owner.negated or _is_negated(verb)
            if verb.type == "ELLIPSIS":
                manners = [term for term in verb.all("MANNER") if term.word == "as"]  # "is not as sweet as Y"
                walk.used.update(ground for manner in manners for ground in manner.all("GROUND"))
                is_standard = manners or any(map(is_comparative, verb.parents))  # "than Y is"
                pieces = any(term.type == "AS-MUCH-AS" for term in parse.terms)  # "X isn't", "as big as Y"
                facts = (
                    []
                    if is_standard or pieces
                    else [replace(fact, negated=negated) for fact in self._earlier]
                )
            else:
                facts = list(walk.verb(verb, subject, negated, 0))
                if not facts and any(term.values.get("SIZE") == "NONE" for term in verb.all(*CORE_ROLES)):
                    facts = [replace(fact, negated=True) for fact in self._earlier]  # "Y has none"
                if owner.part:
                    name = words_of(owner.part)
                    facts = [
                        Fact("have", f"{f.value} {name}", f.negated) if f.predicate == "be" else f
                        for f in facts
                    ]
                    facts = [*walk.thing("have", owner.part, False, 0), *facts]
                self._earlier = facts
            for fact in facts if referents.is_fact(verb) else ():
                yield from (
                    Frame(slot, fact.predicate, fact.value, fact.negated, sentence) for slot in owner.slots
                )
                yield from (
                    Frame(slot, fact.predicate, fact.value, not fact.negated, sentence)
                    for slot in owner.rivals
                )
        # What a fragment or a wrong attachment left over.
        for term in parse.terms:
            if (
                term not in walk.used
                and _is_content(term)
                and not term.all("GROUND")
                and referents.is_fact(term)
            ):
                figure = term.first("FIGURE")
                described = figure and (figure.indicator == "IMPRO" or referents.owner(figure))
                if term.indicator != "F" or described or is_verb(term):
                    for slot in referents.discussed_at(term):
                        yield Frame(
                            slot, "be" if described else LOOSE, words_of(term), _is_negated(term), sentence
                        )


class _TermWalk:
    def __init__(self, referents: Referents) -> None:
        self.referents = referents
        self.used: set[Term] = set()

    def verb(self, verb: Term, subject: Term | None, negated: bool, depth: int) -> Iterator[Fact]:
        self.used.add(verb)
        predicate = words_of(verb)
        if predicate == "lack":
            predicate, negated = "have", not negated
        if verb.type == "COMPRISE" and predicate == "make":
            predicate = "make of"
        arguments = [term for role, term in verb.links if role not in _SKIPPED_ROLES and term is not subject]
        if "PASSIVE" in verb.values:
            for agent in verb.all("AGENT"):
                yield from self._argument(f"{predicate} by", agent, subject, negated, depth)
        facts = [
            fact for term in arguments for fact in self._argument(predicate, term, subject, negated, depth)
        ]
        yield from facts
        compares = any(is_comparative(term) or term.type == "EXTENT-PREDICATE" for term in arguments)
        if not facts and not compares and predicate and predicate not in EMPTY:
            yield Fact(predicate, "", negated)

    def _argument(
        self, predicate: str, term: Term, subject: Term | None, negated: bool, depth: int
    ) -> Iterator[Fact]:
        if term in self.used or depth > _MAX_DEPTH or (is_comparative(term) and not term.members):
            return
        if is_verb(term):
            found = self.referents.subject(term)
            if term.type != "ELLIPSIS" and (found is None or found[0] is subject):
                yield from self.verb(
                    term, subject, _is_negated(term) or (negated and predicate == "be"), depth + 1
                )
            return
        negated = negated or _is_negated(term)
        ground = term.first("GROUND")
        if term.members:
            self.used.add(term)
            negated = negated or term.values.get("OPERATOR") == "NONE-OF"
            for member in term.members:
                yield from self._argument(predicate, member, subject, negated, depth + 1)
        elif term.indicator != "F":
            yield from self.thing(predicate, term, negated, depth)
        elif ground and not (term.word and term.type.endswith(("-VAL", "ABLE", "SIMILAR"))):
            self.used.add(term)
            if term.word and not is_verb(ground):
                predicate, negated = link(predicate, term.word, negated)
            yield from self._argument(predicate, ground, subject, negated and term.type != "BUT", depth + 1)
        elif any(mark.type == "EQUAL" for mark in term.all("MOD")):
            self.used.add(term)
        elif _is_content(term) and not (subject and is_verb(term.first("FIGURE") or term)):
            self.used.add(term)
            degree = [word.word for word in term.all("DEGREE") if word.word in INTENSIFIERS]
            yield Fact(predicate, " ".join([*degree, term.word]), negated)
            for further in term.all("QUALIFICATION"):  # "sweet but not juicy"
                yield from self._argument(predicate, further, subject, False, depth + 1)

    def thing(self, predicate: str, noun: Term, negated: bool, depth: int) -> Iterator[Fact]:
        if noun.type == "KIND" and (kind := noun.first("FIGURE")) and kind not in self.used:
            self.used.add(noun)
            yield from self._argument(predicate, kind, None, negated, depth + 1)
        if not _is_content(noun) or any(
            t.word in ("more", "less", "fewer") or t.type == "SAME" for t in noun.all("MOD")
        ):
            self.used.add(noun)
            return
        modifiers = [member for term in noun.all("MOD") for member in term.members or [term]]
        adjectives = [
            term for term in modifiers if _is_content(term) and not term.all("GROUND") and not is_verb(term)
        ]
        names = [term for term in noun.all("ASSOC-WITH") if _is_content(term) and term.type != "KIND"]
        self.used.update([noun, *adjectives, *names])
        name = " ".join([*self._count(noun), *map(words_of, (*names, noun))])
        for value in [f"{adjective.word} {name}" for adjective in adjectives] or [name]:
            yield Fact(predicate, value, negated)
        for term in modifiers:
            if term.word == "of":  # "is a variety of apple"
                for whole in term.all("GROUND"):
                    yield from self._argument(predicate, whole, None, negated, depth + 1)
            elif term.all("GROUND"):
                yield from self._argument(predicate, term, None, False, depth + 1)

    def _count(self, noun: Term) -> Iterator[str]:
        """The number as it was written: TRIPS gives 4 for "four"."""
        for number in noun.all("SIZE"):
            if (value := number.values.get("VALUE", "")).isdecimal():
                spelled = (
                    not self.referents.text[number.start : number.start + 1].isdigit() and len(value) < 3
                )
                yield _NUMERALS.get(int(value), value) if spelled else value


def _is_negated(term: Term) -> bool:
    marks = term.all("MOD", "FREQUENCY")
    marks += [mark for degree in term.all("DEGREE", "QUALIFICATION") for mark in degree.all("MOD")]
    stated = term.values.get("NEGATION") == "+" or term.values.get("QUAN") == "NONE"
    return stated or any(mark.type in ("NEG", "NEVER") for mark in marks)


def _is_content(term: Term) -> bool:
    grammatical = term.type in _GRAMMAR or term.type.startswith("DEGREE") or "PRO" in term.indicator
    return bool(term.word) and not (grammatical or term.slot or term.word in EMPTY or is_comparative(term))
