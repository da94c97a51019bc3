"""A large X that is read in one pass gives the fits that standardising it first would."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage as sh
from shrinkage import problem

N, D = 21_001, 12  # the last block is short
EVERY = 1 + N // 31  # the rows from which a typical value is taken

# The first column, from itself and the second; and whether one pass can deal with it.
COLUMNS = {
    "plain": (lambda x, other: x, True),
    "timestamps": (lambda x, other: 1.7e9 + np.sort(x), True),
    "constant": (lambda x, other: 0.1 + 0 * x, True),
    "rare dummy": (lambda x, other: x == x.max(), True),
    "outlier first": (lambda x, other: np.r_[1e9, x[1:]], True),
    "kelvin beside Celsius": (lambda x, other: other + 273.15, True),
    "near copy": (lambda x, other: other + 1e-4 * x, True),
    "constant but for rounding": (lambda x, other: np.where(x > 0, 0.1 + 0.2, 0.3), False),
    "periodic spikes": (lambda x, other: x + 1e6 * (np.arange(N) % EVERY == 0), False),
    "tiny": (lambda x, other: 1e-200 * x, False),
    "huge": (lambda x, other: 1e200 * x, False),
}
FITS = {
    "least squares": partial(sh.ridge, lam=0),
    "ridge": partial(sh.ridge, lam=0.1),
    "elastic net": partial(sh.elastic_net, l1=0.05, l2=0.01),
    "lasso path": partial(sh.lasso_path, lams=[1, 0.01, 1e-9, 0]),
}


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("kind", COLUMNS)
def test_one_pass_gives_the_same_fit(design, monkeypatch, kind, fit):
    X, y = design(N, D)
    change, in_one_pass = COLUMNS[kind]
    X[:, 0] = change(X[:, 0], X[:, 1])
    assert problem.prepare(X, y, summarise=True).summarised == in_one_pass
    for standardise in (True, False) if in_one_pass else (True,):
        with monkeypatch.context() as patch:
            patch.setattr(problem, "worthwhile", lambda n, d: False)
            expected = FITS[fit](X, y, standardise=standardise)
        found = FITS[fit](X, y, standardise=standardise)
        assert_allclose(found.scaler(X), expected.scaler(X), rtol=1e-12, atol=1e-8)
        assert_allclose(found.predict(X), expected.predict(X), atol=1e-8)
        if (kind, fit) != ("kelvin beside Celsius", "lasso path"):  # copies may split either way
            assert_allclose(found.weights, expected.weights, rtol=1e-7, atol=1e-10)
            assert_array_equal(found.weights == 0, expected.weights == 0)


@pytest.mark.parametrize(("x_unit", "unit"), [(1, 0), (1e-90, 1e-250), (1e90, 1e250)])
def test_the_target_may_have_any_unit(design, x_unit, unit):
    X, y = design(N, D)
    found = sh.lasso(x_unit * X, unit * y, unit * 0.1)
    assert_allclose(found.weights, unit * sh.lasso(X, y, 0.1).weights)


def test_lambda_max_is_the_least_penalty_that_leaves_no_weight(design):
    X, y = design(N, D)
    top = sh.lambda_max(X, y)
    assert [np.count_nonzero(sh.lasso(X, y, top * s).weights) for s in (1, 1 - 1e-9)] == [0, 1]


@pytest.mark.parametrize(("value", "cause"), [(np.nan, "missing"), (np.inf, "infinite")])
@pytest.mark.parametrize("row", [0, N - 1])
def test_a_bad_value_is_named(design, value, cause, row):
    X, y = design(N, D)
    X[row, 3] = value
    with pytest.raises(ValueError, match=f"column 'x3', row {row}, is {cause}"):
        sh.ridge(pd.DataFrame(X).add_prefix("x"), y, 0.1)


@pytest.mark.parametrize("fit", ["ridge", "elastic net"])
def test_x_is_neither_copied_nor_changed(design, fit):
    X, y = design(N, 100)
    X.setflags(write=False)
    FITS[fit](X, y)  # loads SciPy
    tracemalloc.start()
    FITS[fit](X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4
