"""What a student's notebook would score, as it stands."""

from collections.abc import Callable, Iterable

from aoc_life.check._verdict import Verdict

_WORDS = {"right": "right", "wrong": "wrong", "unanswered": "not yet answered"}


def score(checks: Iterable[tuple[str, float, Callable[[], object] | None]]) -> None:
    """Run each check again, and print a line for it, and then the total.

    checks: for each exercise its name, its points, and a function that gives its verdict.
        That is None for an exercise that the teacher marks.
    """
    earned = possible = 0.0
    for name, points, judge in checks:
        if judge is None:
            print(f"{name}: up to {points:g} more, marked by your teacher")
            continue
        is_right, words = _outcome(judge)
        print(f"{name}: {points if is_right else 0:g} of {points:g}, {words}")
        possible += points
        if is_right:
            earned += points
    print(f"Total: {earned:g} of {possible:g}")


def _outcome(judge: Callable[[], object]) -> tuple[bool, str]:
    try:
        verdict = judge()
    except NameError as error:
        return False, f"{error}. Run the cells above first"
    except Exception as error:
        return False, f"the check raised {type(error).__name__}"
    if not isinstance(verdict, Verdict):
        return False, "the check gave no verdict"
    return verdict.passed, _WORDS.get(verdict.status, "not judged")
