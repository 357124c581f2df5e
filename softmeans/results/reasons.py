"""Why these clusters were recommended, beside the runner-up."""

import numpy as np
import pandas as pd

from algorithms import Progress, Recommendation, reasons_for
from softmeans.results.analysis import Analysis, cluster
from softmeans.results.edited_model import Edited
from softmeans.results.methods import clusterer_for
from softmeans.results.methods.recommended import SOURCES
from softmeans.results.verdict_wording import explanation
from softmeans.tables.wording import counted

HOW_CHOSEN = (
    "Plain natural groups come first. Otherwise K goes by the silhouette, with a head start for "
    "the number of natural groups, and the method by BIC. Reproducibility is the part of its rows "
    "that a cluster keeps when they are resampled and clustered afresh."
)


def advice(analysis: Analysis) -> str:
    """The recommendation and its runner-up, in a sentence."""
    found = analysis.fit.recommendation
    rivals = [f" Runner-up: {rival.k}." for rival in found.candidates[1:]] if found else []
    return "".join([f"Recommended: {analysis.fit.summary}", *rivals])


def why_this_k(analysis: Analysis) -> str:
    k, natural = analysis.k, analysis.verdict.k
    found = _recommendation(analysis)
    if isinstance(analysis.fit.model, Edited) or "k" in clusterer_for(analysis.method).settings:
        groups = counted(natural, "natural group") if natural > 1 else "no natural groups"
        return f"K = {k} was set by hand. A search for valleys in the data finds {groups}."
    if not (found and found.candidates):
        return explanation(analysis.verdict, analysis.prepared)
    chosen, *rivals = found.candidates
    why = {
        "natural": "That many sizeable groups have plain valleys between them",
        "column": "One column has two values, and the others show no pattern",
    }.get(chosen.method, "Of the numbers tried, it best keeps like rows together and unlike apart")
    if chosen.method not in ("natural", "column") and k == natural:
        why += ", given a head start for matching the number of natural groups"
    return "".join([f"{why}.", *(f" The runner-up was {rival.k}." for rival in rivals)])


def reasons_table(analysis: Analysis, progress: Progress | None = None) -> pd.DataFrame:
    """As text. It is empty unless the method was chosen for the user."""
    if (found := _recommendation(analysis)) is None:
        return pd.DataFrame()
    ranked = zip(
        ("Chosen", "Runner-up"), found.candidates, reasons_for(found, progress), strict=False
    )
    return pd.DataFrame(
        {
            "Split": rank,
            "K": candidate.k,
            "From": SOURCES[candidate.method],
            "Reproducibility": f"{reasons.reproducibility:.0%}",
            "Smallest cluster": f"{reasons.smallest:.1%}",
            "Variance explained": f"{reasons.explained:.0%}",
        }
        for rank, candidate, reasons in ranked
    )


def has_reasons(analysis: Analysis) -> bool:
    recommends = clusterer_for(analysis.method).recommends
    return recommends and not isinstance(analysis.fit.model, Edited)


def _recommendation(analysis: Analysis) -> Recommendation | None:
    """A saved file lacks the rivals. They are sought again, and count if the choice is the same."""
    if not (analysis.saved_finding and has_reasons(analysis)):
        return analysis.fit.recommendation
    again = cluster(analysis.prepared, analysis.method).fit
    return again.recommendation if np.array_equal(again.labels, analysis.fit.labels) else None
