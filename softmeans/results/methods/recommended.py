"""The default: K and the method are both chosen for the table."""

from dataclasses import replace

import numpy as np

from algorithms import Progress, recommend
from algorithms.engine.parallel import reporting, stage
from softmeans.results.methods import kmeans
from softmeans.results.methods.interface import Clusterer, Fit, Method
from softmeans.results.methods.verdict import Segments
from softmeans.results.verdict_wording import caveats, notes_on_unusual
from softmeans.results.verdicts import verdict_on
from softmeans.tables import Prepared
from softmeans.tables.wording import counted

SOURCES = {
    "natural": "the search for natural groups",
    "column": "one two-valued column",
    "classes": "a mixture of categories",
    "full": "a mixture of differing shapes",
    "tied": "a mixture with one shared shape",
    "shared": "a mixture of round shapes",
}


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    return fit_at(None, prepared, method, progress)


def fit_at(k: int | None, prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    with reporting(progress) as report:
        verdict = verdict_on(prepared, method.k_max, stage(report, 0, 0.6))
        found = recommend(prepared.mixed(), k, method.k_max, stage(report, 0.6, 1), verdict)
    if k and found.k < k:  # The rows that count are too alike, and k-means counts them all.
        return replace(kmeans.fit(prepared, method, progress), verdict=verdict)

    summary = "1 cluster."
    if found.candidates:
        ending = ", with K chosen by you" if k else ""
        source = SOURCES[found.candidates[0].method]
        summary = f"{counted(found.k, 'cluster')} from {source}{ending}."
    notes = *notes_on_unusual(found.labels), *caveats(verdict, prepared)
    model, centers = Segments(found.model), prepared.means(found.labels, found.k)
    return Fit(model, found.labels, centers, summary, notes, verdict=verdict, recommendation=found)


def relabel(prepared: Prepared, method: Method) -> np.ndarray:
    """The method is chosen afresh. Unusual rows count as one more cluster."""
    return recommend(prepared.mixed(), method.k).labels + 1


CLUSTERER = Clusterer(
    "Recommended",
    "K and the method are chosen for this table.",
    fit,
    settings=("k_max",),
    probabilistic=True,
    recommends=True,
    procedure=(
        "Mixtures of several covariance models, with shrinkage and a noise component, were fitted "
        "from fixed starts. The model was chosen by BIC, and K, unless it was given, by a test for "
        "valleys of density and by the silhouette."
    ),
    resamples=10,
    relabel=relabel,
)
