"""Where things land on the screen, for labels and for clicks."""

import math
from dataclasses import dataclass, replace

from solar.transforms import Numbers, Triple

from .pane import Pane, Viewport


@dataclass(frozen=True)
class Label:
    """A named disc on the screen, in pixels from the bottom left: a body, or the tip of an arrow."""

    name: str
    x: float
    y: float
    depth: float
    colour: Triple | None
    radius: float = 0
    direction: tuple[float, float] = (0, 1)  # the side on which its text is least in the way

    @property
    def disc(self) -> tuple[float, float, float]:
        return self.x, self.y, self.radius


def label_at(name: str, clip: Numbers, viewport: Viewport, colour: Triple | None = None) -> list[Label]:
    """A label at a point in clip space, or none if it is out of sight."""
    x, y, z, w = clip
    if w <= 0 or abs(x) > w or abs(y) > w:
        return []
    left, bottom, width, height = viewport
    return [Label(name, left + (x / w + 1) * width / 2, bottom + (y / w + 1) * height / 2, z / w, colour)]


def body_labels(pane: Pane) -> list[Label]:
    """The bodies in sight, nearest first. Only a sphere is a disc: any other is labelled at its middle."""
    labels = []
    for placement in pane.frame.placements:
        clip_from_model = placement.clip_from_model(pane.frame.clip_from_view)
        _, y, _, w = centre = clip_from_model[:, 3]
        for label in label_at(placement.body.name, centre, pane.viewport):
            if placement.body.mesh == "sphere":
                rise = clip_from_model[1, :3] - clip_from_model[3, :3] * y / w
                label = replace(label, radius=math.hypot(*rise) / w * pane.viewport[3] / 2)
            if abs(label.depth) <= 1:
                labels.append(label)
    return sorted(labels, key=lambda label: label.depth)
