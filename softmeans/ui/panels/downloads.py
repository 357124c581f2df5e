"""The buttons that take an analysis away. A file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from softmeans import results
from softmeans.results import Analysis, Labelled
from softmeans.results.labelling import added_column_count

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def downloads(analysis: Analysis, report: Callable[[], str]) -> None:
    table = analysis.prepared.table
    stem = PurePath(table.name).stem
    shape = len(table.frame), table.frame.shape[1] + added_column_count(analysis)
    row_downloads(partial(results.label_rows, analysis), f"{stem} clustered", "Rows", shape)
    _download("Report", report, f"{stem} report.html", "text/html", "One page that opens offline")
    with st.popover("More", icon=":material/download:"):
        centers = partial(results.centers_csv, analysis)
        _download("Centres, CSV", centers, f"{stem} centres.csv", "text/csv")
        script = partial(results.script, analysis)
        _download("Python script", script, "script.py", "text/x-python", "Repeats this clustering")


def row_downloads(
    rows: Callable[[], Labelled], stem: str, label: str, shape: tuple[int, int]
) -> None:
    as_xlsx = results.fits_xlsx(*shape)
    about = "Every row of the file as it was, with its cluster beside it"
    _download(f"{label}, CSV", lambda: results.to_csv(rows()), f"{stem}.csv", "text/csv", about)
    about = about if as_xlsx else "This table is too large to write as a workbook. Take the CSV."
    workbook = (lambda: results.to_xlsx(rows())) if as_xlsx else None
    _download(f"{label}, Excel", workbook, f"{stem}.xlsx", XLSX, about)


def _download(
    label: str,
    make: Callable[[], str | bytes] | None,
    name: str,
    mime: str,
    about: str | None = None,
) -> None:
    look: dict[str, Any] = {"help": about, "icon": ":material/download:", "disabled": make is None}
    st.download_button(label, make or b"", name, mime, on_click="ignore", **look)
