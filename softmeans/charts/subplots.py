"""A film's grid of panels as the axes and annotations of one Plotly layout."""

import textwrap
from collections.abc import Iterator
from html import escape

from softmeans.charts.film import Film, Panel, Plotly

WIDTH = 1200  # pixels, like all lengths here
GAP_ACROSS, GAP_DOWN = 80, 90
BELOW_AXIS, LINE, LETTER = 50, 17, 6.3  # room for an axis's labels; the size of text


def subplots(film: Film, height: int) -> Plotly:
    """`height` is that of the grid."""
    layout: Plotly = {"annotations": []}
    for index, panel in enumerate(film.panels):
        x, y = axis_names(index).values()
        across, down = _domains(film, index, height)
        xaxis, yaxis = panel.layout["xaxis"], panel.layout["yaxis"]
        layout[f"xaxis{x[1:]}"] = xaxis | {"domain": across, "anchor": y, "side": "bottom"}
        layout[f"yaxis{y[1:]}"] = yaxis | {"domain": down, "anchor": x}
        if yaxis.get("scaleanchor"):
            layout[f"yaxis{y[1:]}"]["scaleanchor"] = x
        layout |= {
            name: panel.layout[name] for name in ("barmode", "bargap") if name in panel.layout
        }
        layout["annotations"] += _annotations(panel, x, y, _note_lines(film, index))
    return layout


def axis_names(index: int) -> dict[str, str]:
    return {"xaxis": f"x{index + 1 if index else ''}", "yaxis": f"y{index + 1 if index else ''}"}


def room_below(film: Film) -> int:
    """What the axes' labels and the panels' notes need under the grid."""
    return BELOW_AXIS + 10 + LINE * max(len(_note_lines(film, i)) for i in range(len(film.panels)))


def wrapped(text: str, width: float) -> list[str]:
    """Plotly does not break lines by itself."""
    return [escape(line, quote=False) for line in textwrap.wrap(text, int(width / LETTER))]


def _domains(film: Film, index: int, height: int) -> tuple[list[float], list[float]]:
    letter = chr(ord("a") + index)
    rows = [at for at, row in enumerate(reversed(film.grid)) if letter in row]
    columns = [at for at, cell in enumerate(film.grid[-1 - rows[0]]) if cell == letter]

    def domain(cells: list[int], count: int, gap: float) -> list[float]:
        stride = (1 + gap) / count
        return [cells[0] * stride, min((cells[-1] + 1) * stride - gap, 1)]

    across = domain(columns, len(film.grid[0]), GAP_ACROSS / WIDTH)
    return across, domain(rows, len(film.grid), GAP_DOWN / height)


def _note_lines(film: Film, index: int) -> list[str]:
    (left, right), _ = _domains(film, index, height=WIDTH)
    return wrapped(film.panels[index].note, (right - left) * WIDTH + GAP_ACROSS / 4)


def _annotations(panel: Panel, x: str, y: str, note: list[str]) -> Iterator[Plotly]:
    at_left = {"x": 0, "xref": f"{x} domain", "xanchor": "left", "yref": f"{y} domain"}
    text = at_left | {"showarrow": False, "align": "left"}
    if panel.title:
        title = f"<b>{escape(panel.title, quote=False)}</b>"
        yield text | {"text": title, "y": 1, "yanchor": "bottom", "yshift": 4}
    if note:
        below = {"y": 0, "yanchor": "top", "yshift": -BELOW_AXIS, "xshift": -GAP_ACROSS / 2}
        yield text | below | {"text": "<br>".join(note)}
    for given in panel.layout.get("annotations", ()):
        yield given | {"xref": x, "yref": given["yref"].replace("y", y)}
