"""A table after its recipe's steps."""

from weakref import WeakKeyDictionary

from softmeans.tables.cells import column_kind
from softmeans.tables.grouping import grouped
from softmeans.tables.retyping import retyped
from softmeans.tables.steps import Steps
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import all_quoted

_latest: WeakKeyDictionary[Table, tuple[Steps, Table]] = WeakKeyDictionary()


def shaped(source: Table, steps: Steps) -> Table:
    """Unless rows are grouped, those that a filter rejects stay, for a download to show them."""
    if absent := [name for name in steps.inputs if name not in source.frame]:
        raise TableError(f"This table has no column called {all_quoted(absent)}.")
    if (known := _latest.get(source)) and known[0] == steps:
        return known[1]
    table = retyped(source, steps.retypes)
    if steps.grouping:
        measured = (
            c for s in steps.grouping.summaries if s.function != "distinct" for c in s.columns
        )
        if words := [name for name in measured if column_kind(table.frame[name]) == "text"]:
            raise TableError(f"{all_quoted(words)} holds words, which cannot be added up.")
        table = grouped(table, steps.kept_rows(table.frame), steps.grouping)
        table = retyped(table, [one for one in steps.retypes if one.column not in source.frame])
    if table is not source:
        _latest[source] = steps, table
    return table
