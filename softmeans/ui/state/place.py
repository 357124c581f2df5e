"""The type of a place on the page, such as `st.container` returns."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator as Place
else:
    Place = Any  # Where Streamlit defines it is no part of its public interface.

__all__ = ["Place"]
