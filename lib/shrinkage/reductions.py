"""Summaries of an array that the solvers take often enough for their overhead to show."""

from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shrinkage.inputs import Array, Matrix, Vector

BLOCK = 200_000  # entries, which stay in the cache


def largest(values: NDArray[Any]) -> float:
    """values.max() as a Python float, on which arithmetic is quicker. As there, a NaN wins."""
    return values.item(values.argmax())


def mean_square(Z: Array) -> Array:
    """mean(z²) down each column of `Z`, shape (..., n, d), without a second array of that size."""
    if Z.flags.f_contiguous:
        return np.vecdot(Z, Z, axis=-2) / float(Z.shape[-2])
    return np.einsum("...ij,...ij->...j", Z, Z) / float(Z.shape[-2])


def row_blocks(n: int, d: int, entries: int = BLOCK) -> list[slice]:
    """The n rows of a matrix with d columns, in blocks of about this many `entries`."""
    rows = 1 + entries // d
    return [slice(first, first + rows) for first in range(0, n, rows)]


def residual_pull(Z: Matrix, y: Vector, W: Array) -> Array:
    """Zᵀ(y − Zw)/n for weights of shape (..., d).

    For one fit the time goes on reading Z, so each block of rows is used twice while it is at hand.
    """
    n, d = Z.shape
    blocks = row_blocks(n, d) if W.size == d and Z.flags.c_contiguous else [slice(n)]
    return reduce(iadd, ((y[b] - W @ Z[b].T) / n @ Z[b] for b in blocks))
