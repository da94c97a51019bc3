"""Other libraries' routes to a path of weights on standardised Z.

Each minimises loss + alpha·(ratio·Σ|w| + (1 − ratio)·Σw²/2) for each of the falling `alphas`, where
the loss is half the mean squared error or, if `binary`, the mean log-loss. Each returns the
weights, shape (len(alphas), d), and the biases. A regression's y is already centred.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from shrinkage.inputs import Matrix, Vector

MANY = 1_000_000  # iterations: the tolerance or the clock must be what stops a peer


class Job(NamedTuple):
    Z: Matrix
    y: Vector
    alphas: Vector
    ratio: float
    binary: bool


Answer = tuple[Matrix, Any]


def sklearn_ridge(job: Job, solver: str) -> Answer:
    from sklearn.linear_model import ridge_regression

    Z, y, alphas, *_ = job
    targets = y if len(alphas) == 1 else np.tile(y[:, None], len(alphas))  # one factorisation
    return np.atleast_2d(ridge_regression(Z, targets, len(y) * alphas, solver=solver)), 0


def sklearn_descent(job: Job, tol: float) -> Answer:
    from sklearn.linear_model import enet_path

    found = enet_path(job.Z, job.y, l1_ratio=job.ratio, alphas=job.alphas, tol=tol, max_iter=MANY)
    return found[1].T, 0


def sklearn_lars(job: Job) -> Answer:
    from sklearn.linear_model import lars_path

    Z, y, alphas, *_ = job
    knots, _, W = lars_path(Z, y, Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=MANY)
    place = np.interp(-alphas, -knots, np.arange(len(knots)))
    before, part = place.astype(int), place % 1
    return (W[:, before] * (1 - part) + W[:, np.ceil(place).astype(int)] * part).T, 0


def sklearn_logistic(job: Job, tol: float, solver: str) -> Answer:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(
        l1_ratio=job.ratio, solver=solver, tol=tol, max_iter=MANY, warm_start=True, random_state=0
    )
    if solver == "liblinear":  # it charges the bias, unless the column of ones is made huge
        model.set_params(intercept_scaling=1e5)
    fits = []
    for alpha in job.alphas:
        model.alpha = len(job.y) * alpha
        model.fit(job.Z, job.y)
        fits.append(np.r_[model.coef_[0], model.intercept_])
    return np.array(fits)[:, :-1], np.array(fits)[:, -1]


def celer(job: Job, tol: float) -> Answer:
    from celer import celer_path

    Z, y, alphas, ratio, _ = job
    found = celer_path(Z, y, "lasso", alphas=alphas, l1_ratio=ratio, tol=tol, max_iter=200, prune=1)
    return found[1].T, 0


def skglm(job: Job, tol: float) -> Answer:
    from skglm.datafits import Logistic, Quadratic
    from skglm.penalties import L1_plus_L2
    from skglm.solvers import AndersonCD, ProxNewton

    Z, d = np.asfortranarray(job.Z), job.Z.shape[1]
    if not job.binary:
        solver = AndersonCD(max_iter=200, tol=tol, fit_intercept=False)
        return solver.path(Z, job.y, Quadratic(), L1_plus_L2(1.0, job.ratio), job.alphas)[1].T, 0
    solver, w, fits = ProxNewton(max_iter=200, tol=tol), np.zeros(d + 1), []
    for alpha in job.alphas:
        penalty = L1_plus_L2(alpha, job.ratio)
        w = solver.solve(Z, 2.0 * job.y - 1, Logistic(), penalty, w.copy(), Z @ w[:d] + w[d])[0]
        fits.append(w)
    return np.array(fits)[:, :d], np.array(fits)[:, d]


@cache
def compile_skglm() -> None:
    """Run skglm once on each loss, so that Numba compiles it."""
    Z = np.random.default_rng(0).normal(size=(50, 20)).cumsum(axis=1)
    for binary in (False, True):
        skglm(Job(Z, (Z[:, 9] > 0).astype(float), np.array([0.1, 0.01]), 0.5, binary), tol=1e-8)


def glum(job: Job, tol: float) -> Answer:
    from glum import GeneralizedLinearRegressor

    model = GeneralizedLinearRegressor(
        family="binomial" if job.binary else "normal",
        alpha=job.alphas.tolist(),
        alpha_search=True,
        l1_ratio=job.ratio,
        gradient_tol=tol,
        max_iter=1000,
    ).fit(job.Z, job.y)
    return model.coef_path_, model.intercept_path_


def adelie(job: Job, tol: float) -> Answer:
    from adelie import glm, grpnet

    y = np.array(job.y, dtype=float)
    state = grpnet(
        np.asfortranarray(job.Z),
        glm.binomial(y) if job.binary else glm.gaussian(y),
        alpha=job.ratio,
        lmda_path=job.alphas,
        tol=tol,
        irls_tol=tol,
        max_iters=MANY,
        early_exit=False,
        progress_bar=False,
    )
    return state.betas.toarray(), state.intercepts


def solvers(share: float, binary: bool) -> dict[str, Callable[..., Answer]]:
    """The routes that can fit this model, those that are usually fastest first."""
    found: dict[str, Callable[..., Answer]] = {}
    if binary:
        names = ["newton-cd-gram", "newton-cd"]
        if share:
            names = [*names, "liblinear", "saga"]
        else:
            names = ["lbfgs", "newton-cholesky", "newton-cg", *names]
        found = {f"scikit-learn: {name}": partial(sklearn_logistic, solver=name) for name in names}
        return found | {"glum": glum, "adelie": adelie, "skglm": skglm}
    if share == 0:
        found = {
            f"scikit-learn: {name}": partial(sklearn_ridge, solver=name)
            for name in ("cholesky", "svd")
        }
        return found | {"glum": glum, "adelie": adelie}
    if share == 1:
        found["scikit-learn: LARS"] = sklearn_lars
    found["scikit-learn: coordinate descent"] = sklearn_descent
    return found | {"adelie": adelie, "celer": celer, "skglm": skglm, "glum": glum}
