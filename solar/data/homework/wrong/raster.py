"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE."""

import numpy as np

from solar.software.geometry import signed_area
from solar.software.raster import barycentric as right_barycentric
from solar.software.raster import rasterise as right_rasterise

MADE = ()


def barycentric(corners, point):
    weights = right_barycentric(corners, point)
    if "wrong_corners" in MADE:
        weights = np.roll(weights, 1, axis=1)
    whole = signed_area(*corners.transpose(1, 0, 2))[:, None]
    if "unsigned" in MADE:
        return np.abs(weights)
    if "unsigned_whole" in MADE:
        return weights * np.sign(whole)
    return weights * whole if "undivided" in MADE else weights


def rasterise(corners, region):
    if "no_region" in MADE:
        region = -1000, -1000, 1000, 1000
    shift = 0.5 if "corners" in MADE else 0  # to move the triangle up is to move the sample down
    triangle, pixel, weights = right_rasterise(corners + shift, region)
    box_end = corners[triangle, :, :2].max(axis=1) + (0 if "short_box" in MADE else 0.5)
    in_box = (pixel < np.floor(box_end)).all(axis=1)
    return triangle[in_box], pixel[in_box], weights[in_box]


def correct_for_perspective(weights, w):
    weights = weights * w if "times_w" in MADE else weights / w
    if "not_scaled" in MADE:
        return weights
    return weights / weights.sum(axis=None if "one_sum" in MADE else 1, keepdims=True)


def depth_test(pixel, depth, depth_buffer):
    x, y = pixel.T
    passes = depth <= depth_buffer[y, x] if "equal_passes" in MADE else depth < depth_buffer[y, x]
    if "no_write" in MADE:
        depth_buffer = depth_buffer.copy()
    np.minimum.at(depth_buffer, (y, x), depth)
    if "keeps_all" not in MADE:
        passes &= depth == depth_buffer[y, x]
    return np.flatnonzero(passes)
