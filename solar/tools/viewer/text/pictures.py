"""The pictures that a lesson's step shows: a file, a diagram from the notes, and a formula."""

import io
import re
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from solar.files import FIGURES
from solar.files.documents import read_text
from solar.files.errors import BadInput
from solar.files.images import read_map

from .latex import EM, cropped, typeset
from .panel import MONO, SANS, palette

FAMILY = "DejaVu Sans"
DIAGRAMS_PAPER = "#f6f8fb"


def picture(path: Path, box: tuple[int, int], theme: str) -> Image.Image:
    try:
        return fitted(path, (max(box[0], 16), max(box[1], 16)), theme, path.stat().st_mtime_ns)
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}.") from None


@lru_cache(maxsize=4)
def fitted(path: Path, box: tuple[int, int], theme: str, _saved_at: int) -> Image.Image:
    """The picture, as large as fits the box. What is see-through is on white, as on a page."""
    if path.suffix.lower() != ".svg":
        image = Image.fromarray(read_map(path, 4096, "RGBA"))
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return ImageOps.contain(paper, box, Image.Resampling.LANCZOS)
    if path.parent == FIGURES:
        return diagram(read_text(path), box, theme)
    try:
        return from_svg(read_text(path), box, "white")
    except ValueError as error:
        raise BadInput(f"{path}: this is not an SVG that can be drawn: {error}") from None


def diagram(text: str, box: tuple[int, int], theme: str) -> Image.Image:
    """One of the notes', which has colours for both themes. Its margins are cut off."""
    paper = palette(theme)["background"]
    text = text.replace(DIAGRAMS_PAPER, paper)
    if theme == "dark":
        text = re.sub(r"@media[^{]*{(.*)}</style>", r"\1</style>", text)
    image = from_svg(text, (2 * box[0], 2 * box[1]), paper)
    drawn = ImageChops.difference(image, Image.new("RGB", image.size, paper)).point(lambda level: level > 4)
    smaller_box = round(0.94 * box[0]), round(0.94 * box[1])
    return ImageOps.contain(image.crop(drawn.getbbox()), smaller_box, Image.Resampling.LANCZOS)


@lru_cache(maxsize=64)
def formula_svg(latex: str) -> tuple[str, float]:
    """With its width in ems."""
    svg = typeset(latex)
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    rim = 0.15 * EM  # some glyphs reach past the box
    width += 2 * rim
    return cropped(svg, left - rim, top - rim, width, height + 2 * rim), width / EM


@lru_cache(maxsize=2)
def formula_picture(latex: str, size: float, box: tuple[int, int], theme: str) -> Image.Image:
    """At that size of font, or as large as fits the box."""
    text, width = formula_svg(latex)
    colours = palette(theme)
    box = min(box[0], round(size * width)), box[1]
    return from_svg(text.replace('"black"', f'"{colours["plain"]}"'), box, colours["background"])


def from_svg(text: str, box: tuple[int, int], paper: str) -> Image.Image:
    from resvg_py import svg_to_bytes

    # Text in a font that the machine lacks would be left out, so ours stands in.
    data = svg_to_bytes(
        text,
        background=paper,
        width=max(1, box[0]),
        height=max(1, box[1]),
        font_files=[str(SANS), str(MONO)],
        font_family=FAMILY,
        serif_family=FAMILY,
        sans_serif_family=FAMILY,
        monospace_family=f"{FAMILY} Mono",
    )
    return Image.open(io.BytesIO(data)).convert("RGB")
