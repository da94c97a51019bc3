"""What the theme puts round a page: contents, provenance, notebooks, the way to report a fault."""

import json
import os
import subprocess
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from booktools import notebooks
from booktools.runs import write_whole
from booktools.site.execution import chapters
from booktools.source import BookError, Page

logger = logging.getLogger(__name__)


@lru_cache(maxsize=1)
def git_state(app: Sphinx) -> tuple[str, list[str]]:
    """The commit and the paths that differ from it; no commit for a copy without git."""

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "--git-dir=.git", *arguments]
        return subprocess.check_output(
            command, cwd=app.srcdir, encoding="utf-8", stderr=subprocess.DEVNULL
        )

    try:
        changes = git("status", "--porcelain", "--no-renames", "--untracked-files=all")
        return git("rev-parse", "HEAD").strip(), [line[3:] for line in changes.splitlines()]
    except OSError, subprocess.CalledProcessError:
        return "", []


def revision(app: Sphinx, docname: str) -> dict[str, str | bool]:
    """The commit that a page is built from, and whether its text or the library has moved on."""
    commit, changes = git_state(app)
    edited = any(path == f"{docname}.md" or path.startswith("lib/") for path in changes)
    return {"commit": commit, "edited": edited}


def contents(app: Sphinx) -> list[dict[str, Any]]:
    """The parts of _toc.yml, each with its pages. Lessons are numbered through the book."""
    book = chapters(app)
    lessons = [name for name, chapter in book.items() if chapter.page.is_lesson]
    return [
        {
            "caption": part.caption,
            "pages": [
                {
                    "docname": name,
                    "name": book[name].page.name,
                    "title": app.env.titles[name].astext(),
                    "number": lessons.index(name) + 1 if name in lessons else None,
                }
                for name in (file.removesuffix(".md") for file in part.files())
            ],
        }
        for part in app.config.external_site_map.root.subtrees
    ]


def sections(app: Sphinx, doctree: nodes.document) -> list[tuple[str, str]]:
    """The anchor and the HTML title of each second-level heading."""
    found = []
    for top in doctree.children:
        for section in top.children:
            if isinstance(section, nodes.section):
                title = nodes.inline("", "", *section[0].deepcopy().children)
                for link in list(title.findall(nodes.reference)):
                    link.replace_self(link.children)
                html = app.builder.render_partial(title)["fragment"]  # type: ignore[attr-defined]
                found.append((section["ids"][0], html))
    return found


def write_notebooks(page: Page, outdir: Path) -> dict[str, str]:
    """Export a lesson's two notebooks into the site, and return their paths within it."""
    paths = {
        "student": f"_notebooks/{page.name}.ipynb",
        "solutions": f"_notebooks/{page.name}-solutions.ipynb",
    }
    try:
        for version, path in paths.items():
            notebook = notebooks.export(page, solutions=version == "solutions")
            write_whole(outdir / path, json.dumps(notebook, indent=1))
    except BookError as problem:
        logger.warning(str(problem))
    return paths


def furnish(
    app: Sphinx, docname: str, template: str, context: dict[str, Any], doctree: nodes.document
) -> None:
    repository, built_from = app.config.book_repository.rstrip("/"), revision(app, docname)
    context.update(built_from, parts=contents(app), repository=repository, page_name=docname)
    if repository:
        report = {
            "title": f"Mistake in {docname}",
            "body": f"Page: {docname}\nCommit: {built_from['commit']}\n\nWhat is wrong:\n",
        }
        context["report"] = f"{repository}/issues/new?{urlencode(report)}"
    else:
        context["report"] = context["pathto"]("chapters/contributing")
    if chapter := chapters(app).get(docname):
        context.update(
            page_name=chapter.page.name,
            page_title=app.env.titles[docname].astext(),
            claims=chapter.proof.claims,
            sections=sections(app, doctree),
        )
        if chapter.page.is_lesson:
            context["notebooks"] = write_notebooks(chapter.page, Path(app.outdir))


def check_repository(app: Sphinx, config: Config) -> None:
    if config.book_repository and not config.book_repository.startswith("https://"):
        raise SystemExit(
            f"BOOK_REPOSITORY must start with https://, not {config.book_repository!r}"
        )


def setup(app: Sphinx) -> None:
    app.add_config_value("book_repository", os.environ.get("BOOK_REPOSITORY", ""), "")
    app.connect("config-inited", check_repository, priority=100)
    app.connect("html-page-context", furnish)
