"""The shipped scenes move as they say."""

from math import cos, pi, radians, sin

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.bodies import build_graph
from solar.files.scenes import load_scene
from solar.frame import plan_frame
from solar.graph import walk

NOTHING = np.identity(4)


def models(scene, time):
    return {p.body.name: p.world_from_model for p in walk(build_graph(scene.bodies, time), NOTHING, NOTHING)}


def assert_near(actual, expected):
    assert_allclose(actual, expected, atol=1e-9)


@pytest.mark.parametrize("t", [0, 1, 7.3])
def test_minimal_orbits_at_half_a_radian_and_two_radians_a_second(t):
    at = {name: matrix[:3, 3] for name, matrix in models(load_scene("minimal"), t).items()}
    assert_near(at["Earth"], (3.6 * cos(t / 2), 0, -3.6 * sin(t / 2)))
    assert_near(at["Moon"] - at["Earth"], (cos(2 * t), 0, -sin(2 * t)))


@pytest.mark.parametrize("t", [0, 2, 31])
def test_classic_carries_mars_round_with_the_sun_and_spins_it_half_as_fast_again(t):
    at = models(load_scene("classic"), t)
    turned = np.arctan2(-at["Sun"][2, 0], at["Sun"][0, 0]) % (2 * pi)
    assert_near(at["Mars"][:, 3], at["Sun"] @ (-6, 0, 0, 1))
    assert_near(at["Mars"][:3, 0], (0.35 * cos(1.5 * turned), 0, -0.35 * sin(1.5 * turned)))


@pytest.mark.parametrize("t", [0, 2, 31])
def test_earths_axis_holds_still_and_the_moon_keeps_its_near_side_to_earth(t):
    at = models(load_scene("classic"), t)
    assert_near(at["Earth"][:3, 1] / 0.75, (-sin(radians(23.4)), cos(radians(23.4)), 0))
    assert_near(at["Moon"][:3, 0] / 0.28, (at["Earth"] - at["Moon"])[:3, 3] / 1.45)


def test_no_day_side_in_classic_can_burn_out():
    """Earth's specular map is black on ice, so its highlight falls on oceans, whose blue is under 0.55."""
    for body in load_scene("classic").bodies[1:]:
        material = body.material
        matt = 0.35 * material.ambient[0] + material.diffuse[0]
        assert material.shininess == 8
        assert max(matt, (0.55 if body.specular_map else 1) * matt + material.specular[0]) <= 1


@pytest.mark.parametrize("name", ["classic", "minimal"])
def test_every_body_stays_in_view_on_a_4_by_3_projector(name):
    scene = load_scene(name)
    for t in np.arange(0, 180, 0.7):
        frame = plan_frame(scene.bodies, scene.light, scene.camera, t, 4 / 3)
        for placement in frame.placements:
            x, y, _, w = placement.clip_from_model(frame.clip_from_view)[:, 3]
            assert max(abs(x), abs(y)) + frame.clip_from_view[0, 0] * placement.body.radii[0] < w


def test_planets_has_true_tilts_and_flattening_and_periods_in_their_true_order():
    bodies = {body.name: body for body in load_scene("planets").bodies}

    def in_order(names, motion):
        periods = [getattr(bodies[name], motion).period for name in names.split()]
        return periods == sorted(set(periods))

    assert in_order(
        "Io Europa Ganymede Callisto Moon Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune", "orbit"
    )
    assert in_order("Jupiter Saturn Neptune Uranus Earth Mars Sun Mercury Venus", "spin")
    assert bodies["Uranus"].spin.tilt == pytest.approx(radians(97.8), abs=1e-3)
    assert bodies["Saturn"].radii[1] / bodies["Saturn"].radii[0] == pytest.approx(54364 / 60268, abs=1e-4)
