"""Render every formula when its page is read: KaTeX in an embedded V8, so no Node is needed."""

import json
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from docutils import nodes
from py_mini_racer import MiniRacer
from sphinx.application import Sphinx
from sphinx.util import logging

from booktools.colours import MACROS

logger = logging.getLogger(__name__)

KATEX = Path(str(distribution("sphinxcontrib-katex").locate_file("sphinxcontrib/katex.min.js")))

SHORT = 20  # characters, not counting commands

# Strict mode matters: without it a bare % silently drops the rest of its formula.
RENDER = r"""
const options = displayMode => ({
  displayMode,
  macros: Object.fromEntries(Object.entries(COLOURS).map(
    ([macro, colour]) => [`\\${macro}`, `\\htmlClass{tex-${colour}}{#1}`])),
  strict: code => (code === "htmlExtension" ? "ignore" : "error"),
  trust({ command }) {
    if (command !== "\\htmlClass") throw new Error(`${command} is not allowed in a formula`);
    return true;
  },
});

function renderAll(formulas) {
  return JSON.stringify(formulas.map(([tex, display]) => {
    try {
      return { html: katex.renderToString(tex, options(display)) };
    } catch (error) {
      return { html: "", error: error.rawMessage ?? error.message };
    }
  }));
}
"""


@cache
def engine() -> MiniRacer:
    """One for all pages: most of a page's time would go on compiling KaTeX again."""
    racer = MiniRacer()
    racer.eval(f"const COLOURS = {json.dumps(MACROS)};")
    racer.eval(KATEX.read_text(encoding="utf-8") + RENDER)
    return racer


def close_engine(app: Sphinx, error: Exception | None) -> None:
    """Closing it as Python exits would crash a check, whose build runs in a thread."""
    if engine.cache_info().currsize:
        engine().close()
        engine.cache_clear()


def render(app: Sphinx, doctree: nodes.document) -> None:
    """Give each formula an `html` attribute, which holds MathML for screen readers too."""
    formulas = [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]
    if not formulas:
        return
    asked = [(node.astext(), isinstance(node, nodes.math_block)) for node in formulas]
    answers = json.loads(str(engine().eval(f"renderAll({json.dumps(asked)})")))
    for node, answer in zip(formulas, answers, strict=True):
        node["html"] = answer["html"]
        if "error" in answer:
            tex = " ".join(node.astext().split())
            logger.warning(f"bad TeX in ${tex}$: {answer['error']}", location=node)
        if isinstance(node, nodes.math):
            bind_punctuation(node)


def bind_punctuation(formula: nodes.math) -> None:
    """Keep brackets and stops on the line of their formula, and a short formula on one line."""
    siblings = formula.parent.children
    index = formula.parent.index(formula)
    before = after = ""
    if index + 1 < len(siblings) and isinstance(text := siblings[index + 1], nodes.Text):
        after = text[: len(text) - len(text.lstrip(".,;:!?)]”’"))]
        formula.parent[index + 1] = nodes.Text(text.removeprefix(after))
    if index and isinstance(text := siblings[index - 1], nodes.Text):
        before = text[len(text.rstrip("([“‘")) :]
        formula.parent[index - 1] = nodes.Text(text.removesuffix(before))
    is_short = len(re.sub(r"\\[a-zA-Z]+|[{}_^ ]", "", formula.astext())) <= SHORT
    bound = nodes.inline(classes=["inline-math", "short" if is_short else "long"])
    formula.parent[index] = bound
    bound += [nodes.Text(before), formula, nodes.Text(after)]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", render, priority=400)  # before titles and cards are copied
    app.connect("build-finished", close_engine)
