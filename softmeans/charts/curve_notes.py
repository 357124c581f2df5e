"""The note under each criterion's curve. It reads numbers off that curve, and explains nothing."""

import numpy as np

from algorithms import Curves
from softmeans.charts.numerals import shown


def curve_notes(curves: Curves) -> dict[str, str]:
    if len(curves.inertia) == 1:
        return dict.fromkeys(curves.picks, "Only K = 1 is possible.")
    return {
        "elbow": _elbow(curves),
        "silhouette": _silhouette(curves),
        "gap": _gap(curves),
        "bic": _bic(curves),
    }


def _elbow(curves: Curves) -> str:
    left, pick = curves.inertia / curves.inertia[0], curves.picks["elbow"]
    if pick is None:
        return f"{left[1]:.0%} is left at K = 2, and {left[-1]:.0%} at {len(left)}."
    return f"{left[pick - 1]:.0%} is left at K = {pick}, and {left[pick]:.0%} at {pick + 1}."


def _silhouette(curves: Curves) -> str:
    best, *others = np.argsort(-curves.silhouette[1:], kind="stable") + 2
    note = f"{curves.silhouette[best - 1]:z.2f} at K = {best}"
    if others:
        note += f"; next, {curves.silhouette[others[0] - 1]:z.2f} at {others[0]}"
    return f"{note}."


def _gap(curves: Curves) -> str:
    pick, gap = curves.picks["gap"], curves.gap
    if pick is None or pick >= len(gap):
        return "It is still rising where the range ends."
    if not np.isfinite(rise := gap[pick] - gap[pick - 1]):
        return f"It is undefined beyond K = {pick}."
    change = f"{rise:+z.2f} ± {curves.gap_se[pick]:.2f}".replace("-", "−")
    return f"From K = {pick} to {pick + 1} it moves {change}."


def _bic(curves: Curves) -> str:
    best, second = np.argsort(curves.bic, kind="stable")[:2] + 1
    lead = curves.bic[second - 1] - curves.bic[best - 1]
    if best == len(curves.bic):
        return "It is lowest where the range ends."
    return f"K = {best} beats {second} by {shown(lead, 2)}."
