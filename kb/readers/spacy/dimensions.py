"""What a phrase of degree measures: its scale, and whether it is said of the whole thing or of a part."""

from dataclasses import dataclass, replace

from guesstwo.kb.facts import Slot, other
from guesstwo.kb.language.scales import (
    LISTS,
    NOUNS,
    VERBS,
    amount_of,
    aspect_name,
    comparative_base,
    interpret,
)
from guesstwo.kb.language.units import UNITS
from guesstwo.kb.language.words import ARTICLES, NOTHING, Word, at, mention_at, noun_after, word_set
from guesstwo.kb.readers.spacy.clauses import Clause
from guesstwo.kb.readers.spacy.degrees import Degree
from guesstwo.kb.readers.spacy.qualifiers import qualifier
from guesstwo.kb.readers.spacy.standards import SUBORDINATORS, Standard, is_ratio

_LINKING = word_set("be seem look appear remain prove consider become feel tend")
_HELPERS = word_set("be can may will do")
_OPENERS = SUBORDINATORS | word_set("why that how")
_HAVING = LISTS["having"]
_JUDGING = word_set("make find consider call keep rate")
_ADVERBIAL = word_set("fast quick slow long high low hard good bad early late soon far deep close often easy")
_EXTENDING = word_set("grow measure stretch extend reach hang")
_HOW_MUCH = word_set("a bit lot little much deal several times far way percent %")
_COLOR_WORDS = word_set("darker paler dark pale color colour colored coloured shade")


@dataclass(frozen=True, slots=True)
class Quality:
    scale: str
    direction: int
    aspect: str | None
    holder: Slot | None = None  # if that is not the subject: "Y's larger size", "makes X louder"


class Setting:
    """A degree in its clause: the verb that it completes, and the words around it."""

    def __init__(self, clause: Clause, degree: Degree, standard: Standard | None) -> None:
        self.clause, self.degree, self.standard = clause, degree, standard
        self.words = words = clause.words
        self.start = degree.first  # of "a lot more"
        while at(words, self.start - 1).is_adverb or at(words, self.start - 1).low in _HOW_MUCH:
            self.start -= 1
        self.end = degree.last  # or the noun that completes it, once that is found
        self.before = at(words, self.start - 1)
        self._mend_verb()
        self.after = at(words, degree.last + 1)
        self.verb = self._verb()
        own = self._own_subject()
        self.subject = (own,) if own else clause.subject
        self.part = None if own else self._part()

    def quality(self, nearby: set[str]) -> Quality | None:
        """None if the degree describes something else: "X is used in larger ships"."""
        quality = self._unqualified(nearby)
        if quality is None or quality.aspect:
            return quality
        return replace(quality, aspect=qualifier(self.clause, self.start, self.end, quality.scale))

    def _unqualified(self, nearby: set[str]) -> Quality | None:
        adjective, last = self.degree.adjective, self.words[self.degree.last]
        if adjective is None:
            return self._amount()
        adverb = last.low.endswith("ly") or (
            last.is_adverb and self.before is self.verb
        )  # "runs faster uphill"
        noun = noun_after(self.words, self.degree.last + 1 + (self.after.low in ("a", "an")))
        adjacent = self.after.index == last.index + 1
        if self.after.low == "side":
            noun = None  # "is on the larger side"
        elif self.after.low == "," and self.verb.lemma == "be" and not self._has_determiner():
            noun = None  # "is heavier, solid steel"
        if noun and adjacent and (not adverb or self.verb.lemma in _HAVING):
            self.end = self.words.index(noun)
            self.end += at(self.words, self.end + 1).lemma in LISTS["measures"]
            return self._attribute(adjective, noun)
        return self._predicate(adjective, nearby)

    def _mend_verb(self) -> None:
        """The tagger takes "stores" for a noun in "is firm and stores longer"."""
        lead, after = at(self.words, self.start - 2), at(self.words, self.degree.last + 1)
        opens = lead.tag in ("CC", ",") or lead.slot or lead.low == "it"
        is_adverb = self.degree.adjective in _ADVERBIAL and not after.is_noun
        if self.before.tag == "NNS" and self.before.low not in LISTS["plural_parts"] and opens and is_adverb:
            self.before.tag = "VBZ"

    def _has_determiner(self) -> bool:
        since = self.words[self.words.index(self.verb) : self.degree.first]
        return any(word.tag in ("DT", "PRP$", "POS", "IN") for word in since)

    def _verb(self) -> Word:
        listed = self.before.tag in (",", "CC")  # "is easier to learn and cheaper" goes back to "is"
        for i in range(self.start - 1, -1, -1):
            word = self.words[i]
            if word.is_finite and listed and word.lemma != "be":
                return next((main for main in self.words[i + 1 : i + 3] if main.tag == "VB"), word)
            if word.is_finite or word.low == "have":  # the tagger takes "and have" for an infinitive
                return word
            if word.is_verb and not listed and word.dep not in ("amod", "compound"):
                return word
        return NOTHING

    def _own_subject(self) -> Slot | None:
        """The mention just before the verb, which may not be the clause's: "the reason why X is larger"."""
        if self.verb is NOTHING:
            return None
        words, i = self.words, self.words.index(self.verb) - 1
        while at(words, i).is_adverb or at(words, i).lemma in _HELPERS:
            i -= 1
        mention, lead = at(words, i), at(words, i - 1 - (at(words, i - 1).low in ARTICLES))
        opens = lead.low in _OPENERS or lead.is_noun or (lead.low == "with" and self.verb.tag == "VBG")
        is_main = self.verb.is_finite or mention.index + 1 < self.verb.index or lead.low == "with"
        return mention.slot if opens and is_main and not lead.slot and lead.dep != "compound" else None

    def _part(self) -> str | None:
        """The lemma of the part that the verb is said of, or None for the whole."""
        words = self.words
        if self.verb is not NOTHING and not self.clause.anchor:
            i = words.index(self.verb) - 1
            while at(words, i).is_adverb or at(words, i).lemma in ("be", "to", "tend", "can", "may"):
                i -= 1
            if at(words, i).is_noun and at(words, i - 1).tag == "PRP$" and at(words, i - 2).low in _OPENERS:
                return words[i].lemma  # "so that its tail is longer"
            # "Has a tail that is longer", but not "is a bird that is larger".
            noun = at(words, i - 1 - (at(words, i - 1).low == ","))
            if (
                at(words, i).low in ("that", "which")
                and noun.is_noun
                and not noun.slot
                and noun.dep != "attr"
            ):
                return noun.lemma
        part = self.clause.part
        if not self.clause.subject and self.verb.lemma not in _LINKING:
            return None  # the shoppers of "shoppers prefer the smaller Y" are no part of it
        if part and not self.clause.subject and part.lemma in LISTS["portions"] | LISTS["no_aspect"]:
            return None  # "the drawback is", "in no way is"
        return part.lemma if part else None

    def _amount(self) -> Quality | None:
        """As in "costs more", "has less fat", "twice the size" and "kills more people"."""
        degree, verb = self.degree, self.verb.lemma
        aspect = aspect_name(self.part) if self.part and self.part not in NOUNS else None
        if degree.noun is None:
            if any(word.low == "worth" for word in self.words[: degree.first]):
                return Quality("value", 1, aspect)
            if verb in VERBS:
                return Quality(*interpret("much", self._purpose() or self.part, scale=VERBS[verb]))
            if self.part in NOUNS and verb == "be":
                return Quality(NOUNS[self.part], 1, None)
            if self.standard and degree.sign and verb not in ("", "be", "have", "do"):
                return Quality("amount", 1, verb)
            return None
        counted = self.words[degree.first].low in ("more", "less", "fewer", "as")
        aspect = aspect or self._compound(degree.last)
        if degree.noun in NOUNS and (not counted or self._compound(degree.last)):
            # In "pulls loads twice the weight of Y", the weight is the loads'.
            is_objects = self.before.is_noun and not self.before.slot and verb not in _LINKING | _JUDGING
            is_objects &= is_ratio(self.words[degree.first]) and self._follows_object()
            return Quality(NOUNS[degree.noun], 1, aspect or (self.before.lemma if is_objects else None))
        if self.verb is NOTHING and self.clause.verb is not None:  # "more people play X"
            verb = self.words[self.clause.verb].lemma
        if not self.subject and self.standard is None:
            return None
        scale, activity = amount_of(degree.noun, verb or "have")
        return Quality(scale, 1, activity or aspect)

    def _compound(self, head: int) -> str | None:
        """The noun before a scale's name, which says whose it is: "battery life", "screen size"."""
        noun, modifier = self.words[head], at(self.words, head - 1)
        names_part = (
            modifier.is_noun or modifier.tag == "VBG" or modifier.low in LISTS["technical"]
        ) and not modifier.slot
        graded = self.degree.last if self.degree.adjective else self.degree.first
        if noun.lemma not in NOUNS or not names_part or head - 1 <= graded:
            return None
        if modifier.low in LISTS["overall"] or modifier.lemma in NOUNS:
            return None
        return interpret(
            "much", modifier.low if modifier.is_verb else modifier.lemma, scale=NOUNS[noun.lemma]
        )[2]

    def _purpose(self) -> str | None:
        """The verb of "easier to learn" or "costs more to run"."""
        verb = at(self.words, self.degree.last + 2 + (at(self.words, self.degree.last + 2).low == "the"))
        plain = verb.low.isalpha() and not verb.slot and verb.low not in (*ARTICLES, "me", "us")
        return verb.lemma if self.after.low == "to" and plain else None

    def _attribute(self, adjective: str, noun: Word) -> Quality | None:
        """As in "has longer ears", "is a larger fruit" and "X's larger size"."""
        words, clause = self.words, self.clause
        i = self.degree.first - 1
        while at(words, i).is_adverb or at(words, i).is_adjective or at(words, i).tag in (",", "CC", "CD"):
            i -= 1
        determiner = at(words, i)
        is_given = self.verb.lemma == "give" and determiner.low in ARTICLES  # "gives X a sweeter taste"
        owner = at(words, i - 1).slot if determiner.tag == "POS" or is_given else None
        while (
            at(words, i).tag in ("DT", "PRP$", "POS", "RB")
            or at(words, i).slot
            or at(words, i).low in _HOW_MUCH
        ):
            i -= 1
        lead = at(words, i)
        position = words.index(noun)
        if determiner.low == "the" and any(word.slot for word in words[self.degree.last : position]):
            return None  # "the heavier Y nests" may tell of Y or of its nests, but not of the subject
        in_subject = clause.verb is not None and position < clause.verb and self.verb.low != "being"
        says_what_it_is = not in_subject and self._is_copular(determiner, lead)
        if noun.slot:  # "X is a smaller Y"
            is_defined = says_what_it_is and determiner.low != "the" and clause.subject == (other(noun.slot),)
            return Quality(*interpret(adjective, self.part)) if is_defined else None
        if determiner.tag == "PRP$" and noun.lemma in NOUNS and not self.subject and len(clause.about) == 1:
            return Quality(*interpret(adjective, noun.lemma), clause.about[0])  # "comes of their larger size"
        if in_subject and not clause.subject and not owner:  # "the larger animal is X"
            named = mention_at(words, (clause.verb or 0) + 1)
            return (
                Quality(*interpret(adjective), named)
                if named and words[clause.verb or 0].lemma == "be"
                else None
            )
        if says_what_it_is:
            kind = self._kind(adjective, noun, position)
            return kind and replace(kind, holder=self._judged() if self.verb.lemma in _JUDGING else None)
        about = noun.lemma
        if about in LISTS["measures"] and at(words, position + 1).low == "of":
            about = (noun_after(words, position + 2) or noun).lemma
        scale, direction, aspect = interpret(adjective, about)
        since = [word for word in words[:position] if word.index > self.verb.index]
        opener = next((w for w in reversed(since) if w.tag in ("PRP$", "POS", "IN")), NOTHING)  # of a list
        owned = opener.tag == "PRP$" or opener.low == "with" or self.verb.lemma in ("", *_HAVING)
        owned |= opener.low == "at" and scale == "price"
        owned |= determiner.lemma in NOUNS and about in NOUNS  # "lower cost and lighter weight"
        if not (self.standard or owner or (self.subject and (owned or lead is self.verb))):
            return None
        measured = about != noun.lemma or at(words, position + 1).lemma in LISTS["measures"]
        if aspect and measured and adjective in LISTS["amounts"]:
            return Quality(about, direction, None, owner)  # "a higher sugar content"
        aspect = aspect or self._compound(position)
        if aspect is None and self.part and self.part not in NOUNS and not (in_subject or owner):
            aspect = aspect_name(self.part)
        return Quality(scale, direction, aspect, owner)

    def _is_copular(self, determiner: Word, lead: Word) -> bool:
        """Whether the degree's noun says what the subject is, rather than naming something else."""
        if self.verb is NOTHING:
            return determiner.low in ARTICLES and lead.tag != "IN"
        if determiner.tag == "PRP$":
            return False
        if lead.low == "as" and (self.verb.tag == "VBN" or self.verb.lemma in ("serve", "work", "act")):
            return True  # "is used as a cheaper substitute"
        if self.verb.lemma == "make":
            return determiner.low in ARTICLES and (lead is self.verb or lead.low in ("it", "them"))
        between = self.words[self.words.index(self.verb) : self.degree.first]
        listed = (
            lead.tag in ("CC", ",") and determiner.low in ARTICLES and all(w.tag != "IN" for w in between)
        )
        return self.verb.lemma in _LINKING and (lead is self.verb or lead.low in ("like", "as") or listed)

    def _kind(self, adjective: str, noun: Word, position: int) -> Quality | None:
        akin = noun.lemma in LISTS["kin"] and at(self.words, position + 1).low in ("of", "to")
        if (
            akin
            and not self.standard
            and not any(word.slot for word in self.words[position + 2 : position + 5])
        ):
            return None  # "a smaller version of the cello"
        if noun.lemma in LISTS["figurative"] and interpret(adjective)[0] == "size":
            return None
        if noun.lemma in NOUNS and adjective in LISTS["amounts"]:
            return Quality(*interpret(adjective, self.part or noun.lemma))
        has_object = (
            at(self.words, position + 1).low == "of" and noun.lemma not in LISTS["kin"] | LISTS["portions"]
        )
        if (adjective in ("good", "bad", "strong") or has_object) and noun.low.endswith("er"):
            return Quality(*interpret(adjective, noun.lemma))  # "the better climber", "a keener reader of"
        return Quality(*interpret(adjective, self.part, [noun.lemma]))

    def _predicate(self, adjective: str, nearby: set[str]) -> Quality | None:
        """As in "is larger", "is lighter in colour", "runs faster" and "makes X louder"."""
        verb, before, part = self.verb.lemma, self.before, self.part
        respect = self._respect()
        if respect and adjective in ("high", "low", "rich", "poor"):
            return Quality(NOUNS.get(respect, respect), interpret(adjective)[1], None)  # "higher in protein"
        beside = [] if part else senses(adjective, self.clause, nearby)
        adverbial = adjective in _ADVERBIAL or self.words[self.degree.last].low.endswith("ly")
        holder = None
        if verb in _JUDGING and (holder := self._judged()):
            about = respect
        elif verb in _JUDGING and before.low == "it" and self._purpose() and not self.standard:
            return None  # "makes it easier to find food"
        elif verb in ("get", "go", "turn") and before.is_adjective and not comparative_base(before.low):
            about = before.lemma  # "gets dirty faster"
        elif verb in ("", "get", *_LINKING):
            about = part or respect
            beside += [respect] if respect else []
            if adverbial and self.after.tag in ("VBN", "VBD", "JJ") and not comparative_base(self.after.low):
                about = about or self.after.lemma  # "is more widely grown"
        elif self._follows_object() and (verb in _HAVING or not adverbial):
            if self.standard is None and before.low != "it":
                return None
            about = part or (
                before.lemma if before.is_noun else None if before.low in ("it", "them") else verb
            )
        elif before.tag in (",", "CC") and at(self.words, self.start - 2).tag not in ("RBR", "JJR", "RB"):
            about = part or respect  # "runs on rails, slower but cheaper"
        else:
            acts = adverbial or verb in ("smell", "sound")
            about = part or (before.lemma if before.is_adjective else verb if acts else respect)
            beside.append(verb)
            about = about if part or not acts else self._activity(about)
            if adjective == "long" and about == verb and verb not in _EXTENDING:
                beside.append("take")  # "burns longer" tells a time, unless the verb has a sense of its own
        if not (self.subject or holder or about or self.standard):
            # "The larger of the two is X", "the larger of the two, X, is"
            holder = mention_at(self.words, (self.clause.verb or 0) + 1)
            if holder is None:
                return None
        if purpose := self._purpose():
            about, beside = about or purpose, [*beside, "to"]
        return Quality(*interpret(adjective, about, beside), holder)

    def _activity(self, about: str | None) -> str | None:
        """The verb with its particle or its object: to "run out" or to "run games" is not to run."""
        i = self.words.index(self.verb) + 1
        if at(self.words, i).tag == "RP" or at(self.words, i).low in ("up", "down", "out", "off"):
            return f"{self.verb.lemma} {self.words[i].low}"
        noun = self.before
        is_measure = noun.low in UNITS or noun.lemma in ("century", "decade", "second", "time", "deal")
        is_object = i < self.start and self._follows_object() and noun.is_noun and not noun.slot
        if is_object and not is_measure and all(word.tag != "IN" for word in self.words[i : self.start]):
            return f"{self.verb.lemma} {noun.low}"
        return about

    def _judged(self) -> Slot | None:
        """The X of "makes X louder", or the "it" of "makes it louder than Y"."""
        position = self.words.index(self.verb) + 1
        if at(self.words, position).low not in ("it", "them"):
            return mention_at(self.words, position)
        if self.standard and len(self.standard.slots) == 1:
            return other(self.standard.slots[0])
        goes_on = at(self.words, self.degree.last + 3).tag not in ("", ".", ",")
        if self.part or (self._purpose() and goes_on and self.words[position].low == "it"):
            return None
        is_unnamed = not any(word.slot for word in self.clause.sentence.words)  # "this makes them safer"
        meant = self.subject or (self.clause.about if is_unnamed else ())
        return meant[0] if len(meant) == 1 else None

    def _follows_object(self) -> bool:
        before = self.before
        measure = (
            before.dep == "npadvmod" or at(self.words, self.start - 2).tag == "CD"
        )  # "five years longer"
        return (before.is_noun or before.tag == "PRP") and not measure

    def _respect(self) -> str | None:
        """The noun of "larger in size" or "lighter than Y in colour"; not that of "common in Europe"."""
        if self.after.low != "in":
            return None
        i = self.degree.last + (4 if at(self.words, self.degree.last + 2).low == "terms" else 2)
        noun = noun_after(self.words, i + (at(self.words, i).low in ("the", "its", "their")))
        if noun is None or noun.slot or noun.tag == "NNP" or noun.lemma in LISTS["no_aspect"]:
            return None
        self.end = self.words.index(noun) + (
            at(self.words, self.words.index(noun) + 1).lemma in LISTS["measures"]
        )
        return noun.lemma


def senses(adjective: str, clause: Clause, nearby: set[str]) -> list[str]:
    """Words from further off that settle a bare "lighter", "shorter" or "hotter"."""
    if adjective in ("light", "heavy"):
        lows = {word.low for word in clause.sentence.words}
        if any(low.startswith(("weigh", "small", "larg", "big")) for low in lows):
            return []
        if lows & _COLOR_WORDS and not any(low.startswith("heav") for low in lows):
            return ["color"]
        return ["taste"] if lows & LISTS["tasting"] else []
    if adjective == "short" and not nearby & {"tall", "taller"}:
        return sorted(nearby & {"long", "longer", "length"})
    return sorted(nearby & {"pepper", "chili", "chilli", "scoville"}) if adjective == "hot" else []
