"""Linear light: decode the maps, do the sums, encode the result. Chapter 24."""

from solar.frame import Frame
from solar.tools.rendering.effects.effect import Effect
from solar.tools.rendering.gpu.patches import Patch


def prepare(frame: Frame, settings: None) -> Effect:
    """As the finish it goes round the other effects, so that they too work in linear light."""
    return Effect(finish=Patch("effects/srgb.frag"))
