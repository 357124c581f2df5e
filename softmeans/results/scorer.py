"""An analysis without its rows: enough to put other rows into the same clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from algorithms import UNUSUAL, likeliest
from softmeans.results import drift
from softmeans.results.analysis import Analysis
from softmeans.results.describing.sentences import describe
from softmeans.results.labelling import Labelled, labelled
from softmeans.results.methods import Fit, Model
from softmeans.results.naming import cluster_names
from softmeans.results.verdict_wording import Finding, notes_on_unusual
from softmeans.tables import Dialect, FittedRecipe, Prepared, Source, Table
from softmeans.tables.notes import notes_on_rows


@dataclass(frozen=True, eq=False, repr=False)
class Scorer:
    table_name: str
    preparation: FittedRecipe
    model: Model
    centers: np.ndarray  # in the space of X
    reach: float  # from the remotest row to its nearest centre
    sizes: np.ndarray
    summary: str
    finding: Finding
    descriptions: tuple[str, ...]
    given_names: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Model of {self.table_name}: {self.summary}>"

    @property
    def k(self) -> int:
        return len(self.centers)

    @property
    def names(self) -> list[str]:
        return cluster_names(self.given_names, self.k)

    def named(self, names: Sequence[str]) -> Self:
        return replace(self, given_names=tuple(names))

    @property
    def structure(self) -> str:
        return self.finding.structure

    @property
    def headline(self) -> str:
        return f"{self.summary} {self.finding.sentence}"

    def assign(self, source: Source, dialect: Dialect | None = None) -> np.ndarray:
        """A label for each row of another table, with nothing refitted."""
        rows = self.preparation.prepare(source, dialect)
        return rows.in_table_order(likeliest(self.model.memberships(rows)), -1)

    def score(self, source: Source, dialect: Dialect | None = None) -> Labelled:
        """The same labels beside the rows, with notes on how they differ from the first's."""
        rows = self.preparation.prepare(source, dialect)
        memberships = self.model.memberships(rows)
        labels = likeliest(memberships)
        doubts = drift.doubts_about(rows, self.preparation, self.centers, self.reach)
        marked = doubts if doubts.notna().any() else None
        notes = *drift.notes_on_doubts(doubts), *self._notes_on(rows, labels)
        return replace(labelled(rows, labels, memberships, self.names, doubts=marked), notes=notes)

    def _notes_on(self, rows: Prepared, labels: np.ndarray) -> list[str]:
        sizes = np.bincount(labels - UNUSUAL, minlength=self.k + 1)[1:]
        return [
            *drift.notes_on_shares(self.sizes, sizes, self.names),
            *notes_on_unusual(labels),
            *notes_on_rows(rows.table, rows.recipe, rows.rows, rows.left_out),
        ]

    def save(self, path: str | PathLike[str]) -> None:
        from softmeans.results.saving import save  # which imports this file

        save(self, path)


_known: WeakKeyDictionary[Fit, Scorer] = WeakKeyDictionary()


def scorer_of(analysis: Analysis) -> Scorer:
    prepared, fit = analysis.prepared, analysis.fit
    if fit not in _known:
        _known[fit] = Scorer(
            prepared.table.name,
            FittedRecipe.of(prepared),
            fit.model,
            fit.centers,
            float(drift.distances_to_nearest(prepared.X, fit.centers).max()),
            analysis.sizes,
            fit.summary,
            analysis.finding,
            describe(analysis),
        )
    return _known[fit].named(analysis.given_names)


def assign_rows(analysis: Analysis, other: Table, names: Sequence[str] | None = None) -> Labelled:
    """Put the rows of a second table into the clusters as they stand, refitting nothing."""
    return scorer_of(analysis if names is None else analysis.named(names)).score(other)
