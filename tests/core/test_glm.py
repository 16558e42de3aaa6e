"""The matrices beside GLM's, which is the library that most C++ programs use."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pyglm import glm

from solar.transforms import look_at, normal_matrix, orthographic, perspective, rotate, scale, translate


@pytest.fixture(params=range(20))
def random(request):
    return np.random.default_rng(request.param)


def rows(matrix):
    return np.array(matrix.to_list()).T  # GLM keeps columns


def assert_same(ours, glms):
    assert_allclose(ours, rows(glms), rtol=1e-6, atol=1e-6)


def test_translate_rotate_and_scale_agree_with_glm(random):
    vector, axis = random.uniform(-10, 10, (2, 3))
    angle = random.uniform(-10, 10)
    assert_same(translate(vector), glm.translate(glm.dmat4(), glm.dvec3(*vector)))
    assert_same(scale(vector), glm.scale(glm.dmat4(), glm.dvec3(*vector)))
    assert_same(rotate(angle, axis), glm.rotate(glm.dmat4(), angle, glm.dvec3(*axis)))


def test_look_at_agrees_with_glm(random):
    eye, target, up = random.uniform(-10, 10, (3, 3))
    assert_same(look_at(eye, target, up), glm.lookAt(glm.dvec3(*eye), glm.dvec3(*target), glm.dvec3(*up)))


def test_the_normal_matrix_agrees_with_glm(random):
    turn = glm.rotate(glm.dmat4(), random.uniform(-10, 10), glm.dvec3(*random.uniform(-10, 10, 3)))
    matrix = glm.scale(turn, glm.dvec3(*random.uniform(0.1, 10, 3)))
    assert_same(normal_matrix(rows(matrix)), glm.inverseTranspose(glm.dmat3(matrix)))


# PyGLM makes these two in single precision, so they get eighths, which it can hold exactly.


def test_perspective_agrees_with_glm(random):
    fov_y = random.integers(1, 21) / 8
    aspect, near, depth = random.integers(1, 81, 3) / 8
    arguments = fov_y, aspect, near, near + depth
    assert_same(perspective(*arguments), glm.perspective(*arguments))


def test_orthographic_agrees_with_glm(random):
    left, width, bottom, height, near, depth = random.integers(1, 81, 6) / 8
    box = -left, width - left, -bottom, height - bottom, near, near + depth
    assert_same(orthographic(*box), glm.ortho(*box))
