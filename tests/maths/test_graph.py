"""The scene graph."""

from math import pi

import numpy as np
from numpy.testing import assert_allclose

from solar.graph import Node, walk
from solar.transforms import rotate, scale, translate

NOTHING = np.identity(4)


def assert_near(actual, expected):
    assert_allclose(actual, expected, atol=1e-9)


def test_a_node_passes_its_whole_transform_down():
    root = Node((10, 0, 0), rotate(pi / 2, (0, 0, 1)), (2, 2, 2), children=[Node((3, 0, 0), body="moon")])
    (moon,) = walk(root, NOTHING, NOTHING)
    assert_near(moon.world_from_model @ (1, 0, 0, 1), (10, 8, 0, 1))


def test_the_walk_yields_model_model_view_mvp_and_normal_matrices():
    (egg,) = walk(Node((5, 0, 0), scale=(2, 1, 1), body="egg"), NOTHING, translate((0, 0, -9)))
    assert_near(egg.world_from_model @ (1, 0, 0, 1), (7, 0, 0, 1))
    assert_near(egg.view_from_model @ (1, 0, 0, 1), (7, 0, -9, 1))
    assert_near(egg.clip_from_model(scale((3, 1, 1))) @ (1, 0, 0, 1), (21, 0, -9, 1))
    assert_near(egg.normal_matrix @ (1, 1, 0), (0.5, 1, 0))
