"""From words to scales: "smaller" is `size`, downwards. The words themselves are in words.toml."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

Scaled = tuple[str, int]  # a scale, and 1 if the word points up it or -1 if down

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
LISTS = {name: frozenset(words.split()) for name, words in WORDS["lists"].items()}


def _by_word(field: str) -> dict[str, str]:
    return {word: scale for scale, entry in WORDS["scales"].items() for word in entry.get(field, "").split()}


ADJECTIVES: dict[str, Scaled] = {word: (scale, 1) for word, scale in _by_word("up").items()}
ADJECTIVES |= {word: (scale, -1) for word, scale in _by_word("down").items()}
NOUNS = {scale: scale for scale in WORDS["scales"]} | _by_word("nouns")
VERBS = _by_word("verbs")
OUTDO: dict[str, Scaled] = {
    verb: (scale.lstrip("-"), -1 if scale.startswith("-") else 1) for verb, scale in WORDS["outdo"].items()
}
_WHOLE = {scale: frozenset(entry.get("whole", "").split()) for scale, entry in WORDS["scales"].items()}
_SENSES = [
    (set(row["adjectives"].split()), set(row["beside"].split()), row["scale"]) for row in WORDS["senses"]
]
_NOUN_ENDINGS = (
    ("able", "ability"), ("ible", "ibility"), ("ile", "ility"), ("ant", "ance"), ("ent", "ence"),
    ("ey", "eyness"), ("y", "iness"), ("", "ness"),
)  # fmt: skip
_HAS_NO_NOUN = re.compile(r"(?:..ed|..ing|ic|al|an|ar)$|-")


def _inflect(adjective: str, ending: str) -> str:
    if re.search("[^aeiou]e?y$", adjective) and len(adjective) > 3:
        return re.sub("e?y$", "i", adjective) + ending
    if re.fullmatch("[^aeiou]*[aeiou][bdgmnpt]", adjective):
        return adjective + adjective[-1] + ending
    return adjective.removesuffix("e") + ending


def _takes_er(adjective: str) -> bool:
    one_syllable = re.fullmatch("[^aeiouy]*[aeiouy]+[^aeiouy]*e?", adjective)
    return bool(one_syllable or re.fullmatch(r"\w{2,7}(?:y|ow|[^aeiou]le)|quiet|clever", adjective))


_SHORT = [word for word in (*ADJECTIVES, *LISTS["regular"]) if word not in ("good", "bad", "far", "fun")]
_COMPARATIVES = {_inflect(word, "er"): word for word in _SHORT} | {"drier": "dry", "shier": "shy"}
_COMPARATIVES |= {form: word for form, word in WORDS["irregular"].items() if not form.endswith("st")}
_SUPERLATIVES = {_inflect(word, "est"): word for word in _SHORT} | {"driest": "dry"}
_SUPERLATIVES |= {form: word for form, word in WORDS["irregular"].items() if form.endswith("st")}
_PLURAL_PARTS = {re.sub("(?<=ch)es$|s$", "", part): part for part in LISTS["plural_parts"]}
_PLURAL_PARTS |= WORDS["irregular_parts"]

_CUES = (
    r"than|then [xy]|more|less|fewer|compar\w+|unlike|next to|relative to|beside|miniature|relatively|lesser",
    r"(?:the|is|are) \w+est|version|" + "|".join(sorted(LISTS["diminutives"] | LISTS["augmentatives"])),
    r"(?:lack\w*|without|none of|match|have|reach|near|approach|attain) the (?:\w+ ){1,2}of",
    r"twice|thrice|double|triple|quadruple|half|fraction|times|same|similar|equal\w*|identical",
    r"(?:of|between) the two|of the pair|of both|second (?:only|\w+est)",
    r"as (?:\S+ ){1,7}as|(?:\w*n['’]?t|\w*not|never|nowhere)\b.{0,40}\b(?:as|so)",
    r"(?:third|quarter|fifth|tenth|hundredth|percent)s? (?:as|of|the|that)",
    r"the (?:size|weight|height|length|width|price|cost|speed) of|outran|tower\w* (?:over|above)",
    f"(?:{'|'.join(verb.removesuffix('e') for verb in OUTDO if verb != 'tower')})(?:e|e?s|ed|n?ing|en)?",
)
_CUE = re.compile(rf"\b(?:{'|'.join(_CUES)})\b|(?:%|\d/\d+|\d ?x) (?:as|of|the|that)\b")
_WORD_IN_ER = re.compile(r"\b[a-z]+(?:er|rior|orse)\b")


def comparative_base(word: str, *, sure: bool = False) -> str | None:
    """The adjective of a comparative in lower case. With `sure`, any word in -er is taken for one."""
    if word in _COMPARATIVES:
        return _COMPARATIVES[word]
    if word.endswith("ier") and word not in LISTS["not_comparatives"]:
        return word[:-3] + "y"
    if not sure or not word.endswith("er") or len(word) < 5 or word in ADJECTIVES:
        return None
    stem = word[:-2]
    if re.search(r"([bdgmnpt])\1$", stem):
        return stem[:-1]
    return (
        stem + "e" if re.search("(?:^[^aeiou]*[aeiou][^aeiouwxy]|[cuv]|[^aeiourl]l|[^s]s)$", stem) else stem
    )


def superlative_base(word: str) -> str | None:
    return _SUPERLATIVES.get(word) or (word[:-4] + "y" if word.endswith("iest") and len(word) > 6 else None)


def adverb_base(word: str) -> str:
    """The adjective of an adverb in -ly; any other word as it is."""
    if word in ADJECTIVES or not word.endswith("ly"):
        return word
    guesses = (word[:-2], word[:-1] + "e", word[:-3] + "y")
    regular = re.sub("(?<=ic)ally$|ly$", "", re.sub("bly$", "ble", re.sub("ily$", "y", word)))
    return next((guess for guess in guesses if guess in ADJECTIVES), regular)


def adjective_scale(adjective: str, beside: Iterable[str] = ()) -> Scaled:
    """The scale of any gradable adjective. Nouns and verbs `beside` it choose among its senses."""
    if adjective in ADJECTIVES:
        scale, direction = ADJECTIVES[adjective]
        for word in beside:
            for adjectives, contexts, sense in _SENSES:
                if adjective in adjectives and word in contexts:
                    return sense.lstrip("-"), -direction if sense.startswith("-") else direction
        return scale, direction
    opposite = re.sub("^un(?!der|i)|^non-?", "", adjective)
    if opposite == adjective and adjective[:2] in ("in", "im") and adjective[2:] in ADJECTIVES:
        opposite = adjective[2:]
    if opposite == adjective and adjective.endswith("less"):
        opposite = adjective[:-4] + "ful"
    if opposite != adjective and len(opposite) > 2:
        scale, direction = adjective_scale(opposite[:40])
        return scale, -direction
    if _HAS_NO_NOUN.search(adjective):
        return adjective, 1
    short = len(adjective) < 6  # "vile" and "sly" take -ness
    ending, noun = next(
        pair
        for pair in _NOUN_ENDINGS
        if adjective.endswith(pair[0])
        and not (short and len(pair[0]) > 2)
        and (len(adjective) > 3 or not pair[0])
    )
    return adjective.removesuffix(ending) + noun, 1


def aspect_name(lemma: str) -> str:
    """One name for a part, however it was put: "ear" is "ears", and "tail" stays "tail"."""
    return _PLURAL_PARTS.get(lemma, lemma).replace("colour", "color").replace("flavour", "flavor")


def amount_of(noun: str, verb: str) -> tuple[str, str | None]:
    """The scale and aspect of having, or doing, more of something: "has more fat", "kills more people"."""
    owned = verb in LISTS["having"] or verb in ("be", "carry", "get")
    if (
        noun in LISTS["not_amounts"]
        and verb not in VERBS
        and verb != "be"
        and (noun, verb) != ("time", "take")
    ):
        return noun, verb
    if noun in NOUNS and (owned or verb in VERBS or verb in ("make", "produce", "take")):
        return NOUNS[noun], None
    return noun, None if owned else verb


def interpret(
    adjective: str, about: str | None = None, beside: Iterable[str] = (), scale: str | None = None
) -> tuple[str, int, str | None]:
    """The scale, direction and aspect of an adjective said `about` a noun or a verb, given as a lemma.

    "long" about "ear" is length of the ears; about "life" or "live" it is the whole thing's lifespan.
    Give `scale` where a verb has settled it, as in "costs much".
    """
    scale, direction = (
        (scale, 1) if scale else adjective_scale(adjective, [about, *beside] if about else beside)
    )
    if about in NOUNS and adjective in LISTS["amounts"]:
        return NOUNS[about], direction, None
    if about is None or NOUNS.get(about) == scale or about in _WHOLE.get(scale, ()):
        return scale, direction, None
    return "length" if adjective == "short" and scale == "height" else scale, direction, aspect_name(about)


def resolve_scale(words: str) -> Scaled | None:
    """The scale and direction of "sweeter", "less sweet", "sweet" or "sweetness"; None for other words."""
    match words.lower().split():
        case ["more" | "less" as degree, word]:
            scale, direction = resolve_scale(word) or adjective_scale(adverb_base(word))
            return scale, direction if degree == "more" else -direction
        case [word]:
            word = (
                word.replace("er-", "-") if word.replace("er-", "-") in ADJECTIVES else word
            )  # "longer-lived"
            if word in NOUNS and word not in ADJECTIVES:
                return NOUNS[word], 1
            if word in ADJECTIVES or word in LISTS["regular"]:
                return adjective_scale(word)
            if base := comparative_base(word) or superlative_base(word):
                return adjective_scale(base)
            if word.endswith("ness") and len(word) > 6:
                return adjective_scale(re.sub("i$", "y", word[:-4]))
    return None


def comparative(scale: str) -> str:
    """How to say that a thing is higher on a scale: "sweeter", "more dangerous", "more caffeine"."""
    if scale in WORDS["scales"]:
        adjective = WORDS["scales"][scale]["up"].split()[0]
    else:
        ending, noun = next((pair for pair in _NOUN_ENDINGS if scale.endswith(pair[1])), ("", ""))
        if not noun:
            return f"more {scale}"
        adjective = scale.removesuffix(noun) + ending
    if irregular := next((form for form, word in WORDS["irregular"].items() if word == adjective), None):
        return str(irregular)
    if adjective in ("long-lived", "high-pitched"):
        return adjective.replace("-", "er-")
    regular = _takes_er(adjective) and adjective != "fun" and not adjective.endswith("able")
    return _inflect(adjective, "er") if regular else f"more {adjective}"


def has_comparative_cue(sentence: str) -> bool:
    """Whether a sentence might compare things. No reader finds a comparison in one that fails this."""
    lower = " ".join(sentence.lower().split())
    return bool(_CUE.search(lower)) or any(map(comparative_base, _WORD_IN_ER.findall(lower)))


def graded_words() -> list[str]:
    """Every adjective in the word file, and every comparative."""
    return [*ADJECTIVES, *(form for form, word in _COMPARATIVES.items() if _takes_er(word))]
