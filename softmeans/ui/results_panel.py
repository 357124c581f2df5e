"""The parts of the Results page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from softmeans import results
from softmeans.charts.palette import Legend
from softmeans.results import Clustering, Labelled
from softmeans.results.naming import cluster_names
from softmeans.tables import Dialect, TableError, read_table
from softmeans.tables.wording import counted
from softmeans.ui.memory import remembered
from softmeans.ui.session import kept
from softmeans.ui.text import plain
from softmeans.ui.uploads import file_box
from softmeans.ui.visit import Upload, visit

LONGEST_NAME = 60
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def cluster_cards(clustering: Clustering, legend: Legend) -> list[str]:
    """Each cluster's size and description, with a box to name it. Returns the names."""
    names, total = [], len(clustering.labels)
    cards = zip(legend.colors, clustering.sizes, _sentences(clustering), strict=True)
    for number, (color, size, sentence) in enumerate(cards, start=1):
        with st.container(gap="xxsmall"):
            row = st.container(horizontal=True, vertical_alignment="center")
            row.markdown(f':color[⬤]{{foreground="{color}"}} **{number}**', width=40)
            name = row.text_input(
                f"Name of cluster {number}",
                max_chars=LONGEST_NAME,
                placeholder=f"Name cluster {number}",
                label_visibility="collapsed",
                live="30ms",  # so that a download pressed straight after typing has the name
                **kept(f"name/{_identity(clustering)}/{number}", ""),
            )
            row.markdown(f"{counted(size, 'row')} · {size / total:.0%}", width=140)
            st.markdown(plain(sentence))
            names.append(name)
    return cluster_names(names, clustering.k)


def downloads(clustering: Clustering, names: Sequence[str], report: Callable[[], str]) -> None:
    stem = PurePath(clustering.prepared.table.name).stem
    rows = partial(results.label_rows, clustering, names)
    _row_downloads(rows, f"{stem} clustered", "Rows", _fits_xlsx(clustering))
    _download("Report", report, f"{stem} report.html", "text/html", "One page that opens offline")
    with st.popover("More", icon=":material/download:"):
        centers = partial(results.centers_csv, clustering, names)
        _download("Centres, CSV", centers, f"{stem} centres.csv", "text/csv")
        script = partial(results.script, clustering, names)
        _download("Python script", script, "script.py", "text/x-python", "Repeats this clustering")


def centers_table(clustering: Clustering, names: Sequence[str]) -> None:
    _table(results.readable_centers(clustering, names))


def example_rows(clustering: Clustering, names: Sequence[str]) -> None:
    labels = {j: f"{j + 1}: {name}" for j, name in enumerate(names)}
    cluster = st.selectbox("Cluster", width=280, **kept("cluster", options=labels))
    st.markdown("**Most typical:** nearest to the centre")
    _table(results.typical_rows(clustering, cluster))
    st.markdown("**Most doubtful:** the lowest membership")
    _table(results.doubtful_rows(clustering, cluster))


def known_labels(clustering: Clustering, names: Sequence[str]) -> None:
    columns = results.label_columns(clustering.prepared.table, clustering.prepared.recipe)
    if not columns:
        st.markdown("This needs a column of known labels that took no part in the clustering.")
        return
    column = st.selectbox("Known labels", width=280, **kept("known", options=columns))
    try:
        crossed, agreement = results.compare(clustering, column, names)
    except TableError as error:
        st.info(plain(str(error)))
        return
    st.markdown(f"Adjusted Rand index: **{agreement:z.2f}**, where 1 is a match and 0 is chance.")
    st.dataframe(crossed)


def second_file(clustering: Clustering, names: Sequence[str]) -> None:
    choices = visit().choices
    prompt = "Upload another table with the same columns, to put its rows in these clusters"
    file_box(prompt, lambda upload: choices.update({"second file": upload}))
    if not (upload := choices.get("second file")):
        return
    try:
        labelled = _assigned(clustering, upload, tuple(names))
    except TableError as error:
        st.error(plain(f"{upload.name} was not assigned. {error}"))
        return
    st.caption(plain(" ".join([f"{upload.name}:", *labelled.table.notes])))
    _table(labelled.counts, width="content")
    with st.container(horizontal=True):
        name = f"{PurePath(upload.name).stem} assigned"
        _row_downloads(lambda: labelled, name, "Assigned rows", results.fits_xlsx(labelled))


@remembered(1)
def _assigned(clustering: Clustering, upload: Upload, names: tuple[str, ...]) -> Labelled:
    try:
        table = read_table(upload.data, upload.name)
    except TableError as error:
        decimal = clustering.prepared.table.dialect.decimal
        if error.setting != "decimal" or not decimal:
            raise
        table = read_table(upload.data, upload.name, Dialect(decimal=decimal))  # as the first was
    return results.assign_rows(clustering, table, names)


@remembered(2)
def _identity(clustering: Clustering) -> int:
    """Names belong to a partition of a table, whichever settings led to it."""
    prepared = clustering.prepared
    return hash((prepared.table.digest, prepared.rows.tobytes(), clustering.labels.tobytes()))


@remembered(2)
def _sentences(clustering: Clustering) -> tuple[str, ...]:
    return results.describe(clustering)


@remembered(2)
def _fits_xlsx(clustering: Clustering) -> bool:
    small = len(clustering.prepared.table.frame) <= results.XLSX_ROW_LIMIT
    return small and results.fits_xlsx(results.label_rows(clustering, ()))


def _row_downloads(rows: Callable[[], Labelled], stem: str, label: str, as_xlsx: bool) -> None:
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
    """The file is made only when the button is pressed."""
    look: dict[str, Any] = {"help": about, "icon": ":material/download:", "disabled": make is None}
    st.download_button(label, make or b"", name, mime, on_click="ignore", **look)


def _table(frame: pd.DataFrame, **more: Any) -> None:
    st.dataframe(frame, hide_index=True, placeholder="", **more)
