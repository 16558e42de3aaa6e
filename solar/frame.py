"""All that is worked out before OpenGL is asked to draw.

In: bodies, a light, a camera and a time. Out: one frame's matrices, and the light in view space.
The picture depends on nothing else. Chapter 11.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from solar.bodies import Body, Light, Name, build_graph
from solar.camera import Camera, view_matrix
from solar.graph import Placement, walk
from solar.transforms import Matrix, Triple, Vector, perspective

Models = dict[Name, list[Body]]  # each coloured model's parts: a mesh, a material and a texture each


@dataclass(frozen=True)
class Frame:
    placements: list[Placement]
    view_from_world: Matrix
    clip_from_view: Matrix
    light: Light
    light_view: Vector  # where the light is, in view space
    time: float
    background: Triple | None


def plan_frame(bodies: list[Body], light: Light, camera: Camera, time: float, aspect: float) -> Frame:
    view_from_world = view_matrix(camera)
    clip_from_view = perspective(camera.fov_y, aspect, camera.near, camera.far)
    placements = list(walk(build_graph(bodies, time), np.identity(4), view_from_world))
    light_view = view_from_world @ light_in_world(light, placements)
    return Frame(placements, view_from_world, clip_from_view, light, light_view[:3], time, camera.background)


def light_in_world(light: Light, placements: list[Placement]) -> Vector:
    """The light's position as (x, y, z, 1)."""
    if not isinstance(light.position, str):
        return np.array([*light.position, 1.0])
    for placement in placements:
        if placement.body.name == light.position:
            return placement.world_from_model[:, 3]
    raise ValueError(f'the light is in "{light.position}", but no body has that name')


def in_parts(placements: list[Placement], models: Models) -> Iterator[Placement]:
    """A draw has one material, so a model takes one for each part, unless its body has its own."""
    for placement in placements:
        body = placement.body
        if body.mesh in models and not body.has_own_material:
            for part in models[body.mesh]:
                painted = replace(body, mesh=part.mesh, material=part.material, texture=part.texture)
                yield replace(placement, body=painted)
        else:
            yield placement
