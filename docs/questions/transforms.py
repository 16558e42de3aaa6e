"""Questions on transforms: the columns of a matrix, and the order of a product."""

import math
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

import numpy as np
from PIL import Image

from solar.software.fragment import unit
from solar.tools.quiz import Question, bracketed, matrix, number, vector
from solar.tools.viewer.text.diagram import Diagram
from solar.transforms import Matrix, Vector, Z, rotate, scale, translate

SMALL = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]
NAMES = ["Translate", "Rotate", "Scale"]
QUARTER_ROTATIONS = {"x": "(x, −z, y)", "y": "(z, y, −x)", "z": "(−y, x, z)"}  # what (x, y, z) becomes
SHAPE = np.array([(0, 0), (2, 0), (2, 1), (1, 1), (1, 3), (0, 3)])  # the letter L
GRID = 7  # the picture goes this far from the origin


def _parts(first: Iterable[float], sign: str, second: Iterable[float]) -> str:
    """Two vectors, combined one coordinate at a time."""
    sums = [f"{bracketed(a)} {sign} {bracketed(b)}" for a, b in zip(first, second, strict=True)]
    return f"({', '.join(sums)})"


def _path(order: Sequence[str], matrices: dict[str, Matrix], point: Iterable[float]) -> list[Vector]:
    """The point at the start, and after each matrix of a product, from right to left."""
    path = [np.array([*point, 1.0])]
    for name in reversed(order):
        path.append(matrices[name] @ path[-1])
    return [each[:3] for each in path]


def _moved_shape(order: Sequence[str], matrices: dict[str, Matrix]) -> Matrix:
    return np.round([_path(order, matrices, (x, y, 0))[-1][:2] for x, y in SHAPE])


def _listed(shape: Iterable[Iterable[float]]) -> str:
    return ", ".join(map(vector, shape))


def _diagram(moved: Matrix) -> Diagram:
    diagram = Diagram((2 * GRID + 2, 2 * GRID + 2), (352, 352), (GRID + 1, GRID + 1), "light")
    diagram.fill(SHAPE, "#b0b0b0")
    diagram.fill(moved, "keyword")
    for place in range(-GRID, GRID + 1):
        diagram.line([(place, -GRID), (place, GRID)], "#909090", 0.03)
        diagram.line([(-GRID, place), (GRID, place)], "#909090", 0.03)
    for place in range(-6, 7, 2):
        diagram.write((place, -GRID - 0.5), number(place), "plain", 0.55)
        diagram.write((-GRID - 0.5, place), number(place), "plain", 0.55)
    diagram.line([(-GRID, 0), (GRID, 0)], "plain", 0.08)
    diagram.line([(0, -GRID), (0, GRID)], "plain", 0.08)
    diagram.write((GRID + 0.5, 0), "x", "plain", 0.7)
    diagram.write((0, GRID + 0.6), "y", "plain", 0.7)
    return diagram


def _labelled_picture(columns: Matrix) -> Image.Image:
    """The ends of the L's two arms have names, before and after the matrix."""
    diagram = _diagram(SHAPE @ columns.T)
    for name, end, outwards in ("a", (2, 0), (1, -1)), ("b", (0, 3), (-1, 1)):
        for label, transform in (name, np.identity(2)), (name.upper(), columns):
            point = transform @ end
            place = point + 0.75 * unit(transform @ outwards)
            diagram.dot(place, 0.45, "background")
            diagram.write(place, label, "plain", 0.8)
            diagram.dot(point, 0.17, "plain")
    return diagram.finished()


def rotated_vertex_in_ndc(random: Random) -> Question:
    width, height = random.choice([(800, 400), (900, 600), (960, 600), (1000, 800)])
    x, y = (each / 10 for each in random.sample([-7, -6, -5, -4, -3, 3, 4, 5, 6, 7], 2))
    degrees = random.choice([30, 40, 50, 60, 120, 130, 140, 150])
    aspect = width / height
    row = rotate(math.radians(degrees), Z)[0, :2]
    rotated = float(row @ (x, y))
    return Question(
        text=f"A window is {width} pixels wide and {height} pixels high. A vertex shader rotates the vertex "
        f"{vector((x, y))} about the origin, counter-clockwise by {degrees}°.\n"
        "The shader also corrects x for the aspect ratio, so that shapes are not stretched on the screen. "
        "That correction does not change y.\n"
        "What is the vertex's x in normalised device coordinates (NDC)?",
        answer=rotated / aspect,
        working=[
            "A rotation by θ changes x to x cos θ − y sin θ.",
            f"rotated x = {bracketed(x)} × cos {degrees}° − {bracketed(y)} × sin {degrees}°"
            f" = {number(rotated)}",
            f"aspect ratio = {width} / {height} = {number(aspect)}",
            "The window stretches x by the aspect ratio. So divide by it, after the rotation.",
            f"x = {number(rotated)} / {number(aspect)} = {number(rotated / aspect)}",
        ],
        mistakes=[
            (rotated, "That is x after the rotation. Divide it by the aspect ratio."),
            (rotated * aspect, "You multiplied by width / height. Divide by it."),
            (float(row @ (x / aspect, y)), "You divided before the rotation. Rotate first."),
            (float(row @ (x, -y)) / aspect, "You rotated clockwise. Check the sign before sin θ."),
            (-float(row @ (y, x)) / aspect, "You swapped sin θ and cos θ. The new x is x cos θ − y sin θ."),
        ],
        chapter=4,
    )


def matrix_from_picture(random: Random) -> Question | None:
    x_axis = random.choices([-3, -2, -1, 1, 2, 3], k=2)
    y_axis = random.choices([-2, -1, 1, 2], k=2)
    columns = np.column_stack([x_axis, y_axis])
    moved = SHAPE @ columns.T
    is_apart = (moved.max(axis=0) <= 0).any()  # from the light shape
    is_thin = abs(np.linalg.det(columns)) < 1.5
    if not is_apart or is_thin or np.abs(moved).max() > GRID:
        return None
    a, b = vector(columns @ (2, 0)), vector(columns @ (0, 3))
    swapped = columns[:, ::-1]
    return Question(
        text="A 2×2 matrix transforms the light grey shape into the dark blue shape. "
        "Points are column vectors. The vertex a moves to A, and the vertex b moves to B.\n"
        "Which matrix is it?",
        answer=matrix(columns),
        working=[
            "Each column of a matrix shows what one axis becomes.",
            f"a is (2, 0), which is 2 times the x axis. A is {a}.",
            f"first column = {_parts(columns @ (2, 0), '/', (2, 2))} = {vector(x_axis)}",
            f"b is (0, 3), which is 3 times the y axis. B is {b}.",
            f"second column = {_parts(columns @ (0, 3), '/', (3, 3))} = {vector(y_axis)}",
        ],
        mistakes=[
            (matrix(columns.T), "You wrote the new axes as rows. They are the columns of the matrix."),
            (matrix(swapped), "You swapped the two columns. The new x axis is the first column."),
            (matrix(swapped.T), "That matrix has the new x axis as its second row. It is the first column."),
        ],
        picture=_labelled_picture(columns),
        alt=f"A grid with two shapes. The light grey shape is an L, with a at (2, 0) and b at (0, 3). "
        f"The dark blue shape has A at {a}, and B at {b}.",
        chapter=4,
    )


def point_from_new_axes(random: Random) -> Question:
    x_axis, y_axis, origin, point = (random.sample(SMALL, 2) for _ in range(4))
    x, y = point
    row = random.randrange(2)
    name = "xy"[row]
    columns = np.array([[*x_axis, 0], [*y_axis, 0], [*origin, 1]]).T
    result = (columns @ (x, y, 1))[row]
    as_rows = columns[:2, row] @ point + origin[row]
    return Question(
        text="A matrix transforms the plane, with homogeneous coordinates.\n"
        f"The direction (1, 0) becomes {vector(x_axis)}, and the direction (0, 1) becomes {vector(y_axis)}. "
        f"The origin moves to {vector(origin)}.\n"
        f"What is the {name} coordinate of the point {vector(point)} after this transform?",
        answer=result,
        working=[
            "The columns show what the x axis, the y axis and the origin become.",
            matrix(columns),
            f"A point has w = 1. So multiply the matrix by the column {vector((x, y, 1))}.",
            f"{name} = {bracketed(x_axis[row])} × {bracketed(x)} + {bracketed(y_axis[row])} × {bracketed(y)}"
            f" + {bracketed(origin[row])} × 1 = {number(result)}",
        ],
        mistakes=[
            (as_rows, "You wrote the new axes as rows. They are the columns of the matrix."),
            (result - origin[row], "You left out the translation. Only a direction, with w = 0, ignores it."),
        ],
        decimals=0,
        chapter=5,
    )


def composed_transform(random: Random) -> Question:
    offset = random.sample(SMALL, 3)
    factors = random.sample([2, 3, 4, 5], 3)
    point = random.sample(SMALL, 3)
    axis, asked = random.sample(range(3), 2)
    about = "xyz"[axis]
    order = random.sample(NAMES, 3)
    rotation = rotate(math.radians(90), np.identity(3)[axis])
    matrices = {"Translate": translate(offset), "Rotate": rotation, "Scale": scale(factors)}
    path = _path(order, matrices, point)
    backwards = _path(order[::-1], matrices, point)
    clockwise = _path(order, matrices | {"Rotate": rotation.T}, point)

    working = [
        "In a product, the matrix on the right acts first.",
        f"A rotation by 90° about {about} takes (x, y, z) to {QUARTER_ROTATIONS[about]}.",
    ]
    for name, before, after in zip(order[::-1], path, path[1:], strict=False):
        sums = {
            "Translate": f"{_parts(before, '+', offset)} = ",
            "Rotate": "",
            "Scale": f"{_parts(before, '×', factors)} = ",
        }
        working.append(f"after {name} = {sums[name]}{vector(after)}")
    working.append(f"{'xyz'[asked]} = {number(path[-1][asked])}")
    return Question(
        text=f"Translate adds {vector(offset)}. Scale multiplies x, y and z by {vector(factors)}. "
        f"Rotate is a rotation by 90° about the {about} axis, counter-clockwise when seen from the "
        "axis's tip. The axes are right-handed, and points are column vectors.\n"
        f"For the point p = {vector(point)}, what is the {'xyz'[asked]} coordinate of "
        f"{' · '.join(order)} · p?",
        answer=path[-1][asked],
        working=working,
        mistakes=[
            (backwards[-1][asked], "You multiplied in the other order. The matrix beside p acts first."),
            (clockwise[-1][asked], f"You rotated clockwise. (x, y, z) becomes {QUARTER_ROTATIONS[about]}."),
        ],
        decimals=0,
        marks=3,
        chapter=5,
    )


def rotation_about_a_point(random: Random) -> Question | None:
    p = random.sample(SMALL, 2)
    q = random.sample(SMALL, 2)
    degrees = random.choice([30, 60, 120, 150])
    x, y = np.subtract(p, q)
    if x == 0 or y == 0:
        return None
    rotation = rotate(math.radians(degrees), Z)
    to_q = translate((*q, 0))
    from_q = translate((-q[0], -q[1], 0))
    point = (*p, 0, 1)
    result = (to_q @ rotation @ from_q @ point)[0]
    return Question(
        text=f"In the plane, the point p = {vector(p)} is rotated about the point q = {vector(q)}, "
        f"counter-clockwise by {degrees}°. The x axis points right, and the y axis points up.\n"
        "What is the x coordinate of p after the rotation?",
        answer=result,
        working=[
            "Translate q to the origin, rotate, and translate back: Translate(q) · Rotate · Translate(−q).",
            f"p − q = {_parts(p, '−', q)} = {vector((x, y))}",
            "A rotation by θ about the origin changes x to x cos θ − y sin θ.",
            f"rotated x = {bracketed(x)} × cos {degrees}° − {bracketed(y)} × sin {degrees}°"
            f" = {number(result - q[0])}",
            f"x = {number(result - q[0])} + {bracketed(q[0])} = {number(result)}",
        ],
        mistakes=[
            ((rotation @ point)[0], "You rotated about the origin. First translate q to the origin."),
            (result - q[0], "You did not translate back. Add q after the rotation."),
            ((from_q @ rotation @ to_q @ point)[0], "You swapped the two translations. Subtract q first."),
            ((to_q @ rotation.T @ from_q @ point)[0], "You rotated clockwise. Check the sign before sin θ."),
        ],
        marks=3,
        chapter=5,
    )


def product_from_picture(random: Random) -> Question | None:
    offset = random.sample([-4, -3, -2, -1, 1, 2, 3, 4], 2)
    factors = random.sample([1, 2], 2)
    direction, degrees = random.choice([("counter-clockwise", 90), ("clockwise", -90)])
    matrices = {
        "Translate": translate((*offset, 0)),
        "Rotate": rotate(math.radians(degrees), Z),
        "Scale": scale((*factors, 1)),
    }
    order, *others = random.sample(list(permutations(NAMES)), 4)
    moved = _moved_shape(order, matrices)
    overlaps = (moved.min(axis=0) < SHAPE.max(axis=0)) & (moved.max(axis=0) > SHAPE.min(axis=0))
    if overlaps.all() or np.abs(moved).max() > GRID:
        return None

    # The top of the L's long arm is easy to find, and it tells the products apart.
    top = (0, 3, 0)
    path = [vector(point[:2]) for point in _path(order, matrices, top)]
    mistakes = []
    for other in others:
        end = vector(_path(other, matrices, top)[-1][:2])
        if end == path[-1]:
            return None
        reason = (
            f"In that product, {other[2]} acts first, then {other[1]}, and then {other[0]}. "
            f"The vertex (0, 3) would move to {end}, but the picture has it at {path[-1]}."
        )
        mistakes.append((" · ".join(other), reason))
    return Question(
        text="A product of three matrices transforms the light grey shape into the dark blue shape. "
        "Points are column vectors.\n"
        f"Translate adds {vector(offset)}. Scale multiplies x and y by {vector(factors)}. "
        f"Rotate is a rotation by 90° about the origin, {direction}.\n"
        "Which product gives this picture?",
        answer=" · ".join(order),
        working=[
            "Follow one vertex through each product, from right to left.",
            f"The vertex (0, 3) is at the end of the L's upright arm. "
            f"The dark blue shape has it at {path[-1]}.",
            f"Only {' · '.join(order)} moves the vertex there.",
            f"{order[2]} moves (0, 3) to {path[1]}.",
            f"{order[1]} moves {path[1]} to {path[2]}.",
            f"{order[0]} moves {path[2]} to {path[3]}.",
        ],
        mistakes=mistakes,
        marks=3,
        picture=_diagram(moved).finished(),
        alt=f"A grid with two shapes. The light grey shape is an L with the vertices {_listed(SHAPE)}. "
        f"The dark blue shape has the vertices {_listed(moved)}.",
        chapter=5,
    )
