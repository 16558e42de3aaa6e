"""Rendered pixels against the lighting formula, worked out independently by tests/oracle.py."""

import itertools
import tomllib

import numpy as np
import pytest
from PIL import Image

from solar.files.scenes import load_scene
from solar.tools.rendering.in_numpy import render
from tests import oracle
from tests.helpers import assert_close, assert_matches, interior
from tests.tools.rendering.scenes import FINE, LAMP

SYSTEM = """
camera = { eye = [1, 3, 6], target = [0.5, 0, 0] }
[[body]]
name = "Moon"
parent = "Planet"
radius = 0.35
orbit = { radius = 1.3, period = -2.9, phase = 10, inclination = 25, node = 70 }
[[body]]
name = "Sun"
radius = 0.4
position = [0, 0.5, -1]
emissive = true
spin = { period = 3 }
material = { diffuse = [1, 0.8, 0.2] }
[[body]]
name = "Planet"
parent = "Sun"
radius = 0.6
scale = [1.3, 0.8, 1]
orbit = { radius = 2, period = 11.3 }
spin = { period = 1.7, phase = 30, tilt = 40 }
material = { diffuse = 0.6, specular = 0.3, shininess = 12 }
"""

MAPPED = LAMP + 'texture = "map.png"\nspecular_map = "shine.png"\nspin = { period = 8, tilt = 23 }'

CASES = {
    "a plain ball": (LAMP, 0),
    "a squashed body": (LAMP + "scale = [1.4, 0.5, 1]\nspin = { phase = 30, tilt = 35 }", 0),
    "a back-lit body": (LAMP.replace("[4, 3, 5]", "[2, 1, -9]").replace("shininess = 8", "shininess = 1"), 0),
    "an off-centre camera": (
        LAMP.replace("[0, 1, 4] }", "[3, -1, 2], target = [0.5, 0.4, -1], fov = 70 }"),
        0,
    ),
    "a rolled camera": (SYSTEM.replace("0, 0] }", "0, 0], up = [1, -0.5, 0] }"), 0.6),
    "an orthographic camera": (LAMP.replace("4] }", '4], projection = "orthographic" }'), 0),
    "a moon of a spinning tilted planet": (SYSTEM, 0.6),
    "a time of 1e8 s": (SYSTEM, 1e8),
    "a time before 0": (SYSTEM, -4.2),
    "a map": (MAPPED, 5.5),
    "a map's seam": (MAPPED, 2),
}


@pytest.fixture
def maps(tmp_path):
    """Smooth, and unlike themselves when turned or mirrored in any way. The width is odd."""
    u, v = np.meshgrid((np.arange(63) + 0.5) / 63 * 2 * np.pi, (np.arange(32) + 0.5) / 32)
    colour = np.stack(
        [0.5 + 0.5 * np.sin(u) * np.sin(np.pi * v), v, 0.5 + 0.5 * np.cos(u) * np.sin(np.pi * v)], -1
    )
    found = {"map.png": np.uint8(255 * colour), "shine.png": np.uint8(255 * colour[::-1, :, ::-1])}
    for name, picture in found.items():
        Image.fromarray(picture).save(tmp_path / name)
    return found


@pytest.mark.parametrize("case", CASES)
def test_opengl_draws_the_formula(draw, scene_from, maps, case):
    text, time = CASES[case]
    assert_matches(draw(scene_from(text, FINE), time), oracle.trace(text, time, maps=maps))


@pytest.mark.parametrize("case", CASES)
def test_numpy_draws_the_formula(scene_from, maps, case):
    text, time = CASES[case]
    assert_matches(render(scene_from(text, FINE), time, (320, 240)), oracle.trace(text, time, maps=maps))


@pytest.mark.parametrize("case", [case for case in CASES if "orthographic" not in case])
def test_main_py_draws_the_formula(by_main, scene_from, maps, case):
    text, time = CASES[case]
    assert_matches(by_main(scene_from(text, FINE), time), oracle.trace(text, time, maps=maps))


TERMS = [terms for n in range(3) for terms in itertools.combinations(("ambient", "diffuse", "specular"), n)]


@pytest.mark.parametrize("terms", TERMS, ids=str)
def test_each_set_of_terms_draws_its_part_of_the_formula(draw, scene_from, terms):
    picture = draw(scene_from(LAMP, FINE, f"view.terms={list(terms)}"))
    assert_matches(picture, oracle.trace(LAMP, terms=terms))


@pytest.mark.parametrize("case", ["a squashed body", "a back-lit body", "an orthographic camera"])
def test_blinn_uses_the_half_vector_with_the_same_exponent_and_gate(draw, scene_from, case):
    text = CASES[case][0]
    assert_matches(draw(scene_from(text, FINE, "view.shading=blinn")), oracle.trace(text, blinn=True))


@pytest.mark.parametrize("shading", ["flat", "gouraud"])
def test_flat_and_gouraud_on_one_face_of_an_octahedron(draw, scene_from, shading):
    """On the face with corners X, Y and Z, a point's coordinates are its barycentric weights."""
    text = LAMP.replace("[0, 1, 4]", "[2, 1.5, 2.5]")
    values, corners = tomllib.loads(text), np.identity(3)
    eye, way = oracle.rays(values["camera"], (320, 240))
    weights = eye + way * (1 - eye.sum(axis=2, keepdims=True)) / way.sum(axis=2, keepdims=True)

    normals = corners if shading == "gouraud" else np.full((3, 3), 3**-0.5)
    L, V = oracle.unit(values["light"]["position"] - corners), oracle.unit(eye[0, 0] - corners)
    lit = 255 * sum(
        oracle.phong(
            values["light"], values["body"][0]["material"], np.ones(3), np.ones(3), normals, L, V
        ).values()
    )
    picture = draw(scene_from(text, "view.detail=4", f"view.shading={shading}"))
    expected = weights @ lit if shading == "gouraud" else lit[1]  # the triangle's last corner is the pole
    assert_close(picture, expected, (weights > 0.02).all(axis=2), within=1)


def test_east_is_east_on_the_shipped_map(draw):
    def colour_at(latitude, longitude):
        eye = 3 * oracle.turn("y", longitude) @ oracle.turn("z", latitude) @ (1, 0, 0)
        settings = ["Ball.texture=earth.jpg", "Ball.emissive=true", "Ball.material.diffuse=1"]
        return draw(load_scene("ball", [*settings, f"camera.eye={eye.tolist()}"]))[120, 160]

    for red, _, blue in colour_at(-25, 130), colour_at(23, 10):  # Australia and the Sahara
        assert red > blue
    for red, _, blue in colour_at(25, -130), colour_at(-25, -130), colour_at(-23, -10):  # their mirror images
        assert blue > 2 * red


def test_multisampling_smooths_the_outline_alone(painter, scene_from):
    from solar.tools.viewer.screen.screen import screen_of

    screen = screen_of(scene_from(LAMP, "Ball.emissive=true", "Ball.material.diffuse=1"), 0)
    hard, smooth = (painter.picture(screen, (160, 120), samples) for samples in (1, 64))
    assert set(hard.ravel()) == {0, 255}
    assert len(set(smooth.ravel())) >= 5
    assert np.array_equal(hard[interior(hard[..., 0])], smooth[interior(hard[..., 0])])


def test_a_map_beyond_the_drivers_limit_is_scaled_down(draw, scene_from, tmp_path):
    from solar.textures import largest_texture

    Image.new("RGB", (largest_texture() + 1, 2), (10, 200, 30)).save(tmp_path / "wide.png")
    scene = scene_from(LAMP, "Ball.texture=wide.png", "Ball.emissive=true", "Ball.material.diffuse=1")
    assert np.abs(draw(scene)[120, 160] - (10, 200, 30)).max() <= 2
