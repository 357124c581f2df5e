"""A Python script that carries the model. The user's text enters it only through `repr`."""

import sys
from base64 import encodebytes
from collections.abc import Sequence
from pathlib import Path, PurePath

from softmeans.results.analysis import Analysis
from softmeans.results.methods import Method, clusterer_for
from softmeans.results.saving import can_stand_alone, to_bytes
from softmeans.tables import Dialect, Recipe, Steps, Table
from softmeans.tables.built_in import BuiltInTable
from softmeans.tables.sources import DRAWN, PASTED

TEMPLATE = '''\
"""Put rows into the clusters of an analysis made with Softmeans.

    python script.py [file]            the same clusters, under the same names
    python script.py --refit [file]    new clusters by the same settings, with no names

The labelled rows are written to the current folder.
"""

import base64
import io
import os
import subprocess
import sys
from pathlib import Path

try:
    import softmeans.results
except ImportError:
{fallback}

from softmeans.results import Method, cluster, label_rows, to_csv
from softmeans.tables import {imports}

names = {names!r}
dialect = {dialect}
recipe = {recipe}
method = {method}

# A .softmeans file, with {contents}.
SAVED = """
{saved}"""

saved = softmeans.load(io.BytesIO(base64.b64decode(SAVED))).named(names)
files = [Path(argument) for argument in sys.argv[1:] if argument != "--refit"]
source = files[0] if files else {default}
try:
    if "--refit" in sys.argv:
        if isinstance(source, Path):
            source = read_table(source.read_bytes(), source.name, dialect)
        saved = cluster(prepare(source, recipe), method)
        labelled = label_rows(saved)
    else:
        labelled = saved.score(source)
except (OSError, ValueError) as error:
    sys.exit(f"{{error}}\\nUsage: python script.py [--refit] [file]")

output = Path(Path(labelled.table.name).stem + "-clusters.csv")
output.write_bytes(to_csv(labelled))
print(saved.headline, labelled.counts.to_string(index=False), *labelled.notes, sep="\\n")
print("Wrote", output)
'''

INSTALL = """\
    sys.exit("This needs Softmeans. Run `pip install .` in its folder, then try again.")"""

BORROW = """\
    # Start again in the Python that ran the app.
    python, folder = {python!r}, {folder!r}
    if Path(python).exists() and os.environ.get("PYTHONPATH") != folder:
        sys.exit(subprocess.call([python, *sys.argv], env={{**os.environ, "PYTHONPATH": folder}}))
"""

BESIDE = "next(filter(Path.exists, [Path(__file__).with_name({0!r})]), Path({0!r}))"


def script(analysis: Analysis, for_this_computer: bool = True) -> str:
    """A script for another computer does not tell where the app is installed."""
    table, imports = analysis.prepared.source, ["Dialect", "Recipe", "prepare", "read_table"]
    if analysis.prepared.recipe.steps != Steps():
        imports += ["Filter", "Grouping", "Retype", "Steps", "Summary"]
    default = BESIDE.format(PurePath(table.name).name)
    whole = _has_no_file(table)
    if isinstance(table, BuiltInTable):
        imports.append(table.maker)
        default = f"{table.maker}({', '.join(map(repr, table.arguments))})"
    elif whole:
        default = "saved.prepared.source"
    borrow = BORROW.format(python=sys.executable, folder=str(Path(__file__).parents[3]))
    return TEMPLATE.format(
        fallback=borrow * for_this_computer + INSTALL,
        imports=", ".join(sorted(imports)),
        names=list(analysis.given_names),
        dialect=_call(table.dialect),
        recipe=_call(analysis.prepared.recipe),
        method=_call(analysis.method, ("name", *clusterer_for(analysis.method).settings, "seed")),
        contents="the rows' values" if holds_rows(analysis) else "the model alone",
        saved=encodebytes(to_bytes(analysis if whole else analysis.scorer)).decode(),
        default=default,
    )


def holds_rows(analysis: Analysis) -> bool:
    """Whether its script does."""
    return _has_no_file(analysis.prepared.source) or not can_stand_alone(analysis.fit.model)


def _has_no_file(table: Table) -> bool:
    return table.name in (PASTED, DRAWN)


def _call(record: Dialect | Recipe | Method, names: Sequence[str] = ()) -> str:
    """The record's repr, a field to a line, without the fields that are unset."""
    values = {name: getattr(record, name) for name in names or vars(record)}
    lines = [
        f"    {name}={value!r},\n"
        for name, value in values.items()
        if value not in (None, (), Steps())
    ]
    return f"{type(record).__name__}(\n{''.join(lines)})" if lines else f"{type(record).__name__}()"
