"""Maths in a line of words, between dollar signs. In "$5 and $6" there is none."""

import io
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from PIL import Image

from .latex import EM, typeset

MATHS = r"\$(?![\s$])[^$\n]+(?<!\s)\$(?!\w)"
ABOVE = 0.95  # the room above the baseline, in ems
BELOW = 0.45
MASK_HEIGHT = 1.5


def pieces(words: str) -> list[str]:
    """Plain words and maths in turn, so that the maths is at the odd places."""
    return re.split(f"({MATHS})", words)


@lru_cache(maxsize=256)
def maths_mask(maths: str, size: int) -> Image.Image:
    """It has the height and the baseline of a line of words. A tall formula shrinks to fit."""
    from resvg_py import svg_to_bytes

    svg = typeset(maths.strip("$"), inline=True)
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    em = max(EM, -top / ABOVE, (top + height) / BELOW)  # of the words, in the SVG's units
    text = cropped(svg, left, -ABOVE * em, max(1, width), MASK_HEIGHT * em)
    data = svg_to_bytes(text, height=round(MASK_HEIGHT * size))
    return Image.open(io.BytesIO(data)).getchannel("A")


def cropped(svg: Element, left: float, top: float, width: float, height: float) -> str:
    svg.attrib.update(viewBox=f"{left} {top} {width} {height}", width=str(width), height=str(height))
    return tostring(svg, encoding="unicode")
