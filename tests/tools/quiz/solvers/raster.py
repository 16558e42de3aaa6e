import re

import numpy as np

from tests.tools.quiz.arithmetic import numbers_in


def triangle_area(text):
    vertices = np.reshape(numbers_in(text)[:6], (3, 2))
    return np.linalg.det(np.column_stack([vertices, (1, 1, 1)])) / 2


def barycentric_weight(text):
    *vertices, p = np.reshape(numbers_in(text)[:8], (4, 2))
    return np.linalg.solve(np.column_stack([vertices, (1, 1, 1)]).T, (*p, 1))[0]


def interpolated_colour(text):
    a, b, c, alpha, beta, *_ = numbers_in(text)
    return c + alpha * (a - c) + beta * (b - c)


def perspective_weight(text):
    """Search along the real edge for the point that is seen there. It runs from x/w = 0 to x/w = 1."""
    w_a, w_b, on_screen, *_ = numbers_in(text)
    u = np.linspace(0, 1, 10001)
    return np.interp(on_screen, u * w_b / (w_a + u * (w_b - w_a)), u)


def stride_and_offset(text):
    """Ask numpy where it would put the attribute."""
    fields = [(name, np.float32, (int(size),)) for name, size in re.findall(r"(\w+) \((\d) floats\)", text)]
    name, index = re.search(r"the (\w+) of vertex (\d+)", text).groups()
    buffer = np.zeros(100, dtype=fields)
    return buffer[name][int(index)].ctypes.data - buffer.ctypes.data
