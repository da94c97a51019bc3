"""Faults planted in a tiny book must fail a plain `jupyter-book build .`, cold and warm."""

import re
import subprocess

LESSON, NOTES = "chapters/line.md", "chapters/contributing.md"

FIGURE = """
```{code-cell} python
:tags: [hide-input]
from booktools import show
from shrinkage.plotting import panels

figure, axes = panels("Left", "Right")
show(figure, "F1")
```

:::{figure} ../figures/line/F1.svg
:alt: Two "empty" <frames>.

Nothing is drawn.
:::

:::{summary} F1
Remember [the slope](#the-slope-) and [its name](contributing.md).
:::
"""


def test_faults_in_the_text_name_their_line_in_the_check_and_every_build(tiny):
    tiny.python("-m", "booktools", "accept")
    good = tiny.read(LESSON)
    planted = {
        "rises to the right": (r"rises $\nonsense$", "Undefined control sequence"),
        "The slope $w$": ("The slope $w^$", "bad TeX"),
        r"Why $\weight{w}$?": (r"Why $\weight{w$?", "bad TeX"),
        "| $w$ |": ("| $w %$ |", "bad TeX"),  # lax TeX would drop the rest without a word
        "| intercept |": ("| [intercept](#nowhere) |", "target not found: 'nowhere'"),
        "nothing.": ("{term}`nothing`.", "term not in glossary"),
        "Because it is a weight.": ("![](icon.svg)", "no alt text"),
        "| Symbol": ('<img src="icon.svg">\n\n| Symbol', "no alt text"),
        "Here the": ("[Here](gone.md) the", "gone.md"),
    }
    tiny.write("chapters/icon.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    for old, (new, _) in planted.items():
        tiny.edit(LESSON, old, new)
    checks = [tiny.python("-m", "booktools", "check", *lesson) for lesson in (["line"], [])]
    assert [done.returncode for done in checks] == [1, 1]
    cold, warm = tiny.build(passes=False), tiny.build(passes=False)
    for printed in map(str.splitlines, [*(done.stdout for done in checks), cold, warm]):
        for new, message in planted.values():
            place = tiny.where(LESSON, new)
            assert any(place in line and message in line for line in printed), (place, printed)
    tiny.write(LESSON, good)
    tiny.build()


def test_a_target_removed_from_another_page_fails_a_warm_build(tiny):
    tiny.edit("index.md", "[a place for mistakes](#mistakes)", "nothing else")
    tiny.edit(LESSON, "rises to the right", "[rises](#mistakes) with its {term}`slope`")
    tiny.build()
    assert 'href="contributing.html#mistakes"' in tiny.html("chapters/line")
    tiny.edit(NOTES, "(mistakes)=\n", "")
    tiny.edit(NOTES, "mistakes\n", "errors\n")
    tiny.edit(NOTES, "slope\n", "gradient\n")
    for _build in ("first", "second"):
        printed = tiny.build(passes=False)
        assert printed.count(tiny.where(LESSON, "[rises]")) == 2


def test_a_cell_that_raises_fails_cold_and_warm(tiny):
    working, raising = 'print("bias", tiny.BIAS)', "tiny.MISSING"
    tiny.edit(LESSON, working, raising)
    place = tiny.where(LESSON, raising)
    assert place in tiny.build(passes=False)
    tiny.edit(LESSON, raising, working)
    tiny.build()
    tiny.edit(LESSON, working, raising)
    for _build in ("first", "second"):
        printed = tiny.build(passes=False)
        assert place in printed
        assert "AttributeError" in printed


def test_a_change_in_lib_never_leaves_an_old_number(tiny):
    tiny.build()
    assert "bias 0.5" in tiny.html("chapters/line")

    # Killed at the worst moment: Sphinx has stored the page as read, and has not yet written it.
    tiny.edit("lib/tiny.py", "0.5", "0.75")
    kill = "import os, sphinx.builders as b; b.Builder.write = lambda *_: os._exit(9)"
    tiny.build(passes=False, first=kill)
    tiny.build()
    assert "bias 0.75" in tiny.html("chapters/line")

    tiny.edit("lib/tiny.py", "1.4", "1.9")
    assert tiny.where(LESSON, "the slope is 1.4") in tiny.build(passes=False)
    assert not (tiny.root / "_build/html/chapters/line.html").exists()


def test_new_wording_runs_nothing_and_rewrites_no_other_lesson(tiny):
    assert "ran line" in tiny.build()
    lesson = tiny.root / "_build/html/chapters/line.html"
    written = lesson.stat().st_mtime_ns
    tiny.edit(NOTES, "Write them down.", "Report them.")
    tiny.build()
    assert lesson.stat().st_mtime_ns == written

    tiny.edit(LESSON, "rises", "climbs")
    tiny.edit("_toc.yml", "      - file: chapters/contributing\n", "")
    tiny.write("index.md", "# A tiny book\n")
    assert "ran line" not in tiny.build()
    assert "climbs" in tiny.html("chapters/line")
    assert not (tiny.root / "_build/html/chapters/contributing.html").exists()


def test_a_build_does_not_load_the_unused_notebook_cache(tiny):
    loaded = tiny.build(first="import atexit, sys; atexit.register(lambda: print(*sys.modules))")
    assert "myst_nb.sphinx_ext" in loaded.split()
    assert "sqlalchemy" not in loaded.split()


def test_a_wrong_digit_fails_a_build_after_one_that_passed(tiny):
    tiny.build()
    tiny.edit(LESSON, "is 1.4", "is 1.5")
    assert tiny.where(LESSON, "is 1.5") in tiny.build(passes=False)


def test_a_page_says_where_it_came_from(tiny):
    tiny.build()
    html = tiny.html("chapters/line")
    assert "1 claim verified" in html
    assert "no version history" in html
    assert '<a href="contributing.html">Report a mistake' in html

    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "chapters", "lib", "index.md"], ["commit", "-m", "Start"]):
        subprocess.run([*git, *command], cwd=tiny.root, check=True, capture_output=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], cwd=tiny.root, text=True).strip()
    tiny.edit(NOTES, "Write them down.", "Report them.")
    tiny.build(BOOK_REPOSITORY="https://example.org/book")
    html = tiny.html("chapters/line")
    assert f'href="https://example.org/book/commit/{commit}"' in html
    assert 'href="https://example.org/book/issues/new?' in html
    assert "uncommitted" not in html
    assert "uncommitted" in tiny.html("chapters/contributing")


def test_gathered_cards_follow_their_lesson(tiny):
    tiny.write(LESSON, tiny.read(LESSON) + FIGURE)
    tiny.write(NOTES, tiny.read(NOTES) + "\n:::{summary-cards}\n:::\n")
    tiny.build()
    tiny.edit(LESSON, "Remember", "Recall")
    tiny.build()
    html = tiny.html("chapters/contributing")
    assert re.search(r'Recall <a [^>]*href="line.html#the-slope-w"', html)
    assert 'alt="Two &quot;empty&quot; &lt;frames&gt;."' in html


def test_the_pdf_has_a_title_contents_and_each_page_on_a_new_sheet(tiny, browser):
    from booktools.site.pdf import page_numbers

    done = tiny.python("-m", "booktools", "pdf")
    assert done.returncode == 0, done.stdout
    numbers = page_numbers((tiny.root / "_build/shrinkage.pdf").read_bytes())
    assert numbers["line"] == 4  # after the title page, the contents and the landing page
    assert numbers["contributing"] == numbers["contributing.term-slope"] == 5

    tiny.edit(LESSON, "the right.", "the right.\n\n$$\n" + "a+" * 60 + "z\n$$")
    done = tiny.python("-m", "booktools", "pdf")
    assert done.returncode
    assert "do not fit on the paper" in done.stdout
