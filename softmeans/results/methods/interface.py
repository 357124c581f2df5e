"""What a method is asked, what it answers, and what the app needs to know of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from algorithms import Gaussians, Progress, Recommendation, Verdict
from softmeans.tables import Prepared

Centers = tuple[tuple[float, ...], ...]

UNSETTLED = "The fit was still moving when it reached its limit of steps."


@dataclass(frozen=True)
class Method:
    """A method's name and its settings. Each method reads only those that it lists."""

    name: str
    k: int = 0
    covariance: str = "full"
    seed: int = 0
    k_max: int | None = None
    width: float = 1.0  # of a kernel, as a multiple of the width that suits the data
    centers: Centers | None = None  # to start one run from, in the space of X; None searches


@runtime_checkable
class Model(Protocol):
    """A frozen record of arrays and numbers. Its name and its fields are those in a saved file."""

    def memberships(self, rows: Prepared) -> np.ndarray:
        """Each cluster's share of each row, as (n, k). An unusual row has none."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A model, and what it made of the rows that it was fitted to. The largest cluster is first."""

    model: Model
    labels: np.ndarray  # for each row of X; −1 for an unusual one
    centers: np.ndarray  # (k, d)
    summary: str  # a sentence on where the clusters came from
    notes: tuple[str, ...] = ()
    gaussians: Gaussians | None = None  # one a cluster, to be drawn as ellipses
    verdict: Verdict | None = None  # if one was reached on the way
    recommendation: Recommendation | None = None  # if the method was chosen for the user

    @property
    def is_split(self) -> bool:
        """Whether more than one cluster has rows."""
        return bool(self.labels.max() > 0)


@dataclass(frozen=True)
class Clusterer:
    title: str
    about: str
    fit: Callable[[Prepared, Method, Progress | None], Fit]
    settings: tuple[str, ...] = ("k",)  # the fields of Method that Results fills in
    probabilistic: bool = False  # memberships are probabilities, so pictures blend the colours
    recommends: bool = False  # it chooses among other methods, and can say why
    procedure: str = ""  # for a paper: how it searches, if `about` does not say enough
    resamples: int = 20  # as many as a test of stability can afford
    relabel: Callable[[Prepared, Method], np.ndarray] | None = None  # quicker than `fit`, for those
