"""The `softmeans` command. Its flags are those of `streamlit run`."""

import sys
from pathlib import Path

from streamlit.web import cli

PACKAGE = Path(__file__).parent


def main() -> None:
    # A wheel carries the app inside the package; a checkout has it beside the package.
    app = PACKAGE / "site" / "app.py"
    app = app if app.exists() else PACKAGE.parent / "app.py"
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
