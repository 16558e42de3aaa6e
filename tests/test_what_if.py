"""The controls for the mouse, the sandbox, the magnifier, and steps that ask, loop or show a picture."""

import math
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from OpenGL import GL as gl

from solar import GLSL
from solar.buffers import create_vertex_array, draw_triangles
from solar.files.errors import BadInput
from solar.files.scenes import changed, load_scene
from solar.shaders import build_program
from solar.software import magnified
from solar.tools.rendering.gpu.offscreen import Framebuffer, read_pixels
from solar.tools.rendering.in_numpy import render
from solar.tools.rendering.planning.labels import body_marks
from solar.tools.rendering.planning.pane import plan_pane
from solar.tools.rendering.planning.sandbox import product
from solar.tools.viewer.explain.probe import report, run_probe
from solar.tools.viewer.input.controls import STAGES
from solar.tools.viewer.input.events import Click
from solar.tools.viewer.input.keys import BINDINGS, SECOND_KEYS
from solar.tools.viewer.lessons.lesson import LESSONS, load_lesson
from solar.tools.viewer.screen.screen import screen_of
from solar.tools.viewer.screen.status import status
from solar.tools.viewer.session import Session
from tests.helpers import ROOT, assert_ran, assert_refused, pixels, share_changed, solar
from tests.rooms import Hand, lesson_of


@pytest.fixture(autouse=True)
def in_an_empty_folder(painter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_key_has_a_button_or_a_slider_and_the_button_does_what_the_key_does():
    hand, found = Hand(load_scene("ball")), set()
    hand.tap("panel", "")
    for stage in STAGES:
        hand.tap("panel", stage)
        found |= {action[1] for action in hand.buttons() if action[0] == "key"}
    assert BINDINGS.keys() - found == {*"[]456789", *SECOND_KEYS.values()}
    hand.tap("panel", "Raster")
    hand.tap("key", "c")
    assert hand.session.scene.settings == {"view.culling": False, "view.overlay": True, "view.keys": False}


def test_a_slider_follows_the_pointer_to_its_ends_and_leaves_the_camera_alone():
    hand = Hand(lesson=lesson_of('[[step]]\nscene = "ball"\ncontrols = ["shininess", "culling"]'))
    assert {action for action in hand.buttons() if "Page" not in action[1]} == {
        ("dial", "shininess"),
        ("key", "c"),
        ("panel", ""),
        ("panel", "steps"),
    }
    hand.tap("dial", "shininess")
    assert hand.session.scene.settings == {
        "Ball.material.shininess": 32
    }  # half way from 1 to 1024, by ratios
    hand.pull(hand.at("dial", "shininess"), 500, 90)
    assert hand.session.scene.settings == {"Ball.material.shininess": 1024}


@pytest.mark.parametrize(("scene", "distance"), [("ball", 6), ("classic", 2 * 6.35)])
def test_the_lamp_is_dragged_round_to_the_side_even_out_of_the_sun(scene, distance):
    """The angle goes by the cube of the way out, so 90° is at the cube root of a half."""
    lamp = ", light.position = [0, 0, 6]" * (scene == "ball")
    settings = f"camera.eye = [0, 0, 5], camera.target = [0, 0, 0]{lamp}"
    hand = Hand(lesson=lesson_of(f'[[step]]\nscene = "{scene}"\ncontrols = ["lamp"]\nset = {{ {settings} }}'))
    ((_, x, y, reach),) = [action for action in hand.buttons() if action[0] == "lamp"]
    start = hand.at("lamp", x, y, reach)
    hand.pull(start, x - start.x - 0.5 ** (1 / 3) * reach, y - start.y)
    assert hand.session.scene.light.position == pytest.approx((-distance, 0, 0), abs=1e-3)
    assert hand.at("lamp", x, y, reach).x == pytest.approx(x - 0.5 ** (1 / 3) * reach, abs=2)


def test_a_button_can_be_missed_by_a_little():
    hand = Hand(load_scene("ball"))
    hand.turn(clicks=[Click(790, 590)])
    assert hand.session.panel == "Meshes"


def test_in_a_lesson_the_status_line_has_only_what_the_lecturer_changed():
    hand = Hand(lesson=lesson_of('[[step]]\nscene = "ball"\nset = { view.detail = 8, view.culling = false }'))
    assert status(hand.last_good)[1] == ()
    hand.turn("c x")
    assert status(hand.last_good)[1][0][0].words.split() == ["culling", "·", "depth_test", "off"]


def test_a_lesson_is_worked_by_mouse_asks_before_it_tells_and_outlasts_one_esc():
    hand = Hand(lesson=load_lesson("mistakes"))
    asked = len(hand.painter.page.cards)
    hand.tap("key", "PageDown")
    assert (
        hand.session.index == 0 and len(hand.painter.page.cards) == asked + 1
    )  # answer and fix, less the hint
    hand.tap("key", "PageDown")
    assert (hand.session.index, hand.session.told) == (1, False)
    hand.tap("panel", "steps")
    hand.tap("step", 9)
    hand.turn("Esc")
    assert (hand.session.index, hand.session.wants_to_quit) == (9, False)
    hand.turn("Esc")
    assert hand.session.wants_to_quit


@pytest.mark.parametrize(("key", "later"), [("loop", 11), ("hold", 13)])
def test_a_step_can_loop_or_hold(key, later):
    hand = Hand(lesson=lesson_of(f"[[step]]\ntime = 10\n{key} = 3"))
    hand.turn(seconds=61)
    assert hand.session.time == later


def test_a_step_with_a_broken_shader_shows_no_other_steps_picture_and_mending_it_works():
    shutil.copytree(GLSL, "mine")
    good = Path("mine/phong.frag").read_text()
    Path("mine/phong.frag").write_text(good + "oops")
    hand = Hand(lesson=lesson_of('[[step]]\n[[step]]\nscene = "ball"\nset.view.shaders = "mine"\n[[step]]'))
    for keys in "PageDown", "PageDown", "PageUp":
        picture = hand.turn(keys)
    assert "phong.frag" in hand.session.refusal and not picture[100:400].any()
    hand.turn()
    Path("mine/phong.frag").write_text(good)
    picture = hand.turn()
    assert not hand.session.refusal and picture[300, 400, 2] > 100


def test_factors_are_added_reordered_switched_off_dragged_and_typed(draw):
    hand = Hand(load_scene("ball"))
    hand.turn("X")
    for kind in "translate", "rotate":
        hand.tap("factor", "add", kind)
    hand.tap("number", 0, "rotate")
    hand.turn("9 1 Backspace 0 Enter")
    hand.pull(hand.at("number", 1, "translate", 0), 5 * hand.painter.page.type_size, 0)
    assert product(hand.session.scene)[:3, 3] == pytest.approx((0, 2, 0))
    hand.tap("factor", "lower", 0)
    assert product(hand.session.scene)[:3, 3] == pytest.approx((2, 0, 0))
    hand.tap("factor", "switch", 0)
    assert product(hand.session.scene)[:2] == pytest.approx(np.array([(0, -1, 0, 0), (1, 0, 0, 0)]))
    hand.turn("M")
    assert load_lesson("bookmarks.toml").steps[0].scene().view.factors == hand.session.scene.view.factors


@pytest.mark.parametrize(
    ("factors", "same"),
    [
        ("[{translate=[0.5,0,0]}, {scale=[1,0.5,1]}]", ["Ball.position=[0.5,0,0]", "Ball.scale=[1,0.5,1]"]),
        ("[{scale=[1,0.5,1]}, {translate=[0,1,0]}]", ["Ball.position=[0,0.5,0]", "Ball.scale=[1,0.5,1]"]),
        ("[{scale=[-1,1,1]}]", []),
        ("[{matrix=[[0,1,0],[1,0,0],[0,0,1]]}]", []),
        ("[{matrix=[[-1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,2]]}]", ["Ball.radius=0.5"]),
        # cosh and sinh of one number: a projective map that takes the unit sphere to itself
        ("[{matrix=[[1.25,0,0,0.75],[0,1,0,0],[0,0,1,0],[0.75,0,0,1.25]]}]", []),
        ("[{matrix=[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,-2]]}]", ["Ball.radius=0.5"]),
        ("[{scale=[1,1,0]}]", ["Ball.scale=[1,1,0.001]"]),
    ],
    ids=["TS", "ST", "mirror", "swap", "w", "projective", "negative w", "flat"],
)
def test_factors_give_the_picture_of_the_same_shape_made_without_them(draw, factors, same):
    scene, expected = load_scene("ball", [f"view.factors={factors}"]), draw(load_scene("ball", same))
    assert share_changed(draw(scene), expected) < 0.004
    assert share_changed(render(scene, 0, (320, 240)), expected) < 0.004


def test_a_matrix_of_zeros_draws_nothing_and_a_bad_factor_is_refused(draw):
    zeros = f"view.factors=[{{matrix={[[0] * 4] * 4}}}]"
    assert not draw(load_scene("ball", [zeros])).any()
    assert draw(
        load_scene(
            "ball",
            [zeros, *(f"view.{name}=true" for name in ("sandbox", "ghost", "normals", "axes", "labels"))],
        )
    ).any()
    for bad in "{rotate=1, scale=[1,1,1]}", "{matrix=[[1,2],[3,4]]}", "{rotate=1, axis=[0,0,0]}", "{}":
        with pytest.raises(BadInput):
            load_scene("ball", [f"view.factors=[{bad}]"])


@pytest.mark.parametrize("name", ["Sun", "Saturn", "Moon"])
@pytest.mark.parametrize("flat", ["{scale=[1,1,0]}", "{matrix=[[1,1,0],[1,1,0],[0,0,1]]}", "{scale=[0,0,0]}"])
def test_a_flattened_body_with_every_effect_on_looks_like_a_very_thin_one(draw, name, flat):
    near = [f"view.select={name}", "view.follow=true", "camera.eye=[2,2,6]", "camera.target=[0,0,0]"]
    thin = flat.replace("0", "2e-3") if "scale" in flat else flat.replace("[1,1,0],[0", "[1,1.004,0],[0")
    pictures = [draw(load_scene("planets", [*near, f"view.factors=[{each}]"])) for each in (flat, thin)]
    assert share_changed(*pictures, by=30) < 0.01


@pytest.mark.parametrize("time", [0, 2, 7, 11, 16])
def test_the_sandbox_flies_to_where_nothing_hides_the_body_and_back(time):
    hand = Hand(load_scene("classic"))
    hand.turn(seconds=time)
    hand.turn("X", seconds=1)
    earth, *others = sorted(body_marks(pane := hand.painter.panes[0].pane), key=lambda m: m.name != "Earth")
    assert earth.x == pytest.approx(pane.viewport[0] + pane.viewport[2] / 2) and earth.radius > 50
    for other in (other for other in others if other.depth < earth.depth):
        assert math.dist(other.disc[:2], earth.disc[:2]) > other.radius + 0.9 * earth.radius
    hand.turn("X", seconds=1)
    assert (hand.session.scene.camera, hand.session.time) == (hand.session.home.camera, time)


def test_a_mistyped_number_can_be_mended_and_one_esc_loses_no_matrices():
    hand = Hand(load_scene("sandbox"))
    hand.tap("factor", "add", "scale")
    hand.tap("number", 0, "scale", 0)
    hand.turn("1 / 0 Enter")
    assert "not a number" in hand.session.notice
    hand.turn("Backspace 4 Enter Esc")
    assert hand.session.scene.view.factors[0].scale == (0.25, 1, 1) and not hand.session.wants_to_quit


@pytest.mark.parametrize(
    "factor", ["{scale=[-1,1,1]}", "{matrix=[[-1,0,0,0],[0,1,0,0],[0,0,1,0],[0.2,0,0,1]]}"]
)
def test_the_point_that_the_probe_finds_on_a_mirrored_body_lands_on_its_pixel(painter, factor):
    pane = plan_pane(load_scene("ball", [f"view.factors=[{factor}]", "view.detail=12"]), 0, (0, 0, 400, 300))
    assert report(run_probe(painter.gpu, pane, (220, 130)))["window"][:2] == pytest.approx((220.5, 169.5))


def test_the_probe_finds_a_body_that_a_small_w_has_made_large(painter):
    doubled = "view.factors=[{matrix=[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,0.5]]}]"
    pane = plan_pane(load_scene("ball", [doubled, "camera.eye=[0,0,20]"]), 0, (0, 0, 400, 300))
    found = report(run_probe(painter.gpu, pane, (248, 150)))
    assert found["agree"] and np.linalg.norm(found["world"]) == pytest.approx(2, abs=0.01)


def test_dragging_a_last_row_does_not_keep_a_mesh_for_each_value():
    hand = Hand(load_scene("sandbox"))
    hand.tap("factor", "add", "matrix")
    for ems in range(1, 31):
        hand.pull(hand.at("number", 0, "matrix", 3, 3), hand.painter.page.type_size, 0)
        assert hand.session.scene.view.factors[0].matrix[3][3] == pytest.approx(1 + 0.2 * ems)
    assert len(hand.painter.gpu.models.items) == 1 and len(hand.painter.gpu.arrays.items) <= 24


def test_the_panel_leaves_the_cameras_lens_alone_when_that_is_on_show():
    hand = Hand(load_scene("ball", ["view.frustum=true"]))
    hand.tap("panel", "")
    assert hand.painter.panes[1].pane.lens[1, 1] == pytest.approx(1 / math.tan(math.radians(15)))


def test_the_stepper_leaves_the_sandbox_out(draw):
    for step in 3, 5:
        plain = ["view.stepper=true", f"view.step={step}"]
        with_factors = load_scene("classic", [*plain, "view.factors=[{translate=[2,0,0]}, {scale=[-1,1,1]}]"])
        assert np.array_equal(draw(with_factors), draw(load_scene("classic", plain)))


def by_opengl(corners, samples):
    vertex = "#version 330 core\nin vec2 p; in vec3 c; out vec3 w;\n"
    vertex = vertex.replace("in vec2", "layout(location=0) in vec2").replace(
        "in vec3", "layout(location=1) in vec3"
    )
    vertex += "void main() { w = c; gl_Position = vec4(p / vec2(8, 8) - 1.0, 0, 1); }"
    gl.glUseProgram(
        build_program(
            vertex, "#version 330 core\nin vec3 w; out vec4 o; void main() { o = vec4(w, 1); }"
        ).handle
    )
    plain, fine = Framebuffer((16, 16)), Framebuffer((16, 16), samples)
    gl.glViewport(0, 0, 16, 16)
    gl.glDisable(gl.GL_CULL_FACE)
    gl.glClearColor(0, 0, 0, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
    draw_triangles(
        create_vertex_array([corners, np.identity(3) if samples == 1 else np.ones((3, 3))], [(0, 1, 2)])
    )
    fine.copy_to(plain.handle)
    return read_pixels(0, 0, 16, 10)[::-1].astype(int)


def test_the_magnifiers_coverage_fill_rule_weights_and_samples_are_opengls():
    dice = np.random.default_rng(13)
    level = [[(1.5, 2.5), (9.5, 2.5), (1.5, 8.5)], [(9.5, 8.5), (9.5, 2.5), (1.5, 8.5)]]
    for corners in np.array([*level, *(dice.integers(0, (33, 21), (30, 3, 2)) / 2)]):
        centres = magnified.sample_points(magnified.ONE)
        inside, drawn = magnified.covers(corners, centres)[..., 0], by_opengl(corners, 1)
        assert np.array_equal(inside, drawn.any(axis=2))
        assert (
            np.abs(255 * magnified.weights_at(corners, centres)[inside][:, 0] - drawn[inside]).max(initial=0)
            <= 1
        )
        shares = magnified.covers(corners, magnified.sample_points(magnified.FOUR)).mean(axis=2)
        assert np.abs(255 * shares - by_opengl(corners, 4)[..., 0]).max() <= 1


def test_the_corrected_floors_middle_line_is_four_fifths_of_the_way_up():
    """Half way along, w is 2.5, so the far edge has a weight of 0.5 * 4 / 2.5 on the screen."""
    column = magnified.floor((1000, 1000), corrected=True)[41:939, 510]
    assert np.flatnonzero(np.diff(column))[3] == pytest.approx(900 * 0.8, abs=4)


def test_a_corner_of_the_magnified_triangle_can_be_dragged():
    hand = Hand(load_scene("ball", ["view.magnifier=weights"]))
    (grid,) = hand.painter.page.spots
    unit = grid.width / 17.4
    hand.pull(Click(grid.left + (0.7 + 1.25) * unit, grid.bottom + (0.7 + 2) * unit), 2 * unit, unit)
    assert hand.session.scene.view.corners[0] == (3.25, 3)


def test_edges_lie_over_the_surface_and_leave_the_rest_as_it_was(draw):
    plain, edged = (
        draw(load_scene("ball", ["view.detail=8", f"view.edges={on}"])) for on in ("false", "true")
    )
    assert 0.01 < share_changed(plain, edged) < 0.1 and (edged >= plain).all()


def test_all_the_planets_are_in_a_picture_of_4_by_3():
    def places(width):
        marks = body_marks(plan_pane(load_scene("planets"), 0, (0, 0, width, 900)))
        return {mark.name: round(mark.x / width, 3) for mark in marks}

    assert places(1200) == places(1600) and {"Jupiter", "Saturn"} <= places(1200).keys()


def test_a_step_that_shows_the_keys_has_them_on_its_slide():
    lesson_of('[[step]]\nscene = "ball"\nset.view.keys = true')
    assert_ran(solar("lesson", "lesson.toml", "--export", "out", cwd=Path.cwd()))
    slide = pixels("out/lesson-01.png")
    assert (slide == (22, 27, 38)).all(axis=2).mean() > 0.2  # the card's paper


@pytest.mark.parametrize("number", range(17))
def test_the_two_halves_of_a_mistake_still_differ_after_a_minute(painter, number):
    lesson = load_lesson("mistakes")
    session = Session(lesson.steps[number].scene(), lesson.steps[number].time, lesson, number)
    for seconds in 23, 37:
        session.advance(seconds)
        bare = screen_of(changed(session.scene, {"view.overlay": False}), session.time)
        assert share_changed(*np.hsplit(painter.picture(bare, (320, 120), 1), 2)) > 0.005


def test_no_caption_names_a_key():
    assert not [
        path
        for path in LESSONS.iterdir()
        if re.search(r"(?i)\bpress\b|click|drag", path.read_text(encoding="utf-8"))
    ]


def test_a_pdf_has_a_page_for_each_question_and_answer_and_can_show_a_diagram():
    if not shutil.which("pdfinfo"):
        pytest.skip("needs Poppler: apt install poppler-utils")
    shutil.copy(ROOT / "docs/figures/nlvr.svg", "a.svg")
    hand = Hand(
        lesson=lesson_of('[[step]]\npicture = "a.svg"\n[[step]]\ncaption = "Why?"\nanswer = "Because."')
    )
    assert (hand.turn() == (246, 248, 251)).all(axis=2).mean() > 0.4  # the diagram's paper
    assert_ran(solar("lesson", "lesson.toml", "--export", "slides.pdf", cwd=Path.cwd()))
    assert re.search(r"Pages: +3\n", subprocess.check_output(["pdfinfo", "slides.pdf"], text=True))
    assert_refused(solar("lesson", "lesson.toml", "--export", "slides.pdf", cwd=Path.cwd()), "exists")
    assert_refused(solar("lesson", "raster", "--step", "99"), "has 8")
