"""Softmeans without the app: `analyse` a table, `load` a saved analysis, or `animate` a fit."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from softmeans.charts.animate import animate
    from softmeans.results import Analysis, Scorer, analyse, load

__all__ = ["Analysis", "Scorer", "analyse", "animate", "load"]

_HOMES = dict.fromkeys(__all__, "results") | {"animate": "charts.animate"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the server answers before the numerical libraries have loaded.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
