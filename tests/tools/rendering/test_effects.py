"""Each effect against its own reference: sampled rays, the blend equation, the sRGB curve, the sky."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from solar.files.scenes import load_scene
from solar.tools.rendering.effects import belt, stars
from tests import oracle
from tests.helpers import assert_close, errors, interior, share_changed

ECLIPSE = """
camera = {{ eye = [-3, 0.5, 2], target = [-0.5, 0, 0] }}
light = {{ ambient = 0.2 }}
[[body]]
name = "Sun"
radius = {sun}
position = [-30, 0, 0]
emissive = true
[[body]]
name = "Earth"
material = {{ diffuse = 0.6, specular = 0.2, shininess = 4 }}
[[body]]
name = "Moon"
radius = 0.4
scale = {scale}
position = [-5, 0.1, 0.2]
"""


def sampled_visibility(points, sun_radius, moon_radii):
    """The share of 2,000 rays, spread evenly over the Sun's disc, that miss the Moon."""
    n = np.arange(2000) + 0.5
    radius, angle = np.sqrt(n / 2000), n * np.pi * (3 - 5**0.5)
    shares = []
    for point in points:
        to_sun = np.array([-30, 0, 0]) - point
        right = oracle.unit(np.cross(to_sun, (0, 1, 0)))
        up, spread = (
            oracle.unit(np.cross(right, to_sun)),
            np.tan(np.arcsin(sun_radius / np.linalg.norm(to_sun))),
        )
        ways = oracle.unit(to_sun) + spread * radius[:, None] * (
            np.outer(np.cos(angle), right) + np.outer(np.sin(angle), up)
        )
        passing = np.cross((point - (-5, 0.1, 0.2)) / moon_radii, oracle.unit(ways / moon_radii))
        shares.append((np.linalg.norm(passing, axis=1) > 1).mean())
    return np.array(shares)


@pytest.mark.parametrize(
    ("sun", "scale", "darkest"),
    [(1.5, [1, 1, 1], 0), (5, [1, 1, 1], 0.65), (0.02, [1, 1, 1], 0), (1.5, [1, 0.9, 1], 0)],
)
def test_a_shadow_is_the_hidden_share_of_the_suns_disc(draw, scene_from, sun, scale, darkest):
    within = 2 if scale == [1, 1, 1] else 3  # against a squashed body, the Sun is only roughly a disc
    text, size = ECLIPSE.format(sun=sun, scale=scale), (96, 72)
    lit, ambient = oracle.trace(text, size=size), oracle.trace(text, size=size, terms=["ambient"])
    where = interior(lit.label, 1) & (lit.label == 2)
    visible = np.ones(size[::-1])
    visible[where] = sampled_visibility(lit.points[where], sun, 0.4 * np.array(scale))
    assert visible.min() == pytest.approx(darkest, abs=0.03)
    expected = ambient.colour + visible[..., None] * (lit.colour - ambient.colour)
    assert_close(
        draw(scene_from(text, "view.detail=256", "view.shadows=true"), size=size), expected, where, within
    )


def test_a_body_beyond_the_sun_or_behind_the_planet_casts_nothing(draw, scene_from):
    text = ECLIPSE.format(sun=1.5, scale=[5, 5, 5])
    for x in -40, 6:
        plain, shadowed = (
            draw(scene_from(text, f"Moon.position=[{x},0,0]", "camera.fov=20", f"view.shadows={on}"))
            for on in ("false", "true")
        )
        assert np.abs(plain - shadowed).max() <= 1


def test_a_second_emissive_body_casts_a_shadow_too(draw, scene_from):
    text = ECLIPSE.format(sun=1.5, scale=[1, 1, 1])
    pictures = [
        draw(scene_from(text, "view.shadows=true", f"Moon.emissive={on}")) for on in ("false", "true")
    ]
    assert np.array_equal(*pictures)


def test_the_eclipse_scene_has_a_solar_and_a_lunar_one(draw):
    for time in 0, 11:
        on, off = (
            draw(load_scene("eclipse", [f"view.shadows={s}"]), time, (320, 180)) for s in ("true", "false")
        )
        columns = np.nonzero((off - on).max(axis=2) > 60)[1]
        assert len(columns) > 100
        assert (columns.mean() > 240) == (time == 11)  # the Moon is on the right


RINGED = """
camera = { eye = [0, 20, 0], projection = "orthographic", fov = 22.62 }
light = { position = [1000, 1000, 0], ambient = 0.2, diffuse = 0.8, specular = 0 }
view = { rings = true, detail = 128 }
[[body]]
name = "Planet"
rings = { texture = "ring.png", inner = 1.1, outer = 3 }
[[body]]
name = "Under"
radius = 0.3
position = [0, -3, 2]
emissive = true
material = { diffuse = [0, 0, 1] }
"""


@pytest.fixture
def ringed(draw, scene_from, tmp_path):
    """The colour at (x, y) on the screen, in units. The ring is red and 60% opaque."""
    Image.new("RGBA", (4, 4), (255, 0, 0, 153)).save(tmp_path / "ring.png")
    return lambda x, y, *settings: draw(scene_from(RINGED, *settings), size=(401, 401))[
        round(200 - 50 * y), round(200 + 50 * x)
    ]


def test_rings_blend_over_what_is_behind_them_from_both_sides(ringed):
    assert_allclose(ringed(2, 0), (153, 0, 0), atol=1)
    assert_allclose(ringed(0, -2), (153, 0, 102), atol=1)
    assert_allclose(ringed(3.2, 0), (0, 0, 0))
    below = "camera.eye=[0,-20,0]"
    assert_allclose(ringed(2, 0, below), (0.6 * 255 * (0.2 + 0.8 * 0.4), 0, 0), atol=1)
    assert_allclose(ringed(0, 2, below), (0, 0, 255))


def test_rings_are_evenly_lit_by_a_light_in_their_own_plane(ringed):
    edge_on = "light.position=[1000,0,300]", "camera.eye=[3,20,4]"
    assert {tuple(ringed(x, 0, *edge_on)) for x in np.linspace(1.4, 2.6, 12)} == {(153, 0, 0)}


def test_the_planet_shades_its_rings(ringed):
    assert_allclose(ringed(-1.3, 0), (153, 0, 0), atol=1)
    assert_allclose(ringed(-1.3, 0, "view.shadows=true"), (0.6 * 255 * 0.2, 0, 0), atol=1)


def test_the_rings_shade_their_planet(ringed):
    """At (0.9, -0.436, 0), N.L is 0.328, and the ray to the light crosses the rings at x = 1.336."""
    side = "camera.eye=[20,0,0]"
    assert_allclose(ringed(0, -0.44, side), [255 * (0.2 + 0.8 * 0.324)] * 3, atol=2)
    assert_allclose(
        ringed(0, -0.44, side, "view.shadows=true"), [255 * (0.2 + 0.8 * 0.324 * 0.4)] * 3, atol=2
    )


BALL = """
camera = { eye = [0, 0.5, 4] }
light = { position = [9, 0, 1], ambient = 0.05 }
view = { detail = 256 }
[[body]]
name = "Ball"
material = { diffuse = 0.8, specular = 0.2, shininess = 4 }
"""


def test_city_lights_show_only_at_night_and_clouds_hide_them(draw, scene_from, tmp_path):
    Image.new("RGB", (2, 2), (100, 50, 0)).save(tmp_path / "lights.png")
    Image.new("L", (2, 2), 255).save(tmp_path / "overcast.png")
    traced, plain = oracle.trace(BALL), draw(scene_from(BALL))
    on = "view.atmosphere=true", "Ball.atmosphere.lights=lights.png"
    added, inside = draw(scene_from(BALL, *on)) - plain, interior(traced.label) & (traced.label > 0)
    assert errors(added, 0, inside & (traced.day > 0.001)).max() <= 1
    assert errors(added, (100, 50, 0), inside & (traced.day < -0.16)).max() <= 1
    overcast = draw(scene_from(BALL, *on, "Ball.atmosphere.clouds=overcast.png"))
    assert_close(overcast, oracle.trace(BALL, terms=["ambient", "diffuse"]).colour, inside)


@pytest.mark.parametrize("colour", [(255, 255, 255), (0, 0, 0)])
def test_clouds_may_hold_their_cover_in_alpha(draw, scene_from, tmp_path, colour):
    Image.new("RGBA", (2, 2), (*colour, 60)).save(tmp_path / "alpha.png")
    Image.new("L", (2, 2), 60).save(tmp_path / "grey.png")
    on = "view.atmosphere=true", "Ball.texture=mars.jpg"
    alpha, grey = (
        draw(scene_from(BALL, *on, f"Ball.atmosphere.clouds={name}.png")) for name in ("alpha", "grey")
    )
    assert np.array_equal(alpha, grey)


def test_the_rim_is_thin_and_on_the_day_side(draw, scene_from):
    added = draw(scene_from(BALL, "view.atmosphere=true", "Ball.atmosphere.rim=[0,0,1]", "light.diffuse=0.3"))
    added = (added - draw(scene_from(BALL, "light.diffuse=0.3")))[120]
    assert not added[:, :2].any() and not added[:200].any()
    assert 1 <= (added[:, 2] > 10).sum() <= 10


def test_srgb_decodes_the_map_and_encodes_the_sum(draw, scene_from, tmp_path):
    Image.new("RGB", (2, 2), (188, 128, 255)).save(tmp_path / "map.png")
    text, linear_map = BALL + 'texture = "map.png"', 255 * np.full((2, 2, 3), (0.5029, 0.2159, 1))
    traced = oracle.trace(text, maps={"map.png": linear_map})
    light = traced.colour / 255
    expected = 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    assert_close(
        draw(scene_from(text, "view.srgb=true")),
        expected,
        interior(2 * traced.label + (traced.day > 0)) & (traced.label > 0),
    )


def test_a_split_shows_the_plain_formula_beside_linear_light(draw, scene_from):
    halves = np.hsplit(draw(scene_from(BALL, "view.srgb=split", "view.overlay=false"), size=(640, 240)), 2)
    for half, on in zip(halves, ("false", "true"), strict=True):
        assert share_changed(half, draw(scene_from(BALL, f"view.srgb={on}")), by=1) < 0.001


GLOWING = ["view.glow=true", "camera.eye=[0,0,12]", "camera.target=[0,0,0]", "Sun.material.diffuse=1"]


def test_the_glow_fades_to_nothing_with_no_bands(draw):
    red = draw(load_scene("minimal", [*GLOWING, "Earth.orbit.radius=99"]), size=(900, 900))[..., 0]
    distance = np.hypot(*(np.indices(red.shape) - 449.5)).astype(int)
    profile = (np.bincount(distance.ravel(), red.ravel()) / np.bincount(distance.ravel()))[:450]
    faint = profile[(profile > 0.3) & (profile < 4)]
    assert len(faint) > 40
    steps = np.diff(faint)  # bands would be level, then drop by 1
    assert steps.min() > -0.25 and steps.max() < 0.02
    assert not red[:, :30].any()


def test_the_glow_follows_a_stretched_outline(draw):
    stretched = [*GLOWING, "Earth.orbit.radius=99", "Sun.scale=[2,0.5,1]", "camera.projection=orthographic"]
    red = draw(load_scene("minimal", stretched), size=(401, 401))[..., 0]
    assert_allclose(red[200, 200::4], red[200:251, 200], atol=1)
    assert 20 < red[245, 200] < 200


def test_a_planet_hides_the_glow_and_the_stars(draw):
    dark = [
        "Earth.orbit.phase=285",
        "light.ambient=0",
        "light.diffuse=0",
        "light.specular=0",
        "view.stars=true",
    ]
    earth = draw(
        load_scene(
            "minimal", [*GLOWING[1:], *dark[:1], "Earth.emissive=true", "Earth.material.diffuse=[0,0,1]"]
        )
    )
    where = (earth == (0, 0, 255)).all(axis=2)
    assert errors(draw(load_scene("minimal", [*GLOWING, *dark])), 0, where).max() == 0


def test_the_sky_agrees_with_earths_axis_and_the_ecliptic():
    pole, ecliptic_pole, equinox = stars.directions(np.radians([0, 270, 0]), np.radians([90, 66.56, 0]))
    assert_allclose(pole, oracle.turn("z", 23.44) @ (0, 1, 0), atol=1e-9)
    assert_allclose([ecliptic_pole, equinox], [(0, 1, 0), (0, 0, -1)], atol=1e-9)


def test_sirius_is_in_its_place_wherever_the_eye_is(draw):
    """At ecliptic longitude 104.1 and latitude -39.6, counted from the equinox on -Z."""
    sirius = oracle.turn("y", 90 + 104.1) @ oracle.turn("z", -39.6) @ (1, 0, 0)
    skies = []
    for eye in np.array([0, -9, 0]), np.array([-500, -70, 30]):
        camera = [f"camera.eye={eye.tolist()}", f"camera.target={(eye + sirius).tolist()}"]
        skies.append(draw(load_scene("ball", ["view.stars=true", *camera])))
    assert skies[0][119:121, 159:161].min() > 150
    assert np.abs(skies[0] - skies[1]).max() <= 1


BELTED = ["view.belt=true", "belt={count=300,inner=2,outer=4,size=0.1,period=10}"]


def test_one_call_draws_what_a_call_for_each_rock_does(draw, monkeypatch):
    calls = []
    for name in "glDrawElements", "glDrawElementsInstanced":
        real = getattr(belt.gl, name)
        monkeypatch.setattr(belt.gl, name, lambda *given, real=real: (calls.append(1), real(*given)))
    instanced, few = draw(load_scene("minimal", BELTED), 5), len(calls)
    assert np.array_equal(draw(load_scene("minimal", [*BELTED, "view.instanced=false"]), 5), instanced)
    assert (few, len(calls) - few) == (3 + 1, 3 + 300)
    assert share_changed(instanced, draw(load_scene("minimal"), 5)) > 0.01


@pytest.mark.parametrize("start", [0, 1e8])
def test_a_rock_keeps_its_period_however_late_it_is(draw, start):
    above = ["camera.eye=[0,20,0]", "camera.projection=orthographic", "Ball.radius=0.001", "light.ambient=1"]
    scene = load_scene(
        "ball", [*above, "view.belt=true", "belt={count=1,inner=4,outer=4,size=0.4,period=10}"]
    )
    places = []
    for time in start, start + 2.5:
        rows, columns = np.nonzero(draw(scene, time, (300, 300)).any(axis=2))
        places.append(complex(columns.mean() - 149.5, 149.5 - rows.mean()))
    assert places[1] / places[0] == pytest.approx(1j, abs=0.02)
    assert abs(places[0]) == pytest.approx(4 * 150 / (20 * np.tan(np.radians(15))), abs=2)
