"""The fitted components as a graph: which are neighbours, and the valley along each edge."""

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.engine.parallel import heartbeat
from algorithms.mixture.gaussians import Gaussians, log_density, responsibilities
from algorithms.verdict.discriminant import held_out_positions
from algorithms.verdict.merged_mixture import subset
from algorithms.verdict.valley import Valley, find_valley

Pair = tuple[int, int]

OUTSKIRTS = np.log(3)
"""A component whose rows lie at less than a third of another's density is mere outskirts to it."""


class ComponentGraph:
    def __init__(self, X: Floats, labels: Ints, components: Gaussians) -> None:
        self.X, self.labels, self.components = X, labels, components
        self.size = len(components.weights)
        at_rows = log_density(X, components)
        self.densities = np.array([np.median(at_rows[labels == j]) for j in range(self.size)])

    def neighbours(self) -> list[Pair]:
        """The pairs with no third component nearer to both, outskirts not counting as a third.

        This holds the minimum spanning tree, so every component can be reached from every other.
        """
        apart = self._separations()
        nearer = np.maximum(apart[:, None], apart[None]) < apart[:, :, None] * (1 - 1e-6)
        lower = np.minimum.outer(self.densities, self.densities)
        counts = self.densities > lower[:, :, None] - OUTSKIRTS
        return [(i, j) for i, j in np.argwhere(np.triu(~(nearer & counts).any(axis=2), 1)).tolist()]

    def _lower_density(self, pair: Pair) -> float:
        return float(self.densities[list(pair)].min())

    def are_peers(self, pair: Pair) -> bool:
        return bool(np.ptp(self.densities[list(pair)]) < OUTSKIRTS)

    def valley(self, pair: Pair, filled_by: Bools | None = None) -> Valley:
        """The valley between two components, counting the rows that those in `filled_by` put in it.

        Two pieces of one flat cloud look waisted when the pieces beside them are left out. So a
        third component's row counts if it lies straight between the territories of the two.
        """
        heartbeat()
        i, j = pair
        thirds = np.zeros(self.size, bool) if filled_by is None else filled_by.copy()
        thirds[[i, j]] = False
        others = self.X[thirds[self.labels]]
        first, second, between = held_out_positions(
            self.X[self.labels == i], self.X[self.labels == j], others
        )
        inside = (between > 0) & (between < 1)
        line = self.components.means[j] - self.components.means[i]
        starts = others[inside] - between[inside, None] * line
        in_the_way = self._belong(starts, pair) & self._belong(starts + line, pair)
        return find_valley(first, second, between[inside][in_the_way])

    def valley_between_peaks(self, pair: Pair, cluster_of: Ints) -> Valley | None:
        """If the pair links two clusters only by outskirts, the valley between their peaks."""
        members = [cluster_of == cluster_of[end] for end in pair]
        i, j = (int(np.argmax(np.where(own, self.densities, -np.inf))) for own in members)
        if self._lower_density(pair) >= self._lower_density((i, j)) - OUTSKIRTS:
            return None
        return self.valley((i, j), filled_by=members[0] | members[1])

    def is_hollow(self, members: Bools) -> bool:
        """Whether a cluster's centre is emptier than nearly all of its rows, as a ring's is."""
        rows, model = self.X[members[self.labels]], subset(self.components, members)
        at_center = log_density(rows.mean(axis=0, keepdims=True), model)[0]
        return bool(at_center < np.quantile(log_density(rows, model), 0.05) - OUTSKIRTS)

    def _separations(self) -> Floats:
        """Squared Mahalanobis distances between the means, under each pair's mean covariance."""
        means, covariances = self.components.means, self.components.covariances
        apart = np.zeros((self.size, self.size))
        for i in range(1, self.size):
            heartbeat()
            lines = (means[:i] - means[i])[:, :, None]
            scaled = np.linalg.solve((covariances[:i] + covariances[i]) / 2, lines)
            apart[i, :i] = (lines * scaled).sum(axis=(1, 2))
        return apart + apart.T

    def _belong(self, points: Floats, pair: Pair) -> Bools:
        if len(points) == 0:
            return np.zeros(0, bool)
        return np.isin(responsibilities(points, self.components).argmax(axis=1), pair)
