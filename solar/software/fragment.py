"""From fragments to colours: texture look-up, and phong.frag in numpy."""

from dataclasses import dataclass

import numpy as np

from solar.bodies import Body, Light
from solar.software.geometry import Floats

Pixels = np.typing.NDArray[np.uint8]


def texel(level: Pixels, column: Floats, row: Floats) -> Floats:
    """Columns wrap round, and rows stop at the poles."""
    height, width, _ = level.shape
    return np.asarray(level[row.astype(int).clip(0, height - 1), column.astype(int) % width] / 255)


def bilinear(level: Pixels, uv: Floats) -> Floats:
    position = uv * level.shape[1::-1] - 0.5  # texel centres are at the halves
    column, row = np.floor(position).T
    right, up = (position % 1).T[..., None]
    below = (1 - right) * texel(level, column, row) + right * texel(level, column + 1, row)
    above = (1 - right) * texel(level, column, row + 1) + right * texel(level, column + 1, row + 1)
    return np.asarray((1 - up) * below + up * above)


def look_up(levels: list[Pixels], uv: Floats, uv_steps: Floats, filtering: str) -> Floats:
    """GLSL's texture(). `uv_steps` is how uv changes to the next pixel across, and to the next one up."""
    size = levels[0].shape[1::-1]
    if filtering == "nearest":
        return texel(levels[0], *np.floor(uv * size).T)
    if filtering == "linear":
        return bilinear(levels[0], uv)

    # Blend the two levels whose texels are nearest in size to a pixel.
    texels_per_pixel = np.linalg.norm(uv_steps * size, axis=2).max(axis=0)
    wanted = np.log2(texels_per_pixel.clip(1, 2 ** (len(levels) - 1)))
    colour = np.zeros((len(uv), 3))
    for number, level in enumerate(levels):
        weight = 1 - np.abs(wanted - number)
        used = weight > 0
        if used.any():
            colour[used] += weight[used, None] * bilinear(level, uv[used])
    return colour


@dataclass(frozen=True)
class Lighting:
    """The lighting at some points, one row each, before the maps' colours T and S multiply it."""

    N: Floats
    L: Floats
    V: Floats
    R: Floats  # or H, for Blinn
    facing: Floats  # max(N.L, 0)
    highlight: Floats  # max(R.V, 0) ^ shininess, on the day side


def light_points(
    P: Floats, normal: Floats, light_view: Floats, shininess: float, blinn: bool, parallel: bool
) -> Lighting:
    N = unit(normal)
    L = unit(light_view - P)
    V = np.broadcast_to((0.0, 0.0, 1.0), P.shape) if parallel else unit(-P)
    R = unit(L + V) if blinn else 2 * dot(N, L) * N - L
    alignment = dot(N, R) if blinn else dot(R, V)
    highlight = np.where(dot(N, L) > 0, np.maximum(alignment, 0) ** shininess, 0)
    return Lighting(N, L, V, R, np.maximum(dot(N, L), 0), highlight)


def fragment_stage(
    body: Body, light: Light, T: Floats, S: Floats, facing: Floats, highlight: Floats
) -> dict[str, Floats]:
    """The terms whose sum is the colour."""
    if body.emissive:
        return {"emissive": T * body.material.diffuse}
    return {
        "ambient": T * light.ambient * body.material.ambient_colour,
        "diffuse": T * light.diffuse * body.material.diffuse * facing,
        "specular": S * light.specular * body.material.specular * highlight,
    }


def to_bytes(colour: Floats) -> Pixels:
    return np.asarray(np.round(255 * colour.clip(0, 1)), dtype=np.uint8)


def dot(a: Floats, b: Floats) -> Floats:
    return np.asarray((a * b).sum(axis=-1, keepdims=True))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.sqrt(dot(vectors, vectors)), 1e-300)
