"""Takes in a visitor's file. One that is refused leaves the data that was loaded in place."""

from softmeans.tables import TableError, read_table
from softmeans.ui.progress import busy
from softmeans.ui.scene import UPLOAD
from softmeans.ui.session import change
from softmeans.ui.visit import Upload, visit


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
        change(data=UPLOAD, recipe=None, placed=(), across=0)
