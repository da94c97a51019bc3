"""The lasso and the elastic net: minimise mean((y − b − Zw)²) + l1·Σ|w| + l2·Σw²."""

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.inputs import as_grid, as_penalty
from shrinkage.penalties import as_share, default_grid
from shrinkage.problem import prepare
from shrinkage.results import Fit, Path
from shrinkage.ridge_regression import ridge, ridge_path
from shrinkage.sparse_solver import SparseSolver


def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, standardise: bool = True) -> Fit:
    """Minimise mean((y − b − Zw)²) + λ·Σ|w|.

    `X` has shape (n, d), or (n,) for one feature; `y` has shape (n,). Z is `X` standardised, or
    only centred if `standardise` is off. A feature that is dropped has a weight of exactly zero.
    Copies of a column can split their weight in many equally good ways, and this returns one of
    them; the elastic net splits it evenly. λ = 0 is least squares, as `ridge` gives it.

    >>> lasso([1, 2, 3, 4], [2, 3, 5, 6], 0.5, standardise=False)
    Fit(l1=0.5, intercept=1, coef=[1.2])
    >>> lasso([1, 2, 3, 4], [2, 3, 5, 6], 3.5, standardise=False).weights
    array([0.])
    """
    return elastic_net(X, y, as_penalty(lam), 0.0, standardise=standardise)


def elastic_net(
    X: ArrayLike, y: ArrayLike, l1: float, l2: float, *, standardise: bool = True
) -> Fit:
    """Minimise mean((y − b − Zw)²) + l1·Σ|w| + l2·Σw².

    `X` has shape (n, d), or (n,) for one feature; `y` has shape (n,). `l2=0` is the lasso, and
    `l1=0` is ridge.

    >>> elastic_net([1, 2, 3, 4], [2, 3, 5, 6], 0.5, 0.75, standardise=False)
    Fit(l1=0.5, l2=0.75, intercept=2.125, coef=[0.75])
    """
    l1, l2 = as_penalty(l1, "l1"), as_penalty(l2, "l2")
    if l1 == 0:
        return ridge(X, y, l2, standardise=standardise)
    problem = prepare(X, y, standardise=standardise, summarise=True)
    # Standardised features are sure to be within the range of single precision.
    w, gap = SparseSolver(problem, l1, rough=standardise).solve_one(l1, l2)
    return problem.fit(w, l1=l1, l2=l2, gap=gap)


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, *, standardise: bool = True
) -> Path:
    """w(λ), which minimises mean((y − b − Zw)²) + λ·Σ|w|, for each λ in `lams`.

    Without `lams`, 100 log-spaced penalties fall from λₘₐₓ to λₘₐₓ/10,000, or to λₘₐₓ/100 if
    there are no more rows than features.

    >>> x, y = [1, 2, 3, 4], [2, 3, 5, 6]
    >>> lasso_path(x, y, [0, 0.5, 4], standardise=False).coef.ravel()
    array([1.4, 1.2, 0. ])
    """
    return elastic_net_path(X, y, lams, l1_share=1.0, standardise=standardise)


def elastic_net_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    l1_share: float = 0.5,
    standardise: bool = True,
) -> Path:
    """The elastic net with l1 = λ·l1_share and l2 = λ·(1 − l1_share), for each λ in `lams`.

    Without `lams`, 100 log-spaced penalties fall from the least that zeroes every weight to one
    at which both penalties are weak.

    >>> x, y = [1, 2, 3, 4], [2, 3, 5, 6]
    >>> elastic_net_path(x, y, [1.25], l1_share=0.4, standardise=False)[0]
    Fit(l1=0.5, l2=0.75, intercept=2.125, coef=[0.75])
    """
    share = as_share(l1_share)
    if share == 0:
        return ridge_path(X, y, lams, standardise=standardise)
    grid = None if lams is None else as_grid(lams)
    problem = prepare(X, y, standardise=standardise, summarise=True)
    solver = SparseSolver(problem, 0.0 if grid is None else float(grid.min()) * share)
    if grid is None:
        grid = default_grid(solver.l1_max, share, solver.quadratic.variance, len(problem.X))
    l1, l2 = grid * share, grid * (1 - share)
    W, gap = solver.solve(l1, l2)
    return problem.path(grid, W, l1=l1, l2=l2, gap=gap)


def lasso_knots(X: ArrayLike, y: ArrayLike, *, standardise: bool = True) -> Path:
    """w(λ) at each λ where a feature enters or leaves the lasso, from λₘₐₓ down to 0.

    Between two knots the weights follow straight lines, so this is the whole path, exactly. Its
    end is a least-squares fit: where there are many, one with the smallest Σ|w|.

    >>> knots = lasso_knots([[1, 1], [1, -1], [-1, 1], [-1, -1]], [3, 1, -1, -3])
    >>> knots.lams
    array([4., 2., 0.])
    >>> knots.weights
    array([[0., 0.],
           [1., 0.],
           [2., 1.]])
    """
    problem = prepare(X, y, standardise=standardise, summarise=True)
    lams, W, gap = SparseSolver(problem, 0.0).knots()
    return problem.path(lams, W, l1=lams, gap=gap)


def lambda_max(X: ArrayLike, y: ArrayLike, *, standardise: bool = True) -> float:
    """λₘₐₓ = 2·max|Zᵀ(y − ȳ)|/n: the least λ at which the lasso sets every weight to zero.

    >>> lambda_max([1, 2, 3, 4], [2, 3, 5, 6], standardise=False)
    3.5
    """
    return SparseSolver(prepare(X, y, standardise=standardise, summarise=True), np.inf).l1_max
