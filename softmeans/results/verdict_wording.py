"""The verdict in plain sentences: what it found, what that says of clusters, and its limits."""

from dataclasses import dataclass

import numpy as np

from algorithms import UNUSUAL, KChoice, Verdict, adjusted_rand
from algorithms.verdict.thresholds import THRESHOLDS
from softmeans.tables import Prepared
from softmeans.tables.wording import all_quoted, counted, quoted


@dataclass(frozen=True)
class Finding:
    """How real some clusters are."""

    structure: str
    sentence: str


def explanation(verdict: Verdict, prepared: Prepared) -> str:
    """The verdict's own sentence, with a column's name in place of its number."""
    if verdict.only_split is None:
        return verdict.explanation
    column = quoted(prepared.mixed_columns[verdict.only_split])
    return f"The only natural split is {column}, which takes just two values."


def finding_on(labels: np.ndarray, verdict: Verdict, prepared: Prepared) -> Finding:
    structure = verdict.structure_of(labels)
    return Finding(structure, _how_real(verdict, prepared, structure, labels))


def _how_real(verdict: Verdict, prepared: Prepared, structure: str, labels: np.ndarray) -> str:
    if (k := labels.max() + 1) <= 1:
        return explanation(verdict, prepared)
    if verdict.only_split is not None:
        values = prepared.mixed().column(verdict.only_split)
        same = adjusted_rand((values == np.nanmax(values)).astype(int), labels + 1) > 0.5
        ending = "These clusters follow it." if same else "These clusters are a convenient cut."
        return f"{explanation(verdict, prepared)} {ending}"
    firmness = f"that finding is {verdict.firmness_in_words}"
    if verdict.k == 1:
        return f"The data shows no natural groups, so this is only a convenient cut; {firmness}."
    natural = f"the data's {verdict.k} {verdict.structure} natural groups"
    if structure == "none":
        return f"This is a convenient cut, which does not follow {natural}."
    if k == verdict.k:
        return f"They are {structure} natural groups; {firmness}."
    return (
        f"Their borders follow valleys in the data, though its natural groups number {verdict.k}."
    )


def notes_on_unusual(labels: np.ndarray) -> list[str]:
    if unusual := int(np.count_nonzero(labels == UNUSUAL)):
        return [f"Set aside {counted(unusual, 'unusual row')}, far from every cluster."]
    return []


def caveats(verdict: Verdict, prepared: Prepared) -> list[str]:
    sentences, evidence = [], verdict.evidence
    if verdict.capped:
        sentences.append(
            "There seem to be more clusters than the range of K allows, so the least distinct "
            "were joined."
        )
    if verdict.curved:
        sentences.append("Some rows form a curved or hollow shape, such as a ring.")
    if evidence is None:
        return sentences
    n, counted_rows = len(verdict.labels), len(evidence.counted)
    if n - counted_rows > 0.01 * n:
        sentences.append(f"In the search, {counted(n - counted_rows, 'repeated row')} had no say.")
    if len(evidence.idle):
        idle = all_quoted(prepared.mixed_columns[c] for c in evidence.idle)
        sentences.append(f"Ignored {idle}: each has one peak, and no link to another column.")
    if counted_rows > THRESHOLDS.sample_rows:
        sentences.append(
            f"Natural groups were sought in a sample of {THRESHOLDS.sample_rows:,} of the {n:,} "
            "rows, which can miss a very small one."
        )
    if counted_rows < THRESHOLDS.rows_to_see_a_valley:
        sentences.append(
            f"With so few rows only the plainest groups can show, and fewer than "
            f"{THRESHOLDS.smallest_group} rows are never counted as one."
        )
    return sentences


def curve_caveats(choice: KChoice) -> list[str]:
    sentences, last = [], len(choice.inertia)
    if choice.curved:
        sentences.append("The four curves assume compact clusters, so distrust them.")
    if choice.trimmed:
        rows = counted(last, "distinct row")
        sentences.append(f"The range was trimmed to K = {last}: the data has only {rows}.")
    if len(choice.sample) < len(choice.labels):
        sentences.append(f"The curves use a sample of {len(choice.sample):,} rows.")
    return sentences
