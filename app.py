"""The entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from softmeans.player import ROUTES
from softmeans.ui.server import apologise, compile_in_background, sent_plainly

# Were this file the script, a cold server's first deep link would skip it for `pages/`.
app = st.App(
    Path(__file__).parent / "pages" / "_navigation.py",
    routes=ROUTES,
    middleware=[Middleware(sent_plainly)],
    lifespan=compile_in_background,
    on_script_error=apologise,
)
