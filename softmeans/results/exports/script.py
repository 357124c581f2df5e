"""A Python script that repeats a clustering. The user's text enters it only through `repr`."""

from collections.abc import Sequence
from pathlib import PurePath

from softmeans.results.analysis import Analysis
from softmeans.results.methods import Method, clusterer_for
from softmeans.tables import Dialect, Recipe
from softmeans.tables.built_in import BuiltInTable

TEMPLATE = '''\
"""Repeat a clustering made with Softmeans: python script.py [file]

It needs the softmeans package, and writes the labelled rows to the current folder.
"""

import sys
from pathlib import Path

from softmeans.results import Method, cluster, label_rows, to_csv
from softmeans.tables import {imports}

dialect = {dialect}
recipe = {recipe}
method = {method}
names = {names!r}

{loading}
analysis = cluster(prepare(table, recipe), method)
labelled = label_rows(analysis, names)

output = Path(Path(table.name).stem + "-clusters.csv")
output.write_bytes(to_csv(labelled))
print(analysis.headline)
print(labelled.counts.to_string(index=False))
print("Wrote", output)
'''

FROM_FILE = """\
path = Path(sys.argv[1] if len(sys.argv) > 1 else {name!r})
table = read_table(path.read_bytes(), path.name, dialect)"""

FROM_FILE_OR_BUILT_IN = """\
if len(sys.argv) > 1:
    path = Path(sys.argv[1])
    table = read_table(path.read_bytes(), path.name, dialect)
else:
    table = {maker}({arguments})"""


def script(analysis: Analysis) -> str:
    table = analysis.prepared.table
    imports = ["Dialect", "Recipe", "prepare", "read_table"]
    if isinstance(table, BuiltInTable):
        imports.append(table.maker)
        arguments = ", ".join(map(repr, table.arguments))
        loading = FROM_FILE_OR_BUILT_IN.format(maker=table.maker, arguments=arguments)
    else:
        loading = FROM_FILE.format(name=PurePath(table.name).name)
    return TEMPLATE.format(
        imports=", ".join(sorted(imports)),
        dialect=_call(table.dialect),
        recipe=_call(analysis.prepared.recipe),
        method=_call(analysis.method, ("name", *clusterer_for(analysis.method).settings, "seed")),
        names=list(analysis.given_names),
        loading=loading,
    )


def _call(record: Dialect | Recipe | Method, names: Sequence[str] = ()) -> str:
    """The record's repr, a field to a line, without the fields that are unset."""
    values = {name: getattr(record, name) for name in names or vars(record)}
    lines = [
        f"    {name}={value!r},\n" for name, value in values.items() if value not in (None, ())
    ]
    return f"{type(record).__name__}(\n{''.join(lines)})" if lines else f"{type(record).__name__}()"
