"""The camera's view matrix, and how it moves."""

from dataclasses import fields
from math import log, pi

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.camera import Camera, Motion, move, view_matrix
from solar.transforms import rotate, translate

START = Camera(eye=(0, 0, 10), target=(0, 0, 0), fov_y=1)

MOTIONS = [field.name for field in fields(Motion)]


@pytest.mark.parametrize(
    ("motion", "eye", "target"),
    [
        (Motion(forward=0.1), (0, 0, 9), (0, 0, -1)),
        (Motion(right=0.1), (1, 0, 10), (1, 0, 0)),
        (Motion(up=0.1), (0, 1, 10), (0, 1, 0)),
        (Motion(pan=pi / 2), (0, 0, 10), (10, 0, 10)),
        (Motion(tilt=np.arcsin(0.6)), (0, 0, 10), (0, 6, 2)),
        (Motion(orbit_right=pi / 2), (10, 0, 0), (0, 0, 0)),
        (Motion(orbit_up=np.arcsin(0.6)), (0, 6, 8), (0, 0, 0)),
        (Motion(zoom=log(2)), (0, 0, 5), (0, 0, 0)),
    ],
)
def test_each_motion_does_what_it_says(motion, eye, target):
    moved = move(START, motion)
    assert_allclose([moved.eye, moved.target], [eye, target], atol=1e-9)


@pytest.mark.parametrize("name", MOTIONS)
def test_many_short_frames_go_as_far_as_one_long_one(name):
    camera = start = Camera((3, 4, 5), (1, 0, 0), 1)
    for _ in range(100):
        camera = move(camera, Motion(**{name: 0.005}))
    once = move(start, Motion(**{name: 0.5}))
    assert_allclose([camera.eye, camera.target], [once.eye, once.target], atol=1e-9)


@pytest.mark.parametrize("name", ["orbit_up", "tilt"])
@pytest.mark.parametrize("sign", [1, -1])
def test_it_stops_at_a_pole_and_does_not_flip(name, sign):
    camera = START
    for _ in range(50):
        camera = move(camera, Motion(**{name: 0.1 * sign}))
        assert_allclose(view_matrix(camera)[0, :3], (1, 0, 0), atol=1e-9)


def test_a_camera_straight_above_its_target_has_minus_z_at_the_top():
    assert_allclose(view_matrix(Camera((0, 9, 0), (0, 0, 0), 1)) @ (1, 0, -2, 1), (1, 2, -9, 1), atol=1e-9)


def test_up_is_at_the_top_of_the_picture():
    rolled = Camera(eye=(0, 0, 10), up=(1, 0, 0))
    assert_allclose(view_matrix(rolled) @ (2, 0, 0, 1), (0, 2, -10, 1), atol=1e-9)


def test_a_chase_camera_with_the_ships_up_sees_the_ship_the_same_all_round_a_loop():
    for angle in np.linspace(0, 2 * pi, 17):
        ship = rotate(angle, (1, 0, 0))
        chase = Camera(eye=(ship @ (0, 0, 5, 1))[:3], up=ship[:3, 1])
        assert_allclose(view_matrix(chase) @ ship, translate((0, 0, -5)), atol=1e-9)


def test_it_orbits_round_its_own_up_and_keeps_its_other_fields():
    moved = move(Camera(eye=(10, 0, 0), up=(0, 0, 3), near=2, far=50), Motion(orbit_right=pi / 2, up=0.1))
    assert_allclose([moved.eye, moved.target], [(0, 10, 1), (0, 0, 1)], atol=1e-9)
    assert (moved.up, moved.near, moved.far) == ((0, 0, 3), 2, 50)


def test_holding_the_zoom_key_for_a_minute_does_not_break_it():
    camera = Camera(eye=(3, 4, 5), target=(1, -0.6, 2))
    for _ in range(1800):
        camera = move(camera, Motion(zoom=0.12))
    assert np.isfinite(view_matrix(camera)).all()


def test_an_up_of_zero_is_refused():
    with pytest.raises(ValueError, match="up is zero"):
        view_matrix(Camera(eye=(0, 0, 5), up=(0, 0, 0)))
