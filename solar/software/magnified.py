"""Which samples a triangle covers, on a grid so coarse that each can be seen. It has OpenGL's fill rule."""

import numpy as np
from numpy.typing import NDArray

from solar.software import raster
from solar.software.geometry import Floats, signed_area

GRID = 16, 10  # pixels
ONE = np.array([(0.5, 0.5)])
FOUR = np.array([(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)])  # the usual pattern
FLOOR = np.array([(0.02, 0.04), (0.98, 0.04), (0.62, 0.94), (0.38, 0.94)])  # as fractions of its picture


def sample_points(pattern: Floats) -> Floats:
    """As (row, column, sample, 2), bottom row first."""
    rows, columns = np.mgrid[: GRID[1], : GRID[0]]
    return np.asarray(np.dstack([columns, rows])[:, :, None] + pattern)


def weights_at(corners: Floats, points: Floats) -> Floats:
    flat = points.reshape(-1, 2)
    with np.errstate(all="ignore"):  # a triangle with no area has no weights
        weights = raster.barycentric(np.broadcast_to(corners, (len(flat), 3, 2)), flat)
    return weights.reshape(*points.shape[:-1], 3)


def covers(corners: Floats, points: Floats) -> NDArray[np.bool_]:
    """A point on an edge belongs to the triangle that is to the right of it, or above a level one.

    So of two triangles that share an edge, just one has it.
    """
    winding = np.sign(signed_area(*corners))
    along = winding * (corners[[2, 0, 1]] - corners[[1, 2, 0]])  # the edge opposite each corner
    owned = (along[:, 1] < 0) | ((along[:, 1] == 0) & (along[:, 0] > 0))
    weights = weights_at(corners, points)
    return np.asarray(((weights > 0) | ((weights == 0) & owned)).all(axis=-1) & (winding != 0))


def floor(size: tuple[int, int], corrected: bool) -> Floats:
    """A chequered square whose far edge is four times as far as its near one, bottom row first."""
    places = FLOOR * size
    w = np.array([1.0, 1, 4, 4])
    uvs = np.array([(0.0, 0), (8, 0), (8, 8), (0, 8)])
    halves = np.array([(0, 1, 2), (0, 2, 3)])
    triangle, pixel, weights = raster.rasterise(places[halves], (0, 0, *size))
    if corrected:
        weights = raster.correct_for_perspective(weights, w[halves[triangle]])
    uv = raster.interpolate(weights, uvs[halves[triangle]])
    picture = np.full(size[::-1], np.nan)
    picture[pixel[:, 1], pixel[:, 0]] = np.floor(uv.clip(0, 7.999)).sum(axis=1) % 2
    return picture
