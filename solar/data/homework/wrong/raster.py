"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE."""

import itertools

import numpy as np

from solar.software.geometry import signed_area

MADE = ()


def barycentric(corners, point):
    a, b, c = corners.transpose(1, 0, 2)
    areas = np.column_stack([signed_area(point, b, c), signed_area(a, point, c), signed_area(a, b, point)])
    if "wrong_corners" in MADE:
        areas = np.roll(areas, 1, axis=1)
    whole = signed_area(a, b, c)[:, None]
    if "unsigned" in MADE:
        return np.abs(areas / whole)
    if "unsigned_whole" in MADE:
        return areas / np.abs(whole)
    return areas if "undivided" in MADE else areas / whole


def rasterise(corners, region):
    fragments = []
    for number, triangle in enumerate(corners):
        low = np.ceil(triangle[:, :2].min(axis=0) - 0.5)
        high = np.floor(triangle[:, :2].max(axis=0) + (0 if "short_box" in MADE else 0.5))
        if "no_region" not in MADE:
            low, high = np.clip([low, high], region[:2], region[2:])
        for pixel in itertools.product(*map(np.arange, low, high)):
            sample = np.add(pixel, 0 if "corners" in MADE else 0.5)
            (weights,) = barycentric(triangle[None], sample[None])
            if min(weights) >= 0:
                fragments.append((number, pixel, weights))
    return [[fragment[part] for fragment in fragments] for part in range(3)]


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
