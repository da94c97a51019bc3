"""ZᵀZ/n and Zᵀy_c/n of a large X from one pass over its rows, without making Z.

Squared error sees the rows only through these two. Standardising first would go through X five
more times, and double the memory.
"""

import numpy as np

from shrinkage.gram import FEW
from shrinkage.inputs import EPS, Matrix, Names, Vector
from shrinkage.reductions import BLOCK
from shrinkage.scaling import Scaler


def worthwhile(n: int, d: int) -> bool:
    """Whether passes over X are a large part of the work: it is big, and tall with few columns."""
    return n * d > BLOCK and n > 30 * d and 8 <= d <= FEW


@np.errstate(invalid="ignore", over="ignore")
def moments(
    X: Matrix, yc: Vector, *, scale: bool, names: Names
) -> tuple[Scaler, Matrix, Vector] | None:
    """The `Scaler`, ZᵀZ/n and Zᵀy_c/n; None if some column needs the care that `centre` takes."""
    n, d = X.shape
    # A covariance is a mean product less the product of two means. That keeps its digits only if
    # the means are small, so measure each column from a typical value of its own.
    sample = np.sort(X[:: 1 + n // 31], axis=0)
    origin = sample[len(sample) // 2]
    products = _mean_products(X, origin, yc)
    drift, covariance = products[-1, :-1], products[:-1, :-1]
    covariance -= np.outer(drift, drift)
    spread = np.sqrt(covariance.diagonal())

    ordinary = (np.abs(drift) < 3 * spread) & (spread > 1e-100) & (spread < 1e100)
    constant = ~(ordinary[:d] & (spread[:d] > 4 * EPS * np.abs(origin)))
    if not ordinary[d] or np.any(X[:, constant] - origin[constant]):
        return None
    drift, spread = drift[:d], np.where(constant, 1.0, spread[:d])
    mean, sd = origin + drift, spread if scale else np.ones(d)
    scaler = Scaler(mean, sd, drift - (mean - origin), spread, names)
    units = np.outer(sd, sd)
    return scaler, np.divide(covariance[:d, :d], units, out=units), covariance[d, :d] / sd


def _mean_products(X: Matrix, origin: Vector, yc: Vector) -> Matrix:
    """AᵀA/n for A = [X − origin, y_c, 1], of which only a block of rows exists at a time."""
    n, d = X.shape
    rows = BLOCK // d
    block, total = np.empty_like(X, shape=(rows, d + 2)), np.zeros((d + 2, d + 2))
    block[:, -1] = 1.0
    for first in range(0, n, rows):
        A, part = block[: n - first], X[first : first + rows]
        features, A[:, d] = A[:, :d], yc[first : first + rows]
        np.subtract(part, origin, out=features)
        total += A.T @ A
    total /= n
    return total
