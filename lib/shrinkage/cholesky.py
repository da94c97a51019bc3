"""Cholesky's factor RᵀR = G + l2·I, kept up to date as features come and go."""

from functools import cache
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from shrinkage.gram import Gram, Index, WholeGram
from shrinkage.inputs import Matrix, Vector

# A pivot is the part of a feature's length that the features before it do not explain. Squaring Z
# squares it, so below this share too few digits are left and the caller must work on Z itself.
LEAST_PIVOT = 1e-3


@cache
def lapack() -> ModuleType:
    """SciPy's LAPACK, loaded on first use because it would double the time to import us."""
    from scipy.linalg import lapack

    return lapack


class Cholesky:
    """RᵀR = G + l2·I on a set of k features. Changing m of them costs mk², not k³."""

    order: Index = np.empty(0, dtype=np.intp)  # the feature in each column of R
    R: Matrix = np.zeros((0, 0), order="F")  # replaced by one with room to grow
    l2 = 0.0

    def __init__(self, gram: Gram | WholeGram, norm: Vector) -> None:
        self.gram, self.least = gram, LEAST_PIVOT * norm
        self.safe = self.least.dot(self.least)  # no pivot is below √l2

    def solve(self, active: Index, right: Vector, l2: float, skip: bool) -> Vector | None:
        """The w, zero outside `active`, with (G + l2·I)w = `right` there; None if unsafe."""
        w = np.zeros(len(right))
        if len(active) <= 64:  # so small that starting afresh beats the bookkeeping
            system = add_to_diagonal(self.gram.block(active, active), l2)
            R, w[active], failed = lapack().dposv(system.T, right[active], overwrite_a=True)
            return None if failed or self._unsafe(R, active, l2) else w
        if l2 != self.l2 and (len(active) < 200 or not self.order.size):
            self.order, self.l2 = self.order[:0], l2
        wanted = np.zeros(len(right), dtype=bool)
        wanted[active] = True
        self._keep(wanted[self.order])
        wanted[self.order] = False
        if not self._append(wanted.nonzero()[0], skip):
            return None
        found = self._solve_shifted(right[self.order], l2 - self.l2)
        if found is None:
            self.order = self.order[:0]
            return self.solve(active, right, l2, skip)
        w[self.order] = found
        return w

    def _solve_shifted(self, right: Vector, shift: float) -> Vector | None:
        """(RᵀR + shift·I)⁻¹·right as a series in shift, or None if that is slow to converge.

        Along a path l2 changes only a little at a time, and this saves a new factor for each.
        """
        w = term = self._divide(self._divide(right, transpose=True))
        size = np.abs(w).max()
        enough = 1e-12 * size
        while shift and size > enough:
            term = self._divide(self._divide(-shift * term, transpose=True))
            before, size, w = size, np.abs(term).max(), w + term
            if size > before / 30:
                return None
        return w

    def _unsafe(self, R: Matrix, features: Index, l2: float) -> bool:
        return l2 < self.safe and bool(np.count_nonzero(R.diagonal() < self.least[features]))

    def _divide(self, right: Matrix, transpose: bool = False) -> Matrix:
        """R⁻¹·right, or R⁻ᵀ·right."""
        return lapack().dtrtrs(self.R[:, : len(self.order)], right, trans=transpose)[0]

    def _keep(self, stays: NDArray[np.bool_]) -> None:
        """Delete columns of R, then rotate the rows that they leave over into the rest."""
        if stays.all():
            return
        first, kept = stays.argmin(), stays.nonzero()[0]
        later, k = kept[first:], len(kept)
        if later.size:
            columns = self.R.T[later, : len(stays)]
            corner, spare = columns.take(later, 1).T, columns[:, ~stays].T
            self.R[:first, first:k] = columns[:, :first].T
            corner = lapack().dtpqrt(0, min(8, len(later)), corner, spare, overwrite_a=True)[0]
            self.R[first:k, first:k] = corner
        self.order = self.order[kept]

    def _append(self, new: Index, skip: bool) -> bool:
        """Give R a column for each `new` feature if that is safe, or `skip` those that are not."""
        if not new.size:
            return True
        order = np.concatenate([self.order, new])
        old, k = len(self.order), len(order)
        if k > len(self.R):
            R, self.R = self.R, np.zeros((k + k // 4,) * 2, order="F")
            self.R[:old, :old] = R[:old, :old]
        block = self.gram.block(new, order)
        corner = add_to_diagonal(block[:, old:], self.l2)
        if old:
            self.R[:old, old:k] = side = self._divide(block[:, :old].T, transpose=True)
            corner -= side.T @ side
        root, failed = lapack().dpotrf(corner.T, lower=True)  # quicker than the upper factor
        if failed or self._unsafe(root, new, self.l2):
            if not skip:
                return False
            least = self.least[new]
            _, best_first, safe, _ = lapack().dpstrf(corner / least / least[:, None], tol=2.0)
            return self._append(new[best_first[:safe] - 1], skip=False)
        self.R[old:k, old:k], self.order = root.T, order
        return True


def add_to_diagonal(square: Matrix, amount: Vector | float) -> Matrix:
    """square + diag(amount), in place."""
    if isinstance(amount, np.ndarray) or amount:
        diagonal = square.diagonal()
        diagonal.setflags(write=True)
        diagonal += amount
    return square
