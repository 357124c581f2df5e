"""The blank square on which a data set is painted."""

from dataclasses import replace
from typing import Literal

from softmeans.charts.axes import axis, layout
from softmeans.charts.film import Film, Panel
from softmeans.charts.palette import Legend
from softmeans.charts.view import make_view
from softmeans.tables import Recipe, Table, prepare
from softmeans.tables.painting import SIDE


def drawing_film(table: Table, tool: Literal["paint", "erase"], brush: float) -> Film:
    """Shows the points where they were painted, however they are prepared for clustering."""
    xaxis = axis("x", [0, SIDE], constrain="domain", showline=True, mirror=True)
    yaxis = xaxis | {"title": {"text": "y"}, "scaleanchor": "x"}
    panel = Panel(layout(xaxis, yaxis), tool=tool, brush=brush)
    if len(table.frame):
        view = make_view(prepare(table, Recipe(("x", "y"), scaling="none")))
        panel = replace(panel, cloud=view.cloud([None], Legend.plain(1)))
    hint = f"Click or drag in the square to {tool} points."
    return Film("Your drawing", [panel], hint=hint, tallest=470)
