"""What may be spoiling a preparation, each with the recipe that mends it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from softmeans.tables.anomalies import probable_codes
from softmeans.tables.cells import blank_cells, numbers_in
from softmeans.tables.defaults import are_wild, log_would_help
from softmeans.tables.preparation import Prepared
from softmeans.tables.recipe import FEW, Recipe
from softmeans.tables.scaling import without_gaps
from softmeans.tables.wording import all_quoted, counted, written


@dataclass(frozen=True)
class Advice:
    text: str
    action: str  # a button's label
    recipe: Recipe  # what pressing it leads to
    columns: tuple[str, ...] = ()  # that it is about


def advise(prepared: Prepared) -> tuple[Advice, ...]:
    """At most one diagnosis a column, since a code also looks wild and a long tail does too."""
    coded: dict[float, list[str]] = {}
    skewed: list[str] = []
    wild: dict[str, np.ndarray] = {}
    for feature in prepared.features:
        if feature.kind != "number" or feature.level is not None or feature.turn:
            continue
        raw = without_gaps(numbers_in(prepared.table.frame[feature.column], feature.codes))
        values = feature.log.apply(raw) if feature.log else raw
        outside = are_wild(values)
        if codes := probable_codes(raw):
            for code in codes:
                coded.setdefault(code, []).append(feature.column)
        elif not feature.log and log_would_help(values):
            skewed.append(feature.column)
        elif outside.any() and not feature.fences:
            wild[feature.column] = raw[outside]

    recipe = prepared.recipe
    return (
        *(_on_code(code, names, recipe) for code, names in coded.items()),
        *_on_sparse_columns(prepared),
        *([_on_skew(skewed, recipe)] if skewed else []),
        *([_on_wild_values(wild, recipe)] if wild else []),
    )


def remedies(recipe: Recipe) -> tuple[Advice, ...]:
    """The remedies in force, each with the recipe that undoes it."""
    undo = []
    for code in dict.fromkeys(code for _, code in recipe.codes):
        if names := [name for name in recipe.columns if code in recipe.codes_in(name)]:
            others = tuple(pair for pair in recipe.codes if pair[1] != code)
            text = f"{written(code)} is read as missing in {all_quoted(names)}."
            undo.append(Advice(text, f"Keep {written(code)}", replace(recipe, codes=others)))
    if names := [name for name in recipe.log if name in recipe.columns]:
        text = f"Distances use the logarithm of {all_quoted(names)}."
        undo.append(Advice(text, "Undo the logarithm", replace(recipe, log=())))
    if names := [name for name in recipe.trim if name in recipe.columns]:
        text = f"Rows with a wild value in {all_quoted(names)} are left out."
        undo.append(Advice(text, "Bring them back", replace(recipe, trim=())))
    if names := [name for name in recipe.cap if name in recipe.columns and name not in recipe.trim]:
        text = f"Wild values in {all_quoted(names)} are pulled in, and do not set the scale."
        undo.append(Advice(text, "Restore wild values", replace(recipe, cap=())))
    return tuple(undo)


def _on_code(code: float, names: list[str], recipe: Recipe) -> Advice:
    return Advice(
        f"{written(code)} stands apart from the other values of {all_quoted(names)}. It is "
        "probably a code for “missing”, and as a number it makes a cluster of its own.",
        f"Treat {written(code)} as missing",
        replace(recipe, codes=(*recipe.codes, *((name, code) for name in names))),
        tuple(names),
    )


def _on_skew(names: list[str], recipe: Recipe) -> Advice:
    return Advice(
        f"A long tail of large values in {all_quoted(names)} will decide the clusters and lump the "
        "other rows together. A logarithm compares rows by ratio instead.",
        "Take the logarithm",
        replace(recipe, log=(*recipe.log, *names)),
        tuple(names),
    )


def _on_wild_values(wild: dict[str, np.ndarray], recipe: Recipe) -> Advice:
    values = np.concatenate(list(wild.values()))
    return Advice(
        f"Found {counted(len(values), 'wild value')} in {all_quoted(wild)}, as far out as "
        f"{written(values[np.abs(values).argmax()])}. One is enough to take a cluster for itself "
        "and to squash the rest of its column.",
        "Leave those rows out",
        replace(recipe, trim=(*recipe.trim, *wild)),
        tuple(wild),
    )


def _on_sparse_columns(prepared: Prepared) -> Iterator[Advice]:
    frame, recipe = prepared.table.frame, prepared.recipe
    gaps = {name: blank_cells(frame[name], recipe.codes_in(name)) for name in recipe.columns}
    usable = ~np.all(list(gaps.values()), axis=0)
    sparse = [name for name, gap in gaps.items() if gap[usable].mean() > 2 * FEW]
    lost = int(np.any(list(gaps.values()), axis=0)[usable].sum())
    dropping = recipe.missing == "drop"
    if 0 < len(sparse) < len(gaps) and recipe.missing != "keep":
        cost = f"gaps cost {lost:,} of {counted(len(frame), 'row')}"
        yield Advice(
            f"Many rows have no value in {all_quoted(sparse)}, so "
            f"{cost if dropping else 'the filled-in medians may pass for a cluster'}.",
            "Switch it off" if len(sparse) == 1 else "Switch them off",
            replace(recipe, columns=tuple(name for name in gaps if name not in sparse)),
            tuple(sparse),
        )
    elif dropping and lost > 2 * FEW * usable.sum():
        yield Advice(
            f"Scattered gaps cost {lost:,} of {counted(len(frame), 'row')}.",
            "Keep those rows",
            replace(recipe, missing="keep"),
        )
