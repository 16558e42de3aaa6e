import cmath
import math
import re

from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def inherited_scale(text):
    numbers = numbers_in(text)
    world_from_node = glm.mat4()
    for factor, offset in numbers[0:2], numbers[2:4], numbers[4:6]:
        world_from_node *= glm.translate(glm.vec3(offset, 0, 0)) * glm.scale(glm.vec3(factor))
    return (world_from_node * glm.vec4(numbers[6], 0, 0, 1)).x


def hand_position(text):
    first, upper, _, _, second, lower = numbers_in(text)[:6]
    hand = cmath.rect(1, math.radians(first)) * (upper + cmath.rect(lower, math.radians(second)))
    return {"x": hand.real, "y": hand.imag}[re.search(r"What is its (\w)", text)[1]]


def moon_position(text):
    *numbers, time, _ = numbers_in(text)
    z = 0
    for radius, period, phase in numbers[0:3], numbers[3:6]:
        z += glm.rotateY(glm.dvec3(radius, 0, 0), math.radians(phase) + math.tau * time / period).z
    return z
