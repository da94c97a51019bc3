"""The linear-model workloads, and the small functions around them."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import shrinkage as sh
from benchmarks import designs
from benchmarks.jobs import Design, scaled, workload
from benchmarks.workload import Workload
from shrinkage.inputs import Array, Matrix, Vector

RIDGE = ["ridge fit", "ridge path", "ridge leave-one-out"]
SPARSE = ["lasso fit", "lasso path", "elastic net fit", "elastic net path"]
LOGISTIC = ["logistic L2 fit", "logistic L1 fit", "logistic L2 path", "logistic L1 path"]


def on(
    group: str, label: str, design: Design, jobs: list[str], table: bool = False
) -> Iterator[Workload]:
    for job in jobs:
        model, _, kind = job.rpartition(" ")
        yield workload(group, model, kind, label, design, table)


def random(
    group: str, n: int, d: int, jobs: list[str], table: bool = False, **how: Any
) -> Iterator[Workload]:
    design = partial(designs.correlated, n, d, binary="logistic" in jobs[0], **how)
    return on(group, f"{n:,} × {d:,}", design, jobs, table)


def draws(count: int, n: int, d: int, shared: bool) -> tuple[Array, Matrix, Vector]:
    rng = np.random.default_rng(0)
    X = (
        sh.datasets.dozen_features(sh.datasets.dozen()[0])
        if shared
        else rng.normal(size=(count, n, d))
    )
    return X, X[..., 0] + rng.normal(size=(count, n)), np.logspace(1, -6, 8)


def ridge_draws(X: Array, y: Matrix, lams: Vector, solver: str) -> Array:
    """One call for each draw or, if the draws share X, one for each λ."""
    from sklearn.linear_model import ridge_regression

    n, yc = y.shape[1], y - y.mean(axis=1, keepdims=True)
    solve = partial(ridge_regression, solver=solver)
    if X.ndim == 2:
        Z = scaled(X)[0]
        return np.stack([solve(Z, yc.T, n * lam) for lam in lams], axis=1)
    targets = yc[..., None].repeat(len(lams), axis=-1)
    return np.array([solve(scaled(x)[0], t, n * lams) for x, t in zip(X, targets, strict=True)])


def batch(count: int, n: int, d: int, shared: bool = False) -> Workload:
    return Workload(
        "Lesson size",
        f"ridge batch, {count:,} draws of {'y on ' * shared}{n} × {d}, 8 penalties",
        partial(draws, count, n, d, shared),
        lambda X, y, lams: sh.ridge_batch(X, y, lams).weights,
        {f"scikit-learn: {s}": partial(ridge_draws, solver=s) for s in ("cholesky", "svd")},
    )


def lars_knots(X: Matrix, y: Vector) -> Matrix:
    from sklearn.linear_model import lars_path

    return lars_path(scaled(X)[0], y - y.mean(), Gram="auto", method="lasso")[2].T


def sklearn_call(module: str, name: str) -> Any:
    return getattr(__import__(f"sklearn.{module}", fromlist=[name]), name)


def start_python(module: str) -> float:
    return subprocess.run([sys.executable, "-c", f"import {module}"], check=True).returncode


def small_functions() -> Iterator[Workload]:
    other = partial(Workload, "Other functions")
    yield other(
        "import, with Python's own start",
        tuple,
        partial(start_python, "shrinkage"),
        {"scikit-learn: linear_model": partial(start_python, "sklearn.linear_model")},
    )
    yield other(
        "standardise, diabetes",
        designs.diabetes,
        lambda X, y: sh.standardise(X)(X),
        {"scikit-learn": lambda X, y: sklearn_call("preprocessing", "scale")(X)},
    )
    powers = partial(sklearn_call, "preprocessing", "PolynomialFeatures")
    yield other(
        "polynomial, 12 rows to degree 9",
        sh.datasets.dozen,
        lambda x, y: sh.polynomial(x, 9),
        {"scikit-learn": lambda x, y: powers()(9, include_bias=False).fit_transform(x[:, None])},
    )
    yield other(
        "mse, 12 rows",
        sh.datasets.dozen,
        sh.mse,
        {"scikit-learn": lambda x, y: sklearn_call("metrics", "mean_squared_error")(x, y)},
    )
    for name, call in {
        "gradient descent, 20,000 steps on the dozen": lambda X, y: (
            sh.gradient_descent(X, y, 0.01, rate=0.1, steps=20_000).fit.weights
        ),
        "degrees of freedom, the dozen": lambda X, y: sh.degrees_of_freedom(
            X, np.logspace(-6, 2, 100)
        ),
        "ridge leave-one-out on its own grid, the dozen": lambda X, y: sh.ridge_loo(X, y).error,
        "lasso 10-fold on its own grid, the dozen": lambda X, y: (
            sh.cross_validate(sh.lasso_path, X, y).error
        ),
    }.items():
        yield other(name, designs.dozen, call)


lesson = partial(on, "Lesson size")
large, untuned = partial(random, "Large"), partial(random, "Untuned shapes")
FOLDS = ["ridge 10-fold", "lasso 10-fold", "elastic net 10-fold"]

WORKLOADS = [
    *lesson("the dozen", designs.dozen, ["least squares fit", *RIDGE, *SPARSE[:3]]),
    *lesson("diabetes", designs.diabetes, [*RIDGE, *SPARSE, *FOLDS]),
    *lesson("diabetes", designs.diabetes, ["ridge fit", "lasso path"], table=True),
    *lesson("442 × 64 quadratic", designs.diabetes_quadratic, ["lasso path", "elastic net path"]),
    *lesson("breast cancer", designs.breast_cancer, [*LOGISTIC, "logistic L2 10-fold"]),
    Workload(
        "Lesson size",
        "lasso knots, diabetes",
        designs.diabetes,
        lambda X, y: sh.lasso_knots(X, y).weights,
        {"scikit-learn: LARS": lars_knots},
    ),
    batch(2000, 12, 9, shared=True),
    batch(1000, 12, 9),
    batch(200, 40, 40),
    *large(20_000, 200, [*RIDGE, *SPARSE[:2], "elastic net path", "lasso 10-fold"]),
    *large(20_000, 200, ["ridge fit"], table=True),
    *large(200, 5_000, [*RIDGE, *SPARSE[:2], "elastic net path"]),
    *large(1_000, 4_000, SPARSE[:2], effects=200),
    *large(3_000, 1_000, SPARSE, effects=200),
    *large(2_400, 520, ["ridge fit", "elastic net path"], effects=120, rho=0.6),
    *large(800, 450, ["lasso fit", "elastic net fit"], effects=200),
    *large(5_000, 200, LOGISTIC[:2]),
    *large(3_100, 110, LOGISTIC[:1], rho=0.4),
    *large(4_400, 380, LOGISTIC[:1]),
    *large(3_000, 400, ["logistic L2 path"], rho=0.3),
    *on(
        "Large",
        "5,000 × 200 uncorrelated",
        partial(designs.correlated, 5_000, 200, rho=0.0, binary=True),
        LOGISTIC[:1],
    ),
    *large(200, 5_000, LOGISTIC[:2]),
    *on(
        "Large",
        "5,000 × 15 polynomial",
        partial(designs.polynomial, 5_000, 15),
        ["least squares fit", "ridge fit", "ridge path", "lasso path"],
    ),
    # Once a solver has been tuned on one of these, give it a new shape.
    *untuned(2_400, 520, ["ridge leave-one-out", *SPARSE[:3]], effects=120, rho=0.6),
    *untuned(3_700, 640, ["ridge fit", "elastic net path"], effects=90, rho=0.6),
    *untuned(45_000, 75, ["ridge fit", "lasso fit", "elastic net path"], rho=0.6),
    *untuned(140, 1_700, ["ridge 10-fold", "lasso fit", "elastic net path"], rho=0.7),
    *untuned(3_100, 110, ["logistic L1 path"], rho=0.4),
    *untuned(6_700, 290, ["logistic L2 fit"], rho=0.3),
    *untuned(26_000, 130, ["logistic L2 fit"], rho=0.6),
    *small_functions(),
]
