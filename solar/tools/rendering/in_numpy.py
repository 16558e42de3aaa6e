"""A pane drawn by the numpy pipeline: a whole picture, or one pixel. Nothing here imports OpenGL."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from solar.bodies import Body, Name
from solar.files.images import Pixels, read_map
from solar.files.scenes import Scene
from solar.files.shapes import make_mesh
from solar.mesh import Mesh
from solar.software.fragment import to_bytes
from solar.software.pipeline import Fragments, State, run
from solar.software.raster import Region

from .planning.meshes import MeshKey, in_form, mesh_key, with_parts
from .planning.pane import Pane, plan_pane
from .planning.sandbox import mirrored_body


def render(scene: Scene, time: float, size: tuple[int, int]) -> Pixels:
    picture = np.empty((size[1], size[0], 3), dtype=np.uint8)
    pane = plan_pane(scene, time, (0, 0, *size))
    picture[:] = to_bytes(np.array(pane.frame.background))
    state = state_of(scene, mesh_of, levels_of)
    for batch in fragments(pane, state, pane.viewport):
        x, y = batch.pixel.T
        picture[y, x] = to_bytes(np.sum([*batch.terms.values()], axis=0))
    return picture[::-1]


def fragments(pane: Pane, state: State, region: Region) -> Iterator[Fragments]:
    for frame in pane.slices:
        yield from run(with_parts(frame, pane.scene.view), state, pane.viewport[2:], region)


def state_of(
    scene: Scene, mesh_of: Callable[[MeshKey], Mesh], levels_of: Callable[[Name], list[Pixels]]
) -> State:
    view = scene.view
    mirrored = mirrored_body(scene)

    def body_mesh(body: Body) -> Mesh:
        mesh = mesh_of(mesh_key(view, body.mesh))
        return replace(mesh, indices=mesh.indices[:, [1, 0, 2]]) if body.name == mirrored else mesh

    switches = view.culling, view.depth_test, view.shading, view.filter, scene.is_orthographic
    return State(body_mesh, levels_of, *switches)


@lru_cache(maxsize=6)
def mesh_of(key: MeshKey) -> Mesh:
    return in_form(make_mesh(key.plain.name, key.detail), key)


@lru_cache(maxsize=6)
def levels_of(name: Name) -> list[Pixels]:
    """A map's mipmap levels, down to one texel. Each has its bottom row first."""
    levels = [read_map(name, 16384)[::-1]]
    image = Image.fromarray(levels[0])
    while image.size != (1, 1):
        # As in glGenerateMipmap, each new texel is one bilinear look-up in the level before.
        size = max(1, image.width // 2), max(1, image.height // 2)
        image = image.transform(size, Image.Transform.EXTENT, (0, 0, *image.size), Image.Resampling.BILINEAR)
        levels.append(np.asarray(image))
    return levels
