"""The commands behind the Makefile. Run them from the top of a checkout."""

import argparse
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from booktools import accepted
from booktools.proof import prove
from booktools.runs import run_all, side_by_side
from booktools.site.collector import collect_seldom
from booktools.source import BookError, Page, pages
lazy from booktools.lab import lab as open_lab
lazy from booktools.site.build import build, markup_problems
lazy from booktools.site.build import preview as build_preview
lazy from booktools.site.pdf import pdf as print_pdf


def book(root: Path, _name: str | None) -> None:
    """Run the lessons, build the site and regenerate figures/."""
    site = build(root)
    everything = pages(root)
    runs = run_all(root, everything)
    for page in everything:
        accepted.store_figures(root, page, runs[page.name])
    print(f"\nOpen {(site / 'index.html').as_uri()}")


def check(root: Path, name: str | None) -> None:
    """Run lessons afresh and check their outputs, claims, figures and markup."""
    chosen = _choose(root, name)

    def examine() -> list[str]:
        runs, problems = run_all(root, chosen, fresh=True), []
        for page in chosen:
            proof = prove(page, runs[page.name])
            if proof.claims:
                print(f"{page.name}: {proof.claims} claims hold, covering {proof.numbers} numbers")
            problems += proof.problems + accepted.differences(root, page, runs[page.name])
        return problems + markup_problems(root, chosen)

    jobs: list[Callable[[], list[str]]] = [examine]
    jobs += [partial(accepted.nbval, root, page) for page in reversed(chosen)]
    problems = [problem for found in side_by_side(lambda job: job(), jobs) for problem in found]
    problems += [
        f"{path.as_posix()}: belongs to no page. Run `make accept`"
        for path in (accepted.orphans(root, chosen) if name is None else [])
    ]
    if problems:
        raise BookError("\n".join(problems))
    print("All checks pass.")


def accept(root: Path, name: str | None) -> None:
    """Rewrite baselines and figures after an intended change. The text is never touched."""
    chosen = _choose(root, name)
    runs = run_all(root, chosen, fresh=True)
    for page in chosen:
        accepted.accept(root, page, runs[page.name])
    for path in accepted.orphans(root, chosen) if name is None else []:
        (shutil.rmtree if (root / path).is_dir() else Path.unlink)(root / path)
    stale = [problem for page in chosen for problem in prove(page, runs[page.name]).problems]
    print(
        "\n".join([*stale, "Accepted. `make check` fails until these are mended."])
        if stale
        else "Accepted."
    )


def preview(root: Path, name: str | None) -> None:
    """Build one page and take its screenshots, on a phone and a desktop, in both themes."""
    if name is None:
        raise BookError("name the page to preview, as in: make preview LESSON=ridge")
    (page,) = _choose(root, name)
    for problem in prove(page, run_all(root, [page])[page.name]).problems:
        print(problem)
    print(f"Look in {build_preview(root, page)}")


def lab(root: Path, name: str | None) -> None:
    """Open the lessons as notebooks in JupyterLab."""
    open_lab(root, name and _choose(root, name)[0].name)


def pdf(root: Path, _name: str | None) -> None:
    """Print the whole book to a PDF."""
    print(f"Open {print_pdf(root).as_uri()}")


def _choose(root: Path, name: str | None) -> list[Page]:
    everything = pages(root)
    chosen = [page for page in everything if name in (None, page.name)]
    if not chosen:
        known = ", ".join(page.name for page in everything)
        advice = f"To add it, list `- file: chapters/{name}` there"
        if not (root / "chapters" / f"{name}.md").exists():
            advice = f"It has: {known}"
        raise BookError(f"_toc.yml has no page called {name!r}. {advice}")
    return chosen


def main() -> None:
    """Run the command named on the command line."""
    parser = argparse.ArgumentParser(prog="python -m booktools", description=__doc__)
    commands = parser.add_subparsers(required=True)
    for command in (book, check, accept, preview, lab, pdf):
        options = commands.add_parser(command.__name__, help=command.__doc__)
        options.set_defaults(command=command, lesson=None)
        if command not in (book, pdf):
            options.add_argument("lesson", nargs="?", help="a page's name, such as ridge")
    arguments = parser.parse_args()
    if not Path("_toc.yml").exists():
        parser.error("there is no _toc.yml here; run this from the top of the book's checkout")
    collect_seldom()
    try:
        arguments.command(Path.cwd(), arguments.lesson)
    except BookError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
