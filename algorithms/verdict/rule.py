"""The rule: BIC proposes Gaussians, and those with no valley between them are one group."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.criteria.bic import ShapeFit
from algorithms.engine.arrays import Floats, Ints, check_count
from algorithms.engine.blas import one_blas_thread
from algorithms.engine.parallel import Progress, reporting, stage
from algorithms.kmeans.numbering import cross_counts
from algorithms.mixed.em import MixedEM, Shrinkage
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.covariance import COVARIANCE_MODELS
from algorithms.verdict.background import find_background
from algorithms.verdict.borders import neighbours, valley_between
from algorithms.verdict.firmness import firmness_of, structure_of
from algorithms.verdict.islands import find_islands
from algorithms.verdict.merging import Merger, group_components
from algorithms.verdict.proposal import propose_components
from algorithms.verdict.refit import refitted
from algorithms.verdict.sample import Sample, draw_sample
from algorithms.verdict.segmentation import Segmentation
from algorithms.verdict.thresholds import THRESHOLDS
from algorithms.verdict.unimodal import unimodal_log_likelihood


@dataclass(frozen=True)
class Verdict:
    model: Segmentation
    labels: Ints
    """For all rows, with the groups numbered by size."""
    evidence: Sample | None
    """The rows that the number of groups was chosen on."""
    _: KW_ONLY
    structure: str = "none"
    """One of "separate", "overlapping" and "none"."""
    firmness: str = "tentative"
    """One of "firm", "likely" and "tentative"."""
    runner_up: int | None = None
    capped: bool = False
    """Whether groups were joined only to keep within `k_max`."""
    curved: bool = False
    """Whether a group is hollow or bent, like a ring."""
    only_split: int | None = None
    """A column of two values, beside which the others are one Gaussian cloud."""

    @property
    def k(self) -> int:
        """1 means no clusters."""
        return self.model.k

    @property
    def firmness_in_words(self) -> str:
        return "likely, not certain" if self.firmness == "likely" else self.firmness

    @property
    def explanation(self) -> str:
        """The fields above, in one sentence."""
        if self.curved:
            count = "no count of clusters" if self.k == 1 else f"its count of {self.k} clusters"
            trust = "is reliable" if self.k == 1 else "is tentative"
            return f"The data has curved or hollow shapes, so {count} {trust}."
        if self.only_split is not None:
            return f"The only split is column {self.only_split + 1}, which takes just two values."
        finding = f"The data has {self.k} {self.structure} clusters"
        if self.k == 1:
            finding = "There is no evidence of clusters in this data"
        rival = "no clusters at all" if self.runner_up == 1 else f"{self.runner_up} clusters"
        ending = f": the runner-up is {rival}." if self.runner_up else "."
        return f"{finding}, and that verdict is {self.firmness_in_words}{ending}"

    def structure_of(self, labels: Ints) -> str:
        """Whether other segments of the same rows are natural groups. A label of −1 is left out.

        They are if they keep these groups whole, or if nearly all their borders lie in valleys.
        """
        placed, k = labels >= 0, int(labels.max()) + 1
        if self.evidence is None or min(self.k, k) <= 1:
            return "none"
        counts = cross_counts(self.labels[placed], labels[placed], (self.k, k))
        whole = counts.max(axis=1).sum() >= THRESHOLDS.kept_whole * counts.sum()
        if whole and len(set(counts.argmax(axis=1))) == k:
            return self.structure
        kept, sampled = _sizable(labels[self.evidence.positions])
        X = self.evidence.smooth[kept]
        real = [
            valley_between(X[sampled == a], X[sampled == b]).evidence > THRESHOLDS.valley_evidence
            for a, b in (neighbours(X, sampled) if len(X) else [])
        ]
        return "overlapping" if real and np.mean(real) >= THRESHOLDS.real_borders else "none"


def reach_verdict(
    X: ArrayLike | MixedRows, k_max: int | None = None, progress: Progress | None = None
) -> Verdict:
    """Count the natural groups in a sample, then label every row."""
    table = MixedRows.of(X)
    if k_max is not None:
        check_count(k_max, "k_max")
    with reporting(progress) as report, one_blas_thread():
        report(0.03)
        sample = draw_sample(table)
        report(0.3)
        if sample is None or len(sample.rows) < 2 * THRESHOLDS.smallest_group:
            return Verdict(Segmentation(), np.zeros(len(table), np.int64), sample)
        return _decide(table, sample, k_max, stage(report, 0.3, 1))


def _decide(table: MixedRows, sample: Sample, k_max: int | None, progress: Progress) -> Verdict:
    fit = propose_components(sample.smooth, stage(progress, 0, 0.6))
    progress(0.6)
    islands, hollow = find_islands(sample.smooth)
    pieces = islands * fit.k + fit.labels
    kept, components = _sizable(np.where(find_background(fit.model)[fit.labels], -1, pieces))
    island_of = np.zeros(components.max() + 1, np.int64)
    island_of[components] = islands[kept]
    merger = Merger(sample.smooth[kept], components, island_of, hollow)
    grouping = group_components(merger, _beats_one_cloud(sample, fit), k_max)

    progress(0.8)
    model = Segmentation()
    if grouping.group_of.any():
        mixture = _mixture_of(sample.take(kept), components, fit.covariance, table)
        model = Segmentation(sample.projection, mixture, grouping.group_of)
    model, labels = model.numbered_by_size(table)
    two_valued = _two_valued_columns(sample, table)
    all_seen = not (two_valued or sample.rows.levels)
    firmness, runner_up = firmness_of(grouping, len(components), all_seen)
    capped = grouping.found > model.k == k_max
    return Verdict(
        model,
        labels,
        sample,
        structure=structure_of(grouping) if model.k > 1 else "none",
        firmness=firmness,
        runner_up=runner_up if runner_up != model.k else None,
        capped=capped,
        curved=grouping.curved and not capped,
        only_split=two_valued[0]
        if len(two_valued) == grouping.found == 1 and len(sample.rows.levels) <= 1
        else None,
    )


def _sizable(labels: Ints) -> tuple[np.ndarray, Ints]:
    """The rows of the labels that are common enough to be groups, and those labels renumbered."""
    _, inverse, counts = np.unique(labels, return_inverse=True, return_counts=True)
    kept = (counts[inverse] >= min(THRESHOLDS.smallest_group, max(counts.max(), 2))) & (labels >= 0)
    return kept, np.unique(labels[kept], return_inverse=True)[1]


def _beats_one_cloud(sample: Sample, fit: ShapeFit) -> bool:
    """Gaussians also tile a flat or skewed cloud, but then a density with one mode fits as well."""
    X = sample.smooth
    n, d = X.shape

    def bic_along(columns: Floats, parameters: float) -> float:
        return -2 * sum(map(unimodal_log_likelihood, columns.T)) + parameters * np.log(n)

    if fit.k == 1:
        return False
    axes = np.linalg.eigh(np.atleast_2d(np.cov(X.T))).eigenvectors
    return bool(fit.bic < min(bic_along(X, 2 * d), bic_along(X @ axes, d * (d + 3) / 2)))


def _mixture_of(
    sample: Sample, components: Ints, covariance: str, table: MixedRows
) -> MixedMixture:
    """The components again, for the columns as they really are."""
    shrinkage = Shrinkage(rows_per_column=0.5, blur=sample.blur, rows_per_level=1)
    em = MixedEM(sample.rows, COVARIANCE_MODELS[covariance], shrinkage)
    model = em.run(em.from_labels(components, components.max() + 1), 1, tol=0).last
    return refitted(model, em, sample, table)


def _two_valued_columns(sample: Sample, table: MixedRows) -> list[int]:
    """Those whose rarer value is more than a rare flag, counting numbers and then categories."""
    projection, rows, found = sample.projection, table.take(sample.positions), []
    for c in (*projection.numbers, *(projection.shape[0] + projection.categories)):
        values = rows.column(c)
        counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
        if len(counts) == 2 and counts.min() >= THRESHOLDS.rare_flag * len(rows):
            found.append(int(c))
    return found
