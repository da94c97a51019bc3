"""Z/√n = U·diag(√e)·Vᵀ: the one factorisation behind ridge at every λ.

`e` are the eigenvalues of ZᵀZ/n. Everything here also takes a stack of problems, (..., n, d).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shrinkage.inputs import EPS, Array, Vector

# A Gram matrix squares the condition number. Up to this one, it still leaves ten good digits.
WORST_CONDITION = 1e6
SMALL = 200  # with fewer entries than this, an SVD costs no more than trying to avoid it


@dataclass(frozen=True, eq=False)
class Spectrum:
    """`e`, shape (..., k), largest first; `U`, shape (..., n, k); `V`, shape (..., d, k).

    A Gram matrix gives only one of U and V; the other is None. A direction in which Z does not
    vary has e = 0 and takes no weight. `gram` is the Gram matrix, if they came from one.
    """

    Z: Array
    e: Array
    U: Array | None = None
    V: Array | None = None
    gram: Array | None = None

    def inverse(self, lams: Vector) -> Array:
        """1 / (e + λ), shape (..., len(lams), k), and 0 where e = 0."""
        return 1 / (np.where(self.e > 0, self.e, np.inf)[..., None, :] + lams[:, None])

    def weights(self, yc: Array, lams: Vector) -> Array:
        """w = V·diag(1 / (e + λ))·VᵀZᵀy_c/n, shape (..., len(lams), d)."""
        Z, U, V, n = self.Z, self.U, self.V, self.Z.shape[-2]
        y, inverse = yc[..., None, :], self.inverse(lams)
        if V is None:
            return ((y @ self.left() / n * inverse) @ self.left().mT) @ Z
        along = y @ Z @ V / n if U is None else y @ U * np.sqrt(self.e / n)[..., None, :]
        return (along * inverse) @ V.mT

    def left(self) -> Array:
        """U, worked out as ZV/√(n·e) if only V is known."""
        if self.U is not None:
            return self.U
        return self.Z @ (self.V / np.sqrt(self.Z.shape[-2] * self.e)[..., None, :])


def smaller_gram(Z: Array) -> Array:
    """ZᵀZ/n if d < n, else ZZᵀ/n. The two have the same non-zero eigenvalues."""
    n, d = Z.shape[-2:]
    return (Z.mT @ Z if d < n else Z @ Z.mT) / n


def decompose(Z: Array, offset: Array, least: float, gram: Array | None = None) -> Spectrum:
    """The spectrum of centred `Z`, good for every λ ≥ `least`, by the cheapest safe route.

    `offset`, shape (..., d), is the mean that was taken off each column, in the units of Z.
    `gram` is `smaller_gram(Z)`, if the caller has it already.
    """
    if least == 0 and Z.size < SMALL:
        return decompose_by_svd(Z, offset)
    spectrum, safe = decompose_by_gram(Z, least, smaller_gram(Z) if gram is None else gram)
    return spectrum if safe.all() else decompose_by_svd(Z, offset)


def decompose_by_gram(Z: Array, least: float, gram: Array) -> tuple[Spectrum, NDArray[np.bool_]]:
    """The spectrum of centred `Z`, and whether it is good for λ ≥ `least`, shape (...)."""
    n, d = Z.shape[-2:]
    if d < n:
        e, V = np.linalg.eigh(gram)
        e, U, V = e[..., ::-1], None, V[..., ::-1].copy()
        V *= gram.diagonal(axis1=-2, axis2=-1)[..., None] > 0  # a constant column takes no weight
    else:
        # Centring leaves ZZᵀ a zero eigenvalue along (1, …, 1). Push it below the rest; drop it.
        e, U = np.linalg.eigh(gram - gram.trace(axis1=-2, axis2=-1)[..., None, None] / n**2)
        e, U, V = e[..., :0:-1], U[..., :0:-1].copy(), None
    top, bottom = e[..., :1], e[..., -1:]
    safe = ((top > 0) & (top / WORST_CONDITION < bottom + least)).any(axis=-1)
    return Spectrum(Z, np.maximum(e, EPS * top), U, V, gram), safe


def decompose_by_svd(Z: Array, offset: Array) -> Spectrum:
    """The spectrum of centred `Z`, good down to λ = 0 on a singular design."""
    n, d = Z.shape[-2:]
    norm = np.sqrt(np.einsum("...ij,...ij->...j", Z, Z))
    varies = norm > 0
    largest = norm.max(axis=-1, keepdims=True)
    # The SVD would lose a small raw column in the rounding of a large one, so even them out.
    uneven = (varies & (10 * norm < largest)).any()
    unit = np.where(varies, norm, 1.0) if uneven else np.ones(norm.shape)
    even = Z / unit[..., None, :] if uneven else Z
    U, s, Vt = np.linalg.svd(even, full_matrices=False)
    V = Vt.mT * varies[..., None]

    # A direction is empty if rounding explains it: the SVD's own, or that of the raw numbers,
    # which is what keeps a temperature in kelvin from being an exact copy of one in Celsius.
    raw = (np.abs(offset / unit)[..., None, :] @ np.abs(V))[..., 0, :]
    s[s <= EPS * (max(n, d) * s[..., :1] + np.sqrt(n) * raw)] = 0.0
    s[..., n - 1 :] = 0.0
    if uneven:
        for at in np.ndindex(s.shape[:-1]):
            _restore_units(U[at], s[at], V[at], unit[at])
    U *= s[..., None, :] > 0
    return Spectrum(Z, s**2 / n, U, V)


def _restore_units(U: Array, s: Vector, V: Array, unit: Vector) -> None:
    """Turn the SVD of Z / unit into that of Z, in place.

    Jacobi's method keeps its relative accuracy however unevenly the rows are scaled.
    """
    from scipy.linalg.lapack import dgejsv

    kept = s > 0
    scaled = unit[:, None] * V[:, kept] * s[kept]
    values, V[:, kept], turn, work, _, _ = dgejsv(scaled, joba=2, jobr=0, jobt=0, jobp=0)
    s[kept] = values * work[0] / work[1]
    U[:, kept] = U[:, kept] @ turn
