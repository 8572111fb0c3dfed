"""Cutting a sentence into clauses. It leans on tags more than on the tree, so a bad parse costs little."""

from dataclasses import dataclass, field

from guesstwo.kb.facts import Slot
from guesstwo.kb.language.words import (
    ARTICLES,
    AUXILIARIES,
    COORDINATORS,
    Sentence,
    Word,
    at,
    mention_at,
    word_set,
)
from guesstwo.kb.readers.spacy.standards import SUBORDINATORS, Standard, find_standards

_ALWAYS_OPENS = word_set("while whereas")
_PARTS_CLAUSES = word_set("; : -- •")
_JOINS = COORDINATORS | SUBORDINATORS | word_set(", - as that however")
_SUBJECT_PRONOUNS = word_set("it they you we i he she there")
_NAMING = ARTICLES | word_set("also called known as aka or")
_RUN_ON = word_set("both neither it they i you we")
_THINKING = word_set("think believe guess reckon know find feel say mean")
_MODIFIERS = word_set("JJ JJR RB RBR VBN ,")
_RELATIVE = word_set("which who whose")


@dataclass(slots=True, eq=False)
class Clause:
    sentence: Sentence
    words: list[Word] = field(default_factory=list)  # without its standards and the clauses nested in it
    standards: list[Standard] = field(default_factory=list)
    anchor: Word | None = None  # the mention that a nested clause describes: "Y, which is green"
    nested: bool = False
    # The rest is filled in by `topics.py`.
    about: tuple[Slot, ...] = ()
    subject: tuple[Slot, ...] = ()  # what the subject is or belongs to; empty in "you swing X"
    narrows: tuple[Slot, ...] = ()  # the Y of "Y is a pest that X eats", whose side the words are on
    part: Word | None = None  # the subject's noun, unless that is the thing itself: "its peel"

    @property
    def verb(self) -> int | None:
        """The position of the first finite verb."""
        return next((i for i, word in enumerate(self.words) if word.is_finite), None)


def split_clauses(sentence: Sentence) -> list[Clause]:
    """The sentence's clauses, in the order of their starts. Each word is in one clause or one standard."""
    words = sentence.words
    standards = {standard.words[0]: standard for standard in find_standards(words)}
    outer = current = Clause(sentence)
    clauses = [outer]
    i = 0
    while i < len(words):
        word = words[i]
        if current.nested and _closes(words, i, current, outer):
            current = outer
        if (word.low == "(" and not _is_alias(words, i)) or _describes_mention(words, i, current):
            anchor = at(words, i - 1) if at(words, i - 1).slot else None
            current = Clause(sentence, anchor=anchor, nested=True)
            clauses.append(current)
        elif not current.nested and word not in standards and _opens(words, i, current):
            outer = current = Clause(sentence)
            clauses.append(current)
        if standard := standards.get(word):
            current.standards.append(standard)
            i += len(standard.words)
        else:
            current.words.append(word)
            i += 1
    return [clause for clause in clauses if clause.words or clause.standards]


def _is_alias(words: list[Word], i: int) -> bool:
    """Whether these brackets hold only a name for what is before them: "the rear light (Y)"."""
    name = next((j for j in range(i + 1, len(words)) if words[j].low not in _NAMING), len(words))
    return bool(at(words, name).slot) and at(words, name + 1).low == ")" and not at(words, i - 1).slot


def _describes_mention(words: list[Word], i: int, clause: Clause) -> bool:
    """Whether ", which is green" or ", a green fruit" starts here, after X or Y."""
    if not at(words, i - 1).slot:
        return False
    if words[i].low in _RELATIVE:
        return clause.verb is not None
    if words[i].low != ",":
        return False
    after = at(words, i + 1).low
    if after in ("a", "an") and at(words, i - 2).tag != "IN" and not at(words, i + 2).slot:
        return not _subject_at(words, i + 1) or clause.verb is None
    return after in _RELATIVE or (at(words, i + 1).tag == "IN" and at(words, i + 2).low == "which")


def _closes(words: list[Word], i: int, nested: Clause, outer: Clause) -> bool:
    if nested.words[0].low == "(":
        return words[i - 1].low == ")"
    if words[i].low == ",":
        after = at(words, i + 1)
        if outer.verb is None and (after.is_finite or (after.is_adverb and at(words, i + 2).is_finite)):
            return True
        if after.low in COORDINATORS and at(words, i + 2).is_finite and nested.words[0].low == ",":
            return True
    return len(nested.words) > 2 and _opens(words, i, nested)


def _opens(words: list[Word], i: int, clause: Clause) -> bool:
    """Whether a new clause starts at this word."""
    word, before = words[i], at(words, i - 1)
    own = clause.words
    may_name = word.slot or (word.low in ARTICLES and at(words, i + 1).slot)
    if not (word.low in _JOINS or before.low in _PARTS_CLAUSES or may_name):
        return word.low in _RUN_ON and _runs_on(words, i, clause)
    if all(w.low in _JOINS or w.is_adverb or not w.low[0].isalnum() for w in own[:10]):
        return False
    if before.low in _PARTS_CLAUSES:
        return not (len(own) <= 3 and any(w.slot for w in own) and before.low != ";")  # "X: small, red"
    if word.low in _ALWAYS_OPENS and before.low not in ARTICLES:
        return True
    has_verb = clause.verb is not None
    mentioned = {w.slot for w in own if w.slot}
    if word.low in _JOINS:
        start = i + 1
        while at(words, start).low in _JOINS - {"that"} or at(words, start).tag == "RB":
            start += 1
        if word.low == "that" and not (before.is_verb or mention_at(words, start)):
            return False
        return _follows_join(words, i, start, has_verb, mentioned)
    mention = i + (word.low in ARTICLES)
    if at(words, mention).slot and before.low not in ARTICLES and before.tag not in ("IN", "TO", "CC"):
        if before.is_adjective and at(words, i - 2).lemma not in ("be", "get"):
            return False
        return (
            has_verb and before.low not in AUXILIARIES and _verb_at(words, mention + 1)
        )  # "x is red y is not"
    return False


def _runs_on(words: list[Word], i: int, clause: Clause) -> bool:
    """Whether a pronoun starts a clause with no stop before it: "when it rains I take Y"."""
    before, verb = at(words, i - 1), i + 1 + (at(words, i + 1).low == "both")
    if clause.verb is None or before.low in _JOINS or before.tag in ("WDT", "WRB", "WP", "PRP"):
        return False
    if before.lemma in _THINKING and words[i].low in ("it", "they"):
        return _verb_at(words, verb)  # "I think it is smaller"
    if words[i].low in ("both", "neither") or at(words, i + 1).low == "both":
        return at(words, verb).low in AUXILIARIES and not before.is_verb and before.low != "of"
    return words[i].low != "it" and clause.words[0].low in ("when", "if") and _verb_at(words, verb)


def _is_pair(words: list[Word], join: int, has_verb: bool) -> bool:
    """Whether "and" only joins the two names: "between X and Y is", "young X and Y are"."""
    earlier = words[max(0, join - 5) : join]
    mention = next((i for i, word in enumerate(earlier) if word.slot), None)
    if (
        words[join].low not in ("and", "or", "vs")
        or mention is None
        or any(w.is_verb for w in earlier[mention:])
    ):
        return False
    if any(word.low == "between" for word in earlier[:mention]):
        return True
    name = join + 1 + (at(words, join + 1).low in ARTICLES)
    return not has_verb and not any(word.is_verb for word in earlier) and _verb_at(words, name + 1)


def _follows_join(words: list[Word], join: int, start: int, has_verb: bool, mentioned: set[Slot]) -> bool:
    first = at(words, start)
    if first.low == "with" and mention_at(words, start + 1) and has_verb:  # "with X being larger"
        if any(word.tag == "VBG" for word in words[start + 2 : start + 4]):
            return True
        if words[0].low != "with":
            return False
    if first.tag in ("IN", "TO") and has_verb and first.low != "than":
        scene = mention_at(words, start + 1)
        is_denied = at(words, start - 1).low in ("not", "never")  # "but never with Y"
        rest = words[start + 2 : start + 10]
        has_clause = any(word.is_finite for word in rest) or at(rest, 0).low in _SUBJECT_PRONOUNS
        is_new = scene not in (None, *mentioned) and (mentioned or words[join].low == "but")
        if (is_new and (is_denied or has_clause)) or (scene and has_clause and words[join].low == "that"):
            return True
    mention = start + (first.low in ARTICLES)
    while first.low in ARTICLES and at(words, mention).tag in ("JJ", "VBN"):
        mention += 1
    if first.low == "the" and not at(words, mention).slot:  # "and the much larger, sweeter Y is"
        end = next((i for i in range(mention, len(words)) if words[i].tag not in _MODIFIERS), mention)
        mention = end if _verb_at(words, end + 1) else mention
    if slot := at(words, mention).slot:
        if _is_pair(words, join, has_verb):
            return False
        if words[join - 1].slot and words[join].low in ("and", "or", "nor", "&"):
            # "bigger than X and Y is green", but not "X and Y are green"
            return (
                has_verb
                and _verb_at(words, mention + 1)
                and at(words, mention + 1).low not in ("are", "have")
            )
        if at(words, mention + 1).tag in ("", "."):
            return has_verb and any(word.low in ("not", "so", "nor") for word in words[join:start])
        if words[join].low == "as" and not _verb_at(words, mention + 1):
            return False
        return has_verb or (bool(mentioned) and slot not in mentioned and not words[join - 1].slot)
    if first.low in AUXILIARIES and any(w.low in ("so", "nor", "neither", "as") for w in words[join:start]):
        return any(word.slot for word in words[start + 1 : start + 3])  # "and so does Y"
    if first.low == "neither" and at(words, start + 1).low in AUXILIARIES:
        return True
    is_note = bool(mentioned) and words[join - 1].slot and any(word.is_verb for word in words[:join])
    if (has_verb or (is_note and first.tag == "PRP")) and _subject_at(words, start):
        return True
    # "trout live in X and sharks in Y", "with X preferring lakes and Y the sea"
    if len(mentioned) == 1 and words[join].low not in ("as", "that", "-") and not words[join - 1].slot:
        for word in words[start : start + 8]:
            if word.slot:
                return (
                    word.slot not in mentioned
                    and words[join - 1].tag != "CC"
                    and _parallel(words, join, word)
                )
            if word.low in _JOINS or word.low == "than" or word.tag in ("JJR", "RBR"):
                break
    if len(mentioned) == 1 and words[join - 1].slot and words[join].low in ("and", "but", ","):
        nearby = next(
            (word for word in words[start : start + 5] if word.slot or word.is_finite or word.low == ","),
            None,
        )
        return has_verb and nearby is not None and bool(nearby.slot) and nearby.slot not in mentioned
    return False


def _parallel(words: list[Word], join: int, mention: Word) -> bool:
    """Whether the mention before the join is no subject either, so that the two halves mirror each other."""
    earlier = next(i for i in range(join, -1, -1) if words[i].slot and words[i].slot != mention.slot)
    return any(word.is_verb for word in words[:earlier]) and not _verb_at(words, earlier + 1)


def _verb_at(words: list[Word], i: int) -> bool:
    while at(words, i).is_adverb:
        i += 1
    return at(words, i).is_finite


def _subject_at(words: list[Word], i: int) -> bool:
    first = at(words, i)
    if first.low in _SUBJECT_PRONOUNS or first.low in ("both", "neither", "each"):
        return _verb_at(words, i + 1) or at(words, i + 1).low in ("both", "of") or _is_subject_edge(first)
    if first.low == "the" and at(words, i + 1).low in ("former", "latter"):
        return True
    if first.low in ("its", "their", "the") or first.slot:
        for j in range(i + 1, min(len(words), i + 7)):
            if words[j].low in AUXILIARIES:
                return True
            if not (words[j].is_noun or words[j].is_adjective or words[j].low in ("of", "'s", *ARTICLES)):
                break
    return _is_subject_edge(first)


def _is_subject_edge(word: Word) -> bool:
    """Whether the parser has a subject starting at this word."""
    node: Word | None = word
    while node and node.dep in ("det", "amod", "compound", "poss", "nummod", "advmod", "predet", "nmod"):
        node = node.head
    if node is None or node.dep not in ("nsubj", "nsubjpass", "expl") or node.tag in ("WDT", "WP"):
        return False
    return all(child.start >= word.start for child in node.children)
