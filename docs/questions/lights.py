"""Questions on several lights: attenuation, spotlights, and adding lights."""

import math
from random import Random

import numpy as np

from solar.software.fragment import unit
from solar.tools.quiz import Question, bracketed, dot_sum, number, vector
from solar.transforms import Numbers, Vector

WHOLE_LENGTHS = [(1, 2, 2), (2, 4, 4), (2, 3, 6), (1, 4, 8), (4, 4, 7), (3, 6, 6)]
LENGTH_ONE = [(0.36, 0.48, 0.8), (0.48, 0.6, 0.64)]


def _length_of(a: Numbers) -> str:
    squares = " + ".join(f"{bracketed(each)}²" for each in a)
    return f"√({squares})"


def _upward(random: Random, sizes: Numbers) -> Vector:
    """The three sizes in any order. Only x and z may be negative."""
    x, y, z = random.sample(list(sizes), 3)
    return np.array([x * random.choice([-1, 1]), y, z * random.choice([-1, 1])])


def _floor_point(random: Random) -> Vector:
    return np.array([random.randint(1, 5), 0, random.randint(1, 5)])


def point_light_brightness(random: Random) -> Question | None:
    P = _floor_point(random)
    to_light = _upward(random, random.choice(WHOLE_LENGTHS))
    light_range = random.choice([2, 4, 5, 10])
    brightness = random.choice([1.5, 2, 2.5, 3, 4])
    diffuse = random.choice([0.5, 0.6, 0.8, 0.9])
    d = math.hypot(*to_light)
    facing = unit(to_light)[1]
    attenuation = 1 / (1 + (d / light_range) ** 2)
    arriving = brightness * attenuation
    colour = arriving * diffuse * facing
    if not 0.2 < colour < 0.95:
        return None
    return Question(
        text=f"A white point light is at q = {vector(P + to_light)}. Its brightness is {brightness}, "
        f"and its range is r = {light_range}.\n"
        f"The point P = {vector(P)} is on a grey floor, whose diffuse colour is {diffuse}, "
        "and whose normal is N = (0, 1, 0).\n"
        "At the distance d, the attenuation is 1 / (1 + (d / r)²). What is the diffuse term at P?",
        answer=colour,
        working=[
            f"The vector to the light is q − P = {vector(to_light)}.",
            f"d = {_length_of(to_light)} = {number(d)}",
            "L is that vector divided by d. N points up, so N · L is the y of L.",
            f"N · L = {number(to_light[1])} / {number(d)} = {number(facing)}",
            f"attenuation = 1 / (1 + ({number(d)} / {light_range})²) = {number(attenuation)}",
            f"diffuse term = {brightness} × {number(attenuation)} × {diffuse} × {number(facing)}"
            f" = {number(colour)}",
        ],
        mistakes=[
            (colour * d, "You did not normalise L. Divide q − P by its length."),
            (arriving * diffuse, "You left out N · L. The light meets the floor at an angle."),
            (arriving * facing, "You left out the floor's diffuse colour."),
            (
                arriving * diffuse * unit(P + to_light)[1],
                "You used the light's position as its direction. Subtract P from it first.",
            ),
        ],
        marks=3,
        chapter=12,
    )


def sum_of_three_lights(random: Random) -> Question | None:
    heights = random.sample([0.36, 0.48, 0.6, 0.64, 0.8], 3)
    heights[random.randrange(3)] *= -1
    directions = [_with_height(random, height) for height in heights]
    brightnesses = [each / 10 for each in random.sample(range(3, 10), 3)]
    diffuse = random.choice([0.5, 0.6, 0.8, 0.9])
    ambient = random.choice([0.05, 0.1, 0.15])
    facings = np.maximum(heights, 0)
    arriving = float(facings @ brightnesses)
    colour = ambient + diffuse * arriving
    if colour > 0.95:
        return None
    lights = [
        f"L = {vector(L)}, with the brightness {brightness}"
        for L, brightness in zip(directions, brightnesses, strict=True)
    ]
    return Question(
        text="A scene has three white directional lights. Each L has length 1, and points to its light.\n"
        + "\n".join(lights)
        + f"\nA grey surface has the diffuse colour {diffuse}. Its ambient term is {ambient}, "
        "and it has no specular term.\n"
        "How bright is the surface where its normal is N = (0, 1, 0)?",
        answer=colour,
        working=[
            "N points up, so N · L is the y of L.",
            "A light with a negative N · L is behind the surface, and gives 0.",
            f"sum of the lights = {dot_sum(brightnesses, facings)} = {number(arriving)}",
            "Multiply by the diffuse colour. Add the ambient term only once.",
            f"colour = {ambient} + {diffuse} × {number(arriving)} = {number(colour)}",
        ],
        mistakes=[
            (
                ambient + diffuse * np.dot(heights, brightnesses),
                "You used a negative N · L. A light behind the surface gives 0, and takes nothing away.",
            ),
            (colour + 2 * ambient, "You added the ambient term for each light. Add it only once."),
            (ambient + diffuse * arriving / 3, "You took the average of the three lights. Light adds."),
            (
                diffuse * (ambient + arriving),
                "You multiplied the ambient term by the diffuse colour. Only add it.",
            ),
        ],
        chapter=12,
    )


def _with_height(random: Random, y: float) -> Vector:
    """A direction of length 1 that has this y."""
    sizes = list(random.choice([each for each in LENGTH_ONE if abs(y) in each]))
    sizes.remove(abs(y))
    x, z = random.sample(sizes, 2)
    return np.array([x * random.choice([-1, 1]), y, z * random.choice([-1, 1])])


def spotlight_cone_angle(random: Random) -> Question | None:
    P = _floor_point(random)
    to_point = -_upward(random, random.choice(WHOLE_LENGTHS))
    aim = -_upward(random, random.choice(LENGTH_ONE))
    cosine = float(unit(to_point) @ aim)
    if not 0.5 < cosine < 0.9:
        return None
    d = math.hypot(*to_point)
    angle = math.degrees(math.acos(cosine))
    return Question(
        text=f"A spotlight is at q = {vector(P - to_point)}. "
        f"Its axis has the direction A = {vector(aim)}, whose length is 1.\n"
        f"The point P = {vector(P)} is exactly on the edge of its cone.\n"
        "What is θ, the angle between the axis and the edge of the cone, in degrees?",
        answer=angle,
        working=[
            f"The light travels along P − q = {vector(to_point)}. Normalised, that is −L.",
            f"d = {_length_of(to_point)} = {number(d)}",
            f"−L · A = ({dot_sum(to_point, aim)}) / {number(d)} = {number(cosine)}",
            "On the edge of the cone, −L · A equals the cutoff, which is cos θ.",
            f"θ = arccos({number(cosine)}) = {number(angle)}°",
        ],
        mistakes=[
            (180 - angle, "You used L, which points to the light. The light travels in the direction −L."),
            (2 * angle, "That is the angle across the whole cone. θ starts at the axis."),
            (math.radians(angle), "That is the angle in radians. Give it in degrees."),
        ],
        decimals=1,
        marks=3,
        chapter=12,
    )


def spotlight_soft_edge(random: Random) -> Question | None:
    L = _upward(random, random.choice(LENGTH_ONE))
    aim = -_upward(random, random.choice(LENGTH_ONE))
    cosine = float(-L @ aim)
    if cosine < 0.5:
        return None
    cutoff = random.randint(9, 16) / 20
    inner = cutoff + 0.2
    s = (cosine - cutoff) / 0.2
    if not 0.1 < s < 0.9 or inner > 0.99:
        return None
    fraction = 3 * s**2 - 2 * s**3
    return Question(
        text=f"A spotlight's axis has the direction A = {vector(aim)}. "
        f"From a point P, the direction to the light is L = {vector(L)}. Both have length 1.\n"
        "The cone has a soft edge. The fraction of the light that reaches P is "
        f"smoothstep({number(cutoff)}, {number(inner)}, x), "
        "where x is the cosine of the angle between the axis and the ray that goes to P.\n"
        "As s goes from 0 to 1 across the edge, smoothstep gives 3s² − 2s³. "
        "What is the fraction at P? There is no attenuation.",
        answer=fraction,
        working=[
            f"The light travels in the direction −L = {vector(-L)}.",
            f"x = −L · A = {dot_sum(-L, aim)} = {number(cosine)}",
            f"s = ({number(cosine)} − {number(cutoff)}) / ({number(inner)} − {number(cutoff)}) = {number(s)}",
            f"fraction = 3 × {number(s)}² − 2 × {number(s)}³ = {number(fraction)}",
        ],
        mistakes=[
            (0, "You used L · A, which is negative. The light travels in the direction −L."),
            (s, "That is s. Now put it into 3s² − 2s³."),
            (3 * cosine**2 - 2 * cosine**3, "You used x as s. First find how far x is across the edge."),
        ],
        marks=3,
        chapter=12,
    )
