"""The buttons that take an analysis away. A file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from softmeans import results
from softmeans.charts.palette import Legend
from softmeans.charts.view import View
from softmeans.documents.report import report
from softmeans.results import Analysis, Labelled, saving
from softmeans.results.describing.measures import measures_of
from softmeans.results.exports.script import holds_rows
from softmeans.results.labelling import added_column_count
from softmeans.ui.widgets.binding import kept, popover

SAVED = "application/octet-stream"  # as a zip, some browsers would unpack it
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def downloads(analysis: Analysis, view: View, legend: Legend) -> None:
    table = analysis.prepared.table
    stem = PurePath(table.name).stem
    shape = len(table.frame), table.frame.shape[1] + added_column_count(analysis)
    row_downloads(partial(results.label_rows, analysis), f"{stem} clustered", "Rows", shape)
    with popover("Report", icon=":material/description:"):
        _report_buttons(analysis, view, legend, stem)
    with st.popover("Save", icon=":material/save:"):
        _save_buttons(analysis, stem)
    with st.popover("More", icon=":material/download:"):
        centers = partial(results.centers_csv, analysis)
        _download("Centres, CSV", centers, f"{stem} centres.csv", "text/csv")
        script = partial(results.script, analysis, for_this_computer=not st.context.ip_address)
        about = (
            "Puts any file's rows into these clusters."
            + " It holds the rows' values." * holds_rows(analysis)
        )
        _download("Python script", script, "script.py", "text/x-python", about)


def _report_buttons(analysis: Analysis, view: View, legend: Legend, stem: str) -> None:
    columns = dict.fromkeys(measure.column for measure in measures_of(analysis))
    key_columns = st.multiselect(
        "Key figures for the first page",
        placeholder="Those that separate most",
        width=320,
        **kept("key_columns", list(columns)),
    )
    with_rows = st.toggle("Include individual rows", **kept("report_rows"))
    make = partial(report, view, analysis, legend, key_columns, with_rows)
    _download("Download the report", make, f"{stem} report.html", "text/html")
    st.caption("One file that opens offline, and prints.")


def _save_buttons(analysis: Analysis, stem: str) -> None:
    whole = partial(saving.to_bytes, analysis)
    _download("With its rows", whole, stem + saving.SUFFIX, SAVED)
    st.caption("Reopens just as it is now, from **Open saved** on the Data page.")
    alone = saving.can_stand_alone(analysis.fit.model)
    model = (lambda: saving.to_bytes(analysis.scorer)) if alone else None
    _download("Model alone", model, f"{stem} model{saving.SUFFIX}", SAVED)
    st.caption(
        "Puts new rows into these clusters, and holds none of yours."
        if alone
        else "This method's model is made of the rows, so it cannot be saved without them."
    )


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
