"""How the columns that took no part in the clustering describe the clusters."""

import numpy as np
import pandas as pd

from algorithms import cross_counts
from softmeans.results.analysis import Analysis
from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.reading.exclusions import category_columns
from softmeans.tables.recipe import MOST_COLUMNS
from softmeans.tables.wording import rounded

NOTABLE = 0.15  # above the level's overall share
NOTABLE_SDS = 0.5
BEYOND_CHANCE = 3.5  # standard errors, since there are many levels to choose from


def leanings_of(analysis: Analysis) -> list[str]:
    table, recipe = analysis.prepared.table, analysis.prepared.recipe
    unused = {*recipe.columns, *recipe.ignored, *recipe.identifiers}
    free = [
        name for name in (*table.features[:MOST_COLUMNS], *recipe.described) if name not in unused
    ]
    numbers = [name for name in free if column_kind(table.frame[name]) == "number"]
    categories = [
        name for name in category_columns(table.frame, table.excluded) if name not in unused
    ]
    categories += [name for name in numbers if name in recipe.categories]
    amounts = [name for name in numbers if name not in (*categories, *dict(recipe.cycles))]
    pairs = zip(_of_categories(analysis, categories), _of_amounts(analysis, amounts), strict=True)
    return [" ".join(filter(None, pair)) for pair in pairs]


def _of_amounts(analysis: Analysis, names: list[str]) -> list[str]:
    """For each cluster, a sentence on the mean that lies furthest from the overall one, or ""."""
    prepared, labels = analysis.prepared, analysis.fit.labels
    sentences, best = [""] * analysis.k, np.full(analysis.k, NOTABLE_SDS)
    for name in names:
        values = numbers_in(prepared.table.frame[name], prepared.recipe.codes_in(name))[
            prepared.rows
        ]
        known = ~np.isnan(values) & (labels >= 0)
        if not known.any() or not (spread := values[known].std()):
            continue
        sizes, overall = np.bincount(labels[known], minlength=analysis.k), values[known].mean()
        excess = np.bincount(labels[known], values[known] - overall, analysis.k) / np.maximum(
            sizes, 1
        )
        sds = np.abs(excess) / spread
        for i in np.flatnonzero((sds > best) & (sds * np.sqrt(sizes) > BEYOND_CHANCE)):
            here, there = (rounded(mean, excess[i]) for mean in (overall + excess[i], overall))
            best[i], sentences[i] = sds[i], f"Its {name} averages {here}, against {there} overall."
    return sentences


def _of_categories(analysis: Analysis, names: list[str]) -> list[str]:
    """For each cluster, a sentence on the level that is most over-represented in it, or ""."""
    prepared, labels = analysis.prepared, analysis.fit.labels
    frame = prepared.table.frame
    sentences, best = [""] * analysis.k, np.full(analysis.k, NOTABLE)
    for name in names:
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
