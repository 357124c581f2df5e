"""All that is asked of Streamlit's internals, which is only to give memory back sooner.

Each is looked up as it is needed. If a later Streamlit has renamed one, the app runs on without it.
"""

import logging
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def _if_still_there(function: Callable[P, R]) -> Callable[P, R | None]:
    warned = False

    @wraps(function)
    def attempt(*args: P.args, **kwargs: P.kwargs) -> R | None:
        nonlocal warned
        try:
            return function(*args, **kwargs)
        except (AttributeError, ImportError, TypeError) as error:
            if not warned:
                logging.warning("This Streamlit will hold on to memory for longer: %s", error)
            warned = True
            return None

    return attempt


def _server() -> Any:
    return import_module("streamlit.runtime").get_instance()


def _run() -> Any:
    return import_module("streamlit.runtime.scriptrunner").get_script_run_ctx()


@_if_still_there
def this_session() -> tuple[str, object]:
    """Its id, and Streamlit's record of its connection."""
    session = _run().session_id
    return session, _server()._session_mgr.get_active_session_info(session)


@_if_still_there
def has_left(session: str) -> bool:
    return not _server().is_active_session(session)


@_if_still_there
def close_session(session: str, connection: object) -> None:
    _server().close_session(session)
    vars(connection).clear()  # Streamlit's loop holds on to the last connection that it served.


@_if_still_there
def drop_unused_downloads() -> None:
    _server().media_file_mgr.remove_orphaned_files()


@_if_still_there
def drop_upload(file_id: str) -> None:
    """Streamlit would keep every file of the visit in memory until the tab closes."""
    _run().uploaded_file_mgr.remove_file(_run().session_id, file_id)
