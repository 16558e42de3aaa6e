from functools import cache
from pathlib import Path
from typing import Any, Self

import host
import numpy as np
from pyodide.ffi import run_sync

from solar import MAPS


class Image:
    """Always RGB or RGBA."""

    def __init__(self, pixels: Any) -> None:
        self.pixels = pixels
        self.height, self.width, channels = pixels.shape
        self.size = self.width, self.height
        self.has_transparency_data = channels == 4
        self.mode = "RGBA"[:channels]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.array(self.pixels, dtype)

    def tobytes(self) -> bytes:
        return self.pixels.tobytes()

    def convert(self, mode: str) -> "Image":
        if mode == "RGB":
            return Image(self.pixels[..., :3])
        if mode == "RGBA":
            alpha = 4 - len(self.mode)
            return Image(np.pad(self.pixels, [(0, 0), (0, 0), (0, alpha)], constant_values=255))
        raise ValueError(f"the page has no mode {mode}. This program needs the desktop.")


def as_array(picture: Any) -> Any:
    """From the browser's ImageData."""
    return np.frombuffer(picture.data.to_bytes(), np.uint8).reshape(picture.height, picture.width, 4)


def open(file: Path | str) -> Image:
    path = Path(file)
    if path.parent != MAPS or not path.exists():
        raise FileNotFoundError(f"there is no {path.name} among solar's own maps, and the page has no others")
    return Image(read_map(path.name).copy())


@cache
def read_map(name: str) -> Any:
    """Taking the alpha out is slow, so it is done for the first run alone."""
    pixels = as_array(run_sync(host.loadMap(name)))
    return pixels if name.endswith(".png") and pixels[..., 3].min() < 255 else pixels[..., :3].copy()


def new(mode: str, size: tuple[int, int], color: Any = 0) -> Image:
    return Image(np.full((size[1], size[0], len(mode)), color, dtype=np.uint8))


def fromarray(pixels: Any) -> Image:
    return Image(np.array(pixels))
