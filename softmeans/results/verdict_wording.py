"""The verdict in plain sentences: what to beware of, and why each criterion differs from it."""

import numpy as np

from algorithms import KChoice, Verdict
from algorithms.verdict.firmness import ROWS_TO_SEE_A_VALLEY
from algorithms.verdict.outliers import SMALLEST_CLUSTER
from softmeans.tables.wording import counted


def caveats(verdict: Verdict) -> list[str]:
    n, sentences = len(verdict.labels), []
    if verdict.capped:
        sentences.append(
            "There seem to be more clusters than the range of K allows, so the least distinct "
            "were joined."
        )
    if verdict.n_sampled < n:
        sentences.append(
            f"The number of clusters was chosen on a sample of {verdict.n_sampled:,} of the {n:,} "
            "rows, which can miss a very small cluster; the final fit uses all rows."
        )
    if n < ROWS_TO_SEE_A_VALLEY:
        sentences.append(
            f"With so few rows only the plainest clusters can show, and a group of fewer than "
            f"{SMALLEST_CLUSTER} rows is never counted as one."
        )
    if verdict.curved:
        sentences.append(
            "Some rows form a curved or hollow shape, such as a ring, that suits neither k-means "
            "nor a Gaussian mixture: try kernel k-means."
        )
    return sentences


def curve_caveats(choice: KChoice) -> list[str]:
    sentences, last = [], len(choice.inertia)
    if choice.curved:
        sentences.append("Distrust the four curves.")
    if choice.trimmed:
        rows = counted(last, "distinct row")
        sentences.append(f"The range was trimmed to K = {last}: the data has only {rows}.")
    if len(choice.sample) < len(choice.labels):
        sentences.append(f"The curves use a sample of {len(choice.sample):,} rows.")
    return sentences


def reasons(choice: KChoice) -> dict[str, str]:
    """Why each criterion's pick agrees with the verdict or differs from it."""
    sentences = {
        "elbow": _elbow(choice),
        "silhouette": _silhouette(choice),
        "gap": _gap(choice),
        "bic": _bic(choice),
    }
    if choice.capped:
        cut_short = [name for name, pick in choice.picks.items() if pick == choice.k]
        ending = f"Picks {choice.k}, where the range ends, so it might prefer more."
        sentences |= dict.fromkeys(cut_short, ending)
    return sentences


def _elbow(choice: KChoice) -> str:
    pick = choice.picks["elbow"]
    if pick is None and choice.k == 1:
        return "Agrees: inertia falls smoothly with no clear elbow, as it does on noise."
    if pick is None:
        return (
            f"Shows no clear elbow: no one split removes much more spread than the next, which "
            f"can happen with {choice.k} clusters that are many, close or not round."
        )
    if pick == choice.k:
        return f"Agrees: inertia falls steeply up to K = {pick} and slowly after it."
    if choice.k == 1:
        return f"Bends at {pick}, but cutting up a single long or lopsided cloud makes a bend too."
    if pick < choice.k:
        return (
            f"Bends at {pick}, because the widest gaps dominate inertia and the splits between "
            "nearer clusters barely show."
        )
    return f"Bends at {pick}, because cutting a wide or long cluster also removes much inertia."


def _silhouette(choice: KChoice) -> str:
    pick = choice.picks["silhouette"]
    if pick is None:
        return "Has no answer: it needs at least two clusters to compare."
    peak = f"at K = {pick} ({choice.silhouette[pick - 1]:.2f})"
    if pick == choice.k:
        return f"Agrees: rows are nearest their own cluster, compared with the next, {peak}."
    if choice.k == 1:
        return f"Peaks {peak}, but it is undefined at K = 1, so it can never answer “no clusters”."
    if pick < choice.k:
        return f"Peaks {peak}, because it rewards wide gaps and counts near neighbours as one."
    return f"Peaks {peak}, because it prefers round, compact pieces to a long or uneven cluster."


def _gap(choice: KChoice) -> str:
    pick = choice.picks["gap"]
    assert pick is not None
    if pick == choice.k == 1:
        return "Agrees: a second cluster helps no more here than it does on uniform noise."
    if pick == choice.k:
        return f"Agrees: beyond K = {pick}, one more cluster helps no more than it does on noise."
    if pick > choice.k:
        return (
            f"Goes on to {pick}, because it compares with uniform noise, and skewed, long or "
            "rounded data beats that with no further clusters."
        )
    if choice.k <= len(choice.gap) and choice.gap[choice.k - 1] > choice.gap[pick - 1]:
        return (
            f"Stops at {pick}, the first pause in the curve, although the gap is higher at "
            f"K = {choice.k}."
        )
    return f"Stops at {pick}, because it relies on k-means, which sees only round, even clusters."


def _bic(choice: KChoice) -> str:
    pick = choice.picks["bic"]
    assert pick is not None
    if pick == choice.k == 1:
        return "Agrees: a second Gaussian does not repay its extra parameters."
    if pick == choice.k:
        return f"Agrees: {pick} Gaussians describe the data best for the parameters they cost."
    if pick > choice.k:
        return (
            f"Picks {pick}, because it counts Gaussians, and it takes several to cover a cloud "
            "that is skewed, flat or rounded, or has stray rows, with no clear valley between them."
        )
    if choice.k <= len(choice.bic) and np.isnan(choice.bic[choice.k - 1]):
        return f"Picks {pick}, because every fit at K = {choice.k} collapsed on to a few rows."
    return (
        f"Picks {pick}, on the rows as recorded; more clusters show once rounding is undone and "
        "stray rows are set aside."
    )
