"""The table of fits, with log-likelihoods in the data's own units."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from algorithms import LikelihoodRatio, ScoredMixture
from softmeans.results.analysis import Analysis
from softmeans.results.describing.notation import fixed, percentage
from softmeans.results.mixed_mixture import scored_again
from softmeans.results.shown import ShownTable
from softmeans.tables import Prepared

Ratios = Mapping[tuple[int, str], LikelihoodRatio]  # of each K and model, against K − 1

NOTE = (
    "Lower AIC, BIC and ICL are better; mclust prints the last two with the opposite sign. Entropy "
    "near 1 means that rows fall clearly into one class. Fits that collapsed are left out."
)
TEST = "BLRT p"
NOTATIONS = {
    **dict.fromkeys(["Log-likelihood", "AIC", "BIC", "ICL"], partial(fixed, decimals=1)),
    "Entropy": partial(fixed, decimals=3),
    "Smallest class": partial(percentage, decimals=1),
    TEST: partial(fixed, decimals=2),
}


def fits_table(prepared: Prepared, fits: Sequence[ScoredMixture], ratios: Ratios) -> ShownTable:
    values = pd.DataFrame([in_own_units(fit, prepared) for fit in fits])
    keys = [(fit.k, fit.covariance) for fit in fits]
    if ratios:
        values[TEST] = [ratios[key].p_value if key in ratios else np.nan for key in keys]
    text = values.assign(**{n: values[n].map(NOTATIONS[n]) for n in NOTATIONS if n in values})
    if not all(converged := [fit.converged for fit in fits]):
        values["Converged"] = text["Converged"] = np.where(converged, "yes", "no")
    return ShownTable(values, text, keys=keys)


def in_own_units(fit: ScoredMixture, prepared: Prepared) -> dict[str, float | str]:
    shift = prepared.log_jacobian
    return {
        "K": fit.k,
        "Model": fit.covariance,
        "Log-likelihood": fit.log_likelihood + shift,
        "Parameters": fit.n_parameters,
        "AIC": fit.aic - 2 * shift,
        "BIC": fit.bic - 2 * shift,
        "ICL": fit.icl - 2 * shift,
        "Entropy": fit.entropy,
        "Smallest class": fit.smallest,
    }


def own_fit(analysis: Analysis) -> ScoredMixture | None:
    """If its clusters are the components of a mixture fitted by maximum likelihood."""
    if model := analysis.fit.gaussians:
        return scored_again(model, analysis.method.covariance, analysis.prepared)
    return None
