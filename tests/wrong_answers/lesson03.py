from solutions import WRONG_SEARCHES

SEARCH = """
def {name}(rows, steps):
    plots = {{(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}}
    start = next((r, row.index("S")) for r, row in enumerate(rows) if "S" in row)
    found = reference.distances(lambda cell: cell in plots, start, steps)
    return {result}
"""

WRONG = {
    "check.garden(reachable)": [SEARCH.format(name="reachable", result="len(found)")],
    "breadth_first": [WRONG_SEARCHES[mistake][0] for mistake in ("depth first", "one ring")],
    "parity_rule": [
        "def can_end_on(distance, steps):\n    return distance <= steps",
        "def can_end_on(distance, steps):\n    return distance % 2 == steps % 2",
        "def can_end_on(distance, steps):\n    return distance <= steps and distance % 2 == 0",
    ],
    "open_garden": ["def without_rocks(steps):\n    return 2 * steps * (steps + 1) + 1"],
    "hole_in_the_argument": ['awkward = "S.#."', 'awkward = "#.#"'],
    "walled_in": ["never_reached = 0", "never_reached = int((large.distances() < 0).sum())"],
    "check.garden(at_once, huge=True)": [
        SEARCH.format(name="at_once", result="reference.count(found.values(), steps)")
    ],
}
