"""Runs a workload in every library that some environment has, one after another."""

import math
import os
import pickle
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.workload import Workload

ROOT = Path(__file__).resolve().parents[1]
FEWEST_TURNS, MOST_TURNS = 6, 24
ENOUGH_SECONDS = 20  # of turns, after which only a close race goes on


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
    """Time our route in the first worker, and each peer in the first worker that has it."""
    reply = workers[0].ask(work.title, None, None, 0)
    if isinstance(reply, str):
        raise SystemExit(f"shrinkage failed on {work.title}")
    seconds, answer = reply
    limit = max(3.0, 6 * seconds)
    peers: dict[str, float] = {}
    dropped = {}

    def time_peer(name: str) -> None:
        worker = next((w for w in workers if name.split(":")[0] in w.versions), None)
        if worker is not None:
            to_beat = peers.get(name, min(peers.values(), default=math.inf))
            reply = worker.ask(work.title, name, answer, min(limit, 1.5 * to_beat + 0.05))
            if isinstance(reply, float):
                peers[name] = min(reply, peers.get(name, math.inf))
            elif name not in peers:
                dropped[name] = reply or "differs"

    # scikit-learn goes first: it has a column of its own, so only its own routes may cut it short.
    for name in sorted(work.peers, key=lambda name: not name.startswith("scikit-learn")):
        time_peer(name)
    # A shared machine has slow spells. Taking turns keeps one from falling on a single runner.
    started = time.perf_counter()
    for turn in range(1, MOST_TURNS):
        close = 1 / 1.5 < min(peers.values(), default=0) / seconds < 1.5
        if turn >= FEWEST_TURNS and time.perf_counter() - started > ENOUGH_SECONDS and not close:
            break
        seconds = min(seconds, workers[0].ask(work.title, None, None, 0)[0])
        leaders = {name for name, t in peers.items() if t < 1.7 * min(peers.values())}
        leaders.add(Result(work, seconds, peers, limit, dropped).best("scikit-learn")[0])
        for name in sorted(leaders & set(peers)):
            time_peer(name)
    return Result(work, seconds, peers, limit, dropped)
