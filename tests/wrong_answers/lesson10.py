"""Answers as learners write them. Most of the wrong ones are a right one with one slip in it."""


def slips(source, *changes):
    assert all(right in source for right, _ in changes)
    return [source.replace(right, wrong) for right, wrong in changes]


STEP = """
def step_board(board):
    shifts = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    counts = sum(np.roll(board, shift, axis=(0, 1)) for shift in shifts)
    return ((counts == 3) | ((counts == 2) & (board == 1))).astype(int)
"""
STEP_BY_CELL = """
def step_board(board):
    height, width = board.shape
    new = np.zeros(board.shape)
    for r in range(height):
        for c in range(width):
            near = [board[y % height, x % width] for y, x in reference.neighbours((r, c))]
            if sum(near) == 3 or (sum(near) == 2 and board[r, c]):
                new[r, c] = 1
    return new
"""
PICTURE = """
def draw_board(board, generation):
    plt.imshow(board)
    plt.title(f"{board.sum()} cells at t={generation}")
    plt.show()
"""
PICTURE_WITHOUT_PYPLOT = """
def draw_board(board, generation):
    from matplotlib.figure import Figure
    figure = Figure()
    figure.subplots().imshow(board)
    figure.suptitle(f"{generation}: {board.sum()}")
    return figure
"""
SLIDER = """
stored = [start]
for _ in range(300):
    stored.append(reference.step_array(stored[-1]))
@interact(generation=(0, 300))
def explore(generation=0):
    plt.imshow(stored[generation])
"""
SLIDER_FROM_THE_START = """
@interact(generation=(0, 300))
def explore(generation):
    board = start
    for _ in range(generation):
        board = reference.step_array(board)
    plt.imshow(board)
"""
SLIDER_THAT_REMEMBERS = """
from ipywidgets import IntSlider
seen = [start]
def explore(g):
    while len(seen) <= g:
        seen.append(reference.step_array(seen[-1]))
    plt.matshow(seen[g])
interact(explore, g=IntSlider(max=300))
"""
OFTEN = """
def how_often(name, soups):
    return np.mean([left_by(life.soup(seed=seed))[name] > 0 for seed in range(soups)])
"""
CHART = """
def draw_shares(a, b):
    x = np.arange(len(a))
    plt.bar(x, list(a.values()), 0.4, label="mine")
    plt.bar(x + 0.4, list(b.values()), 0.4, label="Catagolue")
    plt.xticks(x + 0.2, list(a))
    plt.ylabel("share")
    plt.title("Objects")
    plt.legend()
"""
CHART_IN_TWO_PANELS = """
def draw_shares(a, b):
    figure, panels = plt.subplots(1, 2, sharey=True)
    for panel, shares, title in zip(panels, (a, b), ("Ours", "Catagolue")):
        for name in sorted(shares):
            panel.barh(name.title(), 100 * shares[name])
        panel.set(title=title, xlabel="per cent")
    plt.show()
    plt.close()
"""
CHART_IN_ROUNDED_PER_CENT = CHART.replace(
    "list(a.values())", "[round(100 * a[n], 1) for n in a]"
).replace("list(b.values())", "[round(100 * b[n], 1) for n in b]")
SWEEP = """
def my_sweep():
    xs = [0.15, 0.3, 0.5, 0.8]
    ys = [
        np.mean([life.soup(density=x, seed=seed).advance(200).population for seed in range(100)])
        for x in xs
    ]
    plt.plot(xs, ys)
    plt.xlabel("density")
    plt.ylabel("cells")
    plt.title("My sweep")
"""
SWEEP_OF_RULES = SWEEP.replace("density=x", "rule=x").replace(
    "[0.15, 0.3, 0.5, 0.8]", '["B3/S23", "highlife", "B3/S238", "B36/S125"]'
)

WRONG = {
    "array_step": [
        *slips(
            STEP,
            (" if a or b", ""),
            ("a or b", "a and b"),
            (", axis=(0, 1)", ""),
            (" & (board == 1)", ""),
            (" | ", " or "),
            (".astype(int)", ""),
            (".astype(int)", ".astype(int).tolist()"),
            ("counts == 3", "(counts == 3) | (counts == 8)"),
            ("return", "board[:] ="),
        ),
        *slips(
            STEP_BY_CELL,
            ("(r, c))]", "(r, c)) if 0 <= y < height and 0 <= x < width]"),
            ("height, width = board.shape", "height = width = len(board)"),
        ),
    ],
    "board_picture": slips(
        PICTURE,
        ("imshow(board)", "imshow(board.T)"),
        ("imshow(board)", "imshow(start)"),
        ("imshow(board)", "plot(board)"),
        ("plt.imshow(board)", "print(board)"),
        ("title(f", "title("),
        ("board.sum()", "len(board)"),
        ("plt.title", "plt.show(); plt.title"),
    ),
    "own_slider": [
        SLIDER_FROM_THE_START,
        *slips(
            SLIDER,
            ("@interact(generation=(0, 300))", ""),
            ("(0, 300)", "(0, 100)"),
            ("stored[generation]", "stored[generation - 1]"),
            ("stored[-1]", "start"),
            ("range(300)", "range(299)"),
        ),
    ],
    "how_often": slips(
        OFTEN,
        (" > 0", ""),
        (" > 0", " == 1"),
        ("np.mean", "sum"),
        ("seed=seed", ""),
        ("return ", ""),
    ),
    "share_chart": slips(
        CHART,
        ("x + 0.4", "x"),
        ("x + 0.4, list(b.values()), 0.4", "x, list(b.values()), 0.4, list(a.values())"),
        ("b.values()", "a.values()"),
        ("a.values()", "ours.values()"),
        ("list(a))", "sorted(a))"),
        ("plt.xticks(x + 0.2, list(a))", ""),
        ('plt.ylabel("share")', ""),
        ('plt.title("Objects")', ""),
        ("plt.legend()", ""),
        (', label="', ', gid="'),
        ("draw_shares(a, b)", "draw_shares(b, a)"),
    ),
    "soups_needed": [f"soups_needed = {n}" for n in (1000, 315, 27_700, 5000, "'many'")],
    "own_sweep": [
        *slips(
            SWEEP,
            ("0.15, ", ""),
            ("advance(200)", "advance(100)"),
            ("density=x, ", ""),
            ("seed=seed", "seed=1"),
            ("plot(xs, ys)", "plot(ys)"),
            ('plt.xlabel("density")', ""),
            ('plt.title("My sweep")', ""),
        ),
        *slips(SWEEP_OF_RULES, ("rule=x, ", "")),
    ],
}
RIGHT = {
    "array_step": [STEP, STEP_BY_CELL],
    "board_picture": [
        PICTURE,
        PICTURE_WITHOUT_PYPLOT,
        *slips(
            PICTURE,
            ("imshow(board)", "matshow(board); plt.colorbar()"),
            ("imshow(board)", "pcolormesh(board)"),
            ("imshow(board)", "spy(board)"),
            ("imshow(board)", "imshow(1 - board, cmap='gray')"),
            ("imshow(board)", "imshow(np.dstack([board, 0 * board, board]) * 255)"),
            ("imshow(board)", "scatter(*np.nonzero(board)[::-1])"),
            ("imshow(board)", "plot(*np.nonzero(board)[::-1], 'ks')"),
            ("plt.imshow(board)", "plt.subplots()[1].imshow(board)"),
        ),
    ],
    "own_slider": [SLIDER, SLIDER_THAT_REMEMBERS],
    "how_often": [OFTEN],
    "share_chart": [
        CHART,
        CHART_IN_TWO_PANELS,
        CHART_IN_ROUNDED_PER_CENT,
        *slips(
            CHART,
            ("plt.bar(x + 0.4, list(b.values()), 0.4,", "plt.scatter(x, list(b.values()),"),
            ("x + 0.4, list(b.values()), 0.4", "x, list(b.values()), 0.4, alpha=0.5"),
            ("plt.legend()", 'plt.legend(["we", "they"])'),
        ),
    ],
    "soups_needed": ["soups_needed = 1300", "soups_needed = 1317.2"],
    "own_sweep": [
        SWEEP,
        SWEEP_OF_RULES,
        *slips(
            SWEEP,
            ("plot(xs, ys)", "scatter([100 * x for x in xs], ys)"),
            ("plot(xs, ys)", "bar([f'{x:.0%}' for x in xs], ys)"),
            ("plot(xs, ys)", "errorbar(xs, ys, 5, capsize=3)"),
            ("plot(xs, ys)", "plot(xs, ys); plt.axhline(50)"),
            ("plot(xs, ys)", "plot(ys, xs)"),
        ),
        *slips(SWEEP_OF_RULES, ("plot(xs, ys)", "barh(xs, ys)")),
    ],
}
