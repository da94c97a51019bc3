"""Logistic regression: minimise the mean log-loss + l1·Σ|w| + l2·Σw², with p = sigmoid(b + Zw)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.cholesky import lapack
from shrinkage.inputs import Matrix, Vector, as_grid, as_penalty
from shrinkage.newton import Newton
from shrinkage.optimality import LARGEST_GAP, certify
from shrinkage.penalties import as_share, default_grid
from shrinkage.problem import Problem, prepare
from shrinkage.reductions import mean_square
from shrinkage.results import Fit, Path
from shrinkage.spectrum import decompose


def logistic(
    X: ArrayLike, y: ArrayLike, l1: float = 0.0, l2: float = 0.0, *, standardise: bool = True
) -> Fit:
    """Minimise −mean(y·log p + (1 − y)·log(1 − p)) + l1·Σ|w| + l2·Σw².

    Here p = 1 / (1 + exp(−b − Zw)). `X` has shape (n, d), or (n,) for one feature; `y`, shape (n,),
    holds two classes. The fit's `predict` gives P(y = 1), the probability of the larger label: 1,
    or True. If a plane separates the classes and there is no penalty, no optimum exists, and the
    error says so.

    >>> logistic([1, 2, 3, 4], [0, 0, 1, 1], l2=0.1).predict([1, 2.5, 4]).round(2)
    array([0.19, 0.5 , 0.81])
    >>> logistic([1, 2, 3, 4], [0, 0, 1, 1])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    shrinkage.results.ConvergenceError: The classes are separable...
    """
    l1, l2 = as_penalty(l1, "l1"), as_penalty(l2, "l2")
    problem = prepare(X, y, standardise=standardise, classifier=True)
    W, bias, gap = _solve(problem, np.array([l1]), np.array([l2]))
    return problem.fit(W[0], l1=l1, l2=l2, bias=bias[0], gap=gap[0])


def logistic_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    l1_share: float = 0.0,
    standardise: bool = True,
) -> Path:
    """Logistic regression with l1 = λ·l1_share and l2 = λ·(1 − l1_share), for each λ in `lams`.

    Without `lams`, 100 log-spaced penalties fall from one that leaves no weight (with L2 alone,
    almost none) to a weak one.

    >>> x, y = [1, 2, 3, 4], [0, 0, 1, 1]
    >>> logistic_path(x, y, [0.5, 0.1], l1_share=1).weights.round(2)
    array([[0.  ],
           [2.11]])
    """
    share, grid = as_share(l1_share), None if lams is None else as_grid(lams)
    problem = prepare(X, y, standardise=standardise, classifier=True)
    if grid is None:
        Z, n = problem.Z, len(problem.Z)
        l1_max = np.abs(problem.yc @ Z).max() / n
        grid = default_grid(l1_max, share, mean_square(Z), n)
    l1, l2 = grid * share, grid * (1 - share)
    W, bias, gap = _solve(problem, l1, l2)
    return problem.path(grid, W, l1=l1, l2=l2, bias=bias, gap=gap)


def _solve(problem: Problem, l1: Vector, l2: Vector) -> tuple[Matrix, Vector, Vector]:
    """Certified weights, biases and gaps. Each fit starts from that at the next larger penalty."""
    Z, y, (n, d) = problem.Z, problem.y, problem.Z.shape
    W, bias, gap = np.zeros((len(l1), d)), np.zeros(len(l1)), np.zeros(len(l1))
    newton = Newton(Z, y, problem.scaler.spread / problem.scaler.sd, smooth=d < n and not l1.any())
    faint = l2 <= 1e-9 * newton.norm.dot(newton.norm)
    order, turned = np.lexsort((-l2, -l1)).tolist(), (l1 == 0) & (faint | (d >= n))
    for k in order[: len(order) - np.count_nonzero(turned)]:
        gap[k] = newton.minimise(l1.item(k), l2.item(k))
        W[k], bias[k] = newton.w, newton.bias
    if turned.any():
        quick = Z.any() and not faint[turned].any()
        features, turn_back = _by_cholesky(Z) if quick else _by_svd(problem)
        small = Newton(features, y, np.sqrt(mean_square(features)), smooth=True)
        for k in order[-np.count_nonzero(turned) :]:
            if small.minimise(0.0, l2.item(k)) == np.inf:
                gap[k] = np.inf
                break
            W[k], bias[k] = turn_back(small.w), small.bias
            newton.move_to(W[k], bias[k])
            gap[k] = newton.gap(0.0, l2.item(k))[1]
            if gap[k] > LARGEST_GAP and not faint[k]:  # a small raw column was lost in the turn
                gap[k] = newton.minimise(0.0, l2.item(k))
                W[k], bias[k] = newton.w, newton.bias
    certify(gap, l1, l2)
    return W, bias, gap


# Without l1, the weights lie in the directions in which Z varies, and there are fewer than n.
# Turning the axes onto those leaves Σw² as it is. It is quicker if d > n, and with no penalty it
# picks the smallest Σw². Each function gives the turned features, and how to turn weights back.


def _by_svd(problem: Problem) -> tuple[Matrix, Callable[[Vector], Vector]]:
    """Z·V, from Z = U·S·Vᵀ. It keeps directions in which Z varies very little."""
    Z = problem.Z
    spectrum = decompose(Z, problem.scaler.offset, 0.0)
    kept = spectrum.e > 0
    U, length = spectrum.left()[:, kept], np.sqrt(len(Z) * spectrum.e[kept])
    V = Z.T @ (U / length) if spectrum.V is None else spectrum.V[:, kept]
    return U * length, V.dot


def _by_cholesky(Z: Matrix) -> tuple[Matrix, Callable[[Vector], Vector]]:
    """L, from ZZᵀ = LLᵀ. It is quicker, and what it loses is far smaller than l2."""
    R, order, rank, _ = lapack().dpstrf(Z @ Z.T)
    R, place = np.triu(R[:rank]), np.argsort(order)

    def turn_back(a: Vector) -> Vector:
        rows = np.zeros(len(Z))
        rows[:rank] = lapack().dtrtrs(R[:, :rank], a)[0]
        return rows[place] @ Z

    return R.T[place], turn_back
