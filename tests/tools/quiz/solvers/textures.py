import math
import re
from fractions import Fraction

import numpy as np
from PIL import Image

from tests.tools.quiz.arithmetic import numbers_in


def repeated_texel(text):
    width, *_, u = numbers_in(text)
    return math.floor(Fraction(str(u)) * int(width)) % width


def bilinear_value(text):
    """Each texel counts by a tent that is centred on it."""
    rows = np.reshape(numbers_in(re.search(r"\$.*\$", text)[0]), (4, 4))[::-1]
    u, v = numbers_in(text.partition("at (u, v) =")[2])[:2]
    centres = np.array([1, 3, 5, 7]) / 8
    across = np.maximum(1 - 4 * abs(centres - u), 0)
    up = np.maximum(1 - 4 * abs(centres - v), 0)
    return up @ rows @ across


def mipmap_level(text):
    size, right, up = np.reshape(numbers_in(text)[:6], (3, 2))
    return np.log2(max(np.sum((right * size) ** 2), np.sum((up * size) ** 2))) / 2


def texture_mistake_in_picture(text, choices, picture):
    """Make each mistake with Pillow, and take the one that is most like the picture."""
    texels, _, _, _, copies = map(int, numbers_in(text)[:5])
    side = len(picture)
    grey = picture.mean(axis=2).astype(np.float32)
    step = side // texels
    file = grey[step // 2 :: step, step // 2 : side : step]
    tiled = np.tile(file, (copies, copies))
    added = (copies - 1) * texels
    candidates = {
        "reversed": tiled[::-1],
        "(v, u)": tiled[::-1].T[::-1],
        "(u, u)": np.tile(tiled[::-1].diagonal(), (len(tiled), 1)),
        "CLAMP": np.pad(file, ((added, 0), (0, added)), "edge"),
        "NEAREST": tiled,
    }

    def error(choice):
        (words,) = (words for words in candidates if words in choice)
        method = Image.Resampling.NEAREST if words == "NEAREST" else Image.Resampling.BILINEAR
        drawn = Image.fromarray(candidates[words]).resize((side, side), method)
        return np.abs(drawn - grey[:, -side:]).mean()

    return min(choices, key=error)
