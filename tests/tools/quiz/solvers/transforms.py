import cmath
import math
import re

import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def asked_in(text):
    return "xyz".index(re.search(r"the (\w) coordinate", text)[1])


def product_of(words, offset, degrees, axis, factors):
    matrices = {
        "Translate": glm.translate(glm.vec3(offset)),
        "Rotate": glm.rotate(math.radians(degrees), glm.vec3(axis)),
        "Scale": glm.scale(glm.vec3(factors)),
    }
    first, second, third = (matrices[name] for name in words.split(" · "))
    return first * second * third


def rotated_vertex_in_ndc(text):
    """Pixels are square, so rotate in pixels. One unit is half of the window's height."""
    width, height, x, y, degrees = numbers_in(text)[:5]
    in_pixels = complex(x, y) * height / 2 * cmath.rect(1, math.radians(degrees))
    return in_pixels.real / (width / 2)


def matrix_from_picture(text, choices, picture):
    """The right matrix takes points of the light shape to dark pixels. The picture goes from −8 to 8."""
    grey = picture.mean(axis=2)
    xs, ys = np.mgrid[0.15:3:0.1, 0.15:3:0.1].reshape(2, -1)

    def shades(xs, ys):
        rows, columns = (np.clip([8 - ys, 8 + xs], 0, 15.9) / 16 * len(grey)).astype(int)
        return grey[rows, columns]

    is_light = abs(shades(xs, ys) - 176) < 5

    def dark_count(choice):
        moved = np.reshape(numbers_in(choice), (2, 2)) @ (xs[is_light], ys[is_light])
        return np.count_nonzero(shades(*moved) < 140)

    return max(choices, key=dark_count)


def point_from_new_axes(text):
    _, x_axis, _, y_axis, origin, (x, y) = np.reshape(numbers_in(text)[:12], (6, 2))
    return (origin + x * x_axis + y * y_axis)[asked_in(text)]


def composed_transform(text):
    numbers = numbers_in(text)
    axis = np.identity(3)["xyz".index(re.search(r"about the (\w) axis", text)[1])]
    words = re.search(r"of (\w+ · \w+ · \w+) · p", text)[1]
    product = product_of(words, numbers[:3], numbers[6], axis, numbers[3:6])
    return (product * glm.vec4(*numbers[7:10], 1))[asked_in(text)]


def rotation_about_a_point(text):
    px, py, qx, qy, degrees = numbers_in(text)[:5]
    p, q = complex(px, py), complex(qx, qy)
    return (q + (p - q) * cmath.rect(1, math.radians(degrees))).real


def product_from_picture(text, choices, picture):
    """The product's inverse must take the dark squares of the grid, and no others, to light squares."""
    dx, dy, kx, ky, degrees = numbers_in(text)[:5]
    if "counter-clockwise" not in text:
        degrees = -degrees
    grey = picture.mean(axis=2)

    def shade(x, y):
        """The picture goes from −8 to 8, and the grid from −7 to 7."""
        if max(abs(x), abs(y)) > 7:
            return 255
        row = int((7.5 - math.floor(y)) / 16 * len(grey))
        column = int((8.5 + math.floor(x)) / 16 * len(grey))
        return grey[row, column]

    def fits(choice):
        inverse = glm.inverse(product_of(choice, (dx, dy, 0), degrees, (0, 0, 1), (kx, ky, 1)))
        for x, y in np.mgrid[-6.5:7, -6.5:7].reshape(2, -1).T:
            source = inverse * glm.vec4(x, y, 0, 1)
            if (shade(x, y) < 140) != (140 < shade(source.x, source.y) < 200):
                return False
        return True

    (choice,) = filter(fits, choices)
    return choice
