"""Training paragraphs made as hard as people's, so that the ranker learns more than to trust shared words."""

import random
from collections.abc import Callable
from dataclasses import replace

from guesstwo.kb.facts import SLOTS, Example, Reading, Slot, Span, other
from guesstwo.kb.language.mentions import mentions
from guesstwo.solvers.hybrid.terms import stems

Clause = tuple[str, tuple[Slot, ...]]


def harden(
    example: Example, stranger: Example, telling: Callable[[str], bool], chance: random.Random
) -> Example:
    """A harder version of the example. `telling` says whether a word gives a thing away."""
    reading, clauses = example.reading, _clauses(example.reading)
    trick = chance.random()
    if trick < 0.15 and stranger.y != example.x:  # separate accounts of two unrelated things
        clauses = _only(clauses, "X") + _only(_clauses(stranger.reading), "Y") or clauses
        frames = [
            f
            for source, slot in ((reading, "X"), (stranger.reading, "Y"))
            for f in source.frames
            if f.slot == slot
        ]
        reading, example = Reading("", tuple(frames)), replace(example, y=stranger.y)
    elif trick < 0.45:  # one side barely described
        slighted = chance.choice(SLOTS)
        clauses = [c for c in clauses if c[1] != (slighted,) or chance.random() < 0.25] or clauses
    elif trick < 0.7:  # both things in one clause, or a clause given to the wrong one
        clauses = [(text, _confused(slots, chance)) for text, slots in clauses]
    dropped, lost = chance.uniform(0, 0.4), chance.uniform(0.2, 0.9)
    clauses = [clause for clause in clauses if chance.random() > dropped] or clauses
    clauses = [
        (" ".join(word for word in text.split() if chance.random() > lost or not telling(word)), slots)
        for text, slots in clauses
    ]
    return replace(example, reading=_rebuilt(reading, clauses, dropped, chance))


def _clauses(reading: Reading) -> list[Clause]:
    return [(reading.text[clause.start : clause.end].strip(), clause.slots) for clause in reading.clauses]


def _only(clauses: list[Clause], slot: Slot) -> list[Clause]:
    return [
        (text, slots)
        for text, slots in clauses
        if slots == (slot,) and all(s == slot for *_, s in mentions(text))
    ]


def _confused(slots: tuple[Slot, ...], chance: random.Random) -> tuple[Slot, ...]:
    return chance.choices([slots, SLOTS, tuple(map(other, slots))], [0.45, 0.4, 0.15])[0]


def _rebuilt(reading: Reading, clauses: list[Clause], dropped: float, chance: random.Random) -> Reading:
    text, spans = "", []
    for words, slots in clauses:
        spans.append(Span(len(text), len(text) + len(words), slots))
        text += words + " "
    said = {
        slot: {stem for words, slots in clauses if slot in slots for stem in stems(words)} for slot in SLOTS
    }
    return Reading(
        text,
        tuple(frame for frame in reading.frames if said[frame.slot].issuperset(stems(str(frame)))),
        tuple(comparison for comparison in reading.comparisons if chance.random() > dropped),
        tuple(quantity for quantity in reading.quantities if chance.random() > dropped),
        tuple(spans),
    )
