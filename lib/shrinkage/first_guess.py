"""A first guess at the signs of a sparse fit, from a few rounds of ridge and soft thresholding.

This is the alternating direction method of multipliers. It would take hundreds of rounds to find
the weights, but it finds their signs in a few, and every round uses the same Cholesky factor.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from shrinkage.cholesky import add_to_diagonal, lapack
from shrinkage.inputs import Matrix, Vector
from shrinkage.quadratic import Quadratic
from shrinkage.reductions import largest


def guess_signs(quadratic: Quadratic, G: Matrix, t: float, l2: float) -> Vector:
    """Likely signs at threshold `t`, shape (d,). `G` is the whole Gram matrix."""
    scale, d = largest(quadratic.norm), quadratic.d
    strongest = scale * quadratic.size  # no pull is larger
    t = max(t, 1e-7 * strongest)
    tether = 2 * scale**2 * (t / strongest) ** 0.75 + l2  # found by trial
    ridge = _inverse(add_to_diagonal(G / tether, 1 + l2 / tether))
    if ridge is None:
        return np.zeros(d)
    c = quadratic.c / t  # in units that make the threshold 1
    v = ridge(c)
    # A strong l2 leaves the features little to settle between them.
    for _ in range(int(min(3 + d / 4, 20, 1 + scale**2 / l2 if l2 else 20))):
        taken = np.minimum(np.maximum(v, -1.0), 1.0)
        sparse = v - taken
        # Ridge that shrinks towards the sparse guess, not zero. Overshooting saves rounds.
        v = v + 1.7 * (ridge(c + sparse - taken) - sparse)
    return np.sign(v, dtype=float) * (np.abs(v) > 1)


def _inverse(system: Matrix) -> Callable[[Vector], Vector] | None:
    """Multiplication by system⁻¹. If that is large, single precision is quicker and will do."""
    if len(system) < 100:
        R, failed = lapack().dpotrf(system.T, clean=False, overwrite_a=True)
        return None if failed else lambda right: lapack().dpotrs(R, right)[0]
    L, failed = lapack().spotrf(system.T, lower=True, clean=False)
    divide = partial(lapack().strtrs, L, lower=True)
    return None if failed else lambda right: divide(divide(right)[0], trans=True)[0]
