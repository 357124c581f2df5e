"""A name to start each cluster with, from what sets it apart."""

from collections import Counter

from softmeans.results.analysis import Analysis
from softmeans.results.describing.measures import Measure, measures_of
from softmeans.results.describing.sentences import oddest_spread, traits_of
from softmeans.results.naming import LONGEST_NAME

VERY = 1.5  # sds from the overall mean


def suggested_names(analysis: Analysis) -> list[str]:
    """Two traits each, or three where two would not tell a cluster from another."""
    if analysis.k == 1:
        return ["All rows"]
    measures = measures_of(analysis)
    words = [_words(measures, j) for j in range(analysis.k)]
    taken = Counter(frozenset(own[:2]) for own in words)
    names = [_joined(own if taken[frozenset(own[:2])] > 1 else own[:2]) for own in words]
    return [name if names.count(name) == 1 else f"{name} ({j})" for j, name in enumerate(names, 1)]


def with_suggestions(analysis: Analysis) -> Analysis:
    """The user's own names stand."""
    given = [*analysis.given_names, *[""] * analysis.k]
    pairs = zip(given, suggested_names(analysis), strict=False)
    return analysis.named([own.strip() or suggested for own, suggested in pairs])


def _words(measures: tuple[Measure, ...], j: int) -> list[str]:
    if traits := traits_of(measures, j):
        return [_word(measure, j) for measure in traits]
    if oddest := oddest_spread(measures, j):
        return [f"{'wide' if oddest[1] > 1 else 'narrow'} range of {oddest[0].column}"]
    return ["near the average"]


def _word(measure: Measure, j: int) -> str:
    offset = measure.figures.offsets[j]
    if measure.kind == "circular":
        return f"{measure.column} near {measure.texts[j]}"
    if measure.kind == "share":
        usually = measure.figures.means[j] >= 0.5
        how = (
            ("mostly" if usually else "often") if offset > 0 else ("less" if usually else "seldom")
        )
        return f"{how} {measure.column if measure.level == '1' else measure.heading}"
    below, above = ("early", "late") if measure.kind == "date" else ("low", "high")
    return f"{'very ' * bool(abs(offset) >= VERY)}{above if offset > 0 else below} {measure.column}"


def _joined(words: list[str]) -> str:
    room = LONGEST_NAME - len(" (50)")
    name = ", ".join(words)
    if len(name) > room and len(words) > 1:
        return _joined(words[:-1])
    return name[0].upper() + name[1:room]
