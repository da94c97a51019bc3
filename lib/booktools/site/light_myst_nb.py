"""myst-nb as a Sphinx extension, without waiting for a notebook cache that the book never uses.

Importing that cache's database library would slow the start of every build.
"""

import sys

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    mode, choice = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda _importer, name, _names: name.startswith("jupyter_cache"))
    sys.set_lazy_imports("all")
    try:
        app.setup_extension("myst_nb")
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(choice)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
