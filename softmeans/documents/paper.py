"""The tables, the figure and the paragraph of a latent profile paper, in one file."""

from collections.abc import Sequence

from algorithms import MODEL_CODES, ScoredMixture
from softmeans.charts.palette import Legend
from softmeans.charts.profiles import profiles_film
from softmeans.documents.markup import aside, document, figure, table, tag
from softmeans.results import Analysis
from softmeans.results.paper.estimates import Estimates, estimates_table
from softmeans.results.paper.fits import NOTE, Ratios, fits_table
from softmeans.results.paper.paragraph import methods_paragraph


def paper(
    analysis: Analysis,
    legend: Legend,
    compared: Sequence[ScoredMixture],
    ratios: Ratios,
    estimates: Estimates,
) -> str:
    parts = [
        tag("h2", "Methods"),
        tag("p", methods_paragraph(analysis, compared, ratios, estimates)),
    ]
    if compared:
        in_order = sorted(compared, key=lambda fit: (MODEL_CODES.index(fit.covariance), fit.k))
        fits = fits_table(analysis.prepared, in_order, ratios).text
        parts += [tag("h2", "Fit indices"), table(fits, 2), aside(NOTE)]
    parts += [tag("h2", "Profiles"), figure(profiles_film(analysis, estimates, legend))]
    parts += [tag("h2", "Estimates"), aside("In brackets are 95% bootstrap intervals.")]
    parts += [table(estimates_table(analysis, estimates).text, 2)]
    return document(f"Latent profiles in {analysis.prepared.table.name}", parts)
