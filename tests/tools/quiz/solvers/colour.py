import re

import numpy as np

from tests.tools.quiz.arithmetic import numbers_in


def visible_colours(front, front_alpha, back, back_alpha):
    """Cut a pixel into 10 by 10 cells. One layer covers rows, and one covers columns. NaN is not covered."""
    cells = np.full((10, 10), np.nan)
    cells[: round(10 * back_alpha), :] = back
    cells[:, : round(10 * front_alpha)] = front
    return cells


def metamer_red_amount(text):
    red, green, test = np.reshape(numbers_in(text)[:9], (3, 3))
    return np.linalg.lstsq(np.column_stack([red, green]), test)[0][0]


def average_in_linear_light(text):
    """Search for the stored value that gives the right light."""
    first, second, _, _, gamma, *_ = numbers_in(text)
    stored = np.linspace(0, 1, 10001)
    return np.interp(first**gamma + second**gamma, 2 * stored**gamma, stored)


def two_layers_over_background(text):
    front, middle, background = np.reshape(numbers_in(text)[:12], (3, 4))
    channel = ["red", "green", "blue"].index(text.split("What is the ")[1].split()[0])
    cells = visible_colours(front[channel], front[3], middle[channel], middle[3])
    return np.nan_to_num(cells, nan=background[channel]).mean()


def premultiplied_over(text):
    front, back = np.reshape(numbers_in(text)[:8], (2, 4))
    return np.nanmean(visible_colours(front[0] / front[3], front[3], back[0] / back[3], back[3]))


def glass_and_glow(text):
    """From near to far, with the fraction of the light that still reaches the eye."""
    rows = re.findall(r"A (\w+) sprite (at z .*)", text)
    sprites = sorted(((*numbers_in(rest), kind) for kind, rest in rows), reverse=True)
    total, through = 0, 1
    for _, red, alpha, kind in sprites:
        total += through * alpha * red
        if kind == "glass":
            through *= 1 - alpha
    return total + through * numbers_in(text)[0]


def lit_texel_in_srgb(text):
    """Search for the stored value that gives the right amount of light."""
    offset, divisor, power = numbers_in(text)[:3]
    texel, facing = numbers_in(text.partition("A grey texture")[2])[:2]
    stored = np.linspace(0.04045, 1, 5001)
    light = ((stored + offset) / divisor) ** power
    return np.interp(facing * np.interp(texel, stored, light), light, stored)
