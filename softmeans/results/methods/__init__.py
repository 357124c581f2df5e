"""The ways to cluster a table. The pages, links, exports and tests all read this one list."""

from importlib import import_module

from softmeans.results.methods.interface import Clusterer, Fit, Method, Model

__all__ = ["METHODS", "MODELS", "Clusterer", "Fit", "Method", "Model", "clusterer_for"]

# Each is a file in this folder. Results offers them in this order.
NAMES = (
    "recommended",
    "recommended_at_k",
    "verdict",
    "kmeans",
    "mixture",
    "profiles",
    "kernel",
    "placed_kmeans",
    "placed_mixture",
)

_FILES = {name: import_module(f"{__name__}.{name}") for name in NAMES}
METHODS: dict[str, Clusterer] = {name: file.CLUSTERER for name, file in _FILES.items()}

# The only classes that a saved file can ask for by name.
MODELS: dict[str, type[Model]] = {
    name: value
    for file in _FILES.values()
    for name, value in vars(file).items()
    if hasattr(value, "memberships") and value.__module__ == file.__name__
}


def clusterer_for(method: Method) -> Clusterer:
    if method.name not in METHODS:
        raise ValueError(f"The method must be one of {', '.join(METHODS)}; not {method.name!r}.")
    return METHODS[method.name]
