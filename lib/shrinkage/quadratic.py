"""mean((y − Zw)²) + 2t·Σ|w| + l2·Σw², once the sign of every weight is known.

With signs s, Σ|w| is s·w, so the features whose sign is not zero solve a linear system:

    (G + l2·I)w = c − t·s,    where G = ZᵀZ/n, c = Zᵀy/n and the threshold t is l1/2.
"""

import math
from functools import cached_property

import numpy as np

from shrinkage.cholesky import LEAST_PIVOT, Cholesky, add_to_diagonal, lapack
from shrinkage.gram import FEW, Gram, Index, WholeGram, rough_pays
from shrinkage.inputs import EPS, Matrix, Vector
from shrinkage.optimality import ROUNDING
from shrinkage.problem import Problem
from shrinkage.reductions import mean_square, residual_pull


class Quadratic:
    """One design `Z`, shape (n, d), and target `y`, ready to be solved for many signs.

    `least` is the smallest t to expect, which tells whether most features will be needed. If they
    will and the caller allows `rough`, G is good to seven digits only: see `correct`.
    """

    rough = False

    def __init__(self, Z: Matrix, y: Vector, least: float, *, rough: bool = False) -> None:
        self.Z, (n, d) = Z, Z.shape
        c = y.dot(Z) / float(n)
        if d <= FEW or d <= min(n, 2 * np.sum(np.abs(c) >= 2 * least)):
            self.rough = rough and rough_pays(n, d)
            self._start(y, c, WholeGram.of(Z.astype(np.float32) if self.rough else Z))
        else:
            self._start(y, c, Gram(Z))

    def _start(self, y: Vector, c: Vector, gram: Gram | WholeGram) -> None:
        self.y, self.c, self.gram = y, c, gram
        self.n, self.d = len(y), len(c)
        self.size = math.sqrt(y.dot(y) / self.n)
        self.variance = gram.G.diagonal() if isinstance(gram, WholeGram) else mean_square(gram.Z)
        self.norm = np.sqrt(self.variance)
        self._cholesky = Cholesky(self.gram, self.norm)
        self.by_qr: tuple[Vector, Vector] | None = None  # weights and their residual
        self._rows: tuple[Vector, Matrix] | None = None  # a set of features and their ZZᵀ/n

    def solve(
        self, signs: Vector, t: float, l2: float, *, careful: bool = False, skip: bool = False
    ) -> Vector:
        """The minimiser for these signs, shape (d,). Its own signs may differ from them.

        `careful` rules out the quick methods. `skip` lets them leave at zero a feature that the
        others all but explain.
        """
        active = signs.astype(bool).nonzero()[0]
        if not active.size:
            return np.zeros(self.d)
        if careful:
            w = None
        elif l2 and len(active) > max(self.n, 48):
            w = self._solve_by_rows(signs, t, l2)
        else:
            w = self._cholesky.solve(active, self.c - t * signs if t else self.c, l2, skip)
        if w is not None:
            return w
        # A charge below rounding could not stop dependent columns from taking huge weights.
        charge = np.maximum(t, ROUNDING / 2 * self.size * self.norm[active]) if t else 0.0
        return self._solve_by_qr(active, charge * signs[active], l2)

    def pull(self, w: Vector) -> tuple[Vector, float]:
        """Zᵀ(y − Zw)/n, shape (d,), and how much of it may be rounding, per unit of `norm`."""
        if self.by_qr and self.by_qr[0] is w:  # huge weights cancel in Zw, but not in QR
            return self.by_qr[1] @ self._small[0], ROUNDING * self.size
        terms = self.size + math.sqrt((w * w).dot(self.variance))  # random errors add as squares
        return self.c - self.gram.times(w), ROUNDING / 2 * terms

    def correct(self, w: Vector) -> Vector:
        """The pull at `w` from Z itself. c is moved to make up for a rough G, exactly so at `w`."""
        pull = residual_pull(self.Z, self.y, w)
        self.c = pull + self.gram.times(w)
        return pull

    def _solve_by_rows(self, signs: Vector, t: float, l2: float) -> Vector | None:
        """For more active features than rows: (G + l2·I)⁻¹ = (I − Zᵀ(ZZᵀ/n + l2·I)⁻¹Z/n) / l2."""
        Z, n, used = self.Z, self.n, np.abs(signs)
        before, K = self._rows or (np.zeros(self.d), np.zeros((n, n)))
        joined, left = Z.T[used > before], Z.T[used < before]
        K += (joined.T @ joined - left.T @ left) / n
        self._rows = used, K
        if l2 < LEAST_PIVOT**2 * K.diagonal().max():
            return None
        R, failed = lapack().dpotrf(add_to_diagonal(K.copy(), l2).T, overwrite_a=True)
        if failed:
            return None

        def divide(right: Vector) -> Vector:
            return used * (right - lapack().dpotrs(R, Z @ (used * right))[0] / n @ Z) / l2

        w = divide(self.c - t * signs)
        # That subtraction loses digits. Solving again for what is left over restores them.
        return w + divide(residual_pull(Z, self.y, w) - t * signs - l2 * w)

    def _solve_by_qr(self, active: Index, charge: Vector, l2: float) -> Vector:
        """For nearly dependent features: slower, but Z is never squared."""
        A, b = self._small
        w, columns = np.zeros(self.d), A[:, active]
        # A trace of ridge keeps dependent columns solvable. If their signs conflict, the answer
        # lies very far off along the line on which the objective falls, as it should.
        root = np.maximum(math.sqrt(l2), EPS * self.norm[active])
        if len(active) <= 2 * len(A):
            w[active], residual = _penalised_least_squares(columns, b, charge, root)
        else:  # solve within the span of the rows; outside it only the penalties act
            basis, R = np.linalg.qr(columns.T)
            inside, root = charge @ basis, np.full(len(R), root.max())
            outside = charge - basis @ inside
            outside -= basis @ (outside @ basis)
            a, residual = _penalised_least_squares(R.T, b, inside, root)
            w[active] = basis @ a - outside / root[0] ** 2
        self.by_qr = w, residual
        return w

    @cached_property
    def _small(self) -> tuple[Matrix, Vector]:
        """A and b with ‖b − Aw‖² = mean((y − Zw)²) for every w, in at most d + 1 rows."""
        both = np.column_stack([self.Z, self.y]) / math.sqrt(self.n)
        if self.n > self.d + 1:
            both = np.linalg.qr(both, mode="r")
        return both[:, :-1], both[:, -1]


class Summarised(Quadratic):
    """A `problem` whose G is known, with y in some `unit`. Only QR will ask it for Z."""

    def __init__(self, problem: Problem, unit: float) -> None:
        self.problem = problem
        self._start(problem.yc / unit, problem.covariance / unit, WholeGram(problem.gram))

    @cached_property
    def Z(self) -> Matrix:  # type: ignore[override]
        """The centred features, shape (n, d)."""
        return self.problem.Z


def _penalised_least_squares(
    A: Matrix, b: Vector, charge: Vector, root: Vector
) -> tuple[Vector, Vector]:
    """The w that minimises ‖b − Aw‖² + 2·charge·w + ‖root·w‖², and b − Aw."""
    Q, R = np.linalg.qr(np.vstack([A, np.diag(root)]))
    Q = Q[: len(A)]
    Rw = b @ Q - lapack().dtrtrs(R, charge, trans=True)[0]
    return lapack().dtrtrs(R, Rw)[0], b - Q @ Rw
