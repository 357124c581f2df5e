"""Two directions to look along, when there are more than two columns."""

import re
from typing import NamedTuple

import numpy as np

from algorithms import cluster_means
from algorithms.engine.arrays import column_variances
from softmeans.tables import Prepared
from softmeans.tables.reading.exclusions import words_of

MOST_ROWS = 50_000  # that are needed to see what an axis is made of
MOST_NAMED, LONGEST_MAKEUP = 3, 46  # columns; letters
LONGITUDE = re.compile(r"(?:.* )?(?:lon|long|lng|longitude)")
LATITUDE = re.compile(r"(?:.* )?(?:lat|latitude)")


class Projection(NamedTuple):
    basis: np.ndarray  # (d, 2)
    titles: list[str]
    note: str


def principal_components(prepared: Prepared) -> Projection:
    variances, directions = np.linalg.eigh(np.cov(prepared.X.T, ddof=0))
    kept = np.abs(variances[:-3:-1]) / (variances.sum() or 1)
    titles = [f"Principal component {i + 1} ({part:.0%})" for i, part in enumerate(kept)]
    note = (
        f"The axes are the two directions in which the {len(prepared.recipe.columns):,} columns "
        f"vary most, and keep {sum(kept):.0%} of the variance."
    )
    return Projection(_signed(directions[:, :-3:-1]), titles, note)


def discriminants(prepared: Prepared, labels: np.ndarray) -> Projection:
    """Fisher's: the most spread between the clusters for the least within them."""
    X, labels = prepared.X[labels >= 0], np.unique(labels[labels >= 0], return_inverse=True)[1]
    (n, d), k = X.shape, labels.max() + 1
    means = cluster_means(X, labels, k)
    within = np.cov((X - means[labels]).T, ddof=0)
    between = np.cov(means.T, ddof=0, fweights=np.bincount(labels))
    # Without a ridge, few rows in many columns could be told apart however they were labelled.
    ridge = (0.01 + d / n) * (within.trace() or between.trace()) / d
    whitener = np.linalg.inv(np.linalg.cholesky(within + ridge * np.eye(d))).T
    first, second = np.linalg.eigh(whitener.T @ between @ whitener).eigenvectors.T[:-3:-1]
    if k == 2:  # One direction parts two means. The other axis shows most of what is left.
        rest = np.eye(d) - np.outer(along := whitener @ first, along) / (along @ along)
        widest = np.linalg.eigh(rest @ within @ rest).eigenvectors[:, -1]
        basis = np.column_stack([along / np.linalg.norm(along), widest])
    else:
        basis = whitener @ np.column_stack([first, second])
    titles = ["Best separation", "Next best" if k > 2 else "Most of the rest"]
    note = "These axes are chosen to part the clusters, so they flatter them."
    return Projection(_signed(basis), titles, note)


def _signed(basis: np.ndarray) -> np.ndarray:
    """The same way up on any machine."""
    return basis * np.sign(basis[np.abs(basis).argmax(axis=0), [0, 1]])


def makeup(prepared: Prepared, positions: np.ndarray) -> str:
    """The columns that correlate most with an axis, as in "more income, age; less debt"."""
    step = 1 + len(positions) // MOST_ROWS
    X, positions = prepared.X[::step], positions[::step]
    pulls = (positions - positions.mean()) @ (X - X[0]) / np.sqrt(column_variances(X))
    strongest = np.argsort(-np.abs(pulls), kind="stable")[:MOST_NAMED]
    strongest = strongest[np.abs(pulls[strongest]) >= np.abs(pulls).max() / 2]

    def worded(chosen: np.ndarray) -> str:
        sides = {"more": pulls[chosen] >= 0, "less": pulls[chosen] < 0}
        names = np.array([prepared.features[j].name for j in chosen], object)
        return "; ".join(f"{how} {', '.join(names[on])}" for how, on in sides.items() if on.any())

    texts = [worded(strongest[:count]) for count in range(len(strongest), 0, -1)]
    return next((text for text in texts if len(text) <= LONGEST_MAKEUP), texts[-1])


def map_pair(prepared: Prepared) -> tuple[int, int] | None:
    """Longitude and latitude, if both are among the features."""
    names = [words_of(name) for name in prepared.names]
    across, up = (
        next((j for j, name in enumerate(names) if pattern.fullmatch(name)), None)
        for pattern in (LONGITUDE, LATITUDE)
    )
    return None if across is None or up is None else (across, up)
