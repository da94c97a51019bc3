"""Bad input gets an error that names the argument and the place, from every linear model."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import shrinkage as sh

ENTRIES = {
    "ridge": lambda X, y: sh.ridge(X, y, 0.1),
    "lasso": lambda X, y: sh.lasso(X, y, 0.1),
    "elastic_net": lambda X, y: sh.elastic_net(X, y, 0.1, 0.1),
    "logistic": lambda X, y: sh.logistic(X, y, l2=0.1),
    "ridge_path": lambda X, y: sh.ridge_path(X, y),
    "lasso_path": lambda X, y: sh.lasso_path(X, y),
    "elastic_net_path": lambda X, y: sh.elastic_net_path(X, y),
    "logistic_path": lambda X, y: sh.logistic_path(X, y),
    "ridge_loo": lambda X, y: sh.ridge_loo(X, y),
    "cross_validate": lambda X, y: sh.cross_validate(sh.ridge_path, X, y, folds=2),
    "gradient_descent": lambda X, y: sh.gradient_descent(X, y, rate=0.1, steps=1),
}
A, Y = [1.0, 2.0, 4.0, 5.0], [0, 1, 0, 1]
DAYS = pd.date_range("2020-01-01", periods=4)


def table(column):
    return pd.DataFrame({"a": A, "b": column})


CASES = {
    "NaN": (np.c_[A, [1, 2, np.nan, 3]], Y, "X column 1, row 2, is missing"),
    "infinity": (np.c_[A, [1, -np.inf, 2, 3]], Y, "X column 1, row 1, is infinite"),
    "None": ([1, None, 2, 3], Y, "X, at row 1, is missing"),
    "masked": (np.ma.masked_equal(A, 4), Y, "X, at row 2, is missing"),
    "NaN in y": (A, [0, 1, 0, np.nan], "y, at row 3, is missing"),
    "NA in y": (A, pd.Series([0, None, 0, 1], dtype="Int64"), "y, at row 1, is missing"),
    "no rows": (np.empty((0, 2)), [], "X has no rows"),
    "empty lists": ([], [], "X has no rows"),
    "no columns": (np.empty((4, 0)), Y, "X has no columns"),
    "lengths": (A, Y[:3], "X has 4 rows but y has 3"),
    "ragged": ([[1, 2], [3], [4, 5], [6, 7]], Y, "X has rows of different lengths"),
    "three axes": (np.ones((4, 2, 2)), Y, r"shape is \(4, 2, 2\)"),
    "two targets": (A, np.c_[Y, Y], "y must be one column"),
    "complex": (np.array(A) * 1j, Y, "X, at row 0, holds a complex"),
    "sparse": (scipy.sparse.eye(4), Y, "toarray"),
    "text in a list": ([[1, 2], [3, "red"], [4, 5], [6, 7]], Y, "X column 1, row 1, holds text"),
    "text": (table(list("wxyz")), Y, "X column 'b', row 0, holds text.*get_dummies"),
    "numerals": (table(list("1234")), Y, "X column 'b'.*to_numeric"),
    "category": (table(pd.Categorical([3, 1, 2, 3])), Y, "'b' is a category.*get_dummies"),
    "category Series": (pd.Series([3, 1, 2, 3], dtype="category"), Y, "X is a category"),
    "table NaN": (table([1, 2, 3, np.nan]), Y, "X column 'b', row 3, is missing.*fillna"),
    "Int64 NA": (table(pd.array([1, None, 2, 3])), Y, "X column 'b', row 1, is missing"),
    "boolean NA": (table(pd.array([True, None, False, True])), Y, "'b', row 1, is missing"),
    "dates": (table(DAYS), Y, "X column 'b' holds dates.*days since"),
    "zoned dates": (table(DAYS.tz_localize("UTC")), Y, "X column 'b' holds dates"),
    "date objects": (table(DAYS.date), Y, "X column 'b', row 0, holds a date"),
    "durations": (table(DAYS - DAYS[0]), Y, "X column 'b' holds dates or times"),
    "array of dates": (DAYS.to_numpy(), Y, "X holds dates"),
    "same name twice": (table(A).set_axis(["a", "a"], axis=1), Y, "duplicate columns named 'a'"),
}


@pytest.mark.parametrize("case", CASES)
def test_bad_data(case):
    X, y, message = CASES[case]
    for entry in ENTRIES.values():
        with pytest.raises(ValueError, match=message):
            entry(X, y)


@pytest.mark.parametrize("bad", [-0.1, np.nan, np.inf, "1", None, [1, 2]])
def test_bad_penalty(bad):
    for name, call in [
        ("lam", lambda: sh.ridge(A, Y, bad)),
        ("lam", lambda: sh.lasso(A, Y, bad)),
        ("l1", lambda: sh.elastic_net(A, Y, bad, 1)),
        ("l2", lambda: sh.logistic(A, Y, 1, bad)),
    ]:
        with pytest.raises(ValueError, match=f"^{name} must"):
            call()


@pytest.mark.parametrize(
    ("lams", "message"),
    [([1, -2], r"lams\[1\] is -2"), ([1, np.nan], "position 1"), ([], "one or more")],
)
def test_bad_grid(lams, message):
    for path in (sh.ridge_path, sh.lasso_path, sh.elastic_net_path, sh.logistic_path, sh.ridge_loo):
        with pytest.raises(ValueError, match=message):
            path(A, Y, lams)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([1, 1, 1, 1], "only one class"),
        ([0, 1, 2, 1], "two classes, but it holds 3"),
        ([1, 2, 1, 2], "y == 2"),
        (["no", "yes", "no", "yes"], "y == 'yes'"),
    ],
)
def test_bad_labels(y, message):
    with pytest.raises(ValueError, match=message):
        sh.logistic(A, y, l2=1)


def test_bad_rows_to_predict():
    fit = sh.ridge(table([3, 1, 2, 2]), Y, 1)
    for X, message in [
        (table(A)[["a"]], "lacks the column 'b'"),
        (np.ones((2, 3)), "3 column.* had 2"),
        ([1, 2], r"single row as \[row\]"),
        ([[1, np.nan]], "column 1, row 0, is missing"),
    ]:
        with pytest.raises(ValueError, match=message):
            fit.predict(X)


def test_scales_that_cannot_be_squared():
    with pytest.raises(ValueError, match="X column 1 varies on a scale too extreme"):
        sh.ridge(np.c_[A, 1e200 * np.array(A)], Y, 1, standardise=False)
    for use in (lambda X: sh.ridge(X, Y, 1), sh.standardise):
        with pytest.raises(ValueError, match="too large to subtract"):
            use([1.7e308, -1.7e308, -1.7e308, -1.7e308])
    for scale in (1e-200, 1e200):
        with pytest.raises(ValueError, match="y varies on a scale too extreme"):
            sh.ridge_loo(A, scale * np.array(Y))
