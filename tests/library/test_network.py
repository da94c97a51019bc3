import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from sklearn.datasets import load_diabetes, load_digits
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss

from shrinkage import ConvergenceError, shift_images, train_network
from shrinkage.perturbations import Perturbations

PIXELS, DIGITS = load_digits(return_X_y=True)
TRAIN, HELD = (PIXELS[::9] / 16, DIGITS[::9]), (PIXELS[1::9] / 16, DIGITS[1::9])
X, y = load_diabetes(return_X_y=True, scaled=False)
Z = (X - X.mean(axis=0)) / X.std(axis=0)
REGULARISERS = {"dropout": 0.3, "input_dropout": 0.1, "noise": 0.1, "shift": 0.3}


def on_digits(**settings):
    usual = {"epochs": 5, "standardise": False, "image": (8, 8)}
    return train_network(*TRAIN, **usual | settings)


@pytest.mark.parametrize("optimiser", ["sgd", "adam"])
def test_the_defaults_learn_digits(optimiser):
    assert train_network(*TRAIN, optimiser=optimiser).accuracy(*HELD) > 0.85


def test_decay_is_the_l2_penalty_under_sgd_but_not_under_adam():
    def difference(optimiser):
        a, b = (
            on_digits(optimiser=optimiser, **{k: 0.01}, **REGULARISERS) for k in ("l2", "decay")
        )
        return np.abs(a.weights - b.weights).max()

    assert difference("sgd") < 1e-12
    assert difference("adam") > 0.01


def test_a_linear_classifier_reaches_scikit_learns_logistic_regression():
    classes = np.digitize(y, [100, 200])
    theirs = LogisticRegression(alpha=2 * len(y) * 0.05, tol=1e-12).fit(Z, classes)
    ours = train_network(X, classes, [], l2=0.05, rate=0.5, batch=len(y), epochs=400)
    assert_allclose(ours.probabilities(X), theirs.predict_proba(Z), atol=1e-6)


@pytest.mark.parametrize(
    ("settings", "tolerance"),
    [({"l2": 0.25}, 1e-9), ({"input_dropout": 0.2}, 0.015), ({"noise": 0.5}, 0.015)],
)
def test_on_a_linear_model_each_is_ridge_at_one_quarter(settings, tolerance):
    exact = Ridge(alpha=0.25 * len(y)).fit(Z, y).coef_
    net = train_network(
        X, y, [], loss="squared", batch=len(y), epochs=2000, snapshots=True, **settings
    )
    mean = np.mean([then.weights for then in net.snapshots[400:]], axis=0)
    assert np.linalg.norm(mean - exact) < tolerance * np.linalg.norm(exact)


@pytest.mark.parametrize("name", REGULARISERS)
def test_a_perturbation_acts_is_seeded_and_leaves_the_shuffles_alone(name):
    plain, perturbed = on_digits().weights, on_digits(**{name: 0.3}).weights
    assert np.abs(perturbed - plain).max() > 1e-3
    assert_array_equal(on_digits(**{name: 0.3}).weights, perturbed)
    assert_allclose(on_digits(**{name: 1e-14}).weights, plain, atol=1e-10)
    assert np.abs(on_digits(**{name: 0.3}, seed=1).weights - perturbed).max() > 0.1


def test_history_holds_the_plain_loss_of_each_epoch():
    net = on_digits(validation=HELD, snapshots=True, l2=0.01, **REGULARISERS)
    for (rows, labels), recorded in (TRAIN, net.history.train), (HELD, net.history.validation):
        assert_allclose(recorded, [log_loss(labels, s.probabilities(rows)) for s in net.snapshots])
        assert net.loss(rows, labels) == pytest.approx(recorded[5])


def test_early_stopping_returns_the_best_epoch():
    settings = {"optimiser": "adam", "rate": 0.03}
    net = on_digits(epochs=500, validation=HELD, patience=4, **settings)
    losses, best = net.history.validation, net.history.best
    assert 0 < best == losses.argmin() == len(losses) - 5
    assert_array_equal(net.weights, on_digits(epochs=best, **settings).weights)


def test_shifts_match_scipy():
    rng = np.random.default_rng(0)
    images, moves = rng.random((30, 3, 5)), rng.integers(-4, 5, (30, 2))
    expected = [ndimage.shift(a, move, order=0) for a, move in zip(images, moves, strict=True)]
    shifted = shift_images(images.reshape(30, 15), (3, 5), *moves.T)
    assert_array_equal(shifted.reshape(images.shape), expected)


def test_shift_is_the_chance_of_one_of_four_moves():
    dots = np.tile(np.eye(9)[4], (20000, 1))
    moved = Perturbations(shift=0.4, image=(3, 3)).inputs(dots, np.random.default_rng(0))
    assert_allclose(moved.mean(axis=0), [0, 0.1, 0, 0.1, 0.6, 0.1, 0, 0.1, 0], atol=0.015)


def test_tables_and_text_labels():
    table = pd.DataFrame(X, columns=list("abcdefghij"), copy=True)
    labels = pd.Series(np.where(y > 140, "high", "low"))
    backwards = table[table.columns[::-1]]
    net = train_network(table, labels, epochs=3, noise=0.1, validation=(backwards, labels))
    assert_allclose(net.history.validation, net.history.train)
    plain = train_network(X, y <= 140, epochs=3, noise=0.1)
    assert_array_equal(net.predict(backwards) == "low", plain.predict(X))
    assert_array_equal(table, X)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rate", [0.3, 1e3, 1e300])
@pytest.mark.parametrize("hidden", [[], [8]])
def test_divergence_raises(rate, hidden):
    with pytest.raises(ConvergenceError, match=r"diverges.*rate"):
        train_network(X, y, hidden, loss="squared", rate=rate, batch=len(y))


def test_slow_divergence_raises():
    with pytest.raises(ConvergenceError, match="diverges"):
        train_network([1, 2, 3, 4], [2, 3, 5, 6], [], loss="squared", rate=1.05, epochs=10)


@pytest.mark.parametrize("settings", [{"l2": 1}, {"decay": 4}, {"rate": 1e-6}, {"noise": 3}])
def test_underfitting_is_not_divergence(settings):
    assert on_digits(**settings).history.train[-1] > 1.5


@pytest.mark.parametrize("optimiser", ["sgd", "adam"])
@pytest.mark.parametrize("rate", [5, 10, 100, 1e4])
def test_a_classifier_wrecked_by_its_rate_raises(optimiser, rate):
    with pytest.raises(ConvergenceError, match=r"diverges.*rate"):
        on_digits(optimiser=optimiser, rate=rate, epochs=20)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hidden": 64}, "hidden"),
        ({"hidden": [8, 0]}, "hidden"),
        ({"loss": "hinge"}, "loss"),
        ({"optimiser": "rmsprop"}, "optimiser"),
        ({"rate": 0}, "rate"),
        ({"epochs": 0}, "epochs"),
        ({"batch": 0.5}, "batch"),
        ({"l2": -1}, "l2"),
        ({"decay": np.nan}, "decay"),
        ({"decay": 5}, "decay must be below"),
        ({"dropout": 1}, "dropout"),
        ({"dropout": 0.5, "hidden": []}, "Use input_dropout"),
        ({"input_dropout": -0.1}, "input_dropout"),
        ({"noise": "some"}, "noise"),
        ({"shift": 2}, "shift"),
        ({"shift": 0.5, "image": None}, "image"),
        ({"shift": 0.5, "image": (7, 7)}, "49 pixels"),
        ({"shift": 0.5, "standardise": True}, "standardise"),
        ({"patience": 3}, "patience"),
        ({"seed": 0.5}, "seed"),
        ({"validation": (HELD[0], HELD[1] + 1)}, "validation.*class 10"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        on_digits(**settings)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([1, 1, 1], "one class"),
        ([0, 1, 0.5], "row 2.*squared"),
        ([0, np.nan, 1], "row 1.*missing"),
        (["a", np.nan, "b"], "row 1"),
        (["a", "b"], "lengths"),
    ],
)
def test_bad_labels_are_named(labels, message):
    with pytest.raises(ValueError, match=message):
        train_network([1, 2, 3], labels)


def test_a_regression_has_no_accuracy():
    with pytest.raises(ValueError, match="accuracy needs a classifier"):
        train_network(X, y, [], loss="squared", epochs=1).accuracy(X, y)
