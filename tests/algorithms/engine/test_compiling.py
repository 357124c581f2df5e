import os
import shutil
import subprocess
import sys
from pathlib import Path

import algorithms

CALL = "import algorithms; print(algorithms.nearest_center([[0]], [[1], [5]])[0])"


def test_a_change_to_a_file_that_a_kernel_borrows_from_outdates_its_cache(tmp_path):
    copy = shutil.copytree(Path(algorithms.__file__).parent, tmp_path / "algorithms")

    def nearest():
        return subprocess.check_output([sys.executable, "-c", CALL], cwd=tmp_path, text=True)

    assert nearest().strip() == "0"
    tiles = copy / "engine" / "kernels" / "tiles.py"
    source = tiles.read_text(encoding="utf-8")
    tiles.write_text(source.replace("distance < least, j,", "distance < least, j + 7,"), "utf-8")
    assert nearest().strip() == "7"


def test_with_nowhere_to_write_it_runs_uncached(tmp_path):
    """Files stand where the folders should be, which stops even root."""
    skipped = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(
        Path(algorithms.__file__).parent, tmp_path / "algorithms", ignore=skipped
    )
    for folder in [copy, *(path for path in copy.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    homeless = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(copy / "__pycache__")
    )
    command = [sys.executable, "-c", CALL]
    assert subprocess.check_output(command, cwd=tmp_path, env=os.environ | homeless).strip() == b"0"
    assert not list(tmp_path.rglob("*.nbi"))
