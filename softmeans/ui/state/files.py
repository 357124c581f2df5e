"""What a new file does to a visit. One that is refused does nothing but say why."""

import streamlit as st

from softmeans.results import Analysis
from softmeans.results.saving import Saved, from_bytes, is_saved_file
from softmeans.tables import Table, read_table
from softmeans.ui.state.code_pages import code_page_for
from softmeans.ui.state.names import rename
from softmeans.ui.state.scene import UPLOAD, is_allowed
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import visit


def contents_of(upload: Upload) -> Table | Saved:
    data = upload.data
    if is_saved_file(data, upload.name):
        return from_bytes(data, upload.name)
    return read_table(data, upload.name, upload.dialect, legacy=code_page_for(st.context.locale))


def hold(upload: Upload, contents: Table | Saved) -> None:
    """Leaves the scene as it is."""
    state = visit()
    if isinstance(contents, Table):
        if state.saved_file is state.upload:
            state.saved_file = state.saved = None
        state.upload, state.table, state.upload_is_saved = upload, contents, False
        return
    state.saved_file, state.saved = upload, contents
    if isinstance(contents, Analysis):
        state.upload, state.table, state.upload_is_saved = upload, contents.prepared.source, True


def use(upload: Upload, contents: Table | Saved) -> None:
    state = visit()
    before = state.table if state.upload and state.upload.id == upload.id else None
    hold(upload, contents)
    if isinstance(contents, Table) and before:
        _carry_over(before, contents)
    elif isinstance(contents, Table):
        state.second_file = None
        change(data=UPLOAD, recipe=None, placed=(), across=0, saved=False)
    elif isinstance(contents, Analysis):
        _set_up_as(contents)
    else:
        change(saved=True)


def _carry_over(before: Table, table: Table) -> None:
    """Another encoding or header row renames the columns, but they keep their places."""
    change(data=UPLOAD)
    old, new, recipe = before.frame.columns, table.frame.columns, scene().recipe
    if recipe and _same_table(before, table) and len(old) == len(new):
        change(recipe=recipe.renamed(dict(zip(old, new, strict=True))))


def _same_table(one: Table, other: Table) -> bool:
    return (one.dialect.sheet, one.dialect.table) == (other.dialect.sheet, other.dialect.table)


def _set_up_as(analysis: Analysis) -> None:
    """So that any change starts from the settings that it was made with."""
    method = analysis.method
    settings = {"result": method.name, "k": analysis.k, "k_max": method.k_max or 0}
    settings |= {name: getattr(method, name) for name in ("covariance", "seed", "width")}
    allowed = {name: value for name, value in settings.items() if is_allowed(name, value)}
    recipe, placed = analysis.prepared.recipe, method.centers or ()
    change(data=UPLOAD, recipe=recipe, placed=placed, across=0, saved=True, **allowed)
    visit().second_file = None
    for cluster, name in enumerate(analysis.given_names):
        rename(analysis, cluster, name)
