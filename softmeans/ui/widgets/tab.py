"""Keeps the scene in the browser's address bar, and all of the work in the tab's own storage."""

from typing import Any
from urllib.parse import urlencode

import streamlit as st

from softmeans.tables.wording import all_quoted
from softmeans.ui.state.kept import bring_back, parsed, to_keep
from softmeans.ui.state.link import from_query, to_query
from softmeans.ui.state.session import change
from softmeans.ui.state.visit import visit
from softmeans.ui.work.progress import busy
from softmeans.ui.work.sources import table_and_default

COOKIE = "softmeans"  # set by keeper.js

# st.query_params adds a history entry for each change, which would trap the Back button.
SCRIPT = """
export default function (component) {
  const { work, query } = component.data;
  if (work) history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  const load = (name) => import(new URL(`softmeans-player/${name}`, location.href));
  load("keeper.js").then(({ serve }) => serve(component));
  // This is first on every page, so the player can load while Python is still at work.
  load("streamlit.js");
}
"""


def arrive(page: str) -> None:
    """Note which page is showing. A visit begins with what its tab has kept, or its address."""
    state = visit()
    if state.page is None:
        _begin()
    elif state.page != page:
        change(step=-1)
    state.page = page
    query = to_query(state.scene, table_and_default)
    work = to_keep(query)
    _tell_tab(
        query=urlencode(query, safe=","),
        page=page,
        work=work,
        files=list(state.transfers.offered),
        failed=not state.kept_by_browser,
    )


def _begin() -> None:
    state, query = visit(), st.query_params.to_dict()
    transfers = state.transfers
    if state.handed_back is None and st.context.cookies.get(COOKIE) == "1":
        if transfers.received is None:
            transfers.received = {}
        _tell_tab()
        st.stop()

    answer, notes = state.handed_back or {}, []
    kept = parsed(answer["work"]) if answer.get("work") else None
    if kept:
        with busy("Bringing back your work…"):
            lost = bring_back(kept, transfers.received or {})
        if lost:
            notes.append(f"This browser no longer has {all_quoted(lost)}. Upload it again.")
    elif answer.get("work"):
        notes.append(
            "This tab's work was kept by another version of Softmeans, and cannot be used."
        )
    # After a reconnection, Streamlit reports the address that the page was first opened with.
    if not (kept and (answer["wasLive"] or query == kept.query)):
        notes += _follow_link(query)
    state.notes, state.handed_back, transfers.received = notes, {}, None


def _follow_link(query: dict[str, str]) -> list[str]:
    """The visitor's own data stays to hand, with its settings."""
    state = visit()
    state.scenes[state.scene.data] = state.scene
    if (own := state.scenes.get(query.get("data", ""))) and own.private:
        state.scene = own
        return []
    state.scene, notes = from_query(query, table_and_default)
    return notes


def _tell_tab(**data: Any) -> None:
    def listen() -> None:
        news, state = st.session_state.tab.get("news") or {}, visit()
        if news.get("failed"):
            state.kept_by_browser = False
        elif "work" in news and state.page is None:
            state.handed_back = news

    tab = st.components.v2.component("tab", js=SCRIPT)
    tab(key="tab", data={"token": visit().transfers.token, **data}, height=0, on_news_change=listen)
