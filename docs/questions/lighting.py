"""Questions on lighting: Phong's three terms, and the normal matrix."""

import math
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
from PIL import Image

from solar.bodies import Body, Light, Material
from solar.software.fragment import Lighting, fragment_stage, light_points, to_bytes, unit
from solar.tools.quiz import Question, bracketed, dot_sum, number, vector
from solar.transforms import Vector, normal_matrix, scale

WHOLE_LENGTHS = [(1, 2, 2), (2, 4, 4), (2, 3, 6), (1, 4, 8), (4, 4, 7)]
SIDE = 160  # of the picture of one ball, in pixels
CHANGES = {  # each change to a material, and what it looks like
    "The ambient colour was set to 0.": "the side that faces away from the light becomes black",
    "The diffuse colour was set to 0.": "the ball becomes a flat disc, with only its highlight",
    "The specular colour was set to 0.": "the highlight disappears, and the rest stays the same",
    "The shininess was made larger.": "the highlight becomes smaller, but its centre stays bright",
    "The shininess was made smaller.": "the highlight spreads over more of the ball",
}


def _length(a: Vector) -> str:
    """The sum that gives a length."""
    squares = [f"{bracketed(part)}²" for part in a]
    return f"√({' + '.join(squares)})"


def _whole_vector(random: Random) -> Vector:
    """Its length is a whole number, and none of its coordinates is 0."""
    sizes = random.sample(random.choice(WHOLE_LENGTHS), 3)
    return np.multiply(sizes, random.choices([-1.0, 1.0], k=3))


def _tilted_normal(random: Random) -> Vector:
    """It has length 1, and leans away from +z along x or y."""
    lean, z = random.sample([0.6, 0.8], 2)
    normal = np.array([0, 0, z])
    normal[random.randrange(2)] = random.choice([-lean, lean])
    return normal


def _terms(material: Material, light: Light, lit: Lighting) -> dict[str, Vector]:
    white = np.ones(1)
    return fragment_stage(Body("ball", material=material), light, white, white, lit.facing, lit.highlight)


@cache
def _disc() -> tuple[np.typing.NDArray[np.bool_], Vector]:
    """Which pixels show a ball of radius 1, and the ball's normal at each of them."""
    steps = np.linspace(-1.1, 1.1, SIDE)
    x, y = np.meshgrid(steps, -steps)
    inside = x**2 + y**2 < 1
    x, y = x[inside], y[inside]
    return inside, np.column_stack([x, y, np.sqrt(1 - x**2 - y**2)])


def _ball(material: Material, light: Light) -> np.typing.NDArray[np.uint8]:
    inside, normals = _disc()
    lit = light_points(normals, normals, np.array(light.position), material.shininess, False, True)
    terms = _terms(material, light, lit)
    pixels = np.full((SIDE, SIDE, 3), 255, dtype=np.uint8)
    pixels[inside] = to_bytes(terms["ambient"] + terms["diffuse"] + terms["specular"])
    return pixels


def diffuse_term(random: Random) -> Question | None:
    P = np.array([*random.sample([-3, -2, -1, 1, 2, 3], 2), -random.randint(2, 8)])
    normal = _whole_vector(random)
    to_light = _whole_vector(random)
    source = P + to_light
    I_d, k_d = random.sample([0.5, 0.6, 0.7, 0.8, 0.9], 2)
    lit = light_points(P, normal, source, 1, blinn=False, parallel=False)
    facing = lit.facing[0]
    if not 0.3 < facing < 0.95:
        return None
    diffuse = _terms(Material(diffuse=k_d), Light(source, diffuse=I_d), lit)["diffuse"][0]
    from_origin = I_d * k_d * max(float(lit.N @ unit(source)), 0)
    normal_length = math.hypot(*normal)
    distance = math.hypot(*to_light)
    return Question(
        text=f"The point P = {vector(P)} is on a surface. The vector {vector(normal)} is perpendicular "
        f"to the surface at P, and points outwards. "
        f"A point light is at {vector(source)}, in the same space.\n"
        f"All colours are grey. The light's diffuse colour is Id = {I_d}, and the material's is kd = {k_d}. "
        "The light does not get weaker with distance.\n"
        "What is the diffuse term at P?",
        answer=diffuse,
        working=[
            "N is the normal, and L points from P to the light. Both must have length 1.",
            f"length of the normal = {_length(normal)} = {number(normal_length)}",
            f"light − P = {vector(to_light)}",
            f"|light − P| = {_length(to_light)} = {number(distance)}",
            f"N · L = ({dot_sum(normal, to_light)}) / ({number(normal_length)} × {number(distance)})"
            f" = {number(facing)}",
            f"diffuse = Id kd max(N · L, 0) = {I_d} × {k_d} × {number(facing)} = {number(diffuse)}",
        ],
        mistakes=[
            (diffuse * distance, "You did not normalise L. Divide it by its length."),
            (diffuse * normal_length, "You did not normalise N. Divide it by its length."),
            (from_origin, "You used the light's position as its direction. Subtract P from it first."),
            (facing, "That is N · L. Multiply it by Id and kd."),
        ],
        marks=3,
        chapter=8,
    )


def phong_sum(random: Random) -> Question | None:
    P = np.array([0, 0, -random.randint(3, 9)])
    N = _tilted_normal(random)
    to_light = _whole_vector(random)
    source = P + to_light
    I_a = random.choice([0.2, 0.3, 0.4])
    k_a, k_d = random.sample([0.2, 0.3, 0.4], 2)
    k_s = random.choice([0.5, 0.6, 0.7])  # large, so that mistakes in the specular term change the answer
    shininess = random.choice([2, 3, 4])
    lit = light_points(P, N, source, shininess, blinn=False, parallel=False)
    facing = lit.facing[0]
    alignment = float(lit.R @ lit.V)
    if facing < 0.3 or not 0.5 < alignment < 0.95:
        return None
    material = Material(diffuse=k_d, specular=k_s, ambient=k_a)
    terms = _terms(material, Light(source, ambient=I_a), lit)
    ambient, diffuse, specular = (term[0] for term in terms.values())
    total = ambient + diffuse + specular
    if total > 0.98:
        return None
    blinn = light_points(P, N, source, shininess, blinn=True, parallel=False).highlight[0]
    return Question(
        text=f"In view space, the point P = {vector(P)} has the normal N = {vector(N)}. "
        f"A point light is at {vector(source)}, and the eye is at the origin.\n"
        f"All colours are grey. The light has Ia = {I_a} (ambient), Id = 1 (diffuse) and Is = 1 (specular). "
        f"The material has ka = {k_a}, kd = {k_d} and ks = {k_s}, and the shininess α = {shininess}. "
        "The light does not get weaker with distance.\n"
        "What is the colour of P in the Phong reflection model? "
        "Use the reflection vector, and not the half vector.",
        answer=total,
        working=[
            "L points from P to the light, and V points from P to the eye. Both have length 1.",
            f"light − P = {vector(to_light)}",
            f"|light − P| = {_length(to_light)} = {number(math.hypot(*to_light))}",
            f"L = {vector(lit.L)}",
            f"N · L = {dot_sum(N, lit.L)} = {number(facing)}",
            "The reflection vector R is 2 (N · L) N − L. V is (0, 0, 1), so R · V is the z of R.",
            f"R · V = 2 × {number(facing)} × {number(N[2])} − {bracketed(lit.L[2])} = {number(alignment)}",
            f"ambient = Ia ka = {I_a} × {k_a} = {number(ambient)}",
            f"diffuse = Id kd (N · L) = 1 × {k_d} × {number(facing)} = {number(diffuse)}",
            f"specular = Is ks (R · V)^α = 1 × {k_s} × {number(alignment)}^{shininess} = {number(specular)}",
            f"colour = {number(ambient)} + {number(diffuse)} + {number(specular)} = {number(total)}",
        ],
        mistakes=[
            (total - ambient, "You left out the ambient term."),
            (ambient + diffuse, "You have no specular term. If your R · V was negative, R or V is reversed."),
            (ambient + diffuse + k_s * alignment, "You did not raise R · V to the power of the shininess."),
            (ambient + diffuse + k_s * blinn, "You used N · H, which is Blinn-Phong. Use R · V."),
            (ambient + k_d + specular, "You left N · L out of the diffuse term."),
            (ambient + diffuse + specular * facing, "You multiplied the specular term by N · L too."),
        ],
        marks=4,
        chapter=8,
    )


def normal_after_scale(random: Random) -> Question | None:
    normal = _whole_vector(random)
    factors = random.sample([0.2, 0.25, 0.5, 2, 4], 3)
    asked = random.randrange(3)
    name = "xyz"[asked]
    moved = normal_matrix(scale(factors)) @ normal
    length = math.hypot(*moved)
    result = moved[asked] / length
    if not 0.2 < abs(result) < 0.95:
        return None
    divisions = [f"{number(part)} / {factor}" for part, factor in zip(normal, factors, strict=True)]
    return Question(
        text=f"In model space, the vector n = {vector(normal)} is perpendicular to a surface, "
        f"and points outwards. The model matrix scales x, y and z by {vector(factors)}.\n"
        "N is the outward normal of the scaled surface at the same vertex, and has length 1. "
        f"What is the {name} coordinate of N?",
        answer=result,
        working=[
            "The normal matrix G is the inverse transpose of the matrix that transforms the surface.",
            "For a scale, G divides each coordinate by its factor.",
            f"G n = ({', '.join(divisions)}) = {vector(moved)}",
            f"|G n| = {_length(moved)} = {number(length)}",
            f"{name} = {number(moved[asked])} / {number(length)} = {number(result)}",
        ],
        mistakes=[
            (unit(normal * factors)[asked], "You scaled the normal like a point. Use the inverse transpose."),
            (moved[asked], "You did not normalise. The normal matrix changes a normal's length."),
            (unit(normal)[asked], "That is the old normal. An unequal scale changes its direction."),
        ],
        marks=3,
        chapter=8,
    )


def material_change_in_picture(random: Random) -> Question:
    angle = math.radians(random.randrange(0, 360, 15))
    light = Light((18 * math.cos(angle), 18 * math.sin(angle), 10), ambient=0.5)
    colour = random.choice([(0.5, 0.36, 0.3), (0.3, 0.44, 0.3), (0.32, 0.4, 0.52)])
    before = Material(diffuse=colour, specular=0.5, shininess=random.choice([16, 20, 24]), ambient=colour)
    materials = [  # in the order of CHANGES
        replace(before, ambient=0),
        replace(before, diffuse=0),
        replace(before, specular=0),
        replace(before, shininess=8 * before.shininess),
        replace(before, shininess=before.shininess / 8),
    ]
    change, after = random.choice([*zip(CHANGES, materials, strict=True)])
    return Question(
        text="Both balls are lit with the Phong reflection model, by the same light. "
        "For the ball on the right, one value of the material was changed.\n"
        "Which change was made?",
        answer=change,
        working=[
            "The ambient term is the same everywhere. It is the only light on the dark side.",
            "The diffuse term is proportional to N · L, so it shows the ball's shape.",
            "The specular term is the highlight. A larger shininess makes the highlight smaller.",
            f"Here, {CHANGES[change]}.",
        ],
        mistakes=[
            (other, f"With that change, {effect}. But here, {CHANGES[change]}.")
            for other, effect in CHANGES.items()
            if other != change
        ],
        marks=1,
        picture=Image.fromarray(np.hstack([_ball(before, light), _ball(after, light)])),
        alt="Two lit balls. The left ball has a bright side, a dim side and a highlight. "
        "The right ball is the same ball after the change.",
        chapter=8,
    )
