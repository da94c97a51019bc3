"""Time the build and the ridge page against the same book under stock Jupyter Book settings.

Run `python -m benchmarks.site` from the top of a checkout. It works on copies, and prints a
Markdown table. It needs Chromium, and npm to fetch MathJax.
"""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.stock_book import add_mathjax, make_stock
from booktools.recording import SWITCH
from booktools.runs import kernel_environment
from booktools.site.browser import chromium
from booktools.site.serving import page_weight, served

LESSON = "chapters/ridge"
TURNS, COLD_TURNS = 5, 3
BUILDERS = {
    "ours": ["-m", "booktools", "book"],
    "stock": ["-c", "from jupyter_book.cli.main import build; build(['.'])"],
}

type Pair = tuple[float, float]  # this book's figure and the stock book's, from the same turn

# Lighthouse's slow phone: 150 ms a round trip, 1.6 Mbit/s down, the processor four times slower.
NETWORK = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
SLOWDOWN = 4

# Maths is readable at the first frame in which the whole page is parsed, its formulas are typeset
# and their italic font has arrived. Layout shifts are summed over the whole visit.
WATCH = """
window.shift = 0;
new PerformanceObserver(list => list.getEntries().forEach(entry => window.shift += entry.value))
  .observe({ type: "layout-shift", buffered: true });
requestAnimationFrame(function look() {
  const typeset = document.readyState !== "loading" && document.querySelector(".katex, mjx-math");
  const font = typeset && [...document.fonts].some(
    face => /^"?(KaTeX_Math|MJXTEX-I)"?$/.test(face.family) && face.status === "loaded");
  if (font) window.readable = performance.now();
  else requestAnimationFrame(look);
});
"""


def copy_book(root: Path, copy: Path) -> Path:
    for folder in ("chapters", "figures", "lib"):
        shutil.copytree(root / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("index.md", "_toc.yml", "_config.yml"):
        shutil.copy(root / file, copy)
    return copy


def build(book: Path) -> float:
    """Seconds to bring one of the two books up to date."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *BUILDERS[book.name]],
        cwd=book,
        env=kernel_environment(book) | {SWITCH: "1"},  # so that both books' cells do the same
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SystemExit(f"The build of {book.name} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - start


def build_cold(book: Path) -> float:
    shutil.rmtree(book / "_build", ignore_errors=True)
    return build(book)


def build_edited(place: str, addition: str, book: Path) -> float:
    lesson = book / f"{LESSON}.md"
    text, count = re.subn(place, rf"\g<0>{addition}", lesson.read_text("utf-8"), count=1)
    assert count, f"{lesson} has no place for the edit"
    lesson.write_text(text, encoding="utf-8")
    return build(book)


def time_builds(books: list[Path]) -> dict[str, list[Pair]]:
    """Each kind of build, in turns, so that a slow spell of the machine falls on both books."""
    reword = partial(build_edited, r"\n## .*\n", r"\nA new sentence.\n")
    recode = partial(build_edited, r"\nimport .*\n", r"pass\n")
    kinds: dict[str, tuple[Callable[[Path], float], int]] = {
        "Cold build (s)": (build_cold, COLD_TURNS),
        "Rebuild after a change of wording (s)": (reword, TURNS),
        "Rebuild after a change to one lesson's code (s)": (recode, TURNS),
    }
    return {
        name: [(timed(books[0]), timed(books[1])) for _ in range(turns)]
        for name, (timed, turns) in kinds.items()
    }


def visit_on_a_slow_phone(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds until the maths is readable, and the layout shift, on a first visit."""
    with browser.new_context(viewport={"width": 360, "height": 800}, is_mobile=True) as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.add_init_script(WATCH)
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(url)
        page.wait_for_function("window.readable && document.fonts.status === 'loaded'")
        page.wait_for_timeout(1000)
        return page.evaluate("window.readable") / 1000, page.evaluate("window.shift")


def time_pages(browser: Browser, sites: list[Path]) -> dict[str, list[Pair]]:
    with served(sites[0]) as first, served(sites[1]) as second:
        ours, stock = f"{first}{LESSON}.html", f"{second}{LESSON}.html"
        # Weighing a page also leaves every file gzipped and waiting.
        weights = page_weight(browser, ours, 360) / 1000, page_weight(browser, stock, 360) / 1000
        visit = partial(visit_on_a_slow_phone, browser)
        visits = [(visit(ours), visit(stock)) for _ in range(TURNS)]
    return {
        "Ridge page with all that it loads (kB gzipped)": [weights],
        "Time to readable maths on a slow phone (s)": [(a[0], b[0]) for a, b in visits],
        "Layout shift": [(a[1], b[1]) for a, b in visits],
    }


def row(name: str, turns: list[Pair]) -> str:
    """The median of each book's figures, and the median and range of the turns' ratios."""
    middles = [median(figures) for figures in zip(*turns, strict=True)]
    cells = [f"{value:.{0 if value >= 100 else 1 if value >= 1 else 3}f}" for value in middles]
    ratios = [] if name == "Layout shift" else [stock / ours for ours, stock in turns]
    cells.append(f"{median(ratios):.1f}" if ratios else "")
    cells.append(f"{min(ratios):.1f} to {max(ratios):.1f}" if len(ratios) > 1 else "")
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        books = [copy_book(Path.cwd(), scratch / name) for name in BUILDERS]
        make_stock(books[1])
        figures = time_builds(books)
        sites = [book / "_build" / "html" for book in books]
        add_mathjax(sites[1], scratch)
        with chromium() as browser:
            figures |= time_pages(browser, sites)
    print("| | This book | Stock | Stock ÷ this book | Range |\n|---|--:|--:|--:|--:|")
    for name, turns in figures.items():
        print(row(name, turns))


if __name__ == "__main__":
    main()
