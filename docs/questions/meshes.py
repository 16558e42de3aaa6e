"""Questions on meshes: counts, indices and normals."""

import math
from functools import cache
from random import Random

import numpy as np

from solar.mesh import Mesh
from solar.sphere import sphere
from solar.tools.quiz import Question, bracketed, number, vector

SMALL = [-3, -2, -1, 1, 2, 3]
SEGMENTS = 20  # so u goes up in steps of 0.05, and v in steps of 0.1


@cache
def _ball() -> Mesh:
    return sphere(SEGMENTS)


def sphere_index_count(random: Random) -> Question:
    segments = 2 * random.randint(5, 20)
    rings = random.randint(5, 16)
    cells = segments * rings
    triangles = 2 * cells - 2 * segments
    return Question(
        text=f"A sphere is made from a grid of cells. It has {segments} segments around the equator, "
        f"and {rings} rings of cells from pole to pole.\n"
        "Each cell is cut into two triangles. Then the triangles that have no area are left out. "
        "These are the triangles that have two vertices at a pole.\n"
        "The sphere is drawn with glDrawElements and GL_TRIANGLES. How many indices does it have?",
        answer=3 * triangles,
        working=[
            f"cells = {segments} × {rings} = {cells}",
            "Each cell that touches a pole loses one of its two triangles. There are two poles.",
            f"triangles = 2 × {cells} − 2 × {segments} = {triangles}",
            f"indices = 3 × {triangles} = {3 * triangles}",
        ],
        mistakes=[
            (triangles, "That is the number of triangles. Each triangle has three indices."),
            (6 * cells, "You kept the triangles that have no area. A cell at a pole is only one triangle."),
            (3 * (triangles + segments), "You left out triangles at only one of the two poles."),
            ((segments + 1) * (rings + 1), "That counts the grid's vertices. Count three for each triangle."),
        ],
        decimals=0,
        chapter=7,
    )


def grid_vertex_index(random: Random) -> Question:
    segments = random.choice([12, 16, 20, 24, 32])
    row = random.randint(2, segments // 2 - 2)
    column = random.randint(2, segments - 2)
    south_west = row * (segments + 1) + column
    north_east = south_west + segments + 2
    return Question(
        text=f"A sphere's grid has {segments} cells around the equator. "
        "The vertices on the seam are stored twice, so that u can be both 0 and 1 there.\n"
        "The vertices are numbered row by row from the south, and from west to east in each row. "
        "Indices, rows and columns all start at 0.\n"
        f"The south-west vertex of a cell is in row {row} and column {column}. "
        "What is the index of the cell's north-east vertex?",
        answer=north_east,
        working=[
            f"vertices in a row = {segments} + 1 = {segments + 1}",
            f"south-west = {row} × {segments + 1} + {column} = {south_west}",
            "A step north adds a whole row, and a step east adds 1.",
            f"north-east = {south_west} + {segments + 1} + 1 = {north_east}",
        ],
        mistakes=[
            (north_east - row - 1, f"You took {segments} vertices in a row. The seam adds one more."),
            (south_west, "That is the south-west vertex. Go one row north, and one column east."),
            (north_east - 1, "That is the north-west vertex. Add a whole row, and then 1 more."),
            ((column + 1) * (segments + 1) + row + 1, "You swapped the row and the column."),
        ],
        decimals=0,
        chapter=7,
    )


def sphere_normal(random: Random) -> Question:
    row = random.choice([1, 2, 3, 4, 6, 7, 8, 9])
    column = random.choice([each for each in range(SEGMENTS) if each % 5 != 0])
    index = row * (SEGMENTS + 1) + column
    u, v = _ball().uvs[index]
    x, y, z = _ball().normals[index]
    radius = random.randint(2, 5)
    longitude = 360 * (u - 0.5)
    latitude = 180 * (v - 0.5)
    from_axis = math.hypot(x, z)
    return Question(
        text=f"A sphere of radius {radius} has its centre at the origin, and its north pole on +y. "
        "The texture coordinate u goes from 0 at longitude −180° to 1 at longitude 180°. "
        "v goes from 0 at the south pole to 1 at the north pole, in equal steps of latitude. "
        "Longitude 0° is on +x, and longitude 90° is on −z.\n"
        f"A vertex has (u, v) = {vector((u, v))}. "
        "What is the z coordinate of its normal, which points outwards and has length 1?",
        answer=z,
        working=[
            f"longitude λ = 360° × ({number(u)} − 0.5) = {number(longitude)}°",
            f"latitude φ = 180° × ({number(v)} − 0.5) = {number(latitude)}°",
            "The normal equals the position on a sphere of radius 1: (cos φ cos λ, sin φ, −cos φ sin λ).",
            f"z = −cos({number(latitude)}°) × sin({number(longitude)}°) = {number(z)}",
        ],
        mistakes=[
            (-z, "Your sign is wrong. Longitude 0° is at u = 0.5, and a positive longitude is towards −z."),
            (radius * z, "That is the z of the vertex's position. A normal has length 1."),
            (z / from_axis, "You left out cos φ. Away from the equator, a circle of latitude is smaller."),
            (z / from_axis * y, "You used sin φ. That is the height. The distance from the axis is cos φ."),
            (
                -y * x / from_axis,
                "You swapped the two angles. u gives the longitude, and v gives the latitude.",
            ),
        ],
        marks=3,
        chapter=7,
    )


def triangle_normal(random: Random) -> Question | None:
    a, first, second = (np.array(random.choices(SMALL, k=3)) for _ in range(3))
    b = a + first
    c = a + second
    m = np.cross(first, second)
    length = math.hypot(*m)
    asked = random.randrange(3)
    if not m.all() or abs(m[asked]) < 0.2 * length:
        return None
    name = "xyz"[asked]
    result = m[asked] / length
    of_lengths = math.hypot(*first) * math.hypot(*second)
    parts = [
        f"{bracketed(first[i])} × {bracketed(second[j])} − {bracketed(first[j])} × {bracketed(second[i])}"
        for i, j in [(1, 2), (2, 0), (0, 1)]
    ]
    return Question(
        text=f"A triangle has the vertices a = {vector(a)}, b = {vector(b)} and c = {vector(c)}. "
        "From its front, you see a, b and c in counter-clockwise order. The axes are right-handed.\n"
        f"Its normal N has length 1, and points out of the front. What is the {name} coordinate of N?",
        answer=result,
        working=[
            "Two edges lie along the surface, so their cross product is perpendicular to it.",
            f"b − a = {vector(first)}",
            f"c − a = {vector(second)}",
            f"m = (b − a) × (c − a) = ({', '.join(parts)}) = {vector(m)}",
            f"|m| = √({' + '.join(f'{bracketed(part)}²' for part in m)}) = {number(length)}",
            f"{name} = {number(m[asked])} / {number(length)} = {number(result)}",
        ],
        mistakes=[
            (
                -result,
                "Your sign is wrong. Use (b − a) × (c − a), in that order, and check each subtraction.",
            ),
            (m[asked], "You did not normalise. Divide the cross product by its length."),
            (m[asked] / of_lengths, "You normalised the two edges. Normalise their cross product."),
        ],
        marks=3,
        chapter=13,
    )


def bytes_saved_by_indices(random: Random) -> Question:
    vertices = 10 * random.randint(5, 30)
    triangles = 2 * vertices - random.choice([4, 20, 40])
    floats = random.choice([5, 6, 8, 9, 12])
    stride = 4 * floats
    plain = 3 * triangles * stride
    indexed = vertices * stride + 3 * triangles * 4
    saved = plain - indexed
    return Question(
        text=f"A mesh has {triangles} triangles, which share {vertices} different vertices. "
        f"A vertex has {floats} floats. A float has 4 bytes, and an index also has 4 bytes.\n"
        "The mesh is drawn as GL_TRIANGLES. It can be stored in a vertex buffer alone, "
        "or in a vertex buffer and an element buffer. Only the second method stores each vertex once.\n"
        "How many bytes does the second method save in total?",
        answer=saved,
        working=[
            f"bytes in a vertex = {floats} × 4 = {stride}",
            "Without indices, each triangle needs its own three vertices.",
            f"without indices = {triangles} × 3 × {stride} = {plain}",
            "With indices, each vertex is stored once, and each triangle is three indices.",
            f"with indices = {vertices} × {stride} + {triangles} × 3 × 4 = {indexed}",
            f"saved = {plain} − {indexed} = {saved}",
        ],
        mistakes=[
            (saved + 12 * triangles, "You left out the element buffer. The indices need memory too."),
            (saved + 8 * triangles, "You counted one index for each triangle. A triangle has three."),
            (indexed, "That is the size with indices. Subtract it from the size without indices."),
        ],
        decimals=0,
        chapter=3,
    )
