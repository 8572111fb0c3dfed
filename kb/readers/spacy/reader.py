"""The default reader: spaCy's parse, cut into clauses, each read for frames, comparisons and quantities."""

from collections.abc import Iterable, Iterator

from guesstwo.kb.facts import Comparison, Frame, Quantity, Reading
from guesstwo.kb.language.factuality import assess
from guesstwo.kb.language.refutations import refuted
from guesstwo.kb.language.scales import has_comparative_cue
from guesstwo.kb.language.scopes import Factuality
from guesstwo.kb.language.words import Sentence
from guesstwo.kb.readers.base import Reader
from guesstwo.kb.readers.spacy.clauses import split_clauses
from guesstwo.kb.readers.spacy.comparisons import find_comparisons, reconcile
from guesstwo.kb.readers.spacy.degrees import find_degrees
from guesstwo.kb.readers.spacy.ellipsis import restore, shared_with_standards
from guesstwo.kb.readers.spacy.frames import Fact, find_facts
from guesstwo.kb.readers.spacy.parser import parse
from guesstwo.kb.readers.spacy.quantities import find_quantities
from guesstwo.kb.readers.spacy.sides import spans
from guesstwo.kb.readers.spacy.topics import resolve
from guesstwo.kb.support.progress import batches

_BATCH = 32


class SpacyReader(Reader):
    name = "spacy"

    def read_many(self, texts: Iterable[str]) -> Iterator[Reading]:
        for batch in batches(texts, _BATCH):
            yield from map(read_parsed, batch, parse(batch))


def read_parsed(text: str, sentences: list[Sentence]) -> Reading:
    by_sentence = [split_clauses(sentence) for sentence in sentences]
    resolve(by_sentence)
    nearby = {word.lemma for sentence in sentences for word in sentence.words}
    frames: list[Frame] = []
    comparisons: list[Comparison] = []
    denials: list[Comparison] = []
    quantities: list[Quantity] = []
    earlier: list[Fact] = []
    for sentence, clauses, verdicts in zip(sentences, by_sentence, factuality(text, sentences), strict=True):
        compares = has_comparative_cue(sentence.text)
        for clause in clauses:
            degrees = find_degrees(clause) if compares else []
            for word, comparison, denied in find_comparisons(clause, degrees, nearby) if compares else ():
                if verdicts[word.index] is Factuality.FACT:
                    (denials if denied else comparisons).append(comparison)
                elif verdicts[word.index] is Factuality.COUNTERFACT and not denied:
                    denials.append(comparison)
            withheld = {word for word in clause.words if verdicts[word.index] is not Factuality.FACT}
            if clause.words and clause.words[clause.verb or 0] not in withheld:
                quantities += find_quantities(clause, quantities[-1] if quantities else None)
            facts = restore(clause, earlier) or find_facts(clause, degrees, withheld)
            if not withheld.issuperset(clause.words):
                owned = [(slot, fact) for slot in clause.about for fact in facts]
                owned += shared_with_standards(clause, facts)
                frames += [Frame(slot, f.predicate, f.value, f.negated, sentence.text) for slot, f in owned]
            earlier = earlier if clause.nested else facts
    return Reading(
        text,
        tuple(dict.fromkeys(frames)),
        reconcile(comparisons),
        tuple(dict.fromkeys(quantities)),
        spans([clause for clauses in by_sentence for clause in clauses]),
        tuple(denial for denial in dict.fromkeys(denials) if denial.greater),
    )


def factuality(text: str, sentences: list[Sentence]) -> Iterator[list[Factuality]]:
    """For each sentence, the factuality of each of its words."""
    false = refuted(text)
    for sentence in sentences:
        verdicts = assess(sentence.words)
        if any(start <= sentence.start < end for start, end in false):
            verdicts = [min(verdict, Factuality.COUNTERFACT) for verdict in verdicts]
        yield verdicts
