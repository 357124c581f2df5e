import json
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from softmeans.ui.visit import Upload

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
        self.state.upload, self.state.outcome = Upload(name, data), None
        self.app.run()
        return self

    def control(self, label):
        (found,) = (widget for widget in self.controls if widget.label == label)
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
    def text(self):
        kinds = ("markdown", "caption", "header", "subheader", "info", "warning", "error")
        return " ".join(part.value for kind in kinds for part in self.app.get(kind)).replace(
            "\\", ""
        )


@pytest.fixture
def visitor():
    return Visitor
