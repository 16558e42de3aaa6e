"""Every mesh in every view."""

import numpy as np
import pytest
from PIL import Image

from solar.files.scenes import load_scene
from solar.files.shapes import SHAPES
from solar.tools.rendering.in_numpy import render
from tests import oracle
from tests.helpers import assert_close, interior, share_changed


def test_a_map_repeats_over_a_model_whose_uvs_say_so(draw, scene_from, tmp_path):
    Image.fromarray(np.uint8([[255]] * 8 + [[0]] * 8)).save(tmp_path / "stripe.png")
    corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 -2\nvt 1 -2\nvt 1 3\nvt 0 3\n"
    (tmp_path / "wall.obj").write_text(corners + "f 1/1 2/2 3/3 4/4")
    text = (
        'camera = { eye = [0, 0, 1], fov = 90 }\n[[body]]\nname = "Wall"\nemissive = true\nmesh = "wall.obj"'
    )
    picture = draw(scene_from(text, "Wall.texture=stripe.png"), size=(200, 200))
    assert (picture[10::40] == 255).all() and (picture[30::40] == 0).all()


CUBE = """
camera = { eye = [3, 2.5, 4] }
light = { position = [4, 6, 3], ambient = 0.2 }
[[body]]
name = "Box"
mesh = "cube"
scale = [1.5, 0.5, 1]
spin = { phase = 20, tilt = 10 }
material = { diffuse = [0.3, 0.5, 0.7], specular = 0.4, shininess = 4 }
"""


def test_every_way_of_drawing_lights_a_stretched_cube_by_the_formula(draw, by_main, scene_from):
    scene, traced = scene_from(CUBE), oracle.trace(CUBE)
    inside = interior(traced.label + 2 * traced.face)
    for picture in draw(scene), by_main(scene), render(scene, 0, (320, 240)):
        assert_close(picture, traced.colour, inside & (traced.label > 0))
        assert not picture[inside & (traced.label == 0)].any()


def test_a_wireframe_stays_open_where_a_triangle_passes_behind_the_eye(draw):
    scene = load_scene("ball", ["Ball.mesh=plane", "view.wireframe=true", "camera.eye=[0,0.3,0.8]"])
    assert 0.002 < draw(scene).any(axis=2).mean() < 0.05


@pytest.mark.parametrize("shading", ["flat", "gouraud", "phong"])
@pytest.mark.parametrize("name", SHAPES)
def test_numpy_agrees_with_opengl_on_every_shape(draw, scene_from, name, shading):
    scene = scene_from(CUBE, f"Box.mesh={name}", f"view.shading={shading}", "view.detail=16")
    gpu = draw(scene)
    assert gpu.any(axis=2).mean() > 0.01 and share_changed(gpu, render(scene, 0, (320, 240)), by=2) < 0.001


VIEWS = ["wireframe=true", "normals=true", "show=depth", "axes=true", "frustum=true", "stepper=true"]

VIEWS += ["probe=[160,120]", "mistake=normal-matrix", "tree=true"]


@pytest.mark.parametrize("name", SHAPES[1:])
def test_every_view_shows_every_shape(draw, scene_from, name):
    for view in VIEWS:
        shape, ball = (
            draw(scene_from(CUBE, f"Box.mesh={mesh}", f"view.{view}")) for mesh in (name, "sphere")
        )
        assert share_changed(shape, ball) > 0.001, view


def test_effects_that_are_only_right_for_spheres_leave_other_meshes_out(draw):
    cubes = [f"{name}.mesh=cube" for name in ("Sun", "Earth", "Moon")] + ["camera.fov=120"]
    off = [f"view.{name}=false" for name in ("shadows", "atmosphere", "glow")]
    assert np.array_equal(draw(load_scene("eclipse", cubes)), draw(load_scene("eclipse", cubes + off)))
    on, off = (draw(load_scene("eclipse", [cubes[1], f"view.shadows={s}"])) for s in ("true", "false"))
    assert share_changed(on, off, by=60) > 0.002  # but a sphere's shadow falls on them
