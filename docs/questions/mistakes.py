"""Questions on wrong pictures: which mistake was made in a shader, a mesh or a scene graph?"""

import math
from functools import cache
from random import Random

import numpy as np
from PIL import Image

from solar.mesh import Mesh
from solar.software.fragment import Pixels, bilinear, dot, to_bytes, unit
from solar.software.geometry import Floats, Integers, cull, viewport
from solar.software.raster import interpolate, rasterise
from solar.sphere import sphere
from solar.tools.quiz import Question, number, vector
from solar.tools.viewer.text.diagram import Diagram
from solar.transforms import Matrix, Y, Z, orthographic, rotate, scale, translate

SIDE = 160  # the height of a ball's window, in pixels
WIDE = 240  # the width of the globe's window, and of its map
BACKGROUND = (150, 190, 235)
SEGMENTS = 20  # of the globe
LETTERS = "FGLPQR"  # each looks different when it is flipped
GRID = 8  # the picture of the Moon goes this far from the origin
EARTH_RADIUS = 1.5
MOON_RADIUS = 0.5

SHADER_MISTAKES = {  # each mistake, and what N · L then looks like
    "The light's position is (0, 0, 0).": "the ball is brightest at its centre, which faces the eye",
    "L points away from the light.": "the ball is brightest on the side that is far from the light",
    "L was not normalised.": "most of the ball is black or white, with a narrow grey band between them",
    "N is (0, 0, 1) everywhere.": "the whole ball has nearly the same grey",
}

INSIDE_OUT = "The triangles are wound clockwise, seen from outside."
UPSIDE_DOWN = "The sphere has v = 0 at its north pole."
SHARED_SEAM = "The last column of cells reuses the first column's vertices."
NO_ASPECT = "The projection does not use the window's aspect ratio."
GLOBE_MISTAKES = {
    INSIDE_OUT: "you see the far half from inside, so there is no seam, and the arrows point left",
    UPSIDE_DOWN: "the letters are in the right places, but upside down, with the arrows above them",
    SHARED_SEAM: "the whole map is squeezed into a narrow band, just left of the seam",
    NO_ASPECT: "the ball is stretched as the window is, so it is wider than it is high",
}

INHERITED_SPIN = "The Moon inherits Earth's spin."
INHERITED_SCALE = "The Moon inherits Earth's scale."
WRONG_ORDER = "The product is child · parent, not parent · child."
DEGREES = "An angle in degrees is used as radians."
GRAPH_MISTAKES = {
    INHERITED_SPIN: "Earth is right, and the Moon is at the right distance from it, in a wrong direction",
    INHERITED_SCALE: "Earth is right, but the Moon is too large and too far from it",
    WRONG_ORDER: "Earth is in the wrong place, because its position was scaled and rotated too",
    DEGREES: "both bodies are in the right places, but Earth's arrow points in a wrong direction",
}


def _other_options(effects: dict[str, str], mistake: str) -> list[tuple[str, str]]:
    """Each wrong option, with its reason."""
    return [
        (other, f"With that mistake, {effect}. But here, {effects[mistake]}.")
        for other, effect in effects.items()
        if other != mistake
    ]


def _fragments(ball: Mesh, values: Floats, width: int, aspect: float) -> tuple[Integers, Floats]:
    """The pixels of a ball that is seen from +z, and its vertices' values, interpolated at each pixel."""
    projection = orthographic(-1.1 * aspect, 1.1 * aspect, -1.1, 1.1, -2, 2)
    in_window = viewport(ball.positions @ projection[:3, :3].T, (width, SIDE))
    front_faces = ball.indices[cull(in_window[ball.indices], culling=True)]
    triangle, pixels, weights = rasterise(in_window[front_faces], (0, 0, width, SIDE))
    return pixels, interpolate(weights, values[front_faces[triangle]])


def _window(size: tuple[int, int], pixels: Integers, colours: Floats) -> Pixels:
    """Its top row is first."""
    width, height = size
    window = np.full((height, width, 3), BACKGROUND, dtype=np.uint8)
    x, y = pixels.T
    window[y, x] = to_bytes(colours)
    return window[::-1]


@cache
def _smooth_ball() -> tuple[Integers, Floats]:
    """Its pixels, and its normal at each of them."""
    ball = sphere(64)
    pixels, normals = _fragments(ball, ball.normals, SIDE, aspect=1)
    return pixels, unit(normals)


@cache
def _globe(mistake: str) -> tuple[Integers, Floats]:
    """Its pixels, and its (u, v) at each of them. The seam faces the eye."""
    ball = sphere(SEGMENTS)
    positions = ball.positions @ rotate(math.pi / 2, Y)[:3, :3].T
    uvs = ball.uvs.copy()
    triangles = ball.indices
    aspect = WIDE / SIDE
    if mistake == INSIDE_OUT:
        triangles = triangles[:, ::-1]
    elif mistake == UPSIDE_DOWN:
        uvs[:, 1] = 1 - uvs[:, 1]
    elif mistake == SHARED_SEAM:
        is_last_in_row = triangles % (SEGMENTS + 1) == SEGMENTS
        triangles = np.where(is_last_in_row, triangles - SEGMENTS, triangles)
    else:
        aspect = 1
    return _fragments(Mesh(positions, positions, uvs, triangles), uvs, WIDE, aspect)


def _map(letters: list[str]) -> Pixels:
    """A row of letters, with arrows that show a flip, and a line on the seam. Its top row is first."""
    diagram = Diagram((6, 3), (WIDE, WIDE // 2), (0, 1.5), "light")
    diagram.fill([(0, -1.5), (6, -1.5), (6, 1.5), (0, 1.5)], "#f0e6c8")
    for place, letter in enumerate(letters):
        diagram.write((place + 0.5, 0.15), letter, "plain", 0.9)
        tail, tip = (place + 0.2, -0.48), (place + 0.85, -0.48)
        diagram.line([tail, (place + 0.6, -0.48)], "plain", 0.07)
        diagram.arrowhead(tail, tip, "plain", 0.32)
    for edge in 0, 6:
        diagram.line([(edge, -1.5), (edge, 1.5)], "#a01414", 0.1)
    return np.asarray(diagram.finished())


def _moon_picture(earth: Matrix, moon: Matrix) -> Image.Image:
    """Each matrix transforms a disc of radius 1."""
    diagram = Diagram((2 * GRID + 3, 2 * GRID + 3), (380, 380), (GRID + 1.5, GRID + 1.5), "light")
    for step in range(-GRID, GRID + 1):
        colour = "#b8b8b8" if step else "plain"
        diagram.line([(step, -GRID), (step, GRID)], colour, 0.05)
        diagram.line([(-GRID, step), (GRID, step)], colour, 0.05)
    for step in range(-GRID, GRID + 1, 2):
        diagram.write((step, -GRID - 0.7), number(step), "plain", 0.65)
        diagram.write((-GRID - 0.7, step), number(step), "plain", 0.65)
    diagram.write((GRID + 0.6, 0), "x", "plain", 0.7)
    diagram.write((0, GRID + 0.7), "y", "plain", 0.7)
    for body, colour in (earth, "#96beeb"), (moon, "#a03c14"):
        diagram.dot(body[:2, 3], math.hypot(*body[:2, 0]), colour)
    centre, x_axis = earth[:2, 3], earth[:2, 0]
    diagram.line([centre, centre + 0.7 * x_axis], "#000000", 0.14)
    diagram.arrowhead(centre, centre + x_axis, "#000000", 0.6)
    return diagram.finished()


def shader_mistake_in_picture(random: Random) -> Question | None:
    x, y = random.sample([-8, -7, -6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 7, 8], 2)
    if math.hypot(x, y) < 6:
        return None
    centre = np.array([0, 0, -random.randint(8, 12)])
    light = np.add(centre, (x, y, 0))
    pixels, N = _smooth_ball()
    P = centre + N
    facings = [  # in the order of SHADER_MISTAKES
        dot(N, unit(-P)),
        dot(N, unit(P - light)),
        dot(N, light - P),
        dot(np.array(Z), unit(light - P)),
    ]
    mistake, facing = random.choice([*zip(SHADER_MISTAKES, facings, strict=True)])
    window = _window((SIDE, SIDE), pixels, 0.5 + 0.5 * facing)
    side = f"{'upper' if y > 0 else 'lower'} {'right' if x > 0 else 'left'}"
    return Question(
        text=f"In view space, a ball of radius 1 is at {vector(centre)}, and a point light should be at "
        f"{vector(light)}. The eye is at the origin, x points right, and y points up.\n"
        "A fragment shader should calculate N · L, where L points to the light, and both vectors have "
        "length 1. The picture shows the shader's result as a shade of grey. "
        "Black is −1 or less, and white is 1 or more.\n"
        "Which mistake was made here?",
        answer=mistake,
        working=[
            f"First decide what you expect. The light is beside the ball, at its {side}.",
            f"So the ball should change gradually, from white at its {side} to black at the opposite edge.",
            f"Here, {SHADER_MISTAKES[mistake]}.",
        ],
        mistakes=_other_options(SHADER_MISTAKES, mistake),
        picture=Image.fromarray(window).resize((2 * SIDE, 2 * SIDE), Image.Resampling.BILINEAR),
        alt="A ball in shades of grey, which show the shader's result, on a blue background.",
        chapter=17,
    )


def globe_mistake_in_picture(random: Random) -> Question:
    letters = random.sample(LETTERS, 6)
    mistake = random.choice(list(GLOBE_MISTAKES))
    texture = _map(letters)
    pixels, uvs = _globe(mistake)
    window = _window((WIDE, SIDE), pixels, bilinear(texture[::-1], uvs))
    picture = Image.new("RGB", (2 * WIDE + 16, SIDE), "white")
    picture.paste(Image.fromarray(texture), (0, (SIDE - len(texture)) // 2))
    picture.paste(Image.fromarray(window), (WIDE + 16, 0))
    return Question(
        text="On the left is a map, with u = 0 at its left edge and v = 0 at its bottom edge. "
        "On the right, a window shows a sphere that has this map as its texture. North is up.\n"
        "A dark red line marks the map's left and right edges. They meet at the sphere's seam, "
        "which is on the side that faces the eye. "
        "Back-face culling is on, and front faces are counter-clockwise. There is no lighting.\n"
        "Which mistake was made here?",
        answer=mistake,
        working=[
            "First decide what you expect. The ball should be round, with the seam down its middle.",
            f"The map's last letter, {letters[-1]}, should be left of the seam. Its first letter, "
            f"{letters[0]}, should be right of the seam.",
            "As on the map, each arrow should be below its letter, and should point right.",
            f"Here, {GLOBE_MISTAKES[mistake]}.",
        ],
        mistakes=_other_options(GLOBE_MISTAKES, mistake),
        picture=picture,
        alt=f"On the left, a map with the letters {', '.join(letters)} along its equator. "
        "Below each letter, an arrow points right. "
        "On the right, a wide window with a wrongly drawn ball.",
        chapter=17,
    )


def moon_mistake_in_picture(random: Random) -> Question | None:
    position = random.choices([-3, -2, 2, 3], k=2)
    offset = random.choice([(3, 0), (0, 3), (-3, 0), (0, -3)])
    degrees = random.choice([60, 90, 120, 135, 150, 210, 225, 240, 270, 300])
    if math.cos(degrees - math.radians(degrees)) > 0.5:
        return None  # as radians, this angle looks almost the same

    to_earth = translate((*position, 0))
    to_moon = translate((*offset, 0))
    spin = rotate(math.radians(degrees), Z)
    earth_size = scale([EARTH_RADIUS] * 3)
    moon_size = scale([MOON_RADIUS] * 3)
    earth = to_earth @ spin @ earth_size
    scenes = {  # the model matrices of Earth and the Moon
        INHERITED_SPIN: (earth, to_earth @ spin @ to_moon @ moon_size),
        INHERITED_SCALE: (earth, to_earth @ earth_size @ to_moon @ moon_size),
        WRONG_ORDER: (spin @ earth_size @ to_earth, moon_size @ to_moon @ to_earth),
        DEGREES: (to_earth @ rotate(degrees, Z) @ earth_size, to_earth @ to_moon @ moon_size),
    }
    centres = [body[:, 3] for body in scenes[WRONG_ORDER]]
    if math.dist(*centres) < EARTH_RADIUS + 2 * MOON_RADIUS:
        return None  # the Moon could hide Earth's arrow
    mistake = random.choice(list(scenes))
    return Question(
        text="In a scene graph, a body is two nodes. The outer node has the body's position, and holds its "
        "children. The inner node is a child of the outer node, and has the body's scale, spin and mesh. "
        "Each mesh is a disc of radius 1. Points are column vectors.\n"
        f"Earth is the large disc. Its position is {vector(position)}, its scale is {EARTH_RADIUS}, and its "
        f"spin is {degrees}° counter-clockwise. Its arrow shows its mesh's +x axis.\n"
        f"The Moon is a child of Earth. Its position is {vector(offset)}, its scale is {MOON_RADIUS}, "
        "and it has no spin.\n"
        "The picture shows world space. Which mistake was made here?",
        answer=mistake,
        working=[
            f"First decide what you expect. Earth should be at {vector(position)}, "
            f"with its arrow {degrees}° counter-clockwise from +x.",
            "The Moon should inherit only Earth's position. "
            f"So it should be at {vector(np.add(position, offset))}, with the radius {MOON_RADIUS}.",
            f"Here, {GRAPH_MISTAKES[mistake]}.",
        ],
        mistakes=_other_options(GRAPH_MISTAKES, mistake),
        picture=_moon_picture(*scenes[mistake]),
        alt="A grid with a large disc and a small disc. The large disc has an arrow from its centre.",
        chapter=17,
    )
