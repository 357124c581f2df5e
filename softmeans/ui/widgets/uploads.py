"""Takes in a visitor's file. One that is refused leaves the data that was loaded in place."""

from collections.abc import Callable

import streamlit as st

from softmeans.server.internals import drop_upload
from softmeans.tables import Table, TableError
from softmeans.tables.reading.limits import MAX_BYTES, MEGABYTE
from softmeans.ui.state.files import contents_of, use
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import Refusal, visit
from softmeans.ui.widgets.menu import MENU
from softmeans.ui.work.progress import busy


def file_box(
    label: str, on_upload: Callable[[Upload], object], most_bytes: int = MAX_BYTES
) -> None:
    """An uploader that hands each file over and is then empty again."""
    key = f"file/{label}/{visit().files_taken}"

    def take() -> None:
        if not (file := st.session_state[key]):
            return
        on_upload(Upload(file.name, file.getvalue()))
        visit().files_taken += 1
        drop_upload(file.file_id)

    st.file_uploader(label, key=key, on_change=take, max_upload_size=most_bytes // MEGABYTE)


def receive(upload: Upload) -> None:
    visit().waiting = upload


def read_waiting_upload() -> None:
    state = visit()
    if not (upload := state.waiting):
        return
    with busy("Reading the file…"):
        try:
            contents = contents_of(upload)
        except TableError as error:
            # A fresh one, since its traceback and its cause would keep the reader's memory.
            refusal = Refusal(upload, TableError(str(error), error.setting))
            state.waiting, state.refusal = None, refusal
            return
        use(upload, contents)
        state.waiting = state.refusal = None
    if not isinstance(contents, Table):
        st.switch_page(MENU["results"].page())
    st.rerun()  # so that the tab keeps it at once
