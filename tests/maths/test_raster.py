"""The stages of the numpy pipeline, worked by hand."""

import numpy as np
from numpy.testing import assert_allclose

from solar.software import geometry, raster


def test_a_triangle_with_one_corner_behind_the_near_plane_becomes_two():
    corners = np.array([[(0, 0, 0, 1), (1, 0, 0, 1), (0, 4, -4, 1)]], dtype=float)
    sources, pieces = geometry.clip_to_near_plane(corners)
    assert sources.tolist() == [0, 0]
    assert_allclose((pieces @ corners[0])[1], [(0, 0, 0, 1), (0.75, 1, -1, 1), (0, 1, -1, 1)])


def test_the_rasteriser_takes_the_pixels_whose_centres_are_inside():
    _, pixel, weights = raster.rasterise(np.array([[(0, 0), (2.5, 0), (0, 2.5)]]), (0, 0, 9, 9))
    assert pixel.tolist() == [[0, 0], [1, 0], [0, 1]]
    assert_allclose(weights[1], (0.2, 0.6, 0.2))


def test_half_way_on_the_screen_is_a_quarter_of_the_way_to_three_times_the_distance():
    assert_allclose(
        raster.correct_for_perspective(np.array([[0.5, 0.5, 0]]), np.array([[1, 3, 9]])), [[0.75, 0.25, 0]]
    )
