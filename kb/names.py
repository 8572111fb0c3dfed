"""When two names are the same, and which thing a typed name means."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

_SINGULAR_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("i", "us"),
    ("men", "man"), ("mice", "mouse"), ("lice", "louse"), ("geese", "goose"),
    ("teeth", "tooth"), ("feet", "foot"), ("oxen", "ox"),
)  # fmt: skip
_JOINT = re.compile(r"(?<=[^ _-])(?:[-_]| - )(?=[^ _-])")  # as in "T-shirt", but not "A-" or "C--"
_ARTICLE = re.compile("^(?:an?|the) ", re.IGNORECASE)
_ACCENT = re.compile("[\u0300-\u036f]")
# The bundled sets. A `wide` thing yields its names to a user's own, and the paper's solvers leave it out.
CORE, WIDE = "core", "wide"


class Label(NamedTuple):
    """One way of calling a thing: its name, its name without the sense, or an alias."""

    thing: int
    name: str
    text: str  # empty if only its key is known
    is_alias: bool
    sets: tuple[str, ...] = ()  # the thing's


def spelling(name: str) -> str:
    """A name in a standard form that keeps its case, its accents and any hyphen that joins no two words."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name.replace("’", "'").replace("\u2011", "-"))
    return _JOINT.sub(" ", " ".join(name.split()))


def identity(name: str) -> str:
    """Equal for "T-shirt" and "t shirt", but not for "rose" and "rosé", or "C" and "C--"."""
    return spelling(name).lower()


def name_key(name: str) -> str:
    """A name without its case, accents, hyphens and extra spaces. Different things may share a key."""
    return " ".join(_unaccented(name).replace("-", " ").replace("_", " ").split())


def name_keys(name: str) -> Iterator[str]:
    """The keys that a typed name may stand for, likeliest first."""
    return map(name_key, forms(name))


def split_sense(name: str) -> tuple[str, str]:
    """The bare name and the sense, if any: "crane" and "bird" for "crane (bird)"."""
    bare, bracket, sense = name.rpartition(" (")
    return (bare, sense[:-1]) if bare and bracket and sense.endswith(")") else (name, "")


def forms(typed: str) -> Iterator[str]:
    """What a typed name may stand for, likeliest first: as typed, singular, without an article."""
    whole = " ".join(typed.split())
    bare = split_sense(whole)[0]
    sense = whole[len(bare) :]
    for form in dict.fromkeys((bare, _ARTICLE.sub("", bare))):
        yield form + sense
        lower = form.lower()  # what has a plural is a common noun: "Turkeys" are birds
        for plural, singular in _SINGULAR_ENDINGS:
            if lower.endswith(plural) and len(stem := lower.removesuffix(plural) + singular) > 1:
                yield stem + sense


def same_name(a: str, b: str) -> bool:
    """Whether two names are equal apart from case, number, hyphens, an article and the bracketed sense."""
    first, second = ([identity(form).replace(" ", "") for form in forms(split_sense(n)[0])] for n in (a, b))
    return first[0] in second or second[0] in first


def labels(
    thing: int, name: str, aliases: Iterable[str] = (), sets: tuple[str, ...] = ()
) -> Iterator[tuple[str, Label]]:
    """A thing's labels, each after the key under which to file it."""
    yield name_key(name), Label(thing, name, name, False, sets)
    if (bare := split_sense(name)[0]) != name:
        yield name_key(bare), Label(thing, name, bare, False, sets)
    for alias in aliases:
        yield name_key(alias), Label(thing, name, alias, True, sets)


def match(typed: str, filed: Callable[[str], Iterable[Label]]) -> Label | None:
    """The label that a user means, given a function from a key to the labels filed under it."""
    return next(iter(matches(typed, filed)), None)


def matches(typed: str, filed: Callable[[str], Iterable[Label]]) -> list[Label]:
    """Every label that a user may mean, likeliest first."""
    found: list[tuple[int, Label]] = []
    for form in forms(typed):
        fitting = [label for label in filed(name_key(form)) if may_mean(form, label.text)]
        if len(fitting) > 1:
            fitting.sort(key=lambda label: _distance(form, label))
        is_first = not found
        found += [(_precedence(form if is_first else "", label), label) for label in fitting]
        if any(WIDE not in label.sets for label in fitting):
            break
    if not any(WIDE in label.sets for _, label in found):
        return [label for _, label in found]
    if any(CORE not in label.sets and WIDE not in label.sets for _, label in found):  # a user's own thing
        found = [(rank, label) for rank, label in found if WIDE not in label.sets or label.name == typed]
    return [label for _, label in sorted(found, key=lambda each: each[0])]


def _precedence(typed: str, label: Label) -> int:
    """A `wide` thing comes first only by its whole name: "Mars" is the planet, and "plane" an airplane.

    A capital that was typed outweighs an alias, as with "Java" and coffee.
    """
    if label.name in (typed, typed.lower()):
        return 0
    if WIDE not in label.sets:
        return 3 if label.is_alias else 1
    return 2 if typed == label.text != typed.lower() and not label.is_alias else 4


def _unaccented(name: str) -> str:
    if not name.isascii():
        name = _ACCENT.sub("", unicodedata.normalize("NFKD", name.replace("’", "'")))
    return name.casefold()


def may_mean(typed: str, text: str) -> bool:
    """People leave accents out, and lists do too. But a last accent is typed to tell "rosé" from "rose"."""
    if text in (typed, ""):
        return True
    typed, text = identity(typed), identity(text)
    is_marked = typed[-1:] not in (text[-1:], _unaccented(typed[-1:]))
    return not is_marked and _unaccented(typed) == _unaccented(text)


def _distance(typed: str, label: Label) -> tuple[int, ...]:
    """Accents decide first, then a name over an alias, then case, then no sense, then the list's order."""
    other_accents = identity(typed) != identity(label.text or name_key(typed))
    if label.is_alias:
        return other_accents, True, label.thing
    return (
        other_accents,
        False,
        typed != label.name,
        spelling(typed) != spelling(label.text),
        typed.islower() != label.text.islower(),
        label.text != label.name,
        label.thing,
    )
