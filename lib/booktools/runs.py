"""Running pages, and remembering each run for as long as nothing that it depends on changes."""

import hashlib
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
lazy from nbclient import NotebookClient
lazy from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from booktools.figures import SVG_TYPE
from booktools.recording import CLAIM_TYPE, SWITCH
from booktools.source import BookError, Page
lazy from booktools.kernels import expect_kernels, new_kernel

CELL_SECONDS = 600
# The lessons' matrices are small: more threads only wait for each other, and for long on a busy
# machine. A setting in the environment takes precedence.
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
PACKAGES = ("numpy", "scipy", "matplotlib", "pandas", "scikit-learn", "ipython")


class Run:
    """What a page's cells produced, joined to the page's present text."""

    def __init__(self, page: Page, key: str, outputs: list[list[dict[str, Any]]]) -> None:
        self.key = key
        self.notebook = page.notebook
        self.figures: dict[str, str] = {}
        self.claims: list[dict[str, Any]] = []  # each with the first line of its "cell"
        self.faults: list[str] = []
        cells = [cell for cell in self.notebook.cells if cell.cell_type == "code"]
        for count, ((line, _), cell) in enumerate(zip(page.code, cells, strict=True)):
            cell.execution_count = count + 1
            for output in outputs[count]:
                data = output.get("data", {})
                if CLAIM_TYPE in data:
                    self.claims.append({**data[CLAIM_TYPE], "cell": line})
                    continue
                cell.outputs.append(nbformat.from_dict(output))
                if figure := output.get("metadata", {}).get("figure"):
                    name = figure["name"]
                    twice = ["is drawn twice"] if name in self.figures else []
                    self.figures[name] = data[SVG_TYPE]
                    self.faults += [
                        f"{page.at(line)}: {name}: {f}" for f in figure["faults"] + twice
                    ]
                elif any(kind.startswith("image/") for kind in data):
                    self.faults.append(f"{page.at(line)}: a picture that did not go through show()")
                elif output.get("name") == "stderr":
                    self.faults.append(f"{page.at(line)}: the cell warns: {output['text'].strip()}")


def run_all(root: Path, pages: Sequence[Page], *, fresh: bool = False) -> dict[str, Run]:
    """Run the pages side by side. Unless `fresh`, a run that is still current is reused."""
    surroundings = _fingerprint(root)
    stores = {page.name: _store(root, page, surroundings) for page in pages if page.code}
    due = {name for name, store in stores.items() if fresh or not store.exists()}
    if due:
        expect_kernels(len(due), ONE_THREAD)

    def run(page: Page) -> Run:
        if not (store := stores.get(page.name)):
            return Run(page, "", [])
        if page.name not in due:
            return Run(page, store.stem, json.loads(store.read_text(encoding="utf-8")))
        outputs = _execute(root, page)
        for old in set(store.parent.glob("*.json")) - {store}:  # another check may be reading it
            old.unlink(missing_ok=True)
        write_whole(store, json.dumps(outputs))
        return Run(page, store.stem, outputs)

    # The last lessons take longest, so starting with them keeps every core busy to the end.
    runs = side_by_side(run, pages[::-1])[::-1]
    return {page.name: result for page, result in zip(pages, runs, strict=True)}


def side_by_side[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item]
) -> list[Result]:
    """Do work that waits on other processes, one for each core, and stop at the first failure."""
    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)


def kernel_environment(root: Path) -> dict[str, str]:
    """The environment that cells run in: this checkout's library, one thread, no progress bars."""
    return ONE_THREAD | dict(os.environ) | {"PYTHONPATH": str(_library(root)), "TQDM_DISABLE": "1"}


def write_whole(path: Path, text: str) -> None:
    """Write a file so that an interruption leaves either the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.part")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)


def _library(root: Path) -> Path:
    """The book's own `lib/`, even when these tools were installed from another checkout."""
    own = root.resolve() / "lib"
    return own if own.is_dir() else Path(__file__).parents[1]


def _store(root: Path, page: Page, surroundings: str) -> Path:
    """Where the page's run is kept. The file is named after all that the run depends on."""
    sources = [cell.source for _, cell in page.code]
    key = hashlib.sha256(json.dumps([surroundings, sources]).encode()).hexdigest()[:20]
    return root / "_build" / "runs" / page.name / f"{key}.json"


def _fingerprint(root: Path) -> str:
    """Everything outside a page that can change its outputs."""
    digest = hashlib.sha256(repr([sys.version, *map(version, PACKAGES)]).encode())
    library = _library(root)
    for path in sorted(library.rglob("*.py")):
        if not path.is_relative_to(library / "booktools" / "site"):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _execute(root: Path, page: Page) -> list[list[dict[str, Any]]]:
    """Run the page in a new kernel of this Python, and return each code cell's outputs."""
    started = time.perf_counter()
    cells = [nbformat.v4.new_code_cell(cell.source) for _, cell in page.code]
    sent: list[int] = []  # a kernel that dies may not have said which cell it was on
    client = NotebookClient(
        nbformat.v4.new_notebook(cells=cells),
        km=new_kernel(),
        timeout=CELL_SECONDS,
        coalesce_streams=True,
        on_cell_execute=lambda cell, cell_index: sent.append(cell_index),
        extra_arguments=["--log-level=CRITICAL"],
    )
    try:
        client.execute(env=kernel_environment(root) | {SWITCH: "1"}, cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise BookError(_describe(page, sent[-1], error)) from None
    print(f"ran {page.name} in {time.perf_counter() - started:.1f} s", flush=True)
    return [cell.outputs for cell in cells]


def _describe(page: Page, cell: int, error: Exception) -> str:
    uncoloured = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    trace = uncoloured.rsplit("------------------\n", 1)[-1].strip()
    if isinstance(error, TimeoutError):
        trace = f"It was still running after {CELL_SECONDS} s."
    within = re.search(r"Cell In\[\d+\], line (\d+)", trace)
    line = page.code[cell][0] + (int(within[1]) - 1 if within else 0)
    return f"{page.at(line)}: the cell failed\n{trace}"
