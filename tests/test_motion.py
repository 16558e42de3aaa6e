"""The scene graph, orbits and spins, and the shipped scenes. No OpenGL is needed."""

from math import cos, pi, radians, sin, sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.bodies import Body, Orbit, Spin, build_graph, orbit_offset
from solar.files.scenes import load_scene
from solar.frame import plan_frame
from solar.graph import Node, walk
from solar.transforms import rotate, scale, translate

NOTHING = np.identity(4)


def models(scene, time):
    return {p.body.name: p.world_from_model for p in walk(build_graph(scene.bodies, time), NOTHING, NOTHING)}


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
            x, y, _, w = placement.clip_from_model(frame.projections[0])[:, 3]
            assert max(abs(x), abs(y)) + frame.projections[0][0, 0] * placement.body.radii[0] < w


def test_a_body_needs_only_a_name():
    (ball,) = walk(build_graph([Body("Earth")], 1234.5), NOTHING, NOTHING)
    assert_near(ball.world_from_model, NOTHING)


def test_a_steered_body_turns_on_top_of_its_spin_and_takes_its_moon_along_unturned():
    ship, moon = Body("Ship", spin=Spin(period=4)), Body("Moon", "Ship", orbit=Orbit(2))
    ship.position, ship.rotation = (0, 0, 5), rotate(pi / 2, (1, 0, 0))
    first, second = walk(build_graph([ship, moon], 1), NOTHING, NOTHING)
    assert_near(first.world_from_model @ (1, 0, 0, 1), (0, 1, 5, 1))  # +X spins to -Z, which turns to +Y
    assert_near(second.world_from_model, translate((2, 0, 5)))


def ellipse(e, periapsis=0):
    return Orbit(radius=2, period=8, eccentricity=e, periapsis=periapsis)


def test_an_ellipse_has_its_parent_at_a_focus():
    assert_near(orbit_offset(ellipse(0.5), 0), (1, 0, 0))
    assert_near(orbit_offset(ellipse(0.5), 4), (-3, 0, 0))
    assert_near(orbit_offset(ellipse(0.5, periapsis=pi / 2), 0), (0, 0, -1))


@pytest.mark.parametrize("e", [0, 0.3, 0.9, 0.97])
def test_keplers_second_law_sweeps_equal_areas_in_equal_times(e):
    rate = pi * 2 * 2 * sqrt(1 - e * e) / 8
    for t in [0, 1e-3, *np.linspace(-9, 9, 50)]:
        before, after = orbit_offset(ellipse(e), t - 1e-5), orbit_offset(ellipse(e), t + 1e-5)
        assert np.cross(before, after)[1] / 2 / 2e-5 == pytest.approx(rate, rel=1e-4)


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
