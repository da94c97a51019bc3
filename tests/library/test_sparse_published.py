"""The L1 and logistic solvers against results that others computed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression

import shrinkage as sh


@pytest.mark.parametrize(
    "name", ["diabetes", "hitters", "breast_cancer", "prostate_train", "saheart"]
)
def test_glmnet(name, dataset, glmnet):
    X, y = dataset(name)
    for known in glmnet(name):
        model = sh.logistic if known["family"] == "binomial" else sh.elastic_net
        fit, weights = model(X, y, known["l1"], known["l2"]), np.array(known["weights"])
        assert_allclose(fit.weights, weights, rtol=0, atol=1e-6 * np.abs(weights).max())
        assert_array_equal(fit.weights == 0, weights == 0)
        assert_allclose(fit.score(X), known["intercept"] + X @ known["coef"], 1e-6, 1e-5)


def test_the_knots_of_lars_on_diabetes(dataset, lars_diabetes):
    lams, weights = lars_diabetes
    knots = sh.lasso_knots(*dataset("diabetes"))
    assert_allclose(knots.lams, lams, rtol=1e-9)
    assert_allclose(knots.weights, weights, rtol=1e-9)
    assert (knots.weights[9:, 6] != 0).tolist() == [True, False, False, True]  # s3 leaves, returns


def test_fits_at_the_knots_have_the_same_exact_zeros(dataset):
    X, y = dataset("diabetes")
    for knot in sh.lasso_knots(X, y):
        assert_allclose(sh.lasso(X, y, knot.l1).weights, knot.weights, rtol=1e-9)


def test_the_prostate_lasso_of_the_elements_of_statistical_learning(dataset):
    (X, y), (X_test, y_test) = dataset("prostate_train"), dataset("prostate_test")
    fit, both = sh.lasso(X, y, 0.4184), np.vstack([X, X_test])
    assert (fit.coef * both.std(0, ddof=1)).round(3).tolist() == [
        *(0.533, 0.169, 0, 0.002, 0.094, 0, 0, 0)
    ]
    assert round(fit.intercept + both.mean(0) @ fit.coef, 3) == 2.468
    assert round(sh.mse(y_test, fit.predict(X_test)), 3) == 0.479


def test_the_hitters_lasso_of_the_islp_lab(dataset):
    lab = [-210.01, 243.46, 0, 0, 0, 97.69, -41.52, 0, 0, 39.62, 205.75, 124.55, -126.30, 15.70]
    lab = np.array([*lab, -59.50, 75.25, 21.63, -12.04, 0])
    weights = sh.lasso(*dataset("hitters"), 2 * 3.1472370031649866).weights
    assert_array_equal(weights == 0, lab == 0)
    assert_allclose(weights, lab, atol=0.77)  # the lab stops at scikit-learn's default tolerance


def test_the_dozen():
    x, y = sh.datasets.dozen()
    X = sh.datasets.dozen_features(x)
    assert round(sh.lambda_max(X, y), 5) == 1.11431
    assert np.count_nonzero(sh.lasso(X, y, 0.01).weights) == 6


def test_scikit_learns_penalties_map_to_ours(design):
    X, y = design(80, 6)
    Z, labels, exact = sh.standardise(X)(X), y > 3, {"tol": 1e-12, "max_iter": 100_000}
    for ours, theirs, target in [
        (sh.lasso(X, y, 0.4), Lasso(0.2, **exact), y),
        (sh.elastic_net(X, y, 0.3, 0.35), ElasticNet(0.5, l1_ratio=0.3, **exact), y),
        (sh.logistic(X, labels), LogisticRegression(alpha=0, **exact), labels),
        (sh.logistic(X, labels, l2=1 / 80), LogisticRegression(alpha=2, **exact), labels),
        (
            sh.logistic(X, labels, l1=1 / 40),
            LogisticRegression(alpha=2, l1_ratio=1, **exact),
            labels,
        ),
    ]:
        assert_allclose(ours.weights, theirs.fit(Z, target).coef_.ravel(), atol=1e-6)
