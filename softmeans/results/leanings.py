"""How the categories that took no part in the clustering describe the clusters."""

import numpy as np
import pandas as pd

from algorithms import cross_counts
from softmeans.results.analysis import Analysis
from softmeans.tables.reading.exclusions import category_columns

NOTABLE = 0.15  # above the level's overall share
BEYOND_CHANCE = 3.5  # standard errors, since there are many levels to choose from


def category_leanings(analysis: Analysis) -> list[str]:
    """For each cluster, a sentence on the level that is most over-represented in it, or ""."""
    prepared, labels = analysis.prepared, analysis.fit.labels
    frame = prepared.table.frame
    sentences, best = [""] * analysis.k, np.full(analysis.k, NOTABLE)
    for name in category_columns(frame, prepared.table.excluded):
        if name in prepared.recipe.columns:
            continue
        codes, levels = pd.factorize(frame[name].iloc[prepared.rows])
        if not (both := (codes >= 0) & (labels >= 0)).any():
            continue
        counts = cross_counts(labels[both], codes[both], (analysis.k, len(levels)))
        sizes = np.maximum(counts.sum(axis=1, keepdims=True), 1)
        shares, overall = counts / sizes, counts.sum(axis=0) / counts.sum()
        excess = shares - overall
        excess[excess < BEYOND_CHANCE * np.sqrt(overall * (1 - overall) / sizes)] = 0
        for i, j in enumerate(excess.argmax(axis=1)):
            if excess[i, j] > best[i]:
                best[i] = excess[i, j]
                here, there = f"{shares[i, j]:.0%}", f"{overall[j]:.0%}"
                sentences[i] = f"{here} have {name} = {levels[j]}, against {there} overall."
    return sentences
