"""The committed record of each run: nbval's baselines and the files in `figures/`."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode

from booktools.runs import Run, kernel_environment, write_whole
from booktools.source import CLAIM_TAG, Page, tags

BASELINES = Path("tests", "baselines")
FIGURES = Path("figures")
COMPARED = ("text/plain", "text/markdown")
ADVICE = "If the change is meant, run `make accept`"
DECIMAL = re.compile(r"-?\d+(?:\.\d+)?(?:e-?\d+)?")


def accept(root: Path, page: Page, run: Run) -> None:
    """Make the page's baseline and figures those of this run."""
    if page.code:
        write_whole(root / _baseline_path(page), nbformat.writes(_baseline(run)) + "\n")
    store_figures(root, page, run)


def store_figures(root: Path, page: Page, run: Run) -> None:
    """Bring `figures/` up to date, leaving alone what differs only by rounding."""
    for path in _stale_figures(root, page, run):
        if path.suffix == ".svg" and path.stem in run.figures:
            write_whole(root / path, run.figures[path.stem])
        else:
            (root / path).unlink()


def differences(root: Path, page: Page, run: Run) -> list[str]:
    """Stale figures, and the faults in a baseline that nbval would pass over."""
    problems = [
        f"{path.as_posix()}: not what {page.path.name} draws. {ADVICE}"
        for path in _stale_figures(root, page, run)
    ]
    if not page.code:
        return problems
    path = _baseline_path(page)
    if not (root / path).exists():
        return [*problems, f"{path.as_posix()}: missing. Run `make accept`"]
    stored, fresh = nbformat.read(root / path, 4).cells, _baseline(run).cells
    if [cell.source for cell in stored] != [cell.source for cell in fresh]:
        problems.append(f"{path.as_posix()}: its cells are not those of {page.path.name}. {ADVICE}")
    elif any(
        old.execution_count is None or old.metadata or (new.outputs and not old.outputs)
        for old, new in zip(stored, fresh, strict=True)
    ):
        problems.append(f"{path.as_posix()}: a cell has no outputs for nbval to compare. {ADVICE}")
    return problems


def orphans(root: Path, pages: list[Page]) -> list[Path]:
    """Figures and baselines that belong to no page."""
    names = {page.name for page in pages if page.code}
    found = [*(root / FIGURES).glob("[!.]*"), *(root / BASELINES).glob("*.ipynb")]
    return sorted(path.relative_to(root) for path in found if path.stem not in names)


def same_picture(first: str, second: str) -> bool:
    """Whether two SVGs have the same words, shapes and colours, up to rounding of coordinates."""
    if first == second:
        return True
    exact = re.compile(r'>[^<]+<|style="[^"]*"')
    if exact.findall(first) != exact.findall(second):
        return False
    if DECIMAL.split(first) != DECIMAL.split(second):
        return False
    a, b = (np.array(DECIMAL.findall(svg), dtype=float) for svg in (first, second))
    return bool(np.allclose(a, b, rtol=0, atol=0.05))


def nbval(root: Path, page: Page) -> list[str]:
    """Rerun the page's baseline as a reader would, with nbval comparing every output."""
    path = _baseline_path(page)
    if not (root / path).exists():
        return []  # `differences` reports it
    options = ["--nbval", "--nbval-current-env", "--noconftest", "-qx", "--color=no"]
    plugins = ["-p", "nbval.plugin", "-p", __name__, "-p", "no:cacheprovider", "-o", "addopts="]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *plugins, *options, str(path)],
        cwd=root,
        env=kernel_environment(root) | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode == 0:
        print(f"nbval {page.name}: {result.stdout.splitlines()[-1]}", flush=True)
        return []
    heading = f"{path.as_posix()}: nbval got other outputs from {page.path.name}. {ADVICE}"
    return [f"{heading}\n{result.stdout}{result.stderr}"]


def pytest_collectstart(collector: Any) -> None:
    """Hook for nbval's process: explorers and questions are compared by their plain text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def _baseline_path(page: Page) -> Path:
    return BASELINES / f"{page.name}.ipynb"


def _baseline(run: Run) -> NotebookNode:
    """Code and text outputs alone, so that rewording the lesson or its claims changes nothing."""
    cells: list[NotebookNode] = []
    for cell in run.notebook.cells:
        if cell.cell_type == "code" and CLAIM_TAG not in tags(cell):
            count = len(cells) + 1
            kept = nbformat.v4.new_code_cell(cell.source, id=f"cell-{count}", execution_count=count)
            for output in cell.outputs:
                if "data" in output:
                    data = {kind: output.data[kind] for kind in COMPARED if kind in output.data}
                    output = nbformat.v4.new_output("display_data", data)
                kept.outputs.append(output)
            cells.append(kept)
    return nbformat.v4.new_notebook(cells=cells)


def _stale_figures(root: Path, page: Page, run: Run) -> list[Path]:
    folder = FIGURES / page.name
    drawn = {folder / f"{name}.svg": svg for name, svg in run.figures.items()}
    stored = {path.relative_to(root) for path in (root / folder).glob("[!.]*")}
    current = {
        path
        for path in stored & drawn.keys()
        if same_picture((root / path).read_text(encoding="utf-8"), drawn[path])
    }
    return sorted((stored | drawn.keys()) - current)
