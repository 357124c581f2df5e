"""Keeps the scene in the browser's address bar."""

from urllib.parse import urlencode

import streamlit as st

from softmeans.ui.state.link import from_query, to_query
from softmeans.ui.state.session import change
from softmeans.ui.state.visit import visit
from softmeans.ui.work.sources import table_and_default

# st.query_params adds a history entry for each change, which would trap the Back button.
SCRIPT = """
export default function ({ data }) {
  const query = data.query && `?${data.query}`;
  history.replaceState(history.state, "", location.pathname + query);
  // This is first on every page, so the player can load while Python is still at work.
  import(new URL("softmeans-player/streamlit.js", location.href));
}
"""


def arrive(page: str) -> None:
    """Note which page is showing. A visit's first run takes its scene from the address."""
    state = visit()
    if state.page is None:
        state.scene, state.notes = from_query(st.query_params.to_dict(), table_and_default)
    elif state.page != page:
        change(step=-1)
    state.page = page


def write_address() -> None:
    state = visit()
    query = urlencode(to_query(state.scene, table_and_default), safe=",")
    address = st.components.v2.component("address", js=SCRIPT)
    address(key="address", data={"query": query, "page": state.page}, height=0)
