"""Where each piece of text goes, so that none covers another or leaves the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from solar.tools.viewer.text.panel import Panel, Text, set_panel

Disc = tuple[float, float, float]  # x, y, radius
Side = tuple[float, float]
SIDES = [(0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]


def distance_outside(x: float, y: float, width: float, height: float) -> float:
    """From a box to a point that is counted from its bottom left."""
    return math.hypot(max(-x, 0, x - width), max(-y, 0, y - height))


@dataclass(frozen=True)
class Card:
    image: Image.Image
    left: int
    bottom: int

    def meets(self, other: "Card") -> bool:
        across = -other.image.width < other.left - self.left < self.image.width
        return across and -other.image.height < other.bottom - self.bottom < self.image.height

    def covers(self, disc: Disc) -> bool:
        x, y, radius = disc
        return distance_outside(x - self.left, y - self.bottom, *self.image.size) < radius


@dataclass(frozen=True)
class Spot:
    """A place that answers the mouse. With no action, it only shields what is behind it."""

    action: tuple[Any, ...]
    left: float
    bottom: float
    width: float
    height: float

    def distance(self, x: float, y: float) -> float:
        return distance_outside(x - self.left, y - self.bottom, self.width, self.height)


class Page:
    """Hands out the window's area from the edges inward. Pixels count from the bottom left."""

    def __init__(self, size: tuple[int, int], theme: str, last: "Page | None" = None) -> None:
        """What the `last` page had set is not set again."""
        self.images: dict[object, Image.Image] = {}
        self.earlier = last.images if last else {}
        self.size, self.theme = size, theme
        self.type_size = max(8, round(min(size[1] / 30, size[0] / 42)))
        self.gap, self.top_row = self.type_size // 3, 2 * self.type_size
        self.bottom, self.top = 0, size[1]  # of what is still free
        self.cards: list[Card] = []
        self.spots: list[Spot] = []  # any that are not a card's buttons

    def set(self, panel: Panel, width: float, height: float, scale: float = 1) -> Image.Image:
        box = int(width) - 2 * self.gap, int(height) - 2 * self.gap
        recipe = panel, round(self.type_size * scale), box, self.theme
        if recipe not in self.images:
            self.images[recipe] = self.earlier.get(recipe) or set_panel(*recipe)
        return self.images[recipe]

    def at_bottom(self, panel: Panel, share: float, scale: float = 1, hidden: bool = False) -> None:
        """Centred, and no taller than that share of the free height."""
        if panel:
            image = self.set(panel, self.size[0], share * (self.top - self.bottom), scale)
            left = (self.size[0] - image.width) // 2
            self.cards += [] if hidden else [Card(image, left, self.bottom + self.gap)]
            self.bottom += image.height + self.gap

    def spot_at(self, x: float, y: float) -> Spot | None:
        """The nearest button, if it is hit or nearly so. Or else whatever is behind the buttons."""
        buttons, shields = [], []
        for card in reversed(self.cards):
            top, own = card.bottom + card.image.height, card.image.info.get("spots", [])
            buttons += [Spot(action, card.left + a, top - d, c - a, d - b) for action, a, b, c, d in own]
            shields += [Spot((), card.left, card.bottom, *card.image.size)] if own else []
        near = sorted(buttons, key=lambda spot: spot.distance(x, y))[:1]
        hits = [spot for spot in near if spot.distance(x, y) < self.type_size / 2]
        return next(iter(hits + [spot for spot in shields + self.spots if not spot.distance(x, y)]), None)

    def centred(self, image: Image.Image, box: tuple[int, int, int, int]) -> Card:
        card = Card(image, box[0] + (box[2] - image.width) // 2, box[1] + (box[3] - image.height) // 2)
        self.cards.append(card)
        return card

    def at_top(self, lines: Sequence[Panel], corner: Panel) -> None:
        """From the left, in whatever width the corner on the right leaves."""
        left, right, top = 0, self.size[0], self.top - self.gap
        if corner:
            image = self.set(corner, *self.size, scale=0.85)
            right, self.top = right - self.gap - image.width, self.top - self.top_row
            self.cards.append(Card(image, right, top - image.height))
        for line in filter(None, lines):
            image = self.set(line, right - left, 0.2 * (top - self.bottom), 0.85)
            self.cards.append(Card(image, left + self.gap, top - image.height))
            left, self.top = left + self.gap + image.width, min(self.top, top - image.height)

    def at_side(self, panel: Panel, width: int, on_left: bool = True, scale: float = 1) -> None:
        if panel:
            image = self.set(panel, width, self.top - self.bottom, scale)
            left = self.gap if on_left else self.size[0] - self.gap - image.width
            self.cards.append(Card(image, left, self.top - self.gap - image.height))

    def near(self, text: Text, disc: Disc, heading: Side = (0, 1), avoid: Sequence[Disc] = ()) -> None:
        """Beside a disc, on the free side nearest to `heading`. With no room, a label is left out."""
        image, (x, y, radius) = self.set(((text,),), *self.size, scale=0.85), disc
        choices = []
        for right, up in sorted(SIDES, key=lambda side: -side[0] * heading[0] - side[1] * heading[1]):
            left = x + right * (radius + self.gap / 2) + (np.sign(right) - 1) * image.width / 2
            bottom = y + up * (radius + self.gap / 2) + (np.sign(up) - 1) * image.height / 2
            card = Card(image, round(left), round(bottom))
            inside = 0 <= card.left <= self.size[0] - image.width
            inside = inside and self.bottom <= card.bottom <= self.size[1] - image.height
            if inside and not any(card.meets(other) for other in self.cards):
                choices.append(card)
        if choices:
            self.cards.append(min(choices, key=lambda card: sum(map(card.covers, avoid))))
