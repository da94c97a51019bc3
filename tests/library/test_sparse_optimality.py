"""Every L1 and logistic fit meets its optimality conditions, as worked out here from X and y."""

import tracemalloc
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import shrinkage as sh
from shrinkage import continuation, sparse_solver

KINDS = {
    "plain": lambda X, rng: X,
    "correlated": lambda X, rng: 0.05 * X + rng.normal(size=(len(X), 1)),
    "copies": lambda X, rng: X[:, np.arange(X.shape[1]) // 2] * rng.choice([-1, 3], X.shape[1]),
    "near copies": lambda X, rng: X[:, np.arange(X.shape[1]) // 2] + 10 ** rng.uniform(-13, -4) * X,
    "low rank": lambda X, rng: X[:, :3] @ rng.normal(size=(3, X.shape[1])),
    "ties": lambda X, rng: np.sign(X.round()),
    "dummies": lambda X, rng: np.eye(X.shape[1])[X.argmax(axis=1)],
    "powers": lambda X, rng: rng.uniform(size=(len(X), 1)) ** np.arange(1, min(X.shape[1], 12) + 1),
    "mixed units": lambda X, rng: X * 10 ** rng.uniform(-4, 4, X.shape[1]),
}
SHAPES = [(3, 40), (12, 9), (60, 14), (20, 70), (150, 90)]


def draws(kind):
    """X, y, whether to standardise, and a strength from 1e-9 to 1, on each shape."""
    for seed, shape in enumerate(3 * SHAPES):
        rng = np.random.default_rng(seed)
        X = KINDS[kind](rng.normal(size=shape), rng)
        y = sh.standardise(X)(X)[:, :3] @ [2, -1, 1] + rng.normal(size=len(X))
        yield X, y.round() if kind == "ties" else y, seed % 4 > 0, 10 ** rng.uniform(-9, 0)


def assert_optimal(fit, X, y, standardise=True):
    Z = X - X.mean(axis=0)
    Z /= np.where(standardise & (Z.std(axis=0) > 0), Z.std(axis=0), 1)
    w, sd = fit.weights, Z.std(axis=0)
    score, side = Z @ w + fit.bias, 2 * y - 1
    residual = side * expit(-side * score) if fit.classifier else 2 * (y - score)
    pull = residual @ Z / len(y) - 2 * fit.l2 * w
    breach = np.where(w == 0, np.abs(pull) - fit.l1, np.abs(pull - fit.l1 * np.sign(w)))
    size = np.abs(w) @ sd
    scale = np.abs(residual).max() * (1 + size) if fit.classifier else np.abs(y).max() + size
    assert (breach <= 2e-10 * scale * sd).all()
    assert abs(residual.mean()) <= 2e-10 * scale


def objective(fit, X, y):
    return sh.mse(y, fit.predict(X)) + fit.l1 * np.abs(fit.weights).sum()


@pytest.mark.parametrize("kind", KINDS)
def test_the_lasso_is_optimal_by_each_route(kind):
    for X, y, standardise, strength in draws(kind):
        lams = sh.lambda_max(X, y, standardise=standardise) * np.geomspace(1, strength, 100)
        fit = sh.lasso(X, y, lams[-1], standardise=standardise)
        path = sh.lasso_path(X, y, lams, standardise=standardise)
        for found in (fit, path[50], path[-1]):
            assert_optimal(found, X, y, standardise)
        assert_allclose(objective(fit, X, y), objective(path[-1], X, y), rtol=1e-6, atol=1e-14)


@pytest.mark.parametrize("kind", KINDS)
def test_the_path_is_straight_between_knots_and_ends_at_least_squares(kind):
    for X, y, standardise, _ in draws(kind):
        knots = sh.lasso_knots(X, y, standardise=standardise)
        assert knots.lams[0] == sh.lambda_max(X, y, standardise=standardise)
        assert (np.diff(knots.lams) < 0).all()
        assert knots.lams[-1] == 0
        assert_optimal(knots[-1], X, y, standardise)
        for k in range(0, len(knots) - 1, 1 + len(knots) // 15):
            w, lam = knots.weights[k : k + 2].mean(axis=0), knots.lams[k : k + 2].mean()
            assert_optimal(replace(knots[k], weights=w, l1=lam), X, y, standardise)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [1e-4, 0.5, 1 - 1e-6])
def test_the_elastic_net_is_optimal(kind, share):
    for X, y, standardise, lam in draws(kind):
        lams = lam * np.geomspace(1, 1e3, 12)
        path = sh.elastic_net_path(X, y, lams, l1_share=share, standardise=standardise)
        fit = sh.elastic_net(X, y, lam * share, lam * (1 - share), standardise=standardise)
        for found in (fit, path[0], path[6], path[-1]):
            assert_optimal(found, X, y, standardise)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_logistic_regression_is_optimal(kind, share):
    for X, y, standardise, lam in draws(kind):
        labels = 1.0 * (y.argsort(kind="stable").argsort() >= len(y) / 2)  # the upper half
        fit = sh.logistic(X, labels, lam * share, lam * (1 - share), standardise=standardise)
        assert_optimal(fit, X, labels, standardise)


@pytest.mark.parametrize("share", [1, 0.999, 0.5, 0.01, 0])
@pytest.mark.parametrize("binary", [False, True])
def test_far_more_features_than_rows_at_weak_penalties(design, share, binary):
    X, y = design(60, 2500, correlation=0.8)
    y = (y > 3).astype(float) if binary else y
    path, single = (
        (sh.logistic_path, sh.logistic) if binary else (sh.elastic_net_path, sh.elastic_net)
    )
    fits = path(X, y, np.geomspace(1, 1e-7, 22), l1_share=share)
    for k in (0, 7, 14, 21):
        assert_optimal(fits[k], X, y)
    alone = single(X, y, fits.l1[-1], fits.l2[-1])
    assert_allclose(alone.weights, fits.weights[-1], atol=1e-6 * np.abs(alone.weights).max())


@pytest.mark.parametrize("shape", [(700, 320), (260, 600)])
@pytest.mark.parametrize("share", [1, 0.5])
@pytest.mark.parametrize("copies", [0, 40])
def test_hundreds_of_active_features(design, shape, share, copies):
    X, y = design(*shape)
    X[:, :copies] = X[:, copies : 2 * copies]
    path = sh.elastic_net_path(X, y, np.geomspace(1, 1e-3, 60), l1_share=share)
    assert np.count_nonzero(path.weights[-1]) > 200
    for k in range(5, 60, 9):
        assert_optimal(path[k], X, y)
    assert_optimal(sh.elastic_net(X, y, path.l1[-1], path.l2[-1]), X, y)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "powers"])
@pytest.mark.parametrize("strength", [0.1, 1e-3, 1e-7])
def test_single_precision_leaves_no_trace_in_a_large_fit(kind, strength):
    rng = np.random.default_rng(0)
    X = KINDS[kind](rng.normal(size=(400, 170)), rng)
    y = sh.standardise(X)(X) @ rng.normal(size=170) + rng.normal(size=400)
    l1 = strength * sh.lambda_max(X, y)
    for l2 in (0, strength):
        assert_optimal(sh.elastic_net(X, y, l1, l2), X, y)
    for fit in sh.elastic_net_path(X, y, l1 * np.geomspace(1, 1e3, 12)):
        assert_optimal(fit, X, y)


@pytest.mark.parametrize("unit", [1e-4, 1, 1e4])
@pytest.mark.parametrize(
    "lams",
    [None, np.full(40, 0.01), np.repeat([0.03, 1e-6, 0.02, 0.001], 12)],
    ids=["default", "one value", "uneven repeats"],
)
def test_momentum_finds_the_path_that_the_search_does(design, monkeypatch, unit, lams):
    X, y = design(500, 120, correlation=0.05)
    path = partial(sh.elastic_net_path, X * unit, y / unit, lams, standardise=False)
    improve, runs = continuation.Momentum.improve, []
    with monkeypatch.context() as patch:
        patch.setattr(continuation.Momentum, "improve", lambda *a: runs.append(1) or improve(*a))
        patch.setattr(continuation, "_mended", lambda *_: pytest.fail("momentum fell short"))
        quick = path().weights
    assert runs
    monkeypatch.setattr(continuation.Momentum, "suits", lambda *_: False)
    searched = path().weights
    assert_array_equal(quick == 0, searched == 0)
    assert_allclose(quick, searched, rtol=0, atol=1e-11 * np.abs(searched).max())


def test_the_search_mends_what_momentum_misses(design, monkeypatch):
    X, y = design(500, 120, correlation=0.05)
    improve = continuation.Momentum.improve
    monkeypatch.setattr(continuation.Momentum, "improve", lambda *args: improve(*args).round(2))
    for fit in sh.elastic_net_path(X, y):
        assert_optimal(fit, X, y)


@pytest.mark.parametrize("unit", [1e-40, 1, 1e40])
@pytest.mark.parametrize(("d", "correlation"), [(8, 0.5), (50, 0.05), (50, 0.95)])
def test_a_path_from_the_eigenbasis_is_its_fits_one_by_one(design, d, correlation, unit):
    X, y = design(200, d, correlation=correlation)
    X, y = X * unit, y * unit
    top = 2 * sh.lambda_max(X, y, standardise=False)
    path = sh.elastic_net_path(X, y, top * np.geomspace(1, 1e-4, 60), standardise=False)
    single = np.array([sh.elastic_net(X, y, f.l1, f.l2, standardise=False).weights for f in path])
    assert_array_equal(path.weights == 0, single == 0)
    assert_allclose(path.weights, single, rtol=0, atol=1e-11 * np.abs(single).max())


@pytest.mark.parametrize("kind", ["plain", "correlated", "mixed units", "powers"])
@pytest.mark.parametrize("slip", [0, -1])
def test_a_first_guess_with_one_sign_missing_or_wrong_changes_nothing(kind, slip, monkeypatch):
    for X, y, _, strength in draws(kind):
        l1 = strength * sh.lambda_max(X, y)
        wanted = sh.elastic_net(X, y, l1, strength).weights
        signs = np.sign(wanted)
        signs[np.abs(wanted).argmax()] *= slip
        with monkeypatch.context() as patch:
            patch.setattr(sparse_solver, "guess_signs", lambda *_, signs=signs: signs)
            found = sh.elastic_net(X, y, l1, strength).weights
        assert_array_equal(np.sign(found), np.sign(wanted))
        assert_allclose(found, wanted, rtol=0, atol=1e-6 * np.abs(wanted).max())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(6, 30), (100, 60)])
def test_a_path_on_tiny_raw_features_does_not_overflow(design, shape):
    X, y = design(*shape, correlation=0.9)
    for fit in sh.elastic_net_path(1e-130 * X, y, standardise=False):
        assert_optimal(fit, 1e-130 * X, y, standardise=False)


def test_the_eigenbasis_leaves_the_search_little_to_mend(design, monkeypatch):
    X, y = design(200, 50, correlation=0.05)
    minimise, searches = continuation.minimise, []
    monkeypatch.setattr(
        continuation, "minimise", lambda *args: searches.append(1) or minimise(*args)
    )
    assert len(sh.elastic_net_path(X, y)) == 100
    assert len(searches) < 20


@pytest.mark.parametrize("correlation", [0, 0.95])
@pytest.mark.parametrize("standardise", [True, False])
def test_large_logistic_regression(design, correlation, standardise):
    X, y = design(1500, 80, correlation=correlation)
    labels = (y > 4).astype(float)
    for fit in sh.logistic_path(X, labels, [1, 1e-2, 1e-6, 0], standardise=standardise):
        assert_optimal(fit, X, labels, standardise)


@pytest.mark.parametrize("shape", [(30, 6000), (6000, 30)])
@pytest.mark.parametrize(
    "model",
    [
        lambda X, y: sh.lasso(X, y, 1e-4),
        lambda X, y: sh.elastic_net(X, y, 1e-5, 1.0),
        lambda X, y: sh.elastic_net(X, y, 1e-13, 1e-9),
        lambda X, y: sh.elastic_net_path(X, y, np.geomspace(1, 1e-3, 12), l1_share=0.01),
        sh.lasso_knots,
        lambda X, y: sh.logistic(X, y > 3, l2=1e-3),
        lambda X, y: sh.logistic(X, y > 3, 1e-5, 0.1),
    ],
)
def test_memory_is_a_small_multiple_of_x_and_the_result(design, shape, model):
    X, y = design(*shape)
    model(X[:20, :20], y[:20])  # loads SciPy
    tracemalloc.start()
    weights = model(X, y).weights
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * (X.nbytes + weights.nbytes)  # a 6000 × 6000 matrix would be 200 times X
