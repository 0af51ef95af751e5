"""Figures for the results of experiments."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import FuncFormatter, PercentFormatter

from aoc_life import evo
from aoc_life._errors import InputError, brief
from aoc_life._jit import Array
from aoc_life.views._figure import (
    BLUE,
    GREY,
    GRID,
    INK,
    RED,
    SERIES,
    Figure,
    add_legend,
    label,
    label_chart,
    plain,
    short,
)

_Rows = Iterable[Mapping[str, Any]]
_MOST_BARS = 70


def _band(axes: Axes, x: Any, samples: Sequence[Any], colour: str, marker: str = "") -> float:
    """Draw the median of the samples at each x within their range, and return the last median."""
    low, middle, high = np.array([np.percentile(s, [0, 50, 100]) for s in samples]).T
    axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)
    axes.plot(x, middle, color=colour, marker=marker, markersize=4)
    if len(middle) == 1:
        axes.vlines(x, low, high, color=colour)
    return float(middle[-1])


def bands(
    groups: Mapping[str, _Rows], x: str = "round", y: str = "score", title: str = ""
) -> Figure:
    """For each named list of rows, the median of `y` against `x`, in a band that holds every seed.

    Rows with an error are left out, and counted in the legend.
    """
    figure, colours, facts = Figure(760, 360), {}, []
    axes = figure.add_subplot()
    for (name, rows), colour in zip(groups.items(), cycle(SERIES)):
        samples, failed = defaultdict(list), 0
        for row in rows:
            if row.get("error"):
                failed += 1
            elif missing := {x, y} - set(row):
                raise InputError(f"the rows have no {brief(missing.pop())}, only {', '.join(row)}")
            else:
                samples[row[x]].append(row[y])
        colours[f"{name} ({failed} failed)" if failed else name] = colour
        if places := sorted(samples):
            last = _band(axes, places, [samples[place] for place in places], colour, "o")
            facts.append(f"{name} ends at {last:.1f}")
    meaning = "assay score: grass eaten per 1,000 turns" if y == "score" else y
    label_chart(axes, f"{title or y} (line: the median; band: every seed)", x, meaning)
    axes.xaxis.set_major_formatter(FuncFormatter(short))
    axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    add_legend(figure, colours)
    figure._facts = ", ".join(facts)
    return figure


def knockouts(found: Sequence[evo.Knockout]) -> Figure:
    """A bar for each instruction: the assay score that is lost without it."""
    if not found:
        raise InputError("the genome has no instructions to knock out")
    intact = found[0].intact
    shown = sorted(sorted(found, key=lambda knockout: knockout.score)[:_MOST_BARS])
    vital = [knockout.score < 0.8 * intact for knockout in shown]
    facts = f"{sum(vital)} of {len(found)} instructions matter; intact {intact:.1f}"
    figure = Figure(640, 130 + 15 * len(shown), facts)
    axes, places = figure.add_subplot(), range(len(shown))
    axes.barh(
        places, [intact - k.score for k in shown], 0.75, color=[RED if v else GREY for v in vital]
    )
    axes.axvline(intact, color=BLUE)
    axes.set_yticks(
        places, [f"{k.instruction} {found.index(k) + 1:3}" for k in shown], family="monospace"
    )
    axes.set_ylim(len(shown), -1)
    title = "Each instruction in turn replaced by nop"
    title += f": the {len(shown)} that matter most" if len(shown) < len(found) else ""
    label_chart(axes, title, "assay score lost", "instruction and its line")
    axes.grid(False, axis="y")
    add_legend(figure, {"costs over a fifth": RED, "costs less": GREY, "the whole score": BLUE})
    return figure


def muller(clades: evo.Clades) -> Figure:
    """Each clade's share of the population over time, drawn inside the clade it arose from."""
    shares = clades.counts / np.maximum(clades.counts.sum(axis=1, keepdims=True), 1)

    def layers(clade: int) -> list[tuple[int, Array]]:
        children = [
            child for child, parent in enumerate(clades.parents) if parent == clade != child
        ]
        own = clade, shares[:, clade] / (len(children) + 1)
        return [own, *(layer for child in children for layer in (*layers(child), own))]

    owners, heights = zip(*layers(0), strict=True)
    hues = [to_hex(hue) for hue in colormaps["tab20"](range(20)) if np.ptp(hue[:3])]  # no greys
    tints = [hues[7 * clade % len(hues)] if clade else GRID for clade in owners]
    figure = Figure(
        760, 380, f"{len(clades.founders) - 1} clades, the last from {clades.founders[-1]}"
    )
    axes = figure.add_subplot()
    axes.stackplot(clades.rounds, heights, colors=tints, linewidth=0)
    axes.margins(0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_formatter(FuncFormatter(short))
    label(axes, "Clades, each inside the one that it arose from", "round", "share of all animals")
    add_legend(
        figure, {"founders and small families": GRID, "every other colour: one clade": hues[7]}
    )
    return figure


def tournament(result: evo.Tournament) -> Figure:
    """The teams over time, beside their ranking with its 95% intervals."""
    ranking = result.ranking()
    figure = Figure(820, max(360, 120 + 24 * len(ranking)), " > ".join(r["team"] for r in ranking))
    over_time, ranks = figure.subplots(1, 2, width_ratios=[3, 2])
    leaders = dict(zip((row["team"] for row in ranking), SERIES[:6], strict=False))
    for place, row in reversed(list(enumerate(ranking))):
        colour = leaders.get(row["team"], GREY)
        _band(
            over_time,
            result.rounds,
            list(result.counts[:, :, result.teams.index(row["team"])].T),
            colour,
        )
        ranks.barh(place, row["share"], 0.6, color=colour)
        ranks.plot([row["low"], row["high"]], [place, place], "|-", color=INK)
    label_chart(over_time, "Teams (line: the median; band: every seed)", "round", "animals alive")
    ranks.set_yticks(range(len(ranking)), [plain(row["team"], 24) for row in ranking])
    ranks.invert_yaxis()
    ranks.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    label_chart(ranks, "Ranking, with 95% intervals", "mean share of all animals", "")
    ranks.grid(False, axis="y")
    add_legend(figure, leaders | ({"the others": GREY} if len(ranking) > len(leaders) else {}))
    return figure
