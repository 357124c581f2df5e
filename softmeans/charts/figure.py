"""Any film as one validated Plotly figure: animated, or the picture of one frame."""

from collections.abc import Callable

import plotly.graph_objects as go

from softmeans.charts.axes import GRID, LEGEND_ABOVE, TEMPLATE, inert
from softmeans.charts.film import Film, Panel, Plotly, Timeline
from softmeans.charts.palette import ACCENT, NEUTRAL
from softmeans.charts.subplots import LINE, WIDTH, axis_names, room_below, subplots, wrapped
from softmeans.charts.traces import Trace, cell_shapes, panel_traces, shading_images

GRID_HEIGHT = 420  # pixels
LEGEND_LINE, TITLE_ROOM, CONTROLS_ROOM = 20, 84, 76
CAPTION_WIDTH = 900  # so that it also fits a notebook
BEAT, SWEEP = 900, {"steps": 24_000, "dial": 9_000, "hidden": 9_000}  # milliseconds
MOST_GLIDING_DOTS = 1_500


def to_figure(film: Film, still: int | None = None) -> go.Figure:
    """With frames, a slider and a play button, unless there is no timeline or `still` picks one."""
    timeline = film.timeline
    if timeline is None or still is not None:
        frame = still or 0
        data = [trace.at(frame) for trace in _traces(film, frame)]
        return go.Figure(data, _layout(film, [frame]) | _layout_at(film, frame))

    traces = _traces(film, None)
    moving = {index: trace.moving for index, trace in enumerate(traces) if trace.moving}
    shown = list(timeline.stops if timeline.kind == "hidden" else range(len(timeline.ticks)))
    frames = [
        {
            "name": str(frame),
            "traces": list(moving),
            "data": [{"type": "scatter"} | at(frame) for at in moving.values()],
            "layout": _layout_at(film, frame),
        }
        for frame in shown
    ]
    first = shown[-1 if timeline.backwards else 0]
    layout = _layout(film, shown) | _layout_at(film, first)
    below = layout["margin"]["b"]
    layout["margin"]["b"] += CONTROLS_ROOM
    layout["height"] += CONTROLS_ROOM
    layout |= _controls(film, timeline, shown, below)
    return go.Figure([trace.at(first) for trace in traces], layout, frames)


def plain_figure(film: Film) -> go.Figure:
    """A still with no title or caption, for a document that sets those itself."""
    height = film.height or GRID_HEIGHT
    margin = {"l": 10, "r": 10, "t": 10, "b": 10}
    layout = {"template": TEMPLATE, "height": height, "margin": margin, **LEGEND_ABOVE}
    return go.Figure([trace.at(0) for trace in _traces(film, 0)], subplots(film, height) | layout)


def _traces(film: Film, still: int | None) -> list[Trace]:
    """Of all the panels, each on its own axes, with every name in the legend once."""
    traces, listed = [], set()
    keyed = next((panel for panel in film.panels if panel.cloud), None)
    for index, panel in enumerate(film.panels):
        for fixed, moving in panel_traces(panel, still, len(film.panels), panel is keyed):
            name = fixed.get("name")
            repeat = {"showlegend": False} if name is None or name in listed else {}
            listed.add(name)
            traces.append(Trace({"legendgroup": name} | fixed | axis_names(index) | repeat, moving))
    return traces


def _layout(film: Film, frames: list[int]) -> Plotly:
    clusters = max((len(panel.cloud.names) for panel in film.panels if panel.cloud), default=0)
    height = max(film.height or GRID_HEIGHT, LEGEND_LINE * (clusters + 1))
    above = TITLE_ROOM + LINE * max(len(_caption(film, frame)) for frame in frames)
    margin = {"l": 60, "r": 24, "t": above, "b": room_below(film)}
    return subplots(film, height) | {
        "template": TEMPLATE,
        "height": above + height + margin["b"],
        "margin": margin,
        "showlegend": True,
        "legend": {"tracegroupgap": 0},
    }


def _layout_at(film: Film, frame: int) -> Plotly:
    tick = f"  ·  {inert(film.timeline.ticks[frame])}" if film.timeline else ""
    # Each line ends in a break, since Plotly sets a lone line lower than the first of several.
    caption = "".join(f"{line}<br>" for line in _caption(film, frame))
    title = {
        "text": f"<b>{inert(film.name)}</b>{tick}",
        "subtitle": {"text": caption, "font": {"size": 13}},
        "font": {"size": 18},
    }
    corner = {"x": 16 / WIDTH, "y": 1, "yanchor": "top", "pad": {"t": 24}}

    def on_their_axes(parts_of: Callable[[Panel, int], list[Plotly]]) -> list[Plotly]:
        return [
            part | {"xref": axes["xaxis"], "yref": axes["yaxis"]}
            for index, panel in enumerate(film.panels)
            for axes in [axis_names(index)]
            for part in parts_of(panel, frame)
        ]

    shapes, images = on_their_axes(cell_shapes), on_their_axes(shading_images)
    return {"title": title | corner, "shapes": shapes, "images": images}


def _caption(film: Film, frame: int) -> list[str]:
    sentence = film.timeline.captions[frame] if film.timeline else ""
    return [
        line for text in (*film.lead, sentence, film.key) for line in wrapped(text, CAPTION_WIDTH)
    ]


def _controls(film: Film, timeline: Timeline, shown: list[int], below: int) -> Plotly:
    beat = min(BEAT, SWEEP[timeline.kind] / len(shown))
    dots = sum(len(panel.cloud.rows) for panel in film.panels if panel.cloud)
    glide = beat / 2 if timeline.kind != "dial" and dots <= MOST_GLIDING_DOTS else 0

    def animate(label: str, frames: list, duration: float = 0, glide: float = 0) -> Plotly:
        timing = {"frame": {"duration": duration}, "transition": {"duration": glide}}
        options = timing | {"mode": "immediate", "fromcurrent": len(frames) > 1}
        return {"label": label, "method": "animate", "args": [frames, options]}

    route = [str(frame) for frame in shown][:: -1 if timeline.backwards else 1]
    under_the_grid = {"x": 0, "y": 0, "xanchor": "left", "yanchor": "top"}
    buttons = {
        "type": "buttons",
        "direction": "left",
        "showactive": False,
        "bordercolor": NEUTRAL,
        "pad": {"t": below + 20},
        "buttons": [animate(f"▶ {timeline.play}", route, beat, glide), animate("Pause", [None])],
    }
    slider = {
        "active": len(shown) - 1 if timeline.backwards else 0,
        "steps": [animate(inert(timeline.ticks[frame]), [str(frame)]) for frame in shown],
        "pad": {"t": below + 22, "l": 190},
        "currentvalue": {"visible": False},  # the title has it
        "font": {"size": 11},
        "bgcolor": GRID,
        "activebgcolor": ACCENT,
        "bordercolor": NEUTRAL,
        "ticklen": 4,
        "minorticklen": 0,
        "transition": {"duration": 0},
    }
    return {"updatemenus": [buttons | under_the_grid], "sliders": [slider | under_the_grid]}
