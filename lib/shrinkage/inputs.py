"""Turn what the caller passed into float64 arrays, or say what is wrong and where.

Input is checked here, once, at each public entry. The arrays that come back may be the caller's
own, so nothing in the library writes to them.
"""

import math
import numbers
from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]
type Vector = Array
type Matrix = Array
type Single = NDArray[np.float32]
type Names = tuple[Hashable, ...] | None  # a table's column names; None for an array

EPS = float(np.finfo(float).eps)

_MISSING = "Drop those rows (dropna) or fill them in (fillna), using the training rows only."
_TEXT = (
    "Turn a category into 0/1 columns with pandas.get_dummies, drop a name or an ID, "
    "or read numerals with pandas.to_numeric."
)
_TEXT_TARGET = "Read numerals with pandas.to_numeric, or pick a class, as in y == 'yes'."
_DATE = "Turn it into a number, such as days since the first date, or drop it."


def as_array(values: Any, name: str, names: Names = None, *, finite: bool = True) -> Array:
    """`values`, of any shape, as float64 numbers, which are checked to be `finite`."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths.") from error
    if hasattr(values, "filled"):  # a masked array: asarray would uncover what it hides
        array = np.where(values.mask, None, array)  # type: ignore[call-overload]
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or times. {_DATE}")
    if array.dtype.kind in "US":  # one text entry has turned every number of a list into text
        array = np.asarray(values, dtype=object)
    if array.dtype.kind not in "fiub" and not all(map(_is_real, set(map(type, array.flat)))):
        _complain(array, name, names)
    array = array.astype(float, copy=False)
    if finite and np.count_nonzero(np.isfinite(array)) < array.size:
        _complain(array, name, names)
    return array


def as_matrix(X: Any, wanted: Names = None, *, finite: bool = True) -> tuple[Matrix, Names]:
    """`X` with shape (n, d), and its column names. A 1-D `X` is one feature.

    If `X` is a table and names are `wanted`, those columns are picked, in that order.
    """
    names = None
    if hasattr(X, "columns"):
        names = tuple(np.asarray(X.columns, dtype=object).tolist())
        if len(set(names)) < len(names):
            twice = Counter(names).most_common(1)[0][0]
            raise ValueError(f"X has duplicate columns named {twice!r}. Rename or drop one.")
        if wanted is not None and names != wanted:
            if absent := set(wanted) - set(names):
                first = next(column for column in wanted if column in absent)
                raise ValueError(f"X lacks the column {first!r}, which the training rows had.")
            X, names = X[list(wanted)], wanted
        for column, dtype in zip(names, list(X.dtypes), strict=True):
            if not isinstance(dtype, np.dtype) or dtype.kind in "mM":
                _check_dtype(dtype, f"X column {column!r}")
    elif hasattr(X, "cat"):
        _check_dtype(X.dtype, "X")
    array = as_array(X, "X", names, finite=finite)
    if array.ndim > 2:
        raise ValueError(f"X must have rows and columns only, but its shape is {array.shape}.")
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if array.size == 0:
        raise ValueError(f"X has no {'columns' if len(array) else 'rows'}.")
    return array, names


def as_target(y: ArrayLike, n: int) -> Vector:
    """`y` with shape (n,). Rows are paired with those of X by position."""
    array = as_array(y, "y")
    if array.shape[1:] not in ((), (1,)) or array.ndim == 0:
        raise ValueError(f"y must be one column of values, but its shape is {array.shape}.")
    if len(array) != n:
        raise ValueError(f"X has {n} rows but y has {len(array)}: their lengths must match.")
    return array.reshape(n)


def as_labels(y: ArrayLike, n: int) -> Vector:
    """`y` as 0 and 1, shape (n,), from 0 and 1, −1 and 1, or False and True."""
    given = np.asarray(y)
    text = given.dtype.kind in "USO" and given.size and all(isinstance(v, str) for v in given.flat)
    given = given.ravel() if text else as_target(y, n)
    classes = np.unique(given).tolist()
    if len(classes) != 2:
        found = "only one class" if len(classes) == 1 else f"{len(classes)} different labels"
        raise ValueError(f"y must hold exactly two classes, but it holds {found}.")
    if classes not in ([0, 1], [-1, 1]):
        raise ValueError(
            f"y holds the two classes {classes[0]!r} and {classes[1]!r}, not 0 and 1. "
            f"Say which one to predict by passing, for example, y == {classes[1]!r}."
        )
    return (given == 1).astype(float)


def as_penalty(value: Any, name: str = "lam") -> float:
    """One finite number that is not negative."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not _is_real(type(value)):
        raise ValueError(f"{name} must be a single number, but it is {value!r}.")
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and not negative, but it is {value}.")
    return float(value)


def as_grid(lams: ArrayLike) -> Vector:
    """A copy of the penalties, shape (len(lams),), in the order given."""
    grid = np.array(as_array(lams, "lams"), ndmin=1)
    if grid.ndim != 1 or grid.size == 0:
        raise ValueError(f"lams must list one or more penalties, but its shape is {grid.shape}.")
    if grid.min() < 0:
        raise ValueError(f"lams must not be negative, but lams[{grid.argmin()}] is {grid.min()}.")
    return grid


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number that is at least `least`."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(value)


def _is_real(kind: type) -> bool:
    if issubclass(kind, (float, int, np.bool_)):
        return True
    return issubclass(kind, numbers.Number) and not issubclass(kind, complex | np.complexfloating)


def _check_dtype(dtype: Any, place: str) -> None:
    """Catch the table columns that NumPy would quietly turn into numbers."""
    if str(dtype) == "category":
        raise ValueError(f"{place} is a category. Make it 0/1 columns with pandas.get_dummies.")
    if getattr(dtype, "kind", "") in ("m", "M"):
        raise ValueError(f"{place} holds dates or times. {_DATE}")


def _complain(array: NDArray[Any], name: str, names: Names) -> None:
    """Raise an error about the first entry that is not a finite real number."""
    if array.dtype.kind == "f":
        index = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
    else:
        index = next(at for at, value in np.ndenumerate(array) if not _is_real(type(value)))
    value = array[index]
    if len(index) == 2:
        place = f"{name} column {names[index[1]] if names else index[1]!r}, row {index[0]},"
    elif len(index) == 1:
        place = f"{name}, at {'position' if name == 'lams' else 'row'} {index[0]},"
    else:
        place = f"{name}{list(index) or ''}"
    if isinstance(value, str | bytes):
        advice = {"X": _TEXT, "y": _TEXT_TARGET}.get(name, "")
        raise ValueError(
            f"{place} holds text ({str(value)[:40]!r}), not a number. {advice}".strip()
        )
    if str(value) in ("nan", "None", "<NA>", "NaT"):
        advice = _MISSING if name in ("X", "y") else ""
        raise ValueError(f"{place} is missing (NaN). {advice}".strip())
    if array.dtype.kind == "f":
        raise ValueError(f"{place} is infinite ({value}). Every value must be finite.")
    if hasattr(value, "year"):
        raise ValueError(f"{place} holds a date. {_DATE}")
    raise ValueError(f"{place} holds a {type(value).__name__}, not a real number.")
