"""A slide's formula, as a picture."""

from functools import lru_cache

from PIL import Image

from .inline import cropped
from .latex import EM, typeset
from .panel import palette
from .pictures import from_svg


@lru_cache(maxsize=64)
def formula_svg(latex: str) -> tuple[str, float, float]:
    """With its width and height in ems."""
    svg = typeset(latex)
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    rim = 0.15 * EM  # some glyphs reach past the box
    width += 2 * rim
    height += 2 * rim
    return cropped(svg, left - rim, top - rim, width, height), width / EM, height / EM


@lru_cache(maxsize=2)
def formula_picture(latex: str, size: float, box: tuple[int, int], theme: str) -> Image.Image:
    """At that size of font, or as large as fits the box."""
    text, width, height = formula_svg(latex)
    colours = palette(theme)
    box = min(box[0], round(size * width)), min(box[1], round(size * height))
    return from_svg(text.replace('"black"', f'"{colours["plain"]}"'), box, colours["background"])
