import math
import re
from itertools import product

import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def sphere_index_count(text):
    """A closed mesh has V − E + F = 2, and each edge is in two triangles. So F = 2V − 4."""
    segments, rings = numbers_in(text)[:2]
    points = segments * (rings - 1) + 2
    return 3 * (2 * points - 4)


def grid_vertex_index(text):
    segments, *_, row, column = map(int, numbers_in(text))
    vertices = list(product(range(segments), range(segments + 1)))
    return vertices.index((row + 1, column + 1))


def sphere_normal(text):
    """Rotate +x up to the latitude, and then around to the longitude."""
    u, v = numbers_in(text.partition("(u, v) =")[2])[:2]
    raised = glm.rotateZ(glm.dvec3(1, 0, 0), np.interp(v, (0, 1), (-math.pi / 2, math.pi / 2)))
    return glm.rotateY(raised, np.interp(u, (0, 1), (-math.pi, math.pi))).z


def triangle_normal(text):
    """The normal is the null space of the edges, with the sign that makes the three right-handed."""
    a, b, c = np.reshape(numbers_in(text)[:9], (3, 3))
    normal = np.linalg.svd([b - a, c - a]).Vh[2]
    normal *= np.sign(np.linalg.det([b - a, c - a, normal]))
    return normal["xyz".index(re.search(r"the (\w) coordinate", text)[1])]


def bytes_saved_by_indices(text):
    triangles, count, floats = map(int, numbers_in(text)[:3])
    vertices = np.zeros((count, floats), dtype=np.float32)
    indices = np.zeros((triangles, 3), dtype=np.uint32)
    return vertices[indices].nbytes - vertices.nbytes - indices.nbytes
