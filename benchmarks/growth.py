"""How time and peak memory grow at ten times the rows, and at ten times the features."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks import designs, jobs
from benchmarks.report import duration
from benchmarks.worker import fastest

JOBS = [
    ("ridge", "fit"),
    ("ridge", "leave-one-out"),
    ("lasso", "path"),
    ("elastic net", "path"),
    ("logistic L2", "fit"),
    ("logistic L1", "fit"),
]
TURNS = 5


def prepared(model: str, job: str, n: int, d: int) -> Callable[[], object]:
    X, y = designs.correlated(n, d, binary=jobs.MODELS[model][1])
    return partial(jobs.ours, model, job, X, y, jobs.grid(model, X, y, job), [])


def peak_bytes(call: Callable[[], object]) -> int:
    """The most that NumPy holds at once. LAPACK's own workspace is not seen."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def lines() -> Iterator[str]:
    yield "\n### Growth\n"
    yield "| Workload | Time | Memory | 10 × rows: time, memory | 10 × features: time, memory |"
    yield "|---|--:|--:|--:|--:|"
    for n, d in [(4_000, 40), (50, 1_000)]:
        for model, job in JOBS:
            calls = [prepared(model, job, *shape) for shape in [(n, d), (10 * n, d), (n, 10 * d)]]
            # As in a race, only times from the same turn are compared.
            turns = np.array([[fastest(call) for call in calls] for _ in range(TURNS)])
            seconds, slower = np.median(turns[:, 0]), np.median(turns[:, 1:] / turns[:, :1], axis=0)
            peak, *peaks = map(peak_bytes, calls)
            larger = zip(slower, peaks, strict=True)
            growth = " | ".join(f"× {ratio:.1f}, × {m / peak:.1f}" for ratio, m in larger)
            name = f"{model} {job}, {n:,} × {d:,}"
            yield f"| {name} | {duration(seconds)} | {peak / 1e6:.1f} MB | {growth} |"
