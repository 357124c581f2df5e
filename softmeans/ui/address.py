"""Keeps the scene in the browser's address bar."""

from urllib.parse import urlencode

import streamlit as st

from softmeans.ui.link import to_query
from softmeans.ui.sources import table_and_default
from softmeans.ui.visit import visit

# st.query_params adds a history entry for each change, which would trap the Back button.
SCRIPT = """
export default function ({ data }) {
  const query = data.query && `?${data.query}`;
  history.replaceState(history.state, "", location.pathname + query);
  // This is first on every page, so the player can load while Python is still at work.
  import(new URL("softmeans-player/streamlit.js", location.href));
}
"""


def write_address() -> None:
    state = visit()
    query = urlencode(to_query(state.scene, table_and_default), safe=",")
    address = st.components.v2.component("address", js=SCRIPT)
    address(key="address", data={"query": query, "page": state.page}, height=0)
