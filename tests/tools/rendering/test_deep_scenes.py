"""Scenes of any size and depth are drawn whole."""

import pytest

from solar.tools.rendering.in_numpy import render
from tests import oracle
from tests.helpers import assert_matches, interior
from tests.tools.rendering.scenes import FINE, LAMP


def sized(k):
    return f"""
    camera = {{ eye = [0, {0.3 * k}, {k}] }}
    [[body]]
    name = "Core"
    radius = {0.3 * k}
    emissive = true
    [[body]]
    name = "Shell, only just outside it"
    radius = {0.3003 * k}
    material = {{ ambient = [9, 0, 0] }}
    [[body]]
    name = "Speck, near the eye"
    radius = {0.001 * k}
    position = [{0.003 * k}, {0.297 * k}, {0.99 * k}]
    material = {{ ambient = [0, 9, 0] }}
    """


@pytest.mark.parametrize("k", [1e-6, 0.01, 1, 10_000, 1e12])
def test_nothing_fights_or_is_clipped_at_any_size(draw, scene_from, k):
    traced = oracle.trace(sized(k))
    assert set(traced.label.ravel()) == {0, 2, 3}
    assert_matches(draw(scene_from(sized(k), FINE)), traced)


KILOMETRES = """
camera = {{ eye = [{eye}], target = [{target}], projection = "{projection}" }}
[[body]]
name = "Sun"
radius = 696_000
position = [0, 0, 1.5e8]
emissive = true
[[body]]
name = "Probe"
radius = 0.002
position = [0.004, 0, 9370.98]
material = {{ diffuse = [0, 0.7, 0], ambient = 3 }}
[[body]]
name = "Earth"
radius = 6371
material = {{ diffuse = [0.2, 0.3, 0.7], specular = 0 }}
[[body]]
name = "Moon"
radius = 1737
position = [-300_000, 0, -240_000]
[[body]]
name = "Neptune"
radius = 24_622
position = [4.5e9, 0, 0]
"""

PLACES = {
    "Earth from 3,000 km, past a probe 20 m away": ("0, 0, 9371", "0, 0, 0", "perspective", {2, 3}),
    "the Moon, half behind Earth": ("10_000, 3000, 16_300", "-300_000, 0, -240_000", "perspective", {0, 3}),
    "the Moon in parallel": ("-300_000, 0, -234_000", "-300_000, 0, -240_000", "orthographic", {0, 4}),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("setting", ["view.rings=false", "view.rings=true", "view.belt=true"])
def test_nothing_is_clipped_in_a_system_in_kilometres(draw, by_main, scene_from, place, setting):
    eye, target, projection, seen = PLACES[place]
    text = KILOMETRES.format(eye=eye, target=target, projection=projection)
    scene, traced = scene_from(text, FINE, setting), oracle.trace(text)
    assert seen <= set(traced.label.ravel())
    assert_matches(draw(scene), traced)
    if setting == "view.rings=false":
        assert_matches(render(scene, 0, (320, 240)), traced)
        assert_matches(by_main(scene) if projection == "perspective" else draw(scene), traced)


def test_no_crack_opens_where_a_body_is_in_two_slices(draw, by_main, scene_from):
    text = 'camera = { eye = [0, 0.001, 0], target = [0, 0, -0.001], fov = 60 }\n[[body]]\nname = "Floor"\n'
    scene = scene_from(text + 'mesh = "plane"\nradius = 4\nemissive = true')
    for picture in draw(scene), by_main(scene), render(scene, 0, (320, 240)):
        assert (picture == 255).all()


def test_a_box_holds_the_whole_of_a_body_beside_the_eye(draw, scene_from):
    side_on = "camera={eye=[1.2,0,0.3],target=[1.2,0,-5],projection='orthographic'}"
    picture = draw(scene_from(LAMP, side_on, "Ball.emissive=true"))
    assert picture[120, 46:144].any(axis=1).all()  # 55 pixels to a unit


def test_the_depth_view_ranks_bodies_that_are_in_different_slices(draw, scene_from):
    text = KILOMETRES.format(eye="0, 0, 9371", target="0, 0, 0", projection="perspective")
    picture = draw(scene_from(text, "view.show=depth"))[..., 0]
    label = oracle.trace(text).label
    assert picture[interior(label) & (label == 2)].min() > picture[interior(label) & (label == 3)].max()
