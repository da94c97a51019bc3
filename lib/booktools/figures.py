"""Turning a drawn figure into a picture: an SVG for the book, a PNG for a reader's notebook."""

import base64
import io
import re

from IPython.display import publish_display_data

# A build reads figures that are already drawn, and so never loads matplotlib.
lazy import matplotlib as mpl
lazy from matplotlib.figure import Figure
lazy from matplotlib.ticker import LogFormatter, NullLocator

from booktools.recording import RECORDING
from booktools.widgets import numeral
lazy from booktools.legibility import faults

SVG_TYPE = "image/svg+xml"


def show(figure: Figure, name: str) -> None:
    """Show a figure from `shrinkage.plotting.panels` as the lesson's `name`, such as "F1"."""
    _write_log_ticks_plainly(figure)
    if RECORDING:
        svg = _svg(figure)
        about = {"name": name, "faults": faults(figure, svg)}
        publish_display_data({SVG_TYPE: svg, "text/plain": f"Figure {name}"}, {"figure": about})
    else:
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=200)
        publish_display_data(
            {
                "image/png": base64.b64encode(png.getvalue()).decode(),
                "text/plain": f"Figure {name}",
            },
            {"image/png": {"width": round(100 * figure.get_figwidth())}},
        )


def _write_log_ticks_plainly(figure: Figure) -> None:
    """Matplotlib's own labels for a log axis are TeX, with exponents too small for a phone."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            if isinstance(axis.get_major_formatter(), LogFormatter):
                axis.set_major_formatter(lambda value, _: numeral(value, plain=(1e-3, 1e4)))
            if axis.get_scale() != "linear":
                axis.set_minor_locator(NullLocator())


def _svg(figure: Figure) -> str:
    """The figure as an SVG that is the same from run to run and small enough to review."""
    buffer = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(buffer, format="svg", metadata=no_metadata)
    svg = buffer.getvalue()
    svg = svg[svg.index("<svg") :]
    ids: dict[str, str] = {}
    svg = re.sub(
        r'(?<=[#"])[a-zA-Z]\w*[0-9a-f]{10}\b', lambda m: ids.setdefault(m[0], f"i{len(ids)}"), svg
    )
    svg = re.sub(r'<g id="[^"]*">', "<g>", svg)

    def tidy(tag: re.Match[str]) -> str:
        rounded = re.sub(r"-?\d+\.\d{3,}", lambda m: f"{round(float(m[0]), 2) + 0:g}", tag[0])
        return " ".join(rounded.split())

    return re.sub(r"\n +", "\n", re.sub(r"<[^>]+>", tidy, svg))
