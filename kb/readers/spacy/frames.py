"""Absolute frames from a clause's dependency tree, and from its bare words where the tree fails."""

from collections.abc import Iterator
from dataclasses import dataclass

from guesstwo.kb.language.units import UNITS
from guesstwo.kb.language.words import NEGATIONS, Word, at, noun_after, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.degrees import Degree
from guesstwo.kb.readers.spacy.negation import FAILURES, is_far_from

LOOSE = "involve"  # the predicate of words that no rule could place
_COMPLEMENTS = word_set("acomp attr dobj oprd dative npadvmod")
INTENSIFIERS = word_set("very extremely slightly highly mildly")
EMPTY = word_set(
    "be have do get other same such own many much more most less few several lot bit one thing also both "
    "former latter none"
)
_IDIOMS = word_set("example instance contrast comparison fact course addition average")  # "for example"
_MAX_DEPTH = 12


@dataclass(frozen=True, slots=True)
class Fact:
    """A frame that has no thing yet."""

    predicate: str
    value: str
    negated: bool
    verb: Word | None = None  # the clause's own verb that states it, which an ellipsis can repeat


def link(predicate: str, preposition: str, negated: bool) -> tuple[str, bool]:
    """The predicate and polarity beyond a preposition: "grow in"; "is ... with" is "have"."""
    if preposition == "without" and negated:  # "is never without its shell", "cannot live without water"
        return "have" if predicate in ("be", "have", "go", "come", "see", "find") else "need", False
    if preposition == "without" or (preposition == "with" and predicate in ("be", "have")):
        return "have", preposition == "without"
    return f"{predicate} {preposition}", negated


def _is_active_perception(verb: Word | None) -> bool:
    return verb is not None and verb.lemma in ("see", "find") and verb.tag != "VBN"


def find_facts(clause: Clause, degrees: list[Degree], withheld: set[Word]) -> list[Fact]:
    """The clause's facts, apart from its phrases of degree and the words that are not vouched for."""
    return _Walk(clause, degrees, withheld).facts


class _Walk:
    """One pass over a clause. Each word goes into a fact or is left for `_leftovers`."""

    def __init__(self, clause: Clause, degrees: list[Degree], withheld: set[Word]) -> None:
        self.clause = clause
        self.inside = set(clause.words) - withheld
        self.compared = {word for degree in degrees for word in clause.words[degree.first : degree.last + 1]}
        self.used = self.compared | withheld
        self.facts: list[Fact] = []
        self.neither = any(word.low in ("neither", "no", "nor") for word in clause.words[: clause.verb or 1])
        self.main: Word | None = None
        for i, word in enumerate(clause.words):
            if (
                word.low in ("from", "but")
                and is_far_from(clause.words, i)
                and clause.words[i + 1] not in self.used
            ):
                self.used.update(clause.words[i - 1 : i + 2])
                if clause.words[i + 1].is_adjective:
                    self._add("be", clause.words[i + 1].low, True)
        if clause.part and clause.subject and clause.part in self.inside:
            self._noun("have", clause.part, False, 0)
        for word in clause.words:
            heads_clause = word.head not in self.inside or word.is_finite
            if word.is_verb and heads_clause and word not in self.used and word.dep not in ("aux", "auxpass"):
                self._verb(word, self.neither, 0)
        self.facts += self._leftovers(clause.words)
        for standard in clause.standards:
            if not standard.slots and not withheld:  # "than a tennis ball"
                self.facts += self._leftovers(standard.words[1:])

    def _children(self, word: Word) -> list[Word]:
        return [child for child in word.children if child in self.inside]

    def _listed(self, word: Word, negated: bool) -> Iterator[tuple[Word, bool]]:
        """The word and those joined to it, each with its polarity: "red, round and not sweet"."""
        waiting = [(word, negated)]
        while waiting:
            item, denied = waiting.pop(0)
            children = self._children(item)
            denied = denied or any(self._denies(child) for child in children)
            yield item, denied
            joins = {child.low for child in children if child.dep == "cc"}
            carried = (
                denied
                and "but" not in joins
                and (negated or "and" not in joins)
                and (negated or bool(joins) or not item.is_noun or self._ends_in_or(item))
            )
            waiting += [
                (child, carried or "nor" in joins) for child in children if child.dep in ("conj", "appos")
            ]

    def _ends_in_or(self, word: Word) -> bool:
        following = self.clause.words[self.clause.words.index(word) :]
        return next((w.low for w in following if w.tag == "CC"), "") in ("or", "nor")

    def _denies(self, word: Word) -> bool:
        if word.low not in NEGATIONS or word.low == "nor":
            return False
        return at(self.clause.sentence.words, word.index + 1).low not in ("only", "just")

    def _add(self, predicate: str, value: str, negated: bool) -> None:
        self.facts.append(Fact(predicate, value, negated, self.main))

    def _verb(self, verb: Word, negated: bool, depth: int) -> None:
        if verb in self.used or depth > _MAX_DEPTH:
            return
        self.used.add(verb)
        if depth == 0:
            self.main = verb
        children = self._children(verb)
        inherited = negated
        negated = negated or any(self._denies(child) and child.tag != "CC" for child in children)
        predicate = " ".join([verb.lemma, *(child.low for child in children if child.dep == "prt")])
        if verb.lemma == "lack":
            predicate, negated = "have", not negated
        if undone := self._undone(verb):
            self._verb(undone, not negated, depth)
            predicate = "be"
        before = len(self.facts)
        relative = any(child in self.compared for child in children)
        for child in children:
            if child.dep in _COMPLEMENTS or (child.dep == "advmod" and child.is_adjective):
                self._complement(predicate, child, negated, depth)
            elif child.dep in ("prep", "agent"):
                self._preposition(predicate, child, negated, depth)
            elif child.dep in ("xcomp", "advcl", "ccomp") and child.is_verb and not child.is_finite:
                self._verb(child, negated and child.dep == "xcomp", depth + 1)
        following = at(self.clause.words, self.clause.words.index(verb) + 1)
        if len(self.facts) == before and predicate in ("be", "have") and not relative:
            # The tree has given this verb's complement to the next clause: "X has [feathers and Y] has fur".
            start = self.clause.words.index(verb) + 1 + (following.tag == "DT")
            if stray := noun_after(self.clause.words, start):
                self._complement(predicate, stray, negated or following.low == "no", depth)
        if len(self.facts) == before and not relative and verb.lemma not in EMPTY and not undone:
            manner = [c for c in children if c.dep == "advmod" and c.start > verb.start and _is_content(c)]
            self.used.update(manner)
            self._add(predicate, " ".join(word.lemma for word in manner), negated)
        alternative = any(child.low in ("or", "nor") for child in children)
        for child in children:
            if child.dep == "conj" and child.is_verb:
                self._verb(child, negated if alternative and not child.is_finite else inherited, depth)
            elif child.dep == "conj" and alternative and child.is_noun and child.index == verb.index + 2:
                self._verb(child, negated, depth)  # "does not bite or sting"
            elif child.dep == "conj":
                self._complement("be" if child.is_adjective else predicate, child, inherited, depth)

    def _undone(self, verb: Word) -> Word | None:
        """The "fly" of "fails to fly" or "is unable to fly"."""
        for word in (verb, *self._children(verb)):
            if word.lemma in FAILURES and (words := [c for c in self._children(word) if c.dep == "xcomp"]):
                self.used.add(word)
                return words[0]
        return None

    def _complement(self, predicate: str, head: Word, negated: bool, depth: int) -> None:
        for word, denied in self._listed(head, negated):
            if word in self.used or word.refers or word.tag in ("PRP", "WDT", "DT"):
                continue
            if word.is_verb and not (predicate == "be" and word.tag == "VBN" and not word.children):
                if predicate.endswith(" for") and word.tag == "VBG":
                    self._add(predicate, word.lemma, denied)
                self._verb(
                    word, denied and not word.is_finite, 0 if word.is_finite and depth < 2 else depth + 1
                )
            elif _is_idiom(word) or (len(word.low) == 1 and not word.low.isdigit() and word.low not in UNITS):
                self.used.add(word)
            elif word.is_noun:
                self._noun(predicate, word, denied, depth)
            elif word.tag == "IN":
                self._preposition(predicate, word, denied, depth + 1)
            elif word.low not in EMPTY and word.low[0].isalnum():
                self._adjective(predicate, word, denied, depth)

    def _adjective(self, predicate: str, word: Word, negated: bool, depth: int) -> None:
        children = self._children(word)
        modifiers = [
            child
            for child in children
            if child.start < word.start and child not in self.compared
            and (child.low in INTENSIFIERS or child.dep in ("amod", "compound", "npadvmod"))
        ]  # fmt: skip
        self.used.update([word, *modifiers])
        value = " ".join(w.low for w in (*modifiers, word))
        part = self.clause.part
        if part and self.clause.subject and predicate == "be" and depth == 0:
            self._add("have", f"{value} {part.lemma}", negated)  # "its peel is yellow"
        else:
            self._add(predicate, value, negated)
        for child in children:
            if child.dep == "prep":
                self._preposition(
                    f"{predicate} {word.low}" if child.low != "with" else predicate, child, negated, depth + 1
                )

    def _noun(self, predicate: str, noun: Word, negated: bool, depth: int) -> None:
        """One fact for each adjective: "a thick, yellow peel" is a thick peel and a yellow peel."""
        if depth > _MAX_DEPTH:
            return
        children = self._children(noun)
        names = [c for c in children if c.dep in ("compound", "nummod", "nmod") and not c.refers]
        adjectives = [
            word
            for child in children
            if child.dep == "amod"
            for word, _ in self._listed(child, False)
            if word not in self.compared and word.low not in EMPTY
        ]
        if names and names[0].tag == "CD":  # a range stays whole: "70 to 90 g"
            words = self.clause.sentence.words
            start = names[0].index - 2
            if at(words, start).tag == "CD" and words[start + 1].low in ("to", "-", "or"):
                names = words[start : start + 2] + names
        self.used.update([noun, *names, *adjectives])
        name = " ".join(word.low for word in names if word not in self.compared)
        name = f"{name} {noun.lemma}".strip()
        for adjective in adjectives:
            self._add(predicate, f"{adjective.low} {name}", negated)
        if not adjectives and name not in EMPTY:
            self._add(predicate, name, negated)
        for child in children:
            if child.dep == "prep":
                self._preposition(predicate, child, negated and child.low == "of", depth + 1)
            elif child.dep in ("acl", "relcl") and child.is_verb:
                self._verb(child, False, depth + 1)

    def _preposition(self, predicate: str, word: Word, negated: bool, depth: int) -> None:
        if depth > _MAX_DEPTH:
            return
        on_noun = word.head is not None and word.head.is_noun
        if on_noun and word.low == "of":
            linked = predicate  # "has a lot of seeds", "is a kind of fruit"
        elif word.low == "without" and negated and _is_active_perception(word.head):
            linked, negated = "need", False  # "you cannot see it without a telescope"
        else:
            linked, negated = link(predicate.split()[0] if on_noun else predicate, word.low, negated)
        self.used.add(word)
        for child in self._children(word):
            if child.dep in ("pobj", "pcomp", "amod"):
                self._complement(linked, child, negated, depth + 1)
            elif child.dep in ("prep", "conj") and child.tag == "IN":
                self._preposition(predicate, child, negated, depth + 1)

    def _leftovers(self, words: list[Word]) -> Iterator[Fact]:
        """Runs of content words that the tree did not place, so that a mangled sentence keeps its words."""
        run: list[Word] = []
        negated = False
        for word in (*words, None):
            free = word is not None and word not in self.used and _is_content(word) and not word.is_adverb
            if run and not (
                free and word and len(run) < 3 and not word.is_verb and (word.is_noun or not run[-1].is_noun)
            ):
                if all(w.is_adjective for w in run) and words is self.clause.words:
                    yield from (Fact("be", w.low, negated) for w in run)
                else:
                    yield Fact(LOOSE, " ".join(w.lemma for w in run), negated)
                run = []
            if word is None:
                return
            if free:
                run.append(word)
            elif word.low == "without" or self._denies(word):
                negated = True
            elif word.low in (",", ";", "and", "but") or word.is_finite:
                negated = False


def _is_content(word: Word) -> bool:
    return (
        word.tag.startswith(("NN", "JJ", "VB", "RB", "FW", "UH", "XX", "ADD"))
        and not word.refers
        and word.lemma not in EMPTY
        and word.low not in NEGATIONS
        and word.low not in ("too", "well", "either", "however", "though")
        and word.low[0].isalpha()
        and len(word.low) > 1
    )


def _is_idiom(noun: Word) -> bool:
    if noun.low == "hand":
        return any(child.low in ("other", "one") for child in noun.children)
    return noun.low in _IDIOMS
