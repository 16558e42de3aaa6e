"""Questions on the project's chapters: a body's children, steering, cube maps and collisions."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.bodies import Body, Spin, build_graph
from solar.graph import walk
from solar.tools.quiz import Question, bracketed, dot_sum, matrix, number, vector
from solar.tools.viewer.text.diagram import Diagram
from solar.transforms import Vector, X, Y, Z, rotate

COORDINATES = [-4, -3, -2, -1, 1, 2, 3, 4]


def _box_picture(half: Vector, offset: Vector, radius: float) -> Image.Image:
    """It is seen from +y, so z points down. `offset` goes from the box's centre to the ball's."""
    ball = np.array([offset[0], -offset[2]])
    x, y = (13, 8) - ball / 2
    diagram = Diagram((24, 17), (340, 240), (x, y + 0.5), "light")
    corners = np.multiply([(-1, -1), (1, -1), (1, 1), (-1, 1)], (half[0], half[2]))
    diagram.fill(corners, "#c8c8c8")
    diagram.write((0, 0), "box", "plain", 1)
    diagram.dot(ball, radius, "keyword")
    diagram.write(np.add(ball, (0, -radius - 0.7)), "ball", "plain", 1)
    origin = np.array([0.8 - x, 15.5 - y])
    for name, step in ("x", np.array([2, 0])), ("z", np.array([0, -2])):
        diagram.line([origin, origin + 0.8 * step], "plain", 0.08)
        diagram.arrowhead(origin, origin + step, "plain", 0.6)
        diagram.write(origin + 1.3 * step, name, "plain", 1)
    return diagram.finished()


def gun_on_ship(random: Random) -> Question:
    ship_position = random.sample(COORDINATES, 3)
    x, y, z = random.sample([-3, -2, -1, 1, 2, 3], 3)
    radius = random.randint(2, 4)
    degrees, spin = random.sample([20, 30, 40, 50, 60, 70], 2)

    def gun_x(rotation: float, factor: float = 1) -> float:
        ship = Body("Ship", position=ship_position, radius=radius, spin=Spin(phase=math.radians(spin)))
        ship.rotation = rotate(math.radians(rotation), Y)
        gun = Body("Gun", parent="Ship", position=np.multiply(factor, (x, y, z)), radius=0.5)
        _, placed_gun = walk(build_graph([ship, gun], time=0), np.identity(4), np.identity(4))
        return float(placed_gun.world_from_model[0, 3])

    offset = gun_x(degrees) - ship_position[0]
    about_z = rotate(math.radians(degrees), Z) @ (x, y, z, 1)
    return Question(
        text="In this course's scene graph, a body is two nodes. The outer node first rotates by the body's "
        "rotation, and then translates by its position. That node holds the body's children. "
        "The inner node has the body's radius, spin and mesh.\n"
        f"A ship has no parent. Its position is {vector(ship_position)}, and its radius is {radius}. "
        f"Its rotation is {degrees}° about y, and its spin is now {spin}° about y. "
        "A positive angle turns the +z axis towards +x.\n"
        f"A gun is a child of the ship. Its position is {vector((x, y, z))}, and its radius is 0.5.\n"
        "What is the x of the gun's centre in world space?",
        answer=gun_x(degrees),
        working=[
            "A child inherits its parent's position and rotation. It does not inherit the radius or spin.",
            "The gun's position is in the ship's axes. A rotation about y changes x to x cos θ + z sin θ.",
            f"rotated x = {bracketed(x)} × cos {degrees}° + {bracketed(z)} × sin {degrees}°"
            f" = {number(offset)}",
            f"x = {number(ship_position[0])} + {bracketed(offset)} = {number(gun_x(degrees))}",
        ],
        mistakes=[
            (gun_x(0), "You only added the positions. The gun's position is in the ship's rotated axes."),
            (gun_x(degrees, radius), "You scaled by the ship's radius. A child does not inherit that."),
            (gun_x(degrees + spin), "You added the ship's spin. A child does not inherit that."),
            (gun_x(-degrees), "You rotated in the other direction. Check the sign before sin θ."),
            (ship_position[0] + about_z[0], "You rotated about z. A rotation about y mixes x with z."),
        ],
        chapter=18,
    )


def ship_after_one_frame(random: Random) -> Question:
    yaw, pitch = (math.asin(random.choice([-0.8, -0.6, 0.6, 0.8])) for _ in range(2))
    rotation = (rotate(yaw, Y) @ rotate(pitch, X))[:3, :3]
    start = random.randint(2, 9)
    speed = random.randint(5, 15)
    wanted = random.choice([25, 30, 35, 40])
    k = random.choice([2, 3, 4, 5])
    seconds = random.choice([0.1, 0.2, 0.25])
    gap = wanted - speed
    closed = 1 - math.exp(-k * seconds)
    new_speed = speed + closed * gap
    forward = -rotation[0, 2]
    step = forward * new_speed * seconds
    return Question(
        text=f"A ship is at x = {start}. Its nose is on its own −z axis. Points are column vectors, "
        f"and its rotation matrix is\n{matrix(rotation)}\n"
        f"Its speed is {speed} units per second, and the wanted speed is {wanted}. The speed is eased: "
        f"the gap between the two is proportional to e^(−kt), where k = {k} and t is in seconds.\n"
        f"One frame has Δt = {seconds} seconds. It first eases the speed. Then it moves the ship forward "
        "at the new speed, for the whole Δt. What is the ship's x after this frame?",
        answer=start + step,
        working=[
            f"fraction of the gap to close = 1 − e^(−{k} × {seconds}) = {number(closed)}",
            f"new speed = {speed} + {number(closed)} × ({wanted} − {speed}) = {number(new_speed)}",
            f"Forward is the opposite of the third column. So its x is {number(forward)}.",
            f"x = {start} + {bracketed(forward)} × {number(new_speed)} × {seconds} = {number(start + step)}",
        ],
        mistakes=[
            (start + step / seconds, "You did not multiply by Δt. The speed is per second."),
            (start - step, "You moved along the third column, which points backward."),
            (start - rotation[2, 0] * new_speed * seconds, "You used the third row. The axes are columns."),
            (
                start + forward * (wanted - closed * gap) * seconds,
                "You closed the fraction e^(−k Δt) of the gap. That is the fraction that is left.",
            ),
            (
                start + forward * (speed + k * seconds * gap) * seconds,
                "You closed the fraction k Δt of the gap. The exact fraction is 1 − e^(−k Δt).",
            ),
        ],
        marks=3,
        chapter=19,
    )


def cube_map_distance(random: Random) -> Question:
    size = random.choice([32, 64, 128])
    largest = random.choice([8, 10, 12])
    first, second = sorted(random.sample(range(2, 8), 2), reverse=True)
    direction = random.sample([-largest, first, second * random.choice([-1, 1])], 3)
    face = "xyz"[direction.index(-largest)]
    on_face = math.hypot(first, second) / largest
    half = size / 2
    return Question(
        text=f"Each face of a cube map has {size} by {size} texels. "
        f"A shader reads the cube map with the direction {vector(direction)}.\n"
        "This chooses one point on one face. How many texels is that point from the centre of that face, "
        "in a straight line? The result need not be a whole number.",
        answer=on_face * half,
        working=[
            f"Without the signs, the largest coordinate is {largest}. So the face is −{face}.",
            f"Divide the other two coordinates by {largest}. Their signs do not change the distance.",
            f"distance = √(({first} / {largest})² + ({second} / {largest})²) = {number(on_face)}",
            "An edge is at a distance of 1 from the centre. So 1 is half of the face's width.",
            f"texels = {number(on_face)} × {size} / 2 = {number(on_face * half)}",
        ],
        mistakes=[
            (on_face * size, "You multiplied by the whole width. From the centre to an edge is half of it."),
            (
                math.hypot(first, second) / math.hypot(*direction) * half,
                "You divided by the length, which gives a point on a sphere. Use the largest coordinate.",
            ),
            (
                math.hypot(largest, second) / first * half,
                f"You chose the face by {first}. Ignore the signs when you look for the largest coordinate.",
            ),
        ],
        decimals=1,
        chapter=20,
    )


def gap_between_ball_and_box(random: Random) -> Question:
    box = np.array(random.choices(COORDINATES, k=3))
    half = np.array(random.sample([2, 3, 4], 3))
    radius = random.choice([1, 1.5, 2])
    outside = random.choices([2, 3, 4], k=2)
    offset = np.array([half[0] + outside[0], 1, half[2] + outside[1]]) * random.choices([-1, 1], k=3)
    ball = box + offset
    nearest = np.clip(ball, box - half, box + half)
    to_ball = ball - nearest
    distance = math.hypot(*to_ball)
    too_large = math.dist(ball, np.clip(ball, box - 2 * half, box + 2 * half))
    return Question(
        text=f"A box is not rotated, and has its centre at {vector(box)}. "
        f"Its whole size along x, y and z is {vector(2 * half)}.\n"
        f"A ball has its centre at {vector(ball)}, and the radius {radius}. "
        "The picture shows both from above.\n"
        "How wide is the gap between the ball and the box, where it is narrowest?",
        answer=distance - radius,
        working=[
            f"The box goes from {vector(box - half)} to {vector(box + half)}.",
            "To find its nearest point, clamp each coordinate of the ball's centre to that range.",
            f"nearest point = {vector(nearest)}",
            f"from there to the ball's centre = {vector(to_ball)}",
            f"distance = √({dot_sum(to_ball, to_ball)}) = {number(distance)}",
            f"gap = {number(distance)} − {radius} = {number(distance - radius)}",
        ],
        mistakes=[
            (distance, "That is the distance from the ball's centre. Subtract the radius."),
            (too_large - radius, "Your box is too large. Each face is only half the size from the centre."),
            (
                math.dist(ball, box + np.sign(offset) * half) - radius,
                "You measured to a corner. The ball's y is within the box's range, so it is not changed.",
            ),
            (
                math.hypot(*offset[::2]) - math.hypot(*half[::2]) - radius,
                "You measured along the line between the centres. The box's nearest point is not on it.",
            ),
        ],
        marks=3,
        picture=_box_picture(half, offset, radius),
        alt="A box and a ball, seen from above. The ball is outside the box, beyond one of its corners.",
        chapter=22,
    )
