"""The natural groups as the verdict found them, however small, and even if there is only one."""

from dataclasses import dataclass

import numpy as np

from algorithms import Progress, reach_verdict
from algorithms.verdict.segmentation import Segmentation
from softmeans.results.methods.interface import Clusterer, Fit, Method
from softmeans.results.verdict_wording import caveats
from softmeans.results.verdicts import verdict_on
from softmeans.tables import Prepared
from softmeans.tables.wording import counted


@dataclass(frozen=True)
class Segments:
    segmentation: Segmentation

    def memberships(self, rows: Prepared) -> np.ndarray:
        return self.segmentation.memberships(rows.mixed())


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    verdict = verdict_on(prepared, method.k_max, progress)
    centers = prepared.means(verdict.labels, verdict.k)
    summary = f"{counted(verdict.k, 'cluster')} from the search for natural groups."
    notes = tuple(caveats(verdict, prepared))
    return Fit(Segments(verdict.model), verdict.labels, centers, summary, notes, verdict=verdict)


def relabel(prepared: Prepared, method: Method) -> np.ndarray:
    """K is chosen afresh, up to that of the clusters being tested."""
    return reach_verdict(prepared.mixed(), method.k).labels


CLUSTERER = Clusterer(
    "Natural groups",
    "Only the groups with a valley between them, which may be none: see Choose K.",
    fit,
    settings=("k_max",),
    probabilistic=True,
    relabel=relabel,
)
