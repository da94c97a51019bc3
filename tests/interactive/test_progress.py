"""Progress is kept across pages and tabs, and no state of the storage breaks a page."""

import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from booktools import ask
from booktools.site.assets import THEME

KEY = "shrinkage-progress"
FORMAT_1 = (Path(__file__).parent / "progress-format-1.json").read_text()
# Chromium at its slowest: it registers a page only when made to, and until then gives a dead store.
SLOW_BROWSER = """(() => {
    const real = Object.getOwnPropertyDescriptor(window, "localStorage").get.bind(window);
    const wait = Object.getOwnPropertyDescriptor(Document.prototype, "cookie").get.bind(document);
    let registered = false, store;
    Object.defineProperty(document, "cookie", { get: () => ((registered = true), wait()) });
    Object.defineProperty(window, "localStorage", {
        get: () => (store ??= registered ? real() : { getItem: () => null, setItem() {} }),
    });
})()"""


@pytest.fixture
def tab(context, outputs, tmp_path):
    """Opens, in a new tab of one browser, a page with just the theme's hooks."""
    ask("slope", "The slope", 0.5)
    links = "".join(
        f'<a data-lesson-link="{n}" href="{n}.html">{n}</a>' for n in ("ridge", "lasso")
    )
    lesson = f'data-lesson>{outputs[0]["text/html"]}<div data-progress="finish"></div>'
    web = files("booktools") / "web"
    assets = f"<script>{(THEME / 'scripts' / 'first.js').read_text()}</script>"
    assets += f'<link rel=stylesheet href="{(web / "progress.css").as_uri()}">'
    assets += f'<script defer src="{(web / "progress.js").as_uri()}"></script>'
    bodies = {"index": '><div data-progress="overview"></div>', "ridge": lesson, "lasso": lesson}
    for name, body in bodies.items():
        html = f'<!doctype html><meta charset=utf-8>{assets}<body data-page="{name}" {body}{links}'
        (tmp_path / f"{name}.html").write_text(html, encoding="utf-8")
    profile = context()

    def open_tab(name, before=""):
        page = profile.new_page()
        page.add_init_script(before)
        page.goto((tmp_path / f"{name}.html").as_uri())
        return page

    return open_tab


def holding(text):
    return f"localStorage.setItem('{KEY}', {json.dumps(text)})"


def stored(page):
    return page.evaluate(f"localStorage.getItem('{KEY}')")


def work(page):
    page.get_by_role("textbox").fill("1/2")
    page.get_by_role("button", name="Check").click()
    page.get_by_role("button", name="Mark this lesson as finished").click()
    expect(page.locator("[data-progress]")).to_contain_text("Finished. 1 of 1 answers right.")


def test_format_1_opens_and_can_be_reset(tab):
    home = tab("index")
    home.evaluate(holding(FORMAT_1))
    home.reload()
    expect(home.get_by_role("status")).to_contain_text("1 of 2 lessons finished, 2 exercise")
    expect(home.get_by_role("link", name="ridge (finished)")).to_be_visible()
    home.get_by_role("button", name="Reset").click()  # Playwright answers "Cancel"
    assert stored(home) == FORMAT_1
    assert home.get_by_role("link", name="Continue: lasso").get_attribute("href").endswith("o.html")
    lesson = tab("ridge")
    expect(lesson.locator(".ask-verdict")).to_have_text("You have solved this.")

    home.once("dialog", lambda dialog: dialog.accept())
    home.get_by_role("button", name="Reset").click()
    assert json.loads(stored(home)) == {"version": 1, "finished": [], "solved": [], "last": None}
    expect(home.get_by_role("link", name="Start: ridge")).to_be_focused()
    expect(lesson.locator(".ask-verdict")).to_have_text("")


def test_the_book_on_disk_keeps_progress_and_theme_in_a_slow_browser(site, context):
    page = context().new_page()
    page.add_init_script(SLOW_BROWSER)
    page.goto((site / "chapters" / "ridge.html").as_uri())
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("button", name="Mark this lesson as finished").click()
    page.goto((site / "index.html").as_uri())
    expect(page.locator("[data-progress] [role=status]")).to_have_text(re.compile("^1 of "))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_two_tabs_keep_each_others_changes(tab):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    home, ridge, lasso = tab("index"), tab("ridge"), tab("lasso", deaf)
    work(ridge)
    expect(home.get_by_role("status")).to_contain_text("1 of 2 lessons")
    work(lasso)
    expect(home.get_by_role("status")).to_contain_text("2 of 2 lessons finished, 2 exercise")
    ridge.get_by_role("button", name="Mark as not finished").click()
    assert json.loads(stored(ridge)) == {
        "version": 1,
        "finished": ["lasso"],
        "solved": ["ridge/slope", "lasso/slope"],
        "last": "lasso",
    }


def test_rubbish_counts_as_no_progress(tab):
    page = tab("ridge")
    odd = '{"version": 1, "finished": "ridge", "solved": [null, {}], "last": 3}'
    for rubbish in ["{", "null", "7", '{"version": "two"}', odd]:
        page.evaluate(holding(rubbish))
        page.reload()
        assert json.loads(stored(page)) == {
            "version": 1,
            "finished": [],
            "solved": [],
            "last": "ridge",
        }
    work(page)


def test_a_newer_format_is_never_overwritten(tab):
    newer = '{"version": 2, "lessons": {"ridge": "done"}}'
    page = tab("ridge")
    page.evaluate(holding(newer))
    work(page)
    expect(tab("index").get_by_role("button", name="Reset")).to_be_hidden()
    expect(page.locator("[data-progress]")).to_contain_text("A newer edition")
    assert stored(page) == newer


@pytest.mark.parametrize(
    "block",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('full') }",
    ],
)
def test_a_page_works_when_it_cannot_save_and_says_so(tab, block):
    page = tab("ridge", block)
    work(page)
    expect(page.locator("[data-progress]")).to_contain_text("not letting the book save")
