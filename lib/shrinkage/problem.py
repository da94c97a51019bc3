"""The way into and out of every linear solver.

problem = prepare(X, y, standardise=standardise)    # check, centre and scale
w = ...                                             # solve on problem.Z and problem.yc
return problem.fit(w, l1=lam, gap=gap)              # or problem.path(lams, W, ...)
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.inputs import Matrix, Vector, as_labels, as_matrix, as_target
from shrinkage.moments import moments, worthwhile
from shrinkage.reductions import mean_square
from shrinkage.results import Fit, Path
from shrinkage.scaling import Scaler, centre, centre_target
from shrinkage.spectrum import smaller_gram


@dataclass(eq=False)
class Problem:
    """Centred features `Z`, shape (n, d), the target `y`, and `yc` = y − `y_mean`, shape (n,).

    A constant column of X is exactly zero in `Z`. Because `Z` is centred, the best bias under
    squared error is `y_mean` whatever the weights, so only a classifier passes a `bias` back.
    """

    X: Matrix  # the raw features, which may be the caller's own array
    y: Vector
    yc: Vector
    y_mean: float
    scaler: Scaler
    classifier: bool
    summarised: bool = False  # `gram` and `covariance` are at hand, and `Z` is not yet

    @cached_property
    def Z(self) -> Matrix:
        """The centred features, shape (n, d)."""
        return self.scaler(self.X)

    @cached_property
    def gram(self) -> Matrix:
        """ZᵀZ/n if d < n, else ZZᵀ/n."""
        return smaller_gram(self.Z)

    @cached_property
    def covariance(self) -> Vector:
        """Zᵀy_c/n, shape (d,)."""
        return self.yc @ self.Z / len(self.Z)

    @cached_property
    def mean_variance(self) -> float:
        """The mean of the diagonal of ZᵀZ/n."""
        return float(mean_square(self.Z).mean())

    def fit(
        self,
        weights: Vector,
        *,
        gap: float,
        l1: float = 0.0,
        l2: float = 0.0,
        bias: float | None = None,
    ) -> Fit:
        """The `Fit` with these weights on `Z`, shape (d,)."""
        bias = self.y_mean if bias is None else float(bias)
        return Fit(weights, bias, self.scaler, float(l1), float(l2), float(gap), self.classifier)

    def path(
        self,
        lams: Vector,
        weights: Matrix,
        *,
        gap: Vector,
        l1: Vector | float = 0.0,
        l2: Vector | float = 0.0,
        bias: Vector | None = None,
    ) -> Path:
        """The `Path` with these weights on `Z`, shape (len(lams), d)."""
        zero = np.zeros(len(lams))
        bias = zero + self.y_mean if bias is None else bias
        return Path(lams, weights, bias, self.scaler, zero + l1, zero + l2, gap, self.classifier)


def prepare(
    X: ArrayLike,
    y: ArrayLike,
    *,
    standardise: bool = True,
    classifier: bool = False,
    summarise: bool = False,
) -> Problem:
    """Check `X` and `y`, centre the features and, if asked, divide each by its sd.

    For a `classifier`, `y` must hold two classes and comes back as 0 and 1. `summarise`
    says that the caller wants ZᵀZ and seldom Z itself, which a tall problem then leaves unmade.
    """
    rows, names = as_matrix(X, finite=False)  # `centre` finds a NaN without a pass of its own
    n, d = rows.shape
    target = as_labels(y, n) if classifier else as_target(y, n)
    yc, y_mean = centre_target(target)
    tall = summarise and worthwhile(n, d)
    if tall and (found := moments(rows, yc, scale=standardise, names=names)):
        problem = Problem(rows, target, yc, float(y_mean), found[0], classifier, summarised=True)
        problem.gram, problem.covariance = found[1:]
    else:
        Z, scaler = centre(rows, scale=standardise, names=names)
        problem = Problem(rows, target, yc, float(y_mean), scaler, classifier)
        problem.Z = Z
    return problem
