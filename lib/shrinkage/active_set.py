"""Minimise mean((y − Zw)²) + 2t·Σ|w| + l2·Σw² by searching for the signs of the weights.

Guess the signs and solve the linear system that they give. Drop each feature whose weight comes
out with the wrong sign, bring in those whose pull is above the threshold t, and repeat. Many
features move in each step, and the last step is an exact solve, so there is no tolerance to set.
"""

import numpy as np

from shrinkage.inputs import Vector
from shrinkage.quadratic import Quadratic


def minimise(
    quadratic: Quadratic, t: float, l2: float, w: Vector, pull: Vector, signs: Vector
) -> tuple[Vector, Vector]:
    """The best weights and their pull, from a start `w` with its `pull` and a guess at the signs.

    All have shape (d,). A bold step that fails to lower the objective is redone cautiously.
    Rounding can stop the search early, so the caller certifies the result.
    """
    seen, bold = set(), True
    for _ in range(100 + 20 * min(quadratic.n, quadratic.d)):
        if bold:
            trial = _drop_together(quadratic, t, l2, signs.copy())
        else:
            trial = _drop_in_turn(quadratic, t, l2, np.where(w, np.sign(w), signs), w)
        trial_pull, rounding = quadratic.pull(trial)
        if l2:  # a missed pull costs a weight of pull/l2, and a false one does little harm
            rounding /= 16
        next_signs = np.sign(trial)
        if not bring_in(quadratic, next_signs, trial_pull, t + rounding * quadratic.norm, l2):
            return trial, trial_pull
        state = hash(np.sign(trial).tobytes())
        if bold and (state in seen or _rise(w, pull, trial, trial_pull, t, l2) > 0.0):
            bold = False
            continue
        if state in seen:  # the objective falls, so only rounding can bring the same signs back
            break
        seen.add(state)
        w, pull, signs, bold = trial, trial_pull, next_signs, True
    return w, pull


def bring_in(
    quadratic: Quadratic, signs: Vector, pull: Vector, threshold: Vector | float, l2: float
) -> bool:
    """Give a sign to the idle features that pull hardest past `threshold`. Were there any?"""
    excess = np.abs(pull) - threshold
    active = signs.astype(bool).nonzero()[0]
    excess[active] = 0.0
    entering = (excess > 0.0).nonzero()[0]
    if not entering.size:
        return False
    # The set may double. But n centred rows cannot tell more than n − 1 weights apart, so near
    # that number it grows slowly, and without ridge one feature at a time.
    k = len(active)
    spare = (quadratic.n - 1 - k) // 2
    room = max(1, min(max(k, 16), max(spare, abs(spare), 8) if l2 else spare))
    if len(entering) > room:
        entering = entering[np.argpartition(excess[entering], -room)[-room:]]
    signs[entering] = np.sign(pull[entering])
    return True


def _drop_together(quadratic: Quadratic, t: float, l2: float, signs: Vector) -> Vector:
    """Drop every wrong sign at once until none is left. Quick, but the objective may rise."""
    while True:
        w = quadratic.solve(signs, t, l2, skip=True)
        wrong = (w * signs < 0.0).nonzero()[0]
        if not wrong.size:
            return w
        signs[wrong] = signs[w == 0] = 0.0


def _drop_in_turn(quadratic: Quadratic, t: float, l2: float, signs: Vector, w: Vector) -> Vector:
    """Walk from `w` towards the solution and drop the first weight to reach zero; repeat.

    No sign changes on the way, so the objective can only fall.
    """
    while True:
        goal = quadratic.solve(signs, t, l2)
        wrong = (goal * signs < 0.0).nonzero()[0]
        if not wrong.size:
            return goal
        left = np.abs(w[wrong])
        share = left / (left + np.abs(goal[wrong]))
        w = w + share.min() * (goal - w)
        signs[wrong[share == share.min()]] = 0.0


def _rise(w: Vector, pull: Vector, new: Vector, new_pull: Vector, t: float, l2: float) -> float:
    """The change in the objective. A quadratic's mean slope is the mean of its two end slopes."""
    smooth = (new - w).dot(l2 * (new + w) - pull - new_pull)
    return smooth + 2 * t * (np.abs(new) - np.abs(w)).sum()
