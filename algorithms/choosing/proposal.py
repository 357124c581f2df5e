"""BIC proposes the components: as many Gaussians as it takes to describe the rows."""

from algorithms.arrays import Floats, count_distinct_rows
from algorithms.choosing.candidates import fit_shapes, lowest_bic
from algorithms.choosing.wild_rows import SMALLEST_CLUSTER
from algorithms.covariance import COVARIANCES
from algorithms.mixture import MixtureFit
from algorithms.parallel import parallel_map

FIRST_RUNGS = (1, 2, 3, 4, 5, 6, 8, 10)
HIGHER_RUNGS = (14, 20, 28, 40, 56, 80, 112)
TOL = 1e-4


def propose_components(X: Floats, seed: int) -> MixtureFit:
    """Climb a ladder of K, then bisect around the rung of lowest BIC."""
    most = count_distinct_rows(X, up_to=max(1, min(len(X) // 3, HIGHER_RUNGS[-1])))
    fits: dict[tuple[int, str], MixtureFit] = {}
    tried: set[int] = set()

    def fit(ks: list[int], shapes: tuple[str, ...] = COVARIANCES) -> None:
        found = parallel_map(lambda k: fit_shapes(X, k, seed, TOL, shapes), ks, work=X.size * 1000)
        fits.update(
            {(k, name): f for k, at in zip(ks, found, strict=True) for name, f in at.items()}
        )
        tried.update(ks)

    fit([k for k in FIRST_RUNGS if k <= most])
    fit(
        [k for k in HIGHER_RUNGS if k <= len(X) // (2 * SMALLEST_CLUSTER) and k <= most],
        ("shared",),
    )
    thorough = set(FIRST_RUNGS)
    while True:
        best = lowest_bic(fits.values())
        k = len(best.weights)
        below = max((j for j in tried if j < k), default=k)
        above = min((j for j in tried if j > k), default=k)
        wanted = {k, (below + k + 1) // 2, (k + above) // 2, below, above} - thorough
        if not wanted:
            return best
        fit(sorted(wanted))
        thorough |= wanted
