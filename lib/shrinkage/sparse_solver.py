"""Solve the lasso or the elastic net along a grid of penalties, and certify every answer."""

import math

import numpy as np

from shrinkage.active_set import bring_in, minimise
from shrinkage.continuation import all_at_once, descend, descend_screened
from shrinkage.first_guess import guess_signs
from shrinkage.gram import WholeGram
from shrinkage.homotopy import follow
from shrinkage.inputs import Array, Matrix, Vector
from shrinkage.optimality import MOST_EXCUSED, ROUNDING, breach, certify
from shrinkage.problem import Problem
from shrinkage.quadratic import Quadratic, Summarised
from shrinkage.reductions import largest
from shrinkage.ridge_regression import path_from
from shrinkage.spectrum import decompose


class SparseSolver:
    """One problem, with y in a `unit` near its own size so that no square can overflow.

    `least` is the smallest l1 that it is likely to be solved for. `rough` allows a Gram matrix in
    single precision, which takes under half the time to form; only `solve_one` makes up for it.
    """

    def __init__(self, problem: Problem, least: float, *, rough: bool = False) -> None:
        self.problem = problem
        self.unit = math.ldexp(0.5, math.frexp(largest(np.abs(problem.yc)))[1])  # 2ᵏ is exact
        self.quadratic = (
            Summarised(problem, self.unit)
            if problem.summarised
            else Quadratic(problem.Z, problem.yc / self.unit, least / self.unit / 2, rough=rough)
        )
        self.t_max = largest(np.abs(self.quadratic.c))
        self.l1_max = 2 * self.t_max * self.unit

    def solve_one(self, l1: float, l2: float) -> tuple[Vector, float]:
        """The weights, shape (d,), and their gap, for an l1 above zero."""
        q, t = self.quadratic, min(l1, self.l1_max) / self.unit / 2
        w = np.zeros(q.d)
        if t < self.t_max and q.d < q.n and isinstance(q.gram, WholeGram):
            signs = guess_signs(q, q.gram.G, t, l2)
            guess = q.solve(signs, t, l2, skip=True)
            wrong = (guess * signs < 0.0).nonzero()[0]
            # On a few features the guess is usually right, and its certificate saves the search.
            # That is as strict as the search only on an exact, well-conditioned G.
            promising = not (wrong.size or q.rough or q.by_qr)
            if promising and (gap := float(self._gap(guess, t, l2))) <= ROUNDING / 32:
                return guess * self.unit, gap
            bring_in(q, signs, q.pull(guess)[0], t, l2)
            signs[wrong] = 0.0
            w, _ = minimise(q, t, l2, w, q.c, signs)
        else:
            w = descend(q, np.array([t]), np.array([l2]), self.t_max, w, q.c)[0]
        if q.rough:
            return self._corrected(w, t, l1, l2)
        gap = float(self._gap(w, t, l2))
        certify(gap, l1, l2)
        return w * self.unit, gap

    def solve(self, l1: Vector, l2: Vector) -> tuple[Matrix, Vector]:
        """The weights, shape (len(l1), d), and their gaps. l1 and l2 rise and fall together."""
        t = np.minimum(l1, self.l1_max) / self.unit / 2
        order = (-l1).argsort()[: np.count_nonzero(l1)]
        W = np.zeros((len(t), self.quadratic.d))
        W[order] = self._descend(t[order], l2[order])
        if len(order) < len(t):  # no penalty: least squares, as ridge gives it
            spectrum = decompose(self.problem.Z, self.problem.scaler.offset, 0.0)
            W[l1 == 0] = path_from(self.problem, spectrum, np.zeros(1)).weights / self.unit
        return self._certified(W, t, l1, l2)

    def knots(self) -> tuple[Vector, Matrix, Vector]:
        """The lasso's knots, with their weights and gaps."""
        q = self.quadratic
        t, W = follow(q, self.t_max, np.zeros(q.d), q.c, 0.0)
        lams = 2 * t * self.unit
        return lams, *self._certified(W, t, lams, np.zeros(len(t)))

    def _corrected(self, w: Vector, t: float, l1: float, l2: float) -> tuple[Vector, float]:
        """Correct a fit to a rough G until only rounding is left, or start again without it."""
        q, before = self.quadratic, math.inf
        while True:
            pull, gap = q.correct(w), float(self._gap(w, t, l2))
            if gap <= ROUNDING:
                return w * self.unit, gap
            if not gap < before / 100:
                return SparseSolver(self.problem, l1).solve_one(l1, l2)
            w, before = minimise(q, t, l2, w, pull, np.sign(w))[0], gap

    def _descend(self, ts: Vector, l2s: Vector) -> Matrix:
        """The weights at falling thresholds, shape (len(ts), d), by the quickest route."""
        q = self.quadratic
        if len(ts) >= 10:
            few = q.d <= 20 or q.d <= min(100, q.n / 3, len(ts))
            if few and self.t_max and l2s.min() > 1e-7 * largest(q.variance):
                return all_at_once(q, ts, l2s, self.t_max)
            if q.d > 5 * q.n + 1000:
                return descend_screened(q, ts, l2s, self.t_max)
        return descend(q, ts, l2s, self.t_max, np.zeros(q.d), q.c)

    def _certified(self, W: Matrix, t: Vector, l1: Vector, l2: Vector) -> tuple[Matrix, Vector]:
        """The weights in the units of y and their gaps, or an error if any is not optimal."""
        gap = self._gap(W, t[:, None], l2[:, None])
        certify(gap, l1, l2)
        return W * self.unit, gap

    def _gap(self, W: Array, t: Array | float, l2: Array | float) -> Array:
        """The worst breach of each fit in `W`, shape (..., d), relative to the problem's scale."""
        q, length = self.quadratic, np.abs(W)
        # At a knot or a tie, rounding can leave a speck where the weight is zero.
        W[length * (q.variance + l2) <= ROUNDING * q.size * q.norm] = 0.0
        pull = q.c - q.gram.times(W) - l2 * W
        worst = (np.maximum(breach(W, pull, t), 0.0) / (q.norm + 1e-150)).max(-1)
        return worst / (np.minimum(q.size + length.dot(q.norm), MOST_EXCUSED * q.size) + 1e-150)
