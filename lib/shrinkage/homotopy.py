"""The lasso's exact path: between two knots, w(t) and the pulls are straight lines in t = λ/2.

While the signs stay the same, lowering t to zero would carry the weights straight to the
least-squares fit on the active features. So walk towards that fit until a weight reaches zero or an
idle feature's pull reaches t. That point is a knot: change the one sign there, and walk on.
"""

import numpy as np

from shrinkage.inputs import Matrix, Vector
from shrinkage.optimality import ROUNDING
from shrinkage.quadratic import Quadratic
from shrinkage.reductions import largest
from shrinkage.results import ConvergenceError


def follow(
    quadratic: Quadratic, t: float, w: Vector, pull: Vector, stop: float
) -> tuple[Vector, Matrix]:
    """The knots from the solution `w` at `t` down to the first that is at or below `stop`.

    Returns their falling thresholds, shape (knots,), and weights, shape (knots, d).
    """
    size, norm = quadratic.size, quadratic.norm
    faint = 1e-11 * size * largest(norm)
    signs, knots, careful = np.sign(w), {t: w}, False
    # Each feature has one number that moves: its pull if it is idle, or else its weight. `side`
    # turns that into a pull which grows towards the feature's next event.
    idle, side = 1 - np.abs(signs), -signs * quadratic.variance
    now = np.where(signs, w, pull)
    for _ in range(100 + 50 * min(quadratic.n, quadratic.d)):
        if t <= stop:
            return np.array(list(knots)), np.array(list(knots.values()))
        goal = quadratic.solve(signs, 0.0, 0.0, careful=careful)
        goal_pull, rounding = quadratic.pull(goal)

        # Only what would be wrong at the goal can end the walk. `margin` is how far it is from
        # wrong now, and `overshoot` how wrong it would be there; both are in the units of a pull.
        goal_pull *= idle
        then, towards = goal + goal_pull, side + np.sign(goal_pull)
        margin, overshoot = t * idle - towards * now, towards * then
        events = (overshoot > rounding * norm).nonzero()[0]
        if t < faint and np.abs(goal) @ norm > 1e9 * size:
            t, knots[0.0] = 0.0, knots[t]  # the rest of the path would only fit the rounding of X
            continue
        if not events.size:
            t, knots[0.0] = 0.0, goal
            continue

        # Tied events take steps of length zero, lowest feature first: an order that cannot cycle.
        odds = np.maximum(margin[events], 0.0) / overshoot[events]
        first = odds.argmin()
        j, ratio = events[first], odds.item(first)
        careful = not careful and overshoot[j] < 1e3 * rounding * norm[j]
        if careful:  # so slight an event may be the quick solve's own error: look again
            continue
        if margin[j] > ROUNDING * size * norm[j]:
            stay, move = 1 / (1 + ratio), ratio / (1 + ratio)
            t, now = stay * t, stay * now + move * then
        if idle[j]:
            now[j], signs[j], idle[j] = 0.0, towards[j], 0.0
        else:
            now[j], signs[j], idle[j] = t * signs[j], 0.0, 1.0
        side[j] = -signs[j] * quadratic.variance[j]
        knots[t] = now - idle * now
    raise ConvergenceError("The lasso path did not converge: too many features are nearly alike.")


def interpolate(knots: Vector, weights: Matrix, thresholds: Vector) -> Matrix:
    """w(t) on the straight line between the knots on either side, shape (len(thresholds), d)."""
    if len(knots) == 1:
        return weights[np.zeros(len(thresholds), dtype=int)]
    before = (-knots[1:]).searchsorted(-thresholds)
    high, low = knots[before], knots[1:][before]
    share = np.minimum((thresholds - low) / (high - low), 1.0)[:, None]
    return share * weights.take(before, 0) + (1 - share) * weights[1:].take(before, 0)
