"""Direct labels: each goes beside its mark, inside the frame, and clear of the others."""

from dataclasses import dataclass
from functools import cache
from html import escape

import numpy as np
lazy from matplotlib.font_manager import FontProperties
lazy from matplotlib.textpath import text_to_path

from booktools.drawing.geometry import Box
from shrinkage.inputs import Matrix, Vector

SIZE = 13  # pixels, as in explorer.css
HEIGHT = 16
SIDES = np.array([(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1)])
ANCHORS = {-1: "end", 0: "middle", 1: "start"}


@dataclass(frozen=True)
class Label:
    """Words for a mark that passes through `spots`."""

    words: str
    style: str
    spots: Matrix


@cache
def width(words: str, weight: str = "normal") -> float:
    """The width in pixels in DejaVu Sans, which is wider than the other common sans-serif fonts."""
    font = FontProperties(family="DejaVu Sans", size=SIZE, weight=weight)
    return text_to_path.get_text_width_height_descent(words, font, ismath=False)[0]


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    """A <text> element whose letters are centred on the height `y`."""
    place = f'x="{x:.0f}" y="{y + 0.35 * SIZE:.0f}" text-anchor="{anchor}"'
    return f"<text {place}{extra}>{escape(words)}</text>"


def place(labels: list[Label], ink: Matrix, box: Box, memory: dict[str, Vector]) -> list[str]:
    """The labels as SVG, off the points of `ink` where there is room.

    `memory` holds where each label was in the frame before, and is updated: a label that
    stays near its last place does not hop about while the reader drags.
    """
    taken: list[tuple[Vector, Vector]] = []
    parts = []
    for label in sorted(labels, key=lambda label: len(label.spots)):
        half = np.array([width(label.words) / 2 + 1, HEIGHT / 2])
        if 2 * half[0] > box.right - box.left:
            raise ValueError(f"The label {label.words!r} is wider than its panel: shorten it.")
        wanted, sides, cost = _candidates(label, half)
        centres = np.clip(wanted, np.array(box[:2]) + half, np.array(box[2:]) - half)
        cost += np.abs(centres - wanted).sum(axis=1) / 4
        across, down = centres[:, :1] - ink[:, 0], centres[:, 1:] - ink[:, 1]
        across, down = np.abs(across) - half[0], np.abs(down) - half[1]
        gaps = np.maximum(across, down)
        cost += 6 * np.sqrt((gaps < 1).sum(axis=1)) + np.sqrt((gaps < 12).sum(axis=1)) / 2
        if label.words in memory:
            cost += np.minimum(np.hypot(*(centres - memory[label.words]).T) / 10, 4)
        for centre, size in taken:
            cost += 1e6 * (np.abs(centres - centre) < half + size).all(axis=1)
        best = int(cost.round(6).argmin())
        memory[label.words] = centres[best]
        taken.append((centres[best], half))
        # Anchored at the end nearest its mark, it stays beside it in a narrower font.
        x, y = centres[best] - [sides[best] * (half[0] - 1), 0]
        parts.append(text(x, y, label.words, ANCHORS[sides[best]], f' class="halo"{label.style}'))
    return parts


def _candidates(label: Label, half: Vector) -> tuple[Matrix, np.ndarray, Vector]:
    """Possible centres, the side of the mark that each is on (−1, 0, 1), and what each costs."""
    count = min(len(label.spots), 20)
    spots = label.spots[np.linspace(len(label.spots) - 1, 0, count).round().astype(int)]
    lifts = HEIGHT * np.array([0, -1, 1, -2, 2, -3, 3, -4, 4])  # ways out of a crowd
    spot, side, lift = np.indices((count, len(SIDES), len(lifts) if count < 20 else 1))
    spot, side, lift = spot.ravel(), side.ravel(), lift.ravel()
    gap = np.where(np.abs(SIDES).sum(axis=1, keepdims=True) == 2, 3, 6)
    centres = spots[spot] + (SIDES * (half + gap))[side] + np.outer(lifts[lift], [0, 1])
    return centres, SIDES[side, 0], 2 * spot / count + side / 20 + 2 * np.abs(lifts[lift])
