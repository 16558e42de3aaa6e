"""The keys, with a real context and no window."""

import math
import random
from dataclasses import fields, replace

import numpy as np
import pytest
from OpenGL import GL as gl

from solar.camera import Motion
from solar.files.scenes import load_scene
from solar.tools.rendering.gpu.core import delete_assets
from solar.tools.viewer.input.events import Click
from solar.tools.viewer.input.keys import BINDINGS
from solar.tools.viewer.lessons.lesson import load_lesson
from solar.tools.viewer.screen.screen import screen_of
from tests.helpers import share_changed
from tests.viewers import SIZE, User


@pytest.fixture(autouse=True)
def in_an_empty_folder(painter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("keys", "settings"),
    [
        (
            "m n c x T o",
            "view.wireframe=true view.detail=16 view.normals=true view.culling=false "
            "view.depth_test=false view.textures=false view.orbits=false",
        ),
        (
            "g g 1 3 3 v F",
            "view.shading=flat view.terms=[diffuse,specular] view.show=normals view.filter=nearest",
        ),
        (
            "Tab Tab Tab t l y p",
            "view.select=Moon view.tree=true view.axes=true view.labels=true "
            "view.theme=light camera.projection=orthographic",
        ),
        ("[ [ 7 ] u", "view.detail=32 camera.fov=30 view.frustum=true"),
        (
            "5 ] ] 5 5 [ 6 ] ] ] ]",
            "Earth.material.shininess=16 Earth.material.diffuse=0.46 Earth.scale=[1,2,1]",
        ),
        ("k k k k j", "view.stepper=true view.step=2"),
        ("U G N L B", "view.shadows=true view.glow=true view.stars=true view.srgb=true view.belt=true"),
    ],
)
def test_keys_and_set_give_the_same_picture(painter, keys, settings):
    user = User(load_scene("classic"))
    user.turn(keys)
    by_keys, by_set = user.session.scene, load_scene("classic", settings.split())
    assert by_keys.view == by_set.view
    assert (
        share_changed(*(painter.picture(screen_of(scene, 0), SIZE, 1) for scene in (by_keys, by_set))) < 1e-4
    )


def test_the_clock():
    user = User(load_scene("minimal"))
    for keys, time in ("", 1), ("> >", 5), ("b <", 3), ("Space", 3), (". . ,", 3.05), ("0", 0), ("Space", 1):
        user.turn(keys, seconds=1)
        assert user.session.time == pytest.approx(time)


def test_near_and_far_dials_cannot_cross():
    user = User(load_scene("classic"))
    user.turn("8" + " ]" * 80 + " 9" + " [" * 80)
    camera = user.session.scene.file.camera
    assert 20 < camera.near < camera.far < 1.02 * camera.near


def test_steering_leaves_no_stale_camera():
    user = User(load_scene("ball", ["camera.eye=[0,0,5]"]))
    user.turn(motion=Motion(orbit_right=np.pi / 2))
    scene = user.session.scene
    assert (
        scene.camera.eye == scene.file.camera.eye == scene.settings["camera.eye"] == pytest.approx((5, 0, 0))
    )


def test_flying_glides_to_the_body_and_back():
    user = User(load_scene("classic", ["view.paused=true", "view.overlay=false"]))
    start = user.turn()
    assert share_changed(user.turn("f"), start) < 1e-4
    halfway, there = user.turn(seconds=0.45), user.turn(seconds=1)
    assert min(share_changed(halfway, start), share_changed(halfway, there)) > 0.05
    assert there[110:190, 160:240].any(axis=2).all()
    assert np.array_equal(user.turn("f", seconds=1), start)


def live_objects():
    """How many GL objects exist, found by asking the driver about every name that it could have given."""
    gl.glUseProgram(0)
    kinds = gl.glIsBuffer, gl.glIsVertexArray, gl.glIsTexture, gl.glIsProgram, gl.glIsShader
    kinds += gl.glIsFramebuffer, gl.glIsRenderbuffer, gl.glIsSampler
    return [sum(bool(exists(name)) for name in range(1, 30_000)) for exists in kinds]


def test_thousands_of_random_keys_clicks_and_resizes_break_and_leak_nothing():
    """PyOpenGL raises on any GL error. Whatever is kept must be in a bounded cache, and so be freed."""
    dice, before = random.Random(7), live_objects()
    lesson = load_lesson("effects")
    others = [
        load_lesson(name).steps[index] for name, index in [("pipeline", 0), ("camera", 2), ("mistakes", 9)]
    ]
    user, size = User(lesson=replace(lesson, steps=[*others, lesson.steps[0], lesson.steps[3]])), SIZE
    keys, motions = (
        [*BINDINGS, "é", "PageDown", "PageUp", "Backspace"],
        [field.name for field in fields(Motion)],
    )
    keys.remove("F12")

    for _ in range(600):
        if dice.random() < 0.15:
            size = dice.choice(
                [(0, 0), (1, 1), (3, 200), (300, 2), (dice.randint(50, 400), dice.randint(50, 300))]
            )
        click = Click(dice.uniform(-5, size[0] + 5), dice.uniform(-5, size[1] + 5), dice.random() < 0.3)
        motion = Motion(**{dice.choice(motions): dice.gauss(0, 0.5)})
        pressed = " ".join(dice.choices(keys, k=6))
        user.turn(pressed, dice.uniform(0, 0.25), size, motion=motion, clicks=[click], dragging_from=click)
        assert user.session.draw_error == ""

    assert gl.glGetError() == gl.GL_NO_ERROR
    assert sum(live_objects()) - sum(before) < 300
    gpu = user.painter.gpu
    for cache in gpu.programs, gpu.arrays, gpu.models, user.painter.runs, *gpu.framebuffers.values():
        cache.trim(0)
    user.painter.cards.trim(0)
    delete_assets(replace(gpu.assets, textures=gpu.maps))
    for texture in gpu.layers.values():
        gl.glDeleteTextures([texture])
    for sampler in gpu.samplers.values():
        gl.glDeleteSamplers(1, [sampler])
    assert live_objects() == before


@pytest.mark.parametrize("zoom", [5, -5], ids=["in", "out"])
def test_zooming_without_end_stops_where_the_picture_can_still_come_back(zoom):
    user = User(load_scene("classic"))
    for _ in range(200):
        user.session.steer(Motion(zoom=zoom), observer=False)
    user.turn("M")
    assert user.session.draw_error == ""
    assert load_lesson("bookmarks.toml").steps[0].scene().camera.eye == user.session.scene.camera.eye
    for _ in range(10):
        user.session.steer(Motion(zoom=-0.6 * zoom), observer=False)
    assert 0.01 < math.dist(user.session.scene.camera.eye, user.session.scene.camera.target) < 1e4
