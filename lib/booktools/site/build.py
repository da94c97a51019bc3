"""Build the whole site, or a draft of some pages, to check them or to look at."""

import io
import json
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_book.sphinx import build_sphinx

from booktools.source import BookError, Page
lazy from booktools.site.screenshots import photograph  # Playwright is not needed to build


def run_sphinx(root: Path, outdir: Path, files: Sequence[Path] = (), **settings: object) -> bool:
    """What `jupyter-book build` does, quietly. False if there were warnings, which are printed."""
    try:
        status = build_sphinx(
            root,
            outdir,
            noconfig=True,
            path_config=root / "_config.yml",
            confoverrides={
                "external_toc_path": (root / "_toc.yml").as_posix(),
                "latex_individualpages": False,
                **settings,
            },
            filenames=[str(file) for file in files],
            quiet=True,
        )
    except SystemExit as stop:
        raise BookError(str(stop)) from None
    if isinstance(status, KeyboardInterrupt):
        raise status
    if isinstance(status, Exception):
        raise BookError("The build stopped: the cause is above.") from status
    return status == 0


def build(root: Path) -> Path:
    """Bring the site up to date and return its folder. Any problem raises `BookError`."""
    outdir = root.resolve() / "_build" / "html"
    if not run_sphinx(root.resolve(), outdir):
        raise BookError("The site has the problems listed above.")
    return outdir


def markup_problems(root: Path, pages: Sequence[Page]) -> list[str]:
    """What the site's build would warn of in these pages. It is safe beside any other command."""
    with TemporaryDirectory() as folder:
        return _draft(root, pages, Path(folder))


def preview(root: Path, page: Page) -> Path:
    """Build one page alone, print its warnings, photograph it, and return the pictures' folder."""
    folder = root.resolve() / "_build" / "preview" / page.name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for problem in _draft(root, [page], folder):
        print(problem)
    photograph(folder / "html" / f"{page.docname}.html", folder)
    return folder


def _draft(root: Path, pages: Sequence[Page], folder: Path) -> list[str]:
    """Build these pages in `folder`, whether or not their claims hold, and return the warnings."""
    root, toc = root.resolve(), folder / "_toc.yml"
    first, *rest = docnames = [page.docname for page in pages]
    entries = {"entries": [{"file": docname} for docname in rest]} if rest else {}
    toc.write_text(json.dumps({"root": first, **entries}), encoding="utf-8")
    files = [root / f"{docname}.md" for docname in docnames]
    try:
        with redirect_stderr(io.StringIO()) as printed:
            run_sphinx(
                root, folder / "html", files, book_draft=docnames, external_toc_path=toc.as_posix()
            )
    except BookError as error:
        raise BookError(f"{printed.getvalue()}{error}") from None
    plain = re.sub(r"\x1b\[[0-9;]*m|WARNING: |ERROR: ", "", printed.getvalue())
    return [line.removeprefix(f"{root}{os.sep}") for line in plain.splitlines() if line]
