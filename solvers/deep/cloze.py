"""Asking a masked language model which names go better in X's places than in Y's."""

import re
import threading

import numpy as np
import torch
from scipy import sparse

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS
from guesstwo.kb.language.mentions import fill, mentions
from guesstwo.solvers.common.language_models import load_language_model

_MAX_TOKENS = 512
_CLIP = 5.0
_SPLIT = -1.0  # on the log probability of a name that takes several tokens


class Cloze:
    """Only the contrast between the two slots is used: it cancels how common a name is, and how long."""

    def __init__(self, name: str, catalogue: Catalogue) -> None:
        self._tokenizer, self._model = load_language_model(name, "masked")
        forms = [
            f" {form}"
            for name in catalogue.names
            for form in (name, _plural(name), name.capitalize(), _plural(name).capitalize())
        ]
        tokens = self._tokenizer(forms, add_special_tokens=False).input_ids
        sizes = np.array([len(ids) for ids in tokens])
        shape = len(forms), self._model.config.vocab_size
        self._means = sparse.csr_array(
            (np.repeat(1 / sizes, sizes), np.concatenate(tokens), np.r_[0, sizes.cumsum()]), shape
        )
        self._penalties = _SPLIT * (sizes[:, None] > 1)
        self._size = len(catalogue)
        self._lock = threading.Lock()

    def ask(self, text: str) -> np.ndarray:
        """A row for X and its negative for Y: each thing's log odds of being the one and not the other."""
        mask = self._tokenizer.mask_token
        text = text.replace(mask, "")
        with self._lock, torch.inference_mode():
            inputs = self._tokenizer(
                fill(text, mask, mask), truncation=True, max_length=_MAX_TOKENS, return_tensors="pt"
            )
            masked = inputs.input_ids[0] == self._tokenizer.mask_token_id
            slots = np.array([slot for *_, slot in mentions(text)][: int(masked.sum())])
            if set(slots) != set(SLOTS):
                return np.zeros((2, self._size))
            logits = self._model(**inputs.to(self._model.device)).logits[0].cpu()[masked]
        forms = self._means @ logits.float().log_softmax(-1).numpy().T + self._penalties
        fits = np.logaddexp.reduce(forms.reshape(self._size, -1, len(slots)), axis=1)
        lead = np.clip(fits[:, slots == "X"].mean(axis=1) - fits[:, slots == "Y"].mean(axis=1), -_CLIP, _CLIP)
        return np.array([lead, -lead])


def _plural(name: str) -> str:
    if re.search("(?:s|x|ch|sh|ato)$", name):
        return name + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", re.sub("(?<=l)f$|(?<=i)fe$", "ve", name)) + "s"
