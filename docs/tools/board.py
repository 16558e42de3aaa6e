"""A blackboard that is saved as SVG. A point is a complex number, in pixels from the bottom left."""

import cmath
import math
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

WIDTH = 600
COLOURS = {  # on a light page, and on a dark one
    "paper": ("#f6f8fb", "#161b26"),
    "ink": ("#1b2230", "#eef1f6"),
    "dim": ("#5d687c", "#a2adc2"),
    "red": ("#c4281c", "#ff8f85"),
    "green": ("#137333", "#6fdc8c"),
    "blue": ("#1558c8", "#82b1ff"),
    "amber": ("#9a5b00", "#ffc94d"),
    "violet": ("#8a2fb8", "#dc9cf5"),
}


class Board:
    def __init__(self, height: int) -> None:
        self.height = height
        self.parts: list[str] = []

    def place(self, point: complex) -> tuple[str, str]:
        return f"{point.real:.1f}", f"{self.height - point.imag:.1f}"

    def path(
        self,
        points: Iterable[complex],
        colour: str = "ink",
        width: float = 2,
        fill: float = 0.0,
        dashed: bool = False,
        closed: bool = False,
    ) -> None:
        data = "M" + " ".join(",".join(self.place(point)) for point in points) + "Z" * (closed or fill > 0)
        look = f'stroke-width="{width}" fill-opacity="{fill}"' + ' stroke-dasharray="5 5"' * dashed
        self.parts.append(f'<path class="{colour}" d="{data}" {look}/>')

    def arrow(
        self, tail: complex, tip: complex, colour: str = "ink", label: str = "", width: float = 2.5
    ) -> None:
        way = (tip - tail) / abs(tip - tail)
        self.path([tail, tip - 8 * way], colour, width)
        self.path([tip, tip + way * (-12 + 5j), tip + way * (-12 - 5j)], colour, 0, 1)
        if label:
            self.text(tip + way * 13, label, colour)

    def arc(
        self,
        centre: complex,
        radius: float,
        start: float = 0,
        end: float = cmath.tau,
        colour: str = "dim",
        **look: Any,
    ) -> None:
        points = [centre + cmath.rect(radius, angle) for angle in np.linspace(start, end, 49)]
        self.path(points, colour, **look)

    def dot(self, point: complex, colour: str = "ink", radius: float = 4.5) -> None:
        x, y = self.place(point)
        self.parts.append(f'<circle class="{colour}" cx="{x}" cy="{y}" r="{radius:.1f}" stroke-width="0"/>')

    def text(
        self, point: complex, words: str, colour: str = "ink", size: int = 17, anchor: str = "middle"
    ) -> None:
        """Centred on the point from top to bottom."""
        lines = words.split("\n")
        for number, line in enumerate(lines):
            x, y = self.place(point + 1j * size * (0.6 * (len(lines) - 1) - 1.2 * number - 0.35))
            look = f'font-size="{size}" text-anchor="{anchor}" stroke-width="0"'
            self.parts.append(f'<text class="{colour}" x="{x}" y="{y}" {look}>{escape(line)}</text>')

    def box(
        self,
        centre: complex,
        width: float,
        height: float,
        words: str = "",
        colour: str = "ink",
        size: int = 16,
        fill: float = 0.1,
    ) -> None:
        corners = [centre + complex(x * width, y * height) / 2 for x, y in SQUARE]
        self.path(corners, colour, 1.5, fill, closed=True)
        if words:
            self.text(centre, words, size=size)

    def svg(self) -> str:
        light, dark = (
            "".join(f".{name}{{fill:{pair[side]};stroke:{pair[side]}}}" for name, pair in COLOURS.items())
            for side in (0, 1)
        )
        size = f'width="{WIDTH}" height="{self.height}"'
        return "\n".join([
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {self.height}" '
            'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">',
            f"<style>{light}@media (prefers-color-scheme: dark){{{dark}}}</style>",
            f'<rect class="paper" {size} rx="8"/>', *self.parts, "</svg>\n",
        ])  # fmt: skip


SQUARE = (-1, -1), (1, -1), (1, 1), (-1, 1)


def turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def seen_from(
    azimuth: float, elevation: float, centre: complex, zoom: float
) -> Callable[[ArrayLike], complex]:
    """A function from points in space to points on the board, by parallel projection."""
    right = np.array([np.cos(azimuth), 0, -np.sin(azimuth)])
    backward = np.array([np.sin(azimuth), 0, np.cos(azimuth)])
    up = np.cos(elevation) * np.array([0, 1, 0]) - np.sin(elevation) * backward
    return lambda point: centre + zoom * complex(np.dot(point, right), np.dot(point, up))
