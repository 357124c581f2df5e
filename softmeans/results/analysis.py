"""The one record of a user's work. Results, every download and the Python functions read it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Self

import numpy as np

from algorithms import UNUSUAL, Progress, Verdict
from softmeans.results.methods import Fit, Method, clusterer_for
from softmeans.results.naming import cluster_names
from softmeans.results.silhouettes import silhouette_notes, silhouettes
from softmeans.results.verdict_wording import Finding, finding_on
from softmeans.results.verdicts import verdict_on
from softmeans.tables import Dialect, Prepared, Source, default_recipe, prepare, table_from

if TYPE_CHECKING:
    from softmeans.results.labelling import Labelled
    from softmeans.results.scorer import Scorer

TYPICAL = (
    "A typical value is an average on the log scale, which is nearer the median than the mean."
)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """Plain data throughout. Its arrays have an entry for each row of the table.

    Those of `fit` have one for each row of `prepared.X`, which lacks the rows left out.
    """

    prepared: Prepared  # how the file was read, and the recipe with its fitted scales
    method: Method
    fit: Fit
    given_names: tuple[str, ...] = ()
    saved_finding: Finding | None = None  # so that a reopened analysis says what it said

    def __repr__(self) -> str:
        return f"<Analysis of {self.prepared.table.name}: {self.fit.summary}>"

    @property
    def k(self) -> int:
        return len(self.fit.centers)

    @property
    def names(self) -> list[str]:
        return cluster_names(self.given_names, self.k)

    def named(self, names: Sequence[str]) -> Self:
        return replace(self, given_names=tuple(names))

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.fit.labels + 1, minlength=self.k + 1)[1:]

    @property
    def unusual(self) -> np.ndarray:
        """Whether each row was set aside as far from every cluster."""
        return self.prepared.in_table_order(self.fit.labels == UNUSUAL, False)

    @property
    def labels(self) -> np.ndarray:
        """From 0, by size; −1 for a row in no cluster."""
        return self.prepared.in_table_order(self.fit.labels, -1)

    @property
    def memberships(self) -> np.ndarray:
        return self.prepared.in_table_order(self.memberships_at(slice(None)), np.nan)

    @property
    def silhouette(self) -> np.ndarray:
        return self.prepared.in_table_order(silhouettes(self.prepared.X, self.fit), np.nan)

    @property
    def notes(self) -> tuple[str, ...]:
        logged = [TYPICAL] if self.prepared.logged.any() else []
        return (*self.prepared.notes, *self.fit.notes, *silhouette_notes(self.fit), *logged)

    @property
    def verdict(self) -> Verdict:
        """On the table's natural groups, whichever method made these clusters."""
        return self.fit.verdict or verdict_on(self.prepared)

    @cached_property
    def finding(self) -> Finding:
        return self.saved_finding or finding_on(self.fit.labels, self.verdict, self.prepared)

    @property
    def structure(self) -> str:
        """Whether these are natural groups: "separate", "overlapping" or "none"."""
        return self.finding.structure

    @property
    def headline(self) -> str:
        """Where the clusters came from, and how real they are."""
        return f"{self.fit.summary} {self.finding.sentence}"

    def memberships_at(self, rows: np.ndarray | slice) -> np.ndarray:
        """For some rows of X. A tie goes to the row's label, by the least that a float can."""
        shares = self.fit.model.memberships(self.prepared.subset(rows))
        labels = self.fit.labels[rows]
        tied = np.flatnonzero((shares.argmax(axis=1) != labels) & (labels != UNUSUAL))
        shares[tied, labels[tied]] = np.nextafter(shares[tied, labels[tied]], 1)
        return shares

    @property
    def scorer(self) -> "Scorer":
        """The model alone."""
        from softmeans.results.scorer import scorer_of  # which imports this file

        return scorer_of(self)

    def assign(self, source: Source, dialect: Dialect | None = None) -> np.ndarray:
        """Labels for the rows of another table, with nothing refitted."""
        return self.scorer.assign(source, dialect)

    def score(self, source: Source, dialect: Dialect | None = None) -> "Labelled":
        """The same labels beside the rows, with notes on how those differ from this table's."""
        return self.scorer.score(source, dialect)

    def save(self, path: str | PathLike[str], rows: bool = True) -> None:
        """As a .softmeans file, with the table's rows or with the model alone."""
        from softmeans.results.saving import save  # which imports this file

        save(self if rows else self.scorer, path)


def analyse(
    source: Source | Prepared,
    k: int | None = None,
    *,
    method: str | Method | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Cluster a file or a data frame as the app does, with the method chosen for it."""
    method = method or ("recommended" if k is None else "recommended_at_k")
    method = Method(method) if isinstance(method, str) else method
    if k is not None:
        if "k" not in clusterer_for(method).settings:
            raise ValueError(f"The method {method.name!r} finds K by itself, so leave k out.")
        method = replace(method, k=k)
    if not isinstance(source, Prepared):
        table = table_from(source)
        source = prepare(table, default_recipe(table))
    return cluster(source, method, progress)


def cluster(prepared: Prepared, method: Method, progress: Progress | None = None) -> Analysis:
    return Analysis(prepared, method, clusterer_for(method).fit(prepared, method, progress))
