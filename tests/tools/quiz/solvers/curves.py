import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def bezier_point(text):
    """By de Casteljau's algorithm."""
    numbers = numbers_in(text)
    points = np.reshape(numbers[:8], (4, 2))
    t = numbers[8]
    while len(points) > 1:
        points = points[:-1] + t * np.diff(points, axis=0)
    return points[0, 0 if "the x of" in text else 1]


def bezier_segment_from_velocities(text):
    """Find the cubic polynomial that has those values and derivatives."""
    _, start, start_velocity, _, end, end_velocity, t, *_ = numbers_in(text)
    conditions = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 1, 1, 1), (3, 2, 1, 0)]
    return np.polyval(np.linalg.solve(conditions, (start, start_velocity, end, end_velocity)), t)


def rotate_by_quaternion(text):
    numbers = numbers_in(text)
    return (glm.dquat(*numbers[:4]) * glm.dvec3(numbers[5:8])).x


def slerp_by_shorter_arc(text):
    numbers = numbers_in(text)
    return glm.slerp(glm.dquat(*numbers[:4]), glm.dquat(*numbers[4:8]), numbers[9]).x
