"""What the L1 and logistic solvers do at ties, limits and other special cases."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage as sh
from shrinkage import newton, sparse_solver

A = np.array([1.0, 2, 4, 5, 7, 11])
B = np.array([3.0, -1, 2, 6, 0, 5])
Y = np.array([2.3, 1.1, 5.9, 9.2, 6.7, 14.6])


def test_soft_threshold():
    assert sh.soft_threshold([[-3, -1], [0.5, 2]], 1).tolist() == [[-2, 0], [0, 1]]
    assert not np.signbit(sh.soft_threshold(-0.5, 1))  # it would print as -0.0
    with pytest.raises(ValueError, match="threshold"):
        sh.soft_threshold(1, -1)


def test_lambda_max_is_where_the_first_weight_leaves_zero(design):
    X, y = design(30, 5)
    top = sh.lambda_max(X, y)
    counts = [np.count_nonzero(sh.lasso(X, y, lam).weights) for lam in (1e300, top, top * 0.999999)]
    assert counts == [0, 0, 1]


def test_copies_of_a_column_share_one_weight():
    X = np.c_[A, A, B]
    assert_allclose(sh.lasso(X, Y, 0.6).coef @ [[1, 0], [1, 0], [0, 1]], [0.9836460864, 0.61628598])
    first, second, _ = sh.elastic_net(X, Y, 0.6, 0.01).weights
    assert_allclose(first, second)


def test_tied_features_enter_at_one_knot():
    X, y = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], [5.5, 8.5, 0.5, 5.5]
    knots = sh.lasso_knots(X, y)
    assert_allclose(knots.lams, [4, 1, 0])
    assert_allclose(knots.weights, [[0, 0, 0], [1.5, -1.5, 0], [2, -2, 0.5]])
    assert_allclose(sh.lasso(X, y, 2).coef, [1, -1, 0])


def test_features_that_stall_coordinate_descent():
    fit = sh.lasso(np.c_[A, [1.3, 1.9, 4.2, 5.6, 7, 11.5]], Y, 0.01)
    assert_allclose(fit.coef, [-5.322294438006542, 6.3913244720492255], rtol=1e-9)


def test_a_penalty_below_rounding_leaves_dependent_columns_small():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X, y = np.eye(3)[rng.integers(3, size=30)], rng.normal(size=30)
        fit = sh.lasso(X, y, 1e-30)
        assert np.abs(fit.weights).max() < 2
        assert_allclose(fit.predict(X), sh.ridge(X, y, 0).predict(X), atol=1e-12)


def test_a_weak_lasso_on_raw_powers_is_least_squares():
    x = np.linspace(0, 1, 40)
    X, y = sh.polynomial(x, 10), np.sin(7 * x) + np.random.default_rng(0).normal(0, 0.1, 40)
    expected = sh.ridge(X, y, 0).weights
    assert_allclose(sh.lasso(X, y, 1e-20).weights, expected, rtol=1e-2)
    assert_allclose(sh.lasso_knots(X, y).weights[-1], expected, rtol=1e-6)


@pytest.mark.parametrize("shape", [(30, 5), (10, 25)])
def test_no_l1_is_ridge(design, shape):
    X, y = design(*shape)
    assert_array_equal(sh.elastic_net(X, y, 0, 0.3).weights, sh.ridge(X, y, 0.3).weights)
    assert_allclose(sh.lasso_path(X, y, [0, 1]).weights[0], sh.ridge(X, y, 0).weights)


@pytest.mark.parametrize("shape", [(40, 6), (80, 30), (15, 40)])
@pytest.mark.parametrize("share", [0, 0.3, 1])
@pytest.mark.parametrize("binary", [False, True])
def test_a_path_equals_single_fits_in_the_order_given(design, shape, share, binary):
    X, y = design(*shape)
    y = y > 3 if binary else y
    path, single = (
        (sh.logistic_path, sh.logistic) if binary else (sh.elastic_net_path, sh.elastic_net)
    )
    lams = np.random.default_rng(0).permutation([*np.geomspace(1e-3, 20, 20), 0.1, 0.1])
    fits = path(X, y, lams, l1_share=share)
    assert_array_equal(fits.lams, lams)
    for lam, fit in zip(lams, fits, strict=True):
        alone = single(X, y, lam * share, lam * (1 - share))
        assert (fit.l1, fit.l2) == (alone.l1, alone.l2)
        assert_allclose([fit.bias, *fit.weights], [alone.bias, *alone.weights], atol=1e-7)
        assert_array_equal(fit.weights == 0, alone.weights == 0)


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_target_may_be_too_small_or_large_to_square(design, unit):
    X, y = design(20, 4)
    assert_allclose(sh.lasso_knots(X, unit * y).weights / unit, sh.lasso_knots(X, y).weights)
    expected = sh.elastic_net(X, y, 0.3, 0.1).weights
    assert_allclose(sh.elastic_net(X, unit * y, 0.3 * unit, 0.1).weights / unit, expected)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_the_default_grid_runs_from_no_weights_to_nearly_least_squares(design, unit, share):
    X, y = design(50, 4)
    path = sh.elastic_net_path(X, unit * y, l1_share=share)
    assert not path.weights[0].any()
    assert path.weights[1].any()
    assert_allclose(path.weights[-1] / unit, sh.ridge(X, y, 0).weights, atol=0.01)


def test_the_default_logistic_grid_starts_where_weights_vanish(design):
    X, y = design(50, 4)
    assert sh.logistic_path(X, y > 3, l1_share=0.5).weights[:2].any(axis=1).tolist() == [
        False,
        True,
    ]
    assert np.abs(sh.logistic_path(X, y > 3).weights[0]).max() < 0.01


@pytest.mark.parametrize("path", [sh.lasso_path, sh.lasso_knots, sh.elastic_net_path])
def test_a_path_with_nothing_to_explain(path):
    assert not path(A, np.ones(6)).weights.any()
    assert not path(np.ones(6), Y).weights.any()
    assert not path([[1, 2]], [3]).weights.any()


@pytest.mark.parametrize("path", [sh.elastic_net_path, sh.logistic_path])
@pytest.mark.parametrize("share", [-0.1, 1.1, np.nan, "half"])
def test_a_bad_share(path, share):
    with pytest.raises(ValueError, match="l1_share"):
        path(A, Y > 6, l1_share=share)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([1, 1, 5, 5], [0, 0, 1, 1]),
        ([1, 2, 2, 3], [0, 0, 1, 1]),
        ([0, 1, 1 + 1e-9, 2], [0, 0, 1, 1]),
        (np.c_[A, [0, 0, 0, 0, 0, 1]], [0, 1, 0, 1, 0, 1]),
        (np.eye(4, 9), [0, 1, 0, 1]),
    ],
    ids=["wholly", "rows on the plane", "narrowly", "one rare category", "wide"],
)
def test_separable_classes_need_a_penalty(X, y):
    for unpenalised in (sh.logistic, partial(sh.logistic_path, lams=[1, 0])):
        with pytest.raises(sh.ConvergenceError, match=r"separable.*Add a penalty"):
            unpenalised(X, y)
    assert sh.logistic(X, y, l2=1e-8).weights.any()
    assert sh.logistic(X, y, l1=1e-8).weights.any()


def test_classes_that_barely_overlap_are_not_separable():
    assert sh.logistic([0, 1, 1 + 1e-6, 2], [0, 1, 0, 1]).coef[0] > 10


def test_a_distant_row_on_its_own_side_changes_nothing():
    y = [0, 1, 0, 1, 0, 1]
    assert_allclose(sh.logistic([*A, 1e6], [*y, 1]).coef, sh.logistic(A, y).coef, rtol=1e-6)


def test_unpenalised_logistic_splits_a_weight_evenly_between_copies():
    y = [0, 1, 0, 1, 0, 1]
    half = sh.logistic(A, y).coef[0] / 2
    assert_allclose(sh.logistic(np.c_[A, A, np.ones(6)], y).coef, [half, half, 0])


def test_swapping_the_classes_flips_the_signs(design):
    X, y = design(40, 5)
    assert_allclose(sh.logistic(X, y > 3, 0.02).weights, -sh.logistic(X, y <= 3, 0.02).weights)


def test_neither_a_first_guess_nor_a_search_that_falls_short_is_returned(monkeypatch):
    solve = sparse_solver.Quadratic.solve
    monkeypatch.setattr(
        sparse_solver.Quadratic, "solve", lambda *a, **k: solve(*a, **k) * (1 + 1e-8)
    )
    with pytest.raises(sh.ConvergenceError, match=r"did not converge.*l1 = 0\.6"):
        sh.lasso(np.c_[A, B], Y, 0.6)


def test_newton_steps_that_stall_raise(monkeypatch):
    monkeypatch.setattr(newton.Newton, "_propose", lambda self, *_: (self.w, self.bias))
    with pytest.raises(sh.ConvergenceError, match="did not converge"):
        sh.logistic(A, Y > 6, l2=0.1)


def test_constant_columns_that_outnumber_the_rows_leave_the_base_rate(capfd):
    assert_allclose(sh.logistic(np.ones((4, 9)), [0, 1, 1, 1], l2=1).predict(np.ones((1, 9))), 0.75)
    assert capfd.readouterr() == ("", "")  # LAPACK prints a complaint if given an empty matrix
