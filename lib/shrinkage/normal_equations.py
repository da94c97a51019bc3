"""Ridge at one λ by Cholesky's method: the quickest route, where it keeps enough digits."""

import numpy as np

from shrinkage.cholesky import add_to_diagonal, lapack
from shrinkage.gram import WholeGram, rough_pays
from shrinkage.inputs import Matrix, Vector
from shrinkage.problem import Problem
from shrinkage.reductions import residual_pull
from shrinkage.spectrum import WORST_CONDITION


def solve_if_safe(problem: Problem, lam: float) -> Vector | None:
    """(ZᵀZ/n + λI)⁻¹Zᵀy_c/n, or None if that needs an SVD."""
    gram, (n, d) = problem.gram, problem.X.shape
    if d < n:
        system, right = gram.copy(), problem.covariance
    else:
        # The same w is Zᵀ(ZZᵀ/n + λI)⁻¹y_c/n, an n × n system. Adding a constant to ZZᵀ changes
        # nothing, as y_c sums to zero, but lifts the zero eigenvalue that centring leaves.
        system, right = gram + gram.trace() / n**2, problem.yc / n
    # The eigenvalues lie between λ and the trace, which often settles the matter at once.
    sure = add_to_diagonal(system, lam).trace() / WORST_CONDITION < lam
    norm = 0.0 if sure else np.abs(system).sum(axis=0).max()
    R, solution, failed = lapack().dposv(system.T, right, lower=True, overwrite_a=True)
    if failed:
        return None
    room = 1.0 if sure else lapack().dpocon(R, norm, uplo="L")[0]  # 1 / the condition number
    if room * WORST_CONDITION > 1:
        return solution if d < n else solution @ problem.Z
    # Columns that are far from zero may differ only by rounding, which the SVD can tell.
    if d < n and room * WORST_CONDITION**2 > 1 and np.abs(problem.scaler.offset).max() < 1e4:
        return _corrected(problem, R, lam, solution)
    return None


def solve_roughly_first(problem: Problem, lam: float) -> Vector | None:
    """The same weights on standardised Z, from ZᵀZ in single precision; None if that won't pay."""
    n, d = problem.X.shape
    # No eigenvalue is above d, so this λ outweighs the rounding in every direction.
    if problem.summarised or not rough_pays(n, d) or lam < 1e-5 * d:
        return None
    gram = WholeGram.of(problem.Z.astype(np.float32)).G
    problem.mean_variance = gram.trace() / d  # spares the certificate a pass over Z
    system = add_to_diagonal(gram, lam)
    R, w, failed = lapack().dposv(system.T, problem.covariance, lower=True, overwrite_a=True)
    return None if failed else _corrected(problem, R, lam, w)


def _corrected(problem: Problem, R: Matrix, lam: float, w: Vector) -> Vector | None:
    """Win back the digits that squaring Z lost, by solving again for what Z says is left over."""
    for _ in range(5):
        left = residual_pull(problem.Z, problem.yc, w) - lam * w
        step = lapack().dpotrs(R, left, lower=True)[0]
        w = w + step
        if np.abs(step).max() < 1e-10 * np.abs(w).max():
            return w
    return None
