"""The journey of a vertex, one matrix at a time: from the mesh to the NDC cube.

`view.step` counts the factors applied so far. Between two whole numbers, the next is partly applied.
"""

import numpy as np

from solar.bodies import angle_at, orbit_offset
from solar.camera import bearing
from solar.tools.rendering.planning.lookup import placement_of, subject, world_camera
from solar.tools.rendering.planning.pane import Pane
from solar.transforms import Matrix, X, Y, Z, rotate, scale, translate

WORLD, VIEW, CLIP, NDC = 5, 6, 7, 8
FLIP_Z = scale((1, 1, -1))  # clip space is left-handed; drawing its z away from the eye avoids a mirror image
FACTORS = [
    ("I", "the mesh, as it is in the buffer"),
    ("S", "scale to the body's size"),
    ("Ry", "spin about its axis"),
    ("Rz", "tilt the axis"),
    ("T", "move out to its place on the orbit"),
    ("Tp", "move with its parent"),
    ("V", "move the world until the eye is at the origin, looking down −z"),
    ("P", "project: x, y and z are scaled, and w takes the distance"),
    ("÷w", "divide by w: the frustum becomes the cube from −1 to 1"),
]


def share(step: float, factor: int) -> float:
    """How much of a factor has been applied, from 0 to 1."""
    return min(max(step - (factor - 1), 0), 1)


def model_factors(pane: Pane, step: float) -> list[Matrix]:
    """Factors 0 to 5, each as far as it has been applied."""
    body, time = subject(pane.scene), pane.time
    offset = body.position + orbit_offset(body.orbit, time)
    parent = placement_of(pane.frame, body.name).world_from_model[:3, 3] - offset
    return [
        np.identity(4),
        scale(np.power(body.radii, share(step, 1))),
        rotate(share(step, 2) * angle_at(time, body.spin), Y),
        rotate(share(step, 3) * body.spin.tilt, Z),
        translate(share(step, 4) * offset),
        translate(share(step, 5) * parent),
    ]


def model_matrix(pane: Pane, step: float) -> Matrix:
    return np.asarray(np.linalg.multi_dot(model_factors(pane, step)[::-1]))


def shown_from_view(pane: Pane, step: float) -> Matrix:
    """Carries view space to the space on show, from the world (step 5) to NDC (step 8)."""
    if step <= VIEW:
        # The camera's pose, less and less of it: at the end it is the identity.
        camera, rest = world_camera(pane.scene, pane.time), 1 - share(step, VIEW)
        azimuth, elevation, _ = bearing(camera)
        turn = rotate(rest * azimuth, Y) @ rotate(-rest * elevation, X)
        return translate(np.multiply(rest, camera.eye)) @ turn

    # First the rows of P that make x, y and z; then its last row, which makes the GPU divide.
    matrix = np.identity(4)
    matrix[:3] += share(step, CLIP) * ((FLIP_Z @ pane.lens)[:3] - matrix[:3])
    dividing = share(step, NDC)
    dividing /= dividing + (1 - dividing) * max(pane.frame.far * -pane.lens[3, 2], 1)  # at an even pace
    matrix[3] += dividing * (pane.lens[3] - matrix[3])
    return matrix
