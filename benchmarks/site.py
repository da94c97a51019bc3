"""Time the build and the ridge page against the same book under stock Jupyter Book settings.

Run `python -m benchmarks.site` from the top of a checkout. It works on copies, and prints a
Markdown table. It needs Chromium, and npm to fetch MathJax.
"""

import re
import shutil
import subprocess
import sys
import time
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
VISITS = 5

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


def time_builds(book: Path, *arguments: str) -> dict[str, float]:
    """Seconds for `python *arguments` to build from nothing, and again after each kind of edit."""

    def build() -> float:
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=book,
            env=kernel_environment(book) | {SWITCH: "1"},  # so that both books' cells do the same
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"The build of {book.name} failed:\n{done.stdout}{done.stderr}")
        return time.perf_counter() - start

    def after_edit(pattern: str, addition: str) -> float:
        lesson = book / f"{LESSON}.md"
        text, count = re.subn(pattern, rf"\g<0>{addition}", lesson.read_text("utf-8"), count=1)
        assert count, f"{lesson} has no place for the edit"
        lesson.write_text(text, encoding="utf-8")
        return build()

    return {
        "Cold build (s)": build(),
        "Rebuild after a change of wording (s)": after_edit(r"\n## .*\n", r"\nA new sentence.\n"),
        "Rebuild after a change to one lesson's code (s)": after_edit(r"\nimport .*\n", r"pass\n"),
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


def time_page(browser: Browser, site: Path) -> dict[str, float]:
    with served(site) as address:
        url = f"{address}{LESSON}.html"
        weight = page_weight(browser, url, 360)  # also leaves every file gzipped and waiting
        times, shifts = zip(
            *(visit_on_a_slow_phone(browser, url) for _ in range(VISITS)), strict=True
        )
    return {
        "Ridge page with all that it loads (kB gzipped)": weight / 1000,
        "Time to readable maths on a slow phone (s)": median(times),
        "Layout shift": median(shifts),
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        book, baseline = (copy_book(Path.cwd(), scratch / name) for name in ("ours", "stock"))
        make_stock(baseline)
        ours = time_builds(book, "-m", "booktools", "book")
        stock = time_builds(baseline, "-c", "from jupyter_book.cli.main import build; build(['.'])")
        add_mathjax(baseline / "_build" / "html", scratch)
        with chromium() as browser:
            ours |= time_page(browser, book / "_build" / "html")
            stock |= time_page(browser, baseline / "_build" / "html")

    def shown(value: float) -> str:
        return f"{value:.{0 if value >= 100 else 1 if value >= 1 else 3}f}"

    print("| | This book | Stock | Stock ÷ this book |\n|---|--:|--:|--:|")
    for name, value in ours.items():
        ratio = "" if name == "Layout shift" else f"{stock[name] / value:.1f}"
        print(f"| {name} | {shown(value)} | {shown(stock[name])} | {ratio} |")


if __name__ == "__main__":
    main()
