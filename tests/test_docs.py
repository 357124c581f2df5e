import doctest
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.stage import ROOT
from softmeans.tables import default_recipe, load_example
from softmeans.ui.link import from_query
from softmeans.ui.menu import MENU
from softmeans.ui.scene import SETTINGS

DOCS = ROOT / "docs"


def test_the_python_examples_give_what_they_show():
    failed, attempted = doctest.testfile(
        str(DOCS / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 20) == (0, True)


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_workshops_addresses_open_without_a_note():
    addresses = re.findall(r"`(/[^`]+)`", (DOCS / "workshop.md").read_text(encoding="utf-8"))
    table = load_example("faithful")
    assert addresses
    for address in map(urlsplit, addresses):
        query = dict(parse_qsl(address.query))
        assert address.path[1:].replace("-", "_") in MENU
        assert query.keys() <= SETTINGS.keys()
        assert from_query(query, lambda _: (table, default_recipe(table)))[1] == []
