"""The posterior of a Gaussian process given noisy values and comparisons, by expectation propagation."""

import numpy as np
from scipy import linalg, special

_ROUNDS, _DAMPING = 5, 0.7
_CLOSE = 0.1  # things this near each other are often put the wrong way round
_MISREAD = 0.04  # the share of sentences that are wrong however far apart the things are


def expectation_propagation(
    covariance: np.ndarray, precision: np.ndarray, information: np.ndarray, pairs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each thing's mean and variance, relative to the average thing.

    `precision` and `information` (value times precision) are the natural parameters of the direct
    observations; `pairs` has rows of greater, lesser and votes. Each comparison has a site: a Gaussian on its
    gap, with natural parameters `tau` and `nu`, refitted in every round.
    """
    size = len(covariance)
    greater, lesser, votes = pairs.reshape(-1, 3).T.astype(int)
    base = _inverse(covariance) + np.diag(precision)
    tau, nu = np.zeros(len(votes)), np.zeros(len(votes))
    for turn in range(_ROUNDS + 1):
        joint = base.copy()
        for near, far in ((greater, lesser), (lesser, greater)):
            np.add.at(joint, (near, near), tau)
            np.add.at(joint, (near, far), -tau)
        sigma = _inverse(joint)
        mean = sigma @ (information + np.bincount(greater, nu, size) - np.bincount(lesser, nu, size))
        if turn == _ROUNDS or not len(votes):
            break
        variance = sigma[greater, greater] + sigma[lesser, lesser] - 2 * sigma[greater, lesser]
        cavity_variance = 1 / np.maximum(1 / variance - tau, 1e-3)
        cavity_mean = cavity_variance * ((mean[greater] - mean[lesser]) / variance - nu)
        new_tau, new_nu = _site(cavity_mean, cavity_variance, _MISREAD ** np.sqrt(votes))
        tau += _DAMPING * (new_tau - tau)
        nu += _DAMPING * (new_nu - nu)
    return mean - mean.mean(), np.maximum(sigma.diagonal() - 2 * sigma.mean(axis=0) + sigma.mean(), 0)


def _site(gap: np.ndarray, variance: np.ndarray, wrong: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By moment matching, the Gaussian that moves the cavity as hearing that the gap is positive does."""
    width = np.sqrt(variance + _CLOSE**2)
    z = gap / width
    likelihood = wrong + (1 - 2 * wrong) * special.ndtr(z)
    slope = (1 - 2 * wrong) * np.exp(-z * z / 2) / np.sqrt(2 * np.pi) / likelihood / width
    # A surprise may not add doubt, or the fit can diverge.
    curvature = np.maximum(slope * (slope + z / width), 0)
    tau = curvature / np.maximum(1 - variance * curvature, 0.05)
    return tau, slope + tau * (gap + variance * slope)


def _inverse(matrix: np.ndarray) -> np.ndarray:
    """Of a positive definite matrix, in a third of the time of a general inverse."""
    upper, _ = linalg.lapack.dpotri(linalg.cholesky(matrix, check_finite=False))
    return upper + np.triu(upper, 1).T
