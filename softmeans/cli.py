"""The `softmeans` command."""

import argparse
import runpy
import socket
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from softmeans.assign_command import assign

PACKAGE = Path(__file__).parent
OWN_NAMES = ("localhost", "127.0.0.1")


def main() -> None:
    if sys.argv[1:2] == ["assign"]:
        assign(sys.argv[2:])
    else:
        sys.argv = ["streamlit", *streamlit_arguments(sys.argv[1:])]
        runpy.run_module("streamlit", run_name="__main__")


def streamlit_arguments(arguments: list[str]) -> list[str]:
    parser = argparse.ArgumentParser(
        prog="softmeans",
        description="Open Softmeans in a browser. To score a file, see `softmeans assign --help`.",
        epilog="Any other flag goes to `streamlit run`, such as --server.port 8080.",
        allow_abbrev=False,
    )
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument(
        "--room",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let others on the local network join, at this computer's address there",
    )
    ways.add_argument(
        "--host",
        metavar="NAME",
        help="behind a proxy or in a container: listen on every address, and answer to this name",
    )
    options, flags = parser.parse_known_args(arguments)
    if options.room is not None:
        if not (address := options.room or network_address()):
            parser.error("no network was found. Give this computer's address: --room ADDRESS")
        flags = [f"--server.address={address}", f"--server.allowedHosts={address}", *flags]
    if options.host:
        flags = [*_hosted_as(options.host), *flags]
    # A wheel carries the app inside the package; a checkout has it beside the package.
    app = PACKAGE / "site" / "app.py"
    return ["run", str(app if app.exists() else PACKAGE.parent / "app.py"), *flags]


def _hosted_as(given: str) -> list[str]:
    """A proxy may pass the visitor's Host header on, or put the app's own address in its place."""
    name = urlsplit(given if "//" in given else f"//{given}").hostname
    hosts = (f"--server.allowedHosts={host}" for host in (name, *OWN_NAMES))
    return [
        "--server.address=0.0.0.0",
        "--server.headless=true",
        f"--browser.serverAddress={name}",
        *hosts,
    ]


def network_address() -> str | None:
    """That of the way out. Connecting a datagram socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return probe.getsockname()[0]
    return None
