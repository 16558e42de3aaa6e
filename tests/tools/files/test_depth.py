"""The planes that are fitted round a scene file's bodies."""

from itertools import pairwise

import numpy as np
import pytest

from solar.camera import Camera
from solar.files.depth import fitted_cameras
from solar.files.scenes import load_scene
from solar.files.shapes import SHAPES, make_mesh
from solar.frame import plan_frame
from solar.tools.rendering.planning.pane import plan_pane


def fitted(scene, camera, time=0):
    frame = plan_frame(scene.bodies, scene.light, camera, time, 2)
    return frame, fitted_cameras(camera, frame, 24, 2)


@pytest.mark.parametrize("mesh", SHAPES)
def test_the_planes_never_cut_a_body_that_is_in_view(mesh):
    random = np.random.default_rng(2)
    scene = load_scene("classic", ["Earth.scale=[2,0.3,1]"])
    for body in scene.bodies:
        body.mesh = mesh
    shape = make_mesh(mesh, 24)
    weights = np.vstack([np.identity(3), random.dirichlet((1, 1, 1), 20)])
    points = np.insert((weights @ shape.positions[shape.indices]).reshape(-1, 3), 3, 1, axis=1)
    for _ in range(100):
        camera = Camera(random.normal(0, 1.5, 3), random.normal(0, 2, 3), random.uniform(0.3, 2.5))
        frame, cameras = fitted(scene, camera, random.uniform(0, 50))
        for placement in frame.placements:
            x, y, _, distance = placement.clip_from_model(frame.clip_from_view) @ points.T
            in_view = distance[(abs(x) < distance) & (abs(y) < distance)]
            assert ((cameras[-1].near < in_view) & (in_view < cameras[0].far)).all()


@pytest.mark.parametrize(
    ("mesh", "eye"),
    [("ship", [0.3, 0.5, 0.2]), ("cube", [0, 0, 1.05]), ("torus", [0, 0, 0.01]), ("sphere", [0, 0.2, 0])],
)
def test_an_eye_near_a_mesh_or_inside_it_does_not_make_a_scene_deep(mesh, eye):
    scene = load_scene("classic", [f"Sun.mesh={mesh}", f"camera.eye={eye}", "camera.target=[6,0,0]"])
    assert len(fitted(scene, scene.camera)[1]) == len(plan_pane(scene, 0, (0, 0, 16, 9)).slices) == 1


def test_a_scene_that_really_is_deep_is_sliced_with_no_gap_and_cleared_once():
    scene = load_scene("classic", ["Mars.orbit.radius=1e9"])
    farther, *_, nearest = cameras = fitted(scene, scene.camera)[1]
    assert farther.far > 1e9 and nearest.near < 16
    assert all(first.near < second.far for first, second in pairwise(cameras))
    assert [camera.background for camera in cameras] == [(0, 0, 0)] + [None] * (len(cameras) - 1)
