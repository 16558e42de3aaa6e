"""Questions on rasterising: areas, weights, interpolation, and the attributes in a buffer."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.software.geometry import signed_area
from solar.software.raster import barycentric, correct_for_perspective, interpolate
from solar.tools.quiz import Question, number, vector
from solar.tools.viewer.text.diagram import Diagram

FLOATS = {"position": 3, "normal": 3, "colour": 4, "uv": 2}  # in each attribute


def _area_of(a: list[int], b: list[int], c: list[int]) -> str:
    """The sum that gives a signed area."""
    return f"(({b[0]} − {a[0]}) × ({c[1]} − {a[1]}) − ({b[1]} − {a[1]}) × ({c[0]} − {a[0]})) / 2"


def _triangle(random: Random) -> list[list[int]]:
    """It is counter-clockwise, and no edge is horizontal or vertical."""
    a = [random.randint(0, 2), random.randint(0, 1)]
    b = [random.randint(7, 10), random.randint(2, 3)]
    c = [random.randint(3, 6), random.randint(6, 8)]
    return [a, b, c]


def _picture(vertices: list[list[int]], p: list[int]) -> Image.Image:
    diagram = Diagram((12, 10), (300, 250), (1, 1), "light")
    diagram.line([*vertices, vertices[0]], "plain", 0.06)
    offsets = (-0.5, -0.4), (0.6, 0), (0, 0.6), (0, -0.55)  # so that no edge crosses a name
    for name, point, offset in zip("abcp", [*vertices, p], offsets, strict=True):
        diagram.dot(point, 0.15, "keyword")
        diagram.write(np.add(point, offset), name, "keyword", 0.7)
    return diagram.finished()


def triangle_area(random: Random) -> Question:
    a, b, c = random.sample(_triangle(random), 3)
    area = float(signed_area(*np.array([a, b, c]))) / 2
    return Question(
        text=f"A triangle has the vertices a = {vector(a)}, b = {vector(b)} and c = {vector(c)}.\n"
        "What is its signed area? Counter-clockwise is positive, and y points up.",
        answer=area,
        working=[
            "The signed area is ((bx − ax)(cy − ay) − (by − ay)(cx − ax)) / 2.",
            f"area = {_area_of(a, b, c)} = {number(area)}",
        ],
        mistakes=[
            (2 * area, "You did not divide by 2. That is the area of a parallelogram."),
            (-area, "Your sign is wrong. The area is negative only if a, b and c go clockwise."),
        ],
        decimals=1,
        chapter=3,
    )


def barycentric_weight(random: Random) -> Question | None:
    a, b, c = _triangle(random)
    p = [random.randint(3, 6), random.randint(3, 5)]
    (weights,) = barycentric(np.array([[a, b, c]]), np.array([p]))
    if weights.min() < 0.1:
        return None
    alpha, beta, gamma = weights
    whole = float(signed_area(*np.array([a, b, c]))) / 2
    nearness = [1 / math.dist(p, vertex) for vertex in (a, b, c)]
    return Question(
        text=f"A triangle has the vertices a = {vector(a)}, b = {vector(b)} and c = {vector(c)}.\n"
        f"What is α, the barycentric weight of a, at the point p = {vector(p)}?",
        answer=alpha,
        working=[
            "The weight of a is the fraction of the triangle that is opposite a.",
            f"area(a, b, c) = {_area_of(a, b, c)} = {number(whole)}",
            f"area(p, b, c) = {_area_of(p, b, c)} = {number(alpha * whole)}",
            f"α = {number(alpha * whole)} / {number(whole)} = {number(alpha)}",
        ],
        mistakes=[
            (beta, "That is the weight of b. For a, use the triangle p, b, c."),
            (gamma, "That is the weight of c. For a, use the triangle p, b, c."),
            (2 * alpha, "You divided only one of the two areas by 2."),
            (1 / 3, "The three weights are equal only at the centre of the triangle."),
            (
                nearness[0] / sum(nearness),
                "You used the distances to the vertices. The weights come from areas.",
            ),
        ],
        marks=3,
        picture=_picture([a, b, c], p),
        alt="The triangle a, b, c, with the point p inside it.",
        chapter=3,
    )


def interpolated_colour(random: Random) -> Question:
    first, second = sorted(random.sample(range(1, 10), 2))
    alpha, beta, gamma = np.diff([0, first, second, 10]) / 10
    reds = [10 * each for each in random.sample(range(2, 26), 3)]
    (red,) = interpolate(np.array([[alpha, beta, gamma]]), np.array(reds).reshape(1, 3, 1))[0]
    return Question(
        text=f"The vertices a, b and c have the red values {reds[0]}, {reds[1]} and {reds[2]}.\n"
        f"At a fragment, the weight of a is {number(alpha)}, and the weight of b is {number(beta)}. "
        "What is the fragment's red value?",
        answer=red,
        working=[
            "The three weights add up to 1. The weight of c is γ.",
            f"γ = 1 − {number(alpha)} − {number(beta)} = {number(gamma)}",
            f"red = {number(alpha)} × {reds[0]} + {number(beta)} × {reds[1]} + {number(gamma)} × {reds[2]}"
            f" = {number(red)}",
        ],
        mistakes=[
            (red - gamma * reds[2], "You left out c. Its weight is 1 minus the other two."),
            (sum(reds) / 3, "That is the plain average. Multiply each value by its weight."),
            (np.dot((beta, alpha, gamma), reds), "You swapped the weights of a and b."),
        ],
        decimals=0,
        chapter=3,
    )


def perspective_weight(random: Random) -> Question:
    s = random.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8])  # 0.5 would hide a swap of s and 1 - s
    w_a, w_b = random.sample([2, 4, 5, 8, 10], 2)
    ((_, true_weight),) = correct_for_perspective(np.array([[1 - s, s]]), np.array([[w_a, w_b]]))
    return Question(
        text=f"An edge goes from a, where w = {w_a}, to b, where w = {w_b}. "
        "This w is the fourth clip coordinate. "
        f"On the screen, a fragment is {number(s)} of the way from a to b.\n"
        "The texture coordinate u is 0 at a, and 1 at b. "
        "What is u at the fragment, corrected for perspective?",
        answer=true_weight,
        working=[
            "Divide each weight on the screen by its w.",
            f"for a: {number(1 - s)} / {w_a} = {number((1 - s) / w_a, 5)}",
            f"for b: {number(s)} / {w_b} = {number(s / w_b, 5)}",
            "Divide by their sum. u is the true weight of b.",
            f"u = {number(s / w_b, 5)} / ({number((1 - s) / w_a, 5)} + {number(s / w_b, 5)})"
            f" = {number(true_weight)}",
        ],
        mistakes=[
            (s, "That is the weight on the screen. It is not corrected."),
            (s / w_b, "You divided by w, but did not then divide by the sum."),
            (s * w_b / ((1 - s) * w_a + s * w_b), "You multiplied by w. Divide by it."),
            (s / w_b * ((1 - s) * w_a + s * w_b), "You interpolated w. On the screen, only 1 / w is linear."),
        ],
        marks=3,
        chapter=23,
    )


def stride_and_offset(random: Random) -> Question:
    names = random.sample(list(FLOATS), 4)
    sizes = [FLOATS[name] for name in names]
    place = random.choice([2, 3])
    index = random.randint(3, 20)
    stride = 4 * sum(sizes)
    offset = 4 * sum(sizes[:place])
    start = index * stride + offset
    layout = ", ".join(f"{name} ({FLOATS[name]} floats)" for name in names)
    return Question(
        text=f"One vertex buffer holds these attributes for each vertex, in this order: {layout}.\n"
        "All of vertex 0 comes first, then all of vertex 1, and so on, with no gaps. "
        "A float has 4 bytes, and the buffer's first byte is byte 0.\n"
        f"At which byte does the {names[place]} of vertex {index} start?",
        answer=start,
        working=[
            "The stride is the number of bytes from one vertex to the next.",
            f"stride = ({' + '.join(map(str, sizes))}) × 4 = {stride}",
            f"The offset is the number of bytes before the {names[place]}, inside one vertex.",
            f"offset = ({' + '.join(map(str, sizes[:place]))}) × 4 = {offset}",
            f"start = {index} × {stride} + {offset} = {start}",
        ],
        mistakes=[
            (start / 4, "You counted floats. The stride and the offset are in bytes."),
            (index * stride, "That is where the vertex starts. Add the attribute's offset."),
            (start - stride, f"The first vertex is vertex 0, so {index} vertices come before this vertex."),
            (index * stride + offset / 4, "Your offset is in floats. Multiply it by 4, as for the stride."),
            (index * stride + 12 * place, "You counted 3 floats for each attribute. Their sizes differ."),
        ],
        decimals=0,
        chapter=3,
    )
