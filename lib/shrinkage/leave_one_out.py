"""Ridge's leave-one-out error at every λ, from one fit to all the rows."""

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.inputs import EPS, Matrix, Vector, as_grid
from shrinkage.problem import Problem, prepare
from shrinkage.ridge_regression import default_grid, path_from
from shrinkage.selection import Selection, check_scale, search, select
from shrinkage.spectrum import SMALL, decompose, decompose_by_svd


def ridge_loo(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, *, standardise: bool = True
) -> Selection:
    """error(λ) = mean((r / (1 − h))²), where r are ridge's residuals and h its leverages.

    This is exactly the error of n refits that each leave out one row, if they keep the scaling of
    all n rows and the summed penalty n·λ. For refits that standardise afresh and charge λ on a mean
    over n − 1 rows, use `cross_validate(ridge_path, X, y, folds=n)`.

    `gcv`, generalised cross-validation, is mean(r²) / (1 − mean(h))². The leverages include the
    bias's 1/n. `best` goes by `error`. Without `lams`, the grid grows until it contains the best λ
    or reaches a limit, which `on_edge` reports.

    >>> loo = ridge_loo([1, 2, 3, 4], [2, 3, 5, 6], [0, 0.5], standardise=False)
    >>> loo.error.round(4), loo.gcv.round(4)
    (array([0.1474, 0.9256]), array([0.2   , 0.7656]))
    """
    grid = None if lams is None else as_grid(lams)
    problem = prepare(X, y, standardise=standardise)
    if len(problem.y) < 2:
        raise ValueError("X has 1 row, and leaving it out leaves none to train on.")
    check_scale(problem.y)
    shortcut = _Shortcut(problem, 0.0 if grid is None else grid.min())
    if grid is None:
        grid, _ = search(default_grid(shortcut.spectrum), lambda lams: shortcut.errors(lams)[0])
    errors, gcv = shortcut.errors(grid)
    return select(grid, errors, lambda chosen: path_from(problem, shortcut.spectrum, chosen), gcv)


class _Shortcut:
    """r and 1 − h, each split into what least squares leaves and what the penalty adds:

        r = r₀ + λ·U·diag(1 / (e + λ))·Uᵀy_c        1 − h = m₀ + λ·Σ U² / (e + λ)

    Written so, 1 − h keeps its digits when h is within rounding of 1.
    """

    def __init__(self, problem: Problem, least: float) -> None:
        Z, offset, yc = problem.Z, problem.scaler.offset, problem.yc
        small = Z.size < SMALL  # then a Gram matrix often fails the test of leverage below
        self.spectrum = decompose_by_svd(Z, offset) if small else decompose(Z, offset, least)
        self.U = self.spectrum.left()
        if self.spectrum.U is None and _one_minus_leverage(self.U).min() < 1e-3:
            self.spectrum = decompose_by_svd(Z, offset)  # such rows need a more accurate U
            self.U = self.spectrum.left()
        self.m0, self.r0 = _least_squares_leaves(self.U, self.spectrum.e, yc)
        self.along = yc @ self.U

    def errors(self, lams: Vector) -> tuple[Matrix, Vector]:
        """The squared leave-one-out residuals, shape (n, len(lams)), and GCV."""
        U, inverse = self.U, self.spectrum.inverse(lams).T
        # Where least squares passes through a row, r₀ = m₀ = 0 and λ cancels from r / (1 − h).
        # Cancelling it by hand gives the right limit at λ = 0.
        through = self.m0 == 0
        count = np.count_nonzero(through)
        added = inverse if count == len(U) else inverse * lams
        r, m = U @ (added * self.along[:, None]), U**2 @ added
        r += self.r0[:, None]
        m += self.m0[:, None]
        gcv = len(U) * np.einsum("il,il->l", r, r) / m.sum(axis=0) ** 2
        if 0 < count < len(U):
            r[through], m[through] = U[through] * self.along @ inverse, U[through] ** 2 @ inverse
        r /= m
        return np.square(r, out=r), gcv


def _one_minus_leverage(U: Matrix) -> Vector:
    return 1 - 1 / len(U) - np.einsum("ik,ik->i", U, U)


def _least_squares_leaves(U: Matrix, e: Vector, yc: Vector) -> tuple[Vector, Vector]:
    """m₀ = 1 − h and the residuals r₀ at λ = 0, each of shape (n,)."""
    n = len(U)
    if np.count_nonzero(e) == n - 1:  # the fit passes through every row
        return np.zeros(n), np.zeros(n)
    m0, r0 = _one_minus_leverage(U), yc - U @ (yc @ U)
    # Near h = 1 that subtraction has few digits left. For those rows, find the part p of the
    # row's unit vector that neither bias nor features reach: then m₀ = p·p and r₀ = p·r₀.
    if (rows := (m0 < 1e-3).nonzero()[0]).size:
        p = (np.arange(n) == rows[:, None]).astype(float)
        for _ in range(2):  # the second pass removes the rounding of the first
            p -= p.sum(axis=1, keepdims=True) / n
            p -= p @ U @ U.T
        length = np.vecdot(p, p)
        rounding = (10 * EPS) ** 2 * n * (U[rows] ** 2 @ (e.max() / np.where(e > 0, e, np.inf)))
        real = length > np.minimum(rounding, EPS)
        m0[rows], r0[rows] = real * length, real * (p @ r0)
    return m0, r0
