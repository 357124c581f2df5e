"""What the worked sheets share: how numbers are written, and the row that is followed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from softmeans.charts.film import Block, Film, Markers, Paths
from softmeans.charts.numerals import shown
from softmeans.charts.palette import INK
from softmeans.charts.view import View

MOST_COLUMNS = 4  # that are written out
MOST_TERMS = 6
LONGEST_NAME = 14


@dataclass(frozen=True, eq=False)
class Worked:
    sheets: Sequence[Sequence[Block]]  # for each frame
    row: int  # of X
    centers: np.ndarray  # (frames, k, d)


def with_arithmetic(film: Film, view: View, worked: Worked) -> Film:
    """The sheets take the small panels' place, and the plot ties the row to each centre."""
    drawn = np.flatnonzero(view.sample == worked.row)
    place = view.dots[drawn[0]] if len(drawn) else view.project(view.prepared.X[worked.row])
    ends = np.stack(np.broadcast_arrays(place, view.project(worked.centers)), axis=2)
    label = f"Row {view.prepared.rows[worked.row] + 1}"
    plot, *_ = film.panels
    marks = [
        Paths(ends, [INK], width=1, opacity=0.7),
        *plot.marks,
        Markers(place[None, None], [INK]),
        Markers(place[None, None], [INK], [[label]], "text"),
    ]
    return replace(film, panels=[replace(plot, marks=marks)], grid=["az"], sheets=worked.sheets)


def row_to_follow(view: View, number: int, centers: np.ndarray) -> int:
    """The table's row of that number; or else a dot that two centres both have a claim on."""
    if len(found := np.flatnonzero(view.prepared.rows == number - 1)):
        return int(found[0])
    apart = np.sort([np.linalg.norm(view.rows - center, axis=1) for center in centers], axis=0)
    nearest, second = apart[0], apart[min(1, len(centers) - 1)]
    return int(view.sample[np.abs(nearest - 0.85 * second).argmin()])


def row_title(view: View, row: int, values: np.ndarray | None = None) -> str:
    prepared = view.prepared
    values = prepared.X[row] if values is None else values
    scaled = ", once scaled" if view.units_note else ""
    return f"Row {prepared.rows[row] + 1} is x = {point(values)}{scaled}"


def number(value: float) -> str:
    return "missing" if np.isnan(value) else shown(value, 4)


def from_log(log: float) -> str:
    """e to this power, however far below what a float can hold."""
    if abs(log) < 9 or not np.isfinite(log):
        return number(np.exp(log))
    exponent, rest = divmod(log / np.log(10), 1)
    return f"{10**rest:.3f}e{exponent:.0f}".replace("-", "−")


def point(values: np.ndarray) -> str:
    parts = [*map(number, values[:MOST_COLUMNS]), *"…" * (len(values) > MOST_COLUMNS)]
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def added(terms: Iterable[str]) -> str:
    terms = list(terms)
    return " + ".join(
        [*terms[: MOST_TERMS - 1], "…", terms[-1]] if len(terms) > MOST_TERMS else terms
    )


def squares(differences: np.ndarray) -> str:
    """Such as "1.2² + 0.4²", with any further columns summed into one term."""
    terms = [f"{number(abs(difference))}²" for difference in differences[:MOST_COLUMNS]]
    if len(rest := differences[MOST_COLUMNS:]):
        terms.append(f"{number(rest @ rest)} ({len(rest)} more)")
    return " + ".join(terms)


def coordinates(view: View) -> str:
    """The heading over a column of points."""
    names = [name[:LONGEST_NAME] for name in view.prepared.names[:MOST_COLUMNS]]
    return f"μ ({', '.join([*names, *'…' * (view.dimensions > MOST_COLUMNS)])})"
