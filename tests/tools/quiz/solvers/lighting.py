import re

import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def vectors_in(text):
    return map(glm.dvec3, np.reshape(numbers_in(text)[:9], (3, 3)))


def diffuse_term(text):
    point, normal, light = vectors_in(text)
    light_colour, colour = numbers_in(text)[9:11]
    return light_colour * colour * max(glm.dot(glm.normalize(normal), glm.normalize(light - point)), 0)


def phong_sum(text):
    point, normal, light = vectors_in(text)
    i_a, i_d, i_s, k_a, k_d, k_s, shininess = numbers_in(text)[9:16]
    incoming = glm.normalize(point - light)
    facing = max(-glm.dot(normal, incoming), 0)
    alignment = max(glm.dot(glm.reflect(incoming, normal), glm.normalize(-point)), 0)
    return min(i_a * k_a + i_d * k_d * facing + i_s * k_s * alignment**shininess, 1)


def normal_after_scale(text):
    """Scale two tangents, and find what is perpendicular to both."""
    normal, factors = np.reshape(numbers_in(text)[:6], (2, 3))
    tangent = np.cross(normal, (1, 0, 0))
    bitangent = np.cross(normal, tangent)
    scaled = np.cross(tangent * factors, bitangent * factors)
    return scaled["xyz".index(re.search(r"the (\w) coordinate", text)[1])] / np.linalg.norm(scaled)


def material_change_in_picture(text, choices, picture):
    before, after = np.hsplit(picture.mean(axis=2), 2)
    on_ball = before != after
    change = after - before
    if change.max() > 20:
        words = "made smaller"
    elif after.min() < 5:
        words = "ambient"
    elif np.median(change[on_ball]) < -30 and np.ptp(np.percentile(after[on_ball], (5, 60))) < 5:
        words = "diffuse"
    elif after[on_ball].max() > 220:
        words = "made larger"
    else:
        words = "specular"
    (choice,) = (choice for choice in choices if words in choice)
    return choice
