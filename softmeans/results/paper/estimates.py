"""A mixture's parameters in the user's units, each with its bootstrap interval."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from algorithms import Marginals, Progress, ScoredMixture, bootstrap_interval, bootstrap_mixture
from softmeans.results.analysis import Analysis
from softmeans.results.describing.columns import OTHERS
from softmeans.results.describing.notation import notation_for
from softmeans.results.naming import numbered
from softmeans.results.shown import ShownTable
from softmeans.tables import Prepared
from softmeans.tables.features import Feature
from softmeans.tables.mixed import indicator_places, number_places
from softmeans.tables.scaling import Scale, without_gaps

NODES, NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(32)


@dataclass(frozen=True, eq=False)
class Estimate:
    column: str
    parameter: str  # "weight", "mean", "SD" or "share"
    values: np.ndarray  # (3, k): the estimate, then the two ends of its interval
    kind: str
    standardised: np.ndarray = field(
        default_factory=lambda: np.empty(0)
    )  # a mean's, in overall sds


@dataclass(frozen=True, eq=False)
class Estimates:
    lines: tuple[Estimate, ...]
    resamples: int  # that did not collapse


def estimates_of(
    analysis: Analysis, fit: ScoredMixture, progress: Progress | None = None
) -> Estimates:
    prepared, seed = analysis.prepared, analysis.method.seed
    drawn = bootstrap_mixture(
        prepared.mixed(), fit.model, fit.covariance, seed=seed, progress=progress
    )
    pairs = zip(vars(Marginals.of(fit.model)).values(), vars(drawn).values(), strict=True)
    both = Marginals(*(np.concatenate([own[None], others]) for own, others in pairs))
    weights = Estimate("", "weight", _with_interval(both.weights), "share")
    lines = weights, *_of_numbers(prepared, both), *_of_categories(prepared, both)
    return Estimates(lines, len(drawn.weights))


def _with_interval(values: np.ndarray) -> np.ndarray:
    """From the estimate, followed by its resamples."""
    return np.vstack([values[0], bootstrap_interval(values[0], values[1:])])


def _of_numbers(prepared: Prepared, both: Marginals) -> Iterator[Estimate]:
    known = prepared.known
    for c, j in enumerate(number_places(prepared.features)):
        feature, overall = prepared.features[j], without_gaps(known[:, j])
        means, sds = _unscaled(both.means[..., c], both.sds[..., c], feature, prepared.scales[j])
        standardised = (_with_interval(both.means[..., c]) - overall.mean()) / (overall.std() or 1)
        yield Estimate(feature.name, "mean", _with_interval(means), feature.kind, standardised)
        yield Estimate(feature.name, "SD", _with_interval(sds), "number")


def _unscaled(
    means: np.ndarray, sds: np.ndarray, feature: Feature, scale: Scale
) -> tuple[np.ndarray, np.ndarray]:
    """For a logged column, the mean and the sd of the Gaussian once the log is undone."""
    means, sds = means * scale.spread + scale.center, sds * scale.spread
    if not feature.log:
        return means, sds
    values = feature.log.undo(means[..., None] + sds[..., None] * NODES)
    means = np.average(values, axis=-1, weights=NODE_WEIGHTS)
    return means, np.sqrt(np.average((values - means[..., None]) ** 2, -1, NODE_WEIGHTS))


def _of_categories(prepared: Prepared, both: Marginals) -> Iterator[Estimate]:
    shares = iter(np.moveaxis(both.shares, -1, 0))
    for column, places in indicator_places(prepared.features).items():
        features = [prepared.features[j] for j in places]
        for feature in features:
            yield Estimate(feature.name, "share", _with_interval(next(shares)), "share")
        if features[0].others:
            rest = _with_interval(next(shares))
            if len(features) > 1:  # Of two levels, one says it all.
                yield Estimate(f"{column} = {OTHERS}", "share", rest, "share")


def estimates_table(analysis: Analysis, estimates: Estimates) -> ShownTable:
    """It is read with a column for each cluster, and downloads with a line for each estimate."""
    names, values, texts = numbered(analysis.names), [], []
    for line in estimates.lines:
        widths = np.nan_to_num(line.values[2] - line.values[1])
        notation = notation_for(line.kind, line.values, 25 * float(np.median(widths)))
        written = [[*map(notation, cluster)] for cluster in line.values.T]
        cells = [f"{own} [{low}, {high}]" if low else own for own, low, high in written]
        texts.append([line.column, line.parameter, *cells])
        for name, figures, words in zip(names, line.values.T, written, strict=True):
            raw = words if line.kind == "date" else figures
            values.append([line.column, line.parameter, name, *raw])
    headings = ["Column", "Parameter"]
    return ShownTable(
        pd.DataFrame(values, columns=[*headings, "Cluster", "Estimate", "Lower", "Upper"]),
        pd.DataFrame(texts, columns=[*headings, *names]),
    )
