"""The browser behind previews, the PDF and the site's tests, and what they all ask of a page."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from booktools.source import BookError

# The headless shell builds no window round each page, and so opens one in a third of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
READING_FOLDS = "details:not(.source)"  # all but the code behind figures and tables
MEASURE = (Path(__file__).parent / "measure.js").read_text(encoding="utf-8")


class NoBrowserError(BookError):
    """There is no Chromium on this machine."""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, else Playwright's own."""
    with sync_playwright() as playwright:
        on_path = next(filter(None, map(shutil.which, PROGRAMS)), None)
        if not on_path and not Path(playwright.chromium.executable_path).exists():
            raise NoBrowserError(
                "No Chromium found. Install your system's `chromium` package, "
                "or run `.venv/bin/python -m playwright install chromium`."
            )
        with playwright.chromium.launch(executable_path=on_path, args=["--disable-gpu"]) as browser:
            yield browser


def unfold(page: Page, folds: str = "details") -> None:
    """Open the folds that match a selector, and wait for the fonts and figures inside."""
    page.evaluate(
        """async folds => {
            for (const fold of document.querySelectorAll(folds)) fold.open = true;
            document.body.offsetHeight;  // fonts are not asked for until the page is laid out
            await document.fonts.ready;
            await Promise.allSettled([...document.images].map(image => image.decode()));
        }""",
        folds,
    )


def measure(page: Page) -> dict[str, list[str]]:
    """What is `clipped` or off the screen, and what `scrolls` sideways inside its own box."""
    return page.evaluate(MEASURE)
