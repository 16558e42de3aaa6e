import math

import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def gun_on_ship(text):
    numbers = numbers_in(text)
    ship, degrees, gun = numbers[:3], numbers[4], numbers[6:9]
    return ship[0] + glm.rotateY(glm.dvec3(gun), math.radians(degrees)).x


def ship_after_one_frame(text):
    """Ease in many tiny steps, each of which closes the fraction k dt of the gap."""
    start, *entries, speed, wanted, k, seconds, _ = numbers_in(text)
    steps = 10**7
    speed = wanted - (wanted - speed) * (1 - k * seconds / steps) ** steps
    nose = np.reshape(entries, (3, 3)) @ (0, 0, -1)
    return start + nose[0] * speed * seconds


def cube_map_distance(text):
    """Follow the direction until it leaves a cube whose sides are measured in texels."""
    size, _, *direction = numbers_in(text)[:5]
    direction = np.array(direction)
    centres = size / 2 * np.vstack([np.identity(3), -np.identity(3)])
    ahead = [centre for centre in centres if centre @ direction > 0]
    t, centre = min((centre @ centre / (centre @ direction), tuple(centre)) for centre in ahead)
    return math.dist(t * direction, centre)


def gap_between_ball_and_box(text):
    """Try every point of the box that has whole coordinates."""
    *vectors, radius, _ = numbers_in(text)
    box, size, ball = np.reshape(vectors, (3, 3))
    steps = np.indices(size.astype(int) + 1).reshape(3, -1).T
    return np.linalg.norm(box - size / 2 + steps - ball, axis=1).min() - radius
