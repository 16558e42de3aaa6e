"""A card is a picture of some text, with its place on the screen and its buttons."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from .buttons import Button

Disc = tuple[float, float, float]  # x, y, radius


@dataclass(frozen=True)
class Hotspot:
    """A box that answers the mouse. With no button, it only shields what is behind it."""

    button: Button | None
    left: float
    bottom: float
    width: float
    height: float

    def distance(self, x: float, y: float) -> float:
        """It is 0 for a point inside."""
        x -= self.left
        y -= self.bottom
        return math.hypot(max(-x, 0, x - self.width), max(-y, 0, y - self.height))


@dataclass(frozen=True)
class Line:
    """Some of the text that a card shows, for a PDF. Its place is counted from the card's top left."""

    words: str
    left: float
    top: float
    width: float
    size: float  # of the font


@dataclass(frozen=True)
class Card:
    image: Image.Image
    hotspots: Sequence[Hotspot] = ()  # counted from the card's bottom left
    lines: Sequence[Line] = ()
    left: int = 0
    bottom: int = 0

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height

    def overlaps(self, other: "Card") -> bool:
        across = -other.width < other.left - self.left < self.width
        return across and -other.height < other.bottom - self.bottom < self.height

    def as_hotspot(self, button: Button | None = None) -> Hotspot:
        return Hotspot(button, self.left, self.bottom, *self.image.size)

    def discs_covered(self, discs: Sequence[Disc]) -> int:
        box = self.as_hotspot()
        return sum(box.distance(x, y) < radius for x, y, radius in discs)
