"""G = ZᵀZ/n, the Gram matrix: whole if it is small, or else only the part that is in use."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from shrinkage.inputs import Array, Matrix

type Index = NDArray[np.intp]

FEW = 256  # with no more features than this, all of G is formed whatever the penalty


def rough_pays(n: int, d: int) -> bool:
    """Whether forming G in single precision saves more than the passes that then correct a fit."""
    return 160 < d < n < 50 * d


class Gram:
    """The rows and columns of G, worked out only for the features that are asked for."""

    def __init__(self, Z: Matrix) -> None:
        self.Z = Z
        self.features = np.empty(0, dtype=np.intp)  # the feature in each slot
        self.slot = np.full(Z.shape[1], -1)  # the slot of each feature
        self.columns, self.G = np.empty((0, len(Z))), np.empty((0, 0))

    def block(self, rows: Index, columns: Index) -> Matrix:
        """G[rows][:, columns]. Every one of `rows` must be among `columns`."""
        self._admit(columns)
        return self.G.take(self.slot[rows], 0).take(self.slot[columns], 1)

    def times(self, w: Array) -> Array:
        """wG for weights of shape (..., d). If all that are in use have slots, Z is read once."""
        held = w.take(self.features, -1)
        if np.count_nonzero(held != 0) == np.count_nonzero(w != 0):
            fitted = held @ self.columns[: len(self.features)]
        else:
            fitted = w @ self.Z.T
        return fitted / len(self.Z) @ self.Z

    def _admit(self, wanted: Index) -> None:
        new = wanted[self.slot[wanted] < 0]
        if not new.size:
            return
        (n, d), old = self.Z.shape, len(self.features)
        if old > 2 * len(wanted) + n:  # most slots are stale: start again, to bound the memory
            self.slot[:], old, new = -1, 0, wanted
        k = old + len(new)
        if k > len(self.G):
            size = min(d, 2 * k + 32)
            columns, G = np.empty((size, n)), np.empty((size, size))
            columns[:old], G[:old, :old] = self.columns[:old], self.G[:old, :old]
            self.columns, self.G = columns, G
        self.slot[new] = np.arange(old, k)
        self.features = np.concatenate([self.features[:old], new])
        added = self.columns[old:k]
        added[:] = self.Z.take(new, 1).T if self.Z.flags.c_contiguous else self.Z.T[new]
        self.G[old:k, old:k] = added @ added.T / n
        self.G[old:k, :old] = added @ self.columns[:old].T / n
        self.G[:old, old:k] = self.G[old:k, :old].T


class WholeGram:
    """All of G at once: quicker than `Gram` when d is small or most features will be used."""

    def __init__(self, G: Matrix) -> None:
        self.G = G

    @classmethod
    def of(cls, Z: NDArray[np.floating]) -> Self:
        """ZᵀZ/n, with the products taken in the precision of `Z`."""
        G = Z.T.dot(Z).astype(float, copy=False)
        G /= float(len(Z))
        return cls(G)

    def times(self, w: Array) -> Array:
        """wG for weights of shape (..., d)."""
        if len(self.G) > FEW and w.ndim == 1:  # the time goes on reading G, and half of it will do
            from scipy.linalg.blas import dsymv

            return dsymv(1.0, self.G.T, w)
        return w.dot(self.G)

    def block(self, rows: Index, columns: Index) -> Matrix:
        """G[rows][:, columns]."""
        return self.G.take(rows, 0).take(columns, 1)
