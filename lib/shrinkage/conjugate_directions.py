"""Conjugate gradients: solve Hx = right from products with H alone, for one system or many."""

from collections.abc import Callable

import numpy as np

from shrinkage.inputs import Array
from shrinkage.reductions import largest

TINY = float(np.finfo(float).tiny)  # a system that is already solved would give 0/0


def conjugate_solve(
    times: Callable[[Array], Array],
    divide: Callable[[Array], Array],
    right: Array,
    enough: float,
    most: int,
) -> tuple[Array, bool]:
    """x for each row of `right`, shape (..., d), and whether all were solved in `most` steps.

    `times` multiplies by H, and `divide` by something near H⁻¹. A row is solved when what is left
    of it has left·divide(left) ≤ `enough`.
    """
    x = direction = np.zeros(right.shape)
    left, size = right, np.ones(1)
    for _ in range(most):
        guess = divide(left)
        before, size = size, np.vecdot(left, guess, keepdims=True)
        if largest(size) <= enough:
            return x, True
        direction = guess + size / (before + TINY) * direction
        product = times(direction)
        bend = np.vecdot(direction, product, keepdims=True)
        if np.count_nonzero(size[bend <= 0] > enough):  # rounding has spoilt H
            break
        length = size / (bend + TINY)
        x, left = x + length * direction, left - length * product
    return x, False
