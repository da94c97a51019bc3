"""Many penalties at once on a large, well-conditioned problem, by gradient descent with momentum.

A step for all of them is one matrix product, which is far quicker than a factorisation for each.
The steps run in single precision. With soft thresholding they find the signs and six digits; a last
run keeps those signs and solves for the error that is left.
"""

import numpy as np
from numpy.typing import NDArray

from shrinkage.homotopy import interpolate
from shrinkage.inputs import Array, Matrix, Vector
from shrinkage.optimality import clamp

Single = NDArray[np.float32]
WORST_CONDITION = 150  # the steps that are needed grow with its square root


class Momentum:
    """Descent on a Gram matrix `G`, shape (d, d), whose entries single precision can hold."""

    def __init__(self, G: Matrix) -> None:
        self.G, self.single = G, G.astype(np.float32)
        self.flattest, self.steepest = _eigenvalue_range(self.single)

    def suits(self, l2: float) -> bool:
        """Whether this penalty leaves the problem well enough conditioned."""
        return self.steepest + l2 < WORST_CONDITION * (self.flattest + l2)

    def solve(self, c: Vector, ts: Vector, l2s: Vector) -> Matrix:
        """The weights at falling penalties, shape (len(ts), d). The caller must check them."""
        t, l2, zero = ts[:, None], l2s[:, None], np.zeros((len(ts), len(c)))
        # Every fourth penalty, and the first. Straight lines between their fits are a good start.
        few = np.union1d(np.unique(ts, return_index=True)[1][::4], 0)
        sketch = self._run(zero[few], c, t[few], l2[few], digits=3)
        W = self._run(interpolate(ts[few], sketch, ts), c, t, l2, digits=4)
        signs = np.sign(W)
        left = c - W @ self.G - l2 * W - t * signs
        # An endless threshold holds an idle weight at zero, and none leaves an active one free.
        return W + self._run(zero, left, np.where(signs, 0.0, np.inf), l2, digits=7)

    def _run(self, start: Matrix, right: Array, t: Matrix, l2: Matrix, digits: int) -> Matrix:
        """Each row, `digits` nearer the w that minimises wᵀ(G + l2·I)w − 2·right·w + 2·Σt|w|."""
        high, low = np.sqrt(self.steepest + l2), np.sqrt(self.flattest + l2)
        # Polyak's choice of rate and momentum makes the error shrink by `fade` in each step.
        rate, fade = 4 / (high + low) ** 2, (high - low) / (high + low)
        steps = 2 - digits / np.log10(fade[:, 0].clip(1e-7))
        terms = rate * right, rate * t, 1 + fade**2 - rate * l2, fade**2, rate
        push, limit, keep, momentum, gain = (term.astype(np.float32) for term in terms)
        floor = -limit
        W, before = start.astype(np.float32), start.astype(np.float32)
        for step in range(int(steps.max())):
            k = np.argmax(steps > step)  # the stronger penalties are done sooner
            w = W[k:]
            v = push[k:] + keep[k:] * w - momentum[k:] * before[k:] - gain[k:] * (w @ self.single)
            before[k:] = w
            W[k:] = v - clamp(v, floor[k:], limit[k:])
        return W.astype(float)


def _eigenvalue_range(G: Single) -> tuple[float, float]:
    """Roughly the least and the greatest eigenvalue, from 30 steps of Lanczos's method."""
    v = np.random.default_rng(0).standard_normal(len(G), dtype=np.float32)
    v, before, length = v / np.linalg.norm(v), v, 0.0
    small = np.zeros((31, 30))  # G, seen from the directions that the steps have found
    for k in range(30):
        u = G @ v
        small[k, k] = along = v @ u
        u -= along * v + length * before
        small[k + 1, k] = length = float(np.linalg.norm(u))
        if length <= 1e-4 * abs(along):
            break
        before, v = v, u / length
    e = np.linalg.eigvalsh(small[: k + 1, : k + 1])
    return 0.9 * max(e[0], 0.0), 1.01 * e[-1]  # both estimates lie inside the true range
