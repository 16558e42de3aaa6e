"""Planning a frame."""

from math import pi

import pytest
from numpy.testing import assert_allclose

from solar.bodies import Body, Light
from solar.camera import Camera
from solar.frame import plan_frame

CAMERA = Camera(eye=(0, 0, 10), fov_y=pi / 2, near=1, far=3)


def test_the_projection_has_the_cameras_own_planes_wherever_the_bodies_are():
    for bodies in [], [Body("Far", position=(0, 0, -1e6))]:
        frame = plan_frame(bodies, Light((0, 0, 0)), CAMERA, time=0, aspect=2)
        assert_allclose(frame.clip_from_view @ (2, 1, -1, 1), (1, 1, -1, 1))
        assert_allclose(frame.clip_from_view @ (0, 0, -3, 1), (0, 0, 3, 3))


def test_a_light_in_a_body_is_at_its_centre_in_view_space():
    frame = plan_frame([Body("Sun", position=(1, 2, 3))], Light("Sun"), CAMERA, time=0, aspect=1)
    assert_allclose(frame.light_view, (1, 2, -7))


def test_a_light_in_a_body_that_is_not_there_is_refused():
    with pytest.raises(ValueError, match="no body has that name"):
        plan_frame([], Light("Sun"), CAMERA, time=0, aspect=1)
