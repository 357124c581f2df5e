"""A short rule that picks out each cluster, from the columns that were clustered by."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from algorithms import Progress
from softmeans.results.analysis import Analysis
from softmeans.results.describing.columns import Column, column_of
from softmeans.results.describing.conditions import Condition, conditions_on, worded
from softmeans.results.describing.measures import measures_of

SEARCHED_ROWS, LEAST_OF_A_CLUSTER = 8_000, 100
SEARCHED_COLUMNS = 12
MOST_CONDITIONS = 4
BEAM = 8
WORTH_A_CONDITION = 0.025  # in F1


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    recall: float  # the share of the cluster that it picks
    precision: float  # the share of its picks that are in the cluster

    @property
    def text(self) -> str:
        return worded(self.conditions)


def rules_for(analysis: Analysis, progress: Progress | None = None) -> list[Rule | None]:
    """Sought in a sample, and measured on all rows. None if no rule beats picking every row."""
    labels, rules = analysis.fit.labels, list[Rule | None]()
    sample, weights = _sample_of_each(analysis)
    read = cache(partial(column_of, analysis))
    clustered = [measure for measure in measures_of(analysis) if measure.clustered]
    for j, size in enumerate(analysis.sizes):
        if progress:
            progress(j / analysis.k)
        ranked = sorted(clustered, key=lambda measure: -abs(measure.figures.offsets[j]))
        names = list(dict.fromkeys(measure.column for measure in ranked))[:SEARCHED_COLUMNS]
        inside, met = labels[sample] == j, dict[Condition, np.ndarray]()
        for column in map(read, names):
            values = _with_gaps(column)[sample]
            met |= {one: one.holds(values) for one in conditions_on(column, values, inside)}
        conditions = _best_conjunction(met, inside, weights) if met and size else ()
        rules.append(_measured(conditions, read, labels, j) if conditions else None)
    return rules


def _sample_of_each(analysis: Analysis) -> tuple[np.ndarray, np.ndarray]:
    """Rows of every cluster, and how many each of them stands for."""
    most = max(SEARCHED_ROWS // analysis.k, LEAST_OF_A_CLUSTER)
    labels, rng = analysis.fit.labels, np.random.default_rng(0)
    drawn = [rng.permutation(np.flatnonzero(labels == j))[:most] for j in range(analysis.k)]
    sample = np.concatenate(drawn)
    return sample, np.maximum(analysis.sizes / most, 1)[labels[sample]]


def _best_conjunction(
    met: dict[Condition, np.ndarray], inside: np.ndarray, weights: np.ndarray
) -> tuple[Condition, ...]:
    """A beam search for the highest F1, adding one condition at a time."""
    conditions, holds = list(met), np.array(list(met.values()), np.float32)
    size = weights[inside].sum()
    beam: list[tuple[int, ...]] = [()]
    best, to_beat = beam[0], 2 * size / (size + weights.sum()) + WORTH_A_CONDITION
    for _ in range(MOST_CONDITIONS):
        picked = np.array([holds[list(rule)].prod(axis=0) * weights for rule in beam], np.float32)
        scores = 2 * (picked[:, inside] @ holds[:, inside].T) / (picked @ holds.T + size)
        # Of each rule's next steps on one column, only the best: the others differ by a whisker.
        steps: dict[tuple[int, str], tuple[int, ...]] = {}
        for flat in np.argsort(-scores.round(5), axis=None, kind="stable"):
            rule, added = divmod(int(flat), len(conditions))
            steps.setdefault((rule, conditions[added].column), (*beam[rule], added))
            if len(steps) == BEAM:
                break
        beam, to_beat = list(steps.values()), to_beat + WORTH_A_CONDITION * bool(best)
        if scores.max() >= to_beat:
            best, to_beat = beam[0], scores.max()
    return tuple(conditions[index] for index in best)


def _measured(
    conditions: tuple[Condition, ...], read: Callable[[str], Column], labels: np.ndarray, j: int
) -> Rule:
    picked = np.all([one.holds(_with_gaps(read(one.column))) for one in conditions], axis=0)
    right = np.count_nonzero(picked & (labels == j))
    return Rule(conditions, right / np.count_nonzero(labels == j), right / np.count_nonzero(picked))


def _with_gaps(column: Column) -> np.ndarray:
    """A value for each row of X."""
    values = np.full(len(column.known), np.nan)
    values[column.known] = column.values
    return values
