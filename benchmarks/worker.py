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


def within(limit: float, call: Callable[[], Any]) -> Any:
    """The answer. The process ends if the call takes over `limit` seconds of CPU time."""
    signal.setitimer(signal.ITIMER_PROF, limit)
    answer = call()
    signal.setitimer(signal.ITIMER_PROF, 0)
    return answer


def fastest(call: Callable[[], Any]) -> float:
    """The least time over 0.08 s of calls, and over at least two."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < 0.08:
        start = time.perf_counter()  # a virtual machine's CPU clock can stand still for a call
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def loosest(
    call: Callable[..., Any], takes_tol: bool, right: Callable[[Any], bool], limit: float
) -> dict[str, float] | None:
    """The options with the loosest tolerance that gives the right answer, or None if none does."""
    if not takes_tol:
        return {} if right(within(limit, call)) else None
    for tol in (1e-4, 1e-6, 1e-8, 1e-10, 1e-12, 1e-14, 1e-16, 1e-18):
        if right(within(limit, functools.partial(call, tol=tol))):
            return {"tol": 10 * tol if right(call(tol=10 * tol)) else tol}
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


def runner(title: str, peer: str | None) -> Callable[..., Any]:
    """The peer's route through this workload, or ours if `peer` is None, with its data."""
    if peer == "skglm":
        compile_skglm()  # here, untimed, so that every child inherits the result
    work = WORK[title]
    return functools.partial(work.peers[peer] if peer else work.ours, *data_for(title))


def answer(title: str) -> Any:
    """Our answer, which the peers must match."""
    return in_child(runner(title, None))


def qualify(title: str, peer: str, ours: Any, limit: float) -> Any:
    """The options with which this peer matches our answer, or why there are none."""
    route, call = WORK[title].peers[peer], runner(title, peer)
    takes_tol = "tol" in {*getattr(route, "keywords", ()), *inspect.signature(route).parameters}
    right = functools.partial(WORK[title].agree, ours)
    return in_child(lambda: loosest(call, takes_tol, right, limit))


def turn(title: str, peer: str | None, options: dict[str, float]) -> float:
    """One turn's seconds, after an untimed call that warms the new process."""
    call = functools.partial(runner(title, peer), **options)
    return in_child(lambda: (call(), fastest(call))[1])


REQUESTS: dict[str, Callable[..., Any]] = {"answer": answer, "qualify": qualify, "turn": turn}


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
        kind, *arguments = pickle.load(requests)
        pickle.dump(REQUESTS[kind](*arguments), replies)


if __name__ == "__main__":
    main()
