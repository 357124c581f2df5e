import subprocess
import sys
import tomllib
import zipfile

import pytest

from benchmarks.room import Client
from benchmarks.stage import ROOT, serve


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The built wheel, unpacked as pip would install it."""
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = folder.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(folder)
    return folder


def test_the_wheel_runs_the_whole_app_from_any_directory(installed, tmp_path):
    check = f"import algorithms; assert algorithms.__file__.startswith({str(installed)!r})"
    command = [sys.executable, "-c", f"{check}; from softmeans.cli import main; main()"]
    with serve(command, cwd=tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        client = Client(server, "kmeans", data="penguins")
        client.socket.close()
    assert (list(client.numbers), client.errors) == (["Clusters, K"], 0)


def test_the_wheel_carries_its_command_its_scripts_and_private_defaults(installed):
    (entry_points,) = installed.glob("*.dist-info/entry_points.txt")
    assert "softmeans = softmeans.cli:main" in entry_points.read_text()
    assert (installed / "softmeans/player/web/player.js").exists()
    config = tomllib.loads((installed / "softmeans/site/.streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["server"]["allowedHosts"] == ["localhost", "127.0.0.1"]
    assert not config["browser"]["gatherUsageStats"]
    assert config["client"]["showErrorDetails"] == "none"
