"""When a guess counts as the true thing."""

from dataclasses import replace

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import Example
from guesstwo.kb.names import same_name


def is_right(guess: str, true: str, catalogue: Catalogue) -> bool:
    """Whether the guess, or an alias of it, is the true name as typed, apart from case, number, hyphens and
    the bracketed sense. The guess may be outside the catalogue."""
    aliases = catalogue[guess].aliases if guess in catalogue.index else ()
    if any(same_name(name, true) for name in (guess, *aliases)):
        return True
    meant = catalogue.find(true)  # which may have been typed without its accents
    return meant is not None and meant.name == guess


def is_right_pair(guess: tuple[str, str], true: tuple[str, str], catalogue: Catalogue) -> bool:
    """Whether X and Y are both right. Where the true two share a name, their order still counts."""
    if not (is_right(guess[0], true[0], catalogue) and is_right(guess[1], true[1], catalogue)):
        return False
    x, y = (thing.name if thing else None for thing in catalogue.find_pair(*true))
    return x == y or (guess[0] != y and guess[1] != x)


def resolved(example: Example, catalogue: Catalogue, among: frozenset[str] | None = None) -> Example:
    """With the catalogue's names for the senses that belong together. Any other name stays as typed."""
    first, second = catalogue.find_pair(example.x, example.y, among)
    x, y = first.name if first else example.x, second.name if second else example.y
    if x == y:  # the paragraph tells apart what the catalogue takes for one thing
        x, y = (example.x, y) if same_name(y, example.y) and example.x != y else (x, example.y)
    return replace(example, x=x, y=y)
