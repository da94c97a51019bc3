"""Seven digits of a large logistic fit with L2, by descent in single precision alone.

Each of Newton's steps reads Z in double precision, and starts its conjugate gradients afresh. It is
quicker to follow conjugate directions down the log-loss itself. Nothing here needs to be exact:
Newton's method goes on from wherever this stops.
"""

import math
from collections.abc import Callable

import numpy as np

from shrinkage.inputs import Single, Vector
from shrinkage.reductions import largest


@np.errstate(all="ignore")
def head_start(
    U: Single,
    side: Single,
    charge: Vector,
    x: Vector,
    divide: Callable[[Vector], Vector],
    slowest: float,
) -> tuple[Vector, Single | None]:
    """Move `x` towards the least mean(log(1 + exp(−side·Ux))) + Σ charge·x²/2.

    `divide` multiplies by something near H⁻¹. If a digit takes more than `slowest` steps, or a step
    would go uphill, this gives up, and returns each row's curvature along with x.
    """
    n, margin = len(U), side * U.dot(x.astype(np.float32))
    miss, sizes = 1 / (1 + np.exp(margin)), [math.inf]
    direction = before = np.zeros(len(x))

    def objective(x: Vector, miss: Single) -> float:
        return (charge * x).dot(x) / 2 - np.log(1 - miss).mean()

    while True:
        pull = (side * miss).dot(U) / np.float64(n) - charge * x
        if largest(np.abs(pull)) < 1e-8 * (1 + np.abs(x).sum()):
            return x, None
        guess = divide(pull)
        size = pull.dot(guess)
        if len(sizes) > 3 and not size < sizes[-3] / 100 ** (3 / slowest):
            return x, miss * (1 - miss)
        # Polak and Ribière's rule for how much of the last direction to keep.
        direction = guess + max((size - before.dot(guess)) / sizes[-1], 0.0) * direction
        before, sizes = pull, [*sizes, size]
        gain, cost = side * U.dot(direction.astype(np.float32)), charge * direction
        slope, reach = pull.dot(direction), largest(np.abs(gain))
        for _ in range(3):  # Newton's method along the line, where a short step is right at once
            part = miss * gain
            length = float(slope / (part.dot(gain - part) / n + cost.dot(direction)))
            margin += length * gain
            new, new_miss = x + length * direction, 1 / (1 + np.exp(margin))
            short = abs(length) * reach < 1
            if not (short or objective(new, new_miss) < objective(x, miss)):
                return x, miss * (1 - miss)
            x, miss = new, new_miss
            if short:
                break
            slope = miss.dot(gain) / n - cost.dot(x)
