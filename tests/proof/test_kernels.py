"""Kernels that share their libraries are as separate, and end as surely, as those that do not."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

RUN = """
import multiprocessing, sys
from pathlib import Path
from booktools.runs import run_all
from booktools.source import BookError, Page

multiprocessing.set_start_method(sys.argv[1] or None)
try:
    runs = run_all(Path.cwd(), [Page(path) for path in sorted(Path.cwd().glob("*.md"))])
except BookError as error:
    sys.exit(str(error))
for run in runs.values():
    print("said", run.notebook.cells[-1].outputs[0].text, end="")
"""


def start(folder, cells, method=""):
    """Run one page for each cell, from a new Python that has no settings of its own."""
    for k, cell in enumerate(cells):
        (folder / f"page{k}.md").write_text(f"```{{code-cell}} python\n{cell}\n```\n")
    bare = {k: v for k, v in os.environ.items() if not k.endswith(("_NUM_THREADS", "MPLBACKEND"))}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", RUN, method], cwd=folder, env=bare, **pipes)


@pytest.mark.parametrize("method", ["", "spawn"], ids=["here", "as on macOS and Windows"])
def test_every_kernel_is_new_and_has_the_settings_and_library_of_its_book(tmp_path, method):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/shrinkage.py").write_text("WHOSE = 'own'")
    cell = """import matplotlib, numpy, shrinkage, threadpoolctl
numpy.visits = getattr(numpy, "visits", 0) + 1
threads = max((pool["num_threads"] for pool in threadpoolctl.threadpool_info()), default=1)
print(numpy.visits, shrinkage.WHOSE, threads, "inline" in matplotlib.get_backend())"""
    printed, errors = start(tmp_path, 3 * [cell], method).communicate()
    assert errors == ""
    assert [line for line in printed.splitlines() if line[:4] != "ran "] == 3 * [
        "said 1 own 1 True"
    ]


def test_the_cell_at_which_a_kernel_dies_is_named(tmp_path):
    # The kernel dies as it announces the second cell, so it never says that it has begun.
    first = "import os; get_ipython().kernel._publish_execute_input = lambda *_: os._exit(3)"
    _, errors = start(tmp_path, [f"{first}\n```\n```{{code-cell}} python\npass"]).communicate()
    assert errors.strip().endswith("page0.md:5: the cell failed\nKernel died")


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_a_kernel_ends_when_its_build_is_killed(tmp_path):
    def soon(condition):
        return any(condition() or time.sleep(0.1) for _ in range(300))

    def has_ended():
        try:
            return ") Z" in Path("/proc", (tmp_path / "pid").read_text(), "stat").read_text()
        except FileNotFoundError, ProcessLookupError:
            return True

    cell = """import os, pathlib, time
pathlib.Path("part").write_text(str(os.getpid()))
os.rename("part", "pid")
time.sleep(60)"""
    with start(tmp_path, [cell]) as build:
        assert soon((tmp_path / "pid").exists)
        assert not has_ended()
        build.kill()
        assert soon(has_ended)
