"""Explorers: Python draws a frame for every setting of a slider, and web/explorer.js swaps them."""

import json
from collections.abc import Callable, Mapping, Sequence
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from booktools.drawing.labels import width
from booktools.drawing.panel import HEIGHT, WIDTH
from booktools.drawing.panel import Panel as Panel
from booktools.widgets import numeral, publish
from shrinkage.inputs import Vector

Frame = tuple[Sequence[Panel], Mapping[str, object]]


def explorer(
    title: str,
    frame: Callable[..., Frame],
    *,
    slider: tuple[str, ArrayLike],
    alt: str,
    start: float | None = None,
    choices: tuple[str, Sequence[str]] | None = None,
) -> None:
    """Show `frame(value)`, or `frame(value, choice)`, for each value that the slider can take.

    `frame` returns one to three panels and a dictionary of read-outs. The explorer opens at the
    value `start` and the first choice, which is also the figure in print and with scripts off.
    """
    name, values = slider[0], np.asarray(slider[1])
    if not alt.strip():
        raise ValueError(f"The explorer {title!r} needs alt text that says what it shows.")
    values, opening = _with_start(values, start)
    settings = _settings(values)
    options = list(choices[1]) if choices else [""]
    frames = [
        [frame(value, option) if choices else frame(value) for value in values.tolist()]
        for option in options
    ]
    count, names = _layout(title, [one for row in frames for one in row])

    layers: dict[str, int] = {}  # each distinct piece of SVG, stored once, and its number
    pictures = []
    for row in frames:
        memories: list[dict[str, Vector]] = [{} for _ in range(count)]
        drawn = [map(Panel.svg, panels, memories, strict=True) for panels, _ in row]
        pictures.append(
            [[[layers.setdefault(s, len(layers)) for s in svg] for svg in one] for one in drawn]
        )
    readings = [[[_minus(shown[key]) for key in names] for _, shown in row] for row in frames]
    pool = list(layers)
    data = {"settings": settings, "layers": pool, "pictures": pictures, "readings": readings}
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("</", r"<\/")

    panels = "".join(
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}" aria-hidden="true">'
        f"{''.join(pool[k] for k in panel)}</svg>"
        for panel in pictures[0][opening]
    )
    readouts = "".join(
        f"<div><dt>{escape(key)}</dt><dd>"
        f"{_slot(readings[0][opening][k], [one[k] for row in readings for one in row])}</dd></div>"
        for k, key in enumerate(names)
    )
    html = (
        f'<div class="explorer" role="group" aria-label="{escape(title)}">'
        f'<div class="explorer-title">{escape(title)}</div>'
        f'<div class="explorer-panels" role="img" aria-label="{escape(alt)}">{panels}</div>'
        '<form class="explorer-controls" autocomplete="off" data-lm-suppress-shortcuts="true">'
        f'<div aria-live="polite" aria-atomic="true"><dl>{readouts}</dl></div>'
        f'<label class="explorer-slider"><span>{escape(name)} = '
        f"{_slot(settings[opening], settings)}</span>"
        f'<input type="range" name="position" min="0" max="{len(values) - 1}" value="{opening}" '
        f'aria-label="{escape(name)}" aria-valuetext="{settings[opening]}"></label>'
        f"{_radios(*choices) if choices else ''}</form>"
        f'<script type="application/json">{packed}</script></div>'
    )
    digest = [f"Explorer: {title}"] + [
        f"{option} {name} = {settings[k]}: ".lstrip()
        + ", ".join(map(" ".join, zip(names, row[k], strict=True)))
        for option, row in zip(options, readings, strict=True)
        for k in sorted({0, opening, len(values) // 2, len(values) - 1})
    ]
    publish("explorer", html, "\n".join(digest))


def _settings(values: Vector) -> list[str]:
    """The values in words: exact if four digits can be, else with the fewest that differ."""
    if values.ndim == 1 and len(values) > 1 and np.isfinite(values).all():
        exact = all(numeral(value, 4) == numeral(value, 10) for value in values)
        for digits in range(4 if exact else 3, 7):
            settings = [numeral(value, digits) for value in values.round(14)]
            if len(set(settings)) == len(values):
                return settings
    raise ValueError("A slider needs a flat list of two or more different, finite values.")


def _with_start(values: Vector, start: float | None) -> tuple[Vector, int]:
    """The values and the position of `start`, which joins them if a reader has picked a new one."""
    if start is None:
        return values, 0
    matches = np.flatnonzero(np.isclose(values, start, rtol=1e-5, atol=1e-14))
    if len(matches):
        return values, int(matches[0])
    position = int((values < start if values[0] < values[-1] else values > start).sum())
    return np.concatenate([values[:position], [start], values[position:]]), position


def _layout(title: str, frames: list[Frame]) -> tuple[int, list[str]]:
    """The number of panels and the names of the read-outs, which all frames must share."""
    if not all(isinstance(one, tuple) and isinstance(one[0], Sequence) for one in frames):
        raise ValueError(f"A frame of {title!r} must end as in `return [panel], {{name: value}}`.")
    (count, names), *others = {(len(panels), tuple(shown)) for panels, shown in frames}
    if others or not 1 <= count <= 3 or not names:
        raise ValueError(
            f"Every frame of {title!r} must return the same number of panels, from one to three, "
            "and the same read-outs, at least one: they are what a screen reader announces."
        )
    return count, list(names)


def _minus(reading: object) -> str:
    """A read-out with a true minus sign, and none on a zero, where it is only rounding."""
    words = str(reading)
    if words[:1] == "-" and words[1:2].isdigit():
        return "−" * bool(words.strip("-0.%")) + words[1:]
    return words


def _slot(words: str, possible: list[str]) -> str:
    """Changing text, in room enough for its widest value, so that nothing moves around it."""
    widest = escape(max(possible, key=width))
    return f'<span class="explorer-slot" data-widest="{widest}">{escape(words)}</span>'


def _radios(name: str, options: Sequence[str]) -> str:
    radios = "".join(
        f'<label><input type="radio" name="choice" value="{k}"{" checked" * (k == 0)}>'
        f"{escape(option)}</label>"
        for k, option in enumerate(options)
    )
    return (
        f'<div class="explorer-choices" role="radiogroup" aria-label="{escape(name)}">'
        f"<span>{escape(name)}:</span>{radios}</div>"
    )
