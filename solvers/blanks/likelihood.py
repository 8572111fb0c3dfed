"""A causal language model's view of many texts that begin alike, reading each shared token once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from guesstwo.solvers.common.language_models import read_tree

MAX_NODES = 1024  # attention is quadratic in a tree's size, so a larger one is parted


class _Trie:
    """Texts merged into a trie. If each token sees only its ancestors, one pass reads them all."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], int] = {}  # (parent, token) -> node
        self.endings: list[list[int]] = []  # each text's nodes, from the one before its ending

    def add(self, tokens: Sequence[int], start: int) -> None:
        path = [-1]
        for token in tokens:
            path.append(self.nodes.setdefault((path[-1], token), len(self.nodes)))
        self.endings.append(path[start:])

    @torch.inference_mode()
    def read(self, model: Any) -> list[np.ndarray]:
        parents, tokens = np.array(list(self.nodes)).T
        wanted = np.unique(np.concatenate([ending[1:] for ending in self.endings]))
        before, rows = np.unique(parents[wanted], return_inverse=True)
        logits = read_tree(model, list(self.nodes), before.tolist())
        scores = np.zeros(len(tokens))
        scores[wanted] = (logits[rows, tokens[wanted]] - logits.logsumexp(dim=1)[rows]).cpu().numpy()
        return [scores[ending[1:]] for ending in self.endings]


def log_probabilities(model: Any, texts: Sequence[tuple[Sequence[int], int]]) -> list[np.ndarray]:
    """For each (tokens, start), those of the tokens from `start` on. All must share their first token."""
    trees = [_Trie()]
    for tokens, start in texts:
        if len(trees[-1].nodes) > MAX_NODES:
            trees.append(_Trie())
        trees[-1].add(tokens, start)
    return [scores for tree in trees if tree.nodes for scores in tree.read(model)]
