"""The blank square on which a data set is painted."""

from dataclasses import replace
from typing import Literal

from softmeans.charts.axes import axis, layout
from softmeans.charts.film import Film, Panel
from softmeans.charts.palette import Legend
from softmeans.charts.view import View
from softmeans.tables.painting import SIDE


def canvas_film(view: View | None, tool: Literal["paint", "erase"], brush: float) -> Film:
    """`view` is None while nothing has been painted."""
    xaxis = axis("x", [0, SIDE], constrain="domain", showline=True, mirror=True)
    yaxis = xaxis | {"title": {"text": "y"}, "scaleanchor": "x"}
    panel = Panel(layout(xaxis, yaxis), tool=tool, brush=brush)
    if view:
        panel = replace(panel, cloud=view.cloud([None], Legend.plain(1)))
    return Film("Your drawing", [panel], hint=f"Click or drag in the square to {tool} points.")
