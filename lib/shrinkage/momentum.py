"""Many penalties at once on a large, well-conditioned problem, by gradient descent with momentum.

A step for all of them is one matrix product, which is far quicker than a factorisation for each.
The steps run in single precision, but hold only how far each weight has moved. So every run of them
adds its digits to those that the weights already had.
"""

import numpy as np

from shrinkage.homotopy import interpolate
from shrinkage.inputs import Matrix, Single, Vector
from shrinkage.optimality import clamp

WORST_CONDITION = 150  # the steps that are needed grow with its square root


class Momentum:
    """Descent on a Gram matrix `G`, shape (d, d), whose entries single precision can hold."""

    def __init__(self, G: Matrix) -> None:
        self.single = G.astype(np.float32)
        self.flattest, self.steepest = _eigenvalue_range(self.single)

    def suits(self, l2: float) -> bool:
        """Whether this penalty leaves the problem well enough conditioned."""
        return self.steepest + l2 < WORST_CONDITION * (self.flattest + l2)

    def sketch(self, c: Vector, ts: Vector, l2s: Vector) -> Matrix:
        """Rough weights at falling penalties, shape (len(ts), d)."""
        # Every fourth penalty, and the first. Straight lines between their fits do for the rest.
        few = np.union1d(np.unique(ts, return_index=True)[1][::4], 0)
        zero = np.zeros((len(few), len(c)))
        return interpolate(ts[few], self.improve(zero, zero + c, ts[few], l2s[few], 2.0), ts)

    def improve(
        self, W: Matrix, pulls: Matrix, ts: Vector, l2s: Vector, digits: Vector | float
    ) -> Matrix:
        """Each row of `W`, `digits` nearer to its optimum. `pulls` is c − WG."""
        t, l2 = ts[:, None], l2s[:, None]
        high, low = np.sqrt(self.steepest + l2), np.sqrt(self.flattest + l2)
        # Polyak's choice of rate and momentum makes the error shrink by `fade` in each step.
        rate, fade = 4 / (high + low) ** 2, (high - low) / (high + low)
        steps = -digits / np.log10(fade[:, 0].clip(1e-7))
        push = rate * (pulls - l2 * W)
        terms = push - rate * t, push + rate * t, -W, 1 + fade**2 - rate * l2, fade**2, -rate
        least, most, to_zero, keep, momentum, downhill = (a.astype(np.float32) for a in terms)
        # The first step has no momentum to balance it, so at the full rate it would overshoot.
        share = 1 / (1 + momentum)
        moved, before = clamp(to_zero, share * least, share * most), np.zeros_like(to_zero)
        for step in range(int(steps.max())):
            k = np.argmax(steps > step)  # the stronger penalties are done sooner
            m = moved[k:]
            v = m @ self.single
            v *= downhill[k:]
            v += keep[k:] * m
            v -= momentum[k:] * before[k:]
            before[k:] = m
            # Soft thresholding: end as near to a weight of zero as the threshold allows.
            moved[k:] = clamp(to_zero[k:], v + least[k:], v + most[k:])
        return np.where(moved == to_zero, 0.0, W + moved)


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
