"""Always a split: the natural groups if they are plain, and otherwise the cut that holds best."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.criteria.silhouette import silhouettes
from algorithms.engine.arrays import Ints, check_count, count_distinct_rows
from algorithms.engine.blas import one_blas_thread
from algorithms.engine.parallel import Progress, parallel_map, reporting, stage
from algorithms.mixed.rows import MixedRows
from algorithms.segments.splits import Split, refiner, splits_at
from algorithms.segments.starts import Starts
from algorithms.segments.strays import least_rows, without_strays
from algorithms.verdict.refit import noise_around, refitted
from algorithms.verdict.rule import Verdict, reach_verdict
from algorithms.verdict.sample import Sample
from algorithms.verdict.segmentation import Segmentation
from algorithms.verdict.thresholds import THRESHOLDS


@dataclass(frozen=True)
class Candidate:
    k: int
    method: str
    """A mixture's covariance model, or "classes" (of categories alone), "natural" or "column"."""
    labels: Ints
    """Of the recommendation's sample."""


@dataclass(frozen=True)
class Recommendation:
    model: Segmentation
    labels: Ints
    """For all rows, with the segments numbered by size. An unusual row has −1."""
    verdict: Verdict
    sample: Sample | None = None
    candidates: tuple[Candidate, ...] = ()
    """The chosen one, then any runner-up. There is none if the rows do not differ."""

    @property
    def k(self) -> int:
        return self.model.k


def recommend(
    X: ArrayLike | MixedRows,
    k: int | None = None,
    k_max: int | None = None,
    progress: Progress | None = None,
    verdict: Verdict | None = None,
) -> Recommendation:
    """Choose the method, and K unless it is given. K comes out less if the rows allow no more.

    Pass the `verdict` on the same rows if it has already been reached.
    """
    table = MixedRows.of(X)
    if k is not None:
        check_count(k, "K")
    with reporting(progress) as report, one_blas_thread():
        verdict = verdict or reach_verdict(table, k_max, stage(report, 0, 0.6))
        if verdict.evidence is None or 1 in (k, k_max):
            return Recommendation(Segmentation(), np.zeros(len(table), np.int64), verdict)
        chooser = _Chooser(table, verdict, verdict.evidence)
        report(0.65)
        options = chooser.with_k(k) if k else chooser.with_any_k(k_max)
        report(0.9)
        model, labels = chooser.model_of(options[0]).numbered_by_size(table)
    candidates = tuple(chooser.summary_of(option) for option in options[:2])
    return Recommendation(model, labels, verdict, chooser.sample, candidates)


Option = Split | Segmentation  # a cut, or the natural groups


class _Chooser:
    def __init__(self, table: MixedRows, verdict: Verdict, evidence: Sample) -> None:
        self.table, self.verdict, self.evidence = table, verdict, evidence
        groups = verdict.labels[evidence.positions]
        sizable = np.bincount(groups) >= least_rows(len(groups), THRESHOLDS.least_group_share)
        sizable |= not sizable.any()
        self.natural = verdict.model.keeping(np.flatnonzero(sizable))
        sample = evidence.take(np.flatnonzero(sizable[groups])[: THRESHOLDS.ranked_rows])
        self.least = least_rows(len(sample.points), THRESHOLDS.least_cut_share)
        self.sample = without_strays(sample, self.least)
        self.groups = self.natural.memberships(table.take(self.sample.positions)).argmax(axis=1)
        plain = verdict.structure == "separate" or verdict.firmness == "firm" or verdict.curved
        self.plain: list[Option] = [self.natural] if plain and self.natural.k > 1 else []

    def with_k(self, k: int) -> list[Option]:
        plain = self.plain if self.natural.k == k else []
        k = count_distinct_rows(self.sample.points, k)
        best, *others = self._splits(Starts(self.sample.points, k), k)
        return [*plain, best, *(split for split in others if split.shape != best.shape)]

    def with_any_k(self, k_max: int | None) -> list[Option]:
        points = self.sample.points
        most = min(k_max or THRESHOLDS.most_segments, THRESHOLDS.most_segments)
        most = count_distinct_rows(points, max(2, min(most, len(points) // max(self.least, 2))))
        ks = sorted({*range(2, most + 1), count_distinct_rows(points, self.natural.k)} - {1})
        if not ks:
            return self.with_k(1)
        starts = Starts(points, ks[-1])
        options = self.plain or self._only_split()
        taken = {self.summary_of(option).k for option in options}
        for k in self._ranked(starts, ks):
            if k in taken or len(options) == 2:
                continue
            if (split := self._splits(starts, k)[0]).smallest >= self.least:
                options = [*options, split]
            elif k == self.natural.k > THRESHOLDS.most_segments:
                options = [*options, self.natural]  # Of so many, some are bound to be small.
        return options or [self._splits(starts, 2)[0]]

    def _ranked(self, starts: Starts, ks: list[int]) -> list[int]:
        """By the silhouette of k-means, with a head start for the number of natural groups."""
        work = starts.points.size * 1000
        partitions = parallel_map(lambda k: starts.labels("kmeans", k), ks, work=work)
        scores = silhouettes(starts.points, partitions).mean(axis=1)
        scores += THRESHOLDS.natural_head_start * (np.array(ks) == self.natural.k)
        return [ks[i] for i in np.argsort(-scores.round(6), kind="stable")]

    def _splits(self, starts: Starts, k: int) -> list[Split]:
        natural = {"natural": self.groups} if k == self.natural.k else {}
        return splits_at(self.sample, starts.at(k) | natural, k, self.least)

    def _only_split(self) -> list[Option]:
        """If the other columns are mere noise, no cut of theirs could mean more."""
        if (column := self.verdict.only_split) is None or self.sample.linked:
            return []
        values = self.table.take(self.sample.positions).column(column)
        labels = np.where(np.isnan(values), -1, values == np.nanmax(values))
        return [splits_at(self.sample, {"column": labels}, 2, self.least)[0]]

    def model_of(self, option: Option) -> Segmentation:
        """Fitted to more rows than it was chosen on, and with noise to take the unusual ones."""
        if isinstance(option, Split):
            em, seen = refiner(self.sample, option.shape), THRESHOLDS.ranked_rows
            mixture = refitted(option.mixture, em, self.evidence, self.table, seen)
            option = Segmentation(self.sample.projection, mixture, np.arange(len(mixture.weights)))
        assert option.components
        noise = noise_around(self.evidence)
        return replace(option, components=replace(option.components, noise=noise))

    def summary_of(self, option: Option) -> Candidate:
        if isinstance(option, Segmentation):
            return Candidate(option.k, "natural", self.groups)
        method = option.shape if self.sample.rows.numbers.size else "classes"
        method = "column" if option.start == "column" else method
        return Candidate(len(option.mixture.weights), method, option.labels)
