"""What users stored with the release at commit 13a9b9e, which must go on working."""

import runpy
import shutil
import sys
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

from benchmarks.stage import ROOT
from softmeans.tables import default_recipe, load_example
from softmeans.ui.state.link import to_query
from softmeans.ui.state.scene import SETTINGS

PENGUINS = load_example("penguins")
RELEASED = ROOT / "tests" / "data" / "released"
LINKS = (RELEASED / "links.txt").read_text(encoding="utf-8").split()


@pytest.mark.parametrize("link", LINKS)
def test_a_link_opens_its_whole_scene(visitor, link):
    address = urlsplit(link)
    query = dict(parse_qsl(address.query))
    person = visitor(address.path[1:].replace("-", "_"), **query)
    assert person.films
    assert (list(person.app.warning), list(person.app.info)) == ([], [])
    # The paused step is dropped by a page switch, which is how a visitor without a browser arrives.
    query.pop("step", None)
    scene = person.state.scene
    written = {name: str(getattr(scene, name)).lower() for name in SETTINGS}
    written |= to_query(scene, lambda _: (PENGUINS, default_recipe(PENGUINS)))
    assert {name: written[name] for name in query} == query


def test_an_exported_script_gives_the_same_rows(tmp_path, monkeypatch):
    shutil.copy(ROOT / "softmeans/tables/examples/penguins.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py"])
    runpy.run_path(str(RELEASED / "kmeans_script.py.txt"))
    names = pd.read_csv("penguins-clusters.csv")["cluster name"]
    assert names.value_counts().to_dict() == {"A": 132, "B": 123, "C": 87}
