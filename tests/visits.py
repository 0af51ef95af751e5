"""Fixtures that open the built website, as files and from a folder of a plain static server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlparse

import pytest
from support import ROOT

SITE = ROOT / "site"
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def lesson(number):
    """A lesson's address within the site."""
    return f"notebooks/{notebook(number).stem}.html"


def notebook(number):
    return next(path for path in LESSONS if int(path.name[:2]) == number)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """The site's address, in a folder of a server on localhost."""
    root = tmp_path_factory.mktemp("host")
    (root / "a class").mkdir()
    (root / "a class" / "lessons").symlink_to(SITE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20class/lessons"
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Opens a page. Afterwards: no script failed, and nothing was asked of anywhere else."""
    assert (SITE / "index.html").exists(), "run `make site` first"
    contexts, faults = [], []

    def open_page(name, base=None, **options):
        base = base or SITE.as_uri()
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)
        page.loaded = set()

        def note(request):
            if request.url.startswith(base):
                page.loaded.add(SITE / unquote(urlparse(request.url[len(base) + 1 :]).path))

        def refuse(route):
            faults.append(f"asked for {route.request.url}")
            route.abort()

        page.route(lambda address: not address.startswith(base), refuse)
        page.on("request", note)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        page.goto(f"{base}/{name}")
        if options.get("java_script_enabled", True):
            page.wait_for_function("!document.querySelector('.aoc-recorded .aoc-picture')")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, faults
