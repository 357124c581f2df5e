import json
import re
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from softmeans.charts.palette import rgb
from softmeans.ui.state.upload import Upload

SCRIPT = Path(__file__).parents[2] / "pages" / "_navigation.py"


def unpack(payload):
    length = int.from_bytes(payload[:8], "little")

    def array(entry):
        if "$offset" not in entry:
            return entry
        count, kind = int(np.prod(entry["shape"])), "u1" if entry["small"] else "<f8"
        items = np.frombuffer(payload, kind, count, 8 + length + entry["$offset"])
        return items.reshape(entry["shape"])

    return json.loads(payload[8 : 8 + length], object_hook=array)


def dots_in(traces):
    """Plotly's traces, read back into the form of a film's cloud."""
    dots = []
    for trace in (trace for trace in traces if "hovertext" in trace):
        colors = np.broadcast_to(trace["marker"]["color"], len(trace["text"]))
        for text, color in zip(trace["text"], rgb(colors), strict=True):
            row, member = re.search(r"Row (\d+)", text)[1], trace["legendgroup"].split()[1]
            dots.append([int(row), int(member), *color])
    dots = np.array(sorted(dots), dtype=int).reshape(-1, 5)
    return {
        "rows": dots[:, 0],
        "members": dots[None, :, 1:2],
        "colors": dots[None, :, 2:],
        "names": [trace["name"] for trace in traces if "name" in trace],
    }


class Visitor:
    """One person using the app, without a browser."""

    def __init__(self, page, **query):
        self.app = AppTest.from_file(str(SCRIPT), default_timeout=300)
        self.app.query_params.update({name: str(value) for name, value in query.items()})
        self.app.run()
        if page != "home":
            self.go(page)

    def go(self, page):
        self.app.switch_page(f"{page}.py").run()
        assert not self.app.exception
        return self

    def upload(self, data, name="table.csv"):
        self.state.waiting = Upload(name, data)
        self.app.run()
        return self

    def control(self, label):
        """The controls of a refused file repeat those of the file in use, and are passed over."""
        repeats = self.state.refusal and self.state.upload
        (found,) = (
            widget
            for widget in self.controls
            if widget.label == label and not (repeats and "/refused/" in (widget.key or ""))
        )
        return found

    def set(self, label, value):
        self.control(label).set_value(value).run()
        assert not self.app.exception
        return self

    @property
    def controls(self):
        kinds = ("selectbox", "button_group", "number_input", "select_slider", "slider", "toggle")
        return [w for kind in (*kinds, "multiselect", "button") for w in self.app.get(kind)]

    @property
    def state(self):
        return self.app.session_state["visit"]

    @property
    def films(self):
        parts = [part.proto for part in self.app.get("bidi_component")]
        return [unpack(part.bytes) for part in parts if part.component_name == "player"]

    @property
    def picture(self):
        """The dots of the first chart in the order of their rows, be it a still or a film."""
        panel = self.films[0]["panels"][0]
        return panel["cloud"] or dots_in(panel["traces"])

    @property
    def text(self):
        kinds = ("markdown", "caption", "header", "subheader", "info", "warning", "error")
        return " ".join(part.value for kind in kinds for part in self.app.get(kind)).replace(
            "\\", ""
        )


@pytest.fixture
def visitor():
    return Visitor
