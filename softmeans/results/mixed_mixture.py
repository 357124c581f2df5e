"""A mixed mixture in the space of X, where pictures are drawn and centres are placed.

There a category's shares are the means of its indicators, so the two forms hold the same facts.
"""

import numpy as np

from algorithms import (
    COVARIANCE_MODELS,
    Gaussians,
    MixtureFit,
    Progress,
    nearest_center,
    responsibilities,
)
from algorithms.engine.spreads import in_form, is_diagonal, of_columns
from algorithms.inference.scores import ScoredMixture, scored
from algorithms.mixed.em import MixedEM, MixedStep
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.search import MAX_ITER, search_mixed
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.covariance import MOST_CORRELATED_COLUMNS
from algorithms.mixture.em import MixtureStep
from softmeans.tables import Prepared
from softmeans.tables.mixed import indicator_places, number_places

LEAST_SHARE = 1e-12
STARTING_SHARE = 0.02  # at least: EM cannot raise a share that starts at nothing


def memberships_under(model: Gaussians, prepared: Prepared) -> np.ndarray:
    if not prepared.is_mixed:
        return responsibilities(prepared.X, model)
    return as_mixed(model, prepared).responsibilities(prepared.mixed())


def fit_mixed(
    prepared: Prepared, k: int, covariance: str, seed: int, progress: Progress | None
) -> MixtureFit:
    em = MixedEM(prepared.mixed(), COVARIANCE_MODELS[covariance])
    run = search_mixed(em, prepared.X, k, seed, progress)
    return _as_fit(run.steps, run.converged, em, covariance, prepared)


def fit_mixed_from(
    prepared: Prepared, centers: np.ndarray, covariance: str, tol: float, progress: Progress | None
) -> MixtureFit:
    """From equal weights, and round covariances as wide as the rows lie from their centres."""
    em, (k, d) = MixedEM(prepared.mixed(), COVARIANCE_MODELS[covariance]), centers.shape
    variance = np.mean((prepared.X - centers[nearest_center(prepared.X, centers)]) ** 2)
    round_ones = np.full((k, 1, d), max(variance, em.floor.max(initial=0)))
    start = as_mixed(Gaussians(np.full(k, 1 / k), centers, round_ones), prepared, STARTING_SHARE)
    run = em.run(em.adopted(start), MAX_ITER, tol, progress)
    return _as_fit(run.steps, run.converged, em, covariance, prepared)


def fit_from_table(listed: ScoredMixture, prepared: Prepared) -> MixtureFit:
    em = MixedEM(prepared.mixed(), COVARIANCE_MODELS[listed.covariance])
    return _as_fit((listed.model,), listed.converged, em, listed.covariance, prepared)


def scored_again(model: Gaussians, covariance: str, prepared: Prepared) -> ScoredMixture:
    """Any fitted mixture, as the table of fits would list it."""
    d = len(number_places(prepared.features))
    em = MixedEM(prepared.mixed(), COVARIANCE_MODELS[covariance].reduced(d))
    return scored(em, em.run(em.adopted(as_mixed(model, prepared)), max_iter=0, tol=0))


def _as_fit(
    steps: tuple[MixedStep, ...], converged: bool, em: MixedEM, covariance: str, prepared: Prepared
) -> MixtureFit:
    drawn, last = tuple(_as_gaussians(step, prepared) for step in steps), steps[-1]
    shares = memberships_under(drawn[-1], prepared)
    return MixtureFit(
        **vars(drawn[-1]),
        covariance=covariance,
        n_parameters=em.n_parameters(len(last.weights)),
        bic=em.bic(last),
        labels=shares.argmax(axis=1),
        responsibilities=shares,
        collapsed=collapsed(em, last),
        converged=converged,
        steps=drawn,
    )


def _as_gaussians(step: MixedStep, prepared: Prepared) -> MixtureStep:
    k, d = len(step.weights), len(prepared.features)
    # In a wide table the pictures make do with the variances, and leave out how levels covary.
    wide, first = d > MOST_CORRELATED_COLUMNS and step.diagonal, 0
    means, covariances = np.zeros((k, d)), np.zeros((k, 1 if wide else d, d))

    def put(places: np.ndarray, block: np.ndarray) -> None:
        rows = [[0]] if wide else places[:, None]
        covariances[:, rows, places] = in_form(block, wide)

    numbers = np.array(number_places(prepared.features), int)
    means[:, numbers] = step.means
    put(numbers, step.covariances)
    for places in map(np.array, indicator_places(prepared.features).values()):
        centers, spreads = _scaling(prepared, places)
        shares = step.shares[:, first : first + len(places)]
        multinomial = shares[:, :, None] * (np.eye(len(places)) - shares[:, None])
        means[:, places] = (shares - centers) / spreads
        put(places, multinomial / np.outer(spreads, spreads))
        first += len(places) + prepared.features[places[0]].others
    return MixtureStep(step.weights, means, covariances, step.log_likelihood)


def as_mixed(
    model: Gaussians, prepared: Prepared, least_share: float = LEAST_SHARE
) -> MixedMixture:
    blocks = [np.empty((len(model.weights), 0))]
    for places in map(np.array, indicator_places(prepared.features).values()):
        centers, spreads = _scaling(prepared, places)
        shares = model.means[:, places] * spreads + centers
        if prepared.features[places[0]].others:
            shares = np.column_stack([shares, 1 - shares.sum(axis=1)])
        shares = shares.clip(least_share)
        blocks.append(shares / shares.sum(axis=1, keepdims=True))
    numbers = np.array(number_places(prepared.features), int)
    covariances = of_columns(model.covariances, numbers)
    covariances = in_form(covariances, diagonal := is_diagonal(covariances))
    means = model.means.take(numbers, axis=1)
    return MixedMixture(model.weights, means, covariances, np.hstack(blocks), diagonal, None)


def _scaling(prepared: Prepared, places: np.ndarray) -> np.ndarray:
    """The centres and the spreads of these features."""
    return np.array([(prepared.scales[j].center, prepared.scales[j].spread) for j in places]).T
