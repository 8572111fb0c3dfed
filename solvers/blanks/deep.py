"""The ranker, blended with how likely a pretrained language model finds each name in each blank."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import softmax

from guesstwo.kb.support.progress import progress
from guesstwo.solvers.blanks.base import BlankSettings, BlankSolver
from guesstwo.solvers.blanks.documents import Document, Entity
from guesstwo.solvers.blanks.likelihood import log_probabilities
from guesstwo.solvers.blanks.ranker.solver import BlankRanker
from guesstwo.solvers.blanks.text import BLANK, short_name, words
from guesstwo.solvers.common.language_models import load_language_model

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-360M"
SHORTLIST = 10  # candidates for each blank that the language model reads
SURE = 0.7  # an earlier blank is filled in only if the ranker is this sure: a wrong name misleads
BEFORE = 1_200  # characters, at least, that are read before a blank
_AFTER = re.compile(r"(?:\s{0,9}\S{1,30}){0,7}")

# Of the columns of `DeepRanker.evidence`. benchmarks/blanks_fit_deep.py fits them.
WEIGHTS = np.array([0.85, 0.2, 0.08, 0.33, 0.35, 0.34, 0.15])


class DeepRanker(BlankSolver):
    version = BlankRanker.version
    batch_pairs = 200

    def __init__(self, ranker: BlankRanker, language_model: str) -> None:
        self.ranker = ranker
        self.tokenizer, self.model = load_language_model(language_model)

    @classmethod
    def load(cls, folder: Path, settings: BlankSettings) -> Self:
        return cls(BlankRanker.load(folder, settings), settings.language_model or LANGUAGE_MODEL)

    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        return [softmax(table @ WEIGHTS, axis=1) for table in self.evidence(documents)]

    def evidence(self, documents: Sequence[Document]) -> list[np.ndarray]:
        """For each pair, log probabilities and a length.

        They are the ranker's; those of the name's first token and its rest; those of the next token, the
        three after it and the rest of seven words; and the name's length in tokens.
        """
        both = zip(documents, self.ranker.probabilities(documents), strict=True)
        return [self._evidence(*each) for each in progress(both, "language model", len(documents))]

    def _evidence(self, document: Document, ranked: np.ndarray) -> np.ndarray:
        names = [self._written(entity) for entity in document.candidates]
        pieces = document.text.split(BLANK)
        shortlists = np.argsort(-ranked, axis=1, kind="stable")[:, :SHORTLIST]
        texts, lengths, before = [], [], ""
        for blank, shortlist in enumerate(shortlists):
            before += pieces[blank]
            if len(before) > 2 * BEFORE:  # cut seldom, so that neighbouring blanks share their beginning
                before = before[-BEFORE:]
            opens_sentence = not before.strip() or before.endswith((". ", "\n"))
            forms = [names[c][:1].upper() + names[c][1:] if opens_sentence else names[c] for c in shortlist]
            after = found[0] if (found := _AFTER.match(pieces[blank + 1])) else ""
            for tokens, start, length in self._tokens(before, forms, after):
                texts.append((tokens, start))
                lengths.append(length)
            before += forms[0] if ranked[blank].max() > SURE else "…"
        read = np.array(
            [
                [*(part.sum() for part in np.split(scores, [1, n, n + 1, n + 4])), n]
                for scores, n in zip(log_probabilities(self.model, texts), lengths, strict=True)
            ]
        ).reshape(*shortlists.shape, -1)
        # A candidate off the shortlist is taken to read as badly as the worst one on it.
        worst = read[np.arange(len(read)), (read @ WEIGHTS[1:]).argmin(axis=1)]
        table = np.repeat(worst[:, None], len(names), axis=1)
        np.put_along_axis(table, shortlists[..., None], read, axis=1)
        return np.dstack([np.log(ranked + 1e-12), table])

    def _tokens(self, before: str, names: list[str], after: str) -> list[tuple[list[int], int, int]]:
        """For each name, the text's tokens, where the name starts among them, and how many it takes."""
        opening = (
            self.tokenizer.bos_token_id
            if self.tokenizer.bos_token_id is not None
            else self.tokenizer.eos_token_id
        )
        texts = [before + name + after for name in names]
        encoded = self.tokenizer(
            texts, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True
        )
        spans = encoded["offset_mapping"]
        start = min(sum(end <= len(before.rstrip()) for _, end in own) for own in spans)
        return [
            (
                [opening, *tokens],
                start + 1,
                max(1, sum(first < len(before + name) for first, _ in own) - start),
            )
            for name, tokens, own in zip(names, encoded["input_ids"], spans, strict=True)
        ]

    def _written(self, entity: Entity) -> str:
        """The name inside a sentence: a title starts with a capital even if it is a common noun."""
        name = short_name(entity.name)[:100] or "it"
        lower, lexicon = name[0].lower() + name[1:], self.ranker.evidence.lexicon
        share = lexicon.lower_share[lexicon.vocabulary.encode(words(name)[:1])].sum()
        is_common = lower in entity.description or share > 0.5
        return lower if name[1:] == name[1:].lower() and is_common else name
