"""A panel's dots and marks as Plotly's own traces and shapes, at any frame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape, unescape
from typing import Any, NamedTuple

import numpy as np

from softmeans.charts.axes import LEGEND_ABOVE, inert
from softmeans.charts.film import REST, Cloud, Film, Markers, Panel, Paths, Plotly, Shading
from softmeans.charts.palette import INK, NEUTRAL, PAPER, translucent
from softmeans.results.naming import numbered

UNLISTED = {"type": "scatter", "showlegend": False, "hoverinfo": "skip"}
MOST_LARGE_CENTRES = 15
LONGEST_KEY = 22


class Trace(NamedTuple):
    fixed: Plotly
    moving: Callable[[int], Plotly] | None = None  # what it adds at a frame

    def at(self, frame: int) -> Plotly:
        return self.fixed | (self.moving(frame) if self.moving else {})


def in_traces(film: Film) -> Film:
    """A still, with nothing left for the player's canvas to draw."""

    def converted(panel: Panel) -> Panel:
        keyed = panel.cloud is not None and len(film.panels) == 1
        traces = [trace.at(0) for trace in panel_traces(panel, 0, len(film.panels), keyed)]
        traces = [_with_short_name(trace) for trace in traces]
        layout = panel.layout | {"shapes": cell_shapes(panel, 0)} | (LEGEND_ABOVE if keyed else {})
        return replace(panel, layout=layout, traces=traces, cloud=None, marks=())

    return replace(film, panels=[converted(panel) for panel in film.panels])


def _with_short_name(trace: Plotly) -> Plotly:
    """On a page, a long legend would take the plot's room."""
    return (
        trace | {"name": inert(unescape(trace["name"]), LONGEST_KEY)} if "name" in trace else trace
    )


def panel_traces(panel: Panel, still: int | None, n_panels: int, keyed: bool) -> list[Trace]:
    """From the bottom up. In the `still` of one frame, the legend can hide each cluster."""
    below = [Trace(trace) for trace in panel.traces]
    above: list[Trace] = []
    for mark in panel.marks:
        if isinstance(mark, Markers):
            above += _markers(mark, panel.layout, small=n_panels > 5)
        elif isinstance(mark, Paths) and mark.glide:
            (below if mark.under else above).extend(_paths(mark, panel.layout))
    if cloud := panel.cloud:
        size = float(np.clip(36 / (len(cloud.rows) * n_panels) ** 0.25, 3, 12))
        if still is None:
            below.append(_dots(cloud, np.arange(len(cloud.rows)), size))
        else:
            members = cloud.members[_state(cloud, still), :, 0]
            for j in np.unique(members):
                fixed, moving = _dots(cloud, np.flatnonzero(members == j), size)
                below.append(Trace(fixed | {"legendgroup": f"cluster {j}"}, moving))
        if keyed and len(cloud.names) > 1:
            below += _legend_entries(cloud)
    return below + above


def cell_shapes(panel: Panel, frame: int) -> list[Plotly]:
    """Outlines whose corners do not correspond between frames. Plotly would slide a trace's."""
    return [
        {
            "type": "path",
            "path": "M" + "L".join(f"{x:.12g},{y:.12g}" for x, y in corners) + "Z",
            "layer": "below",
            "fillcolor": translucent(color, mark.fill),
            "line": {"color": translucent(color, mark.opacity), "width": mark.width},
        }
        for mark in panel.marks
        if isinstance(mark, Paths) and not mark.glide
        for corners, color in zip(held(mark.points, frame * mark.rate), mark.colors, strict=True)
        if np.isfinite(corners).all()
    ]


def shading_images(panel: Panel, frame: int) -> list[Plotly]:
    return [
        {
            "source": mark.images[held(mark.entries, frame)],
            "x": left,
            "y": top,
            "sizex": right - left,
            "sizey": top - bottom,
            "sizing": "stretch",
            "layer": "below",
        }
        for mark in panel.marks
        if isinstance(mark, Shading)
        for left, top, right, bottom in [mark.corners.ravel().tolist()]
    ]


def held(entries: Sequence[Any] | np.ndarray, index: int) -> Any:
    return entries[min(index, len(entries) - 1)]


def _state(cloud: Cloud, frame: int) -> int:
    return min(held(cloud.states, frame) if cloud.states else frame, len(cloud.colors) - 1)


def _dots(cloud: Cloud, rows: np.ndarray, size: float) -> Trace:
    names = dict(enumerate(map(inert, cloud.names))) | {REST: cloud.rest}
    lines = [
        [f"<br>{name}: {escape(values[row], quote=False)}" for row in rows.tolist()]
        for name, values in zip(map(inert, cloud.columns), cloud.values, strict=True)
    ]
    ending = f"<br>{cloud.unlisted}" if cloud.unlisted else ""
    values = [
        f"<b>Row {row}</b>{''.join(parts)}{ending}"
        for row, *parts in zip(cloud.rows[rows].tolist(), *lines, strict=True)
    ]

    def place(frame: int) -> Plotly:
        return _xy(held(cloud.points, frame)[rows])

    def look(frame: int) -> Plotly:
        state = _state(cloud, frame)
        colors = [f"#{color.tobytes().hex()}" for color in cloud.colors[state, rows]]
        rings = 0 if cloud.ringed is None else held(cloud.ringed, frame)[rows].astype(np.uint8)
        members, shares = cloud.members[state, rows].tolist(), cloud.shares[state, rows].tolist()
        return {
            "marker": {
                "color": colors[0] if len(set(colors)) == 1 else colors,
                "size": size,
                "opacity": 0.88,
                "line": {"color": INK, "width": rings},
            },
            "hovertext": [
                "".join(f"<br>{names[j]}: {part}%" for j, part in zip(*row, strict=True) if part)
                for row in zip(members, shares, strict=True)
            ],
        } | (place(frame) if len(cloud.points) > 1 else {})

    hover = {"text": values, "hovertemplate": "%{text}%{hovertext}<extra></extra>"}
    return Trace(
        {"type": "scatter", "mode": "markers", "showlegend": False} | hover | place(0), look
    )


def _legend_entries(cloud: Cloud) -> Iterator[Trace]:
    """Traces with no points, since the dots' own colours are blends."""
    for j, name in enumerate(numbered(cloud.names)):

        def look(frame: int, j: int = j) -> Plotly:
            hues = cloud.hues[_state(cloud, frame)]
            color = hues[j] if j < len(hues) else NEUTRAL
            return {"marker": {"color": color, "size": 10}, "showlegend": j < len(hues) or not hues}

        entry = {"name": inert(name), "legendgroup": f"cluster {j}", "mode": "markers"}
        yield Trace(UNLISTED | entry | {"x": [None], "y": [None]}, look)


def _paths(mark: Paths, layout: Plotly) -> Iterator[Trace]:
    colors = np.array([held(mark.colors, path) for path in range(mark.points.shape[1])])
    for color in dict.fromkeys(colors.tolist()):
        line = {"color": color, "width": mark.width, "simplify": False}
        line |= {"dash": "5px,5px"} if mark.dashed else {}
        look: Plotly = {"line": line, "opacity": mark.opacity}
        if mark.fill:
            line["color"] = translucent(color, mark.opacity)
            look = {"line": line, "fill": "toself", "fillcolor": translucent(color, mark.fill)}

        def place(frame: int, own: np.ndarray = colors == color) -> Plotly:
            return _xy(_end_to_end(held(mark.points, frame)[own]), layout)

        yield Trace(UNLISTED | look | {"mode": "lines"}, place)


def _markers(mark: Markers, layout: Plotly, small: bool) -> Iterator[Trace]:
    frames, count, _ = mark.points.shape
    if mark.trail:

        def travelled(frame: int) -> Plotly:
            so_far = mark.points[np.minimum(np.arange(frames), frame)]
            return _xy(_end_to_end(so_far.transpose(1, 0, 2)), layout)

        line = {"color": INK, "width": 1.5, "simplify": False}
        trail = {"mode": "lines+markers", "line": line, "marker": {"color": INK, "size": 5}}
        yield Trace(UNLISTED | trail, travelled)

    colors, label_colors = (
        [held(given, i) for i in range(count)] for given in (mark.colors, mark.label_colors)
    )
    size = 18 if small or count > MOST_LARGE_CENTRES else 24
    looks: dict[str, Plotly] = {
        "dot": {"mode": "markers", "marker": {"color": colors, "size": 11}},
        "text": {"mode": "text", "textposition": "top center"},
        "centre": {
            "mode": "markers+text",
            "marker": {"color": colors, "size": size, "line": {"color": INK, "width": 1.5}},
        },
    }

    def place(frame: int) -> Plotly:
        labels = [inert(label) for label in held(mark.labels, frame)]
        return _xy(held(mark.points, frame), layout) | {"text": labels}

    if mark.style == "centre":  # a rim, which sets it off from the dots
        rim = {"mode": "markers", "marker": {"color": PAPER, "size": size + 5}}
        yield Trace(UNLISTED | rim, lambda frame: _xy(held(mark.points, frame), layout))
    font = {"color": label_colors, "weight": "bold", "size": round(0.56 * size)}
    yield Trace(UNLISTED | looks[mark.style] | {"textfont": font}, place)


def _end_to_end(paths: np.ndarray) -> np.ndarray:
    """(paths, vertices, 2) as one line, with a break after each path."""
    return np.pad(paths.astype(float), [(0, 0), (0, 1), (0, 0)], constant_values=np.nan).reshape(
        -1, 2
    )


def _xy(points: np.ndarray, layout: Plotly | None = None) -> Plotly:
    """A mark on a log axis is placed by its logarithm, and a trace by its value."""
    return {
        name: 10**values if layout and layout[f"{name}axis"].get("type") == "log" else values
        for name, values in zip("xy", points.T, strict=True)
    }
