"""The `softmeans` command."""

import argparse
import sys
from pathlib import Path

from streamlit import net_util
from streamlit.web import cli

from softmeans.assign_command import assign

PACKAGE = Path(__file__).parent


def main() -> None:
    if sys.argv[1:2] == ["assign"]:
        assign(sys.argv[2:])
    else:
        cli.main(streamlit_arguments(sys.argv[1:]), prog_name="streamlit")


def streamlit_arguments(arguments: list[str]) -> list[str]:
    parser = argparse.ArgumentParser(
        prog="softmeans",
        description="Open Softmeans in a browser. To score a file, see `softmeans assign --help`.",
        epilog="Any other flag goes to `streamlit run`, such as --server.port 8080.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--room",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let others on the local network join, at this computer's address there",
    )
    options, flags = parser.parse_known_args(arguments)
    if options.room is not None:
        address = options.room or net_util.get_internal_ip()
        if not options.room and address in (None, "127.0.0.1"):
            parser.error("no network was found. Give this computer's address: --room ADDRESS")
        flags = [f"--server.address={address}", f"--server.allowedHosts={address}", *flags]
    # A wheel carries the app inside the package; a checkout has it beside the package.
    app = PACKAGE / "site" / "app.py"
    return ["run", str(app if app.exists() else PACKAGE.parent / "app.py"), *flags]
