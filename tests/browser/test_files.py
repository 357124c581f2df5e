import csv

import numpy as np
from playwright.sync_api import expect

from benchmarks.stage import ROOT

UNTIDY = ROOT / "tests" / "data" / "untidy"


def test_a_european_file_with_gaps_comes_back_with_every_row_aligned(open_tab, tmp_path):
    rng = np.random.default_rng(0)
    rich = rng.random(90) < 0.3
    incomes = rng.normal(20_000 + 40_000 * rich, 2_000)
    shares = rng.normal(0.2 + 0.5 * rich, 0.04)
    swap = str.maketrans(",.", ".,")
    rows = [
        [f"{i:05}", "Köln", f"{income:,.2f}".translate(swap), f"{share:.3f}".translate(swap)]
        for i, (income, share) in enumerate(zip(incomes, shares, strict=True))
    ]
    gaps = {3, 89}
    for i in gaps:
        rows[i][2:] = "", ""
    rows[40][2] = rows[41][3] = ""  # One value is enough to place a row.
    lines = [["Kundennummer", "Ort", "Einkommen", "Anteil"], *rows]
    path = tmp_path / "kunden.csv"
    path.write_bytes("\r\n".join(map(";".join, lines)).encode("cp1252"))

    tab = open_tab("data")
    tab.upload(path)
    tab.go("Results")
    tab.page.get_by_label("Name of cluster 2").fill("Wohlhabend")
    tab.page.keyboard.press("Enter")
    tab.page.get_by_text("Heat map", exact=True).click()
    expect(tab.page.locator(".xtick").get_by_text("Wohlhabend")).to_be_visible()
    text = tab.download("Rows, CSV").path().read_text(encoding="utf-8-sig")

    header, *returned = csv.reader(text.splitlines(), delimiter=";")
    assert [header[:4], *(row[:4] for row in returned)] == lines
    for i, row in enumerate(returned):
        expected = ["", ""] if i in gaps else ["2", "Wohlhabend"] if rich[i] else ["1", "Cluster 1"]
        assert row[4:6] == expected
        assert bool(row[-1]) == (i in gaps)


def test_markup_stays_text_in_pages_hovers_and_the_report(open_tab, open_address, tmp_path):
    tab = open_tab("data?result=kmeans&k=2&across=1")
    tab.upload(UNTIDY / "markup_as_text.csv")
    tab.go("Results")
    name = "<img src=x> www.example.org :smile: *a*"
    tab.page.get_by_label("Name of cluster 1").fill(name)
    tab.page.keyboard.press("Enter")
    tab.page.get_by_text("Heat map", exact=True).click()
    expect(tab.page.locator(".xtick").get_by_text(name)).to_be_visible()
    expect(tab.page.locator(".ytick").get_by_text("<i>income</i>").first).to_be_visible()
    expect(tab.page.get_by_text("higher **share**")).to_be_visible()

    tab.player.scroll_into_view_if_needed()
    tab.page.mouse.move(*tab.middle(tab.player.locator(".scatterlayer .point").first))
    expect(tab.player.locator(".hovertext")).to_contain_text("<i>income</i>: ")
    expect(tab.player.locator(".legend")).to_contain_text(name[:15])

    tab.button("Report").click()
    tab.page.get_by_text("Include individual rows").click()
    tab.settle_after_change()
    tab.download("Download the report").save_as(tmp_path / "report.html")
    report = open_address((tmp_path / "report.html").as_uri(), offline=True)
    expect(report.page.get_by_role("heading", name=name).first).to_be_visible()
    expect(report.page.locator("figure .scatterlayer .point").first).to_be_visible()
    expect(report.page.locator("img, b, i")).to_have_count(0)


def test_a_files_name_stays_text(open_tab, tmp_path):
    path = tmp_path / "www.a.org $x$ a@b.de.csv"
    path.write_bytes(b"")
    tab = open_tab("data")
    tab.page.locator("input[type=file]").set_input_files(path)
    alert = tab.page.get_by_test_id("stAlert")
    expect(alert).to_contain_text("was not loaded")
    assert path.name in alert.inner_text().replace("\u2060", "")
    expect(alert.locator("a, .katex")).to_have_count(0)


def test_pasted_cells_and_a_second_file(open_tab):
    tab = open_tab("data?result=kmeans&k=2")
    tab.button("Paste cells").click()
    cells = (UNTIDY / "clean.csv").read_text(encoding="utf-8").replace(",", "\t")
    tab.page.get_by_label("Copy cells").fill(cells)
    tab.button("Use these cells").click()
    expect(tab.page.get_by_role("link", name="Pasted text · 24 rows")).to_be_visible()
    tab.go("Results")
    first = tab.download("Rows, CSV").path().read_text(encoding="utf-8-sig")

    tab.page.get_by_text("Another file", exact=True).click()
    tab.page.locator("input[type=file]").set_input_files(UNTIDY / "european_excel.csv")
    second = tab.download("Assigned rows, CSV").path().read_text(encoding="utf-8-sig")

    def clusters(text, separator):
        return [row["cluster"] for row in csv.DictReader(text.splitlines(), delimiter=separator)]

    assert clusters(second, ";") == clusters(first, ",")
