"""A partition that follows chains of near neighbours: spectral clustering (Ng et al., 2001)."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints, count_distinct_rows
from algorithms.engine.distances import nearest_rows
from algorithms.kmeans.search import fit_kmeans

NEIGHBORS = 10


def spectral_labels(X: Floats, k: int, seed: int) -> Ints:
    smoothest = smoothest_functions(X, k, seed)
    return fit_kmeans(X if smoothest is None else directions(smoothest), k, seed=seed).labels


def smoothest_functions(X: Floats, k: int, seed: int) -> Floats | None:
    """The k that vary least, in order, over the graph that links each row to its nearest.

    None if the rows are too few to have neighbours.
    """
    from scipy.sparse import csr_array, diags_array, eye_array
    from scipy.sparse.linalg import eigsh

    if k == 1 or count_distinct_rows(X, k + NEIGHBORS + 1) <= max(k + 1, NEIGHBORS):
        return None
    points, point_of_row = np.unique(X, axis=0, return_inverse=True)
    n = len(points)
    distances, neighbors = nearest_rows(points, NEIGHBORS + 1)
    distances, neighbors = distances[:, 1:], neighbors[:, 1:]
    reach = distances[:, NEIGHBORS // 3]  # Each row's own idea of near.
    strength = np.exp(-(distances**2) / (reach[:, None] * reach[neighbors] + 1e-300)) + 1e-12
    rows = np.repeat(np.arange(n), NEIGHBORS)
    links = csr_array((strength.ravel(), (rows, neighbors.ravel())), shape=(n, n))
    links += links.T
    scale = diags_array(1 / np.sqrt(links.sum(axis=1)))
    laplacian = eye_array(n) - scale @ links @ scale

    start = np.random.default_rng(seed).random(n)
    roughness, functions = eigsh(laplacian.tocsc(), k, sigma=-1e-6, v0=start)
    return functions[:, roughness.argsort()][point_of_row]


def directions(functions: Floats) -> Floats:
    return functions / np.maximum(np.linalg.norm(functions, axis=1, keepdims=True), 1e-300)
