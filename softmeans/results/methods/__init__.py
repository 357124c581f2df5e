"""The ways to cluster a table. The pages, links, exports and tests all read this one list."""

from importlib import import_module

from softmeans.results.methods.interface import Clusterer, Fit, Method, Model

__all__ = ["METHODS", "Clusterer", "Fit", "Method", "Model", "clusterer_for"]

# Each is a file in this folder. Results offers them in this order.
NAMES = (
    "recommended",
    "recommended_at_k",
    "verdict",
    "kmeans",
    "mixture",
    "kernel",
    "placed_kmeans",
    "placed_mixture",
)

METHODS: dict[str, Clusterer] = {
    name: import_module(f"{__name__}.{name}").CLUSTERER for name in NAMES
}


def clusterer_for(method: Method) -> Clusterer:
    if method.name not in METHODS:
        raise ValueError(f"The method must be one of {', '.join(METHODS)}; not {method.name!r}.")
    return METHODS[method.name]
