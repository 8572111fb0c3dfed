"""Whether a figure with a unit measures the clause's thing, and not its place, a limit or something else."""

from guesstwo.kb.language.figures import Figure
from guesstwo.kb.language.scales import ADJECTIVES, comparative_base
from guesstwo.kb.language.words import ARTICLES, NOTHING, Word, at, word_set

_COMPASS = ("north", "south", "east", "west")
_BEARINGS = word_set(
    "off from up down above below beneath under underground underwater over beyond past behind ahead into "
    "out outside inside inland offshore upstream downstream upriver downriver uphill overhead along "
    "distant further farther closer to by short shy"
)
_ENDS = word_set("nose head snout beak bill tip end top base bow wingtip")  # "2 m from nose to tail"
_HEDGES = word_set(
    "about around approximately some over under up than between nearly almost roughly least most"
)
_GROWS = word_set("grow get reach range measure weigh stretch close")  # "grows to 6 m"
_NOT_SPANS = word_set("circumference girth elevation altitude")
_CROSSWISE = word_set("height depth width thickness")


def is_distance(words: list[Word], last: int, figure: Figure) -> bool:
    """As in "30 miles north", "650 miles off the coast" and "900 km across Asia"."""
    after, then = at(words, last + 1), at(words, last + 2)
    if figure.scale != "size" or (after.low == "from" and then.low in _ENDS):
        return False
    if after.low == "across":
        return then.is_noun or then.low == "the"
    bearing = then if after.low == "due" else after
    return bearing.low in _BEARINGS or (bearing.low.startswith(_COMPASS) and not bearing.low.endswith("ern"))


def is_of_another(between: list[Word]) -> bool:
    """Whether the words from the verb to the figure give it to some other noun.

    As in "is a town on a lake 30 km long", "comes in an 8 oz can" and "is a fee, such as $25".
    """
    lead = _lead(between)
    word = at(between, lead)
    if word.low in ("like", "in", "on", "near", "inside", "within", "beyond", "after"):
        return True
    if any(each.low == "such" for each in between[-6:]):
        return True
    noun = lead - (word.low == "of")
    if not at(between, noun).is_noun:
        return False
    link = next((w for w in between[:noun][::-1] if w.tag in ("IN", "TO", ",", "CC")), NOTHING)
    return link.tag in ("IN", "TO") and link.low not in ("of", "with", "at")


def has_own_subject(words: list[Word], verb: Word) -> bool:
    """Whether a participle describes the plural before it: "has towers and winters reaching -35 °C"."""
    noun = at(words, verb.index - 1)
    is_attribute = any(word.low == "with" or word.lemma == "have" for word in words[: max(0, verb.index)])
    return verb.tag == "VBG" and noun.tag == "NNS" and not noun.refers and is_attribute


def is_plain_measure(words: list[Word], verb: Word, between: list[Word], last: int, figure: Figure) -> bool:
    """Whether the unit alone tells the scale, where no word names one: "is a dog of 40 lb"."""
    lead, after = at(between, _lead(between)), at(words, last + 1)
    if figure.unit == "oz":  # as often a volume
        return False
    if after.low in ("for", "on", "added", "extra") or (after.tag == "IN" and at(words, last + 2).slot):
        return False  # "0 °C for ice"
    if figure.scale == "size" and (lead.low == "at" or any(map(_is_crosswise, words[:last]))):
        return False  # "a city at 2,600 m", "the deepest lake, reaching 1,600 m"
    if after.low == "in" and at(words, last + 2).low in _NOT_SPANS:
        return False
    if lead.low == "or":  # "below 35 °C or 95 °F"
        first = next((i for i, word in enumerate(between) if word.tag == "CD"), len(between) - 1)
        lead = at(between, _lead(between[:first]))
    if lead.low == "to":
        return verb.lemma in _GROWS
    return lead.tag != "IN" or lead.low in ("of", "at", "with", "from")


def _lead(between: list[Word]) -> int:
    """The position of the word that the figure's phrase hangs on, or -1 for the verb."""
    i = len(between) - 1
    while i >= 0:
        word, before = between[i], at(between, i - 1)
        if word.low in ARTICLES and before.tag == "IN" and before.low not in ("about", "around"):
            return i - 1  # "over a 4,000 m pass"
        if (before.low, word.low) in (("up", "to"), ("close", "to"), ("at", "least"), ("at", "most")):
            i -= 1
        elif not (word.low in _HEDGES or word.is_adverb or word.is_adjective or word.tag == "DT"):
            break
        i -= 1
    return i


def _is_crosswise(word: Word) -> bool:
    if word.tag not in ("JJR", "JJS", "RBR", "RBS"):
        return False
    base = comparative_base(word.low.removesuffix("st") + "r" if word.low.endswith("est") else word.low)
    return base in ADJECTIVES and ADJECTIVES[base][0] in _CROSSWISE
