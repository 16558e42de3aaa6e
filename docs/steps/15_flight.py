"""Step 15: a ship flies a Bézier path, and turns by slerp. Tab hands it to you, to steer with I J K L."""

import math

import glfw
import numpy as np

from solar.bodies import Body, Light, Material, Spin
from solar.camera import Camera, move
from solar.main import draw, set_up
from solar.transforms import Matrix, Triple, Vector, X, Y, Z, rotate
from solar.window import Window

# Four stops, and the handle by which the path leaves each. It arrives by the same handle, reversed.
STOPS = np.array([(0, 0, 3), (4, 1, 0), (0, 1.5, -3), (-4, -0.5, 0)])
HANDLES = np.array([(2.2, 0.3, 0), (0, 0.3, -1.7), (-2.2, -0.3, 0), (0, -0.3, 1.7)])
BANKS = [0.2, 0.9, 0.2, 0.9]  # how far the ship leans into the turn at each stop
SECONDS = 3  # from stop to stop


def bezier(a: Vector, b: Vector, c: Vector, d: Vector, t: float) -> Vector:
    """From a to d as t goes from 0 to 1, pulled towards b and c."""
    s = 1 - t
    return s**3 * a + 3 * s**2 * t * b + 3 * s * t**2 * c + t**3 * d


def quaternion(angle: float, axis: Triple) -> Vector:
    """(w, x, y, z) for a turn about an axis of length 1."""
    return np.array([math.cos(angle / 2), *np.multiply(math.sin(angle / 2), axis)])


def product(p: Vector, q: Vector) -> Vector:
    """The turn q, and then the turn p."""
    w = p[0] * q[0] - p[1:] @ q[1:]
    xyz = p[0] * q[1:] + q[0] * p[1:] + np.cross(p[1:], q[1:])
    return np.array([w, *xyz])


def slerp(p: Vector, q: Vector, t: float) -> Vector:
    """Part of the way from one attitude to another, about one axis and at an even rate."""
    if p @ q < 0:
        q = -q  # the same attitude, reached the short way round
    angle = math.acos(min(float(p @ q), 1))
    if angle < 1e-6:
        return p
    return (math.sin((1 - t) * angle) * p + math.sin(t * angle) * q) / math.sin(angle)


def as_matrix(q: Vector) -> Matrix:
    sine = math.hypot(*q[1:])
    return rotate(2 * math.atan2(sine, q[0]), q[1:]) if sine > 0 else np.identity(4)


def attitude_at(stop: int) -> Vector:
    """The nose, which is on -Z, along the handle: first lean, then climb, then head."""
    x, y, z = HANDLES[stop]
    heading = quaternion(math.atan2(-x, -z), Y)
    climb = quaternion(math.atan2(y, math.hypot(x, z)), X)
    return product(heading, product(climb, quaternion(BANKS[stop], Z)))


def on_path(time: float) -> tuple[Vector, Vector]:
    """The ship's position and attitude."""
    legs, t = divmod(time / SECONDS, 1)
    here = int(legs) % len(STOPS)
    there = (here + 1) % len(STOPS)
    start, end = STOPS[here], STOPS[there]
    position = bezier(start, start + HANDLES[here], end - HANDLES[there], end, t)
    return position, slerp(attitude_at(here), attitude_at(there), t)


def main() -> None:
    ship = Body("Ship", mesh="ship", radius=0.8, texture="ship.png", material=Material(diffuse=0.8))
    bodies = [ship, Body("Mars", texture="mars.jpg", spin=Spin(30), material=Material(specular=0))]
    for number, time in enumerate(np.arange(0, SECONDS * len(STOPS), 0.2)):
        bead = Body(f"Bead {number}", mesh="cube", radius=0.025, position=on_path(time)[0], emissive=True)
        bodies.append(bead)
    light = Light((20, 30, 30), ambient=0.25)
    camera = Camera(eye=(0, 5, 9), target=(0, 0.2, 0), fov_y=0.7)

    with Window("15. Flight: Tab takes the controls, and I J K L steer") as window:
        assets = set_up(bodies)
        position, attitude = on_path(0)
        steering = False
        while window.is_open():
            user = window.poll()
            camera = move(camera, user.motion)
            if glfw.KEY_TAB in user.keys:
                steering = not steering

            if steering:  # a turn on the right of the product is about the ship's own axes
                yaw = quaternion(1.5 * user.seconds * window.axis(glfw.KEY_J, glfw.KEY_L), Y)
                pitch = quaternion(1.5 * user.seconds * window.axis(glfw.KEY_K, glfw.KEY_I), X)
                attitude = product(attitude, product(yaw, pitch))
                position = position + as_matrix(attitude)[:3, :3] @ (0, 0, -user.seconds)
            else:
                position, attitude = on_path(glfw.get_time())

            ship.position = position
            ship.rotation = as_matrix(attitude)
            draw(assets, bodies, light, camera, glfw.get_time(), (0, 0, *user.size))
            window.swap()


if __name__ == "__main__":
    main()
