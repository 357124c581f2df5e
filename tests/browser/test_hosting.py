"""Under another name, behind a proxy. Chromium takes any name under .localhost to loopback."""

import re
import socket
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from benchmarks.stage import HOST, ROOT, serve

NAME = "clusters.localhost"
PENGUINS = ROOT / "softmeans" / "tables" / "examples" / "penguins.csv"
RENAMED = """
from softmeans.cli import main
from softmeans.server import internals
internals._server = internals._run = object
main()
"""


@contextmanager
def proxy(port, rewrites_host):
    def relay(source, target, edit):
        with suppress(OSError), source, target:
            while data := source.recv(65536):
                target.sendall(edit(data))

    def to_app(data):
        own = f"\r\nHost: {HOST}:{port}".encode()
        return re.sub(rb"\r\nHost: [^\r]+", own, data) if rewrites_host else data

    def accept():
        with suppress(OSError):
            while visitor := listener.accept()[0]:
                app = socket.create_connection((HOST, port))
                for ends in [(visitor, app, to_app), (app, visitor, bytes)]:
                    threading.Thread(target=relay, args=ends, daemon=True).start()

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.fixture(scope="module")
def hosted(browser):
    """`serve` keeps it to loopback, as one would behind a proxy on the same machine."""
    with serve([sys.executable, "-m", "softmeans", "--host", f"https://{NAME}/"]) as server:
        yield server


@pytest.mark.parametrize("rewrites_host", [False, True])
def test_behind_a_proxy_a_file_goes_in_and_comes_out(hosted, open_address, rewrites_host):
    with proxy(hosted.port, rewrites_host) as port:
        tab = open_address(f"http://{NAME}:{port}/data")
        tab.settle()
        tab.upload(PENGUINS)
        tab.go("Results")
        assert tab.download("Rows, CSV").path().read_bytes().count(b"\n") == 345


def test_under_any_other_name_it_says_what_to_do(hosted, open_address):
    tab = open_address(f"http://other.localhost:{hosted.port}/")
    expect(tab.page.get_by_text("--host NAME")).to_be_visible()


def test_it_runs_on_if_streamlits_internals_are_renamed(open_address):
    with serve([sys.executable, "-c", RENAMED]) as server:
        tab = open_address(f"{server.url}/data")
        tab.settle()
        tab.upload(PENGUINS)
        expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)
