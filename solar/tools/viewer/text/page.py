"""Where each piece of text goes, so that none covers another or leaves the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from .panel import Panel, Text, render_panel

Disc = tuple[float, float, float]  # x, y, radius
DIRECTIONS = [(0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]


def distance_outside(x: float, y: float, width: float, height: float) -> float:
    """The distance from a box to a point that is counted from its bottom left."""
    return math.hypot(max(-x, 0, x - width), max(-y, 0, y - height))


@dataclass(frozen=True)
class Card:
    """A picture of some text, and its place."""

    image: Image.Image
    left: int
    bottom: int

    def overlaps(self, other: "Card") -> bool:
        across = -other.image.width < other.left - self.left < self.image.width
        return across and -other.image.height < other.bottom - self.bottom < self.image.height

    def covers(self, disc: Disc) -> bool:
        x, y, radius = disc
        return distance_outside(x - self.left, y - self.bottom, *self.image.size) < radius


@dataclass(frozen=True)
class Hotspot:
    """A box that answers the mouse. With no action, it only shields what is behind it."""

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
        """What the `last` page had rendered is not rendered again."""
        self.images: dict[object, Image.Image] = {}
        self.last_images = last.images if last else {}
        self.size = size
        self.theme = theme
        self.font_size = max(8, round(min(size[1] / 30, size[0] / 42)))
        self.gap = self.font_size // 3
        self.top_row = 2 * self.font_size
        self.bottom = 0  # these two bound what is still free
        self.top = size[1]
        self.cards: list[Card] = []
        self.hotspots: list[Hotspot] = []  # any that are not a card's buttons

    def render(self, panel: Panel, width: float, height: float, scale: float = 1) -> Image.Image:
        box = int(width) - 2 * self.gap, int(height) - 2 * self.gap
        arguments = panel, round(self.font_size * scale), box, self.theme
        image = self.images.get(arguments) or self.last_images.get(arguments) or render_panel(*arguments)
        self.images[arguments] = image
        return image

    def at_bottom(self, panel: Panel, fraction: float, scale: float = 1, hidden: bool = False) -> None:
        """Centred, and no taller than that fraction of the free height."""
        if panel:
            image = self.render(panel, self.size[0], fraction * (self.top - self.bottom), scale)
            if not hidden:
                self.cards.append(Card(image, (self.size[0] - image.width) // 2, self.bottom + self.gap))
            self.bottom += image.height + self.gap

    def at_top(self, lines: Sequence[Panel], corner: Panel) -> None:
        """From the left, in whatever width the corner on the right leaves."""
        left = 0
        right = self.size[0]
        top = self.top - self.gap
        if corner:
            image = self.render(corner, *self.size, scale=0.85)
            right -= self.gap + image.width
            self.cards.append(Card(image, right, top - image.height))
            self.top -= self.top_row
        for line in filter(None, lines):
            image = self.render(line, right - left, 0.2 * (top - self.bottom), 0.85)
            self.cards.append(Card(image, left + self.gap, top - image.height))
            left += self.gap + image.width
            self.top = min(self.top, top - image.height)

    def at_side(self, panel: Panel, width: int, on_left: bool = True, scale: float = 1) -> None:
        if panel:
            image = self.render(panel, width, self.top - self.bottom, scale)
            left = self.gap if on_left else self.size[0] - self.gap - image.width
            self.cards.append(Card(image, left, self.top - self.gap - image.height))

    def centred(self, image: Image.Image, box: tuple[int, int, int, int]) -> Card:
        card = Card(image, box[0] + (box[2] - image.width) // 2, box[1] + (box[3] - image.height) // 2)
        self.cards.append(card)
        return card

    def beside(
        self, text: Text, disc: Disc, direction: tuple[float, float] = (0, 1), avoid: Sequence[Disc] = ()
    ) -> None:
        """On the free side of a disc that is nearest to `direction`. With no room, the text is left out."""
        image = self.render(((text,),), *self.size, scale=0.85)
        x, y, radius = disc
        choices = []
        for right, up in sorted(DIRECTIONS, key=lambda side: -np.dot(side, direction)):
            left = x + right * (radius + self.gap / 2) + (np.sign(right) - 1) * image.width / 2
            bottom = y + up * (radius + self.gap / 2) + (np.sign(up) - 1) * image.height / 2
            card = Card(image, round(left), round(bottom))
            fits_across = 0 <= card.left <= self.size[0] - image.width
            fits_up = self.bottom <= card.bottom <= self.size[1] - image.height
            if fits_across and fits_up and not any(map(card.overlaps, self.cards)):
                choices.append(card)
        if choices:
            self.cards.append(min(choices, key=lambda card: sum(map(card.covers, avoid))))

    def hotspot_at(self, x: float, y: float) -> Hotspot | None:
        """The nearest button, if it is hit or nearly so. Or else whatever is behind the buttons."""
        buttons, shields = [], []
        for card in reversed(self.cards):
            above = card.bottom + card.image.height
            for action, left, top, right, bottom in card.image.info.get("buttons", []):
                buttons.append(Hotspot(action, card.left + left, above - bottom, right - left, bottom - top))
                shields.append(Hotspot((), card.left, card.bottom, *card.image.size))
        nearest = min(buttons, key=lambda button: button.distance(x, y), default=None)
        if nearest and nearest.distance(x, y) < self.font_size / 2:
            return nearest
        return next((each for each in shields + self.hotspots if each.distance(x, y) == 0), None)
