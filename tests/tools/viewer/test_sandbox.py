"""The matrix sandbox."""

import math

import numpy as np
import pytest

from solar.files.errors import BadInput
from solar.files.scenes import load_scene
from solar.tools.rendering.in_numpy import render
from solar.tools.rendering.planning.labels import body_labels
from solar.tools.rendering.planning.pane import plan_pane
from solar.tools.rendering.planning.sandbox import product
from solar.tools.viewer.explain.probe import report, run_probe
from solar.tools.viewer.lessons.lesson import load_lesson
from solar.tools.viewer.text.buttons import EditFactors, EditNumber
from tests.helpers import share_changed
from tests.viewers import MouseUser


@pytest.fixture(autouse=True)
def in_an_empty_folder(painter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_factors_are_added_reordered_switched_off_dragged_and_typed(draw):
    user = MouseUser(load_scene("ball"))
    user.turn("X")
    for kind in "translate", "rotate":
        user.tap(EditFactors("add", kind))
    user.tap(EditNumber((0, "rotate")))
    user.turn("9 1 Backspace 0 Enter")
    user.pull(user.at(EditNumber((1, "translate", 0))), 5 * user.painter.page.font_size, 0)
    assert product(user.session.scene)[:3, 3] == pytest.approx((0, 2, 0))
    user.tap(EditFactors("lower", 0))
    assert product(user.session.scene)[:3, 3] == pytest.approx((2, 0, 0))
    user.tap(EditFactors("switch", 0))
    assert product(user.session.scene)[:2] == pytest.approx(np.array([(0, -1, 0, 0), (1, 0, 0, 0)]))
    user.turn("M")
    assert load_lesson("bookmarks.toml").steps[0].scene().view.factors == user.session.scene.view.factors


@pytest.mark.parametrize(
    "settings",
    [
        ["view.probe=[0.5,0.5]"],
        ["view.probe=[0.5,0.5]", "view.vectors=true"],
        ["view.magnifier=coverage"],
    ],
)
def test_the_sandbox_takes_the_place_of_the_tool_that_was_open(settings):
    user = MouseUser(load_scene("ball", settings))
    user.turn("X")
    assert EditFactors("add", "translate") in user.buttons()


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
    user = MouseUser(load_scene("classic"))
    user.turn(seconds=time)
    user.turn("X", seconds=1)
    earth, *others = sorted(body_labels(pane := user.painter.panes[0].pane), key=lambda m: m.name != "Earth")
    assert earth.x == pytest.approx(pane.viewport[0] + pane.viewport[2] / 2) and earth.radius > 50
    for other in (other for other in others if other.depth < earth.depth):
        assert math.dist(other.disc[:2], earth.disc[:2]) > other.radius + 0.9 * earth.radius
    user.turn("X", seconds=1)
    assert (user.session.scene.camera, user.session.time) == (
        user.session.initial_scene.camera,
        time,
    )


def test_a_mistyped_number_can_be_fixed_and_one_esc_loses_no_matrices():
    user = MouseUser(load_scene("sandbox"))
    user.tap(EditFactors("add", "scale"))
    user.tap(EditNumber((0, "scale", 0)))
    user.turn("1 / 0 Enter")
    assert "not a number" in user.session.notice
    user.turn("Backspace 4 Enter Esc")
    assert user.session.scene.view.factors[0].scale == (0.25, 1, 1) and not user.session.wants_to_quit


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
    user = MouseUser(load_scene("sandbox", ["Ship.mesh=ship"]))  # which is in one part
    user.tap(EditFactors("add", "matrix"))
    for ems in range(1, 31):
        user.pull(user.at(EditNumber((0, "matrix", 3, 3))), user.painter.page.font_size, 0)
        assert user.session.scene.view.factors[0].matrix[3][3] == pytest.approx(1 + 0.2 * ems)
    assert len(user.painter.gpu.models.items) == 1 and len(user.painter.gpu.arrays.items) <= 24


def test_the_stepper_leaves_the_sandbox_out(draw):
    for step in 3, 5:
        plain = ["view.stepper=true", f"view.step={step}"]
        with_factors = load_scene("classic", [*plain, "view.factors=[{translate=[2,0,0]}, {scale=[-1,1,1]}]"])
        assert np.array_equal(draw(with_factors), draw(load_scene("classic", plain)))
