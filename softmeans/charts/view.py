"""A flat picture of the data: which rows are drawn, and the affine map onto the two axes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import shapely

from algorithms import count_distinct_rows, initial_centers, nearest_center
from algorithms.engine.parallel import heartbeat
from algorithms.engine.spreads import times
from softmeans.charts.axes import axis, hidden_axis, inert, layout, span
from softmeans.charts.film import REST, Cloud, Mark, Panel, Plotly
from softmeans.charts.hovers import cell_texts, hovered_columns, unlisted
from softmeans.charts.numerals import shown
from softmeans.charts.palette import NEUTRAL, Legend, rgb
from softmeans.charts.projections import LONGEST_MAKEUP, Projection, makeup, principal_components
from softmeans.tables import Prepared, Recipe, prepare, table_from_frame

MOST_DOTS = 5_000
REGIONS, DOTS_A_REGION = 64, 12
HOVER_CLUSTERS = 4  # lines, the last of which may be for all the rest
MOST_DISTORTION = 4  # a true-to-scale picture thinner than this is unreadable

Memberships = np.ndarray | None  # (n,) labels, (n, k) responsibilities, or not yet assigned


@dataclass(frozen=True, eq=False)
class View:
    prepared: Prepared
    sample: np.ndarray  # the rows of X that are drawn
    basis: np.ndarray  # (d, 2)
    offset: np.ndarray  # (2,)
    dots: np.ndarray  # the sample, on the axes
    layout: Plotly
    columns: Sequence[str]  # those that a hover lists
    note: str = ""

    @property
    def rows(self) -> np.ndarray:
        return self.prepared.X[self.sample]

    @property
    def sampled(self) -> Prepared:
        return self.prepared.subset(self.sample)

    @property
    def dimensions(self) -> int:
        return len(self.basis)

    @cached_property
    def _cell_texts(self) -> list[list[str]]:
        return [cell_texts(self.prepared, name, self.sample) for name in self.columns]

    @property
    def units_note(self) -> str:
        """For a figure that states J or σ², which are not in the units of the axes."""
        if self.prepared.recipe.scaling == "none" and not self.prepared.logged.any():
            return ""
        return "J and σ² are measured after scaling, so they are not in the data's own units."

    def project(self, points: np.ndarray) -> np.ndarray:
        return points @ self.basis + self.offset

    def shadows(self, covariances: np.ndarray) -> np.ndarray:
        return self.basis.T @ times(covariances, self.basis)

    def lift(self, place: Sequence[float], near: np.ndarray | None = None) -> np.ndarray:
        """The point of X's space at a place on the axes, keeping what the view hides of `near`.

        By default that is the row drawn closest to the place.
        """
        unproject = np.linalg.pinv(self.basis)
        if near is None:
            near = self.rows[np.linalg.norm((self.dots - place) @ unproject, axis=1).argmin()]
        return near + (np.asarray(place) - self.project(near)) @ unproject

    def rows_within(self, outline: Sequence[Sequence[float]]) -> np.ndarray:
        """Of all the rows of X, drawn or not. An outline of one point picks the nearest dot."""
        if len(outline) < 3:
            apart = (self.dots - outline[0]) / (np.ptp(self.dots, axis=0) + 1e-300)
            return self.sample[[np.linalg.norm(apart, axis=1).argmin()]]
        placed = self.project(self.prepared.X)
        placed[self.sample] = self.dots  # which one column scatters up and down
        return np.flatnonzero(shapely.contains_xy(shapely.Polygon(outline), *placed.T))

    def cloud(
        self, states: Sequence[Memberships], legends: Legend | Sequence[Legend], /, **more: Any
    ) -> Cloud:
        """The sample, coloured in turn by each state of its memberships."""
        legends = [legends] * len(states) if isinstance(legends, Legend) else legends
        k = max(len(legend.numbers) for legend in legends)
        soft = any(state is not None and state.ndim == 2 for state in states)
        shape = (len(states), len(self.sample), min(k, HOVER_CLUSTERS) if soft else 1)
        colors = np.tile(rgb([NEUTRAL]), (*shape[:2], 1))
        members, shares = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
        for i, (state, legend) in enumerate(zip(states, legends, strict=True)):
            heartbeat()
            if state is None:
                continue
            hues, numbers = rgb(legend.colors), np.array(legend.numbers)
            if state.ndim == 1:
                colors[i], members[i, :, 0], shares[i, :, 0] = hues[state], numbers[state], 100
            else:
                likeliest = np.argsort(-state, axis=1)[:, : shape[2]]
                unusual = 1 - state.sum(axis=1, keepdims=True)
                colors[i] = np.rint(state @ hues + unusual * rgb([NEUTRAL]))
                members[i], listed = numbers[likeliest], np.take_along_axis(state, likeliest, 1)
                if state.shape[1] > shape[2]:
                    members[i, :, -1] = REST
                    listed[:, -1] = 1 - unusual[:, 0] - listed[:, :-1].sum(axis=1)
                shares[i] = np.rint(100 * listed)
        cloud = Cloud(
            self.dots[None],
            colors,
            members,
            shares,
            rows=self.prepared.rows[self.sample] + 1,
            columns=self.columns,
            values=self._cell_texts,
            unlisted=unlisted(self.prepared, self.columns),
            names=[f"Cluster {number + 1}" for number in range(k)],
            hues=[
                [] if state is None else [legend.colors[j] for j in legend.order]
                for state, legend in zip(states, legends, strict=True)
            ],
        )
        return replace(cloud, **more)

    def panel(self, cloud: Cloud, marks: Sequence[Mark] = (), **more: Any) -> Panel:
        return Panel(self.layout, cloud=cloud, marks=marks, **more)

    def thinned(self, most: int) -> "View":
        """With no more than so many dots."""
        kept = rows_to_draw(self.rows, most)
        return replace(self, sample=self.sample[kept], dots=self.dots[kept])

    def bare(self) -> "View":
        """Without axes, for a thumbnail."""
        unseen = {name: self.layout[name] | {"visible": False} for name in ("xaxis", "yaxis")}
        return replace(self, layout=self.layout | unseen)


def make_view(
    prepared: Prepared,
    along: tuple[int, int] | Projection | None = None,
    sample: np.ndarray | None = None,
) -> View:
    """Along two columns, in the user's units. Beyond two, the default is principal components."""
    X = prepared.X
    n, d = X.shape
    sample = rows_to_draw(X) if sample is None else sample
    along = principal_components(prepared) if along is None and d > 2 else along
    if isinstance(along, Projection):
        basis, titles, notes, columns = along.basis, along.titles, [along.note], []
        offset = -X.mean(axis=0) @ basis
    else:
        columns = list(along or range(d))
        basis, offset = _in_original_units(prepared, columns)
        titles = [prepared.names[j] for j in columns]
        notes = [f"The fit uses all {d} columns, not only these two."] * (d > 2)
    if len(sample) < n:
        notes.append(
            f"Showing a seeded sample of {len(sample):,} of {n:,} rows that favours remote ones; "
            "fits use them all."
        )

    placed = X @ basis + offset
    axes = [axis(title, span(placed[:, i]), fixedrange=False) for i, title in enumerate(titles)]
    for one, positions in zip(() if columns else axes, placed.T, strict=False):
        one["title"]["text"] += f"<br>{inert(makeup(prepared, positions), LONGEST_MAKEUP)}"
    for i, j in enumerate(columns):
        if prepared.logged[j]:
            axes[i] |= _original_ticks(prepared, j, placed[:, i])
    dots = placed[sample]
    if d == 1:
        dots[:, 1] = np.random.default_rng(0).uniform(-0.4, 0.4, len(dots))
        axes.append(hidden_axis([-0.6, 1.6]))
        notes.append("Dots are scattered up and down only so that they can be told apart.")
    else:
        axes[1] |= _true_to_scale(axes, basis)
    hovered = hovered_columns(prepared, columns)
    return View(prepared, sample, basis, offset, dots, layout(*axes), hovered, " ".join(notes))


def plain_view(X: np.ndarray, names: Sequence[str]) -> View:
    """Of numbers that are used as they are."""
    table = table_from_frame(pd.DataFrame(X, columns=list(names)), "")
    return make_view(prepare(table, Recipe(tuple(names), scaling="none")))


def rows_to_draw(X: np.ndarray, most: int = MOST_DOTS) -> np.ndarray:
    """Rows at random, plus a few from each of many far-flung regions so that none looks empty."""
    if len(X) <= most:
        return np.arange(len(X))
    anchors = initial_centers(X, count_distinct_rows(X, REGIONS), "farthest", 0)
    shuffled = np.random.default_rng(0).permutation(len(X))
    regions = nearest_center(X, anchors)[shuffled]
    reserved, each = np.zeros(len(X), dtype=bool), DOTS_A_REGION * most // MOST_DOTS
    for region in range(len(anchors)):
        reserved[np.flatnonzero(regions == region)[:each]] = True
    return np.sort(np.concatenate([shuffled[reserved], shuffled[~reserved]])[:most])


def _in_original_units(prepared: Prepared, columns: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """A logged column stays logged, which keeps boundaries straight, and is relabelled instead."""
    basis, offset = np.zeros((len(prepared.names), 2)), np.zeros(2)
    for i, j in enumerate(columns):
        scale = prepared.scales[j]
        basis[j, i], offset[i] = (1, 0) if prepared.logged[j] else (scale.spread, scale.center)
    return basis, offset


def _original_ticks(prepared: Prepared, column: int, positions: np.ndarray) -> Plotly:
    points = np.zeros((6, len(prepared.names)))
    points[:, column] = np.linspace(positions.min(), positions.max(), len(points))
    values = prepared.to_original(points)
    values[:, column] = [float(f"{value:.2g}") for value in values[:, column].round(12)]
    return {
        "tickvals": prepared.from_original(values)[:, column].tolist(),
        "ticktext": [shown(value) for value in values[:, column]],
    }


def _true_to_scale(axes: list[Plotly], basis: np.ndarray) -> Plotly:
    """Equal distances in X's space get equal lengths on screen, unless that leaves a sliver."""
    units = np.linalg.norm(basis, axis=0)
    width, height = (np.ptp(axis["range"]) / unit for axis, unit in zip(axes, units, strict=True))
    if max(width / height, height / width) > MOST_DISTORTION:
        return {}
    return {"scaleanchor": "x", "scaleratio": float(units[0] / units[1])}
