"""Covariances in their two forms: (k, d, d) matrices, or if diagonal just the (k, 1, d) variances.

A thousand columns make a matrix of 8 MB, nearly all zeros, for each component at each step.
"""

import numpy as np

from algorithms.engine.arrays import Floats, Ints


def is_compact(covariances: Floats) -> bool:
    return covariances.shape[-2] == 1


def is_diagonal(covariances: Floats) -> bool:
    return is_compact(covariances) or not (np.triu(covariances, 1) + np.tril(covariances, -1)).any()


def variances_of(covariances: Floats) -> Floats:
    """(k, d)."""
    return covariances[..., 0, :] if is_compact(covariances) else covariances.diagonal(0, -2, -1)


def as_matrices(covariances: Floats) -> Floats:
    return covariances * np.eye(covariances.shape[-1]) if is_compact(covariances) else covariances


def in_form(covariances: Floats, diagonal: bool) -> Floats:
    if diagonal and not is_compact(covariances):
        return variances_of(covariances)[:, None].copy()
    return covariances if diagonal else as_matrices(covariances)


def from_variances(variances: Floats, diagonal: bool) -> Floats:
    """(k, d) variances, with no correlation."""
    return in_form(variances[:, None], diagonal)


def times(covariances: Floats, directions: Floats) -> Floats:
    """Σ·directions, for (d, m) directions."""
    return covariances.mT * directions if is_compact(covariances) else covariances @ directions


def of_columns(covariances: Floats, columns: Ints) -> Floats:
    """The covariances among some of the columns."""
    kept = covariances.take(columns, axis=2)
    return kept if is_compact(covariances) else kept.take(columns, axis=1)
