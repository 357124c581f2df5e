"""The pages' main films, from remembered fits."""

import numpy as np

import algorithms
from algorithms import KMeansFit
from algorithms.engine.parallel import reporting
from softmeans.charts.arithmetic.em import em_worked
from softmeans.charts.arithmetic.lloyd import Tally, lloyd_worked, tallies
from softmeans.charts.arithmetic.sheet import Worked
from softmeans.charts.arithmetic.temperature import temperature_worked
from softmeans.charts.criteria import criteria_film
from softmeans.charts.em import em_run
from softmeans.charts.film import Film
from softmeans.charts.kernel import kernel_film
from softmeans.charts.lloyd import lloyd_run, restarts_film
from softmeans.charts.palette import Legend
from softmeans.charts.runs import RunFrames
from softmeans.charts.temperature import dial_variances, neighbouring_pairs, temperature_film
from softmeans.charts.versus import versus_runs
from softmeans.charts.view import View
from softmeans.tables import Prepared
from softmeans.ui.work import fits
from softmeans.ui.work.fits import Start
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy

RESTARTS = 8


@remembered(1)
def unclustered(view: View) -> Film:
    return Film(
        "Data", [view.panel(view.cloud([None], Legend.plain(1)))], key=view.note, height=470
    )


@remembered(2)
def lloyd(view: View, start: Start) -> RunFrames:
    fit = _lloyd_fit(view.prepared, start)
    best = fits.best_kmeans(view.prepared, start.k).inertia
    return lloyd_run(view, fit, start.legend(view.prepared, fit.labels), best)


@remembered(2)
def em(view: View, start: Start, covariance: str) -> RunFrames:
    fit = fits.em_from(view.prepared, start.k, covariance, start.centers)
    legend = start.legend(view.prepared, fit.labels)
    with busy("Painting…") as progress, reporting(progress):
        return em_run(view, fit, legend)


@remembered(1)
def versus(view: View, start: Start, covariance: str) -> list[RunFrames]:
    prepared = view.prepared
    hard = _lloyd_fit(prepared, start)
    soft = fits.em_from(prepared, start.k, covariance, tuple(map(tuple, hard.steps[0].centers)))
    best = fits.best_kmeans(prepared, start.k).inertia
    return versus_runs(view, hard, soft, start.legend(prepared, hard.labels), best)


@remembered(1)
def restarts(view: View, k: int, rule: str, seeds: range) -> Film:
    prepared = view.prepared
    runs = [fits.lloyd_from(prepared, fits.seeded_centers(prepared, k, rule, s)) for s in seeds]
    return restarts_film(view, runs, [fits.legend_for(prepared, k, fit.labels) for fit in runs])


@remembered(2)
def kernel(view: View, k: int, width: float, seed: int) -> Film:
    fit = fits.kernel_kmeans(view.prepared, k, width, seed)
    return kernel_film(view, fit, fits.legend_for(view.prepared, k, fit.labels))


@remembered(2)
def temperature(view: View, k: int, refitted: bool, pair: tuple[int, int]) -> Film:
    variances, means, critical = _dial(view.prepared, k, refitted)
    with busy("Painting…") as progress, reporting(progress):
        return temperature_film(view, variances, means, pair, critical)


@remembered(2)
def _dial(prepared: Prepared, k: int, refitted: bool) -> tuple[np.ndarray, np.ndarray, float]:
    """Its variances, its means and the critical variance."""
    best, critical = fits.best_kmeans(prepared, k), algorithms.critical_variance(prepared.X)
    variances = dial_variances(best.inertia / prepared.X.size, critical)
    return variances, _annealed(prepared, k, variances) if refitted else best.centers, critical


@remembered(2)
def lloyd_arithmetic(view: View, start: Start, row: int) -> Worked:
    return lloyd_worked(view, *_tallied(view.prepared, start), lloyd(view, start).steps, row)


@remembered(1)
def _tallied(prepared: Prepared, start: Start) -> tuple[KMeansFit, list[Tally]]:
    fit = _lloyd_fit(prepared, start)
    fit = fit.renumbered(start.legend(prepared, fit.labels).order)
    with busy("Adding up the rows…") as progress, reporting(progress):
        return fit, tallies(prepared.X, fit)


@remembered(2)
def em_arithmetic(view: View, start: Start, covariance: str, row: int) -> Worked:
    fit = fits.em_from(view.prepared, start.k, covariance, start.centers)
    fit = fit.renumbered(start.legend(view.prepared, fit.labels).order)
    return em_worked(view, fit, em(view, start, covariance).steps, row)


@remembered(2)
def temperature_arithmetic(view: View, k: int, refitted: bool, row: int) -> Worked:
    variances, means, _ = _dial(view.prepared, k, refitted)
    path = np.broadcast_to(means, (len(variances), *means.shape[-2:]))
    return temperature_worked(view, variances, path, row)


@remembered(2)
def criteria(view: View, search: fits.Search, twin: str) -> Film:
    noise = None if twin == "none" else _noise_twin(view.prepared, search, twin)
    return criteria_film(view, fits.k_choice(view.prepared, search), noise)


@remembered(3)
def _noise_twin(prepared: Prepared, search: fits.Search, kind: str) -> algorithms.Curves:
    k_max = len(fits.k_choice(prepared, search).inertia)
    with busy("Testing the noise twin…") as progress:
        return algorithms.noise_twin(
            prepared.X, k_max, kind, reference=search.reference, progress=progress
        )


def center_pairs(prepared: Prepared, k: int) -> list[tuple[int, int]]:
    return neighbouring_pairs(fits.best_kmeans(prepared, k).centers)


def _annealed(prepared: Prepared, k: int, variances: np.ndarray) -> np.ndarray:
    with busy("Annealing…") as progress:
        path = algorithms.anneal(prepared.X, k, variances[::-1], progress=progress)[::-1]
    legend = fits.legend_for(prepared, k, algorithms.nearest_center(prepared.X, path[0]))
    return path[:, legend.order]


def _lloyd_fit(prepared: Prepared, start: Start) -> KMeansFit:
    if start.centers is None:
        return fits.best_kmeans(prepared, start.k)
    return fits.lloyd_from(prepared, start.centers)
