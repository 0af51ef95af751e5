"""Figures for the results of experiments."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle
from numbers import Real
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import PercentFormatter

from aoc_life import evo
from aoc_life._arguments import instance_of
from aoc_life._errors import InputError, brief, naming
from aoc_life._jit import Array
from aoc_life._tables import as_rows
from aoc_life.views._figure import Ax, Drawn, axes_for, finished
from aoc_life.views._style import (
    BLUE,
    GREY,
    GRID,
    INK,
    RED,
    SERIES,
    label,
    label_chart,
    plain,
    short,
)

_Samples = dict[Any, list[float]]  # the values of y that were seen at each value of x

_SCORE = "assay score: grass eaten per 1,000 turns"
_MOST_BARS = 70
_VITAL_SHARE = 0.8  # a knockout matters if it leaves less than this share of the score
_TEAMS_IN_COLOUR = 6
_ROOM_FOR_GROUPS = 0.4  # of the distance between two named values of x


def _spread(samples: Sequence[Any]) -> Array:
    """Three rows: the least, the median and the greatest of each sample."""
    return np.array([np.percentile(sample, [0, 50, 100]) for sample in samples]).T


def _band(axes: Axes, x: Any, samples: Sequence[Any], colour: str, marker: str = "") -> None:
    """A line through the samples' medians, in a band from their least to their greatest."""
    low, middle, high = _spread(samples)
    axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)
    axes.plot(x, middle, color=colour, marker=marker, markersize=4)
    if len(middle) == 1:
        axes.vlines(x, low, high, color=colour)


def _side_by_side(
    axes: Axes, places: list[Any], lines: Mapping[str, _Samples], colours: Mapping[str, str]
) -> None:
    """As `_band`, but with nothing drawn between the places, since nothing lies between them."""
    for number, (name, samples) in enumerate(lines.items()):
        aside = _ROOM_FOR_GROUPS * ((number + 0.5) / len(lines) - 0.5)
        x = [places.index(place) + aside for place in samples]
        low, middle, high = _spread(list(samples.values()))
        axes.vlines(x, low, high, color=colours[name], alpha=0.3, linewidth=9)
        axes.plot(x, middle, "o", color=colours[name])
    names = [short(place) if _is_quantity(place) else plain(place, 24) for place in places]
    axes.set_xticks(range(len(places)), names)
    axes.set_xlim(-0.5, len(places) - 0.5)


def _in_order(samples: _Samples, places: list[Any]) -> _Samples:
    return {place: samples[place] for place in places if place in samples}


def _cell(row: Mapping[str, Any], column: str) -> Any:
    """A row's value as plain Python. A DataFrame writes None as NaN, which is undone here."""
    if column not in row:
        raise InputError(f"the rows have no {brief(column)}, only {', '.join(map(str, row))}")
    value = row[column]
    value = value.item() if isinstance(value, np.generic) else value
    is_blank = isinstance(value, float) and math.isnan(value)
    return None if is_blank or type(value).__name__ == "NAType" else value


def _is_quantity(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _samples(table: Any, x: str, y: str) -> tuple[_Samples, int]:
    """A table's samples, and the number of its rows that have an error or no `y`."""
    samples: _Samples = defaultdict(list)
    failed = 0
    for row in as_rows(table):
        if ("error" in row and _cell(row, "error")) or _cell(row, y) is None:
            failed += 1
            continue
        place, value = _cell(row, x), _cell(row, y)
        if not isinstance(value, Real):
            raise InputError(f"{brief(y)} must be a number, but one row has {brief(value)}")
        samples[place if _is_quantity(place) else str(place)].append(float(value))
    return samples, failed


def _named_tables(groups: Any) -> Mapping[str, Any]:
    """A single table is a group with no name. As a dict of columns, it holds no rows."""

    def is_column(values: Any) -> bool:
        is_listed = isinstance(values, np.ndarray | Sequence) and len(values) > 0
        return is_listed and np.isscalar(values[0])

    is_named = isinstance(groups, Mapping) and not any(map(is_column, groups.values()))
    return groups if is_named else {"": groups}


def bands(
    groups: Any,
    x: str = "round",
    y: str = "score",
    title: str = "",
    *,
    y_label: str = "",
    ax: Ax = None,
) -> Drawn:
    """The median of `y` against `x`, in a band that holds every seed.

    groups: the rows of a `sweep` or of `replicates`, or a DataFrame of them; or a dict from a
        name to such rows, to compare several. Rows with an error are left out, and counted in
        the legend.
    x: the column to plot along. Values that are not all numbers stand side by side, unjoined.
    y: the column to plot.
    title: the figure's title, if not the name of `y`.
    y_label: what `y` means, if its name does not say.
    ax: the matplotlib axes to draw on. Without them, it makes a figure.
    """
    lines: dict[str, _Samples] = {}
    for name, table in _named_tables(groups).items():
        with naming(name or "the table"):
            samples, failed = _samples(table, x, y)
        lines[f"{name} ({failed} failed)".strip() if failed else str(name)] = samples
    places = list(dict.fromkeys(place for samples in lines.values() for place in samples))
    is_scale = all(map(_is_quantity, places))
    colours = dict(zip(lines, cycle(SERIES)))
    if is_scale:
        places.sort()
    lines = {name: _in_order(samples, places) for name, samples in lines.items() if samples}
    ends = {name or y: np.median([*samples.values()][-1]) for name, samples in lines.items()}
    facts = ", ".join(f"{name} ends at {end:.1f}" for name, end in ends.items())

    (axes,) = axes_for(ax, (760, 360))
    if is_scale:
        for name, samples in lines.items():
            _band(axes, list(samples), list(samples.values()), colours[name], "o")
        axes.xaxis.set_major_formatter(short)
    else:
        _side_by_side(axes, places, lines, colours)
    key = "line: the median; band: every seed" if is_scale else "dot: the median; bar: every seed"
    label_chart(axes, f"{title or y} ({key})", x, y_label or (_SCORE if y == "score" else y))
    axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    return finished(axes, ax, facts, colours)


def knockouts(found: Sequence[evo.Knockout], *, ax: Ax = None) -> Drawn:
    """A bar for each instruction: the assay score that is lost without it.

    found: what `evo.knockouts` returned. Of a long genome, only the 70 largest losses are shown.
    ax: the matplotlib axes to draw on. Without them, it makes a figure.
    """
    if not found:
        raise InputError("the genome has no instructions to knock out")
    intact = found[0].intact
    worst_first = sorted(range(len(found)), key=lambda index: found[index].score)
    shown = sorted(worst_first[:_MOST_BARS])
    is_vital = [knockout.score < _VITAL_SHARE * intact for knockout in found]
    facts = f"{sum(is_vital)} of {len(found)} instructions matter; intact {intact:.1f}"
    (axes,) = axes_for(ax, (640, 130 + 15 * len(shown)))
    losses = [intact - found[index].score for index in shown]
    colours = [RED if is_vital[index] else GREY for index in shown]
    names = [f"{found[index].instruction} {index + 1:3}" for index in shown]
    axes.barh(range(len(shown)), losses, 0.75, color=colours)
    axes.axvline(intact, color=BLUE)
    axes.set_yticks(range(len(shown)), names, family="monospace")
    axes.set_ylim(len(shown), -1)
    title = "Each instruction in turn replaced by nop"
    if len(shown) < len(found):
        title += f": the {len(shown)} that matter most"
    label_chart(axes, title, "assay score lost", "instruction and its line")
    axes.grid(False, axis="y")
    key = {"costs over a fifth": RED, "costs less": GREY, "the whole score": BLUE}
    return finished(axes, ax, facts, key)


def muller(clades: evo.Clades, *, ax: Ax = None) -> Drawn:
    """Each clade's share of the population over time, drawn inside the clade it arose from.

    clades: what `evo.track_clades` returned.
    ax: the matplotlib axes to draw on. Without them, it makes a figure.
    """
    instance_of(evo.Clades, clades, "evo.track_clades(world, 10_000)")
    shares = clades.counts / np.maximum(clades.counts.sum(axis=1, keepdims=True), 1)

    def layers(clade: int) -> list[tuple[int, Array]]:
        """From the bottom up. A clade A with children B and C is cut in three: A B A C A."""
        children = [
            child for child, parent in enumerate(clades.parents) if parent == clade != child
        ]
        own = clade, shares[:, clade] / (len(children) + 1)
        stack = [own]
        for child in children:
            stack += [*layers(child), own]
        return stack

    owners, heights = zip(*layers(0), strict=True)
    hues = [to_hex(hue) for hue in colormaps["tab20"](range(20)) if np.ptp(hue[:3])]  # no greys
    # The map's hues come in similar pairs, which a stride of 7 keeps apart.
    tints = [hues[7 * clade % len(hues)] if clade else GRID for clade in owners]
    facts = f"{len(clades.founders) - 1} clades, the last from {clades.founders[-1]}"
    (axes,) = axes_for(ax, (760, 380))
    axes.stackplot(clades.rounds, heights, colors=tints, linewidth=0)
    axes.margins(0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_formatter(short)
    label(axes, "Clades, each inside the one that it arose from", "round", "share of all animals")
    key = {"founders and small families": GRID, "every other colour: one clade": hues[7]}
    return finished(axes, ax, facts, key)


def tournament(result: evo.Tournament, *, ax: Ax = None) -> Drawn:
    """The teams over time, beside their ranking with its 95% intervals.

    result: what `evo.tournament` returned.
    ax: two matplotlib axes to draw on. Without them, it makes a figure.
    """
    ranking = instance_of(evo.Tournament, result, "evo.tournament(entries)").ranking()
    teams = [row["team"] for row in ranking]
    size = 820, max(360, 120 + 24 * len(teams))
    over_time, ranks = axes_for(ax, size, columns=2, width_ratios=[3, 2])
    # By name and not by rank, so that a team keeps its colour from one tournament to the next.
    colours = dict(zip(sorted(teams[:_TEAMS_IN_COLOUR]), SERIES, strict=False))
    for place, row in reversed(list(enumerate(ranking))):  # the best is drawn last, on top
        colour = colours.get(row["team"], GREY)
        by_seed = result.counts[:, :, result.teams.index(row["team"])]
        _band(over_time, result.rounds, list(by_seed.T), colour)
        ranks.barh(place, row["share"], 0.6, color=colour)
        ranks.plot([row["low"], row["high"]], [place, place], "|-", color=INK)
    label_chart(over_time, "Teams (line: the median; band: every seed)", "round", "animals alive")
    ranks.set_yticks(range(len(teams)), [plain(team, 24) for team in teams])
    ranks.yaxis.set_inverted(True)
    ranks.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    label_chart(ranks, "Ranking, with 95% intervals", "mean share of all animals", "")
    ranks.grid(False, axis="y")
    if len(teams) > len(colours):
        colours["the others"] = GREY
    return finished(over_time, ax, " > ".join(teams), colours)
