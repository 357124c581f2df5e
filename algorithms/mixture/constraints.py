"""The M-step for the covariances: the likeliest that a model allows, given each component's own.

Every model comes down to a choice of axes, and then of variances along them. Five have no closed
form. They take one turn at each choice from the covariances `before`, which cannot lose likelihood.
"""

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.engine.moments import turn_axes
from algorithms.engine.spreads import from_variances, in_form, variances_of
from algorithms.mixture.covariance import CovarianceModel

FIRST_TURNS = 10


def constrained(
    model: CovarianceModel, own: Floats, weights: Floats, floor: Floats, before: Floats | None
) -> Floats:
    if model.pooled:
        own = _pooled(own, weights)
    if model.isotropic:
        return (own.sum(axis=2, keepdims=True) / len(floor)).repeat(len(floor), axis=2)
    if model.pooled or model.code in ("VVI", "VVV"):
        return own
    if before is not None:
        return _improved(model, own, weights, floor, in_form(before, model.diagonal))
    found = _pooled(own, weights) + from_variances(floor[None], model.diagonal)
    for _ in range(FIRST_TURNS):
        found = _improved(model, own, weights, floor, found)
    return found


def _pooled(own: Floats, weights: Floats) -> Floats:
    pooled = weights @ own.reshape(len(own), -1)
    return pooled.reshape(1, *own.shape[1:]).repeat(len(own), axis=0)


def _improved(
    model: CovarianceModel, own: Floats, weights: Floats, floor: Floats, before: Floats
) -> Floats:
    # Among covariances of one shape, the trace is in proportion to the volume.
    say = weights / variances_of(before).sum(axis=1) if model[:2] == ("V", "E") else weights
    if model.diagonal:
        return _variances(model, own[:, 0], say, floor)[:, None]
    axes = _axes(model, own, say, before)
    along = (own @ axes * axes).sum(axis=1)
    variances = _variances(model, along, say, floor @ axes**2)
    return (axes * variances[:, None]) @ axes.mT


def _axes(model: CovarianceModel, own: Floats, say: Floats, before: Floats) -> Floats:
    """As columns: (d, d) if the components share them, or else (k, d, d)."""
    if model.orientation == "V":
        return np.linalg.eigh(own).eigenvectors
    if model.shape == "E":
        return np.linalg.eigh(own.T @ say).eigenvectors
    # Any blend of `before` has its axes. An uneven one keeps two mirrored shapes from cancelling.
    axes = np.linalg.eigh(before.T @ np.sqrt(np.arange(2, len(own) + 2))).eigenvectors
    precisions = say[:, None] / (before @ axes * axes).sum(axis=1)
    return turn_axes(axes, axes.T @ own @ axes, precisions)


def _variances(model: CovarianceModel, own: Floats, say: Floats, floor: Floats) -> Floats:
    """(k, d), from each component's own variances along its axes."""
    flat, own = own <= floor, np.maximum(own, floor)
    if model.shape == "E":
        shape = say @ own
        volumes = own @ (1 / shape) / len(shape) if model.volume == "V" else np.ones(len(own))
        return volumes[:, None] * shape
    if model.volume == "V":
        return own
    # A flat direction stays on the floor. Scaled up with the rest, its collapse would not show.
    logs = np.where(flat, 0, np.log(own)).sum(axis=1)
    volumes = np.exp(logs / np.maximum((~flat).sum(axis=1), 1))
    return np.where(flat, own, own * (say @ volumes / volumes)[:, None])
