"""Why an answer is unsure."""

from guesstwo.kb.facts import SLOTS
from guesstwo.kb.language.mentions import mentions
from guesstwo.solvers.base import Options
from guesstwo.solvers.hybrid.retrieval import Query
from guesstwo.solvers.hybrid.terms import content_words

UNSURE = 0.7  # below this, an answer says why it may be wrong
UNSURE_CHOICE = 0.6
_FEWEST_CLUES = 6  # words that carry meaning, not counting those of a bare comparison


def doubt(query: Query, listed: float, is_struck: bool, options: Options) -> str:
    """The likeliest cause. `listed` is the chance that any of the ranked pairs is right."""
    text = query.sides.reading.text
    mentioned = {slot for *_, slot in mentions(text)}
    if missing := [slot for slot in SLOTS if slot not in mentioned]:
        return f"the paragraph says nothing of {missing[0]}."
    if is_struck:
        return "the pair that fits best violates a comparison in the paragraph."
    if query.informativeness * sum(1 for _ in content_words(text)) < _FEWEST_CLUES:
        return "there are too few clues. Say more of what each thing is."
    if listed < 0.5:
        where = "the catalogue" if options.among is None else "those that you allowed"
        return f"nothing fits well. One or both things may be outside {where}."
    return "other pairs fit about as well."
