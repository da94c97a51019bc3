"""Newton's step for a large smooth problem, without forming its Hessian H = ZᵀCZ/n + 2·l2·I.

C holds each row's curvature. Conjugate gradients need only products Hv, two passes over Z each,
and where H is well conditioned a handful of them is enough.
"""

import numpy as np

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

    def mean(self, shares: Vector) -> Vector:
        """shares·Z: the features' means, when the rows count by these shares."""
        return self.norm * (shares.astype(np.float32, copy=False) @ self.U)

    def solve(
        self, curvature: Vector, mean: Vector, l2: float, right: Vector, error: float
    ) -> Vector | None:
        """H⁻¹·right to a relative `error`, for Z centred on `mean`; None if that is too slow."""
        level, shares = curvature.mean(), (curvature / curvature.sum()).astype(np.float32)
        diagonal = level * self.norm**2 + 2 * l2  # nearly that of H: dividing by it evens H out

        def times(direction: Vector) -> Vector:
            along = direction * self.norm
            peak = np.abs(along).max()  # keeps the numbers within single precision's range
            v, U = (along / peak).astype(np.float32), self.U
            parts = ((shares[b] * U[b].dot(v)).dot(U[b]) for b in self.blocks)
            product = peak * self.norm * sum(parts)
            return level * (product - (mean @ direction) * mean) + 2 * l2 * direction

        enough = error**2 * (right @ (right / diagonal))
        step, solved = conjugate_solve(times, lambda v: v / diagonal, right, enough, self.most)
        return step if solved else None
