"""The search for the likeliest mixed mixture: plain maximum likelihood, like `fit_mixture`."""

from itertools import islice

import numpy as np

from algorithms.engine.arrays import Floats, check_enough_rows, count_distinct_rows
from algorithms.engine.parallel import Progress, parallel_map, reporting, stage
from algorithms.mixed.em import MixedEM, MixedStep
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.convergence import EMRun
from algorithms.mixture.search import FINISHING_TOL, SAMPLE_ROWS, TRIAL_ITERATIONS, TRIAL_TOL
from algorithms.mixture.starts import varied_partitions

STARTS = 8
MAX_ITER = 1000


def search_mixed(
    em: MixedEM, points: Floats, k: int, seed: int = 0, progress: Progress | None = None
) -> EMRun[MixedStep]:
    """`points` are the same rows with indicators and no gaps, for k-means to find starts in."""
    check_enough_rows(points, k)
    rng = np.random.default_rng(seed)
    drawn = rng.permutation(len(points))[:SAMPLE_ROWS]
    if count_distinct_rows(points[drawn], k) < k:
        drawn = np.arange(len(points))
    sampled = MixedEM(em.rows.take(drawn), em.covariance)
    partitions = list(islice(varied_partitions(points[drawn], k, em.covariance, rng), STARTS))
    with reporting(progress) as report:
        trials = parallel_map(
            lambda labels: sampled.run(sampled.from_labels(labels, k), TRIAL_ITERATIONS, TRIAL_TOL),
            partitions,
            stage(report, 0, 0.4),
        )
        best = min(trials, key=lambda t: (collapsed(sampled, t.last).any(), -t.last.log_likelihood))
        start = best.steps[0]
        if len(drawn) < len(points):
            start = sampled.run(best.last, MAX_ITER, FINISHING_TOL).last
        return em.run(start, MAX_ITER, FINISHING_TOL, stage(report, 0.4, 1))
