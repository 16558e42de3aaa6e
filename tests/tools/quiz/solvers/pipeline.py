import math
import re

import numpy as np
from PIL import ImageColor

from tests.tools.quiz.arithmetic import numbers_in


def colour_on_screen(text, choices, picture):
    """Run the calls. A new window's buffers have no known colour."""
    setting = front = back = None
    for call in re.findall(r"Line \d+: (.*)", text):
        if call.startswith("glClearColor"):
            setting = numbers_in(call)[:3]
        elif call.startswith("glClear"):
            back = setting
        else:
            front, back = back, front

    def distance(name):
        return math.dist(ImageColor.getrgb(name), np.multiply(front, 255))

    return min(choices, key=distance)


def ndc_to_pixels(text):
    _, height, _, y = numbers_in(text)[:4]
    return np.interp(y, (-1, 1), (0, height))


def fragment_count(text):
    width, height, *coordinates = numbers_in(text)[:8]
    ndc_area = np.linalg.det(np.column_stack([np.reshape(coordinates, (3, 2)), (1, 1, 1)])) / 2
    return ndc_area / 4 * width * height
