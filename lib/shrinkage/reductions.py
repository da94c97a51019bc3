"""Summaries of an array that the solvers take often enough for their overhead to show."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shrinkage.inputs import Array


def largest(values: NDArray[Any]) -> float:
    """values.max() as a Python float, on which arithmetic is quicker. As there, a NaN wins."""
    return values.item(values.argmax())


def mean_square(Z: Array) -> Array:
    """mean(z²) down each column of `Z`, shape (..., n, d), without a second array of that size."""
    if Z.flags.f_contiguous:
        return np.vecdot(Z, Z, axis=-2) / float(Z.shape[-2])
    return np.einsum("...ij,...ij->...j", Z, Z) / float(Z.shape[-2])
