"""How time and peak memory grow at ten times the rows, and at ten times the features."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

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


def measure(model: str, job: str, n: int, d: int) -> tuple[float, int]:
    """Seconds, and the peak of the bytes that NumPy allocates (LAPACK's own are not seen)."""
    X, y = designs.correlated(n, d, binary=jobs.MODELS[model][1])
    call = partial(jobs.ours, model, job, X, y, jobs.grid(model, X, y, job), [])
    seconds = fastest(call)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def lines() -> Iterator[str]:
    yield "\n### Growth\n"
    yield "| Workload | Time | Memory | 10 × rows: time, memory | 10 × features: time, memory |"
    yield "|---|--:|--:|--:|--:|"
    for n, d in [(4_000, 40), (50, 1_000)]:
        for model, job in JOBS:
            (seconds, peak), *larger = (
                measure(model, job, *shape) for shape in [(n, d), (10 * n, d), (n, 10 * d)]
            )
            growth = " | ".join(f"× {t / seconds:.1f}, × {m / peak:.1f}" for t, m in larger)
            name = f"{model} {job}, {n:,} × {d:,}"
            yield f"| {name} | {duration(seconds)} | {peak / 1e6:.1f} MB | {growth} |"
