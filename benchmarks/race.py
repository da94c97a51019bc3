"""Runs a workload in every library that some environment has, one after another."""

import os
import pickle
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.workload import Workload

ROOT = Path(__file__).resolve().parents[1]
FEWEST_TURNS, MOST_TURNS = 5, 16
TRIAL_TURNS = 3  # that every peer gets, so that one slow spell cannot put the fastest out
ENOUGH_SECONDS = 10  # of turns, after which only a close race goes on


class Worker:
    """A `benchmarks.worker` process under the given Python. `versions` lists its peers."""

    def __init__(self, python: str) -> None:
        self.process = subprocess.Popen(
            [python, "-m", "benchmarks.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "lib")])},
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        self.versions: dict[str, str] = pickle.load(self.replies)

    def ask(self, *request: Any) -> Any:
        pickle.dump(request, self.requests, protocol=4)
        self.requests.flush()
        return pickle.load(self.replies)

    def turn(self, title: str, peer: str | None = None, **options: float) -> float:
        """The seconds of one turn of this peer's route, or of ours."""
        if isinstance(seconds := self.ask("turn", title, peer, options), str):
            raise SystemExit(f"{peer or 'shrinkage'} failed on {title}")
        return seconds


@dataclass(frozen=True)
class Result:
    """`peers` holds the seconds of each route that agreed with our answer within `limit`."""

    work: Workload
    seconds: float
    peers: dict[str, float]
    limit: float
    dropped: dict[str, str]  # "slow", "failed" or "differs"

    def best(self, library: str = "") -> tuple[str, float]:
        """The fastest route whose name starts so, and its seconds; ("", limit) if there is none."""
        times = {name: t for name, t in self.peers.items() if name.startswith(library)}
        return min(times.items(), key=lambda item: item[1], default=("", self.limit))


def race(work: Workload, workers: list[Worker]) -> Result:
    """Time our route in the first worker, and each peer in the first worker that has it.

    A shared machine's speed changes from second to second. So a peer's time is only ever compared
    with ours in the same turn, and it is reported as the median of those ratios times our own.
    """
    if isinstance(answer := workers[0].ask("answer", work.title), str):
        raise SystemExit(f"shrinkage failed on {work.title}")
    ours = [workers[0].turn(work.title)]
    limit = max(3.0, 6 * ours[0])
    turns: dict[str, Callable[[], float]] = {}
    ratios: dict[str, list[float]] = {}
    dropped: dict[str, str] = {}

    def result() -> Result:
        seconds = median(ours)
        peers = {name: seconds * median(found) for name, found in ratios.items()}
        return Result(work, seconds, peers, limit, dropped)

    # scikit-learn goes first: it has a column of its own, so only its own routes may cut it short.
    for name in sorted(work.peers, key=lambda name: not name.startswith("scikit-learn")):
        if worker := next((w for w in workers if name.split(":")[0] in w.versions), None):
            patience = min(limit, 2.5 * result().best()[1] + 0.05)
            options = worker.ask("qualify", work.title, name, answer, patience)
            if isinstance(options, dict):
                turns[name] = partial(worker.turn, work.title, name, **options)
                ours.append(workers[0].turn(work.title))
                ratios[name] = [turns[name]() / ours[-1]]
            else:
                dropped[name] = options or "differs"
    started = time.perf_counter()
    for turn in range(1, MOST_TURNS):
        now = result()
        best = now.best()[1]
        close = 1 / 1.5 < best / now.seconds < 1.5
        if turn >= FEWEST_TURNS and time.perf_counter() - started > ENOUGH_SECONDS and not close:
            break
        ours.append(workers[0].turn(work.title))
        for name, seconds in now.peers.items():
            if turn < TRIAL_TURNS or seconds < 1.7 * best or name == now.best("scikit-learn")[0]:
                ratios[name].append(turns[name]() / ours[-1])
    return result()
