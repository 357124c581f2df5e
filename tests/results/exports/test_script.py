import os
import runpy
import subprocess
import sys
import venv
from pathlib import Path

import pandas as pd
import pytest

from softmeans import analyse
from softmeans.results import Method, cluster, script, to_csv
from softmeans.tables import File, Recipe, generate, load_example, prepare, read_table
from softmeans.tables.sources import PASTED

PENGUINS = load_example("penguins").frame


@pytest.fixture
def output_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, *arguments):
        monkeypatch.setattr(sys, "argv", ["script.py", *arguments])
        Path("script.py").write_text(source, encoding="utf-8")
        return runpy.run_path("script.py")["output"]

    return run


def test_it_runs_from_any_folder_under_a_python_that_lacks_softmeans(
    european, european_file, tmp_path
):
    venv.create(tmp_path / "bare")
    (bare,) = tmp_path.glob("bare/*/python" + ".exe" * (os.name == "nt"))
    (tmp_path / "kunden.csv").write_bytes(european_file)
    (tmp_path / "elsewhere").mkdir()

    def run(source):
        (tmp_path / "script.py").write_text(source, encoding="utf-8")
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        options = {"cwd": tmp_path / "elsewhere", "env": environment, "capture_output": True}
        return subprocess.run([bare, "../script.py"], **options)

    named = european.named(["a", "b"])
    assert run(script(named)).returncode == 0
    written = (tmp_path / "elsewhere" / "kunden-clusters.csv").read_bytes()
    assert written == to_csv(named.score(european.prepared.table))

    for_a_guest = script(named, for_this_computer=False)
    assert sys.prefix not in for_a_guest
    assert b"pip install" in run(for_a_guest).stderr


def test_old_names_never_go_on_a_new_fit(output_of):
    result = analyse(PENGUINS, 3).named(["Adelie", "Gentoo", "Chinstrap"])
    PENGUINS[PENGUINS["species"] == "Gentoo"].dropna().to_csv("new.csv", index=False)
    assigned = pd.read_csv(output_of(script(result), "new.csv"))
    assert set(assigned["cluster name"]) == {"Gentoo"}
    refitted = pd.read_csv(output_of(script(result), "--refit", "new.csv"))
    assert set(refitted["cluster name"]) == {"Cluster 1", "Cluster 2", "Cluster 3"}


def test_built_in_data_and_pasted_cells_need_no_file(clustered, output_of):
    pasted = read_table(PENGUINS.to_csv(sep="\t", index=False).encode(), PASTED)
    for table in load_example("iris"), generate("blobs", seed=3), pasted:
        result = clustered(table, 3, "mixture")
        for flags in (), ("--refit",):
            written = pd.read_csv(output_of(script(result), *flags))
            assert (written["cluster"].fillna(0) - 1).tolist() == result.labels.tolist()


def test_a_missing_file_is_named(european, output_of):
    with pytest.raises(SystemExit, match=r"kunden\.csv"):
        output_of(script(european))


def test_quotes_and_braces_in_names_stay_text(output_of):
    column, file_name = "a'''\\{0}); 1/0 #", "it's {x}.csv"
    data = f"{column},b\n1.5,2.5\n1.7,2.2\n9.5,8.5\n".encode()
    Path(file_name).write_bytes(data)
    result = cluster(prepare(read_table(data, file_name), Recipe((column,))), Method("kmeans", 2))
    named = result.named(['"""\n1/0', "{names}"])
    assert output_of(script(named)).read_bytes() == to_csv(named.score(File(data, file_name)))
