"""Finding a scene's bodies, and its camera, at a given time."""

import numpy as np

from solar.bodies import Body, build_graph
from solar.camera import Camera
from solar.files.scenes import Scene
from solar.frame import Frame
from solar.graph import Placement, walk
from solar.transforms import Matrix, Vector


def subject(scene: Scene) -> Body:
    """The body that is talked about: the selected one, or else the first that is lit."""
    return max(scene.bodies, key=lambda body: (body.name == scene.view.select, not body.emissive))


def lineage(scene: Scene, name: str | None) -> list[Body]:
    """A body, its parent, its parent's parent and so on."""
    by_name = {body.name: body for body in scene.bodies}
    line = []
    while name is not None:
        line.append(by_name[name])
        name = by_name[name].parent
    return line


def placement_of(frame: Frame, name: str) -> Placement:
    return next(placement for placement in frame.placements if placement.body.name == name)


def model_matrix(scene: Scene, name: str, time: float) -> Matrix:
    *_, last = walk(build_graph(lineage(scene, name), time), np.identity(4), np.identity(4))
    return last.world_from_model


def world_camera(scene: Scene, time: float) -> Camera:
    return shifted(scene.camera, anchor(scene, time)) if scene.view.follow else scene.camera


def anchor(scene: Scene, time: float) -> Vector:
    """Where the camera's eye and target count from: the origin, or the body that it follows."""
    if not (scene.view.follow and scene.view.select):
        return np.zeros(3)
    return model_matrix(scene, scene.view.select, time)[:3, 3]


def shifted(camera: Camera, offset: Vector) -> Camera:
    eye, target = np.add([camera.eye, camera.target], offset).tolist()
    return Camera(tuple(eye), tuple(target), camera.fov_y)
