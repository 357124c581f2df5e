"""The same jobs, done by scikit-learn, scikit-learn-intelex and faiss.

Each function returns the ways to do one job, by name. A peer that is not installed is left out.
"""

import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import silhouette_samples
from sklearn.mixture import GaussianMixture
from threadpoolctl import ThreadpoolController

from algorithms import Gaussians
from algorithms.criteria.gap import box_sides
from algorithms.engine.arrays import Floats, Ints

Jobs = dict[str, Callable[[], Any]]

faiss: Any = import_module("faiss") if find_spec("faiss") else None
ESTIMATORS = {"scikit-learn": KMeans}
if find_spec("sklearnex"):
    ESTIMATORS["intelex"] = import_module("sklearnex.cluster").KMeans

_threads = ThreadpoolController()
warnings.simplefilter("ignore", ConvergenceWarning)


def lloyd(X: Floats, start: Floats, iterations: int) -> Jobs:
    """Each job returns J, after the given iterations and a last assignment."""
    k, d = start.shape
    single = X.astype(np.float32)  # faiss has no float64; it is not charged for the conversion.

    def estimate(estimator: Any, **options: str) -> float:
        return (
            estimator(k, init=start, n_init=1, max_iter=iterations, tol=0, **options)
            .fit(X)
            .inertia_
        )

    def with_faiss() -> float:
        model = faiss.Kmeans(d, k, niter=iterations, **_all_rows(X))
        model.train(single, init_centroids=start.astype(np.float32))
        return model.assign(single)[0].sum(dtype=float)

    jobs: Jobs = {name: partial(estimate, estimator) for name, estimator in ESTIMATORS.items()}
    jobs["scikit-learn (Elkan)"] = partial(estimate, KMeans, algorithm="elkan")
    return jobs | ({"faiss": with_faiss} if faiss else {})


def gap(X: Floats, k_max: int, n_refs: int, n_init: int, max_iter: int) -> Jobs:
    """Each job returns the gap curve. The peers keep their own early stopping."""

    def curve(least_inertia: Callable[[Floats, int], float]) -> Floats:
        rng, sides = np.random.default_rng(0), box_sides(X, "pca")
        tables = [X, *(rng.random(X.shape) * sides for _ in range(n_refs))]
        logs = np.log(
            [
                [len(rows) * rows.var(axis=0).sum()]
                + [least_inertia(rows, k) for k in range(2, k_max + 1)]
                for rows in tables
            ]
        )
        return logs[1:].mean(axis=0) - logs[0]

    def estimate(estimator: Any, rows: Floats, k: int) -> float:
        return estimator(k, n_init=n_init, max_iter=max_iter, random_state=0).fit(rows).inertia_

    def with_faiss(rows: Floats, k: int) -> float:
        search = {"nredo": n_init, "init_method": faiss.ClusteringInitMethod_KMEANS_PLUS_PLUS}
        model = faiss.Kmeans(rows.shape[1], k, niter=max_iter, **search, **_all_rows(rows))
        model.train(rows.astype(np.float32))
        return model.obj.min()

    jobs: Jobs = {
        name: partial(curve, partial(estimate, estimator)) for name, estimator in ESTIMATORS.items()
    }
    return jobs | ({"faiss": partial(curve, with_faiss)} if faiss else {})


def silhouette(X: Floats, labels: Ints) -> Jobs:
    """Only scikit-learn has one."""
    return _at_each_blas_setting(lambda: silhouette_samples(X, labels))


def em(X: Floats, start: Gaussians, covariance: str, iterations: int) -> Jobs:
    """Each job returns the means. Only scikit-learn has mixtures."""
    precisions = np.linalg.inv(start.covariances)
    layouts = {
        "full": precisions,
        "tied": precisions[0],
        "diag": precisions.diagonal(axis1=1, axis2=2),
        "spherical": precisions[:, 0, 0],
    }
    model = GaussianMixture(
        len(start.weights),
        covariance_type=covariance,
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=layouts[covariance],
        init_params="random_from_data",
        max_iter=iterations,
        tol=0,
        reg_covar=0,
    )
    return _at_each_blas_setting(lambda: model.fit(X).means_)


def _at_each_blas_setting(job: Callable[[], Any]) -> Jobs:
    """Thin matrices often multiply faster on one thread than on several."""
    one_thread = _threads.wrap(limits=1, user_api="blas")(job)
    return {"scikit-learn": job, "scikit-learn (1 BLAS thread)": one_thread}


def _all_rows(X: Floats) -> dict[str, int]:
    """Left to itself, faiss trains on a sample."""
    return {"max_points_per_centroid": len(X), "min_points_per_centroid": 1}
