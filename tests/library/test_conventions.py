"""The conventions table: scikit-learn's rows by running it, and glmnet's from its recorded fits."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge

import shrinkage

TIGHT = {"tol": 1e-11, "max_iter": 10**5}
GLMNET = json.loads((Path(__file__).parents[1] / "data" / "glmnet_settings.json").read_text())

# For a strength s and n rows: their model, and our l1 and l2.
ROWS = {
    "Ridge": lambda s, n: (Ridge(s), 0, s / n),
    "Lasso": lambda s, n: (Lasso(s, **TIGHT), 2 * s, 0),
    "ElasticNet": lambda s, n: (ElasticNet(s, l1_ratio=0.7, **TIGHT), 2 * s * 0.7, s * (1 - 0.7)),
    "logistic L2": lambda s, n: (LogisticRegression(alpha=s, **TIGHT), 0, s / (2 * n)),
    "logistic L1": lambda s, n: (LogisticRegression(alpha=s, l1_ratio=1, **TIGHT), s / n, 0),
}


@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize(("n", "strength"), [(40, 0.8), (150, 0.2)])
def test_the_converted_penalty_gives_the_same_fit_and_twice_it_does_not(row, n, strength):
    rng = np.random.default_rng(n)
    X = (rng.normal(size=(n, 5)) + rng.normal(size=(n, 1))) * [1, 10, 0.1, 3, 1] + 7
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    y = Z @ [3, -2, 1, 0, 0] + 1 + 2 * rng.normal(size=n)
    solve = shrinkage.elastic_net
    if row.startswith("logistic"):
        y, solve = y > 0, shrinkage.logistic
    model, l1, l2 = ROWS[row](strength, n)
    theirs = np.append(model.fit(Z, y).coef_, model.intercept_)

    def distance(factor):
        fit = solve(X, y, factor * l1, factor * l2)
        return abs(np.append(fit.weights, fit.bias) - theirs).max()

    assert distance(1) < 1e-6
    assert distance(2) > 1e-3


@pytest.mark.parametrize("known", GLMNET, ids=lambda known: f"{known['family']}-{known['alpha']}")
def test_glmnets_settings_convert_to_the_same_fit(dataset, known):
    (X, y), price, share = dataset(known["data"]), known["lambda"], known["alpha"]
    if known["family"] == "gaussian":
        fit = shrinkage.elastic_net(X, y, 2 * price * share, price * (1 - share) / y.std())
    else:
        fit = shrinkage.logistic(X, y, price * share, price * (1 - share) / 2)
    np.testing.assert_allclose(fit.coef, known["coef"], rtol=1e-6)


@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_the_older_c_is_one_over_alpha(design, l1_ratio):
    X, y = design(80, 6)
    Z, labels, settings = shrinkage.standardise(X)(X), y > 3, {"l1_ratio": l1_ratio, **TIGHT}
    with pytest.warns(FutureWarning, match="'C' was deprecated"):
        older = LogisticRegression(C=0.25, **settings).fit(Z, labels)
    newer = LogisticRegression(alpha=4, **settings).fit(Z, labels)
    np.testing.assert_allclose(older.coef_, newer.coef_, atol=1e-6)


@pytest.mark.parametrize(("k", "weight"), [(0, 2), (10, 1), (40, 0.4)])
def test_the_summed_formula_is_ridge_at_k_over_n(k, weight):
    x, y = np.array([-2, -1, 0, 1, 2]), np.array([-3, -4, 1, 2, 4])
    assert (x @ x, x @ y) == (10, 20)
    assert shrinkage.ridge(x, y, k / 5, standardise=False).coef[0] == pytest.approx(weight)
