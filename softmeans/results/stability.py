"""Whether each cluster comes back when its own method is run on resampled rows."""

from dataclasses import replace

import numpy as np

from algorithms import Progress, stability
from softmeans.results.analysis import Analysis
from softmeans.results.methods import clusterer_for


def overlaps(analysis: Analysis, progress: Progress | None = None) -> np.ndarray:
    """Each cluster's mean Jaccard overlap with its match. One with no rows scores 0."""
    placed, clusterer = np.flatnonzero(analysis.fit.labels >= 0), clusterer_for(analysis.method)
    prepared = analysis.prepared.subset(placed)

    def recluster(rows: np.ndarray, k: int) -> np.ndarray:
        resample, method = prepared.subset(rows), replace(analysis.method, k=k)
        if clusterer.relabel:
            return clusterer.relabel(resample, method)
        return clusterer.fit(resample, method, None).labels

    labels = analysis.fit.labels[placed]
    scores = stability(prepared.X, labels, recluster, clusterer.resamples, progress=progress)
    return np.pad(scores, (0, analysis.k - len(scores)))
