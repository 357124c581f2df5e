"""Latent profiles: the very mixture that the table of fits lists for a K and a model."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from algorithms import MixtureComparison, Progress
from algorithms.inference.starts import PARTITIONS, SPLITS, TOL, TRIAL_ITERATIONS
from softmeans.results.methods import mixture
from softmeans.results.methods.interface import Fit, Method
from softmeans.results.mixed_mixture import fit_from_table
from softmeans.tables import Prepared, TableError
from softmeans.tables.mixed import number_places

MOST_NUMBERS = 200  # columns
NOT_IN_TABLE = (
    "The table of fits has no sound fit of this K and model, so this one is from the Mixture "
    "method's own search."
)

_known: WeakKeyDictionary[Prepared, dict[int, MixtureComparison]] = WeakKeyDictionary()


def comparison_on(prepared: Prepared, seed: int = 0) -> MixtureComparison:
    if (count := len(number_places(prepared.features))) > MOST_NUMBERS:
        raise TableError(
            f"The table of fits takes up to {MOST_NUMBERS} columns of numbers, and this data has "
            f"{count:,}. Switch some off on the Data page."
        )
    by_seed = _known.setdefault(prepared, {})
    if seed not in by_seed:
        by_seed[seed] = MixtureComparison(prepared.mixed(), seed)
    return by_seed[seed]


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    comparison = comparison_on(prepared, method.seed)
    found = comparison.fits(method.k, [method.covariance], progress, k_min=method.k)
    if not found:
        searched = mixture.fit(prepared, method, progress)
        return replace(searched, notes=(NOT_IN_TABLE, *searched.notes))
    return mixture.fit_of(fit_from_table(found[0], prepared), prepared, method)


CLUSTERER = replace(
    mixture.CLUSTERER,
    title="Latent profiles",
    about="A mixture from the table of fits, under “For a paper”.",
    fit=fit,
    procedure=(
        "Parameters were estimated by maximum likelihood with EM. Each fit was started from "
        f"{PARTITIONS} k-means partitions, from the best simpler model nested in it, and from up "
        f"to {SPLITS} splits of the fit with one component fewer. After {TRIAL_ITERATIONS} "
        "iterations the likeliest start that had not collapsed ran on, until the log-likelihood "
        f"gained less than {TOL:f} a row."
    ),
)
