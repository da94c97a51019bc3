"""Keep Python's garbage collector out of a build's way.

Sphinx makes millions of objects and keeps nearly all of them to the end. Searching those for
cycles again and again, and once more on the way out, frees almost nothing.
"""

import atexit
import gc


def collect_seldom() -> None:
    """From now until this process ends."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
