"""Ridge: minimise mean((y − b − Zw)²) + λ·Σw², that is, solve (ZᵀZ/n + λI)w = Zᵀy_c/n."""

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.inputs import Array, Matrix, Vector, as_grid, as_matrix, as_penalty
from shrinkage.normal_equations import solve_if_safe, solve_roughly_first
from shrinkage.problem import Problem, prepare
from shrinkage.reductions import largest, residual_pull
from shrinkage.refinement import refine
from shrinkage.results import ConvergenceError, Fit, Path
from shrinkage.scaling import centre
from shrinkage.spectrum import Spectrum, decompose


def ridge(X: ArrayLike, y: ArrayLike, lam: float, *, standardise: bool = True) -> Fit:
    """Minimise mean((y − b − Zw)²) + λ·Σw².

    `X` has shape (n, d), or (n,) for one feature; `y` has shape (n,), and its rows are paired with
    those of `X` by position. Z is `X` standardised, or only centred if `standardise` is off. λ = 0
    is least squares; where many weights fit equally well, it gives those with the smallest Σw².

    >>> ridge([1, 2, 3, 4], [2, 3, 5, 6], 0.5, standardise=False)
    Fit(l2=0.5, intercept=1.5, coef=[1])
    """
    lam = as_penalty(lam)
    problem = prepare(X, y, standardise=standardise, summarise=True)
    lams = np.array([lam])
    # Standardised features are sure to be within the range of single precision.
    if standardise and (w := solve_roughly_first(problem, lam)) is not None:
        return problem.fit(w, l2=lam, gap=certify(problem, w[None], lams, None)[0])
    w, gram = solve_if_safe(problem, lam), problem.gram
    if w is None:
        return path_from(problem, decompose(problem.Z, problem.scaler.offset, lam, gram), lams)[0]
    return problem.fit(w, l2=lam, gap=certify(problem, w[None], lams, gram)[0])


def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, *, standardise: bool = True
) -> Path:
    """w(λ) = V·diag(1 / (e + λ))·VᵀZᵀ(y − ȳ)/n for each λ in `lams`, from one factorisation.

    e and V are the eigenvalues and eigenvectors of ZᵀZ/n. Without `lams`, 100 penalties run from
    one that leaves almost no weight down to one that is almost least squares.

    >>> x, y = [1, 2, 3, 4], [2, 3, 5, 6]
    >>> ridge_path(x, y, [0, 0.5, 1.25], standardise=False).coef.ravel()
    array([1.4, 1. , 0.7])
    """
    grid = None if lams is None else as_grid(lams)
    problem = prepare(X, y, standardise=standardise)
    spectrum = decompose(problem.Z, problem.scaler.offset, 0.0 if grid is None else grid.min())
    return path_from(problem, spectrum, default_grid(spectrum) if grid is None else grid)


def shrinkage_factors(X: ArrayLike, lams: ArrayLike, *, standardise: bool = True) -> Array:
    """e / (e + λ): the share of the least-squares weight that ridge keeps in each direction.

    e are the eigenvalues of ZᵀZ/n, largest first; there are k = min(n − 1, d) of them. The shape
    is (k,) for one λ and (len(lams), k) for several. A direction with e = 0 keeps nothing.

    >>> shrinkage_factors([1, 2, 3, 4], 1.25, standardise=False)
    array([0.5])
    """
    grid = as_grid(lams)
    Z, scaler = centre(as_matrix(X)[0], scale=standardise)
    spectrum = decompose(Z, scaler.offset, grid.min())
    factors = (spectrum.e * spectrum.inverse(grid))[:, : len(Z) - 1]
    return factors if np.ndim(lams) else factors[0]


def degrees_of_freedom(X: ArrayLike, lams: ArrayLike, *, standardise: bool = True) -> Array:
    """df(λ) = Σ e / (e + λ): how many weights ridge in effect fits. The bias is not counted.

    One number for one λ; shape (len(lams),) for several.

    >>> degrees_of_freedom([[1, 1], [1, -1], [-1, 1], [-1, -1]], [0, 1, 3])
    array([2. , 1. , 0.5])
    """
    return shrinkage_factors(X, lams, standardise=standardise).sum(axis=-1)


def default_grid(spectrum: Spectrum) -> Vector:
    """Penalties from where every shrinkage factor is below 0.001 to where all are above 0.999."""
    e = spectrum.e[spectrum.e > 0] if spectrum.e.any() else np.ones(1)
    return np.logspace(np.log10(e.max()) + 3, np.log10(e.min()) - 3, 100)


def path_from(problem: Problem, spectrum: Spectrum, lams: Vector) -> Path:
    """The certified ridge fits of a problem that is already factorised."""
    W = spectrum.weights(problem.yc, lams)
    n, d = problem.Z.shape
    if d < n and spectrum.gram is None and not lams.all() and spectrum.e.all():
        W[lams == 0] = refine(problem, spectrum, W[lams.argmin()])
    return problem.path(lams, W, l2=lams, gap=certify(problem, W, lams, spectrum.gram))


def optimality_gap(problem: Problem, W: Matrix, lams: Vector, gram: Matrix | None) -> Vector:
    """max |ZᵀZw/n − Zᵀy_c/n + λw| for each row w of `W`, relative to the terms that cancel.

    `gram` is `smaller_gram(Z)`, if it has been formed.
    """
    yc, (n, d) = problem.yc, problem.X.shape
    if gram is not None and d < n:
        pull = problem.covariance - W @ gram
    else:
        pull = residual_pull(problem.Z, yc, W)
    spread = problem.mean_variance if gram is None else gram.trace() / d
    pull -= lams[:, None] * W
    scale = np.sqrt(spread) * largest(np.abs(yc)) + np.abs(W) @ np.full(d, spread)
    return np.abs(pull, out=pull).max(axis=1) / np.where(scale > 0, scale, 1.0)


def certify(problem: Problem, W: Matrix, lams: Vector, gram: Matrix | None) -> Vector:
    """The optimality gaps, if all are small enough to be rounding."""
    gap = optimality_gap(problem, W, lams, gram)
    if not largest(gap) < 1e-7:
        raise ConvergenceError(
            f"Ridge did not reach its optimum at lam = {lams[gap.argmax()]:g}. "
            "Bring X and y to a more ordinary scale, or use a larger penalty."
        )
    return gap
