"""What Results says of a clustering, remembered and shown as it progresses."""

from algorithms import LikelihoodRatio, ScoredMixture, likelihood_ratio_test
from algorithms.engine.parallel import reporting
from softmeans.results import Analysis, describe, rules_for
from softmeans.results.describing.measures import Measure, measures_of
from softmeans.results.describing.rules import Rule
from softmeans.results.methods.profiles import comparison_on
from softmeans.results.paper.estimates import Estimates, estimates_of
from softmeans.results.paper.fits import own_fit
from softmeans.tables import Prepared
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy


@remembered(2)
def measures(found: Analysis) -> tuple[Measure, ...]:
    with busy("Summing up the columns…") as progress, reporting(progress):
        return measures_of(found)


@remembered(2)
def sentences(found: Analysis) -> tuple[str, ...]:
    measures(found)
    return describe(found)


@remembered(2)
def rules(found: Analysis) -> list[Rule | None]:
    with busy("Looking for rules…") as progress:
        return rules_for(found, progress)


@remembered(60)
def mixtures(prepared: Prepared, k: int, models: tuple[str, ...]) -> list[ScoredMixture]:
    with busy(f"Fitting K = {k}…") as progress:
        return comparison_on(prepared).fits(k, models, progress, k_min=k)


@remembered(60)
def ratio_test(prepared: Prepared, fewer: ScoredMixture) -> LikelihoodRatio:
    with busy(f"Testing K = {fewer.k + 1}…") as progress:
        return likelihood_ratio_test(comparison_on(prepared).rows, fewer, progress=progress)


@remembered(2)
def mixture_of(found: Analysis) -> ScoredMixture | None:
    return own_fit(found)


@remembered(4)
def estimates(found: Analysis, fit: ScoredMixture) -> Estimates:
    with busy("Resampling…") as progress:
        return estimates_of(found, fit, progress)
