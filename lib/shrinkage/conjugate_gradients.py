"""Newton's step for a large smooth problem, seldom forming its Hessian H = ZᵀCZ/n + 2·l2·I.

C holds each row's curvature. Conjugate gradients need only products Hv, two passes over Z each,
and where H is well conditioned a handful of them is enough. Near the optimum more digits are wanted
and H hardly changes. One rough factor of it then guides them, and saves most of those passes.
"""

import math

import numpy as np
from numpy.typing import NDArray

from shrinkage.cholesky import add_to_diagonal, lapack
from shrinkage.conjugate_directions import conjugate_solve
from shrinkage.inputs import Matrix, Vector


class ConjugateGradients:
    """Steps good to a few digits, for features `Z`, shape (n, d), of root mean square `norm`.

    Single precision is ample for that, and twice as fast. The gradient is not rounded, so the
    steps still lead to the exact optimum.
    """

    def __init__(self, Z: Matrix, norm: Vector) -> None:
        if (norm == 1).all():  # standardised
            self.U = Z.astype(np.float32)
        else:
            self.U = np.divide(Z, norm, out=np.empty_like(Z, np.float32), casting="same_kind")
        self.norm, self.most = norm, 10 + min(Z.shape) // 6  # any more would cost as much as H
        rows = 1 + 500_000 // Z.shape[1]  # a block this size stays in the cache between two passes
        self.blocks = [slice(first, first + rows) for first in range(0, len(Z), rows)]
        # Forming H costs as much as d/10 products, or d/30 if they have to wait for main memory.
        self.price = Z.shape[1] / (10 if Z.size < 4e6 else 30)
        self.factor: Matrix | None = None
        self.pace = 0.0  # the products that the last step took for each digit

    def mean(self, shares: Vector) -> Vector:
        """shares·Z: the features' means, when the rows count by these shares."""
        return self.norm * (shares.astype(np.float32, copy=False) @ self.U)

    def solve(
        self, curvature: Vector, mean: Vector, l2: float, right: Vector, error: float
    ) -> Vector | None:
        """H⁻¹·right to a relative `error`, for Z centred on `mean`; None if that is too slow."""
        level, shares = curvature.mean(), (curvature / curvature.sum()).astype(np.float32)
        diagonal = level * self.norm**2 + 2 * l2  # nearly that of H: dividing by it evens H out
        # About eight digits are still to come, and a factor gives nearly one for each product.
        if error < 0.1 and 8 * (self.pace - 1) > self.price:
            self._factorise(level, shares, mean, l2)
        self.pace, digits = 0.0, -math.log10(error)

        def divide(v: Vector) -> Vector:
            if self.factor is None:
                return v / diagonal
            return lapack().dpotrs(self.factor, v, lower=True)[0]

        def times(direction: Vector) -> Vector:
            self.pace += 1 / digits
            along = direction * self.norm
            peak = np.abs(along).max()  # keeps the numbers within single precision's range
            v, U = (along / peak).astype(np.float32), self.U
            parts = ((shares[b] * U[b].dot(v)).dot(U[b]) for b in self.blocks)
            product = peak * self.norm * sum(parts)
            return level * (product - (mean @ direction) * mean) + 2 * l2 * direction

        enough = error**2 * (right @ divide(right))
        step, solved = conjugate_solve(times, divide, right, enough, self.most)
        return step if solved else None

    def _factorise(
        self, level: float, shares: NDArray[np.float32], mean: Vector, l2: float
    ) -> None:
        """Keep Cholesky's factor of H, if single precision leaves it one."""
        weighted = (self.U[b] * np.sqrt(shares[b, None]) for b in self.blocks)
        H = sum(A.T @ A for A in weighted) * np.outer(self.norm, self.norm) - np.outer(mean, mean)
        factor, failed = lapack().dpotrf(add_to_diagonal(level * H, 2 * l2).T, lower=True)
        self.factor = None if failed else factor
        if failed:
            self.price = math.inf  # do not try again
