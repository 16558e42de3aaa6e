import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def primary_ray_direction(text):
    """Undo a perspective projection."""
    columns, rows, fov, column, row, *_ = numbers_in(text)
    projection = glm.perspective(glm.radians(fov), columns / rows, 1, 10)
    in_window = glm.vec3(column + 0.5, rows - row - 0.5, 0)
    point = glm.unProject(in_window, glm.mat4(), projection, glm.vec4(0, 0, columns, rows))
    return glm.normalize(point).y


def ray_hits_sphere(text):
    """Step forward by the distance to the sphere, which can never pass through its surface."""
    numbers = numbers_in(text)
    start, along, centre = np.reshape(numbers[:9], (3, 3))
    direction = along / np.linalg.norm(along)
    t = 0
    for _ in range(200):
        t += np.linalg.norm(start + t * direction - centre) - numbers[9]
    return t


def ray_hits_floor(text):
    """Solve o + t D = (x, height, z) for x, z and t."""
    numbers = numbers_in(text)
    start, direction = np.reshape(numbers[:6], (2, 3))
    unknowns = np.column_stack([(1, 0, 0), (0, 0, 1), -direction])
    return np.linalg.solve(unknowns, start - (0, numbers[6], 0))[0]


def reflection_ray_direction(text):
    numbers = numbers_in(text)
    normal = (glm.dvec3(numbers[7:10]) - glm.dvec3(numbers[:3])) / numbers[3]
    return glm.reflect(glm.dvec3(numbers[4:7]), normal).x
