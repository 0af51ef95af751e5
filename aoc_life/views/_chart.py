"""Line and bar charts. A live chart is SVG, since matplotlib takes longer than a frame."""

import html
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from aoc_life._errors import InputError
from aoc_life._jit import Array
from aoc_life.views._figure import (
    BLUE,
    GREY,
    GRID,
    INK,
    PAPER,
    SERIES,
    Figure,
    compose,
    label_chart,
    plain,
    short,
)

_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 22, 10, 38  # the margins around `size`
_TICKS = MaxNLocator(4, steps=[1, 2, 2.5, 5], integer=True)


@dataclass(frozen=True, eq=False)
class Chart:
    """Lines over one rising x, and a cursor at `now`. If `log`, each tick is ten times the last."""

    title: str
    x: Array
    series: Mapping[str, Array]
    x_label: str
    y_label: str
    now: float | None = None
    log: bool = False
    size: tuple[int, int] = (270, 220)
    has_axes = True

    def facts(self) -> str:
        ends = (f"{name} ends at {values[-1]:.6g}" for name, values in self.series.items())
        return f"{self.title} [{', '.join(ends)}]"

    def draw(self, axes: Axes) -> None:
        drawn = [
            axes.plot(self.x, values, color=colour, linewidth=1.4)[0]
            for values, colour in zip(self.series.values(), cycle(SERIES))
        ]
        label_chart(axes, self.title, self.x_label, self.y_label)
        if self.now is not None:
            axes.axvline(self.now, color=INK, linewidth=1, linestyle="--")
        if self.log:
            axes.set_yscale("symlog", linthresh=1, linscale=0.3)
        if all(values.min() >= 0 for values in self.series.values()):
            axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(self.size[0] // 65, steps=[1, 2, 2.5, 5]))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(short))
        if len(drawn) > 1:
            axes.legend(drawn, map(plain, self.series), fontsize=8.5, edgecolor=GRID)

    def for_browser(self) -> dict[str, Any]:
        legend = list(map(list, zip(self.series, cycle(SERIES)))) if len(self.series) > 1 else []
        size = self.size[0] + _LEFT + _RIGHT, self.size[1] + _TOP + _BOTTOM
        picture = {"size": size, "type": "image/svg+xml", "image": self._svg(*size).encode()}
        return {"title": self.title, "legend": legend, **picture}

    def _svg(self, width: int, height: int) -> str:
        right, bottom = width - _RIGHT, height - _BOTTOM
        first, last = float(self.x[0]), float(max(self.x[-1], self.x[0] + 1))
        highest = max(1, *(float(values.max()) for values in self.series.values()))
        levels = list(_TICKS.tick_values(0, highest))
        if self.log:
            levels = [0, *10 ** np.arange(1, max(1, np.ceil(np.log10(highest))) + 1)]
        stretch = np.log1p if self.log else np.asarray

        def across(x: Any) -> Any:
            return np.rint(_LEFT + (x - first) / (last - first) * (right - _LEFT))

        def down(y: Any) -> Any:
            return np.rint(bottom - stretch(y) / stretch(levels[-1]) * (bottom - _TOP))

        def text(x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> str:
            return f'<text x="{x}" y="{y}" {style}>{html.escape(words)}</text>'

        def line(path: str, colour: str, style: str = "") -> str:
            return f'<path d="M{path}" stroke="{colour}" fill="none" {style}/>'

        parts = [text((_LEFT + right) / 2, height - 5, self.x_label)]
        turned = 'text-anchor="middle" transform="rotate(-90)"'
        parts.append(text(-(_TOP + bottom) / 2, 13, self.y_label, turned))
        for level in levels:
            parts.append(line(f"{_LEFT} {down(level)}H{right}", GRID if level else GREY))
            parts.append(text(_LEFT - 5, down(level) + 4, short(level), 'text-anchor="end"'))
        for tick in _TICKS.tick_values(first, last):
            if first <= tick <= last:
                parts.append(line(f"{across(tick)} {bottom}v4", GREY))
                parts.append(text(across(tick), bottom + 16, short(tick)))
        # A column of pixels needs only its lowest and highest point.
        columns, starts = np.unique(across(self.x), return_index=True)
        for values, colour in zip(self.series.values(), cycle(SERIES)):
            low, high = (down(pick.reduceat(values, starts)) for pick in (np.minimum, np.maximum))
            points = np.column_stack([columns, low, columns, high]).astype(int).ravel().tolist()
            style = 'stroke-width="1.4" stroke-linejoin="round"'
            parts.append(line(" ".join(map(str, points)), colour, style))
        if self.now is not None:
            parts.append(line(f"{across(self.now)} {_TOP}V{bottom}", INK, 'stroke-dasharray="4"'))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="{INK}" '
            f'font-family="sans-serif" font-size="11.5" style="background:{PAPER}">'
            f"{''.join(parts)}</svg>"
        )


def lines(
    title: str, x: ArrayLike, series: Mapping[str, ArrayLike], x_label: str, y_label: str
) -> Figure:
    """A line chart with a line for each name in `series`."""
    along, arrays = np.asarray(x), {name: np.asarray(y, float) for name, y in series.items()}
    if not along.size or any(values.shape != along.shape for values in arrays.values()):
        raise InputError("x needs at least one value, and each line needs as many as x has")
    return compose([[Chart(title, along, arrays, x_label, y_label, size=(660, 250))]])


def bars(title: str, values: Mapping[str, float], unit: str, *, log: bool = False) -> Figure:
    """A bar for each name. The figure's text leaves the values out: they may be timings."""
    figure = Figure(720, 100 + 32 * len(values), f"{title} [{', '.join(map(str, values))}]")
    axes, lengths = figure.add_subplot(), list(values.values())
    drawn = axes.barh(range(len(values)), lengths, 0.6, color=BLUE, log=log)
    written = [f"{length:,.0f}" if length >= 100 else f"{length:.3g}" for length in lengths]
    axes.bar_label(drawn, written, padding=4, fontsize=9, color=INK)
    axes.set_yticks(range(len(values)), [plain(name, 40) for name in values])
    axes.invert_yaxis()
    axes.margins(x=0.15)
    label_chart(axes, title, unit, "")
    axes.grid(False, axis="y")
    return figure
