"""The subject of a verb in running text, through shared subjects, relative clauses and "it"."""

from typing import NamedTuple

from guesstwo.kb.extraction.arguments import Argument, argument
from guesstwo.kb.extraction.phrases import phrase
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.language.words import ARTICLES, AUXILIARIES, Word, at, word_set
from guesstwo.kb.readers.spacy.standards import SUBORDINATORS

PERSONS = word_set("i we you he she")
_REACH = 25  # words from a subject's start to its verb
_OPENERS = SUBORDINATORS | word_set("; : -- - ( . ... … ! but yet that why how however cause because coz")
_TAKE_CLAUSES = word_set(
    "think find know say show prove agree note believe feel mean guess admit realize realise see seem notice "
    "reckon conclude discover learn confirm suggest indicate argue decide remember forget understand bet "
    "sure clear obvious true reason fact out is"
)
_RAISING = word_set("seem tend appear prove turn happen know consider find show continue report regard get")
_IN_NAME = word_set("det amod compound nummod nmod poss case advmod")
_INTERJECTIONS = word_set("imo imho yes yeah no well plus also btw anyway ok okay oh now today")


class Subject(NamedTuple):
    """`argument` is None if the subject is no name: "I", "this", or an "it" that stands for nothing."""

    argument: Argument | None
    word: Word  # its first
    setting: list[Word]  # phrases before or after it that may qualify the claim: "in winter"
    is_direct: bool = True  # False if it was reached through a pronoun


def verb_group(words: list[Word], verb: int) -> int:
    """Where the auxiliaries and adverbs before a verb start: "has always been", "seems to be"."""
    start = verb
    for i in range(verb - 1, max(-1, verb - 9), -1):
        word = words[i]
        is_raising = word.is_verb and word.lemma in _RAISING and words[start].low in ("to", "be", "being")
        is_helper = (word.low in AUXILIARIES or word.lemma == "be") and word.is_verb
        if not words[start].is_finite and (is_helper or is_raising or word.tag in ("MD", "TO")):
            start = i
        elif not (word.is_adverb or word.low in ("out", "all", "both")) or words[start].is_finite:
            break
    return start


def subject_of(words: list[Word], verb: int, depth: int = 0) -> Subject | None:
    """The subject of the verb group that starts at this word."""
    i = verb - 1
    while at(words, i).low in ("all", "both", "itself") or _is_adverb(words, i):
        i -= 1
    # "... and in many ways is"
    join = next((j for j in range(i - 2, max(0, i - 5), -1) if words[j].tag == "CC"), None)
    if join and words[join + 1].tag == "IN" and words[i].low in LISTS["no_aspect"] | {"ways", "respects"}:
        i = join
    word = at(words, i)
    if i < 0 or depth > 3:
        return None
    if word.low in ("it", "they"):
        return Subject(_antecedent(words, i, depth), word, _setting(words, i), False)
    if word.low in PERSONS or word.low in ("this", "there") or (word.low == "that" and opens(words, i)):
        return Subject(None, word, [])
    if word.tag in ("WDT", "WP") or word.low == "that":
        return _relative(words, i, depth)
    if word.tag != "CC":
        for start in range(max(0, verb - _REACH), i + 1):
            found = argument(words, start, subject=True) if opens(words, start) else None
            if found and (after := _bridge(words, found, i + 1)) is not None:
                return Subject(found, words[start], _setting(words, start) + after)
    if word.tag != "CC" and (parsed := _parsed(words, verb)):
        return parsed
    return _shared(words, verb, depth) if word.tag == "CC" or word.low == "," else None


def _parsed(words: list[Word], verb: int) -> Subject | None:
    """A proper name that is the subject though no clause is seen to open, or though more words follow it."""
    first = words[verb]
    main = first.head if first.dep in ("aux", "auxpass") and first.head else first
    head = next((child for child in main.children if child.dep in ("nsubj", "nsubjpass")), None)
    if head not in words[max(0, verb - _REACH) : verb]:
        return None
    assert head is not None
    position = start = words.index(head)
    while at(words, start - 1).head in words[start : position + 1] and words[start - 1].dep in _IN_NAME:
        start -= 1
    while at(words, start - 1).tag == "NNP" and words[start].text != words[start].low:
        start -= 1
    if words[position].text != words[position].low:  # "on the other hand Java"
        start = max((i + 1 for i in range(start, position) if words[i].tag == "NN"), default=start)
    found = argument(words[:verb], start, subject=True)
    if not found or not found.may_be_proper or not position < found.end or at(words, start - 1).low == "of":
        return None
    rest = words[found.end : verb]
    if at(rest, 0).low in ("of", "and", "or") or at(rest, 0).is_noun or at(rest, 0).tag == "POS":
        return None
    link = next((i for i, word in enumerate(rest[:2]) if word.tag in ("IN", "TO")), len(rest))
    if rest and not found.mentions[-1].is_capitalised and link == len(rest) and rest[0].low != ",":
        return None
    setting = rest[link:] if not any(word.is_finite for word in rest) else []
    return Subject(found, words[start], _setting(words, start) or setting)


def opens(words: list[Word], i: int) -> bool:
    """Whether a clause may start at this word."""
    before = at(words, i - 1)
    if i == 0 or before.low in _OPENERS or (not before.low[0].isalnum() and i == 1):
        return True
    if before.lemma in _TAKE_CLAUSES or (before.low in _TAKE_CLAUSES and before.is_verb):
        return True
    if before.low in _INTERJECTIONS or before.is_adverb:
        return opens(words, i - 1)
    if before.low in ("opinion", "experience", "me", "general", "fact", "course", "hand", "case", "cases"):
        return any(word.low in ("in", "on", "for", "to", "of") for word in words[max(0, i - 4) : i])
    if before.low not in (",", "and", "as"):
        return False
    start = _stretch(words, i - 1)
    has_verb = any(word.is_finite for word in words[start:i])
    if before.low != ",":  # before any verb, "and" joins nouns; "as" mostly compares or gives a role
        is_equative = any(word.low in ("as", "such", "same", "so") for word in words[start : i - 1])
        return (
            i == 1 or at(words, i - 2).low == "," or (has_verb and not (before.low == "as" and is_equative))
        )
    # "A lean player, Booth was" starts afresh, but "crates of figs, dates and plums are" goes on.
    first = at(words, start + (at(words, start).tag == "CC"))
    leads_in = first.tag in ("IN", "RB", "WRB", "VBG", "VBN", "TO", "UH") or first.low in _INTERJECTIONS
    renames = words[i].text[:1].isupper() or words[i].low in ARTICLES or words[i].tag == "PRP"
    is_address = words[i].text[:1].isupper() and at(words, i - 2).text[:1].isupper() and not has_verb
    return (
        has_verb
        or (leads_in and not (is_address and first.low in ("of", "from")))
        or (renames and not (is_address and start))
    )


def _is_adverb(words: list[Word], i: int) -> bool:
    word = at(words, i)
    return word.is_adverb and i > 0 and word.text.islower() and word.low != "there"


def _stretch(words: list[Word], end: int) -> int:
    """The start of the words that end here, back to the last stop or comma."""
    return next((i + 1 for i in range(end - 1, -1, -1) if words[i].low in (",", ";", ":", "--", "-", "(")), 0)


def _setting(words: list[Word], start: int) -> list[Word]:
    """The phrase before a subject: "In winter,"."""
    end = start - (at(words, start - 1).low == ",")
    lead = words[_stretch(words, end) : end]
    lead = lead[next((i for i, word in enumerate(lead) if word.tag in ("IN", "WRB")), len(lead)) :]
    is_phrase = not any(word.is_finite for word in lead) or text(lead[1:4]).lower() == "it comes to"
    return lead if len(lead) > 1 and is_phrase else []


def _bridge(words: list[Word], found: Argument, verb: int) -> list[Word] | None:
    """The qualifier, if any, between a subject and its verb. None if they do not belong together."""
    between = words[found.end : verb]
    if found.end > verb:
        return None
    if not between:
        return []
    first, last = between[0], between[-1]
    if (first.low, last.low) in ((",", ","), ("(", ")"), ("-", "-"), ("--", "--")) and len(between) > 2:
        remark = between[1]
        is_remark = remark.tag in ("WDT", "WP", "WP$", "DT", "IN", "RB", "VBG", "VBN") or first.low != ","
        is_closed = all(word.low != "," or word is first or word is last for word in between)
        has_own_verb = remark.tag in ("DT", "IN", "RB") and any(word.is_finite for word in between[:4])
        return [] if is_remark and is_closed and not has_own_verb else None
    if first.low in ("on", "in", "for", "with", "at", "as") and found.may_be_proper and not found.part:
        rest = phrase(words, found.end + 1)
        return between if rest and rest[1] == verb else None
    return None


def _earlier_verb(words: list[Word], before: int, across: bool = False) -> int | None:
    """The nearest finite verb that is not in a relative clause or a remark."""
    for i in range(before - 1, -1, -1):
        if words[i].low in (";", ":") and not across:
            return None
        if words[i].is_finite and words[i].dep != "relcl":
            return verb_group(words, i)
    return None


def _shared(words: list[Word], verb: int, depth: int) -> Subject | None:
    """The subject in "X is free and runs faster"."""
    earlier = _earlier_verb(words, verb)
    if earlier is not None and any(word.tag in ("WDT", "WP") for word in words[earlier:verb]):
        return None  # it may go on with the relative clause
    if earlier is None or {words[earlier].tag, words[verb].tag} == {"VBZ", "VBP"}:
        return None
    found = subject_of(words, earlier, depth + 1)
    if found is None or (found.word in words and at(words, words.index(found.word) - 1).tag == "WRB"):
        return None
    return found._replace(setting=[])


def _relative(words: list[Word], i: int, depth: int) -> Subject | None:
    """What "which" stands for, if that is a proper name or the subject of "is a language that"."""
    end = i - (at(words, i - 1).low in (",", "("))
    for start in range(max(0, end - 8), end):
        if not (found := argument(words[:end], start, subject=True)) or found.end != end:
            continue
        lead = at(words, start - 1)
        if lead.lemma == "be" and words[start].low in ("a", "an") and not found.is_proper:
            return subject_of(words, verb_group(words, start - 1), depth + 1)
        # In "the capital of Peru, which" and "Lima, Peru, which", the remark may be on either.
        is_nested = lead.tag in ("IN", "CC", "POS") and not at(words, start - 2).is_verb
        in_address = lead.low == "," and at(words, start - 2).text[:1].isupper()
        is_named = found.is_proper and not found.part and len(found.mentions) == 1
        if (
            is_named
            and (end < i or found.mentions[0].is_capitalised)
            and not (is_nested or in_address or lead.is_noun)
        ):
            return Subject(found, words[start], [], False)
        return None
    return None


def _antecedent(words: list[Word], pronoun: int, depth: int) -> Argument | None:
    """The subject of a clause before or, if that is a person, its object: "I use X as it is faster"."""
    found, end = None, pronoun
    while not found and (verb := _earlier_verb(words, end, across=True)) is not None:
        subject = subject_of(words, verb, depth + 1)
        if subject and subject.argument:
            if at(words, pronoun - 1).low == "how" or "that" in (word.low for word in words[verb:end]):
                return None  # "Smith wrote that it is"
            is_copular = any(word.lemma == "be" for word in words[verb : verb + 3])
            if not is_copular and subject.is_direct and _object(words, verb, end):
                return None  # "X has Z, and it is faster"
            found = subject.argument
        elif subject is None or subject.word.low not in PERSONS:
            return None
        elif proper_names(words, verb + 1, end):
            found = _object(words, verb + 1, end)
            break
        end = verb
    if found is None:
        return None
    last = found.mentions[-1]
    is_plural = last.is_plural or len(found.mentions) > 1
    agrees = is_plural == (words[pronoun].low == "they") or (last.is_capitalised and not is_plural)
    return found if agrees else None


def _object(words: list[Word], verb: int, end: int) -> Argument | None:
    """The first proper name after a verb, or the one moved to in "switched from X to Y"."""
    names = proper_names(words, verb, end)
    if len(names) == 2 and at(words, names[0].start - 1).low == "from":
        return names[1] if at(words, names[1].start - 1).low == "to" else None
    if len(names) == 2 and not is_rejected(words, names[1]):
        return None
    return names[0] if 0 < len(names) <= 2 else None


def is_rejected(words: list[Word], name: Argument) -> bool:
    """Whether a name is the one not chosen: "over X", "instead of X", "from X to"."""
    before = at(words, name.start - 1).low
    pair = at(words, name.start - 2).low, before
    is_left = before == "from" and at(words, name.end).low == "to"
    return is_left or before in ("over", "unlike") or pair in (("instead", "of"), ("rather", "than"))


def proper_names(words: list[Word], start: int, end: int) -> list[Argument]:
    """The proper names, or lists of them, among these words."""
    names, i = [], start
    while i < end:
        is_start = words[i].low in ARTICLES or words[i].tag == "PRP$" or words[i].text != words[i].low
        found = argument(words[:end], i, subject=False) if is_start and words[i].low != "i" else None
        if found and found.may_be_proper and (i or words[i].is_noun or found.is_proper):
            names.append(found)
            i = found.end
        else:
            i += 1
    return names
