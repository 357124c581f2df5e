"""Deterministic annealing (Rose, 1998): the means of soft k-means as the variance changes.

Above the critical variance every mean sits at the overall mean. Below it they split, and split
again, until at 0 they are a k-means solution.
"""

from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, as_matrix
from algorithms.engine.parallel import Progress, reporting
from algorithms.kmeans.search import fit_kmeans
from algorithms.soft.soft_kmeans import SoftKMeans
from algorithms.soft.temperature import check_variance, critical_variance

MAX_ITER = 100
TOL = 1e-4


def anneal(
    X: ArrayLike, k: int, variances: ArrayLike, seed: int = 0, progress: Progress | None = None
) -> Floats:
    """The means at each of the variances, as (variances, k, d).

    The branches are traced from the cold end, each fit starting from the next colder one. Traced
    from the hot end, coincident means would have to guess how many should take each branch, and
    a wrong guess ends in a poor minimum. This way, variance 0 gives exactly `fit_kmeans`.
    """
    X = as_matrix(X)
    variances = np.asarray(variances, dtype=np.float64).ravel()
    for variance in variances:
        check_variance(variance)

    with reporting(progress) as report:
        means = fit_kmeans(X, k, seed=seed).centers
        problem, critical = SoftKMeans(X), critical_variance(X)
        path = np.tile(X.mean(axis=0), (len(variances), k, 1))
        for done, index in enumerate(np.argsort(variances)):
            if variances[index] >= critical:
                break
            report(done / len(variances))
            if variances[index] > 0:
                for step, move in islice(problem.iterate(means, variances[index]), MAX_ITER):
                    means = step.means
                    if move <= TOL:
                        break
            path[index] = means
    return path
