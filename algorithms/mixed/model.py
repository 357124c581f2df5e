"""A mixture as a product of blocks: a Gaussian for the numbers, a multinomial for each category.

A gap is left out of its row's likelihood. A noise component, if there is one, has the same density
everywhere, and so takes the rows that are far from every cluster.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.moments import Moments, Whitened
from algorithms.engine.number_rows import NumberRows
from algorithms.engine.parallel import bursts, parallel_map
from algorithms.mixed.rows import GAP, MixedRows
from algorithms.mixture.gaussians import Gaussians


@dataclass(frozen=True)
class Noise:
    weight: float
    extents: Floats  # (d,) the sides of the box that it fills


@dataclass(frozen=True)
class MixedMixture(Gaussians):
    shares: Floats  # (k, all levels) of each level within its column
    diagonal: bool
    noise: Noise | None

    def responsibilities(self, rows: MixedRows) -> Floats:
        """As (n, k). A row's fall short of 1 by the noise's share."""
        k, d = len(self.weights), rows.numbers.shape[1]
        if (self.means.shape, self.covariances.shape) != ((k, d), (k, d, d)):
            raise ValueError(f"The model is not one of {k} components in {d} columns of numbers.")
        found = np.empty((len(rows), k))

        def share(some: slice) -> None:
            found[some] = Blocks(rows.take(some), self.noise).posterior(self)[0].T

        parallel_map(share, list(bursts(len(rows), work_each=2000 * len(self.weights))))
        return found

    def keeping(self, order: Ints) -> Self:
        """With only the components in `order`, and order[j] now called j."""
        return replace(
            self,
            weights=self.weights[order] / self.weights[order].sum(),
            means=self.means[order],
            covariances=self.covariances[order],
            shares=self.shares[order],
        )


class Blocks:
    """Rows laid out for many E-steps."""

    def __init__(self, rows: MixedRows, noise: Noise | None) -> None:
        self.numbers = NumberRows(rows.numbers)
        self.indicators = rows.indicators() if rows.levels else None
        self._by_level: Any = None if self.indicators is None else self.indicators.T
        plain = not (rows.levels or noise or self.numbers.has_gaps)
        self._in_one_pass = self.numbers.complete if plain else None
        self.log_clustered, self.log_noise = 0.0, np.full(len(rows), -np.inf)
        if noise:
            log_volumes = np.einsum("ic,c->i", ~np.isnan(rows.numbers), np.log(noise.extents))
            log_volumes += np.einsum("ic,c->i", rows.codes != GAP, np.log(rows.levels))
            self.log_clustered = np.log1p(-noise.weight)
            self.log_noise = np.log(noise.weight) - self.log_clustered - log_volumes

    def expected(self, model: MixedMixture) -> tuple[Moments, Floats, float]:
        """The E-step: the numbers' moments, the levels' counts, and the log-likelihood."""
        whitened = model.whitened(model.diagonal)
        if self._in_one_pass:
            moments, log_likelihood = self._in_one_pass.expected(whitened)
            return moments, model.shares, log_likelihood
        responsibilities, log_likelihood = self._posterior(model, whitened)
        moments = self.numbers.moments(responsibilities, whitened)
        return moments, self.counts(responsibilities), log_likelihood

    def counts(self, responsibilities: Floats) -> Floats:
        if self.indicators is None:
            return np.empty((len(responsibilities), 0))
        return (self._by_level @ responsibilities.T).T

    def posterior(self, model: MixedMixture) -> tuple[Floats, float]:
        """The responsibilities, as (k, n), and the log-likelihood."""
        return self._posterior(model, model.whitened(model.diagonal))

    def _posterior(self, model: MixedMixture, whitened: Whitened) -> tuple[Floats, float]:
        joint = self.numbers.log_densities(whitened)
        if self.indicators is not None:
            joint += (self.indicators @ np.log(model.shares.T)).T
        peaks = np.maximum(joint.max(axis=0), self.log_noise)
        joint = np.exp(np.maximum(joint - peaks, -600))  # Subnormal numbers are slow.
        totals = joint.sum(axis=0) + np.exp(self.log_noise - peaks)
        return joint / totals, float((peaks + np.log(totals) + self.log_clustered).sum())
