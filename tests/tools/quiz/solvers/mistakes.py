import cmath
import math

import numpy as np

from tests.tools.quiz.arithmetic import numbers_in


def shader_mistake_in_picture(text, choices, picture):
    """Probe the centre, and a pixel on each side of it along the direction to the light."""
    x, y = numbers_in(text)[4:6]
    middle = len(picture) / 2
    step = 0.6 * middle * np.array([-y, x]) / np.hypot(x, y)
    far, centre, near = (picture[tuple((middle + each * step).astype(int))][0] / 255 for each in (-1, 0, 1))
    if centre > 0.9:
        words = "position"
    elif abs(near - far) < 0.1:
        words = "everywhere"
    elif far > near:
        words = "away"
    else:
        assert (far, near) == (0, 1)
        words = "normalised"
    (choice,) = (each for each in choices if words in each)
    return choice


def globe_mistake_in_picture(text, choices, picture):
    """Find each pixel's longitude and latitude on a true sphere, and compare it with the map."""
    grey = picture.mean(axis=2)
    world_map, window = grey[20:-20, :240], grey[:, -240:]
    rows, columns = np.nonzero(window != window[0, 0])
    x = np.interp(columns, (columns.min(), columns.max()), (-1, 1))
    y = np.interp(rows, (rows.min(), rows.max()), (1, -1))
    u = np.arctan2(x, np.sqrt(np.maximum(1 - x**2 - y**2, 0))) / math.tau % 1
    v = np.arcsin(y) / math.pi + 0.5

    def error(u, v):
        expected = world_map[np.round(119 * (1 - v)).astype(int), np.round(239 * (u % 1)).astype(int)]
        return np.abs(expected - window[rows, columns]).mean()

    errors = {
        "clockwise": error(0.5 - u, v),
        "north": error(u, 1 - v),
        "reuses": error(np.minimum(u, 19 * (1 - u)), v),
    }
    words = "aspect" if np.ptp(columns) > 1.2 * np.ptp(rows) else min(errors, key=errors.get)
    (choice,) = (each for each in choices if words in each)
    return choice


def moon_mistake_in_picture(text, choices, picture):
    """Measure the discs and the arrow, as complex numbers. Exactly one mistake must fit them."""
    _, x, y, scale, degrees, moon_x, moon_y = numbers_in(text)[:7]
    position, offset = complex(x, y), complex(moon_x, moon_y)
    spin = cmath.rect(1, math.radians(degrees))

    def centre_of(*colours):
        rows, columns = np.nonzero(sum((picture == colour).all(axis=2) for colour in colours))
        return complex(columns.mean() - 190, 190 - rows.mean()) / 20

    earth = centre_of((150, 190, 235), (0, 0, 0))
    moon = centre_of((160, 60, 20))
    arrow = centre_of((0, 0, 0)) - earth
    seen = earth, arrow / abs(arrow), moon
    expected = {
        "spin": (position, spin, position + spin * offset),
        "scale": (position, spin, position + scale * offset),
        "product": (spin * scale * position, spin, (position + offset) / 2),
        "radians": (position, cmath.rect(1, degrees), position + offset),
    }
    (words,) = (words for words in expected if np.allclose(seen, expected[words], atol=0.25))
    (choice,) = (each for each in choices if words in each)
    return choice
