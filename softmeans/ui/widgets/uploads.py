"""Takes in a visitor's file. One that is refused leaves the data that was loaded in place."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from softmeans.tables import TableError, read_table
from softmeans.ui.state.scene import UPLOAD
from softmeans.ui.state.session import change
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import visit
from softmeans.ui.work.progress import busy


def file_box(label: str, on_upload: Callable[[Upload], object]) -> None:
    """An uploader that hands each file over and is then empty again."""
    key = f"file/{visit().page}/{visit().files_taken}"

    def take() -> None:
        if not (file := st.session_state[key]):
            return
        on_upload(Upload(file.name, file.getvalue()))
        visit().files_taken += 1
        # Streamlit would keep every file of the visit in memory until the tab closes.
        run = get_script_run_ctx()
        if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)

    st.file_uploader(label, key=key, on_change=take)


def receive(upload: Upload) -> None:
    state = visit()
    state.upload, state.outcome = upload, None


def read_waiting_upload() -> None:
    state = visit()
    if not state.upload or state.outcome is not None:
        return
    with busy("Reading the file…"):
        try:
            table = read_table(state.upload.data, state.upload.name, state.upload.dialect)
        except TableError as error:
            state.outcome = error.with_traceback(None)
            return
        state.table = state.outcome = table
        state.choices.second_file = None
        change(data=UPLOAD, recipe=None, placed=(), across=0)
