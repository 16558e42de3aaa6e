"""How the camera moves, and where its planes go. No OpenGL is needed."""

import random
from dataclasses import fields
from math import log, pi

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.camera import Camera, Motion, move, view_matrix
from solar.files.scenes import load_scene
from solar.files.shapes import make_mesh
from solar.frame import plan_frame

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


def test_no_amount_of_wandering_breaks_it():
    dice, scene, camera = random.Random(1), load_scene("minimal"), START
    for _ in range(1500):
        camera = move(camera, Motion(**{dice.choice(MOTIONS): dice.uniform(-30, 30)}))
        assert np.isfinite(plan_frame(scene.bodies, scene.light, camera, 0, 1.5).projections).all()


@pytest.mark.parametrize("mesh", ["sphere", "cube", "plane", "torus", "ship"])
def test_the_planes_never_cut_a_body_that_is_in_view(mesh):
    dice, scene = np.random.default_rng(2), load_scene("classic", ["Earth.scale=[2,0.3,1]"])
    for body in scene.bodies:
        body.mesh = mesh
    points = np.insert(make_mesh(mesh, 24).positions, 3, 1, axis=1)
    for _ in range(300):
        camera = Camera(tuple(dice.normal(0, 3, 3)), tuple(dice.normal(0, 2, 3)), dice.uniform(0.3, 2.5))
        frame = plan_frame(scene.bodies, scene.light, camera, dice.uniform(0, 50), 2)
        for placement in frame.placements:
            x, y, z, w = np.swapaxes(
                [placement.clip_from_model(p) @ points.T for p in frame.projections], 0, 1
            )
            in_view = (abs(x) < w) & (abs(y) < w)
            assert (abs(z) < w).any(axis=0)[in_view[0]].all()


def test_changing_a_view_matrix_does_not_change_the_next():
    view_matrix(START)[:] = 0
    assert_allclose(view_matrix(START) @ (0, 0, 0, 1), (0, 0, -10, 1), atol=1e-9)
