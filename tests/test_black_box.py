"""The numpy pipeline, the probe, the trace and the gallery of mistakes."""

import json
import re
import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar import GLSL
from solar.files.scenes import load_scene, make_scene, read_scene_file
from solar.files.shader_text import read_phong
from solar.software import geometry, raster
from solar.tools.mistakes.gallery import gallery
from solar.tools.rendering.in_numpy import render
from solar.tools.rendering.planning.pane import plan_pane
from solar.tools.viewer.explain.probe import report, run_probe
from solar.tools.viewer.lessons.lesson import load_lesson
from tests.helpers import ROOT, assert_close, assert_ran, errors, interior, share_changed, solar


def test_a_triangle_with_one_corner_behind_the_near_plane_becomes_two():
    corners = np.array([[(0, 0, 0, 1), (1, 0, 0, 1), (0, 4, -4, 1)]], dtype=float)
    sources, pieces = geometry.clip_to_near_plane(corners)
    assert sources.tolist() == [0, 0]
    assert_allclose((pieces @ corners[0])[1], [(0, 0, 0, 1), (0.75, 1, -1, 1), (0, 1, -1, 1)])


def test_the_rasteriser_takes_the_pixels_whose_centres_are_inside():
    _, pixel, weights = raster.rasterise(np.array([[(0, 0), (2.5, 0), (0, 2.5)]]), (0, 0, 9, 9))
    assert pixel.tolist() == [[0, 0], [1, 0], [0, 1]]
    assert_allclose(weights[1], (0.2, 0.6, 0.2))


def test_half_way_on_the_screen_is_a_quarter_of_the_way_to_three_times_the_distance():
    assert_allclose(
        raster.correct_for_perspective(np.array([[0.5, 0.5, 0]]), np.array([[1, 3, 9]])), [[0.75, 0.25, 0]]
    )


PLAIN = {
    "minimal": ("minimal",),
    "coarse": ("ball", "view.detail=5", "Ball.scale=[1.5,0.6,1]"),
    "cut by the near plane": ("ball", "camera.near=4.6", "view.culling=false", "view.detail=9"),
    "cut by the far plane": ("ball", "camera.far=4.8"),
    "partly behind the eye": (
        "ball",
        "view.detail=4",
        "camera.eye=[0.6,0.3,0.5]",
        "camera.target=[-2,0,1]",
        "camera.near=0.05",
        "camera.fov=110",
    ),
    "from inside": (
        "ball",
        "camera.eye=[0.2,0,0.3]",
        "view.culling=false",
        "view.detail=6",
        "camera.fov=120",
    ),
    "no depth test": ("minimal", "view.depth_test=false", "camera.eye=[-12,0,1]"),
    "flat": ("ball", "view.shading=flat", "view.detail=12"),
    "gouraud": ("ball", "view.shading=gouraud", "view.detail=12"),
    "blinn, in parallel": (
        "ball",
        "view.shading=blinn",
        "camera.projection=orthographic",
        "view.terms=[specular,ambient]",
    ),
}


@pytest.mark.parametrize("case", PLAIN)
def test_numpy_agrees_with_opengl_on_plain_materials(draw, case):
    scene = load_scene(PLAIN[case][0], PLAIN[case][1:])
    gpu, cpu = draw(scene, 1), render(scene, 1, (320, 240))
    assert_close(cpu, gpu, interior(gpu.any(axis=2), 1) & gpu.any(axis=2))
    assert (gpu.any(axis=2) != cpu.any(axis=2)).mean() < 0.002


@pytest.mark.parametrize("filtering", ["nearest", "linear", "mipmap"])
def test_numpy_agrees_with_opengl_on_maps(draw, filtering):
    scene = load_scene("classic", ["view.orbits=false", f"view.filter={filtering}"])
    gpu, cpu = draw(scene, 0, (640, 360)), render(scene, 0, (640, 360))
    assert np.percentile(errors(cpu, gpu, interior(gpu.any(axis=2)) & gpu.any(axis=2)), 95) <= 2


@pytest.fixture
def probe(painter):
    def run(name, pixel, *settings, size=(101, 101)):
        pane = plan_pane(load_scene(name, settings), 0, (0, 0, *size))
        painter.gpu.shaders = read_phong(pane.scene.shaders)
        return json.loads(json.dumps(report(run_probe(painter.gpu, pane, pixel))))

    return run


def test_the_probe_on_a_pixel_worked_by_hand(probe):
    bench = (
        "camera.eye=[0,0,5]",
        "camera.near=2",
        "camera.far=6",
        "light.position=[3,0,5]",
        "Ball.position=[0,0,0]",
    )
    values = probe("ball", (50, 50), *bench, "Ball.material={diffuse=0.5,specular=0.5,shininess=2}")
    expected = {
        "model": (0, 0, 1), "world": (0, 0, 1), "view": (0, 0, -4), "clip": (0, 0, 2, 4), "ndc": (0, 0, 0.5),
        "window": (50.5, 50.5, 0.75), "uv": (0.25, 0.5), "N": (0, 0, 1), "L": (0.6, 0, 0.8), "V": (0, 0, 1),
        "R": (-0.6, 0, 0.8), "cpu_rgb": (209,) * 3, "gpu_rgb": (209,) * 3,
    }  # fmt: skip
    for key, value in expected.items():
        assert_allclose(values[key], value, atol=1e-3, err_msg=key)
    assert_allclose([term[0] for term in values["terms"].values()], (0.1, 0.4, 0.32), atol=1e-3)
    assert (values["body"], values["agree"], sum(values["barycentric"])) == ("Ball", True, pytest.approx(1))


def test_the_probe_counts_from_the_top_left_and_reports_what_is_drawn(probe, draw):
    settings = ["view.orbits=false", "view.shading=blinn"]
    picture, bodies = draw(load_scene("classic", settings), 0, (640, 360)), set()
    rows, columns = np.nonzero(picture.any(axis=2))
    for y, x in [(0, 0), *zip(rows[::41].tolist(), columns[::41].tolist(), strict=True)]:
        values = probe("classic", (x, y), *settings, size=(640, 360))
        assert values["gpu_rgb"] == picture[y, x].tolist()
        assert all("filter" in reason for reason in values["reasons"])
        bodies.add(values["body"])
    assert bodies == {None, "Sun", "Earth", "Moon", "Mars"}


@pytest.mark.parametrize(
    ("old", "new"), [("max(dot(N, L), 0.0)", "1.0"), ("(surface_map, uv).rgb", "(surface_map, uv).bgr")]
)
def test_the_probe_notices_an_edited_shader(probe, tmp_path, old, new):
    shutil.copytree(GLSL, tmp_path / "glsl")
    (tmp_path / "glsl/phong.frag").write_text((GLSL / "phong.frag").read_text().replace(old, new))
    values = probe(
        "ball", (50, 50), f"view.shaders={(tmp_path / 'glsl').as_posix()}", "Ball.texture=mars.jpg"
    )
    assert not values["agree"]
    assert "edited" in values["reasons"][0]


def test_the_probe_names_just_the_effects_that_change_the_pixel(probe):
    reason = probe("eclipse", (171, 93), size=(320, 180))["reasons"][0]
    assert set(re.findall(r"view\.(\w+)", reason)) == {"shadows", "atmosphere", "srgb"}


def test_the_trace_is_in_order_and_each_line_points_at_its_call(opengl):
    lines = assert_ran(solar("trace", "minimal", "--size=64x64")).splitlines()
    calls = [line.split(None, 1) for line in lines if line.startswith("solar/")]
    for place, call in calls:
        file, number = place.split(":")
        source = (ROOT / file).read_text(encoding="utf-8").splitlines()[int(number) - 1]
        assert call.split("(")[0] in source or "upload(" in source
    text = "\n".join(call for _, call in calls)
    assert re.search(
        r"(?s)glLinkProgram.*glBufferData\(GL_ARRAY_BUFFER.*glClear\(GL_COLOR_BUFFER_BIT \| GL_DEPTH", text
    )
    assert text.count("glDrawElements(GL_TRIANGLES, 11904, GL_UNSIGNED_INT, None)") == 3


@pytest.mark.parametrize("name", gallery())
def test_each_mistake_changes_the_picture_and_leaves_the_real_core_alone(draw, name):
    row = gallery()[name]
    scene = make_scene(read_scene_file(row.scene), row.settings | {"view.overlay": False})
    wrong, right = np.hsplit(draw(scene, row.time, (640, 240)), 2)
    assert share_changed(wrong, right, by=12) > 0.004
    plain = make_scene(scene.document, scene.settings | {"view.mistake": "", "view.orbits": False})
    assert share_changed(right, draw(plain, row.time, (320, 240)), by=24) < 0.001  # their mipmaps differ


def test_the_mistakes_lesson_has_every_mistake():
    assert [step.scene().view.mistake for step in load_lesson("mistakes").steps] == list(gallery())
    assert len(gallery()) >= 17
