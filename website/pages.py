"""Turn a stored notebook into one that reads well as a web page."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output

from website.cells import needs_an_answer, tags, viewers_in
from website.exercises import Exercise, code_of, exercises_of
from website.pictures import (
    description,
    detach_pictures,
    picture,
    picture_bytes,
    saved,
    with_pictures_as_files,
    write,
)
from website.running import recordings_of

# A page may take 3 MB, of which its text, the theme and the player need up to 0.4.
_BYTES_FOR_PICTURES = 2_600_000
_BYTES_FOR_THE_EDITOR = 400_000
_HOW_TO_RUN = "../docs/running.html#running-a-lesson"
_HOW_TO_SERVE = "../docs/running.html#opening-it-from-files"
_HOW = f'<a href="{_HOW_TO_RUN}">How to run the lesson</a>'
_ONLY_A_PICTURE = (
    f'<p class="aoc-note">This is a picture: its controls need the notebook. {_HOW}</p>'
)
_RUNS_AN_ANSWER = f'<p class="aoc-note">Watching your answer run needs the notebook. {_HOW}</p>'
_TITLE_OF_A_CHART = re.compile(r"""title[(=]\s*f?(["'])(.+?)\1""")


@dataclass
class Lesson:
    """A notebook, and those of its exercises that can be checked in the browser."""

    path: Path
    notebook: NotebookNode
    checkable: Sequence[Exercise] = ()


def stage_lesson(lesson: Lesson, source: Path, editor: str, record: bool) -> None:
    """Make the lesson's notebook ready for Sphinx. The files that it needs go under `source`.

    `editor` is the address of the editor's script, and `record` is as for `recordings_of`.
    """
    notebook, extra = lesson.notebook, source / "extra"
    budget = _BYTES_FOR_PICTURES - picture_bytes(notebook)
    if lesson.checkable:
        budget -= _BYTES_FOR_THE_EDITOR
    recordings = recordings_of(notebook, lesson.path.stem, budget, record)
    _stage_download(lesson.path, extra)
    notice = _notice(lesson) + _scripts(lesson, extra, editor)
    for exercise in lesson.checkable:
        for cell in notebook.cells[exercise.index : exercise.index + 2]:
            cell.metadata["tags"].append("checkable")
    for index, cell in enumerate(notebook.cells):
        if "instructions" in tags(cell):
            cell.source = Path(__file__).with_name("how_to.md").read_text("utf-8")
        elif cell.cell_type == "markdown":
            detach_pictures(cell, source / "notebooks")
        elif "uses-answer" in tags(cell):
            cell.outputs = [_as_output(_RUNS_AN_ANSWER)]
        elif needs_an_answer(cell):
            cell.outputs = []  # "not yet answered" is no news here
        elif cell.cell_type == "code":
            _stage_outputs(cell, recordings.get(index, []), extra)
            if "answer" in tags(cell):
                cell.outputs.append(_as_output(_why_no_editor(cell)))
            if "spoiler" in tags(cell):
                cell.metadata["tags"].append("hide-output")  # MyST-NB folds it
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{notice}\n{rest}"
    notebook.metadata["hide-toc"] = "true"  # viewers need the width
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}


def _as_output(markup: str) -> NotebookNode:
    output: NotebookNode = new_output("display_data", {"text/html": markup})
    return output


def _stage_download(path: Path, extra: Path) -> None:
    """The notebook as it is, and again in a script, which a page opened from files may load."""
    stored = path.read_bytes()
    write(extra / "downloads" / path.name, stored)
    script = f"saveNotebook({json.dumps(stored.decode())});\n"
    write(extra / "downloads" / f"{path.name}.js", script.encode())


def _stage_outputs(cell: NotebookNode, recorded: list[str | None], extra: Path) -> None:
    viewers = viewers_in(cell)
    if len(viewers) != len(recorded):
        raise ValueError(f"run `make notebooks`: this cell's output is outdated:\n{cell.source}")
    recordings = iter(recorded)
    for index, output in enumerate(cell.outputs):
        data = output.get("data", {})
        if output.get("metadata", {}).get("slider"):  # a plain widget stood here
            note = f'<p class="aoc-note">In the notebook, a slider goes here. {_HOW}</p>'
            cell.outputs[index] = _as_output(note)
        elif "image/png" in data:
            about = {"alt": _in_words(data.get("text/plain", ""), cell.source)}
            markup = picture(data["image/png"], about | output.metadata.get("image/png", {}), extra)
            if output in viewers:
                markup = _viewer(markup, next(recordings), extra)
            cell.outputs[index] = _as_output(markup)
        elif "text/html" in data:
            data["text/html"] = with_pictures_as_files(data["text/html"], extra)


def _in_words(facts: str, code: str) -> str:
    """A plain matplotlib figure tells only its size, so its titles are taken from its `code`."""
    if not facts.startswith("<Figure size"):
        return description(facts)
    titles = [re.sub(r"\{.*?\}", "…", title) for _, title in _TITLE_OF_A_CHART.findall(code)]
    return ". ".join(titles) or "The chart that the code above draws"


def _viewer(still: str, recording: str | None, extra: Path) -> str:
    """A picture, which the script replaces with a player if there is a recording."""
    if recording is None:
        return still + _ONLY_A_PICTURE
    # A script, because a page that was opened as a file may not fetch JSON.
    script = saved(extra, "recordings", ".js", f"playRecording({recording});\n".encode())
    return (
        f'<div class="aoc-recorded">{still}<p class="aoc-note"><span></span> {_HOW}</p>'
        f'<script defer src="{script}"></script></div>'
    )


def _why_no_editor(answer: NotebookNode) -> str:
    """What stands under an answer cell, until an editor takes its place."""
    if "checkable" not in tags(answer):
        return f'<p class="aoc-note">Checking this exercise needs the notebook. {_HOW}</p>'
    return (
        '<noscript><p class="aoc-note">Writing an answer here needs JavaScript.</p></noscript>'
        '<p class="aoc-note aoc-if-from-files">To write and check an answer here, '
        f'<a href="{_HOW_TO_SERVE}">serve the site</a>.</p>'
    )


def _notice(lesson: Lesson) -> str:
    """For under the title: what this page can do, and where to get the rest."""
    checks = ""
    if lesson.checkable:
        count, total = len(lesson.checkable), len(exercises_of(lesson.notebook))
        which = "every exercise" if count == total else f"{count} of the {total} exercises"
        checks = (
            f'<span class="aoc-if-checking">You can write and check {which} here. </span>'
            '<span class="aoc-if-from-files">A browser cannot check answers on a page that was '
            "opened from files. To do that, run <code>python -m http.server</code> in the site's "
            "folder, and open <code>http://localhost:8000</code>. </span>"
        )
    return (
        f'<p class="aoc-notice-bar">On this page the sliders play recorded frames. {checks}'
        f'To change the lesson\'s code, <a href="../downloads/{lesson.path.name}" download>'
        f'download the notebook</a><label class="aoc-with-answers aoc-if-checking"> '
        '(<input type="checkbox" checked> with your answers)</label> '
        f'and <a href="{_HOW_TO_RUN}">run it</a>.</p>'
    )


def _scripts(lesson: Lesson, extra: Path, editor: str) -> str:
    cells = code_of(lesson.notebook) if lesson.checkable else []
    opening = f"openLesson({json.dumps(lesson.path.stem)}, {json.dumps(cells)});\n"
    addresses = [editor] if lesson.checkable else []
    addresses.append(saved(extra, "lessons", ".js", opening.encode()))
    return "".join(f'<script defer src="{address}"></script>' for address in addresses)
