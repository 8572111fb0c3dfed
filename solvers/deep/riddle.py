"""Asking a causal language model who X and Y are. Needs the `neural` extra."""

import copy
import threading
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS
from guesstwo.solvers.common.language_models import load_language_model, read_tree

# None of these things is in the bundled catalogue.
_PROMPT = """Each riddle hides the names of two things behind the letters X and Y. \
The solution gives the hidden names.

Riddle: Unlike a Y, an X is entered by a judge after a trial. \
A Y is agreed between the parties, often before one.
Solution: X = verdict, Y = settlement

Riddle: X is worn on a finger, is metal, helps with sewing. Y: a box where letters are posted.
Solution: X = thimble, Y = mailbox

Riddle: Y cells have no nucleus and can be killed with antibiotics, \
while X are far smaller and need a host to multiply.
Solution: X = virus, Y = bacterium

Riddle:"""
_MAX_TOKENS = 400  # of the paragraph
_FOLLOWED = 10  # tokens of longer names that are followed up, for each side
_UNFOLLOWED = -0.7  # the log probability allowed for the rest of a name that was not

Path = tuple[int, ...]


class Riddler:
    """Gives every thing's log probability of being X and of being Y, in two passes over a cached prompt."""

    def __init__(self, name: str, catalogue: Catalogue) -> None:
        self._tokenizer, self._model = load_language_model(name, "causal")
        spellings = [
            (thing, spelling)
            for thing, entity in enumerate(catalogue)
            for name in (entity.name, *entity.aliases)
            for spelling in dict.fromkeys((name, name[:1].upper() + name[1:]))
        ]
        self._size = len(catalogue)
        self._things = np.array([thing for thing, _ in spellings])
        self._spellings = self._encode([f" {spelling}" for _, spelling in spellings])
        self._firsts = np.array([tokens[0] for tokens in self._spellings])
        self._long = np.array([len(tokens) > 1 for tokens in self._spellings])
        sharing = Counter(first for first, _ in set(zip(self._firsts, self._things, strict=True)))
        self._guessed_rest = self._long * (_UNFOLLOWED - np.log([sharing[first] for first in self._firsts]))
        self._questions = self._encode([f" {slot} =" for slot in SLOTS])
        self._lock = threading.Lock()
        with torch.inference_mode():
            prompt = self._tokenizer(_PROMPT, return_tensors="pt").input_ids.to(self._model.device)
            self._prompted = self._model(prompt, use_cache=True).cache

    def ask(self, text: str) -> np.ndarray:
        """A row of log probabilities for X, and one for Y."""
        story, ending = self._encode([f" {' '.join(text.split())}", "\nSolution:"])
        trunk = story[:_MAX_TOKENS] + ending
        questions = [trunk + question for question in self._questions]
        with self._lock, torch.inference_mode():
            tree = _Tree(self._model, copy.deepcopy(self._prompted))
            firsts = tree.grow(questions)
            scores = np.array([firsts[question][self._firsts] + self._guessed_rest for question in questions])
            followed = [
                (side, spelling, questions[side] + self._spellings[spelling])
                for side in range(2)
                for spelling in self._worth_following(scores[side])
            ]
            nexts = firsts | tree.grow(
                [
                    path[:end]
                    for side, _, path in followed
                    for end in range(len(questions[side]) + 1, len(path))
                ]
            )
        for side, spelling, path in followed:
            scores[side, spelling] = sum(
                nexts[path[:i]][path[i]] for i in range(len(questions[side]), len(path))
            )
        totals = np.full((self._size, 2), -np.inf)
        np.logaddexp.at(totals, self._things, scores.T)
        return totals.T

    def _worth_following(self, scores: np.ndarray) -> list[int]:
        """The names of several tokens that are likeliest so far, and all that are free once those are run."""
        stems: set[Path] = set()
        followed = []
        for spelling in np.flatnonzero(self._long)[np.argsort(-scores[self._long], kind="stable")]:
            tokens = self._spellings[spelling]
            needed = stems | {tokens[:end] for end in range(1, len(tokens))}
            if len(needed) <= _FOLLOWED:
                stems = needed
                followed.append(int(spelling))
        return followed

    def _encode(self, texts: list[str]) -> list[Path]:
        return [tuple(ids) for ids in self._tokenizer(texts, add_special_tokens=False).input_ids]


class _Tree:
    """The continuations of the prompt that have been run so far."""

    def __init__(self, model: Any, cache: Any) -> None:
        self._model, self._cache = model, cache
        self._places: dict[Path, int] = {}

    def grow(self, paths: Sequence[Path]) -> dict[Path, np.ndarray]:
        """The log probability of every next token after each of these new paths."""
        paths = list(dict.fromkeys(paths))
        if not paths:
            return {}
        old = len(self._places)
        for path in paths:
            for end in range(1, len(path) + 1):
                self._places.setdefault(path[:end], len(self._places))
        nodes = [(self._places.get(path[:-1], -1), path[-1]) for path in self._places]
        logits = read_tree(self._model, nodes, [self._places[path] for path in paths], old, self._cache)
        return dict(zip(paths, logits.log_softmax(-1).cpu().numpy(), strict=True))
