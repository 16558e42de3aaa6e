"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE.

Only their answers matter, so those that a student writes in GLSL are in Python here.
"""

import math

import numpy as np

MADE = ()


def way_to_lamp(position, P):
    w = 1 if "always_a_point" in MADE else position[3]
    way = np.subtract(position[:3], np.multiply(w, P))
    if "normalised" in MADE:
        way = way / np.linalg.norm(way)
    return -way if "reversed" in MADE else way


def attenuation(d, reach):
    if "no_reach" in MADE:
        reach = 1
    spread = d / reach if "not_squared" in MADE else (d / reach) ** 2
    if "reach_once" in MADE:
        spread = d**2 / reach
    return np.divide(1, spread) if "no_one" in MADE else 1 / (1 + spread)


def aim_in_view(aim, view_from_world):
    if "unchanged" in MADE:
        return aim
    turn = view_from_world[:3, :3]
    turned = aim @ turn if "transposed" in MADE else turn @ aim
    return turned + view_from_world[:3, 3] if "as_a_point" in MADE else turned


def spot(L, aim, cone):
    cosine = np.dot(L, aim) if "reversed" in MADE else -np.dot(L, aim)
    if "as_an_angle" in MADE:
        cone = math.cos(cone)
    across = float(cosine > cone) if "hard_edge" in MADE else np.clip((cosine - cone) / 0.02, 0, 1)
    share = across**2 * (3 - 2 * across)
    return 1 - share if "backwards" in MADE else share
