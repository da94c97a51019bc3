"""Many penalties at once on a few features, from one eigendecomposition G = V·diag(e)·Vᵀ.

Along the directions V, ridge only divides by e + l2, so two matrix products solve it for every
penalty together. That serves first to guess the signs, and then to solve for the weights.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shrinkage.conjugate_directions import conjugate_solve
from shrinkage.first_guess import alternate, settings
from shrinkage.inputs import EPS, Matrix, Vector
from shrinkage.quadratic import Quadratic

WORST_CONDITION = 1000  # beyond this, too many of the guessed signs are wrong


class Eigenbasis:
    """A `quadratic` whose whole Gram matrix is `G`, shape (d, d)."""

    def __init__(self, quadratic: Quadratic, G: Matrix) -> None:
        self.quadratic, self.G = quadratic, G
        self.e, self.V = np.linalg.eigh(G)

    def reach(self, l2s: Vector) -> int:
        """How many of these falling penalties keep the problem conditioned well enough."""
        return int(np.count_nonzero(self.e[-1] + l2s < WORST_CONDITION * (self.e[0] + l2s)))

    def solve(self, ts: Vector, l2s: Vector) -> Matrix:
        """The weights, shape (len(ts), d). A sign may be wrong, so the caller must check them."""
        c, t, l2 = self.quadratic.c, ts[:, None], l2s[:, None]
        unit, tether = settings(self.quadratic, t, l2)
        tether += max(self.e[0], 0.0)
        terms = self.V, tether / (self.e + l2 + tether), c / unit
        V, share, right = (term.astype(np.float32) for term in terms)  # ample for a guess
        W = alternate(_scaling(V, share), right, 15) * (unit / tether)
        return self._finish(W, c - t * np.sign(W), l2)

    def _finish(self, W: Matrix, right: Matrix, l2: Matrix) -> Matrix:
        """Move the weights that are not zero until (G + l2·I)w = `right` for them, in each row.

        Ridge would be the answer if every feature were active. Conjugate gradients correct it for
        those that are not, in at most one step for each of them, and usually in far fewer.
        """
        on, ridge = np.abs(np.sign(W)), _scaling(self.V, 1 / (self.e + l2))

        def times(rows: Matrix) -> Matrix:
            return on * (rows @ self.G + l2 * rows)

        left, enough = on * right - times(W), (4 * EPS * self.quadratic.size) ** 2
        return W + conjugate_solve(times, lambda rows: on * ridge(rows), left, enough, 40)[0]


def _scaling(V: NDArray[Any], factors: NDArray[Any]) -> Callable[[Matrix], Matrix]:
    """The map that multiplies each row's part along each direction by a factor of its own."""
    back = V.T.copy()
    return lambda rows: (rows @ V * factors) @ back
