"""The versions of a figure that the site shows, derived from the SVG that its lesson drew."""

import re
from dataclasses import dataclass

from booktools.colours import css_variables
from shrinkage.palette import THEMES

PANEL = 245  # points; a figure is one panel wide, or two


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    content: str

    @classmethod
    def parse(cls, svg: str) -> Drawing:
        found = re.search(r'<svg\b[^>]*viewBox="0 0 (\S+) (\S+)"[^>]*>(.*)</svg>', svg, re.DOTALL)
        assert found, "matplotlib always writes a viewBox"
        return cls(float(found[1]), float(found[2]), found[3])

    @property
    def has_two_panels(self) -> bool:
        return round(self.width / PANEL) == 2

    def stacked(self) -> Drawing:
        """The left panel above the right one, for a narrow screen."""
        size = f'width="{PANEL}" height="{self.height:g}"'
        return Drawing(
            PANEL,
            2 * self.height,
            f'<svg {size}><g id="both-panels">{self.content}</g></svg>'
            f'<svg {size} y="{self.height:g}"><use href="#both-panels" x="-{PANEL}"/></svg>',
        )

    def themed(self) -> str:
        """An SVG file whose colours follow the colour scheme of the page that shows it."""
        content = self.content
        for name, (light, _) in THEMES.items():
            content = re.sub(rf"(?<=: ){light}\b", f"var(--{name})", content)
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{self.width:g}pt" height="{self.height:g}pt" '
            f'viewBox="0 0 {self.width:g} {self.height:g}">'
            f"<style>:root{{{css_variables(dark=False)}background:var(--paper)}}"
            f"@media (prefers-color-scheme:dark){{:root{{{css_variables(dark=True)}}}}}</style>"
            f"{content}</svg>"
        )
