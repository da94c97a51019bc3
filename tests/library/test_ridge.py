"""Ridge against the book's worked values, 150-digit arithmetic and its own properties."""

import tracemalloc

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import shrinkage as sh
from shrinkage import datasets
from shrinkage.normal_equations import solve_roughly_first
from shrinkage.problem import prepare
from shrinkage.spectrum import Spectrum

SHAPES = [(30, 5), (12, 11), (12, 12), (10, 40)]


def exact_weights(X, y, lam, standardise=True):
    """The normal equations in 150 digits. A λ of 1e-80 stands for the limit at 0."""
    with mpmath.workdps(150):
        X, y = (np.vectorize(mpmath.mpf)(np.asarray(a, float)) for a in (X, y))
        n, d = X.shape
        Z = X - X.sum(axis=0) / n
        if standardise:
            Z = Z / np.vectorize(mpmath.sqrt)((Z * Z).sum(axis=0) / n)
        system = mpmath.matrix((Z.T @ Z / n).tolist()) + max(lam, 1e-80) * mpmath.eye(d)
        return np.array(mpmath.lu_solve(system, (Z.T @ y / n).tolist()).tolist(), float).ravel()


@pytest.mark.parametrize(
    ("lam", "slope", "bias", "objective"),
    [(0, 1.4, 0.5, 0.05), (0.5, 1, 1.5, 0.75), (1.25, 0.7, 2.25, 1.275), (2.25, 0.5, 2.75, 1.625)],
)
def test_four_points(lam, slope, bias, objective):
    x, y = datasets.four_points()
    fit = sh.ridge(x, y, lam, standardise=False)
    total = sh.mse(y, fit.predict(x)) + lam * fit.weights[0] ** 2
    assert_allclose([fit.coef[0], fit.intercept, total], [slope, bias, objective])


def test_units_matter_only_without_standardising_and_the_bias_is_free():
    x, y = datasets.four_points()
    assert_allclose(60 * sh.ridge(60 * x, y, 0.5, standardise=False).coef, 1.39984, atol=5e-6)
    assert_allclose(60 * sh.ridge(60 * x, y, 0.5).coef, 0.93333, atol=5e-6)
    assert_allclose(sh.ridge(x, y + 100, 0.5, standardise=False).intercept, 101.5)


def test_the_dozen():
    (x, y), (x_val, y_val) = datasets.dozen(), datasets.dozen_validation()
    X = datasets.dozen_features(x)
    path = sh.ridge_path(X, y, [0, 0.01, 10])
    plain = [-2.2733, 1.1313, 11.2743, -6.6817, -39.7979, 13.4411, 57.5248, -7.8583, -27.2546]
    shrunk = [-1.1691, 0.1530, 0.2898, 0.2960, 0.3478, 0.0061, 0.1546, -0.3851, -0.0733]
    assert_allclose(path.weights[:2], [plain, shrunk], atol=5e-5)
    assert_allclose(sh.mse(y, path.predict(X)), [0.019278, 0.043446, 0.446306], atol=5e-7)
    validation = sh.mse(y_val, path.predict(datasets.dozen_features(x_val)))
    assert_allclose(validation, [1.181616, 0.126279, 0.502895], atol=5e-7)
    edge = path[0].predict(datasets.dozen_features([0.93, 1]))
    assert_allclose(edge, [0.7345, -10.3056], atol=5e-5)
    assert sh.mse(y, datasets.sine(x)) ** 0.5 == pytest.approx(0.29, abs=0.005)


@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("lam", [0, 1e-12, 1e-5, 0.3, 1e9])
def test_every_route_gives_the_exact_weights(design, shape, lam, standardise):
    X, y = design(*shape, correlation=0.999)
    exact = exact_weights(X, y, lam, standardise)
    single = sh.ridge(X, y, lam, standardise=standardise)
    path = sh.ridge_path(X, y, [1, lam], standardise=standardise)
    for fit in (single, path[1]):
        assert_allclose(fit.weights, exact, atol=1e-9 * np.abs(exact).max(), rtol=0)
        assert fit.gap < 1e-11


@pytest.mark.parametrize("shape", [(30, 6), (6, 12)])
@pytest.mark.parametrize("lam", [0, 1e-20, 1e-3, 1e12])
@pytest.mark.parametrize("seed", range(3))
def test_raw_columns_on_very_different_scales_keep_their_digits(design, shape, lam, seed):
    X, y = design(*shape, seed=seed)
    X = X * 10.0 ** np.random.default_rng(seed).integers(-12, 13, shape[1])
    effect = exact_weights(X, y, lam, standardise=False) * X.std(axis=0)
    for fit in (
        sh.ridge(X, y, lam, standardise=False),
        sh.ridge_path(X, y, [lam], standardise=False)[0],
    ):
        assert_allclose(fit.weights * X.std(axis=0), effect, atol=1e-7 * np.abs(effect).max())


@pytest.mark.parametrize("standardise", [True, False])
def test_no_penalty_on_a_singular_design_gives_the_smallest_weights(standardise):
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 9, (2, 20))
    dummies = np.eye(3)[np.arange(20) % 3]
    X, y = np.c_[a, a, 100 * b, a + b, dummies], rng.normal(size=20)
    fit = sh.ridge(X, y, 0, standardise=standardise)
    assert_allclose(fit.weights, exact_weights(X, y, 0, standardise), atol=1e-11)


def test_a_copy_of_a_column_up_to_rounding_counts_as_a_copy():
    rng = np.random.default_rng(0)
    celsius = rng.normal(20, 0.5, 12)
    y = celsius + rng.normal(size=12)
    both = sh.ridge(np.c_[celsius, celsius + 273.15], y, 0)
    assert_allclose(both.weights, sh.ridge(celsius, y, 0).weights[0] / 2)


def test_the_default_grid_runs_from_no_weight_to_least_squares(design):
    X, y = design(40, 6, correlation=0.99)
    path, plain = sh.ridge_path(X, y), sh.ridge(X, y, 0).weights
    assert (np.diff(path.lams) < 0).all()
    assert np.linalg.norm(path.weights[0]) < 1e-3 * np.linalg.norm(plain)
    assert np.linalg.norm(path.weights[-1] - plain) < 1e-3 * np.linalg.norm(plain)


@pytest.mark.parametrize("shape", SHAPES)
def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix(design, shape):
    X, _ = design(*shape)
    n, d = shape
    Z = sh.standardise(X)(X)
    hat = Z @ np.linalg.solve(Z.T @ Z + n * 0.3 * np.eye(d), Z.T)
    assert_allclose(sh.degrees_of_freedom(X, [0, 0.3]), [min(n - 1, d), np.trace(hat)])
    assert_allclose(sh.shrinkage_factors(X, 0.3), np.linalg.eigvalsh(hat)[::-1][: min(n - 1, d)])


def test_a_duplicated_column_adds_no_degree_of_freedom(design):
    X, _ = design(20, 3)
    assert_allclose(sh.shrinkage_factors(X[:, [0, 1, 2, 2]], 0), [1, 1, 1, 0])


@pytest.mark.parametrize("correlation", [0, 0.9, 0.9999])
@pytest.mark.parametrize("lam", [0, 1e-6, 0.003, 1, 1e40])
def test_single_precision_costs_a_large_fit_no_digits(design, correlation, lam):
    X, y = design(600, 200, correlation=correlation)
    X[:, 4], X[:, 5] = 7.0, X[:, 0]
    assert (solve_roughly_first(prepare(X, y), lam) is not None) == (lam > 0.001)
    U, s, Vt = np.linalg.svd(sh.standardise(X)(X), full_matrices=False)
    expected = (y - y.mean()) @ U[:, :-2] / (s + len(y) * lam / (s + 1e-99))[:-2] @ Vt[:-2]
    weights = sh.ridge(X, y, lam).weights
    assert abs(weights - expected).max() < (1e-11 if lam > 0.001 else 1e-8) * abs(expected).max()
    assert weights[4] == 0


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(2345, 200), (90, 5000)])
def test_a_fit_that_is_checked_block_by_block_counts_every_row(design, shape, order):
    X, y = design(*shape)
    U, s, Vt = np.linalg.svd(sh.standardise(X)(X), full_matrices=False)
    expected = (y - y.mean()) @ U * s / (s**2 + len(y) * 0.1) @ Vt
    fit = sh.ridge(np.asarray(X, order=order), y, 0.1)
    assert abs(fit.weights - expected).max() < 1e-11 * abs(expected).max()
    assert fit.gap < 1e-13


@pytest.mark.parametrize("shape", [(30, 5), (10, 40)])
def test_weights_that_are_not_optimal_are_never_returned(design, monkeypatch, shape):
    right = Spectrum.weights
    monkeypatch.setattr(Spectrum, "weights", lambda *args: 1.0001 * right(*args))
    with pytest.raises(sh.ConvergenceError, match="optimum"):
        sh.ridge_path(*design(*shape), [0.1])


@pytest.mark.parametrize("shape", [(4000, 20), (20, 4000)])
@pytest.mark.parametrize(
    "work",
    [
        lambda X, y: sh.ridge(X, y, 0.1),
        lambda X, y: sh.ridge(X, y, 0),
        lambda X, y: sh.ridge_path(X, y, [0, 1]),
        lambda X, y: sh.ridge_loo(X, y, [0, 1]),
        lambda X, y: sh.ridge_batch(X, y, [0, 1]),
        lambda X, y: sh.cross_validate(sh.ridge_path, X, y, [0, 1]),
        lambda X, y: sh.gradient_descent(X, y, rate=1e-5, steps=3),
    ],
)
def test_memory_is_a_small_multiple_of_the_data(design, shape, work):
    X, y = design(*shape)
    X[:, 1], X[1] = X[:, 0], X[0]  # singular, so that λ = 0 takes the costliest route
    tracemalloc.start()
    work(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * X.nbytes  # the larger Gram matrix alone would be 200 times X
