"""Standardising: z = (x − mean) / sd, with the training rows' mean and population sd."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.inputs import EPS, Array, Matrix, Names, Vector, as_array, as_matrix
from shrinkage.reductions import largest, mean_square


@dataclass(frozen=True, eq=False)
class Scaler:
    """z = (x − mean) / sd, remembered from the training rows. Call it on any rows to get Z.

    `mean` and `sd` have shape (d,). A constant column has sd = 1, so that it becomes zeros.

    >>> scaler = standardise([1, 3])
    >>> scaler([1, 2, 5]).ravel()
    array([-1.,  0.,  3.])
    """

    mean: Vector
    sd: Vector
    residue: Vector = field(repr=False)  # the part of the mean that rounding drops from `mean`
    spread: Vector = field(repr=False)  # each column's sd, even if `sd` is all ones
    names: Names = field(default=None, repr=False)

    @property
    def offset(self) -> Vector:
        """mean / sd: what centring takes off each column, in the units of Z."""
        return self.mean / self.sd

    def __call__(self, X: ArrayLike) -> Matrix:
        """Z, shape (n, d). A table's columns are matched by name."""
        rows, _ = as_matrix(X, self.names)
        if rows.shape[1] != len(self.mean):
            hint = " A 1-D X is one feature: write a single row as [row]." * (np.ndim(X) == 1)
            raise ValueError(
                f"X has {rows.shape[1]} column(s) but the training rows had {len(self.mean)}.{hint}"
            )
        Z = rows - self.mean
        Z -= self.residue
        Z /= self.sd
        return Z


def standardise(X: ArrayLike) -> Scaler:
    """z = (x − mean) / sd: learn each column's mean and population sd from `X`, shape (n, d).

    >>> scaler = standardise([[1, 10], [3, 50]])
    >>> scaler.mean, scaler.sd
    (array([ 2., 30.]), array([ 1., 20.]))
    >>> scaler([[3, 10]])
    array([[ 1., -1.]])
    """
    rows, names = as_matrix(X)
    return centre(rows, scale=True, names=names)[1]


@np.errstate(invalid="ignore", over="ignore")
def centre(X: Array, *, scale: bool, names: Names = None) -> tuple[Array, Scaler]:
    """Z and its `Scaler`, for `X` of shape (..., n, d). Without `scale`, sd = 1."""
    n, d = X.shape[-2:]
    share = np.empty(n)
    share.fill(1 / n)
    mean = share.dot(X) if X.ndim == 2 else share @ X  # dot starts sooner, but is slow on a stack
    # NumPy is slow along short rows, so a narrow Z is stored column by column.
    Z = np.subtract(X, mean[..., None, :], order="F" if X.ndim == 2 and d < 24 else "K")
    sd = np.sqrt(mean_square(Z))
    residue = np.zeros(mean.shape)
    if not (largest(np.abs(mean) - 100.0 * sd) < -1e-138 and largest(sd) < 1e140):
        # Some column is far from zero, so its mean has lost digits that matter, or it is so
        # small or so large that its squares leave the range of a float.
        drift = share @ Z
        if not np.isfinite(drift).all():
            as_array(X if d > 1 or names else X[..., 0], "X", names)  # names any NaN or infinity
            raise ValueError("X holds numbers too large to subtract. Change their units.")
        Z -= drift[..., None, :]
        mean, residue = mean + drift, drift - ((mean + drift) - mean)
        size = np.maximum(Z.max(axis=-2), -Z.min(axis=-2))
        constant = size <= 4 * EPS * np.abs(mean)  # any spread is rounding, as in 0.1 + 0.2 ≠ 0.3
        Z *= ~constant[..., None, :]
        size[constant] = 1.0
        sd = np.where(constant, 1.0, size * np.sqrt(mean_square(Z / size[..., None, :])))
        if not scale and (extreme := (sd < 1e-140) | (sd > 1e140)).any():
            raise ValueError(
                f"X column {np.argwhere(extreme)[0, -1]} varies on a scale too extreme to square. "
                "Leave standardise=True, or change its units."
            )
    if not scale:
        return Z, Scaler(mean, np.ones(mean.shape), residue, sd, names)
    Z /= sd[..., None, :]
    return Z, Scaler(mean, sd, residue, sd, names)


def centre_target(y: Array) -> tuple[Array, Array]:
    """y_c = y − ȳ, and ȳ, of a checked `y`, shape (..., n)."""
    # Measuring from the first value leaves a constant y exactly zero, and keeps the digits of a y
    # that is far from zero.
    first = y.T[0]
    yc = y.T - first
    shift = yc.sum(0) / len(yc)
    return (yc - shift).T, (first + shift).T
