"""Questions on ray tracing: primary rays, hits and reflections."""

import math
from random import Random

import numpy as np

from solar.software.fragment import light_points, unit
from solar.tools.quiz import Question, bracketed, dot_sum, number, vector
from solar.transforms import Numbers, Vector

WHOLE_LENGTHS = [(1, 2, 2), (2, 3, 6), (1, 4, 8), (4, 4, 7)]
LENGTH_ONE = [(0.36, 0.48, 0.8), (0.48, 0.6, 0.64)]


def _squares_of(a: Numbers) -> str:
    return " + ".join(f"{bracketed(each)}²" for each in a)


def _shuffled(random: Random, sizes: Numbers) -> Vector:
    """The three sizes in any order, and with any signs."""
    return np.array([size * random.choice([-1, 1]) for size in random.sample(list(sizes), 3)])


def _point(random: Random) -> Vector:
    return np.array(random.choices([-4, -3, -2, -1, 1, 2, 3, 4], k=3))


def primary_ray_direction(random: Random) -> Question | None:
    columns, rows = random.choice([(8, 6), (10, 6), (10, 8), (12, 8), (16, 10)])
    fov = random.choice([50, 60, 70, 80])
    column = random.randrange(columns)
    row = random.randrange(rows)
    x = column + 0.5 - columns / 2
    y = rows / 2 - 0.5 - row
    if min(abs(x), abs(y)) < 1:
        return None
    size = 2 * math.tan(math.radians(fov / 2)) / rows
    point = np.array([x * size, y * size, -1])
    length = math.hypot(*point)
    direction = unit(point)
    through_corner = unit(point + np.array([-size / 2, size / 2, 0]))
    without_aspect = unit(point * (rows / columns, 1, 1))
    return Question(
        text=f"A picture has {columns} columns and {rows} rows of square pixels. "
        f"The whole vertical field of view is {fov}°.\n"
        f"A primary ray goes through the centre of the pixel in column {column} and row {row}. "
        "Columns and rows are counted from 0, at the top left.\n"
        "In view space, the eye looks along −z, x points right, and y points up. "
        "The ray's direction D has length 1. What is the y of D?",
        answer=direction[1],
        working=[
            "The image plane is 1 in front of the eye. Its height is 2 tan(fov / 2).",
            f"size of a pixel = 2 × tan {fov // 2}° / {rows} = {number(size, 5)}",
            "Count pixels from the centre of the picture to the centre of this pixel.",
            f"x = ({column} + 0.5 − {columns // 2}) × {number(size, 5)} = {number(point[0])}",
            f"y = ({rows // 2} − {row} − 0.5) × {number(size, 5)} = {number(point[1])}",
            f"length = √({_squares_of(point)}) = {number(length)}",
            f"y of D = {number(point[1])} / {number(length)} = {number(direction[1])}",
        ],
        mistakes=[
            (point[1], "That is the y on the image plane. Normalise the direction."),
            (-direction[1], "Your sign is wrong. Rows are counted from the top, but y points up."),
            (through_corner[1], "You used the pixel's top left corner. Its centre is half a pixel further."),
            (point[1] / math.hypot(point[1], 1), "You left x out of the length."),
            (without_aspect[1], "You made the image plane square. It is wider than it is high."),
            (
                math.sin(math.radians(fov * y / rows)),
                "You gave each row the same angle. The rows have the same height on the image plane.",
            ),
        ],
        decimals=3,
        marks=3,
        chapter=16,
    )


def ray_hits_sphere(random: Random) -> Question | None:
    start = _point(random)
    along = _shuffled(random, [1, 2, 2])
    centre = start + random.randint(2, 3) * along + random.choices([-2, -1, 0, 1, 2], k=3)
    radius = random.randint(2, 4)
    m = start - centre
    if m @ along % 3 or not m.all():
        return None
    b = int(m @ along) // 3
    under_root = b**2 - int(m @ m) + radius**2
    if not 0 < under_root < radius**2 or m @ m <= (radius + 1) ** 2:
        return None
    t = -b - math.sqrt(under_root)
    return Question(
        text=f"A ray starts at o = {vector(start)}. Normalise {vector(along)} to get its direction D.\n"
        f"A sphere has the centre c = {vector(centre)} and the radius r = {radius}.\n"
        "At what distance t from o does the ray first hit the sphere?",
        answer=t,
        working=[
            f"m = o − c = {vector(m)}",
            f"The length of {vector(along)} is 3, so D is that vector divided by 3.",
            f"b = m · D = ({dot_sum(m, along)}) / 3 = {number(b)}",
            f"m · m = {_squares_of(m)} = {m @ m}",
            "The hits solve t² + 2bt + (m · m − r²) = 0. The first hit is the smaller solution.",
            f"t = −b − √(b² − m · m + r²) = {-b} − √({bracketed(b)}² − {m @ m} + {radius}²) = {number(t)}",
        ],
        mistakes=[
            (-b + math.sqrt(under_root), "That is where the ray leaves the sphere. Use the minus sign."),
            (t / 3, "You did not normalise the direction, so your t is not a distance."),
            (b - math.sqrt(under_root), "Your b has the wrong sign. m is o − c, and t starts with −b."),
            (
                math.hypot(*m) - radius,
                "That is the distance to the sphere's nearest point. The ray does not point at the centre.",
            ),
        ],
        marks=3,
        chapter=16,
    )


def ray_hits_floor(random: Random) -> Question | None:
    direction = _shuffled(random, random.choice(LENGTH_ONE))
    direction[1] = -abs(direction[1])
    floor = random.choice([-3, -2, -1, 1, 2])
    start = _point(random)
    start[1] = random.randint(3, 9)
    t = float((floor - start[1]) / direction[1])
    if not 3 < t < 15:
        return None
    x = float(start[0] + t * direction[0])
    return Question(
        text=f"A ray starts at o = {vector(start)}, and has the direction D = {vector(direction)}.\n"
        f"An endless horizontal floor is at the height y = {number(floor)}. "
        "What is the x of the point where the ray hits the floor?",
        answer=x,
        working=[
            "The ray's point at the distance t is o + t D. At the hit, its y is the floor's height.",
            f"t = ({number(floor)} − {start[1]}) / {bracketed(direction[1])} = {number(t)}",
            f"x = {number(start[0])} + {number(t)} × {bracketed(direction[0])} = {number(x)}",
        ],
        mistakes=[
            (start[0] - t * direction[0], "Your t is negative. The ray goes down to the floor, so t > 0."),
            (t * direction[0], "You did not add the x of the ray's start."),
            (start[0] - start[1] / direction[1] * direction[0], "You put the floor at the height 0."),
        ],
        chapter=16,
    )


def reflection_ray_direction(random: Random) -> Question | None:
    centre = _point(random)
    outward = _shuffled(random, random.choice(WHOLE_LENGTHS))
    direction = _shuffled(random, random.choice(LENGTH_ONE))
    radius = math.hypot(*outward)
    V = -direction
    # Phong's R is the reflection of the direction to the light. So a light at P + V gives our ray.
    lighting = light_points(np.zeros(3), outward, V, 1, blinn=False, parallel=True)
    facing = lighting.facing[0]
    if not 0.25 < facing < 0.95:
        return None
    x = lighting.R[0]
    normal_x = lighting.N[0]
    return Question(
        text=f"A mirror sphere has the centre c = {vector(centre)} and the radius {number(radius)}.\n"
        f"A ray has the direction D = {vector(direction)}, and hits the sphere at "
        f"P = {vector(centre + outward)}.\n"
        "D has length 1, and so does the direction of the reflection ray. What is the x of that direction?",
        answer=x,
        working=[
            f"P − c = {vector(outward)}",
            f"N is that vector divided by the radius. Its x is {number(normal_x)}.",
            f"V points back along the ray, so V = −D = {vector(V)}",
            f"N · V = ({dot_sum(outward, V)}) / {number(radius)} = {number(facing)}",
            "The reflection of V is 2 (N · V) N − V.",
            f"x = 2 × {number(facing)} × {bracketed(normal_x)} − {bracketed(V[0])} = {number(x)}",
        ],
        mistakes=[
            (-x, "You used D in place of V. The formula needs a vector that points away from the surface."),
            (facing * normal_x - V[0], "You left out the factor 2 in 2 (N · V) N − V."),
            (2 * (outward @ V) * outward[0] - V[0], "You did not normalise N. Divide P − c by the radius."),
        ],
        marks=3,
        chapter=16,
    )
