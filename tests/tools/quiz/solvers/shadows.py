import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def sun_view(degrees):
    """The Sun is on the side of -x, and looks at the origin."""
    angle = np.radians(degrees)
    return glm.lookAt(glm.dvec3(-np.cos(angle), np.sin(angle), 0), glm.dvec3(0), glm.dvec3(0, 1, 0))


def shadow_map_depth(text):
    numbers = numbers_in(text)
    eye = glm.vec3(numbers[:3])
    view = glm.lookAt(eye, eye + glm.vec3(numbers[3:6]), glm.vec3(0, 1, 0))
    box = glm.ortho(-1, 1, -1, 1, *numbers[6:8])
    return glm.project(glm.vec3(numbers[10:13]), view, box, glm.vec4(0, 0, 1, 1)).z


def smallest_shadow_bias(text):
    """Walk along the floor, as the Sun sees it, to the edge of the texel whose centre is the origin."""
    width, depth, texels, degrees, *_ = numbers_in(text)
    step = sun_view(degrees) * glm.dvec4(1, 0, 0, 0)
    steps = width / texels / 2 / step.y
    return 1000 * steps * -step.z / depth


def peter_panning_gap(text):
    """Search the floor behind the wall, which is at x = 0, for the first point in shadow."""
    depth, bias, degrees, *_ = numbers_in(text)
    along_floor = sun_view(degrees) * glm.dvec4(1, 0, 0, 0)
    up_wall = sun_view(degrees) * glm.dvec4(0, 1, 0, 0)
    x = np.linspace(0, 3, 3001)
    height = x * along_floor.y / up_wall.y  # of the wall's point in the same texel
    difference = (height * up_wall.z - x * along_floor.z) / depth
    return np.interp(bias, difference, x)


def percentage_closer_brightness(text):
    depth, bias, ambient, diffuse, *stored = numbers_in(text)
    samples = [ambient if depth - bias > nearest else ambient + diffuse for nearest in stored[:9]]
    return np.mean(samples)
