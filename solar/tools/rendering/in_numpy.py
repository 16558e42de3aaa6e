"""A pane drawn by the numpy pipeline: a whole picture, or one pixel. Nothing here imports OpenGL."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from solar.bodies import Body
from solar.files.images import Pixels
from solar.files.scenes import Scene
from solar.mesh import Mesh
from solar.software.fragment import to_bytes
from solar.software.pipeline import Fragments, State, run
from solar.tools.rendering.mipmaps import read_levels
from solar.tools.rendering.planning.meshes import mesh_kind, mesh_of
from solar.tools.rendering.planning.pane import BACKGROUNDS, Pane, plan_pane
from solar.tools.rendering.planning.sandbox import mirrored


@lru_cache(maxsize=6)
def levels_of(path: Path | None) -> list[Pixels]:
    return [level[::-1] for level in read_levels(path, 16384)]


def state_of(scene: Scene) -> State:
    view, parallel = scene.view, scene.file.camera.projection == "orthographic"
    switches = view.culling, view.depth_test, view.shading, view.filter, parallel
    mirror = mirrored(scene)

    def mesh(body: Body) -> Mesh:
        found = mesh_of(mesh_kind(view, body))
        return replace(found, indices=found.indices[:, [1, 0, 2]]) if body.name == mirror else found

    return State(mesh, levels_of, *switches)


def render(scene: Scene, time: float, size: tuple[int, int]) -> Pixels:
    picture = np.empty((size[1], size[0], 3), dtype=np.uint8)
    picture[:] = to_bytes(np.array(BACKGROUNDS[scene.view.theme]))
    for batch in run(plan_pane(scene, time, (0, 0, *size)).frame, state_of(scene), size, (0, 0, *size)):
        x, y = batch.pixel.T
        picture[y, x] = to_bytes(np.sum([*batch.terms.values()], axis=0))
    return picture[::-1]


def fragment_at(pane: Pane, x: int, y: int) -> Fragments | None:
    """The last that is written at a pixel of the pane."""
    batches = list(run(pane.frame, state_of(pane.scene), pane.viewport[2:], (x, y, x + 1, y + 1)))
    return batches[-1] if batches else None
