"""The verdict in plain sentences: what it is, what to beware of, and why each criterion differs."""

import numpy as np

from algorithms.choosing.curves import Curves
from algorithms.choosing.firmness import ROWS_TO_SEE_A_VALLEY
from algorithms.choosing.verdict import Verdict
from algorithms.choosing.wild_rows import SMALLEST_CLUSTER

EVIDENCE = {"firm": "firm", "likely": "likely, not certain", "tentative": "tentative"}


def explain(verdict: Verdict) -> str:
    if verdict.curved:
        count = "no count of clusters" if verdict.k == 1 else f"its count of {verdict.k} clusters"
        trust = "is reliable" if verdict.k == 1 else "is tentative"
        return f"The data has curved or hollow shapes, so {count} {trust}."
    if verdict.k == 1:
        finding = "There is no evidence of clusters in this data"
    else:
        finding = f"The data has {verdict.k} {verdict.structure} clusters"
    sentence = f"{finding}, and that verdict is {EVIDENCE[verdict.firmness]}"
    if verdict.runner_up is None:
        return f"{sentence}."
    rival = "no clusters at all" if verdict.runner_up == 1 else f"{verdict.runner_up} clusters"
    return f"{sentence}: the runner-up is {rival}."


def caveats(verdict: Verdict, n_curve_rows: int, trimmed: str) -> tuple[str, ...]:
    n = len(verdict.labels)
    curves = "all of them" if n_curve_rows == n else f"a sample of {n_curve_rows:,}"
    sentences = [
        (bool(trimmed), trimmed),
        (
            verdict.capped,
            "There seem to be more clusters than the range of K allows, so the least "
            "distinct were joined.",
        ),
        (
            min(verdict.n_sampled, n_curve_rows) < n,
            f"The number of clusters was chosen on a sample of {verdict.n_sampled:,} of the {n:,} "
            f"rows, which can miss a very small cluster; the curves use {curves}, and the final "
            "fit uses all rows.",
        ),
        (
            n < ROWS_TO_SEE_A_VALLEY,
            f"With so few rows only the plainest clusters can show, and a group of fewer than "
            f"{SMALLEST_CLUSTER} rows is never counted as one.",
        ),
        (
            verdict.curved,
            "Some rows form a curved or hollow shape, such as a ring, that suits neither k-means "
            "nor a Gaussian mixture: distrust the four curves, and try kernel k-means.",
        ),
    ]
    return tuple(sentence for applies, sentence in sentences if applies)


def reasons(verdict: Verdict, curves: Curves) -> dict[str, str]:
    sentences = {
        "elbow": _elbow(verdict, curves.picks["elbow"]),
        "silhouette": _silhouette(verdict, curves),
        "gap": _gap(verdict, curves),
        "bic": _bic(verdict, curves),
    }
    if verdict.capped:
        cut_short = [name for name, pick in curves.picks.items() if pick == verdict.k]
        ending = f"Picks {verdict.k}, where the range ends, so it might prefer more."
        sentences |= dict.fromkeys(cut_short, ending)
    return sentences


def _elbow(verdict: Verdict, pick: int | None) -> str:
    if pick is None and verdict.k == 1:
        return "Agrees: inertia falls smoothly with no clear elbow, as it does on noise."
    if pick is None:
        return (
            f"Shows no clear elbow: no one split removes much more spread than the next, which "
            f"can happen with {verdict.k} clusters that are many, close or not round."
        )
    if pick == verdict.k:
        return f"Agrees: inertia falls steeply up to K = {pick} and slowly after it."
    if verdict.k == 1:
        return f"Bends at {pick}, but cutting up a single long or lopsided cloud makes a bend too."
    if pick < verdict.k:
        return (
            f"Bends at {pick}, because the widest gaps dominate inertia and the splits between "
            "nearer clusters barely show."
        )
    return f"Bends at {pick}, because cutting a wide or long cluster also removes much inertia."


def _silhouette(verdict: Verdict, curves: Curves) -> str:
    pick = curves.picks["silhouette"]
    if pick is None:
        return "Has no answer: it needs at least two clusters to compare."
    peak = f"at K = {pick} ({curves.silhouette[pick - 1]:.2f})"
    if pick == verdict.k:
        return f"Agrees: rows are nearest their own cluster, compared with the next, {peak}."
    if verdict.k == 1:
        return f"Peaks {peak}, but it is undefined at K = 1, so it can never answer “no clusters”."
    if pick < verdict.k:
        return f"Peaks {peak}, because it rewards wide gaps and counts near neighbours as one."
    return f"Peaks {peak}, because it prefers round, compact pieces to a long or uneven cluster."


def _gap(verdict: Verdict, curves: Curves) -> str:
    pick = curves.picks["gap"]
    assert pick is not None
    if pick == verdict.k == 1:
        return "Agrees: a second cluster helps no more here than it does on uniform noise."
    if pick == verdict.k:
        return f"Agrees: beyond K = {pick}, one more cluster helps no more than it does on noise."
    if pick > verdict.k:
        return (
            f"Goes on to {pick}, because it compares with uniform noise, and skewed, long or "
            "rounded data beats that with no further clusters."
        )
    if verdict.k <= len(curves.gap) and curves.gap[verdict.k - 1] > curves.gap[pick - 1]:
        return (
            f"Stops at {pick}, the first pause in the curve, although the gap is higher at "
            f"K = {verdict.k}."
        )
    return f"Stops at {pick}, because it relies on k-means, which sees only round, even clusters."


def _bic(verdict: Verdict, curves: Curves) -> str:
    pick = curves.picks["bic"]
    assert pick is not None
    if pick == verdict.k == 1:
        return "Agrees: a second Gaussian does not repay its extra parameters."
    if pick == verdict.k:
        return f"Agrees: {pick} Gaussians describe the data best for the parameters they cost."
    if pick > verdict.k:
        return (
            f"Picks {pick}, because it counts Gaussians, and it takes several to cover a cloud "
            "that is skewed, flat or rounded, or has stray rows, with no clear valley between them."
        )
    if verdict.k <= len(curves.bic) and np.isnan(curves.bic[verdict.k - 1]):
        return f"Picks {pick}, because every fit at K = {verdict.k} collapsed on to a few rows."
    return (
        f"Picks {pick}, on the rows as recorded; more clusters show once rounding is undone and "
        "stray rows are set aside."
    )
