"""A real JupyterLab on localhost, started as a reader starts it, and Chromium to look at it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from typing import NamedTuple
from urllib.request import urlopen

import pytest

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Windowing keeps cells that are out of sight out of the page, where no test could find them.
SETTINGS = {"notebook-extension/tracker": {"windowingMode": "none"}}


class Server(NamedTuple):
    address: str
    token: str
    folder: object
    log: object


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = os.environ | {
        "AOC_LIFE_QUIET": "",
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }
    command = [sys.executable, "-m", "aoc_life", "lab", home / "class", "--no-browser"]
    command += ["--port", str(port), "--", "--LabApp.expose_app_in_browser=True"]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        yield _when_up(process, home)
    finally:
        process.terminate()
        process.wait(30)


def _when_up(process, home):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            facts = json.loads((home / "runtime" / f"jpserver-{process.pid}.json").read_text())
            urlopen(f"{facts['url']}api", timeout=10).close()
            return Server(facts["url"], facts["token"], home / "class", home / "log")
        except (OSError, ValueError):
            time.sleep(0.2)
    pytest.fail(f"JupyterLab did not start:\n{(home / 'log').read_text()}")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "install Chromium, or name it in the variable CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def lab(server, browser):
    from lab import Lab

    context = browser.new_context(viewport={"width": 1366, "height": 900})
    yield (opened := Lab(server, context.new_page()))
    for session in context.request.get(opened.url("api/sessions")).json():
        context.request.delete(opened.url(f"api/sessions/{session['id']}"))
    context.close()
