"""The optimality conditions of a loss plus t·Σ|w|, which every sparse fit must meet.

The pull on a weight is minus the slope of the smooth part of the objective. At the optimum

    pull = t·sign(w)   where w ≠ 0,        |pull| ≤ t   where w = 0.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shrinkage.inputs import Array, Vector, as_array, as_penalty
from shrinkage.reductions import largest
from shrinkage.results import ConvergenceError

ROUNDING = 1e-14  # a pull this small, relative to the terms that cancel in it, counts as zero
LARGEST_GAP = 1e-10  # no fit further than this from the conditions is returned
MOST_EXCUSED = 1e6  # huge weights excuse a larger rounding error, but only by this factor


def soft_threshold(value: ArrayLike, threshold: float) -> Array:
    """sign(v)·max(|v| − threshold, 0): move each value towards zero, and stop there.

    >>> soft_threshold([-2, -0.25, 0.25, 1.75], 0.25)
    array([-1.75,  0.  ,  0.  ,  1.5 ])
    """
    v, t = as_array(value, "value"), as_penalty(threshold, "threshold")
    return v - np.clip(v, -t, t)


def clamp(values: NDArray[Any], low: NDArray[Any], high: NDArray[Any]) -> NDArray[Any]:
    """`np.clip`, without its slow start."""
    raised = np.maximum(values, low)  # in one expression, the two calls cost mypy many seconds
    return np.minimum(raised, high)


def breach(w: Array, pull: Array, t: Array | float) -> Array:
    """How far each weight is from its condition: zero or less where the condition is met."""
    charge = t * np.sign(w)
    allowed = t - np.abs(charge)
    return np.abs(pull - charge) - allowed


def certify(gap: Vector | float, l1: Vector | float, l2: Vector | float) -> None:
    """Raise unless the fit at each pair of penalties has a gap that rounding can explain."""
    if (gap if isinstance(gap, float) else largest(gap)) <= LARGEST_GAP:
        return
    # Without l1, directions that only the rounding of X creates are left out, as in ridge.
    if not (passed := np.where(l1, LARGEST_GAP, 1e-7) >= gap).all():
        l1, l2 = (np.ravel(penalty).item(passed.argmin()) for penalty in (l1, l2))
        raise ConvergenceError(
            f"The fit did not converge to its optimum at l1 = {l1:g}, l2 = {l2:g}. "
            "Standardise the features, or use a larger penalty."
        )
