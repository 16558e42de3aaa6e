"""The diagrams of geometry. Every point in them is worked out. Each function's name is its figure's."""

import cmath
import itertools
import math

import numpy as np

from docs.tools.board import SQUARE, Board, seen_from
from solar.transforms import Y, look_at, perspective

AXES = list(zip("xyz", np.identity(3), ("red", "green", "blue"), strict=True))


def turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def ndc_square() -> Board:
    board, centre = Board(330), 300 + 165j

    def at(x: float, y: float) -> complex:
        return centre + complex(200 * x, 125 * y)

    board.box(centre, 400, 250, colour="dim", fill=0)
    board.arrow(at(-1, 0), at(1.15, 0), "red", "x", 1.5)
    board.arrow(at(0, -1), at(0, 1.14), "green", "y", 1.5)
    corners = [(-0.5, -0.6), (0.5, -0.6), (0.0, 0.7)]
    board.path([at(*corner) for corner in corners], "amber", fill=0.25)
    for (x, y), aside in zip(corners, (-18j, -18j, 48 + 8j), strict=True):
        board.dot(at(x, y), "amber")
        board.text(at(x, y) + aside, f"({x:g}, {y:g})")
    board.text(at(-1, -1) - 18j, "(-1, -1)", "dim")
    board.text(at(1, 1) + 18j, "(1, 1)", "dim")
    return board


def barycentric() -> Board:
    board, corners, weights = Board(320), [110 + 45j, 490 + 45j, 260 + 280j], [0.5, 0.3, 0.2]
    point = np.dot(weights, corners)
    for n, (name, colour, aside) in enumerate([("a", "red", -18), ("b", "green", 18), ("c", "blue", 18j)]):
        part = [point, corners[n - 2], corners[n - 1]]
        board.path(part, colour, 1.5, 0.22)
        board.text(sum(part) / 3, f"{weights[n]:.0%}", colour)
        board.dot(corners[n], colour, 7)
        board.text(corners[n] + aside, name, colour, 20)
    board.dot(point)
    board.text(500 + 250j, "A corner's weight is\nthe share of the area\nopposite it.", "dim", 16)
    return board


def rotation() -> Board:
    board, centre, angle, radius = Board(330), 270 + 55j, 35, 220
    board.arc(centre, radius, -0.1, 2.5, width=1, dashed=True)
    for start, colour, name, goes in (
        (1, "red", "(1, 0)", "(cos θ, sin θ)"),
        (1j, "green", "(0, 1)", "(−sin θ, cos θ)"),
    ):
        tip = centre + radius * start * turn(angle)
        board.arrow(centre, centre + radius * start, "dim", width=1.5)
        board.text(centre + (radius + (34 if start == 1 else 16)) * start, name, "dim")
        board.arrow(centre, tip, colour)
        board.path(
            [tip, complex(tip.real, centre.imag) if start == 1 else complex(centre.real, tip.imag)],
            colour,
            1,
            dashed=True,
        )
        board.text(tip + 62 * start**2 + 14j, goes, colour)
        board.arc(centre, 60, cmath.phase(start), cmath.phase(start * turn(angle)), colour)
        board.text(centre + 78 * start * turn(angle / 2), "θ", colour)
    return board


def axes() -> Board:
    board, at = Board(300), seen_from(0.6, 0.4, 290 + 125j, 135)
    for number, (name, axis, colour) in enumerate(AXES):
        board.arrow(at(0 * axis), at((1.1 if name == "y" else 1.6) * axis), colour, name)
        first, second = AXES[number - 2][1], AXES[number - 1][1]
        ring = [
            at(0.8 * axis + 0.2 * (math.cos(a) * first + math.sin(a) * second))
            for a in np.linspace(0.9, 6, 30)
        ]
        board.path(ring[:-2], colour, 1.5)
        board.arrow(ring[-4], ring[-1], colour, width=1.5)
    board.text(480 + 240j, "A positive angle turns\ncounter-clockwise, seen\nfrom the axis's tip.", "dim", 16)
    return board


def order() -> Board:
    board, flag = Board(280), np.array([0, 0.9, 0.9 + 0.25j, 0.25 + 0.25j, 0.25 + 0.6j, 0.6j]) * 62
    cases = [(55, "Move · Rot: turn, then move", flag * turn(60), flag * turn(60) + 150)]
    cases += [(355, "Rot · Move: move, then turn", flag + 150, (flag + 150) * turn(60))]
    for left, title, halfway, end in cases:
        origin = left + 60j
        board.path([origin + 190j, origin, origin + 225], "dim", 1)
        board.path(origin + flag, "dim", 1, 0.15)
        board.path(origin + halfway, "blue", 1.5, dashed=True, closed=True)
        board.path(origin + end, "amber", 2, 0.4)
        board.text(origin + 95 - 32j, title, size=16)
    return board


def camera_axes() -> Board:
    board, at = Board(370), seen_from(0.35, 0.3, 450 + 85j, 72)
    eye = np.array([-2.2, 2.9, 3.4])
    for name, axis, _ in AXES:
        board.arrow(at(0 * axis), at(1.3 * axis), "dim", name, 1.5)
    board.path([at(eye), at(0 * eye)], "dim", 1.5, dashed=True)
    rows = look_at(eye, (0, 0, 0), Y)[:3, :3]
    for row, name, (_, _, colour) in zip(rows, ("right", "up", "backward"), AXES, strict=True):
        board.arrow(at(eye), tip := at(eye + 1.5 * row), colour)
        board.text(tip + {"right": 26, "up": 14j, "backward": -10 + 16j}[name], name, colour)
    for point, name in (eye, "eye"), (0 * eye, "target"):
        board.dot(at(point))
        board.text(at(point) + (34 + 18j if name == "target" else -16 - 18j), name)
    return board


def similar_triangles() -> Board:
    board, eye, unit, (distance, y) = Board(300), 60 + 70j, 120, (4, 1.5)
    point, seen = eye + unit * complex(distance, y), eye + unit * complex(1, y / distance)
    board.path([eye, point, complex(point.real, eye.imag)], "blue", 1.5, 0.1)
    board.path([eye, seen, eye + unit], "amber", 1.5, 0.3)
    board.path([eye + unit - 25j, eye + unit + 150j], "dim", 1.5, dashed=True)
    board.text(eye + unit + 166j, "the picture", "dim")
    for spot in eye, point, seen:
        board.dot(spot)
    board.text(eye - 26, "eye")
    board.text(point + 18 - 90j, "y", "blue", 19)
    board.text(eye + unit + 32 + 22j, "y / d", "amber", 19)
    board.text(eye + unit / 2 - 16j, "1", "amber")
    board.text(eye + unit * 2.5 - 18j, "d = −z", "blue", 19)
    return board


def frustum_to_cube() -> Board:
    board, near, far = Board(300), 2, 8
    matrix = perspective(math.radians(44), 1, near, far)

    def before(y: float, z: float) -> complex:
        return complex(25 - 35 * z, 160 + 35 * y)

    def after(y: float, z: float) -> complex:
        _, y, z, w = matrix @ (0, y, z, 1)
        return 480 + 160j + 95 * complex(z / w, y / w)

    slope = 1 / matrix[1, 1]
    for at in before, after:
        board.path(
            [at(side * slope * d, -d) for side, d in ((-1, near), (1, near), (1, far), (-1, far))],
            "amber",
            fill=0.1,
        )
        for d, y, colour in (3, -0.45, "red"), (6.5, 0.9, "blue"):
            board.path([at(y + 0.45 * a, -d + 0.45 * b) for a, b in SQUARE], colour, fill=0.35)
    board.dot(before(0, 0))
    to_eye = [before(slope * near, -near), before(0, 0), before(-slope * near, -near)]
    board.path(to_eye, "dim", 1, dashed=True)
    board.arrow(320 + 160j, 372 + 160j)
    for point, words in (
        (before(-1.4, -near), "near"),
        (before(3.6, -far), "far"),
        (170 + 22j, "view space"),
        (480 + 22j, "NDC"),
    ):
        board.text(point, words, "dim")
    return board


def sphere_grid() -> Board:
    board, at, segments, rings = Board(290), seen_from(math.pi / 2 + 0.2, 0.3, 478 + 150j, 105), 8, 4

    def flat(column: float, row: float) -> complex:
        return complex(45 + 34 * column, 75 + 38 * row)

    def wrapped(column: float, row: float) -> complex:
        longitude, latitude = math.tau * (column / segments - 0.5), math.pi * (row / rings - 0.5)
        across = math.cos(latitude)
        return at((across * math.cos(longitude), math.sin(latitude), -across * math.sin(longitude)))

    for place, column, row in itertools.product((flat, wrapped), range(segments), range(rings)):
        a, b, c, d = (place(column + x, row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)))
        if ((c - a).conjugate() * (d - b)).imag > 0:  # it faces us
            board.path([a, b, c, d], "dim", 1, closed=True)
        if (column, row) == (4, 2):
            board.path([a, b, c], "amber", 2, 0.4)
            board.path([a, c, d], "blue", 2, 0.4)
    for column in 0, segments:
        board.path([flat(column, 0), flat(column, rings)], "red", 3)
    board.text(flat(4, 4.7), "the two red columns meet", "red", 16)
    board.arrow(flat(0, -0.6), flat(8, -0.6), label="u", width=1.5)
    board.arrow(flat(-0.6, 0), flat(-0.6, 4), label="v", width=1.5)
    board.arrow(330 + 150j, 364 + 150j)
    return board


def nlvr() -> Board:
    board, point = Board(290), 300 + 55j
    N, L, V = 1j, turn(140), turn(18)
    R = 2 * (N.conjugate() * L).real * N - L
    board.box(point - 14j, 520, 28, colour="dim", fill=0.2)
    for way, name, colour in (N, "N", "green"), (L, "L", "amber"), (R, "R", "violet"), (V, "V", "blue"):
        board.arrow(point, point + 185 * way, colour, name)
    for first, second, radius, colour in (N, L, 60, "amber"), (R, N, 60, "amber"), (V, R, 110, "violet"):
        board.arc(point, radius, cmath.phase(first), cmath.phase(second), colour, width=1.5)
    board.dot(point + 250 * L, "amber", 13)
    board.text(point + 250 * L + 28j, "lamp", "amber")
    board.text(point + 245 * V, "eye", "blue")
    board.dot(point)
    board.text(point - 16j, "P")
    return board


def normals() -> Board:
    board, squash = Board(250), 0.4
    cases = [(105, 1, 1, "a ball", "ink"), (300, squash, squash, "normals squashed too:\nwrong", "red")]
    for x, height, lean, title, colour in [
        *cases,
        (495, squash, 1 / squash, "inverse transpose:\nright", "green"),
    ]:
        centre = x + 130j
        board.path(
            [centre + 58 * complex(w.real, height * w.imag) for w in map(turn, range(0, 360, 6))],
            "dim",
            fill=0.15,
        )
        for way in map(turn, range(15, 180, 25)):
            tail, normal = (
                centre + 58 * complex(way.real, height * way.imag),
                complex(way.real, lean * way.imag),
            )
            board.arrow(tail, tail + 36 * normal / abs(normal), colour, width=2)
        board.text(x + 38j, title, colour, 16)
    return board


def mipmaps() -> Board:
    board, level, left = Board(290), np.zeros((8, 8)), 24
    level[np.hypot(*(np.indices((8, 8)) - 3.5)) < 3.3] = 1
    level[::2, 1::2] = 0
    for number in range(4):
        for (row, column), value in np.ndenumerate(level):
            centre = complex(left + 13 + 26 * column, 75 + 26 * row)
            board.box(centre, 26, 26, colour="blue", fill=round(value, 2))
        board.text(left + 13 * len(level) + 34j, f"level {number}", "dim", 16)
        left += 26 * len(level) + 48
        level = level.reshape(len(level) // 2, 2, -1, 2).mean(axis=(1, 3)) if number < 3 else level
    board.text(430 + 230j, "Each texel is the average of\nfour in the level before.", "dim", 16)
    return board


def lamps() -> Board:
    board = Board(250)
    for x, name in (100, "directional"), (300, "point"), (500, "spot"):
        board.box(x + 52j, 176, 10, colour="dim", fill=0.3)
        board.text(x + 24j, name)
    for x in range(45, 190, 34):
        board.arrow(x + 60j + 150 * turn(105), x + 60j, "blue", width=2)
    for way in map(turn, range(0, 360, 40)):
        board.arrow(300 + 145j + 16 * way, 300 + 145j + 78 * way, "red", width=2)
    spread = 150 * math.tan(0.4)
    board.path([500 + 210j, 500 - spread + 60j, 500 + spread + 60j], "green", 1.5, 0.2)
    board.arrow(500 + 210j, 500 + 105j, "green", "aim")
    board.dot(300 + 145j, "red", 9)
    board.dot(500 + 210j, "green", 9)
    return board


def bumps() -> Board:
    board, x = Board(290), np.linspace(-2.2, 2.2, 111)
    height = 1.6 * (0.05 * np.exp(-16 * (abs(x) - 1) ** 2) - 0.12 * np.exp(-3 * x**4))
    slope = np.gradient(height, x)
    for y, ground, title in (
        (195, height, "a crater, and its normals"),
        (60, 0 * height, "the same normals on flat ground"),
    ):
        points = 300 + 1j * y + 120 * (x + 1j * ground)
        board.path(points, "dim", 3)
        board.text(300 + 1j * (y - 40), title, "dim", 16)
        for point, rise in zip(points[::5], slope[::5], strict=True):
            board.arrow(point, point + 48 * (1j - rise) / abs(1j - rise), "green", width=1.5)
    return board


def shadow_map() -> Board:
    board, balls = Board(290), [(250 + 185j, 30), (470 + 150j, 100)]
    for y in range(60, 250, 18):
        hits = [c.real - math.sqrt(r * r - (y - c.imag) ** 2) for c, r in balls if abs(y - c.imag) < r]
        board.arrow(70 + 1j * y, min(hits) + 1j * y, "amber", width=1.2)
        board.box(58 + 1j * y, 18, 18, colour="dim", fill=round(1 - min(hits) / 520, 2))
        if len(hits) == 2:
            board.path([hit + 1j * y for hit in hits], "dim", 1, dashed=True)
            board.dot(max(hits) + 1j * y, "red")
    for centre, radius in balls:
        board.arc(centre, radius, colour="blue", fill=0.15)
    board.text(20 + 28j, "the map: each ray's first depth", "dim", 16, "start")
    board.text(468 + 186j, "farther than the\nmap says: in shadow", "red", 16)
    return board


def acne() -> Board:
    """The Sun is overhead, so that depth is simply down the page."""
    board = Board(300)
    texel = 110

    def ground(x: float) -> complex:
        return x + 1j * (215 - 0.32 * (x - 80))

    for left in range(80, 520, texel):
        middle = ground(left + texel / 2)
        board.box(middle.real + 275j, texel, 26, "a texel", "dim", 18)
        board.arrow(middle.real + 260j, middle + 3j, "amber", width=1.5)
        board.path([middle - texel / 2, middle + texel / 2], "blue", 2, dashed=True)
        board.path([ground(left), middle], "green", 5)
        board.path([middle, ground(left + texel)], "red", 5)
    board.text(20 + 100j, "dashes: the one depth in each texel", "blue", 18, "start")
    board.text(20 + 70j, "nearer than that: lit", "green", 18, "start")
    board.text(20 + 40j, "farther: in its own shadow", "red", 18, "start")
    return board


def bezier() -> Board:
    board, points, t = Board(310), np.array([50 + 45j, 140 + 265j, 440 + 255j, 550 + 60j]), 0.4
    along = np.linspace(0, 1, 50)
    curve = sum(math.comb(3, n) * along**n * (1 - along) ** (3 - n) * point for n, point in enumerate(points))
    board.path(np.asarray(curve), "amber", 4)
    for point, name in zip(points, "abcd", strict=True):
        board.text(point + (18j if name in "bc" else -18j), name, size=19)
    for colour in "dim", "blue", "green", "red":
        board.path(points, colour, 1.5)
        for point in points:
            board.dot(point, colour, 7 if colour == "red" else 4.5)
        points = (1 - t) * points[:-1] + t * points[1:]
    board.text(300 + 90j, f"Go {t} of the way along each line,\nand again, and again.", "dim", 16)
    return board


def rays() -> Board:
    board, eye, centre, radius, lamp = Board(320), 40 + 150j, 400 + 120j, 70, 150 + 285j
    way = turn(0.5)
    b = ((eye - centre).conjugate() * way).real
    hit = eye + way * (-b - math.sqrt(b * b - abs(eye - centre) ** 2 + radius**2))
    normal = (hit - centre) / radius
    board.arc(centre, radius, colour="dim", fill=0.2)
    for row in range(-3, 4):
        board.box(130 + 1j * (151 + 22 * row), 10, 22, colour="blue", fill=0.05 if row else 0.8)
    board.arrow(eye, hit, "blue")
    board.arrow(hit, lamp + 14 * (hit - lamp) / abs(hit - lamp), "amber")
    board.arrow(hit, hit + 105 * (way - 2 * (way.conjugate() * normal).real * normal), "violet")
    board.dot(lamp, "amber", 12)
    board.dot(eye)
    labels = [(eye - 20j, "eye", "ink"), (130 + 54j, "pixels", "blue"), (230 + 132j, "eye ray", "blue")]
    for point, words, colour in [
        *labels,
        (160 + 240j, "shadow ray", "amber"),
        (350 + 245j, "mirror ray", "violet"),
    ]:
        board.text(point, words, colour)
    return board


def clipping() -> Board:
    board, corners, plane = Board(270), [110 + 130j, 500 + 40j, 440 + 230j], 270
    a, b, c = corners
    cuts = [a + (end - a) * (plane - a.real) / (end - a).real for end in (b, c)]
    board.path(corners, "dim", 1.5, dashed=True, closed=True)
    board.path([cuts[0], b, c], "amber", fill=0.25)
    board.path([cuts[0], c, cuts[1]], "blue", fill=0.25)
    board.path([plane + 20j, plane + 230j], "red")
    board.text(plane + 246j, "near plane: h = 0", "red")
    board.text(a - 42, "h < 0", "dim")
    return board


def kepler() -> Board:
    board, centre, a, e = Board(300), 300 + 150j, 200, 0.75

    def at(mean: float) -> complex:
        angle = math.pi
        for _ in range(20):
            angle -= (angle - e * math.sin(angle) - mean) / (1 - e * math.cos(angle))
        return centre + a * complex(math.cos(angle), math.sqrt(1 - e * e) * math.sin(angle))

    for number in range(12):
        edge = [at(mean) for mean in np.linspace(number, number + 1, 40) * math.tau / 12]
        board.path([centre + a * e, *edge], "blue", 1, 0.25 if number % 2 else 0.05)
        board.dot(edge[0], "blue")
    board.dot(centre + a * e, "amber", 10)
    board.text(60 + 262j, "equal times,\nequal areas", "dim", 16)
    return board


def umbra() -> Board:
    board, (sun, big), (moon, small), edge = Board(300), (75 + 150j, 58), (300 + 150j, 27), 585

    def tangent(side: int, crossed: bool) -> tuple[complex, complex, complex]:
        """Where a common tangent touches the Sun and the Moon, and where it leaves the board."""
        radius = -small if crossed else small
        normal = cmath.rect(1, side * math.acos((big - radius) / abs(moon - sun)))
        start, touch = sun + big * normal, moon + radius * normal
        return start, touch, start + (touch - start) * (edge - start.real) / (touch - start).real

    outer, inner = ([tangent(side, crossed) for side in (1, -1)] for crossed in (False, True))
    apex = sun + (moon - sun) * big / (big - small)
    board.path([inner[0][1], inner[0][2], inner[1][2], inner[1][1]], "blue", 0, 0.15)
    board.path([outer[0][1], apex, outer[1][1]], "blue", 0, 0.7)
    board.path([apex, outer[0][2], outer[1][2]], "violet", 0, 0.7)
    for start, _, end in outer + inner:
        board.path([start, end], "dim", 1)
    board.dot(sun, "amber", big)
    board.dot(moon, "dim", small)
    for point, words in (368 + 150j, "umbra"), (480 + 205j, "penumbra"), (515 + 95j, "antumbra"):
        board.text(point, words, "paper" if words == "umbra" else "ink", 16)
    board.arrow(535 + 108j, 562 + 147j, width=1.5)
    return board


def srgb_curve() -> Board:
    board, origin, stored = Board(300), 150 + 50j, np.linspace(0, 1, 60)
    light = np.where(stored <= 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)
    half = origin + 160 + 220j * np.interp(0.5, stored, light)
    board.path([origin + 220j, origin, origin + 320], "dim", 1.5)
    board.path(origin + 320 * stored + 220j * light, "amber", 3)
    board.path([origin + 160, half, complex(origin.real, half.imag)], "blue", 1.5, dashed=True)
    board.text(origin + 160 - 16j, "0.5", "blue")
    board.text(complex(origin.real - 24, half.imag), "0.21", "blue")
    board.text(origin + 300 - 18j, "stored value", "dim")
    board.text(origin - 50 + 200j, "light", "dim")
    return board


def lambert() -> Board:
    board = Board(250)
    for centre, degrees in (150 + 60j, 0), (420 + 60j, 60):
        to_lamp = 1j * turn(-degrees)
        reach = 35 / math.cos(math.radians(degrees))  # half of the patch that a beam 70 wide lights
        ends = [centre - reach, centre + reach]
        sides = [centre + 140 * to_lamp + across * to_lamp * 1j for across in (-35, 35)]
        board.path([*ends, *sides], "amber", 0, 0.22)
        board.path([centre - 120, centre + 120], "dim")
        board.path(ends, "amber", 6)
        board.arrow(centre, centre + 75j, "green")
        board.text(centre + 75j - 16, "N", "green")
        board.arrow(centre, centre + 125 * to_lamp, "amber", "L")
        board.text(centre - 32j, f"{degrees}°: N · L = {math.cos(math.radians(degrees)):.1f}")
    return board


def picking() -> Board:
    board, eye = Board(270), 50 + 140j
    near, far, slope, aim = 120, 500, 0.22, 0.09
    corners = [
        eye + distance * complex(1, side * slope)
        for distance, side in ((near, -1), (far, -1), (far, 1), (near, 1))
    ]
    board.path(corners, "blue", 1.5, 0.08)
    start, end = (eye + distance * complex(1, aim) for distance in (near, far))
    board.path([eye, start], "dim", 1, dashed=True)
    board.arc(eye + 340 + 14j, 36, colour="green", fill=0.25)
    board.arrow(start, end, "amber")
    board.dot(start, "amber")
    board.dot(eye)
    board.text(eye - 22j, "eye")
    board.text(start + 42j - 20, "the pixel,\nat depth −1", "amber", 16)
    board.text(end + 26j - 52, "at depth 1", "amber", 16)
    board.text(eye + near - 48j, "near", "blue")
    board.text(eye + far - 122j, "far", "blue")
    board.text(eye + 340 - 42j, "picked", "green")
    return board
