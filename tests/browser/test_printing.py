"""The stored lessons through plain nbconvert, as slides and on paper."""

import re

import pytest
from lessons import cells_of, exercises
from support import NOTEBOOKS

pytestmark = pytest.mark.browser

LESSON = NOTEBOOKS[8]  # which folds results both in its outputs and in its prose


@pytest.fixture
def exported(browser):
    from nbconvert import get_exporter

    page = browser.new_page()
    page.route("**", lambda route: route.abort())

    def export(kind):
        page.set_content(get_exporter(kind)().from_filename(str(LESSON))[0])
        return page

    yield export
    page.close()


def test_each_section_is_a_column_of_slides(exported):
    headings = [cell for cell in cells_of(LESSON, "markdown") if re.search("(?m)^## ", cell.source)]
    assert exported("slides").locator(".slides > section").count() == 1 + len(headings) > 3


def test_on_paper_results_are_unfolded_and_solutions_are_not(exported):
    page = exported("html")
    shut = """() => [...document.querySelectorAll("details")]
        .filter(fold => getComputedStyle(fold, "::details-content").contentVisibility == "hidden")
        .map(fold => fold.querySelector("summary").textContent)"""
    help_ = ["Hint", "Solution"] * len(exercises(LESSON))
    assert len(page.evaluate(shut)) > len(help_)
    page.emulate_media(media="print")
    assert page.evaluate(shut) == help_
