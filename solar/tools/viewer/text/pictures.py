"""A picture that a lesson's step shows."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from solar.files import DATA
from solar.files.documents import read_text
from solar.files.errors import BadInput
from solar.files.images import read_map

FONT = str(DATA / "fonts/DejaVuSans.ttf")
FAMILY = "DejaVu Sans"


@lru_cache(maxsize=2)
def fitted(path: Path, box: tuple[int, int], _saved_at: int) -> Image.Image:
    """The picture, as large as fits the box. What is see-through is on white, as on a page."""
    if path.suffix.lower() == ".svg":
        try:
            from resvg_py import svg_to_bytes

            data = svg_to_bytes(
                read_text(path), width=box[0], height=box[1], font_files=[FONT], sans_serif_family=FAMILY
            )
        except ImportError:
            raise BadInput(f"{path}: to show an SVG, run: pip install resvg_py") from None
        except ValueError as error:
            raise BadInput(f"{path}: this is not an SVG that can be drawn: {error}") from None
        image = Image.open(io.BytesIO(bytes(data))).convert("RGBA")
    else:
        image = Image.fromarray(read_map(path, 4096, "RGBA"))
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return ImageOps.contain(on_white, box, Image.Resampling.LANCZOS)


def picture(path: Path, box: tuple[int, int]) -> Image.Image:
    try:
        return fitted(path, (max(box[0], 16), max(box[1], 16)), path.stat().st_mtime_ns)
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}.") from None
