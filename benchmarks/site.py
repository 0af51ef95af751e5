"""How long the website takes to give a verdict, in Chromium. Run `make site` first."""

import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.timing import ROOT, report
from website.exercises import exercises_of

SITE = ROOT / "site"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def seconds_to_verdicts(page: Any, lesson: Path) -> Iterator[tuple[str, float]]:
    """From pressing Check to "Right", for the solution of each exercise with an editor."""
    places = page.locator(".aoc-exercise, .tag_answer").all()
    for exercise, place in zip(exercises_of(nbformat.read(lesson, 4)), places, strict=True):
        if place.get_by_role("textbox").count():
            place.get_by_role("textbox").press("ControlOrMeta+a")
            page.keyboard.insert_text(exercise.solution)
            place.get_by_role("button", name="Check").focus()
            began = time.perf_counter()
            page.keyboard.press("Enter")
            page.wait_for_function(
                "box => box.querySelector('.aoc-right')",
                arg=place.element_handle(),
                timeout=120_000,
            )
            yield exercise.key.removeprefix("check."), time.perf_counter() - began


def main() -> None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if not (program and SITE.exists()):
        print("This needs Chromium, and `make site` first.")
        return
    size = sum(path.stat().st_size for path in SITE.glob("python-*/*") if path.stem != "editor")
    report("What the first check loads", size / 1e6, "MB")
    with serving() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        for lesson in sorted(ROOT.glob("notebooks/*.ipynb")):
            with browser.new_context() as context:  # with nothing in its cache
                page = context.new_page()
                page.goto(f"{address}/notebooks/{lesson.stem}.html")
                times = list(seconds_to_verdicts(page, lesson))
            number = int(lesson.name[:2])
            if times:
                report(f"Lesson {number}: the first verdict", times[0][1], "s", most=10)
            if times[1:]:
                name, slowest = max(times[1:], key=lambda timed: timed[1])
                report(f"Lesson {number}: the slowest later one, {name:.28}", slowest, "s", most=3)
