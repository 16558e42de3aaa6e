"""The matrices: worked by hand, and then their properties on many inputs."""

from math import degrees, pi, sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.transforms import look_at, normal_matrix, orthographic, perspective, rotate, scale, translate

X, Y, Z, ORIGIN = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)


def moved(matrix, point):
    """Where a point goes, after the divide by w."""
    result = matrix @ (*point, 1)
    return result[:3] / result[3]


def assert_same(actual, expected):
    assert_allclose(actual, expected, rtol=1e-6, atol=1e-6)


# Worked by hand


def test_translation_moves_a_point_but_not_a_direction():
    assert_same(translate((1, 2, 3)) @ (10, 20, 30, 1), (11, 22, 33, 1))
    assert_same(translate((1, 2, 3)) @ (10, 20, 30, 0), (10, 20, 30, 0))


def test_scaling_stretches_each_axis():
    assert_same(moved(scale((2, 3, 4)), (1, 1, -1)), (2, 3, -4))


@pytest.mark.parametrize(("axis", "start", "end"), [(Z, X, Y), (X, Y, Z), (Y, Z, X)])
def test_a_quarter_turn_is_counter_clockwise_seen_from_the_tip_of_the_axis(axis, start, end):
    assert_same(moved(rotate(pi / 2, axis), start), end)


def test_a_third_of_a_turn_about_the_diagonal_swaps_the_axes_round():
    assert_same(moved(rotate(2 * pi / 3, (1, 1, 1)), (1, 2, 3)), (3, 1, 2))


def test_the_matrix_on_the_right_acts_first():
    move, turn = translate((4, 0, 0)), rotate(pi / 2, Y)
    assert_same(moved(move @ turn, ORIGIN), (4, 0, 0))
    assert_same(moved(turn @ move, ORIGIN), (0, 0, -4))


def test_a_camera_on_x_has_minus_z_on_its_right():
    assert_same(moved(look_at((5, 0, 0), ORIGIN, Y), (0, 2, -1)), (1, 2, -5))


def test_perspective_takes_the_frustums_corners_to_the_cubes():
    projection = perspective(pi / 2, 2, 1, 3)
    assert_same(moved(projection, (-2, -1, -1)), (-1, -1, -1))
    assert_same(moved(projection, (6, 3, -3)), (1, 1, 1))


def test_half_way_between_the_planes_is_more_than_half_way_in_depth():
    assert_same(moved(perspective(pi / 2, 1, 1, 3), (0, 0, -2)), (0, 0, 0.5))


def test_orthographic_takes_the_boxs_corners_to_the_cubes():
    projection = orthographic(0, 4, -1, 7, 1, 3)
    assert_same(moved(projection, (0, -1, -1)), (-1, -1, -1))
    assert_same(moved(projection, (4, 7, -3)), (1, 1, 1))


def test_a_normal_stretched_with_its_surface_is_37_degrees_off():
    stretch, normal = scale((2, 1, 1)), (1, 1, 0)
    right, wrong = normal_matrix(stretch) @ normal, stretch[:3, :3] @ normal
    assert_same(right, (0.5, 1, 0))
    assert round(degrees(np.arccos(right @ wrong / sqrt(1.25 * 5)))) == 37


@pytest.mark.parametrize(
    ("function", "arguments", "says"),
    [
        (rotate, (1, ORIGIN), "zero axis"),
        (look_at, (X, X, Y), "eye is on the target"),
        (look_at, ((0, 5, 0), ORIGIN, Y), "parallel"),
        (look_at, (X, ORIGIN, ORIGIN), "up is zero"),
        (perspective, (1, 1, 3, 3), "near < far"),
        (perspective, (1, 1, 0, 3), "0 < near"),
        (perspective, (45, 1, 1, 3), "radians"),
        (perspective, (1, 0, 1, 3), "aspect"),
        (orthographic, (1, 1, 0, 1, 1, 2), "flat"),
        (orthographic, (0, 1, 0, 1, 2, 1), "near < far"),
        (normal_matrix, (np.diag([1, 0, 1, 1]),), "singular"),
    ],
)
def test_degenerate_input_is_refused_with_the_reason(function, arguments, says):
    with pytest.raises(ValueError, match=says):
        function(*arguments)


@pytest.mark.parametrize("kind", [tuple, list, np.array, np.float32])
def test_any_sequence_of_numbers_will_do(kind):
    v = kind((1, 2, 3))
    for matrix in translate(v), scale(v), rotate(1, v), look_at(v, ORIGIN, kind(Y)):
        assert (matrix.shape, matrix.dtype) == ((4, 4), np.float64)


# Properties, on many inputs. The random numbers are seeded, so every run is the same.


@pytest.fixture(params=range(20))
def random(request):
    return np.random.default_rng(request.param)


def test_rotation_keeps_lengths_and_handedness_and_its_own_axis(random):
    axis, point = random.uniform(-10, 10, (2, 3))
    turn = rotate(random.uniform(-10, 10), axis)
    assert_same(np.linalg.norm(moved(turn, point)), np.linalg.norm(point))
    assert_same(np.linalg.det(turn), 1)
    assert_same(moved(turn, axis), axis)


def test_turns_about_one_axis_add_up(random):
    first, second = random.uniform(-10, 10, 2)
    axis = random.uniform(-10, 10, 3)
    assert_same(rotate(first, axis) @ rotate(second, axis), rotate(first + second, axis))


def test_look_at_puts_the_eye_at_the_origin_and_the_target_on_minus_z(random):
    eye, target = random.uniform(-10, 10, (2, 3))
    view = look_at(eye, target, Y)
    assert_same(moved(view, eye), ORIGIN)
    assert_same(moved(view, target), (0, 0, -np.linalg.norm(eye - target)))


def test_normals_stay_perpendicular_to_tangents(random):
    axis, normal, other = random.uniform(-10, 10, (3, 3))
    tangent = np.cross(normal, other)
    matrix = scale(random.uniform(0.1, 10, 3)) @ rotate(random.uniform(-10, 10), axis)
    assert_same((normal_matrix(matrix) @ normal) @ (matrix[:3, :3] @ tangent), 0)
