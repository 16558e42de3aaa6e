"""What each switch does to the picture."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.files.scenes import load_scene
from solar.tools.rendering.planning import stepper
from solar.tools.rendering.planning.labels import body_labels
from solar.tools.rendering.planning.pane import plan_pane
from tests.helpers import share_changed

ON_Z = "camera.eye=[0,0,5]"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (["view.show=normals"], (128, 128, 255)),
        (["view.show=uv"], (64, 128, 0)),
        (["view.show=depth", "camera.near=2", "camera.far=6"], (102, 102, 102)),  # 1 - 0.8 * 0.75
        (["view.show=winding"], (51, 128, 255)),
        (["view.show=winding", "camera.near=4.5", "view.culling=false"], (255, 140, 26)),
        (["view.show=winding", "camera.near=4.5"], (0, 0, 0)),
        (["camera.far=3.9", "view.theme=light"], (255, 255, 255)),
    ],
)
def test_the_middle_of_a_ball_seen_from_z(draw, settings, expected):
    assert_allclose(draw(load_scene("ball", [ON_Z, *settings]), size=(101, 101))[50, 50], expected, atol=1)


def test_with_no_depth_test_the_last_body_wins(draw):
    behind = [ON_Z, "camera.target=[0,0,0]", "Earth.orbit.phase=90"]
    assert draw(load_scene("minimal", behind))[120, 160].tolist() == [255, 204, 51]
    assert draw(load_scene("minimal", [*behind, "view.depth_test=false"]))[120, 160, 2] > 200


def test_a_wireframe_is_open_between_its_edges(draw):
    picture = draw(load_scene("ball", [ON_Z, "view.detail=4", "view.wireframe=true"]), size=(201, 201))
    assert picture[100, 130].min() > 90
    assert not picture[80, 120].any()


def test_filters_differ_as_they_should(draw, tmp_path):
    from PIL import Image

    Image.fromarray(np.uint8(np.indices((256, 512)).sum(axis=0) % 2 * 255)).save(tmp_path / "checks.png")
    plain = [
        f"Ball.texture={(tmp_path / 'checks.png').as_posix()}",
        "Ball.emissive=true",
        "Ball.material.diffuse=1",
    ]

    def middle(*settings):
        return draw(load_scene("ball", [*plain, *settings]), size=(64, 64))[24:40, 24:40, 0]

    assert set(middle("view.filter=nearest").ravel()) == {0, 255}
    assert len(set(middle("view.filter=linear").ravel())) > 30
    assert np.abs(middle("view.filter=mipmap") - 127.5).max() < 3
    assert (middle("view.textures=false") == 255).all()


def test_orbit_lines_are_thick_and_on_the_orbit(draw):
    above = [
        "camera.eye=[0,20,0]",
        "camera.target=[0,0,0]",
        "camera.projection=orthographic",
        "camera.fov=53.13",
    ]
    row = draw(load_scene("classic", above), 9, (720, 720))[360, 540:, 2]  # 36 pixels to a unit
    assert row.sum() / row.max() > 2
    assert np.average(np.arange(540, 720) + 0.5, weights=row) == pytest.approx(360 + 6 * 36, abs=1)


@pytest.mark.parametrize("time", [0, 3, 11])
def test_a_followed_body_stays_in_the_middle(draw, time):
    follow = ["view.select=Moon", "view.follow=true", "camera.eye=[0,2,0]", "camera.target=[0,0,0]"]
    scene = load_scene("minimal", [*follow, "Moon.emissive=true", "Moon.material.diffuse=[0,1,0]"])
    rows, columns = np.nonzero((draw(scene, time) == (0, 255, 0)).all(axis=2))
    assert_allclose([rows.mean(), columns.mean()], [119.5, 159.5], atol=0.3)


def test_the_steppers_factors_multiply_to_the_model_matrix_and_end_in_ndc():
    scene = load_scene(
        "classic", ["view.select=Moon", "Moon.spin.tilt=30", "Moon.scale=[1,2,3]", "view.stepper=true"]
    )
    pane = plan_pane(scene, 3, (0, 0, 3, 2))
    moon = pane.frame.placements[2]
    assert_allclose(stepper.model_matrix(pane, 0), np.identity(4))
    assert_allclose(stepper.model_matrix(pane, 1), np.diag([0.28, 0.56, 0.84, 1]))
    assert_allclose(stepper.model_matrix(pane, 5), moon.world_from_model, atol=1e-12)

    shown = {step: stepper.shown_from_view(pane, step) @ moon.view_from_model[:, 3] for step in (5, 6, 7, 8)}
    clip = moon.clip_from_model(pane.camera_projection)[:, 3] * (1, 1, -1, 1)  # z is drawn away from the eye
    assert_allclose(shown[5], moon.world_from_model[:, 3], atol=1e-12)
    assert_allclose(shown[6], moon.view_from_model[:, 3], atol=1e-12)
    assert_allclose(shown[7], (*clip[:3], 1), atol=1e-12)
    assert_allclose(shown[8], clip, atol=1e-12)


@pytest.mark.parametrize("up", ["[1,0.2,0]", "[0,-1,0]"])
def test_the_steppers_world_is_the_world_however_the_camera_leans(up):
    pane = plan_pane(load_scene("classic", [f"camera.up={up}", "view.stepper=true"]), 3, (0, 0, 3, 2))
    assert_allclose(stepper.shown_from_view(pane, 5) @ pane.frame.view_from_world, np.identity(4), atol=1e-12)


def test_the_stepper_moves_smoothly_through_its_last_steps(draw):
    for step in 6, 7, 8:
        pictures = [
            draw(load_scene("minimal", ["view.stepper=true", "view.overlay=false", f"view.step={at}"]))
            for at in (step - 0.5, step - 1e-4, step)
        ]
        assert (
            share_changed(pictures[1], pictures[2], by=40) < 0.002 < share_changed(pictures[0], pictures[2])
        )


def test_edges_lie_over_the_surface_and_leave_the_rest_as_it_was(draw):
    plain, edged = (
        draw(load_scene("ball", ["view.detail=8", f"view.edges={on}"])) for on in ("false", "true")
    )
    assert 0.01 < share_changed(plain, edged) < 0.1 and (edged >= plain).all()


def test_all_the_planets_are_in_a_picture_of_4_by_3():
    def places(width):
        marks = body_labels(plan_pane(load_scene("planets"), 0, (0, 0, width, 900)))
        return {mark.name: round(mark.x / width, 3) for mark in marks}

    assert places(1200) == places(1600) and {"Jupiter", "Saturn"} <= places(1200).keys()
