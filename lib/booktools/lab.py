"""The lessons as notebooks of the reader's own, opened in JupyterLab."""

import hashlib
import json
import os
import re
from pathlib import Path

import nbformat
lazy from jupyterlab.labapp import LabApp

from booktools.notebooks import workbook
from booktools.runs import ONE_THREAD
from booktools.source import BookError, pages


def lab(root: Path, name: str | None = None) -> None:
    """Write notebooks/ and run JupyterLab there, open at the lesson `name`, until Ctrl-C."""
    name = name or "ridge"
    lessons = [page.name for page in pages(root) if page.is_lesson]
    if name not in lessons:
        raise BookError(f"{name!r} is not a lesson. The lessons are: {', '.join(lessons)}")
    folder = write_notebooks(root)
    os.environ.update(ONE_THREAD | dict(os.environ))
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{name}.ipynb",
            # The book works offline; JupyterLab would go online for news, updates and extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )


def write_notebooks(root: Path) -> Path:
    """Bring notebooks/ up to date, except for the notebooks that the reader has edited."""
    folder = root.resolve() / "notebooks"
    lessons = [page for page in pages(root) if page.is_lesson]
    files = {
        target: f"{page.name}.ipynb"
        for page in lessons
        for target in [page.name, *re.findall(r"^\(([\w-]+)\)=", page.text, re.MULTILINE)]
    }
    notebooks = {}
    for page in lessons:
        own = f"{page.name}.ipynb"
        others = {target: file for target, file in files.items() if file != own}
        notebooks[folder / own] = workbook(page, others)
    folder.mkdir(exist_ok=True)
    for path, notebook in notebooks.items():
        latest = _fingerprint(notebook)
        if path.exists():
            original, present = _history(path)
            if original == latest:
                continue
            if original is None or original != present:
                print(
                    f"notebooks/{path.name} is left as you have it, though the lesson differs. "
                    "To get the current lesson, rename or delete the file and run this again."
                )
                continue
        notebook.metadata.shrinkage = {"fingerprint": latest}
        nbformat.write(notebook, path)
    return folder


def _history(path: Path) -> tuple[str | None, str | None]:
    """The fingerprint that a file was written with, and the one it has now. None if not ours."""
    try:
        notebook = json.loads(path.read_text(encoding="utf-8"))
        return notebook["metadata"]["shrinkage"]["fingerprint"], _fingerprint(notebook)
    except ValueError, KeyError, TypeError:
        return None, None


def _fingerprint(notebook: dict) -> str:
    """A digest of what is typed in the cells. Running and saving a notebook does not change it."""
    sources = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    typed = [cell for cell in sources if cell[1].strip()]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()
