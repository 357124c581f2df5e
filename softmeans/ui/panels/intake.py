"""The ways to bring in a file, and to be rid of it."""

import streamlit as st

from softmeans.results import saving
from softmeans.tables import LIMITS
from softmeans.tables.sources import PASTED
from softmeans.ui.state.scene import UPLOAD
from softmeans.ui.state.session import forget_everything, scene
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import Refusal, visit
from softmeans.ui.widgets.reading import reading_controls
from softmeans.ui.widgets.text import plain
from softmeans.ui.widgets.uploads import file_box, receive


def intake_panel() -> None:
    state = visit()
    file_box("Upload a table: CSV, Excel, SPSS, Stata, JSON and more", receive)
    st.caption(LIMITS)
    if state.refusal:
        _refusal(state.refusal)
    with st.container(horizontal=True):
        _paste_box()
        with st.popover(
            "Open saved", icon=":material/folder_open:", key=f"open/{state.files_taken}"
        ):
            file_box(f"A {saving.SUFFIX} file, saved on Results", receive, saving.MAX_BYTES)
        if state.table_file and state.table:
            reading_controls("file", state.table_file, state.table, receive)
        if state.has_own_work:
            _forget_box()


def _refusal(refusal: Refusal) -> None:
    (upload, error), current = refusal, visit().upload
    text = f"{upload.name} was not loaded. {error}"
    if current and current.id == upload.id:
        text = f"{upload.name} could not be read that way, and stays as it was. {error}"
    elif current and scene().data == UPLOAD:
        text += f" {current.name} is still in use."
    with st.container(border=True):
        st.error(plain(text))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if not saving.is_saved_file(upload.data, upload.name):
                reading_controls("refused", upload, error, receive)
            st.button("Dismiss", type="tertiary", on_click=setattr, args=[visit(), "refusal", None])


def _paste_box() -> None:
    key = f"pasted/{visit().files_taken}"

    def take_text() -> None:
        receive(Upload(PASTED, st.session_state[key].encode()))

    with st.popover("Paste cells", icon=":material/content_paste:"), st.form("paste"):
        st.text_area("Copy cells in a spreadsheet, and paste them here", key=key)
        st.form_submit_button("Use these cells", on_click=take_text)


def _forget_box() -> None:
    with st.popover("Forget", icon=":material/delete:"):
        st.markdown(
            "This tab keeps your data, settings and names through a refresh, until you close it. "
            "To keep them for longer, save the analysis on Results."
        )
        st.button("Forget everything", type="primary", on_click=forget_everything)
