"""The names that the visitor has given to clusters."""

from softmeans.results import Analysis
from softmeans.results.given_names import names_for, with_name
from softmeans.ui.state.visit import visit


def with_names(analysis: Analysis) -> Analysis:
    given = visit().names.get(rows_key(analysis), [])
    return analysis.named(names_for(analysis.labels, analysis.sizes, given) if given else ())


def rename(analysis: Analysis, cluster: int, name: str) -> None:
    names, key = visit().names, rows_key(analysis)
    names[key] = with_name(names.get(key, []), name, analysis.labels == cluster)


def rows_key(analysis: Analysis) -> str:
    """A file holds the same rows however it is read, but for the choice of table in it."""
    state, source, steps = visit(), analysis.prepared.source, analysis.prepared.recipe.steps
    groups = (steps.grouping.key, steps.filters) if steps.grouping else ""
    if state.upload and source is state.table:
        return f"{state.upload.id}/{source.dialect.sheet}/{source.dialect.table}/{groups}"
    return f"{source.digest}/{groups}"
