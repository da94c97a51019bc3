"""A first guess at the signs of a sparse fit, from a few rounds of ridge and soft thresholding.

This is the alternating direction method of multipliers. It would take hundreds of rounds to find
the weights, but it finds their signs in a few, and every round uses the same Cholesky factor.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shrinkage.cholesky import add_to_diagonal, lapack
from shrinkage.inputs import Matrix, Vector
from shrinkage.optimality import clamp
from shrinkage.quadratic import Quadratic
from shrinkage.reductions import largest


def guess_signs(quadratic: Quadratic, G: Matrix, t: float, l2: float) -> Vector:
    """Likely signs at threshold `t`, shape (d,). `G` is the whole Gram matrix."""
    unit, tether = settings(quadratic, t, l2)
    rounds = min(3 + quadratic.d / 4, 20)
    if quadratic.rough:  # on hundreds of features, a tighter tether needs fewer rounds
        tether, rounds = 2.5 * tether, 10
    ridge = _inverse(add_to_diagonal(G / tether, 1 + l2 / tether))
    if ridge is None:
        return np.zeros(quadratic.d)
    if l2:  # a strong one leaves the features little to settle between them
        rounds = min(rounds, 1 + largest(quadratic.variance) / l2)
    return np.sign(alternate(ridge, quadratic.c / unit, int(rounds)), dtype=float)


def settings(quadratic: Quadratic, t: Any, l2: Any) -> tuple[Any, Any]:
    """The threshold to guess with, and the tether: the ridge price that ties a round to the last.

    `t` and `l2` are numbers, or arrays of one shape.
    """
    scale = largest(quadratic.norm)
    strongest = scale * quadratic.size  # no pull is larger
    t = t + 1e-7 * strongest
    return t, 2 * scale**2 * (t / strongest) ** 0.75 + l2  # found by trial


def alternate(ridge: Callable[[Any], Any], c: NDArray[Any], rounds: int) -> NDArray[Any]:
    """tether·w after some rounds, for `c` of shape (..., d), in units that make the threshold 1.

    `ridge` multiplies by tether·(G + l2·I + tether·I)⁻¹.
    """
    v, low, high = ridge(c), np.array(-1.0, c.dtype), np.array(1.0, c.dtype)
    for _ in range(rounds):
        taken = clamp(v, low, high)
        sparse = v - taken
        # Ridge that shrinks towards the sparse guess, not zero. Overshooting saves rounds.
        v = v + 1.7 * (ridge(c + sparse - taken) - sparse)
    return v - clamp(v, low, high)


def _inverse(system: Matrix) -> Callable[[Vector], Vector] | None:
    """Multiplication by system⁻¹. If that is large, single precision is quicker and will do."""
    if len(system) < 100:
        R, failed = lapack().dpotrf(system.T, clean=False, overwrite_a=True)
        return None if failed else lambda right: lapack().dpotrs(R, right)[0]
    L, failed = lapack().spotrf(system.T, lower=True, clean=False)
    divide = partial(lapack().strtrs, L, lower=True)
    return None if failed else lambda right: divide(divide(right)[0], trans=True)[0]
