"""Each cluster's size and description, with a box to name it; and ways to merge or split."""

from functools import partial

import streamlit as st

from softmeans.charts.palette import Legend
from softmeans.results import Analysis, suggested_names
from softmeans.results.describing.tables import shares_of_rows
from softmeans.results.naming import LONGEST_NAME, numbered
from softmeans.tables import TableError
from softmeans.tables.wording import counted
from softmeans.ui.state.edits import edits_of, set_edits
from softmeans.ui.state.names import rename, with_names
from softmeans.ui.state.scene import MOST_K
from softmeans.ui.state.session import scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import kept, popover, tie
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import findings, fits

MOST_UNSCROLLED = 4  # clusters
HEIGHT = 420


def cluster_cards(unedited: Analysis, found: Analysis, legend: Legend) -> None:
    named, sentences = with_names(found), findings.sentences(found)
    typed, shares = [*named.given_names, *[""] * found.k][: found.k], shares_of_rows(found)
    with st.container(height=HEIGHT if found.k > MOST_UNSCROLLED else "content"):
        for j, size in enumerate(found.sizes):
            with st.container(gap="xxsmall"):
                row = st.container(horizontal=True, vertical_alignment="center")
                row.markdown(f':color[⬤]{{foreground="{legend.colors[j]}"}} **{j + 1}**', width=40)
                row.text_input(
                    f"Name of cluster {j + 1}",
                    max_chars=LONGEST_NAME,
                    placeholder=f"Name cluster {j + 1}",
                    label_visibility="collapsed",
                    disabled=not size,
                    live="30ms",  # so that a download pressed straight after typing has the name
                    **tie(f"name/{hash(found)}/{j}", typed[j], partial(rename, found, j)),
                )
                row.markdown(f"{counted(size, 'row')} · {shares[j]}", width=140)
                st.markdown(plain(sentences[j]))
    with st.container(horizontal=True, gap="medium"):
        st.button(
            "Suggest names",
            icon=":material/label:",
            type="tertiary",
            disabled=all(typed),
            on_click=partial(_fill_in_names, found, typed),
        )
        _edit_controls(unedited, named)


def _fill_in_names(found: Analysis, typed: list[str]) -> None:
    for j, name in enumerate(suggested_names(found)):
        if not typed[j].strip():
            rename(found, j, name)


def _edit_controls(unedited: Analysis, named: Analysis) -> None:
    edits = edits_of(unedited)
    titles = {j: plain(name) for j, name in enumerate(numbered(named.names)) if named.sizes[j]}
    with popover("Merge or split", icon=":material/call_split:", type="tertiary"):
        label = "Choose two to merge, or one to split"
        chosen = st.pills(label, selection_mode="multi", **kept("chosen_clusters", titles))
        edit = partial(_edit, unedited, tuple(chosen))
        with st.container(horizontal=True):
            st.button("Merge", disabled=len(chosen) != 2, on_click=edit)
            st.button("Split", disabled=len(chosen) != 1 or named.k >= MOST_K, on_click=edit)
    if edits:
        undo = partial(set_edits, unedited, edits[:-1])
        st.button("Undo", icon=":material/undo:", type="tertiary", on_click=undo)


def _edit(unedited: Analysis, clusters: tuple[int, ...]) -> None:
    if not visit().choices.chosen_clusters:
        return  # the second half of a double click
    edits = (*edits_of(unedited), clusters)
    try:
        fits.edited(unedited, edits, scene().placed)
    except TableError as error:
        st.toast(plain(str(error)))
    else:
        set_edits(unedited, edits)
