"""A partition that follows chains of near neighbours: spectral clustering (Ng et al., 2001)."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.kmeans.search import fit_kmeans

NEIGHBORS = 10


def spectral_labels(X: Floats, k: int, seed: int) -> Ints:
    """k-means on the k smoothest functions over the graph that links each row to its nearest."""
    from scipy.sparse import csr_array, diags_array, eye_array
    from scipy.sparse.linalg import eigsh
    from scipy.spatial import KDTree

    points, point_of_row = np.unique(X, axis=0, return_inverse=True)
    n = len(points)
    if k == 1 or n <= max(k + 1, NEIGHBORS):
        return fit_kmeans(X, k, seed=seed).labels

    distances, neighbors = (found[:, 1:] for found in KDTree(points).query(points, NEIGHBORS + 1))
    reach = distances[:, NEIGHBORS // 3]  # Each row's own idea of near.
    strength = np.exp(-(distances**2) / (reach[:, None] * reach[neighbors])) + 1e-12
    rows = np.repeat(np.arange(n), NEIGHBORS)
    links = csr_array((strength.ravel(), (rows, neighbors.ravel())), shape=(n, n))
    links += links.T
    scale = diags_array(1 / np.sqrt(links.sum(axis=1)))
    laplacian = eye_array(n) - scale @ links @ scale

    start = np.random.default_rng(seed).random(n)
    _, smoothest = eigsh(laplacian.tocsc(), k, sigma=-1e-6, v0=start)
    directions = smoothest / np.maximum(np.linalg.norm(smoothest, axis=1, keepdims=True), 1e-300)
    return fit_kmeans(directions[point_of_row], k, seed=seed).labels
