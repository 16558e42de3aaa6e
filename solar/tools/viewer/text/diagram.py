"""Flat diagrams, drawn at twice their size and then shrunk. Points are in units, with y upward."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from solar.tools.viewer.text.panel import font, inks_of

FINE = 2
Pair = tuple[float, float]


class Chalk:
    def __init__(self, extent: Pair, box: tuple[int, int], origin: Pair, theme: str) -> None:
        """As large as fits a box of pixels. `origin` is in units from the bottom left."""
        unit = max(1, min(box[0] / extent[0], box[1] / extent[1]))
        self.unit, self.origin, self.inks = FINE * unit, origin, inks_of(theme)
        width, height = (max(1, round(side * unit)) * FINE for side in extent)
        self.image = Image.new("RGB", (width, height), self.inks["paper"])
        self.pen = ImageDraw.Draw(self.image)

    def at(self, point: ArrayLike) -> Pair:
        x, y = np.add(point, self.origin) * self.unit
        return x, self.image.height - y

    def line(self, points: ArrayLike, ink: str, width: float) -> None:
        places = [self.at(point) for point in np.asarray(points)]
        self.pen.line(places, self.inks.get(ink, ink), max(1, round(width * self.unit)), "curve")

    def fill(self, points: ArrayLike, ink: str) -> None:
        self.pen.polygon([self.at(point) for point in np.asarray(points)], self.inks.get(ink, ink))

    def dot(self, point: ArrayLike, radius: float, ink: str) -> None:
        self.pen.circle(self.at(point), radius * self.unit, self.inks.get(ink, ink))

    def arrowhead(self, tail: ArrayLike, tip: ArrayLike, ink: str, length: float) -> None:
        along = np.subtract(tip, tail)
        along = length * along / (np.linalg.norm(along) or 1)
        base, side = np.subtract(tip, along), 0.4 * np.array([-along[1], along[0]])
        self.fill([np.asarray(tip), base + side, base - side], ink)

    def write(self, point: ArrayLike, words: str, ink: str, size: float) -> None:
        face = font(False, max(1, round(size * self.unit)))
        self.pen.text(self.at(point), words, self.inks.get(ink, ink), face, anchor="mm")

    def done(self) -> Image.Image:
        return self.image.reduce(FINE)
