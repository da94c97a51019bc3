"""Newton's step for a large smooth problem, seldom forming its Hessian H = UᵀCU/n + diag(charge).

U is the standardised features and a column of ones for the bias, and C holds each row's curvature.
Conjugate gradients need only products Hv, two passes over U each, and where H is well conditioned
a handful of them is enough. Near the optimum more digits are wanted and H hardly changes. One rough
factor of it then guides them, and saves most of those passes.
"""

import math
from functools import partial

import numpy as np

from shrinkage.cholesky import add_to_diagonal, lapack
from shrinkage.conjugate_directions import conjugate_solve
from shrinkage.head_start import head_start
from shrinkage.inputs import Matrix, Single, Vector
from shrinkage.reductions import largest, row_blocks


class ConjugateGradients:
    """Steps good to a few digits, for features `Z`, shape (n, d), of root mean square `norm`.

    Single precision is ample for that, and twice as fast. The gradient is not rounded, so the
    steps still lead to the exact optimum. A vector holds d weights and then the bias.
    """

    def __init__(self, Z: Matrix, norm: Vector) -> None:
        n, d = Z.shape
        self.U = np.empty_like(Z, np.float32, shape=(n, d + 1))
        if (norm == 1).all():  # standardised
            self.U[:, :d] = Z
        else:
            np.divide(Z, norm, out=self.U[:, :d], casting="same_kind")
        self.U[:, d], self.norm = 1.0, np.append(norm, 1.0)
        self.charge = np.append(2 / norm**2, 0.0)  # for each unit of l2
        self.most = 10 + min(n, d) // 6  # any more products would cost as much as an exact H
        self.blocks = row_blocks(n, d, 500_000)  # each stays in the cache between two passes
        # A rough H costs as much as d/12 products, or d/30 if they have to wait for main memory.
        # About eight digits are wanted from it, and it gives nearly one for each product.
        self.slowest = 1 + d / (12 if Z.size < 4e6 else 30) / 8
        self.factor: Matrix | None = None
        self.pace = 0.0  # the products that the last step took for each digit

    def suits(self, l2: float) -> bool:
        """Not if l2 dwarfs some feature, whose weight would then be too small to steer by."""
        return l2 < 1e8 / largest(self.charge)

    def start(self, side: Vector, l2: float, bias: float) -> Vector:
        """A fit near the optimum, from no weights and this `bias`. `side` is ±1 for each row."""
        sides, charge = side.astype(np.float32), l2 * self.charge
        x = np.append(np.zeros(len(charge) - 1), bias)
        divide = partial(self._divide, charge + 0.1)  # a typical row's curvature
        for _ in range(3):
            x, curvature = head_start(self.U, sides, charge, x, divide, self.slowest)
            if curvature is None or not self._factorise(curvature, charge, 1 / len(side)):
                break
        return x / self.norm

    def solve(self, curvature: Vector, l2: float, right: Vector, error: float) -> Vector | None:
        """H⁻¹·right in the units of Z, to a relative `error`; None if that is too slow."""
        level, charge = curvature.mean(), l2 * self.charge
        shares = (curvature / curvature.sum()).astype(np.float32)
        if error < 0.1 and self.pace > self.slowest:
            self._factorise(shares, charge, level)
        self.pace, digits = 0.0, -math.log10(error)
        divide, right = partial(self._divide, level + charge), right / self.norm

        def times(direction: Vector) -> Vector:
            self.pace += 1 / digits
            peak = largest(np.abs(direction))  # keeps the numbers within single precision's range
            v, U = (direction / peak).astype(np.float32), self.U
            parts = ((shares[b] * U[b].dot(v)).dot(U[b]) for b in self.blocks)
            return level * peak * sum(parts) + charge * direction

        enough = error**2 * (right @ divide(right))
        step, solved = conjugate_solve(times, divide, right, enough, self.most)
        return step / self.norm if solved else None

    def _divide(self, diagonal: Vector, v: Vector) -> Vector:
        """Roughly H⁻¹v: by its factor if there is one, or else by this guess at its diagonal."""
        if self.factor is None:
            return v / diagonal
        return lapack().dpotrs(self.factor, v, lower=True)[0]

    def _factorise(self, shares: Single, charge: Vector, level: float) -> bool:
        """Keep Cholesky's factor of H, for C/n = level·shares. Did single precision leave one?"""
        weighted = (self.U[b] * np.sqrt(shares[b, None]) for b in self.blocks)
        H = np.multiply(level, sum(A.T @ A for A in weighted), dtype=float)
        factor, failed = lapack().dpotrf(add_to_diagonal(H, charge).T, lower=True)
        self.factor = None if failed else factor
        if failed:
            self.slowest = math.inf  # do not try again
        return not failed
