"""Where each piece of text goes, so that none covers another or leaves the window."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .cards import Card, Disc, Hotspot
from .panel import Panel, Text, render_panel

# The scale of type, in ems. A tool's panel is 1, and an em is a thirtieth of the window's height.
TITLE = 1.6
LARGE = 1.3
BODY = 1.15
SMALL = 0.9
Box = tuple[int, int, int, int]  # left, bottom, width, height
DIRECTIONS = [(0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]


class Page:
    """Hands out the window's area from the edges inward. Pixels count from the bottom left.

    What is still free at the end is the stage, which shows the picture. All the rest is paper.
    """

    def __init__(self, size: tuple[int, int], theme: str, last: "Page | None" = None) -> None:
        """What the `last` page had rendered is not rendered again."""
        self.rendered: dict[object, Card] = {}
        self.rendered_before = last.rendered if last else {}
        self.size = size
        self.theme = theme
        self.font_size = max(8, round(min(size[1] / 30, size[0] / 42)))
        self.margin = self.font_size
        self.gap = self.font_size // 3
        self.top_row = 2 * self.font_size
        self.left = self.bottom = 0  # these four bound what is still free
        self.right, self.top = size
        self.column: Box = (0, 0, 0, 0)  # what is still free of it
        self.cards: list[Card] = []
        self.hotspots: list[Hotspot] = []  # any that are not a card's buttons

    @property
    def width(self) -> int:
        """Between the margins."""
        return max(1, self.size[0] - 2 * self.margin)

    @property
    def height(self) -> int:
        return max(1, self.top - self.bottom)

    @property
    def stage(self) -> Box:
        left = min(self.left, self.size[0] - 1)
        bottom = min(self.bottom, self.size[1] - 1)
        return left, bottom, max(1, self.right - left), self.height

    def render(self, panel: Panel, width: float, height: float, scale: float = 1) -> Card:
        arguments = panel, round(self.font_size * scale), (int(width), int(height)), self.gap, self.theme
        if arguments not in self.rendered:
            self.rendered[arguments] = self.rendered_before.get(arguments) or render_panel(*arguments)
        return self.rendered[arguments]

    def put(self, card: Card, left: int, bottom: int) -> None:
        """A card that already has a `left` is indented by that much."""
        self.cards.append(replace(card, left=left + card.left, bottom=bottom))

    def add_margins(self) -> None:
        self.left = self.margin
        self.right = self.size[0] - self.margin
        self.top -= self.margin // 2
        self.bottom += self.margin // 2

    def take_top(self, card: Card) -> None:
        self.put(card, self.margin, self.top - card.height)
        self.top -= card.height + self.gap

    def take_bottom(self, card: Card) -> None:
        self.bottom = self.bottom or self.gap
        self.put(card, self.margin, self.bottom)
        self.bottom += card.height + self.gap // 2

    def band(self, panel: Panel, fraction: float, scale: float) -> None:
        """Across the bottom, and no taller than that fraction of the free height."""
        if panel:
            self.take_bottom(self.render(panel, self.width, fraction * self.height, scale))

    def take_column(self, width: int) -> None:
        """On the left, as far as `width` from the window's edge."""
        if width:
            top = min(self.top, self.size[1] - self.gap)
            self.column = self.margin, self.bottom, max(1, width - self.margin - self.gap), top - self.bottom
            self.left = width

    def in_column(self, card: Card) -> None:
        left, bottom, width, height = self.column
        self.put(card, left, bottom + height - card.height)
        self.column = left, bottom, width, max(1, height - card.height)

    def in_corner(self, panel: Panel) -> int:
        """At the window's top right. Returns where its left edge is."""
        if not panel:
            return self.size[0]
        card = self.render(panel, *self.size, SMALL)
        inset = self.gap if self.top == self.size[1] else self.margin - self.gap
        left = self.size[0] - inset - card.width
        self.put(card, left, self.size[1] - inset - card.height)
        return left

    def over_top(self, lines: Sequence[Panel], right: int) -> None:
        """Side by side, over the top of the stage, and no further than `right`."""
        left = self.left + self.gap
        for line in filter(None, lines):
            card = self.render(line, min(right, self.right) - left - self.gap, 0.25 * self.height, SMALL)
            self.put(card, left, self.top - self.gap - card.height)
            left += card.width + self.gap

    def over_bottom(self, panel: Panel, fraction: float, scale: float) -> None:
        """Over the bottom of the stage. It is no longer free, though the picture goes on behind."""
        if panel:
            left, _, width, _ = self.stage
            card = self.render(panel, width - 2 * self.gap, fraction * self.height - 2 * self.gap, scale)
            self.put(card, left + (width - card.width) // 2, self.bottom + self.gap)
            self.bottom += card.height + self.gap

    def at_side(self, panel: Panel, left: int, width: int, on_left: bool, scale: float = 1) -> None:
        """In a strip of that width, below the row of the corner."""
        if panel:
            top = min(self.top, self.size[1] - self.top_row) - self.gap
            card = self.render(panel, width - 2 * self.gap, top - self.bottom - self.gap, scale)
            left += self.gap if on_left else width - self.gap - card.width
            self.put(card, left, top - card.height)

    def centred(self, card: Card, box: Box) -> Card:
        left, bottom, width, height = box
        self.put(card, left + (width - card.width) // 2, bottom + (height - card.height) // 2)
        return self.cards[-1]

    def beside(
        self, text: Text, disc: Disc, direction: tuple[float, float] = (0, 1), avoid: Sequence[Disc] = ()
    ) -> None:
        """On the free side of a disc that is nearest to `direction`. With no room, the text is left out."""
        label = self.render(((text,),), *self.size, SMALL)
        x, y, radius = disc
        choices = []
        for right, up in sorted(DIRECTIONS, key=lambda side: -np.dot(side, direction)):
            left = x + right * (radius + self.gap / 2) + (np.sign(right) - 1) * label.width / 2
            bottom = y + up * (radius + self.gap / 2) + (np.sign(up) - 1) * label.height / 2
            card = replace(label, left=round(left), bottom=round(bottom))
            fits_across = self.left <= card.left <= self.right - label.width
            fits_up = self.bottom <= card.bottom <= self.size[1] - label.height
            if fits_across and fits_up and not any(map(card.overlaps, self.cards)):
                choices.append(card)
        if choices:
            self.cards.append(min(choices, key=lambda card: card.discs_covered(avoid)))

    def hotspot_at(self, x: float, y: float) -> Hotspot | None:
        """The nearest button, if it is hit or nearly so. Or else whatever is behind the buttons."""
        buttons = []
        shields = []
        for card in reversed(self.cards):
            for each in card.hotspots:
                buttons.append(replace(each, left=card.left + each.left, bottom=card.bottom + each.bottom))
            if card.hotspots:
                shields.append(card.as_hotspot())
        nearest = min(buttons, key=lambda button: button.distance(x, y), default=None)
        if nearest and nearest.distance(x, y) < self.font_size / 2:
            return nearest
        return next((each for each in shields + self.hotspots if each.distance(x, y) == 0), None)
