"""Why these clusters were recommended, beside the runner-up."""

import numpy as np
import pandas as pd

from algorithms import Progress, Recommendation, reasons_for
from softmeans.results.analysis import Analysis, cluster
from softmeans.results.methods.recommended import SOURCES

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
    reopened = analysis.saved_finding and analysis.method.name.startswith("recommended")
    return bool(analysis.fit.recommendation or reopened)


def _recommendation(analysis: Analysis) -> Recommendation | None:
    """A saved file lacks the rivals. They are sought again, and count if the choice is the same."""
    if analysis.fit.recommendation or not has_reasons(analysis):
        return analysis.fit.recommendation
    again = cluster(analysis.prepared, analysis.method).fit
    return again.recommendation if np.array_equal(again.labels, analysis.fit.labels) else None
