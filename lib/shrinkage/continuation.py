"""w(t) at falling thresholds t: four routes to the same weights, each for its own shape.

All take `ts` and `l2s`, shape (m,), and return the weights, shape (m, d).
"""

import numpy as np

from shrinkage.active_set import bring_in, minimise
from shrinkage.eigenbasis import Eigenbasis
from shrinkage.gram import WholeGram
from shrinkage.homotopy import follow, interpolate
from shrinkage.inputs import Matrix, Vector
from shrinkage.momentum import Momentum
from shrinkage.optimality import ROUNDING, breach
from shrinkage.quadratic import Quadratic


def descend(
    quadratic: Quadratic, ts: Vector, l2s: Vector, reached: float, w: Vector, pull: Vector
) -> Matrix:
    """Start each fit from the last, going on from `w` and its `pull` at threshold `reached`."""
    n, d = quadratic.n, quadratic.d
    W = np.zeros((len(ts), d))
    # How far t last fell, and how the weights and the pull then moved: that predicts the signs.
    fell, moved, pull_moved = np.inf, np.zeros(d), np.zeros(d)
    few_knots, may_glide = min(n, d) <= len(ts), 100 <= d < n
    for k, (t, l2) in enumerate(zip(ts.tolist(), l2s.tolist(), strict=True)):
        # With many features active and l2 changing, each fit needs a large factor of its own.
        if may_glide and l2 and len(ts) - k >= 30 and 3 * np.count_nonzero(w != 0) > d:
            if (rest := by_momentum(quadratic, ts[k:], l2s[k:])) is not None:
                W[k:] = rest
                return W
            may_glide = False
        while reached > t:
            # Knot by knot is quicker if knots are few, or if the active features nearly fill the
            # rows, so that one must leave before another can enter.
            if not l2 and (few_knots or (d >= n and np.count_nonzero(w != 0) > 0.97 * n - 3)):
                W[k:] = interpolate(*follow(quadratic, reached, w, pull, ts[-1]), ts[k:])
                return W
            # With more features than rows, a long leap would bring in far too many of them.
            goal = max(t, reached / 6) if d >= n and reached > 1e-9 else t
            ahead, signs = (reached - goal) / fell, np.sign(w)
            bring_in(quadratic, signs, pull + ahead * pull_moved, goal, l2)
            signs[w * (w + ahead * moved) < 0.0] = 0.0
            new, new_pull = minimise(quadratic, goal, l2, w, pull, signs)
            fell, moved, pull_moved = reached - goal, new - w, new_pull - pull
            reached, w, pull = goal, new, new_pull
        W[k] = w
    return W


def all_at_once(quadratic: Quadratic, ts: Vector, l2s: Vector, t_max: float) -> Matrix:
    """For up to a hundred features, as far down the path as l2 keeps them well conditioned."""
    c, every = quadratic.c, np.arange(quadratic.d)
    basis = Eigenbasis(quadratic, quadratic.gram.block(every, every))
    # With very few features, even a poor guess is quick to mend.
    m = len(ts) if quadratic.d <= 20 else max(1, basis.reach(l2s))
    W = basis.solve(ts[:m], l2s[:m])
    W[ts[:m] >= t_max] = 0.0
    W = _mended(quadratic, W, ts[:m], l2s[:m])
    if m == len(ts):
        return W
    pull = c - quadratic.gram.times(W[-1])
    return np.vstack([W, descend(quadratic, ts[m:], l2s[m:], ts.item(m - 1), W[-1], pull)])


def by_momentum(quadratic: Quadratic, ts: Vector, l2s: Vector) -> Matrix | None:
    """For hundreds of active features; None if G does not suit it."""
    gram = quadratic.gram
    if not (isinstance(gram, WholeGram) and 1e-9 < quadratic.variance.max() < 1e9):
        return None
    if not (momentum := Momentum(gram.G)).suits(l2s.min()):
        return None
    W = momentum.sketch(quadratic.c, ts, l2s)
    for _ in range(6):  # two are usually enough
        pulls, excess, allowed = _breaches(quadratic, W, ts, l2s)
        missed = excess > allowed
        if not (k := missed.any(axis=1).nonzero()[0]).size:
            return W
        times_over = np.divide(excess, allowed, out=np.ones(W.shape), where=missed)
        # Single precision is good for five digits a run. A very short run would only overshoot.
        digits = np.log10(4 * times_over[k].max(axis=1)).clip(2, 5)
        W[k] = momentum.improve(W[k], pulls[k], ts[k], l2s[k], digits)
    return _mended(quadratic, W, ts, l2s)


def _breaches(
    quadratic: Quadratic, W: Matrix, ts: Vector, l2s: Vector
) -> tuple[Matrix, Matrix, Matrix]:
    """Each weight's pull, its breach of the conditions, and how much rounding would explain."""
    pulls, norm = quadratic.c - quadratic.gram.times(W), quadratic.norm
    allowed = 10 * ROUNDING * np.outer(quadratic.size + np.abs(W) @ norm, norm)
    return pulls, breach(W, pulls - l2s[:, None] * W, ts[:, None]), allowed


def _mended(quadratic: Quadratic, W: Matrix, ts: Vector, l2s: Vector) -> Matrix:
    """`W`, after the usual search has redone each row that misses the optimality conditions."""
    pulls, excess, allowed = _breaches(quadratic, W, ts, l2s)
    for k in (excess > allowed).any(axis=1).nonzero()[0]:
        W[k] = minimise(quadratic, ts[k], l2s[k], W[k], pulls[k], np.sign(W[k]))[0]
    return W


def descend_screened(quadratic: Quadratic, ts: Vector, l2s: Vector, t_max: float) -> Matrix:
    """For far more features than rows: solve twenty thresholds at a time on the likeliest features.

    One matrix product then checks all the others. If any should have entered, it joins the set,
    and the work is redone from that threshold.
    """
    Z, d = quadratic.Z, quadratic.d
    W, done, missed = np.zeros((len(ts), d)), 0, np.zeros(d, dtype=bool)
    reached, w, pull = t_max, np.zeros(d), quadratic.c
    while done < len(ts):
        likely = min(d, 2 * int(np.count_nonzero(w)) + 200)
        used = missed | (w != 0)
        used[np.argpartition(np.abs(pull), -likely)[-likely:]] = True
        part, ahead = Quadratic(Z[:, used], quadratic.y, np.inf), slice(done, done + 20)
        found = descend(part, ts[ahead], l2s[ahead], reached, w[used], pull[used])
        pulls = (part.y - found @ part.Z.T) / part.n @ Z
        rounding = ROUNDING * quadratic.size * quadratic.norm
        wrong = (np.abs(pulls) - rounding > ts[ahead, None]) & ~used
        good = int(np.append(wrong.any(axis=1), True).argmax())
        missed = wrong.any(axis=0) if good else used | wrong[0]
        if good:
            W[done : done + good, used] = found[:good]
            done += good
            reached, w, pull = ts.item(done - 1), W[done - 1], pulls[good - 1]
    return W
