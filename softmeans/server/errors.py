"""What a visitor sees when a page fails."""

import streamlit as st


def apologise(_error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the terminal."""
    st.error(
        "Softmeans could not finish this page. Your data and settings are safe: change a setting "
        "or try another page. The details are in the terminal that started the app."
    )
    return True
