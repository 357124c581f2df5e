"""What sets each cluster apart, in words."""

from collections.abc import Sequence

import numpy as np

from softmeans.results.analysis import Analysis
from softmeans.results.describing.measures import Measure, measures_of
from softmeans.results.describing.notation import notation_for
from softmeans.tables.wording import listed

NOTABLE = 0.25  # sds from the overall mean
STRIKING = 1.0
MOST_TRAITS = 3
NOTABLE_SPREAD = 1.25  # times the overall sd, or one over that
NOTABLE_ELSEWHERE = 0.3  # sds, in a column that was not clustered by
BEYOND_CHANCE = 3.5  # standard errors, since there are many such columns to choose from


def describe(analysis: Analysis) -> tuple[str, ...]:
    """A plain-text sentence a cluster, and a second if a describing column leans its way."""
    if analysis.k == 1:
        return ("Every row is in this one cluster, so nothing sets it apart.",)
    measures = measures_of(analysis)
    return tuple(
        f"{_on_clustered(measures, j)} {_on_others(measures, j)}".strip()
        if size
        else "No row is in this cluster."
        for j, size in enumerate(analysis.sizes)
    )


def traits_of(measures: Sequence[Measure], j: int) -> list[Measure]:
    """The furthest from average, one a column, and whichever tells it from the likest cluster."""
    clustered = [measure for measure in measures if measure.clustered]
    if not clustered:
        return []
    offsets = np.array([measure.figures.offsets[:-1] for measure in clustered])
    best: dict[str, Measure] = {}
    for line in np.lexsort((-offsets[:, j], -np.abs(offsets[:, j]).round(9))):
        if abs(offsets[line, j]) >= NOTABLE:
            best.setdefault(clustered[line].column, clustered[line])
    chosen = list(best.values())[:MOST_TRAITS]
    apart = np.abs(np.delete(offsets, j, axis=1) - offsets[:, [j]])
    decisive = best.get(clustered[apart[:, (apart**2).sum(axis=0).argmin()].argmax()].column)
    return chosen if decisive is None or decisive in chosen else [*chosen[:-1], decisive]


def oddest_spread(measures: Sequence[Measure], j: int) -> tuple[Measure, float] | None:
    """For a cluster such as a ring, whose mean is everyone's: a column, and its ratio of sds."""
    ratios = [
        (measure, measure.figures.sds[j] / measure.figures.sds[-1])
        for measure in measures
        if measure.clustered and measure.kind == "number" and measure.figures.sds[j] > 0
    ]
    notable = [pair for pair in ratios if max(pair[1], 1 / pair[1]) >= NOTABLE_SPREAD]
    return max(notable, key=lambda pair: abs(np.log(pair[1])), default=None)


def _on_clustered(measures: Sequence[Measure], j: int) -> str:
    if traits := traits_of(measures, j):
        text = listed(_trait(measure, j) for measure in traits)
        return f"{text[0].upper()}{text[1:]}."
    if not (oddest := oddest_spread(measures, j)):
        return "Close to the overall average in every column."
    measure, ratio = oddest
    sds = measure.figures.sds[[j, -1]]
    here, overall = map(notation_for("number", sds), sds)
    return (
        f"Near the overall average, but {'more' if ratio > 1 else 'less'} spread out in "
        f"{measure.column} (standard deviation {here} against {overall} overall)."
    )


def _trait(measure: Measure, j: int) -> str:
    offset, texts = measure.figures.offsets[j], measure.texts
    if measure.kind == "circular":
        return f"{measure.column} around {texts[j]}"
    below, above = {"share": ("less often", "more often"), "date": ("earlier", "later")}.get(
        measure.kind, ("lower", "higher")
    )
    how = "much " * bool(abs(offset) >= STRIKING) + (above if offset > 0 else below)
    return f"{how} {measure.heading} ({texts[j]} against {texts[-1]} overall)"


def _on_others(measures: Sequence[Measure], j: int) -> str:
    def lean(measure: Measure) -> float:
        offset = measure.figures.offsets[j]
        offset = offset if measure.kind == "share" else abs(offset)
        return offset * (offset * np.sqrt(measure.figures.counts[j]) > BEYOND_CHANCE)

    best = max((measure for measure in measures if not measure.clustered), key=lean, default=None)
    if best is None or lean(best) < NOTABLE_ELSEWHERE:
        return ""
    here, overall = best.texts[j], best.texts[-1]
    if best.kind == "share":
        return f"{here} have {best.heading}, against {overall} overall."
    return f"Its {best.column} averages {here}, against {overall} overall."
