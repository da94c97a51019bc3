"""Run a reader's function on an exercise's cases, and say what is right or wrong with it."""

import copy
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from booktools import recording
from booktools.checkers import CodeExercise

TOLERANCE = 1e-6  # the error allowed, as a share of the largest number in the right result


class _Fault(Exception):
    """Something to tell the reader before any numbers can be compared."""


def check(name: str, function: Callable[..., Any]) -> None:
    """Print a verdict on `function` as an answer to the exercise `name`, "lesson.exercise".

    A wrong answer raises only in the book's own run, where it is the published solution.
    """
    try:
        right, words = verdict(_find(name), function)
    except _Fault as fault:
        right, words = False, str(fault)
    if recording.RECORDING and not right:
        raise AssertionError(f"The solution to {name} fails its own check. {words}")
    print(words)


def _find(name: str) -> CodeExercise:
    """The exercise "elastic-net.update" is `update` in booktools/checkers/elastic_net.py."""
    lesson, _, exercise = name.replace("-", "_").partition(".")
    module = f"booktools.checkers.{lesson}"
    found = lesson and find_spec(module) and getattr(import_module(module), exercise, None)
    if not isinstance(found, CodeExercise):
        if recording.RECORDING:
            file = f"lib/booktools/checkers/{lesson}.py"
            raise AssertionError(f"{name} needs `{exercise} = CodeExercise(...)` in {file}")
        raise _Fault(
            f"There is no exercise called {name!r}. If that is the lesson's own name for it, "
            "install the package again from the edition that the notebook came from."
        )
    return found


def verdict(exercise: CodeExercise, function: Callable[..., Any]) -> tuple[bool, str]:
    """Whether `function` is right, and what to tell its author."""
    cases = exercise.cases
    wanted = _results(exercise.reference, exercise)
    try:
        got = [
            _attempt(function, *case, like)
            for case, like in zip(cases.items(), wanted, strict=True)
        ]
    except _Fault as fault:
        return False, f"Not yet. {fault}"
    passed = [_agree(a, b) for a, b in zip(got, wanted, strict=True)]
    if all(passed):
        return True, f"Right. Your function gives the expected result on all {len(cases)} inputs."
    k = passed.index(False)
    lines = [
        f"Not yet. Your function is right on {sum(passed)} of {len(cases)} inputs.",
        f"On {list(cases)[k]}, {_difference(got[k], wanted[k])}.",
    ]
    for hint, mistake in exercise.mistakes.items():
        results = _results(mistake, exercise)
        if all(_agree(a, b) for a, b in zip(got, results, strict=True)):
            lines.append(hint)
    return False, "\n".join(lines)


def _results(function: Callable[..., Any], exercise: CodeExercise) -> list[Any]:
    with np.errstate(all="ignore"):
        return [function(*copy.deepcopy(arguments)) for arguments in exercise.cases.values()]


def _attempt(function: Callable[..., Any], case: str, arguments: tuple[Any, ...], like: Any) -> Any:
    """The reader's result on one case, as numbers in the form of `like`."""
    if not callable(function):
        raise _Fault("Give check the function itself: its name, with no brackets after it.")
    given = copy.deepcopy(arguments)
    try:
        result = function(*given)
    except NotImplementedError:
        result = None
    except (Exception, SystemExit) as error:
        steps = traceback.extract_tb(error.__traceback__)[1:]
        lines = [step.line for step in steps if step.filename == steps[0].filename and step.line]
        where = f"\nThe line was: {lines[-1]}" if lines else ""
        words = f"On {case}, your function raised {type(error).__name__}: {error}{where}"
        raise _Fault(words) from error
    numbers = _numbers(result, like, case)
    for k, argument in enumerate(given):
        if _changed(argument, arguments[k]):
            raise _Fault(
                f"On {case}, your function changed argument {k + 1}, which belongs to its caller. "
                "An update such as `a -= b` works in place; `a = a - b` makes a new array."
            )
    return numbers


def _changed(now: Any, before: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(now) != len(before) or any(map(_changed, now, before, strict=True))
    # A missing value equals nothing, not even itself, but it has not changed.
    return isinstance(before, np.ndarray) and now.tobytes() != before.tobytes()


def _numbers(result: Any, like: Any, case: str) -> Any:
    if result is None or result is ...:
        raise _Fault("Your function returns no result so far. Fill it in, and end with `return`.")
    if isinstance(like, tuple):
        several = isinstance(result, tuple | list) or np.ndim(result) > 0
        if not several or len(result) != len(like):
            raise _Fault(f"Your function should return {len(like)} things, separated by commas.")
        return tuple(_numbers(part, model, case) for part, model in zip(result, like, strict=True))
    try:
        numbers = np.asarray(result).astype(float, casting="same_kind")
    except (TypeError, ValueError) as error:
        words = f"On {case}, your function returned a {type(result).__name__}"
        raise _Fault(f"{words}, and it should return {_form(like)}.") from error
    if numbers.shape != np.shape(like):
        raise _Fault(f"On {case}, your function returned {_form(numbers)}, not {_form(like)}.")
    return numbers


def _form(value: Any) -> str:
    return f"an array of numbers of shape {np.shape(value)}" if np.ndim(value) else "one number"


def _close(got: Any, wanted: Any) -> np.ndarray:
    wanted = np.asarray(wanted, dtype=float)
    size = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    return np.isclose(got, wanted, rtol=0, atol=TOLERANCE * size + 1e-12, equal_nan=True)


def _agree(got: Any, wanted: Any) -> bool:
    if isinstance(wanted, tuple):
        return all(_agree(a, b) for a, b in zip(got, wanted, strict=True))
    return np.shape(got) == np.shape(wanted) and bool(_close(got, wanted).all())


def _difference(got: Any, wanted: Any, what: str = "the result") -> str:
    """The first number that is wrong, in words."""
    if isinstance(wanted, tuple):
        k = [_agree(a, b) for a, b in zip(got, wanted, strict=True)].index(False)
        return _difference(got[k], wanted[k], f"returned value {k + 1}")
    at = tuple(np.argwhere(~_close(got, wanted))[0].tolist())
    entry = f"entry {list(at)} of " if at else ""
    return f"{entry}{what} is {got[at]:.7g} and should be {np.asarray(wanted, float)[at]:.7g}"
