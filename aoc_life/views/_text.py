"""Text to look at: source code, tables, and the listings beside a board."""

import html
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes

from aoc_life._files import printable
from aoc_life.views._figure import INK, PALE_ORANGE, label, plain

_LINE_HEIGHT, _GLYPH_WIDTH = 17, 6.8


@dataclass(frozen=True, repr=False)
class _Shown:
    text: str
    mime_type: str
    rich: str

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {self.mime_type: self.rich}

    def __repr__(self) -> str:
        return self.text


def source(*functions: Callable[..., Any]) -> object:
    """The functions' real source, highlighted in the notebook's theme."""
    code = "\n\n".join(map(inspect.getsource, functions))
    return _Shown(code, "text/markdown", f"```python\n{code}```")


def table(rows: Iterable[Mapping[str, object]], *columns: str) -> object:
    """Rows as a table, with these columns or else all of them."""

    def written(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.1f}" if abs(value) >= 1 else f"{value:.3f}"
        return (
            f"{value:,}" if type(value) is int else printable(str("" if value is None else value))
        )

    def markup(cells: list[str], tag: str) -> str:
        # JupyterLab would set the text between two dollar signs as a formula.
        safe = (html.escape(cell).replace("$", "<span>$</span>") for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in safe) + "</tr>"

    rows = list(rows)
    names = list(columns or dict.fromkeys(name for row in rows for name in row))
    head, body = list(map(str, names)), [[written(row.get(name)) for name in names] for row in rows]
    inside = "".join(markup(cells, "td") for cells in body)
    rich = f"<table><thead>{markup(head, 'th')}</thead><tbody>{inside}</tbody></table>"
    return _Shown("\n".join(map(" | ".join, [head, *body])), "text/html", rich)


@dataclass(frozen=True, eq=False)
class Sheet:
    """Lines of text as a panel, one of which may be `marked`."""

    title: str
    lines: Sequence[str]
    marked: int | None = None
    size: tuple[int, int] = (250, 330)
    has_axes = False

    def facts(self) -> str:
        return f"{self.title} [{'; '.join(' '.join(line.split()) for line in self.lines[:5])}]"

    def for_browser(self) -> dict[str, Any]:
        lines = [printable(line[:200]) for line in self.lines]
        return {"title": self.title, "size": self.size, "lines": lines, "marked": self.marked}

    def draw(self, axes: Axes) -> None:
        fitting = self.size[1] // _LINE_HEIGHT
        first = max(0, (self.marked or 0) - fitting + 1)
        for row, line in enumerate(self.lines[first : first + fitting]):
            words = plain(line, int(self.size[0] / _GLYPH_WIDTH) + 4)
            axes.text(0.02, row, words, family="monospace", fontsize=8.5, va="center", color=INK)
            if first + row == self.marked:
                axes.axhspan(row - 0.5, row + 0.5, color=PALE_ORANGE)
        axes.set(xlim=(0, 1), ylim=(fitting, -1), xticks=[], yticks=[])
        label(axes, self.title)
