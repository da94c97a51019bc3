"""Times routes in one Python environment: a pickled request on stdin, a pickled reply on stdout.

Each route runs in a forked child, so that a timer can end one that is too slow to matter.
"""

import functools
import importlib
import importlib.util
import inspect
import multiprocessing
import os
import pickle
import resource
import signal
import time
import warnings
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from benchmarks.peers import compile_skglm
from benchmarks.workload import all_workloads

LIBRARIES = {
    "shrinkage": ["shrinkage", "scipy.linalg"],
    "scikit-learn": [
        "sklearn",
        "sklearn.linear_model",
        "sklearn.ensemble",
        "sklearn.neural_network",
    ],
    **{name: [name] for name in ("celer", "skglm", "glum", "adelie")},
}


def cpu_seconds() -> float:
    # An armed timer makes the process's own clock coarse; the thread's stays fine.
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.thread_time() + children.ru_utime + children.ru_stime


def run_once(call: Callable[[], Any], limit: float) -> tuple[float, Any]:
    """CPU seconds and the answer. The process ends if the call takes over `limit`; 0 is none."""
    signal.setitimer(signal.ITIMER_PROF, limit)
    start = cpu_seconds()
    answer = call()
    seconds = cpu_seconds() - start
    signal.setitimer(signal.ITIMER_PROF, 0)
    return seconds, answer


def fastest(call: Callable[[], Any]) -> float:
    """The least CPU time over 0.08 s of calls, and over at least two."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < 0.08:
        times.append(run_once(call, 0)[0])
    return min(times)


def time_ours(call: Callable[[], Any]) -> tuple[float, Any]:
    """Seconds and the answer. As for a peer, the first call gives the answer and is not timed."""
    answer = call()
    return fastest(call), answer


def time_peer(
    route: Callable[..., Any], data: tuple[Any, ...], right: Callable[[Any], bool], limit: float
) -> float | None:
    """Seconds at the loosest tolerance that gives the right answer, or None if none does."""
    call = functools.partial(route, *data)
    if "tol" not in {*getattr(route, "keywords", ()), *inspect.signature(route).parameters}:
        return fastest(call) if right(run_once(call, limit)[1]) else None
    for tol in (1e-4, 1e-6, 1e-8, 1e-10, 1e-12, 1e-14, 1e-16, 1e-18):
        if right(run_once(functools.partial(call, tol=tol), limit)[1]):
            looser = functools.partial(call, tol=10 * tol)
            return fastest(looser if right(looser()) else functools.partial(call, tol=tol))
    return None


def in_child(job: Callable[[], Any]) -> Any:
    """What `job` returns, or "slow" if its timer ends it."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=lambda: sender.send(job()))
    child.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        child.join()
        return "slow" if child.exitcode == -signal.SIGPROF else "failed"
    finally:
        child.join()


WORK = all_workloads()


@functools.lru_cache(maxsize=1)
def data_for(title: str) -> tuple[Any, ...]:
    return WORK[title].data()


def serve(title: str, peer: str | None, ours: Any, limit: float) -> Any:
    """Our time and answer if `peer` is None; otherwise that peer's time, or why it has none."""
    work, data = WORK[title], data_for(title)
    if peer is None:
        return in_child(lambda: time_ours(functools.partial(work.ours, *data)))
    route = work.peers[peer]
    if peer == "skglm":
        compile_skglm()  # here, untimed, so that every child inherits the result
    return in_child(lambda: time_peer(route, data, functools.partial(work.agree, ours), limit))


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # whatever a peer prints must stay out of the replies
    found = [name for name, (top, *_) in LIBRARIES.items() if importlib.util.find_spec(top)]
    for name in found:
        for module in LIBRARIES[name]:
            importlib.import_module(module)
    warnings.simplefilter("ignore")  # peers warn at the loose tolerances that we then reject
    pickle.dump({name: version(name) for name in found if name != "shrinkage"}, replies)
    while requests.peek(1):
        pickle.dump(serve(*pickle.load(requests)), replies)


if __name__ == "__main__":
    main()
