"""The same jobs, done by scikit-learn, scikit-learn-intelex, faiss and StepMix.

Each function returns the ways to do one job, by name. A peer that is not installed is left out.
"""

import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import silhouette_samples
from sklearn.mixture import GaussianMixture
from threadpoolctl import ThreadpoolController

from algorithms import Gaussians, MixedRows
from algorithms.criteria.gap import box_sides
from algorithms.engine.arrays import Floats, Ints
from algorithms.mixed.model import MixedMixture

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
    """Each job returns the gap curve. The peers keep their own early stopping.

    Ours draws one seeding for every K. Each peer runs both that way and in its own.
    """
    single = X.astype(np.float32)

    def curve(inertia: Callable[..., float], data: Any, shares_seedings: bool) -> Floats:
        rng, sides = np.random.default_rng(0), box_sides(X, "pca").astype(data.dtype)
        logs = []
        for rows in [data, *(rng.random(X.shape, data.dtype) * sides for _ in range(n_refs))]:
            starts = [kmeans_plusplus(rows, k_max)[0] for _ in range(n_init * shares_seedings)]
            least = [
                min(inertia(rows, k, start[:k]) for start in starts) if starts else inertia(rows, k)
                for k in range(2, k_max + 1)
            ]
            logs.append(np.log([len(rows) * rows.var(axis=0).sum(), *least]))
        return np.mean(logs[1:], axis=0) - logs[0]

    def estimate(estimator: Any, rows: Floats, k: int, start: Floats | None = None) -> float:
        search = {"n_init": n_init} if start is None else {"init": start, "n_init": 1}
        return estimator(k, max_iter=max_iter, random_state=0, **search).fit(rows).inertia_

    def with_faiss(rows: Floats, k: int, start: Floats | None = None) -> float:
        search = {"nredo": n_init, "init_method": faiss.ClusteringInitMethod_KMEANS_PLUS_PLUS}
        search = search if start is None else {}
        model = faiss.Kmeans(rows.shape[1], k, niter=max_iter, **search, **_all_rows(rows))
        model.train(rows, init_centroids=start)
        return model.obj.min()

    fits: dict[str, tuple[Any, Any]] = {n: (partial(estimate, e), X) for n, e in ESTIMATORS.items()}
    fits |= {"faiss": (with_faiss, single)} if faiss else {}
    return {
        name + " (shared seedings)" * shares: partial(curve, *fit, shares)
        for name, fit in fits.items()
        for shares in (False, True)
    }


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


def mixed_em(rows: MixedRows, start: MixedMixture, iterations: int) -> Jobs:
    """Each job returns the means. StepMix has diagonal Gaussians beside categories, with gaps."""
    if not find_spec("stepmix"):
        return {}
    (k, d), c = start.means.shape, len(rows.levels)
    X = np.column_stack([rows.column(position) for position in range(d + c)])
    gaps = "_nan" if np.isnan(X).any() else ""
    blocks = {
        "numbers": {"model": f"gaussian_diag{gaps}", "n_columns": d},
        "categories": {"model": f"categorical{gaps}", "n_columns": c},
    }

    def job() -> Floats:
        model = import_module("stepmix.stepmix").StepMix(
            k, measurement=blocks, max_iter=iterations, abs_tol=0, rel_tol=0, progress_bar=0
        )
        initialise = model._initialize_parameters_measurement

        def from_our_start(*arguments: Any, **options: Any) -> None:
            initialise(*arguments, **options)
            numbers, categories = model._mm.models.values()
            model.weights_, categories.parameters["pis"] = start.weights, start.shares
            variances = start.covariances[:, 0]
            parameters = {"means": start.means, "covariances": variances}
            numbers.set_parameters(parameters | {"precisions_cholesky": variances**-0.5})

        model._initialize_parameters_measurement = from_our_start
        return model.fit(X).get_parameters()["measurement"]["numbers"]["means"]

    return _at_each_blas_setting(job, "StepMix")


def _at_each_blas_setting(job: Callable[[], Any], name: str = "scikit-learn") -> Jobs:
    """Thin matrices often multiply faster on one thread than on several."""
    one_thread = _threads.wrap(limits=1, user_api="blas")(job)
    return {name: job, f"{name} (1 BLAS thread)": one_thread}


def _all_rows(X: Floats) -> dict[str, int]:
    """Left to itself, faiss trains on a sample."""
    return {"max_points_per_centroid": len(X), "min_points_per_centroid": 1}
