"""Newton's method for mean(log(1 + exp(−m))) + l1·Σ|w| + l2·Σw², with margins m = ±(b + Zw).

Near the current fit, the log-loss is close to a squared error in which row i counts p(1 − p)/2.
So each step solves a weighted elastic net, and is halved until the true objective falls.
"""

import math
from collections import deque

import numpy as np

from shrinkage.active_set import minimise
from shrinkage.conjugate_gradients import ConjugateGradients
from shrinkage.first_guess import guess_signs
from shrinkage.gram import WholeGram
from shrinkage.inputs import Matrix, Vector
from shrinkage.optimality import MOST_EXCUSED, breach
from shrinkage.quadratic import Quadratic
from shrinkage.reductions import largest
from shrinkage.results import ConvergenceError

DONE = 1e-12  # a gap that no further step is spent on


class Newton:
    """A fit of features `Z`, shape (n, d), to `y` in {0, 1}, that moves from penalty to penalty.

    `norm` is each feature's root mean square; for a column of zeros it may be 1. `smooth` promises
    that l1 will be zero throughout.
    """

    def __init__(self, Z: Matrix, y: Vector, norm: Vector, *, smooth: bool = False) -> None:
        if not smooth and len(Z) > Z.shape[1]:  # each step will pick out long columns
            Z = np.asfortranarray(Z)
        self.Z, self.side, (self.n, self.d) = Z, 2 * y - 1, Z.shape
        self.norm = norm + 1e-150
        large = smooth and self.n * self.d**2 > 4e6
        self._shortcut = ConjugateGradients(Z, self.norm) if large else None
        ones = y.sum()
        bias = math.log(ones / (self.n - ones))
        self.move_to(np.zeros(self.d), bias, np.full(self.n, bias))
        self._trail: deque[tuple[float, Vector, float]] = deque(maxlen=4)  # log λ, w and bias

    def move_to(self, w: Vector, bias: float, score: Vector | None = None) -> None:
        """Make these the current fit. `score` is bias + Zw, if the caller has it already."""
        score = self._scores(w, bias) if score is None else score
        self.w, self.bias, self.score = w, bias, score
        self.odds = np.exp(np.minimum(self.side * score, 600.0))  # of each row's true class
        self.miss = 1.0 / (1.0 + self.odds)  # |y − p|, which keeps its digits when p is near y
        self.residual = self.side * self.miss

    def minimise(self, l1: float, l2: float) -> float:
        """Move `w` and `bias` to the optimum, and return the gap that is left."""
        exists, last, change = bool(l1 or l2), math.inf, 0.0
        # Proving that an optimum exists takes exact steps.
        if self._shortcut and not (exists and self._shortcut.suits(l2)):
            self._shortcut = None
        if exists and len(self._trail) > 1:
            self._look_ahead(math.log(l1 + l2), bool(l1))
        elif self._shortcut and not self.w.any():
            near = self._shortcut.start(self.side, l2, self.bias)
            self.move_to(near[:-1], near.item(-1))
        for _ in range(1000):
            excess, gap = self.gap(l1, l2)
            # Near the optimum each step squares the gap, until only rounding is left.
            if exists and (gap < DONE or last / 2 < gap < 1e-10) and change < 1e-3:
                if l1 or l2:
                    self._trail.append((math.log(l1 + l2), self.w, self.bias))
                return gap
            w, bias = self._propose(l1, l2, excess, gap, change > 1)
            step = self._scores(w, bias) - self.score
            change, last = largest(np.abs(step)), gap
            exists = exists or self._has_optimum(step)
            # A step that moves no score by more than 1 changes no curvature by more than a
            # factor of e, which is too little to spoil it.
            length = self._search(w, step, l1, l2) if change > 1 else 1.0
            if length != 1:
                w, bias = self.w + length * (w - self.w), self.bias + length * (bias - self.bias)
            self.move_to(w, bias, self.score + length * step)
            if change > 1 and (l1 or l2):  # without a penalty there may be no optimum to near
                self._scale_up(l1, l2)
        return math.inf

    def gap(self, l1: float, l2: float) -> tuple[Vector, float]:
        """Each weight's breach of its condition, and the worst relative to the problem's scale.

        It keeps the pulls on the weights and on the bias, which the next step needs.
        """
        self.pull = self.residual.dot(self.Z) / float(self.n)
        self.bias_pull = self.residual.sum() / self.n
        pull = self.pull - 2 * l2 * self.w
        excess = (breach(self.w, pull, l1) if l1 else np.abs(pull)) / self.norm
        worst = max(largest(excess) if self.d else 0.0, abs(self.bias_pull))
        excuse = min(1 + np.abs(self.w).dot(self.norm), MOST_EXCUSED)
        return excess, worst / (largest(self.miss) * excuse)

    def _scores(self, w: Vector, bias: float) -> Vector:
        """bias + Zw, without reading a wide Z whole for the sake of a few weights."""
        if self.d > 500 and 20 * len(active := (w != 0).nonzero()[0]) < self.d:
            return self.Z[:, active].dot(w[active]) + bias
        return self.Z.dot(w) + bias

    def _look_ahead(self, here: float, sparse: bool) -> None:
        """Start from where a polynomial through the last few optima leads, at log λ = `here`."""
        places, W, biases = zip(*self._trail, strict=True)
        if len(set(places)) < len(places):
            return
        shares = [math.prod((here - b) / (a - b) for b in places if b != a) for a in places]
        if max(shares) > 10:  # an uneven grid: the polynomial could lead anywhere
            return
        w, bias = np.dot(shares, W), np.dot(shares, biases)
        if sparse:
            w *= w * self.w > 0
        self.move_to(w, bias)

    def _propose(
        self, l1: float, l2: float, excess: Vector, gap: float, far: bool
    ) -> tuple[Vector, float]:
        """The weights and bias that minimise the squared-error model of the loss.

        `far` says that the last step was a long one.
        """
        # The floor keeps a row that is confidently wrong from asking for an endless step.
        curvature = self.miss * np.maximum(self.odds * self.miss, 1e-6)
        if self._shortcut:
            # Far off, the model is good to one digit only. Near the end, few are still wanted.
            error = min(max(200 * gap, 5e-5, DONE / 3 / max(gap, DONE)), 0.1)
            right = np.append(self.pull - 2 * l2 * self.w, self.bias_pull)
            if (step := self._shortcut.solve(curvature, l2, right, error)) is not None:
                return self.w + step[:-1], self.bias + step.item(-1)
            self._shortcut = None
        Z, used = self.Z, np.arange(self.d)
        if l1:  # only the active features and the most promising others take part
            excess[active := self.w != 0] = np.inf
            used, most = (excess > 0).nonzero()[0], 2 * np.count_nonzero(active) + 10
            if len(used) > most:
                used = used[np.argpartition(excess[used], -most)[-most:]]
            Z = Z[:, used]
        total, root, start = curvature.sum(), np.sqrt(curvature / 2.0), self.w[used]
        mean = (curvature / total).dot(Z)  # centring on this separates the bias from the weights
        design = np.subtract(Z, mean, out=None if Z is self.Z else Z)  # one copy is enough
        design *= root[:, None]
        model = Quadratic(design, design.dot(start) + self.residual / (2.0 * root), 0.0)
        if l1:
            pull = self.pull[used] - self.bias_pull * mean
            unsettled = far and len(used) - np.count_nonzero(start) > 3  # many signs may change
            if unsettled and isinstance(model.gram, WholeGram):
                signs = guess_signs(model, model.gram.G, l1 / 2, l2)
            else:
                signs = np.sign(np.where(start, start, pull))
            step = minimise(model, l1 / 2, l2, start, pull / 2, signs)[0] - start
        else:
            step = model.solve(model.norm, 0.0, l2) - start
        w = np.zeros(self.d)
        w[used] = start + step
        return w, self.bias + self.bias_pull * self.n / total - mean.dot(step)

    def _search(self, w: Vector, step: Vector, l1: float, l2: float) -> float:
        """How far to go, as a share of the way to `w`, so that the objective falls."""
        start, gain, move = self.side * self.score, self.side * step, w - self.w

        def objective(length: float) -> float:
            margin, v = start + length * gain, self.w + length * move
            loss = np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0.0)
            return loss.sum() / self.n + l1 * np.abs(v).sum() + l2 * v.dot(v)

        length, now, change = 1.0, objective(0.0), largest(np.abs(step))
        while length * change > 1 and not objective(length) < now:
            length /= 2
        return length

    def _scale_up(self, l1: float, l2: float) -> None:
        """Multiply the whole fit by a factor above 1: far from the optimum it is too timid.

        Every row's curvature falls as the scores grow, so Newton's step for this one number cannot
        overshoot. It leaves a zero weight at zero.
        """
        margin, ridge = self.side * self.score, 2 * l2 * self.w.dot(self.w)
        part = self.miss * margin
        pull = part.sum() / self.n - l1 * np.abs(self.w).sum() - ridge
        if pull > 0:
            factor = 1 + pull / (part.dot(margin - part) / self.n + ridge)
            self.move_to(factor * self.w, factor * self.bias, factor * self.score)

    def _has_optimum(self, step: Vector) -> bool:
        """Does this step without a penalty prove that an optimum exists? Raises if none does.

        If a plane separates the classes, even with rows lying on it, every Newton step raises some
        margin by 1 or more. So a shorter step proves that no plane does. The other way round, steps
        that stay long when they gain nothing are running off to infinity.
        """
        if np.abs(step).max() < 0.5:
            return True
        if (self.side * self.score).min() > 1e-3 or self.residual @ step < 1e-12:
            raise ConvergenceError(
                "The classes are separable, wholly or in part, so without a penalty the weights "
                "grow for ever and no finite optimum exists. Add a penalty, such as l2=0.01."
            )
        return False
