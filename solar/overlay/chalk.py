"""Flat diagrams, drawn at twice their size and then shrunk. Points are in units, with y upward."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from solar.overlay.text import font, inks_of

FINE = 2


class Chalk:
    def __init__(
        self, extent: tuple[float, float], unit: float, origin: tuple[float, float], theme: str
    ) -> None:
        """`unit` is in pixels, and `origin` in units from the bottom left."""
        self.unit, self.origin, self.inks = FINE * unit, origin, inks_of(theme)
        width, height = (max(1, round(side * unit)) * FINE for side in extent)
        self.image = Image.new("RGB", (width, height), self.inks["paper"])
        self.pen = ImageDraw.Draw(self.image)

    def at(self, point: ArrayLike) -> tuple[float, float]:
        x, y = np.add(point, self.origin) * self.unit
        return x, self.image.height - y

    def line(self, points: ArrayLike, ink: str, width: float) -> None:
        places = [self.at(point) for point in np.asarray(points)]
        self.pen.line(places, self.inks.get(ink, ink), max(1, round(width * self.unit)), "curve")

    def fill(self, points: ArrayLike, ink: str) -> None:
        self.pen.polygon([self.at(point) for point in np.asarray(points)], self.inks.get(ink, ink))

    def dot(self, point: ArrayLike, radius: float, ink: str) -> None:
        self.pen.circle(self.at(point), radius * self.unit, self.inks.get(ink, ink))

    def arrow(self, tail: ArrayLike, tip: ArrayLike, ink: str, width: float) -> None:
        along = np.subtract(tip, tail)
        along = 5 * width * along / (np.linalg.norm(along) or 1)
        base, side = np.subtract(tip, along), 0.4 * np.array([-along[1], along[0]])
        self.line([np.asarray(tail), base], ink, width)
        self.fill([np.asarray(tip), base + side, base - side], ink)

    def write(self, point: ArrayLike, words: str, ink: str, size: float) -> None:
        face = font(False, max(1, round(size * self.unit)))
        self.pen.text(self.at(point), words, self.inks.get(ink, ink), face, anchor="mm")

    def done(self) -> Image.Image:
        return self.image.reduce(FINE)
