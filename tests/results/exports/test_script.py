import os
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import softmeans
from softmeans.results import Method, cluster, label_rows, script, to_csv
from softmeans.tables import Recipe, generate, load_example, prepare, read_table


def test_the_script_reproduces_the_download_from_the_file(european, european_file, tmp_path):
    recipe = replace(european.prepared.recipe, scaling="robust", log=("Umsatz",), missing="median")
    result = cluster(prepare(european.prepared.table, recipe), Method("kmeans", 3, seed=7))
    (tmp_path / "renamed.csv").write_bytes(european_file)
    (tmp_path / "script.py").write_text(script(result.named(["a", "b", ""])), encoding="utf-8")
    subprocess.run(
        [sys.executable, "script.py", "renamed.csv"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(softmeans.__file__).parents[1])},
        check=True,
    )
    expected = to_csv(label_rows(result, ["a", "b", ""]))
    assert (tmp_path / "renamed-clusters.csv").read_bytes() == expected


@pytest.fixture
def output_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py"])

    def run(source):
        Path("script.py").write_text(source, encoding="utf-8")
        return runpy.run_path("script.py")["output"].read_bytes()

    return run


def test_built_in_data_needs_no_file(clustered, output_of):
    for table, name in [(load_example("iris"), "mixture"), (generate("blobs", seed=3), "verdict")]:
        result = clustered(table, 3, name)
        assert output_of(script(result)) == to_csv(label_rows(result, []))


def test_quotes_and_braces_in_names_stay_text(output_of):
    column, file_name = "a'''\\{0}); 1/0 #", "it's {x}.csv"
    data = f"{column},b\n1.5,2.5\n1.7,2.2\n9.5,8.5\n".encode()
    Path(file_name).write_bytes(data)
    result = cluster(prepare(read_table(data, file_name), Recipe((column,))), Method("kmeans", 2))
    names = ['"""\n1/0', "{names}"]
    assert output_of(script(result.named(names))) == to_csv(label_rows(result, names))
