"""The shortcuts of a large logistic fit are quick, and change no answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import shrinkage as sh
from shrinkage.conjugate_gradients import ConjugateGradients
from shrinkage.newton import Newton
from shrinkage.optimality import LARGEST_GAP


def hessian(Z, curvature, l2):
    A = np.column_stack([Z, np.ones(len(Z))])
    return A.T * curvature @ A / len(A) + np.diag([2 * l2] * Z.shape[1] + [0])


def by_exact_steps(Z, y, l2):
    newton = Newton(Z, y.astype(float), Z.std(axis=0))
    assert newton.minimise(0.0, l2) < LARGEST_GAP
    return np.append(newton.w, newton.bias)


def test_conjugate_gradients_count_every_block_of_rows(design):
    X, y = design(12001, 90)
    Z, curvature, right = sh.standardise(X)(X), expit(y - y.mean()) / 4, np.ones(91)
    solver = ConjugateGradients(Z, np.ones(90))
    assert len(solver.blocks) > 2
    step = solver.solve(curvature, 0.1, right, 1e-6)
    assert_allclose(hessian(Z, curvature, 0.1) @ step, right, rtol=1e-4)


def test_a_factor_of_the_hessian_saves_products_and_changes_no_step(design):
    X, _ = design(12001, 90, correlation=0)
    Z = X.cumsum(axis=1) - X.cumsum(axis=1).mean(axis=0)  # neighbours are nearly alike
    curvature, right = expit(Z[:, 9]) / 4, np.cos(np.arange(91))
    solver = ConjugateGradients(Z, Z.std(axis=0))
    assert solver.solve(curvature, 1.0, right, 0.1) is not None
    assert solver.factor is None
    step = solver.solve(curvature, 1.0, right, 1e-4)
    assert_allclose(hessian(Z, curvature, 1.0) @ step, right, atol=1e-3)
    assert solver.pace <= 0.5


@pytest.mark.parametrize("correlation", [0, 0.9])
def test_the_head_start_alone_comes_close(design, correlation):
    X, y = design(3000, 120, correlation=correlation)
    Z, labels = X - X.mean(axis=0), y > 4
    near = ConjugateGradients(Z, Z.std(axis=0)).start(2.0 * labels - 1, 0.01, 0.0)
    assert_allclose(near, by_exact_steps(Z, labels, 0.01), atol=1e-5)


AWKWARD = {
    "heavy tails": lambda X, rng: X / rng.normal(size=X.shape),
    "rare dummies": lambda X, rng: (X > 2).astype(float),
    "tiny columns": lambda X, rng: X * np.where(np.arange(X.shape[1]) < 3, 1e-40, 1),
}


@pytest.mark.parametrize("shape", [(300, 250), (2500, 45)])
@pytest.mark.parametrize("kind", AWKWARD)
def test_a_weak_penalty_on_nearly_separable_classes(kind, shape):
    for seed, l2 in enumerate(np.geomspace(1e-3, 1e-8, 10)):
        rng = np.random.default_rng(seed)
        X = AWKWARD[kind](rng.normal(size=shape), rng)
        score = sh.standardise(X)(X)[:, :8] @ rng.normal(size=8)
        y, Z = score >= np.quantile(score, [0.9, 0.995][seed % 2]), X - X.mean(axis=0)
        exact = by_exact_steps(Z, y, l2)
        fit = sh.logistic(X, y, l2=l2, standardise=False)
        assert_allclose(fit.predict(X), expit(Z @ exact[:-1] + exact[-1]), atol=1e-6)


def test_the_head_start_never_ends_uphill():
    for seed in range(20):
        Z = np.random.default_rng(seed).standard_cauchy((2500, 45))
        Z = sh.standardise(Z)(Z)
        side = np.where(Z[:, :8].sum(axis=1) > 0, 1.0, -1.0)
        near = ConjugateGradients(Z, np.ones(45)).start(side, 1e-11, 0.0)
        margin = side * (Z @ near[:-1] + near[-1])
        assert np.logaddexp(0, -margin).mean() + 1e-11 * near[:-1] @ near[:-1] < np.log(2)


def test_huge_weights_do_not_excuse_a_wrong_fit(design):
    X, y = design(50, 4)
    Z, w = sh.standardise(X)(X), np.full(4, 1e14)
    newton = Newton(Z, (y > 3).astype(float), np.ones(4))
    newton.move_to(w, 0.0, Z @ w)
    assert newton.gap(0.0, 1e-30)[1] > LARGEST_GAP


def test_a_few_weights_among_thousands_meet_the_conditions(design):
    X, y = design(60, 2000)
    y = y > np.median(y)
    Z, lams = sh.standardise(X)(X), np.geomspace(0.1, 0.02, 6)
    path = sh.logistic_path(X, y, lams, l1_share=1)
    for lam, w, bias in zip(lams, path.weights, path.bias, strict=True):
        pull = (y - expit(bias + Z @ w)) @ Z / len(Z)
        assert 0 < np.count_nonzero(w) < 60
        assert_allclose(pull[w != 0], lam * np.sign(w[w != 0]), rtol=1e-9)
        assert np.abs(pull[w == 0]).max() <= lam
