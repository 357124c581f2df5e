"""The real app on a loopback port, and a browser to visit it. Tests use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
HOST = "127.0.0.1"
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
START_PATIENCE = 120  # seconds
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"


@contextmanager
def serve(
    command: Sequence[str] = STREAMLIT_RUN,
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
    port: int = 0,
) -> Iterator[Server]:
    with socket.create_server((HOST, port)) as probe:
        port = probe.getsockname()[1]
    flags = ["--server.address", HOST, "--server.port", str(port), "--server.headless", "true"]
    environment = {**os.environ, **(env or {})}
    process = subprocess.Popen(
        [*command, *flags], cwd=cwd, env=environment, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + START_PATIENCE
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The app did not start.")
            time.sleep(0.05)
        yield Server(port, process.pid)
    finally:
        process.kill()
        process.wait()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()


def settle(page: Page) -> None:
    """Waits until the script has finished and a plot is on the page."""
    page.wait_for_selector(".sm-plot .main-svg", state="attached")
    page.wait_for_selector(IDLE)
