"""Puts the rows of another file into the clusters as they stand."""

from pathlib import PurePath

import pandas as pd
import streamlit as st

from softmeans.results import Labelled, Scorer
from softmeans.results.naming import numbered
from softmeans.results.saving import Saved
from softmeans.tables import File, TableError
from softmeans.tables.wording import counted
from softmeans.ui.panels.downloads import row_downloads
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.reading import reading_controls
from softmeans.ui.widgets.text import plain
from softmeans.ui.widgets.uploads import file_box
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy


def model_panel(scorer: Scorer) -> None:
    """A model that was saved without its rows. It is tried on the visitor's table, if any."""
    state = visit()
    st.markdown(f"**{plain(scorer.headline)}**")
    scoring, clusters = st.columns([1, 1], gap="large")
    with scoring:
        scoring_panel(scorer, scorer.given_names, state.second_file or state.table_file)
    with clusters:
        st.caption(plain(f"The model of {scorer.table_name}, saved without its rows."))
        lines = zip(numbered(scorer.names), scorer.sizes, scorer.descriptions, strict=True)
        for name, size, sentence in lines:
            st.markdown(f"**{plain(name)}** · {counted(size, 'row')}  \n{plain(sentence)}")


def scoring_panel(saved: Saved, names: tuple[str, ...], upload: Upload | None) -> None:
    file_box("Upload another table with the same columns, to put its rows in these clusters", _take)
    if not upload:
        return
    try:
        labelled = _scored(saved, names, upload)
    except TableError as error:
        st.error(plain(f"{upload.name} was not assigned. {error}"))
        reading_controls("second", upload, error, _take)
        return
    if labelled.notes:
        st.warning(plain(" ".join(labelled.notes)))
    share = st.column_config.NumberColumn(format="%.0f%%")
    st.dataframe(
        _beside_first(labelled.counts, saved),
        column_config={"share": share, "in the first table": share},
        hide_index=True,
        placeholder="",
        width="content",
    )
    with st.container(horizontal=True):
        name = f"{PurePath(upload.name).stem} assigned"
        row_downloads(lambda: labelled, name, "Assigned rows", labelled.frame.shape)
        reading_controls("second", upload, labelled.table, _take)
    st.caption(plain(" ".join([f"{upload.name}:", *labelled.table.notes])))


def _take(upload: Upload) -> None:
    visit().second_file = upload


@remembered(1)
def _scored(saved: Saved, names: tuple[str, ...], upload: Upload) -> Labelled:
    with busy("Assigning the rows…"):
        return saved.named(names).score(File(upload.data, upload.name), upload.dialect)


def _beside_first(counts: pd.DataFrame, saved: Saved) -> pd.DataFrame:
    now, before = counts["rows"][: saved.k], pd.Series(saved.sizes)
    shares = {"share": 100 * now / now.sum(), "in the first table": 100 * before / before.sum()}
    return counts.assign(**shares)
