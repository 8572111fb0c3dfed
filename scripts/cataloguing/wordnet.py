"""Links things to WordNet 3.0's nouns. Glosses only help to choose a sense; none is copied."""

from dataclasses import dataclass
from pathlib import Path

from cataloguing.records import Thing
from cataloguing.register import Register, bare
from guesstwo.kb.names import name_key

# The least fit of a sense that is found by a thing's name, or only by an alias.
LEAST_BY_NAME = 0.55
LEAST_BY_ALIAS = 0.7
# What a fit gains beyond the cosine.
FIRST_SENSE = 0.06
EACH_SYNONYM = 0.08
RIVAL_NEARBY = 0.1
OTHER_CASE = -0.2
HAS_SENSE = -0.07  # the shared word lifts the cosine of a wrong sense too
FITTING_FILE = 0.08  # gained or lost, by the table below

# The lexicographer files that hold a category's things: an edible peach, not the tree or the colour.
FILES = {
    "animal": {3, 5, 8},
    "body": {8},
    "plant": {3, 20},
    "material": {6, 17, 20, 21, 27},
    "place": {6, 15, 17},
    "sport": {4, 6, 14, 18},
    **dict.fromkeys(("fruit", "vegetable", "food", "drink"), frozenset({13})),
    **dict.fromkeys(("tool", "household", "clothing", "vehicle", "instrument"), frozenset({6})),
    **dict.fromkeys(("person", "occupation", "character"), frozenset({18})),
}


@dataclass(frozen=True, slots=True)
class Synset:
    file: int
    lemmas: tuple[str, ...]
    parents: tuple[str, ...]
    definition: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets = {line[:8]: _synset(line) for line in _entries(folder / "data.noun")}
        self._senses: dict[str, list[str]] = {}  # commonest first
        for fields in map(str.split, _entries(folder / "index.noun")):
            self._senses.setdefault(name_key(fields[0]), []).extend(fields[-int(fields[2]) :])

    def senses(self, name: str) -> list[str]:
        word = name_key(bare(name))
        return self._senses.get(word) or self._senses.get(word.removesuffix("s"), [])

    def link(self, thing: Thing, register: Register) -> str:
        """The identifier of the thing's sense, or nothing where that is in doubt."""
        fits = self.fits(thing, register)
        best = max(fits, key=fits.__getitem__, default="")
        least = LEAST_BY_NAME if best in self.senses(thing.name) else LEAST_BY_ALIAS
        return f"{best}-n" if best and fits[best] >= least else ""

    def fits(self, thing: Thing, register: Register) -> dict[str, float]:
        own = self.senses(thing.name)
        labels = {name_key(bare(label)) for label in (thing.name, *thing.aliases)}
        offsets = own or [offset for alias in thing.aliases for offset in self.senses(alias)]
        near = {
            offset
            for rival in thing.rivals
            for sense in self.senses(rival)
            for offset in (sense, *self.synsets[sense].parents)
        }
        files = FILES.get(thing.category)
        fits = {}
        for offset in offsets:
            synset = self.synsets[offset]
            lemmas = [lemma for lemma in synset.lemmas if name_key(lemma) in labels]
            cases = {lemma[0].isupper() for lemma in lemmas}
            fits[offset] = (
                register.likeness(
                    self._account(thing), f"{', '.join(synset.lemmas[:3])}: {synset.definition}"
                )
                + FIRST_SENSE * (offset in own[:1])
                + EACH_SYNONYM * min(max(len(lemmas) - 1, 0), 2)
                + RIVAL_NEARBY * bool(near.intersection(synset.parents))
                + (0 if files is None else FITTING_FILE if synset.file in files else -FITTING_FILE)
                + HAS_SENSE * (thing.name != bare(thing.name))
                + OTHER_CASE * (not thing.is_core and cases == {not thing.name[0].isupper()})
            )
        return fits

    @staticmethod
    def _account(thing: Thing) -> str:
        opening = thing.description.partition(". ")[0]
        return f"{thing.name}: {opening or ', '.join([thing.subcategory, *thing.rivals[:1]])}"


def _entries(path: Path) -> list[str]:
    """The lines after the licence, which is indented."""
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=True)
    return Synset(
        int(fields[1]),
        tuple(lemma.replace("_", " ") for lemma in fields[4:end:2]),
        tuple(offset for kind, offset in pointers if kind in ("@", "@i")),
        gloss.partition('; "')[0].strip(),
    )
