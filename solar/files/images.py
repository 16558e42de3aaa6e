"""Picture files of any common kind, read as rows of RGB bytes."""

import os
import warnings
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from solar import MAPS
from solar.bodies import Name
from solar.files.errors import BadInput

Pixels = NDArray[np.uint8]
MOST_PIXELS = 250_000_000  # NASA's 21600x10800 maps fit
BITS_PER_SAMPLE, SAMPLE_FORMAT = 258, 339  # tags of a TIFF file
Image.MAX_IMAGE_PIXELS = None  # the limit above is checked before any pixel is decoded
warnings.filterwarnings("ignore", module="PIL")  # about odd metadata and dropped transparency


@dataclass(frozen=True, eq=False)
class LoadedMap:
    """A map that came inside a model. It also serves as its own name."""

    image: Image.Image


def read_map(name: Name, longest_side: int, mode: str | None = "RGB") -> Pixels:
    """The picture's pixels, top row first, scaled down if a side is too long. No name means white.

    A name that is no file in the current folder is a shipped map's.
    With no mode, it has an alpha channel if the file has one.
    """
    if name is None:
        return np.full((1, 1, len(mode or "RGB")), 255, dtype=np.uint8)
    path = Path(str(name))
    if not os.path.exists(path):
        path = MAPS / path
    try:
        with nullcontext(name.image) if isinstance(name, LoadedMap) else Image.open(path) as file:
            if file.width * file.height > MOST_PIXELS:
                raise BadInput(f"{path}: it is over the limit of {MOST_PIXELS:,} pixels. Scale it down.")
            image = in_bytes(file)
            mode = mode or ("RGBA" if image.has_transparency_data else "RGB")
            if image.mode != mode:
                image = image.convert(mode)
            if max(image.size) > longest_side:
                size = min(image.width, longest_side), min(image.height, longest_side)
                image = image.resize(size, Image.Resampling.BOX)
            return np.asarray(image)
    except FileNotFoundError:
        raise BadInput(
            f"there is no picture {path.name}, in the current folder or among the shipped maps."
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{path}: this is not a readable picture ({error}). Save it as PNG or JPEG.") from None


def in_bytes(image: Image.Image) -> Image.Image:
    """Upright, and with levels from 0 to 255. Pillow would clip other levels rather than scale them."""
    tags = getattr(image, "tag_v2", {})
    bits = tags.get(BITS_PER_SAMPLE, (16,))[0]
    signed = tags.get(SAMPLE_FORMAT, (1,))[0] == 2
    if signed or (image.mode == "I" and bits > 16):
        raise ValueError("its numbers are signed or of 32 bits, so nothing says which is black or white")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode != "F" and not image.mode.startswith("I"):
        return image
    levels = np.asarray(image, dtype=np.float32) / (1 if image.mode == "F" else 2**bits - 1)
    if not -0.01 < levels.min() <= levels.max() < 1.01:
        raise ValueError(f"its levels run from {levels.min():g} to {levels.max():g}, and not from 0 to 1")
    return Image.fromarray((255 * levels.clip(0, 1) + 0.5).astype(np.uint8))


def read_layer(path: Name, longest_side: int) -> Pixels:
    """Clouds or lights, of which there are none where the picture is black or see-through."""
    rgba = read_map(path, longest_side, "RGBA")
    colour, alpha = rgba[..., :3], rgba[..., 3:]
    if alpha.min() == 255:
        return np.ascontiguousarray(colour)
    if not colour.any():  # with no colour at all, it is a bare mask
        colour = ~colour
    return (colour.astype(np.uint16) * alpha // 255).astype(np.uint8)
