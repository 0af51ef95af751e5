"""The lessons' exercises: find the judge of one by its name, and what judges have in common."""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import Any

from aoc_life._errors import InputError, LimitError, brief
from aoc_life._guard import FunctionError, call, is_blank, name_of
from aoc_life.check import lessons
from aoc_life.check._search import Printout
from aoc_life.check._verdict import Verdict, right, unanswered, wrong

Judge = Callable[..., Verdict]


@functools.cache
def _judges() -> dict[str, Judge]:
    judges: dict[str, Judge] = {}
    for found in pkgutil.iter_modules(lessons.__path__, f"{lessons.__name__}."):
        module = importlib.import_module(found.name)
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == found.name and not name.startswith("_"):
                if name in judges:
                    raise RuntimeError(f"two lessons have an exercise called {name}")
                judges[name] = function
    return judges


def exercise(name: str, *answers: object) -> Verdict:
    """Judge the reader's `answers` to the exercise with this `name`."""
    judge = _judges().get(name) if isinstance(name, str) else None
    if judge is None:
        raise InputError(f"no lesson has an exercise called {brief(name)}")
    try:
        inspect.signature(judge).bind(*answers)
    except TypeError as error:
        raise InputError(f"the answers do not fit the exercise {name}: {error}") from None
    if any(map(is_blank, answers)):
        return unanswered()
    try:
        return judge(*answers)
    except (InputError, LimitError) as error:
        return wrong(str(error))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        given = ", ".join(map(brief, answers))
        return wrong(f"{given} is not the kind of answer that the question asks for ({error}).")


def expect(
    answer: object,
    expected: object,
    hint: str,
    *,
    mistakes: Iterable[tuple[object, str]] = (),
    remark: str = "",
) -> Verdict:
    """Right, with the `remark`, if the `answer` equals what is `expected`.

    Otherwise it is wrong, with the `hint`, or with a better one if it is among the `mistakes`,
    which are pairs of an answer and a hint. Lists, tuples, ranges and arrays count as alike, and
    where a set is expected their order does not matter.
    """
    if _same(answer, expected):
        return right(remark)
    return wrong(next((why for mistake, why in mistakes if _same(answer, mistake)), hint))


def _same(answer: Any, expected: Any) -> bool:
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(expected, list | tuple) and isinstance(answer, list | tuple | range):
        return len(answer) == len(expected) and all(map(_same, answer, expected))
    if isinstance(expected, set) and isinstance(answer, list | tuple | range):
        return set(answer) == expected
    if isinstance(expected, str) and isinstance(answer, str):
        return answer.strip().casefold() == expected.casefold()
    return bool(answer == expected)


def compare(
    function: Callable[..., Any],
    reference: Callable[..., Any],
    cases: Iterable[tuple[Any, ...]],
    hint: str = "",
    *,
    returns: Callable[[Any], Any] | None = None,
    remark: str = "",
) -> Verdict:
    """Right, with the `remark`, if the reader's `function` agrees with the `reference`.

    `cases` are tuples of arguments, the smallest first. The first on which the two differ is shown,
    with the `hint`. `returns` is as for `call`.
    """
    for arguments in cases:
        expected = reference(*arguments)
        written = f"{name_of(function)}({', '.join(map(brief, arguments))})"
        try:
            with redirect_stdout(Printout()) as printout:
                got = call(function, *arguments, returns=returns)
        except FunctionError as error:
            detail = f"The call was {written}{printout.described()}"
            return Verdict("wrong", str(error), arguments, expected, error.got, detail)
        if not _same(got, expected):
            message = f"{written} should be {brief(expected)}, but is {brief(got)}. {hint}"
            detail = printout.described().strip()
            return Verdict("wrong", message.strip(), arguments, expected, got, detail)
    return right(remark)
