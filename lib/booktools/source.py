"""The pages of the book as their authors wrote them."""

import copy
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import yaml
from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from nbformat import NotebookNode

CLAIM_TAG = "remove-cell"
TAGS = ("hide-input", CLAIM_TAG, "remove-input", "starter", "solution")


class BookError(Exception):
    """A fault in the book. The message names the file and, where it can, the line."""


class Page:
    """One MyST file, read once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        self.docname = f"chapters/{self.name}" if path.parent.name == "chapters" else self.name
        self.text = path.read_text(encoding="utf-8-sig")
        self.is_lesson = re.search(r"^:{3,}\{lesson\}", self.text, re.MULTILINE) is not None

    @cached_property
    def _parsed(self) -> NotebookNode:
        # The parser would take a misspelt tag in silence, and a malformed one without its line.
        for found in re.finditer(r"^:tags:(.*)", self.text, re.MULTILINE):
            listed = re.fullmatch(r" +\[(.*)\] *", found[1])
            if not listed or not {tag.strip(" \"'") for tag in listed[1].split(",")} <= set(TAGS):
                place = self.at(self.text.count("\n", 0, found.start()) + 1)
                raise BookError(f"{place}: write `:tags: [name]`, with one of {', '.join(TAGS)}")
        try:
            return _parse(self.text)
        except MystMetadataParsingError as error:
            raise BookError(f"{self.at(1)}: {error}") from None

    @property
    def notebook(self) -> NotebookNode:
        """A copy of the page as a notebook that has not been run."""
        return copy.deepcopy(self._parsed)

    @cached_property
    def cells(self) -> list[tuple[int, NotebookNode]]:
        """Each cell, after the line of the file on which its source starts."""
        lines = self.text.split("\n")
        located = []
        for start, cell in zip(self._parsed.metadata.source_map, self._parsed.cells, strict=True):
            first = cell.source.split("\n")[0].strip()
            index = next(i for i in range(start, len(lines)) if lines[i].strip().startswith(first))
            located.append((index + 1, cell))
        return located

    @property
    def code(self) -> list[tuple[int, NotebookNode]]:
        """The code cells among `cells`."""
        return [(line, cell) for line, cell in self.cells if cell.cell_type == "code"]

    def at(self, line: int) -> str:
        """A place in this page, as editors and terminals link it."""
        return f"{self.docname}.md:{line}"


def pages(root: Path) -> list[Page]:
    """Every page, in the order of the table of contents."""
    contents = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    paths = [root / f"{file}.md" for file in _files(contents)]
    for path in paths:
        if not path.exists():
            raise BookError(f"_toc.yml lists {path.relative_to(root)}, which does not exist")
    return [Page(path) for path in paths]


def tags(cell: NotebookNode) -> list[str]:
    """The tags of a cell."""
    return list(cell.metadata.get("tags", []))


@lru_cache  # a command lists the pages more than once
def _parse(text: str) -> NotebookNode:
    return read_myst_markdown_notebook(text + "\n", add_source_map=True)


def _files(entry: dict[str, Any]) -> Iterator[str]:
    yield from (entry[key] for key in ("root", "file") if key in entry)
    for key in ("parts", "chapters", "sections"):
        for child in entry.get(key, []):
            yield from _files(child)
