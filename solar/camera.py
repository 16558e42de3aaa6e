"""The camera: where we look from, and how keys and the mouse move it.

In: a camera and one frame's motion. Out: the next camera, and its view matrix. Chapters 6 and 11.
"""

import math
from dataclasses import dataclass

import numpy as np

from solar.transforms import Matrix, Triple, X, Y, look_at, rotate

STEEPEST = math.radians(89.9)  # past the pole, the picture would flip
FARTHEST = 1e14


@dataclass(frozen=True)
class Camera:
    eye: Triple
    target: Triple = (0, 0, 0)
    fov_y: float = math.radians(45)


@dataclass
class Motion:
    """How far to move in one frame. Lengths count in distances from eye to target, to suit any scene."""

    right: float = 0
    up: float = 0
    forward: float = 0
    pan: float = 0  # turn the head to the right
    tilt: float = 0  # look up
    orbit_right: float = 0  # carry the eye round the target
    orbit_up: float = 0
    zoom: float = 0  # each 1 brings the eye e times closer to the target


def bearing(camera: Camera) -> tuple[float, float, float]:
    """The eye seen from the target: its azimuth from +Z, its elevation and its distance."""
    x, y, z = np.subtract(camera.eye, camera.target)
    return math.atan2(x, z), math.atan2(y, math.hypot(x, z)), math.hypot(x, y, z)


def axes(azimuth: float, elevation: float) -> Matrix:
    """The camera's right, up and backward directions in the world, one to a row."""
    return (rotate(azimuth, Y) @ rotate(-elevation, X))[:3, :3].T


def view_matrix(camera: Camera) -> Matrix:
    """view_from_world. The camera's own up is used, because north is no help straight above a pole."""
    azimuth, elevation, _ = bearing(camera)
    return look_at(camera.eye, camera.target, up=axes(azimuth, elevation)[1])


def move(camera: Camera, motion: Motion) -> Camera:
    if motion == Motion():
        return camera
    azimuth, elevation, distance = bearing(camera)

    # Walking carries the eye and the target along together.
    right, _, backward = axes(azimuth, elevation)
    step = motion.right * right + motion.up * np.array(Y) - motion.forward * backward
    eye = np.clip(camera.eye + distance * step, -FARTHEST, FARTHEST)

    # Panning and tilting keep the eye and swing the target.
    azimuth -= motion.pan
    elevation = np.clip(elevation - motion.tilt, -STEEPEST, STEEPEST)
    target = eye - distance * axes(azimuth, elevation)[2]

    # Orbiting and zooming keep the target and swing the eye, never so close that the two round to one.
    azimuth += motion.orbit_right
    elevation = np.clip(elevation + motion.orbit_up, -STEEPEST, STEEPEST)
    closest = 1e-9 * (1 + np.linalg.norm(target))
    distance = np.clip(distance * math.exp(-motion.zoom), closest, FARTHEST)
    eye = target + distance * axes(azimuth, elevation)[2]
    return Camera(tuple(eye.tolist()), tuple(target.tolist()), camera.fov_y)
