"""The Sphinx extension that _config.yml names. Each module does one job and connects itself."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.site import (
    assets,
    boxes,
    cards,
    cells,
    docstrings,
    execution,
    figures,
    furniture,
    ledger,
    links,
    maths,
    search,
    targets,
    writer,
)
from booktools.site.collector import collect_seldom

PARTS = (
    execution,
    targets,
    ledger,
    cells,
    boxes,
    figures,
    cards,
    links,
    maths,
    docstrings,
    writer,
    furniture,
    search,
    assets,
)


def require_html(app: Sphinx) -> None:
    if app.builder.name != "html":
        raise SystemExit(
            "This book is built with the html builder only. For a PDF, run `make pdf`."
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    collect_seldom()
    # Every warning is reported, and then fails the build, with or without -W.
    app.warningiserror, app.keep_going = False, True
    app.add_config_value("comments_config", {}, "")  # Jupyter Book sets it whatever is loaded
    app.connect("builder-inited", require_html, priority=100)
    for part in PARTS:
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
