"""A blackboard that is saved as SVG. A point is a complex number, in pixels from the bottom left."""

import cmath
from html import escape

import numpy as np

WIDTH = 600
INKS = {  # on a light page, and on a dark one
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
    def __init__(self, height):
        self.height, self.parts = height, []

    def place(self, point):
        return f"{point.real:.1f}", f"{self.height - point.imag:.1f}"

    def path(self, points, colour="ink", width=2, fill=0.0, dashed=False, closed=False):
        data = "M" + " ".join(",".join(self.place(point)) for point in points) + "Z" * (closed or fill > 0)
        look = f'stroke-width="{width}" fill-opacity="{fill}"' + ' stroke-dasharray="5 5"' * dashed
        self.parts.append(f'<path class="{colour}" d="{data}" {look}/>')

    def arrow(self, tail, tip, colour="ink", label="", width=2.5):
        way = (tip - tail) / abs(tip - tail)
        self.path([tail, tip - 8 * way], colour, width)
        self.path([tip, tip + way * (-12 + 5j), tip + way * (-12 - 5j)], colour, 0, 1)
        if label:
            self.text(tip + way * 13, label, colour)

    def arc(self, centre, radius, start=0, end=cmath.tau, colour="dim", **look):
        self.path(
            [centre + cmath.rect(radius, angle) for angle in np.linspace(start, end, 49)], colour, **look
        )

    def dot(self, point, colour="ink", radius=4.5):
        x, y = self.place(point)
        self.parts.append(f'<circle class="{colour}" cx="{x}" cy="{y}" r="{radius:.1f}" stroke-width="0"/>')

    def text(self, point, words, colour="ink", size=17, anchor="middle"):
        """Centred on the point from top to bottom."""
        lines = words.split("\n")
        for number, line in enumerate(lines):
            x, y = self.place(point + 1j * size * (0.6 * (len(lines) - 1) - 1.2 * number - 0.35))
            look = f'font-size="{size}" text-anchor="{anchor}" stroke-width="0"'
            self.parts.append(f'<text class="{colour}" x="{x}" y="{y}" {look}>{escape(line)}</text>')

    def box(self, centre, width, height, words="", colour="ink", size=16, fill=0.1):
        self.path(
            [centre + complex(x * width, y * height) / 2 for x, y in SQUARE], colour, 1.5, fill, closed=True
        )
        if words:
            self.text(centre, words, size=size)

    def svg(self):
        light, dark = (
            "".join(f".{name}{{fill:{inks[side]};stroke:{inks[side]}}}" for name, inks in INKS.items())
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


def seen_from(azimuth, elevation, centre, zoom):
    """A function from points in space to points on the board, by parallel projection."""
    right = np.array([np.cos(azimuth), 0, -np.sin(azimuth)])
    up = np.array(
        [-np.sin(azimuth) * np.sin(elevation), np.cos(elevation), -np.cos(azimuth) * np.sin(elevation)]
    )
    return lambda point: centre + zoom * complex(np.dot(point, right), np.dot(point, up))
