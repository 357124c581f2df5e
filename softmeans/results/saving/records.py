"""What a saved file holds, and how it becomes an analysis again with nothing refitted."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from algorithms import UNUSUAL, Gaussians
from softmeans.results.analysis import Analysis
from softmeans.results.edited_model import unedited
from softmeans.results.methods import Fit, Method, Model, clusterer_for
from softmeans.results.saving.archive import check_size, packed, refusing_damage, unpacked
from softmeans.results.saving.columns import Cells, restored, stored
from softmeans.results.scorer import Scorer
from softmeans.tables import Prepared, Table
from softmeans.tables.preparation import prepare_with
from softmeans.tables.reading.limits import check_shape
from softmeans.tables.table import Details

Saved = Analysis | Scorer


@dataclass(frozen=True)
class Column:
    name: str
    typed: Cells
    original: Cells | None  # as the file had it, if that differs
    excluded: str | None
    details: Details | None = None


@dataclass(frozen=True)
class Rows:
    columns: tuple[Column, ...]
    digest: str
    reading_notes: tuple[str, ...]
    method: Method
    labels: np.ndarray  # of the rows that were clustered
    fit_notes: tuple[str, ...]


@dataclass(frozen=True)
class Contents:
    model_type: str
    scorer: Scorer
    rows: Rows | None


def can_stand_alone(model: Model) -> bool:
    """Whether a model can be handed out without handing out rows."""
    return not getattr(unedited(model), "holds_rows", False)


def save(saved: Saved, path: str | PathLike[str]) -> None:
    if isinstance(saved, Scorer) and not can_stand_alone(saved.model):
        raise ValueError("This method's model is made of the rows, so save it with its rows.")
    # Written beside it first, so that a failure cannot spoil an earlier file of this name.
    target = Path(path).expanduser()
    partial = target.with_name(f"{target.name}.part")
    partial.write_bytes(to_bytes(saved))
    partial.replace(target)


def load(source: str | PathLike[str] | BinaryIO) -> Saved:
    """An `Analysis` if the file has its rows, and otherwise a `Scorer`. Both can `assign`."""
    if not isinstance(source, str | PathLike):
        return from_bytes(source.read(), "The saved analysis")
    path = Path(source).expanduser()
    check_size(path.stat().st_size, path.name)
    return from_bytes(path.read_bytes(), path.name)


def to_bytes(saved: Saved) -> bytes:
    scorer = saved if isinstance(saved, Scorer) else saved.scorer
    rows = _rows_of(saved) if isinstance(saved, Analysis) else None
    return packed(Contents(type(unedited(scorer.model)).__name__, scorer, rows))


def from_bytes(data: bytes, name: str) -> Saved:
    with refusing_damage(name):
        contents = unpacked(data, name, Contents)
        _try_out(contents.scorer)
        return _analysis_of(contents.scorer, contents.rows) if contents.rows else contents.scorer


def _rows_of(analysis: Analysis) -> Rows:
    table, fit = analysis.prepared.source, analysis.fit
    columns = []
    for name in table.frame.columns:
        typed, original = table.frame[name], table.original[name]
        different = None if original.equals(typed) else stored(original)
        columns.append(
            Column(
                name, stored(typed), different, table.excluded.get(name), table.details.get(name)
            )
        )
    labels = fit.labels.astype(np.min_scalar_type(-analysis.k))
    return Rows(tuple(columns), table.digest, table.notes, analysis.method, labels, fit.notes)


def _analysis_of(scorer: Scorer, rows: Rows) -> Analysis:
    fitted, labels = scorer.preparation, rows.labels.astype(np.int64, casting="safe")
    prepared = prepare_with(_table_of(scorer, rows), fitted.recipe, fitted.features, fitted.scales)
    if labels.shape != prepared.rows.shape or labels.min() < UNUSUAL or labels.max() >= scorer.k:
        raise ValueError("The labels are not those of these rows.")
    clusterer_for(rows.method)
    gaussians = scorer.model if isinstance(scorer.model, Gaussians) else None
    fit = Fit(scorer.model, labels, scorer.centers, scorer.summary, rows.fit_notes, gaussians)
    return Analysis(prepared, rows.method, fit, scorer.given_names, scorer.finding)


def _table_of(scorer: Scorer, rows: Rows) -> Table:
    typed = {column.name: restored(column.typed) for column in rows.columns}
    original = typed | {c.name: restored(c.original) for c in rows.columns if c.original}
    (length,) = {len(cells) for cells in (*typed.values(), *original.values())}
    check_shape(length, len(typed))
    return Table(
        scorer.table_name,
        rows.digest,
        pd.DataFrame(typed, copy=False),
        pd.DataFrame(original, copy=False),
        {column.name: column.excluded for column in rows.columns if column.excluded},
        rows.reading_notes,
        scorer.preparation.dialect,
        details={column.name: column.details for column in rows.columns if column.details},
    )


def _try_out(scorer: Scorer) -> None:
    """Scores the centres, so that parts which do not fit together fail now and not later."""
    fitted, k = scorer.preparation, scorer.k
    nothing = Table("", "", pd.DataFrame(), pd.DataFrame())
    parts = fitted.recipe, fitted.features, fitted.scales
    centers = Prepared(nothing, *parts, scorer.centers, None, np.arange(k), pd.Series(), nothing)
    shares = scorer.model.memberships(centers)
    names = {c.name for c in fitted.columns}, {f.column for f in fitted.features}
    if not (
        np.isfinite(shares).all()
        and shares.shape == (k, k)
        and scorer.sizes.shape == (k,) == (len(scorer.descriptions),)
        and scorer.centers.shape[1] == len(fitted.features) == len(fitted.scales)
        and names[0] == names[1] == set(fitted.recipe.columns)
    ):
        raise ValueError("The model's parts do not fit together.")
