from enum import IntEnum
from hashlib import sha256
from pathlib import Path
from typing import IO, Any, Self

import host
import numpy as np
from pyodide.ffi import run_sync, to_js

from solar import MAPS

Transpose = IntEnum("Transpose", "FLIP_LEFT_RIGHT FLIP_TOP_BOTTOM ROTATE_90 ROTATE_180 ROTATE_270", start=0)
globals().update(Transpose.__members__)
MODES = {1: "L", 3: "RGB", 4: "RGBA"}
GREY = np.array([0.299, 0.587, 0.114])  # of red, green and blue


class NotDecodedYet(BaseException):
    """In a browser that cannot wait, the worker decodes the picture and starts the program again."""


def lacks(name: str) -> NotImplementedError:
    return NotImplementedError(f"The page's small Pillow has no {name}, so this program needs the desktop.")


class Image:
    """Always L, RGB or RGBA."""

    format = None

    def __init__(self, pixels: Any) -> None:
        self.pixels = np.atleast_3d(pixels)
        self.height, self.width, channels = self.pixels.shape
        self.size = self.width, self.height
        self.has_transparency_data = channels == 4
        self.mode = MODES[channels]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.array(self.pixels[..., 0] if self.mode == "L" else self.pixels, dtype, order="C")

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(str(lacks(f"Image.{name}")))

    def load(self) -> None:
        pass

    close = load

    def copy(self) -> "Image":
        return Image(self.pixels.copy())

    def getbbox(self) -> tuple[int, int, int, int] | None:
        is_lit = self.pixels.any(axis=2)
        rows, columns = np.flatnonzero(is_lit.any(axis=1)), np.flatnonzero(is_lit.any(axis=0))
        return (columns[0], rows[0], columns[-1] + 1, rows[-1] + 1) if rows.size else None

    def getdata(self) -> Any:
        return np.asarray(self).reshape(self.width * self.height, -1).squeeze()

    def tobytes(self, _encoder: str = "raw", mode: str = "", _stride: int = 0, direction: int = 1) -> bytes:
        image = self.convert(mode.replace("RGBX", "RGBA")) if mode else self
        return image.pixels[::direction].tobytes()

    def transpose(self, method: int) -> "Image":
        if method == Transpose.FLIP_LEFT_RIGHT:
            return Image(self.pixels[:, ::-1])
        if method == Transpose.FLIP_TOP_BOTTOM:
            return Image(self.pixels[::-1])
        return Image(np.rot90(self.pixels, Transpose(method) - 1))

    def convert(self, mode: str) -> "Image":
        if mode == self.mode:
            return self.copy()
        if mode not in MODES.values():
            raise lacks(f"mode {mode}")
        rgb = np.broadcast_to(self.pixels[..., :3], (self.height, self.width, 3))
        if mode == "L":
            return Image((rgb @ GREY + 0.5).astype(np.uint8))
        converted = np.full((self.height, self.width, len(mode)), 255, np.uint8)
        converted[..., :3] = rgb
        return Image(converted)


def as_array(picture: Any) -> Any:
    """From the browser's ImageData, or one of the worker's pictures."""
    pixels = np.empty(picture.data.length, np.uint8)
    picture.data.assign_to(pixels)
    return pixels.reshape(picture.height, picture.width, -1)


def open(file: Path | str | IO[bytes], *_: object) -> Image:
    data = file.read() if hasattr(file, "read") else Path(file).read_bytes()
    is_shipped = not hasattr(file, "read") and Path(file).parent == MAPS  # its file is empty, and is fetched
    key = Path(file).name if is_shipped else sha256(data).hexdigest()
    if not host.isDecoded(key):
        content = None if is_shipped else to_js(data)
        if not host.canWait:
            host.decodeLater(key, content)
            raise NotDecodedYet
        run_sync(host.decode(key, content))
    picture = host.picture(key)
    if picture is None:
        raise OSError(f"the browser cannot read {getattr(file, 'name', file)}. Save it as PNG or JPEG")
    return Image(as_array(picture))


def new(mode: str, size: tuple[int, int], color: Any = 0) -> Image:
    return Image(np.full((size[1], size[0], len(mode)), color, dtype=np.uint8))


def fromarray(pixels: Any, mode: str | None = None) -> Image:
    return Image(np.array(pixels))


def __getattr__(name: str) -> Any:
    raise AttributeError(str(lacks(f"Image.{name}")))
