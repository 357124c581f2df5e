"""The entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from softmeans.server.errors import apologise
from softmeans.server.hosts import known_hosts_only
from softmeans.server.routes import ROUTES
from softmeans.server.sending import sent_plainly
from softmeans.server.startup import lifespan

# Were this file the script, a cold server's first deep link would skip it for `pages/`.
app = st.App(
    Path(__file__).parent / "pages" / "_navigation.py",
    routes=ROUTES,
    middleware=[Middleware(known_hosts_only), Middleware(sent_plainly)],
    lifespan=lifespan,
    on_script_error=apologise,
)
