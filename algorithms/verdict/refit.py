"""A model that was found on a sample, carried on with more of the table."""

from dataclasses import replace

import numpy as np

from algorithms.mixed.em import MixedEM
from algorithms.mixed.model import MixedMixture, Noise
from algorithms.mixed.rows import MixedRows
from algorithms.verdict.columns import column_extents
from algorithms.verdict.sample import Sample
from algorithms.verdict.thresholds import THRESHOLDS

MOST_ROWS = 100_000


def noise_around(sample: Sample) -> Noise:
    extents = np.maximum(column_extents(sample.rows.numbers), np.sqrt(sample.blur) + 1e-9)
    return Noise(THRESHOLDS.noise_weight, THRESHOLDS.noise_extent * extents)


def refitted(
    model: MixedMixture,
    em: MixedEM,
    sample: Sample,
    table: MixedRows,
    seen: int = THRESHOLDS.sample_rows,
) -> MixedMixture:
    """One more round, if only the first `seen` rows were used. Noise absorbs the outliers."""
    if len(sample.counted) <= seen:
        return model
    rows = sample.projection.of(table.take(sample.counted[:MOST_ROWS]))
    wider = MixedEM(rows, em.covariance, em.shrinkage, noise_around(sample))
    moments, counts, _ = wider.blocks.expected(model)
    return replace(wider.m_step(moments, counts, None), noise=model.noise)
