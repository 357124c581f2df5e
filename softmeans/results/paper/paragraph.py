"""The methods paragraph: all that it takes to repeat an analysis."""

from collections.abc import Iterable, Iterator, Sequence

from algorithms import COVARIANCE_MODELS, ScoredMixture
from algorithms.inference.intervals import LEVEL, RESAMPLES
from algorithms.inference.likelihood_ratio import DRAWS, ENOUGH
from softmeans.results.analysis import Analysis
from softmeans.results.methods import clusterer_for
from softmeans.results.paper.estimates import Estimates
from softmeans.results.paper.fits import NOTATIONS, Ratios, in_own_units, own_fit
from softmeans.results.paper.preparation import preparation_of
from softmeans.tables.mixed import indicator_places, number_places
from softmeans.tables.wording import counted
from softmeans.version import VERSION

FREEDOMS = {"E": "equal", "V": "varying"}
INDICES = ("Log-likelihood", "AIC", "BIC", "ICL", "Entropy")


def methods_paragraph(
    analysis: Analysis,
    compared: Sequence[ScoredMixture] = (),
    ratios: Ratios | None = None,
    estimates: Estimates | None = None,
) -> str:
    """It speaks of a table of fits, of tests and of intervals only if it is given them."""
    clusterer, fit = clusterer_for(analysis.method), own_fit(analysis)
    sentences = [*preparation_of(analysis.prepared)]
    if fit:
        sentences += _on_model(analysis, fit)
    else:
        sentences.append(f"The result was {analysis.fit.summary}")
    sentences += [clusterer.procedure or f"The method was “{clusterer.title}”. {clusterer.about}"]
    if "width" in clusterer.settings:
        sentences.append(f"The kernel had {analysis.method.width:g} times its default width.")
    sentences += [*analysis.fit.notes, *_on_comparison(analysis, compared, ratios or {})]
    if fit:
        sentences.append(_on_indices(analysis, fit))
    if estimates:
        lost = RESAMPLES - estimates.resamples
        sentences.append(
            f"Intervals are {LEVEL:.0%} bias-corrected percentile intervals from {RESAMPLES} "
            "nonparametric bootstrap resamples, each refitted from the reported solution"
            + (f"; {lost} collapsed and were left out." if lost else ".")
        )
    version = f"The analysis used Softmeans {VERSION}, with seed {analysis.method.seed}."
    return " ".join([*sentences, version])


def model_in_words(code: str) -> str:
    model = COVARIANCE_MODELS[code]
    volume = f"{FREEDOMS[model.volume]} volume"
    if model.isotropic:
        return f"spherical, {volume}"
    shape = f"{FREEDOMS[model.shape]} shape"
    if model.diagonal:
        return f"diagonal, {volume}, {shape}"
    return f"{volume}, {shape}, {FREEDOMS[model.orientation]} orientation"


def _on_model(analysis: Analysis, fit: ScoredMixture) -> Iterator[str]:
    features, classes = analysis.prepared.features, counted(fit.k, "component")
    if not number_places(features):
        yield f"A latent class model with {classes} was fitted, with independent multinomials."
        return
    yield (
        f"A Gaussian mixture (latent profile model) with {classes} was fitted, with covariance "
        f"model {fit.covariance} in mclust's notation ({model_in_words(fit.covariance)})."
    )
    if indicator_places(features):
        yield "Within a component, each categorical column had an independent multinomial."


def _on_comparison(
    analysis: Analysis, compared: Sequence[ScoredMixture], ratios: Ratios
) -> Iterator[str]:
    if compared:
        best, codes = min(compared, key=lambda fit: fit.bic), {fit.covariance for fit in compared}
        most = max(fit.k for fit in compared)
        models = f", under {_in_order(codes)}" * bool(number_places(analysis.prepared.features))
        yield (
            f"Mixtures of 1 to {most} components were compared{models}. BIC was lowest for "
            f"{best.covariance} with {best.k}{', the most that were tried' * (best.k == most)}."
        )
    if ratios:
        yield (
            f"From K = 2 to {max(k for k, _ in ratios)}, each K was tested against K − 1 by the "
            f"bootstrap likelihood-ratio test, with {DRAWS} parametric draws, stopping early once "
            f"{ENOUGH} had matched the observed ratio."
        )


def _in_order(codes: Iterable[str]) -> str:
    return ", ".join(sorted(codes, key=list(COVARIANCE_MODELS).index))


def _on_indices(analysis: Analysis, fit: ScoredMixture) -> str:
    line = in_own_units(fit, analysis.prepared)
    likelihood, aic, bic, icl, entropy = (NOTATIONS[name](float(line[name])) for name in INDICES)
    return (
        f"The reported fit has a log-likelihood of {likelihood} in the columns' original units, "
        f"with {counted(fit.n_parameters, 'free parameter')} (AIC {aic}, BIC {bic}, ICL {icl}"
        f"{f', entropy {entropy}' if entropy else ''})."
    )
