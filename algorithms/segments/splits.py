"""The candidates at one K: each start, refined by a round of EM with each shape."""

from dataclasses import dataclass

import numpy as np

from algorithms.engine.arrays import Ints
from algorithms.mixed.em import MixedEM, Shrinkage
from algorithms.mixed.model import MixedMixture
from algorithms.mixture.covariance import COVARIANCE_MODELS
from algorithms.verdict.sample import Sample
from algorithms.verdict.thresholds import THRESHOLDS

SHAPES = ("tied", "full", "shared")


@dataclass(frozen=True)
class Split:
    start: str
    shape: str
    mixture: MixedMixture
    labels: Ints  # of the sample
    bic: float

    @property
    def smallest(self) -> int:
        return int(np.bincount(self.labels, minlength=len(self.mixture.weights)).min())


def refiner(sample: Sample, shape: str) -> MixedEM:
    shrinkage = Shrinkage(1, THRESHOLDS.ridge, sample.blur, 1)
    return MixedEM(sample.rows, COVARIANCE_MODELS[shape], shrinkage)


def refined(em: MixedEM, shape: str, start: str, labels: Ints, k: int) -> Split:
    """One round only: more would drift from compact segments towards a better density."""
    mixture = em.run(em.from_labels(labels, k), 1, tol=0).last
    return Split(start, shape, mixture, em.blocks.posterior(mixture)[0].argmax(0), em.bic(mixture))


def splits_at(sample: Sample, starts: dict[str, Ints], k: int, least: int) -> list[Split]:
    """The best first: by BIC, among those whose every segment has `least` rows."""
    splits = []
    for shape in SHAPES if sample.rows.numbers.size else SHAPES[:1]:
        em = refiner(sample, shape)
        splits += [refined(em, shape, name, labels, k) for name, labels in starts.items()]
    return sorted(splits, key=lambda split: (-min(split.smallest, least), round(split.bic, 3)))
