"""Decides a document's blanks together.

A way to fill all the blanks weighs the product of its blanks' own probabilities, times a bonus for each
candidate that it uses at least once. So repeats and unused candidates are possible, but need evidence.
"""

import numpy as np

ROUNDS = 30


def decide(probabilities: np.ndarray, joint: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """The candidate chosen for each blank, and the probabilities that the choice rests on."""
    blanks, candidates = probabilities.shape
    if not joint or blanks == 1 or candidates == 1:
        return probabilities.argmax(axis=1), probabilities
    # Equal counts suggest one blank for each candidate. Spare candidates say that some are not used.
    beliefs = marginals(probabilities, 100 if blanks == candidates else 30 if blanks > candidates else 10)
    if blanks == candidates:
        beliefs **= 0.8  # belief propagation is too sure when the choices are tightly bound
        beliefs /= beliefs.sum(axis=1, keepdims=True)
    chosen = beliefs.argmax(axis=1)
    if len(set(chosen.tolist())) < min(blanks, candidates):
        from scipy.optimize import linear_sum_assignment

        # In "___ and ___" both blanks may lean a little to one candidate. A near tie goes to an unused one.
        repeats = np.tile(beliefs.max(axis=1, keepdims=True), blanks)
        _, columns = linear_sum_assignment(np.hstack([1.3 * beliefs, repeats]), maximize=True)
        chosen = np.where(columns < candidates, columns, chosen)
    return chosen, beliefs


def marginals(probabilities: np.ndarray, bonus: float) -> np.ndarray:
    """Each blank's probabilities under those weights, by belief propagation, in time linear in the pairs."""
    own = probabilities + 1e-12
    messages = np.ones_like(own)  # from each candidate to each blank, given its other blanks
    for _ in range(ROUNDS):
        beliefs = own * messages
        elsewhere = 1 - beliefs / beliefs.sum(axis=1, keepdims=True) + 1e-12
        # The chance that a blank goes elsewhere, without this candidate's message.
        free = np.log(elsewhere / (elsewhere + (1 - elsewhere) / messages))
        unused = np.exp(free.sum(axis=0) - free)
        before, messages = messages, np.sqrt(messages / (1 - unused * (1 - 1 / bonus)))
        if np.abs(messages / before - 1).max() < 1e-3:
            break
    beliefs = own * messages
    return beliefs / beliefs.sum(axis=1, keepdims=True)
