"""Questions on surfaces: B-splines, Bézier patches and subdivision."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.software.fragment import unit
from solar.tools.quiz import Question, bracketed, matrix, number, vector
from solar.tools.viewer.text.diagram import Diagram
from solar.transforms import Numbers, Vector

VALENCE = 5  # with 3, the old vertex has no term of its own


def _bernstein(t: float) -> Vector:
    s = 1 - t
    return np.array([s**3, 3 * s**2 * t, 3 * s * t**2, t**3])


def _middle_of(values: Numbers) -> str:
    """The sum that gives the middle of a Bézier curve."""
    a, b, c, d = map(number, values)
    return f"({a} + 3 × {b} + 3 × {c} + {d}) / 8"


def _average_of(values: Numbers) -> str:
    return f"({' + '.join(map(number, values))}) / {len(values)}"


def _listed(values: Numbers) -> str:
    *others, last = map(number, values)
    return f"{', '.join(others)} and {last}"


def _on_circle(radius: float, steps: float) -> Vector:
    """Each step goes clockwise from one edge of the vertex to the next."""
    angle = math.tau * steps / VALENCE
    return np.array([radius * math.sin(angle), radius * math.cos(angle)])


def _quads_picture(height: int, neighbours: list[int], opposites: list[int]) -> Image.Image:
    diagram = Diagram((10, 9.4), (320, 300), (5, 5.1), "light")
    for i in range(VALENCE):
        quad = [np.zeros(2), _on_circle(2.4, i), _on_circle(3.9, i + 0.5), _on_circle(2.4, i + 1)]
        diagram.line(quad, "plain", 0.05)
    for i in range(VALENCE):
        for radius, steps, value in (2.4, i, neighbours[i]), (3.9, i + 0.5, opposites[i]):
            diagram.dot(_on_circle(radius, steps), 0.12, "keyword")
            diagram.write(_on_circle(radius + 0.65, steps), str(value), "keyword", 0.6)
    diagram.dot((0, 0), 0.18, "keyword")
    diagram.write((0, -1.6), f"V: {height}", "keyword", 0.6)
    diagram.line([(0, -1.2), (0, -0.3)], "keyword", 0.03)
    diagram.arrowhead((0, -1.2), (0, -0.25), "keyword", 0.3)
    return diagram.finished()


def b_spline_point(random: Random) -> Question:
    values = [6 * each for each in random.sample(range(1, 9), 4)]
    p0, p1, p2, p3 = values
    a = (p0 + 4 * p1 + p2) / 6
    b = (2 * p1 + p2) / 3
    c = (p1 + 2 * p2) / 3
    d = (p1 + 4 * p2 + p3) / 6
    middle = float(_bernstein(0.5) @ (a, b, c, d))
    return Question(
        text="One segment of a uniform cubic B-spline has the control points p₀, p₁, p₂ and p₃. "
        f"Their heights are {_listed(values)}.\n"
        "What is the height of the curve at t = 0.5? Along the segment, t goes from 0 to 1.",
        answer=middle,
        working=[
            "Find the Bézier control points a, b, c and d of the same segment.",
            "b and c divide the edge from p₁ to p₂ into thirds.",
            f"b = (2 × {p1} + {p2}) / 3 = {number(b)}",
            f"c = ({p1} + 2 × {p2}) / 3 = {number(c)}",
            "a is halfway between b and the point (p₀ + 2 p₁) / 3, so a is (p₀ + 4 p₁ + p₂) / 6.",
            "We find d in the same way, at the other end.",
            f"a = ({p0} + 4 × {p1} + {p2}) / 6 = {number(a)}",
            f"d = ({p1} + 4 × {p2} + {p3}) / 6 = {number(d)}",
            "At t = 0.5, the weights of a Bézier curve are 1/8, 3/8, 3/8 and 1/8.",
            f"height = {_middle_of([a, b, c, d])} = {number(middle)}",
        ],
        mistakes=[
            (float(_bernstein(0.5) @ values), "You used the weights of a Bézier curve. This is a B-spline."),
            ((p1 + p2) / 2, "That is on the control polygon. The points p₀ and p₃ have some weight too."),
            ((a + d) / 2, "That is halfway between the segment's two ends. The segment is not straight."),
        ],
        marks=3,
        chapter=32,
    )


def bezier_patch_height(random: Random) -> Question:
    heights = np.array([random.sample(range(1, 9), 4) for _ in range(4)])
    u = random.choice([0.2, 0.4, 0.6, 0.8])
    weights = _bernstein(u)
    rows = heights @ _bernstein(0.5)
    height = weights @ rows
    products = " + ".join(f"{number(a)} × {number(b)}" for a, b in zip(weights, rows, strict=True))
    row_lines = [
        f"{name} = {_middle_of(row)} = {number(value)}"
        for name, row, value in zip("abcd", heights, rows, strict=True)
    ]
    return Question(
        text=f"These are the heights of the control points of a bicubic Bézier patch.\n{matrix(heights)}\n"
        f"What is the height of the surface at u = {u} and v = 0.5?\n"
        "u goes from 0 at the top row to 1 at the bottom row. "
        "v goes from 0 at the left column to 1 at the right column.",
        answer=height,
        working=[
            "Each row is a Bézier curve. In its middle, the weights are 1/8, 3/8, 3/8 and 1/8.",
            *row_lines,
            "These four points are the control points of another Bézier curve. Find its point at u.",
            f"With s for 1 − u, the weights s³, 3s²u, 3su² and u³ are {_listed(weights)}.",
            f"height = {products} = {number(height)}",
        ],
        mistakes=[
            (_bernstein(0.5) @ heights @ weights, "You swapped u and v. Along each row, use v."),
            (weights[::-1] @ rows, "You swapped u and 1 − u. The weight of the top row is (1 − u)³."),
            (
                weights @ heights.mean(axis=1),
                "You took the plain average of each row. Its inner points have more weight.",
            ),
        ],
        marks=4,
        chapter=32,
    )


def bezier_patch_normal(random: Random) -> Question | None:
    corner = np.array(random.choices(range(1, 5), k=3))
    along_u = np.array([random.randint(2, 3), random.choice([-2, -1, 1, 2]), random.choice([-1, 1])])
    along_v = np.array([random.choice([-1, 1]), random.choice([-2, -1, 1, 2]), random.choice([-3, -2, 2, 3])])
    cross = np.cross(along_u, along_v)
    if not cross.all():
        return None
    length = math.hypot(*cross)
    y = unit(cross)[1]
    of_positions = unit(np.cross(corner + along_u, corner + along_v))
    squares = " + ".join(f"{bracketed(each)}²" for each in cross)
    cross_parts = [
        f"{bracketed(along_u[i])} × {bracketed(along_v[j])}"
        f" − {bracketed(along_u[j])} × {bracketed(along_v[i])}"
        for i, j in [(1, 2), (2, 0), (0, 1)]
    ]
    return Question(
        text=f"At u = v = 0, a bicubic Bézier patch has its corner p₀₀ = {vector(corner)}. "
        f"The next control point in the direction of u is p₁₀ = {vector(corner + along_u)}. "
        f"The next one in the direction of v is p₀₁ = {vector(corner + along_v)}.\n"
        "The normal N has length 1. It points along Tu × Tv, where Tu and Tv are the tangents for u and v. "
        "What is the y of N at this corner?",
        answer=y,
        working=[
            "The velocity at the start of a Bézier curve is 3 (b − a). Normalising will remove the factor 3.",
            f"Tu / 3 = p₁₀ − p₀₀ = {vector(along_u)}",
            f"Tv / 3 = p₀₁ − p₀₀ = {vector(along_v)}",
            f"their cross product = ({', '.join(cross_parts)}) = {vector(cross)}",
            f"its length = √({squares}) = {number(length)}",
            f"y = {number(cross[1])} / {number(length)} = {number(y)}",
        ],
        mistakes=[
            (-y, "Your sign is wrong. The y of a × b is az bx − ax bz, and Tu comes first."),
            (9 * cross[1], "That is the y of Tu × Tv. Divide it by the length of that vector."),
            (of_positions[1], "You used the positions p₁₀ and p₀₁. First subtract the corner from each."),
            (
                np.cross(unit(along_u), unit(along_v))[1],
                "You normalised the two tangents. Normalise their cross product.",
            ),
        ],
        marks=3,
        chapter=32,
    )


def catmull_clark_vertex_point(random: Random) -> Question:
    V = random.randint(10, 20)
    neighbours = random.sample(range(1, 10), VALENCE)
    opposites = random.sample(range(1, 10), VALENCE)
    quads = [[V, neighbours[i], opposites[i], neighbours[(i + 1) % VALENCE]] for i in range(VALENCE)]
    face_points = np.mean(quads, axis=1)
    midpoints = (V + np.array(neighbours)) / 2
    F = face_points.mean()
    M = midpoints.mean()

    def vertex_point(middle: float) -> float:
        return float(F + 2 * middle + (VALENCE - 3) * V) / VALENCE

    return Question(
        text=f"Five quads meet at a vertex V of a closed mesh. V has the height {V}.\n"
        f"In order around V, its neighbours along the edges have the heights {_listed(neighbours)}.\n"
        f"The corners opposite V have the heights {_listed(opposites)}. "
        "The first of these is between the first two neighbours.\n"
        "Catmull-Clark subdivision replaces V with the vertex point (F + 2M + (n − 3) V) / n. "
        "F is the average of the face points around V, M is the average of the midpoints of its edges, "
        "and n is its valence. What is the height of the vertex point?",
        answer=vertex_point(M),
        working=[
            "Five edges meet at V, so n is 5. A face point is the average of its quad's four vertices.",
            f"first face point = {_average_of(quads[0])} = {number(face_points[0])}",
            f"In the same way, the others are {_listed(face_points[1:])}.",
            f"F = {_average_of(face_points)} = {number(F)}",
            "A midpoint is the average of V and one neighbour.",
            f"M = {_average_of(midpoints)} = {number(M)}",
            f"height = ({number(F)} + 2 × {number(M)} + (5 − 3) × {V}) / 5 = {number(vertex_point(M))}",
        ],
        mistakes=[
            (vertex_point((M + F) / 2), "You used the edge points for M. Use the midpoints of the edges."),
            (vertex_point(2 * M - V), "You used the neighbours for M. Use the midpoints of the edges."),
            ((F + 2 * M + V) / 4, "You used n = 4. The valence is the number of edges that meet at V."),
        ],
        marks=3,
        picture=_quads_picture(V, neighbours, opposites),
        alt="Five quads around V, seen from above, with the height of each vertex.",
        chapter=32,
    )
