"""Dealing rows into the folds of a cross-validation."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shrinkage.inputs import as_count, as_labels

type Rows = NDArray[np.intp]


def fold_indices(
    n: int, folds: int | Iterable[ArrayLike] = 10, *, seed: int = 0, labels: ArrayLike | None = None
) -> list[Rows]:
    """The rows that each fold holds out: 0, …, n − 1, shuffled and dealt out like cards.

    With two-class `labels`, shape (n,), each class is dealt in turn, so that every fold has about
    the same mix. If `folds` already lists the rows of each fold, they are checked and returned.
    These are the folds that `cross_validate` uses.

    >>> [len(rows) for rows in fold_indices(10, 3)]
    [4, 3, 3]
    """
    n = as_count(n, "n")
    classes = None if labels is None else as_labels(labels, n)
    if isinstance(folds, Iterable):
        held_out = [_as_rows(rows, k, n) for k, rows in enumerate(folds)]
        if len(held_out) < 2:
            raise ValueError("folds must list at least 2 folds, to give a standard error.")
    else:
        count = as_count(folds, "folds", 2)
        if count > n:
            raise ValueError(f"There are more folds ({count}) than rows ({n}). Use fewer folds.")
        order = np.random.default_rng(seed).permutation(n)
        if classes is not None:
            order = order[np.argsort(classes[order], kind="stable")]
        held_out = [np.sort(order[k::count]) for k in range(count)]
    if classes is not None:
        for k, rows in enumerate(held_out):
            if classes.sum() - classes[rows].sum() in (0, n - len(rows)):
                raise ValueError(
                    f"Fold {k} holds out every row of a class of y, so it would train on only one "
                    "class. Each class needs rows in at least two folds."
                )
    return held_out


def _as_rows(given: ArrayLike, k: int, n: int) -> Rows:
    rows = np.array(given, dtype=None if isinstance(given, np.ndarray) else object)
    kinds = set(map(type, rows.flat)) if rows.dtype == object else {rows.dtype.type}
    whole = all(kind is int or issubclass(kind, np.integer) for kind in kinds)
    if rows.ndim != 1 or rows.size == 0 or not whole:
        raise ValueError(f"folds[{k}] must list the positions of the rows that the fold holds out.")
    rows = rows.astype(np.intp)
    if rows.min() < 0 or rows.max() >= n:
        raise ValueError(f"folds[{k}] names a row outside 0 to {n - 1}.")
    if np.bincount(rows).max() > 1:
        raise ValueError(f"folds[{k}] names a row twice.")
    if len(rows) == n:
        raise ValueError(f"folds[{k}] holds out every row, and leaves none to train on.")
    return rows
