"""A map with all its levels, which OpenGL and the numpy pipeline are both given.

The core leaves the levels to glGenerateMipmap. Drivers round those in their own ways (Mesa's grow
darker with each level), and the probe could then never match the screen.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from solar import MAPS
from solar.files.images import Pixels, read_map, read_opacity

Reader = Callable[[Path | None, int], Pixels]
SAFE_SIDE = 2048  # no shipped map is larger
waiting: dict[Path | None, Future[list[Pixels]]] = {}


def halvings(pixels: Pixels) -> list[Pixels]:
    """The picture, then half its size, and so on down to one texel."""
    image, levels = Image.fromarray(pixels), [pixels]
    while image.size != (1, 1):
        # A plain box would fall unevenly on the texels where a side is odd.
        image = image.resize((max(1, image.width // 2), max(1, image.height // 2)), Image.Resampling.HAMMING)
        levels.append(np.asarray(image))
    return levels


def read_levels(path: Path | None, longest_side: int, read: Reader = read_map) -> list[Pixels]:
    ready = waiting.pop(path, None) if read is not read_opacity else None  # no shipped layer is see-through
    return ready.result() if ready and longest_side >= SAFE_SIDE else halvings(read(path, longest_side))


def read_ahead(paths: Iterable[Path]) -> None:
    """Start on the shipped maps in another thread. A user's may be huge, or may never be drawn."""
    pool = ThreadPoolExecutor(1)
    for path in paths:
        if path.parent == MAPS:
            waiting[path] = pool.submit(lambda path: halvings(read_map(path, SAFE_SIDE)), path)
    pool.shutdown(wait=False)
