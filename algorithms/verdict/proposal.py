"""BIC proposes the components: as many Gaussians as it takes to describe the rows."""

from collections.abc import Collection

from algorithms.criteria.bic import ShapeFit, ShapeSearch, lowest_bic
from algorithms.engine.arrays import Floats, count_distinct_rows
from algorithms.engine.parallel import Progress, parallel_map
from algorithms.mixture.covariance import COVARIANCES
from algorithms.verdict.thresholds import THRESHOLDS

LOW_RUNGS = (1, 2, 3, 4, 6, 9)
HIGH_RUNGS = (14, 22, 36, 60, 100)
TOL = 3e-4


def propose_components(X: Floats, progress: Progress) -> ShapeFit:
    """Climb a ladder of K, then bisect around the rung of lowest BIC.

    Many clusters on a grid look like one flat cloud until K is near their number. So the high
    rungs are always tried, at first with only the cheapest shape.
    """
    most = count_distinct_rows(X, up_to=min(len(X) // THRESHOLDS.smallest_group, HIGH_RUNGS[-1]))
    ladder = {k for k in (*LOW_RUNGS, *HIGH_RUNGS, most) if k <= most}
    search = ShapeSearch(X, 0, TOL)

    def best_fits(ks: Collection[int], shapes: Collection[str]) -> list[ShapeFit]:
        found = parallel_map(lambda k: search.fits_at(k, shapes), sorted(ks), work=X.size * 1000)
        return [fit for fits in found for fit in fits.values()]

    tried = ladder & set(LOW_RUNGS)
    best = lowest_bic(best_fits(tried, COVARIANCES) + best_fits(ladder - tried, ["shared"]))
    while True:
        progress(len(tried) / (len(tried) + 5))
        k, known = best.k, ladder | tried
        below = max((j for j in known if j < k), default=k)
        above = min((j for j in known if j > k), default=k)
        wanted = {j for j in ladder if j <= k} | {(below + k + 1) // 2, (k + above) // 2}
        if k >= max(tried):
            wanted.add(above)
        if wanted <= tried:
            return best
        best = lowest_bic([best, *best_fits(wanted - tried, COVARIANCES)])
        tried |= wanted
