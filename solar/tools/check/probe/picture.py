"""One value of the fragment shaders, painted over the whole picture."""

import numpy as np

from ..job import Report
from ..source.outputs import COUNT, Slot
from ..watching.calls import Array
from ..watching.records import records
from .pixel import BadRequest
from .shader import Shader
from .twins import Twin, Twins
from .variables import plain

NOT_FINITE = 255, 0, 255
CHEQUER = (40, 40, 40), (56, 56, 56)  # for pixels that do not have the value
CHEQUER_SIDE = 8


class PictureProbe(Twins):
    """Its twins keep a variable's last value, or with a `site` the value that it has there."""

    def __init__(self, name: str, framebuffer: int | None = None, site: int = 0) -> None:
        super().__init__()
        self.name = name
        self.site = site
        self.wanted_framebuffer = framebuffer
        self.names: set[str] = set()  # that could have been asked for
        self.found: dict[int, tuple[Slot, Twin]] = {}  # by framebuffer
        self.picture: Array | None = None

    def wanted(self, shader: Shader, location: int) -> int:
        """If several functions have the name, main() comes first."""
        if self.wanted_framebuffer not in (None, shader.draw.framebuffer):
            return 0
        slots = [slot for slot in shader.slots if slot.is_value and slot.columns == 1]
        self.names.update(slot.name for slot in slots if slot.kind not in ("coordinates", "texture"))
        named = [slot for slot in slots if slot.name == self.name and self.site in (0, slot.site)]
        named = [slot for slot in named if slot.function in ("", "main")] or named
        if not named:
            return 0
        self.found[shader.draw.framebuffer] = named[-1], self.bound()[location]
        return self.site or named[-1].variable

    def report(self, shown_framebuffer: int) -> Report:
        if not self.found:
            known = ", ".join(sorted(self.names, key=str.lower)) or "none"
            problem = f"no fragment shader there has an input or variable `{self.name}`"
            raise BadRequest(f"{problem}. They have: {known}")
        framebuffer = shown_framebuffer if shown_framebuffer in self.found else list(self.found)[-1]
        slot, twin = self.found[framebuffer]
        pixels = twin.pixels
        self.delete()

        is_set = pixels[..., COUNT] > 0
        numbers = pixels[..., : slot.rows]
        is_finite = is_set & np.isfinite(numbers).all(axis=2)
        finite = numbers[is_finite]
        black, white = scale_for(finite[:, :3])
        self.picture = chequer(is_set.shape)
        self.picture[is_set] = NOT_FINITE
        self.picture[is_finite] = as_colours((finite[:, :3] - black) / (white - black))
        return {
            "name": self.name,
            "frame": records.frame,
            "framebuffer": 0 if framebuffer == shown_framebuffer else framebuffer,
            "pixels": int(is_set.sum()),
            "not_finite": int(is_set.sum()) - len(finite),
            **range_of(finite),
            "black": black,
            "white": white,
        }


def range_of(numbers: Array) -> Report:
    if not len(numbers):
        return {"min": None, "max": None}
    return {"min": plain(np.squeeze(numbers.min(axis=0))), "max": plain(np.squeeze(numbers.max(axis=0)))}


def scale_for(numbers: Array) -> tuple[float, float]:
    """The values to paint black and white. Colours and directions get their usual scales."""
    low = float(numbers.min(initial=np.inf))
    high = float(numbers.max(initial=-np.inf))
    for black in 0.0, -1.0:
        if black - 1e-3 <= low and high <= 1 + 1e-3:
            return black, 1.0
    return (low, high) if low < high else (min(low, 0.0), max(high, 0.0))


def chequer(shape: tuple[int, ...]) -> Array:
    rows, columns = np.indices(shape) // CHEQUER_SIDE
    return np.array(np.take(CHEQUER, (rows + columns) % 2, axis=0), dtype=np.uint8)


def as_colours(levels: Array) -> Array:
    """One number is grey. Of a vector, x, y and z are red, green and blue."""
    if levels.shape[1] == 2:
        levels = np.pad(levels, [(0, 0), (0, 1)])
    return np.array(255 * levels.clip(0, 1)).round()
