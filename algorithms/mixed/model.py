"""A mixture as a product of blocks: a Gaussian for the numbers, a multinomial for each category.

A gap is left out of its row's likelihood. A noise component, if there is one, has the same density
everywhere, and so takes the rows that are far from every cluster.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.block_rows import BlockRows
from algorithms.engine.moments import MomentRows, Moments, Whitened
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
        sizes = self.means.shape, self.covariances.shape, self.shares.shape
        if sizes not in [((k, d), (k, height, d), (k, sum(rows.levels))) for height in (1, d)]:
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
        self.n, self.has_gaps = len(rows), bool(np.isnan(rows.numbers).any())
        log_clustered, log_noise = 0.0, np.full(self.n, -np.inf)
        if noise:
            log_volumes = np.einsum("ic,c->i", ~np.isnan(rows.numbers), np.log(noise.extents))
            log_volumes += np.einsum("ic,c->i", rows.codes != GAP, np.log(rows.levels))
            log_clustered = np.log1p(-noise.weight)
            log_noise = np.log(noise.weight) - log_clustered - log_volumes
        self._log_clustered = self.n * log_clustered
        self._rows = BlockRows(rows.numbers, rows.codes, np.array(rows.levels, np.int64), log_noise)
        plain = not (rows.levels or noise or self.has_gaps)
        self._in_one_pass = MomentRows(rows.numbers) if plain else None

    def expected(self, model: MixedMixture) -> tuple[Moments, Floats, float]:
        """The E-step: the numbers' moments, the levels' counts, and the log-likelihood."""
        whitened = model.whitened(model.diagonal)
        if self._in_one_pass:
            moments, log_likelihood = self._in_one_pass.expected(whitened)
            return moments, model.shares, log_likelihood
        log_shares = np.log(model.shares, order="C")
        moments, counts, log_likelihood = self._rows.expected(whitened, log_shares)
        return moments, counts, log_likelihood + self._log_clustered

    def given(self, responsibilities: Floats, gaps_from: Whitened) -> tuple[Moments, Floats]:
        return self._rows.given(responsibilities, gaps_from)

    def posterior(self, model: MixedMixture) -> tuple[Floats, float]:
        """The responsibilities, as (k, n), and the log-likelihood."""
        whitened, log_shares = model.whitened(model.diagonal), np.log(model.shares, order="C")
        shares, log_likelihood = self._rows.posterior(whitened, log_shares)
        return shares, log_likelihood + self._log_clustered
