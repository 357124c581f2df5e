import doctest
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.stage import ROOT
from softmeans.tables import default_recipe, load_example
from softmeans.ui.state.link import from_query
from softmeans.ui.state.scene import SETTINGS
from softmeans.ui.widgets.menu import MENU

DOCS = ROOT / "docs"


def test_the_python_examples_give_what_they_show():
    failed, attempted = doctest.testfile(
        str(DOCS / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 20) == (0, True)


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def code_in(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_example_of_results_runs():
    (code,), names = code_in("results.md"), {}
    exec(code, names)
    assert names["csv"].count(b"Gentoo") == 124 + 123


def test_the_example_of_reading_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sales.csv").write_text("Sales\n\nshop;spend\na;1,250\nb;3,500\n")
    (code,), names = code_in("files.md"), {}
    exec(code, names)
    assert names["table"].frame["spend"].tolist() == [1.25, 3.5]


def test_a_method_added_as_the_manual_says_passes_the_suite_and_reaches_results(tmp_path):
    for name in ("softmeans", "pages", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    methods = tmp_path / "softmeans" / "results" / "methods"
    (new_file,) = code_in("architecture.md")
    (methods / "ward.py").write_text(new_file, encoding="utf-8")
    listing = (methods / "__init__.py").read_text(encoding="utf-8")
    listing = listing.replace("NAMES = (", 'NAMES = ("ward",')
    (methods / "__init__.py").write_text(listing, encoding="utf-8")

    suites = ["tests/results/test_methods.py", "tests/ui/test_pages.py"]
    command = [sys.executable, "-m", "pytest", "-q", *suites, "-k", "ward"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)


def test_the_workshops_addresses_open_without_a_note():
    addresses = re.findall(r"`(/[^`]+)`", (DOCS / "workshop.md").read_text(encoding="utf-8"))
    table = load_example("faithful")
    assert addresses
    for address in map(urlsplit, addresses):
        query = dict(parse_qsl(address.query))
        assert address.path[1:].replace("-", "_") in MENU
        assert query.keys() <= SETTINGS.keys()
        assert from_query(query, lambda _: (table, default_recipe(table)))[1] == []
