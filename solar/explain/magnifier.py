"""One triangle under a magnifier: the picture, and beside it the numpy pipeline's numbers."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor

from solar.overlay.chalk import Chalk
from solar.overlay.text import Panel, Row, Text, ink_of, inks_of
from solar.software.geometry import Floats, signed_area
from solar.software.magnified import FOUR, GRID, ONE, covers, floor, sample_points, weights_at

MARGIN = 0.7  # pixels of the grid
EXTENT = GRID[0] + 2 * MARGIN, GRID[1] + 2 * MARGIN
CORNER_INKS = "#e0352b", "#1fa040", "#3572f0", "#8d56c4"
FIRST, SECOND = np.array([0.95, 0.62, 0.0]), np.array([0.25, 0.6, 0.9])
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
Corners = tuple[tuple[float, float], ...]


def triangles(mode: str, corners: Corners) -> list[Floats]:
    a, b, c, d = np.array(corners)
    return [np.array([a, b, c]), np.array([c, b, d])][: 2 if mode == "shared" else 1]


@lru_cache(maxsize=1)
def picture(mode: str, corners: Corners, pixel: tuple[int, int], theme: str, unit: float) -> Image.Image:
    if mode == "floor":
        return floors(theme, unit)
    chalk, shapes = Chalk(EXTENT, unit, (MARGIN, MARGIN), theme), triangles(mode, corners)
    points, paper = sample_points(FOUR if mode == "samples" else ONE), ImageColor.getrgb(chalk.inks["paper"])
    covered = [covers(shape, points) for shape in shapes]
    for shape, inside, paint in zip(shapes, covered, (FIRST, SECOND), strict=False):
        for y, x in np.argwhere(inside.any(axis=2)):
            mixed = weights_at(shape, points[y, x, 0]) if mode == "weights" else paint
            share = inside[y, x].mean()
            chalk.fill(np.add(SQUARE, (x, y)), ink_of(share * mixed + (1 - share) * np.array(paper) / 255))
    for x in range(GRID[0] + 1):
        chalk.line([(x, 0), (x, GRID[1])], "dim", 0.02)
    for y in range(GRID[1] + 1):
        chalk.line([(0, y), (GRID[0], y)], "dim", 0.02)
    for shape in shapes:
        chalk.line([*shape, shape[0]], "plain", 0.06)
    for point, inside in zip(points.reshape(-1, 2), np.any(covered, axis=0).ravel(), strict=True):
        chalk.dot(point, 0.1 if inside else 0.05, "#000000" if inside else "dim")

    if mode == "coverage":
        for start, end in zip(shapes[0], np.roll(shapes[0], -1, axis=0), strict=True):
            chalk.arrow(start, 0.4 * start + 0.6 * end, "plain", 0.12)
    if mode in ("weights", "samples"):
        chalk.line(np.add(SQUARE, pixel), "plain", 0.1)
    for name, corner, ink in list(zip("abcd", corners, CORNER_INKS, strict=True))[: 2 + len(shapes)]:
        if mode == "weights":
            chalk.line(np.array([corner, np.add(pixel, 0.5)]), "plain", 0.03)
        chalk.dot(corner, 0.42, ink)
        chalk.write(corner, name, "#ffffff", 0.62)
    return chalk.done()


def floors(theme: str, unit: float) -> Image.Image:
    size, inks = (max(2, round(EXTENT[0] * unit)), max(2, round(0.6 * EXTENT[1] * 2 * unit))), inks_of(theme)
    both = np.hstack([floor(size, corrected)[::-1] for corrected in (False, True)])
    palette = np.array([ImageColor.getrgb(ink) for ink in (inks["paper"], "#3a4660", "#ffc94d")], np.uint8)
    return Image.fromarray(palette[np.nan_to_num(both + 1).astype(int)]).reduce(2)


def panel(mode: str, corners: Corners, pixel: tuple[int, int]) -> Panel:
    shapes, centres = triangles(mode, corners), sample_points(ONE)
    area, counts = float(signed_area(*shapes[0])) / 2, [covers(shape, centres) for shape in shapes]
    rows: list[Row] = []

    def say(title: str, *lines: str) -> None:
        rows.extend([(Text(title, "dim"),), *((Text(line),) for line in lines), ()])

    if mode == "floor":
        say("Left", "u and v are blended by the weights on the screen.")
        say("Right", "Each weight is first divided by its corner's w. Near, w is 1, and far it is 4.")
    elif not area:
        say("a, b and c", "are in line, so there is no triangle.")
    elif mode == "coverage":
        say("a → b → c runs", "counter-clockwise," if area > 0 else "clockwise,")
        rows[-1:] = [(Text("so it faces us.", "good") if area > 0 else Text("so it faces away.", "bad"),), ()]
        say("Signed area", f"{area:g} pixels")
        say("Centres covered", str(counts[0].sum()))
    elif mode == "weights":
        weights = weights_at(shapes[0], np.add(pixel, 0.5))
        say(
            f"Weights at {pixel[0] + 0.5, pixel[1] + 0.5}",
            *(f"{n}  {w:z.3f}" for n, w in zip("abc", weights, strict=True)),
        )
        if counts[0][pixel[1], pixel[0], 0]:
            say("Red, green and blue", ", ".join(str(round(255 * w)) for w in weights))
            rows[-1] = (Text("██████", ink_of(weights)),)
        else:
            say("Not covered", "It is outside, or on an edge that is another triangle's.")
    elif mode == "shared":
        on_edge = (weights_at(shapes[0], centres)[..., 0] == 0) & (counts[0] | counts[1])
        say(
            "Centres on the edge b c",
            f"{(on_edge & counts[0]).sum()} go to a b c",
            f"{(on_edge & counts[1]).sum()} go to c b d",
        )
        say("The rule", "The triangle to the right of an edge has it.")
        say("Pixels drawn twice", str((counts[0] & counts[1]).sum()))
    else:
        inside = int(covers(shapes[0], sample_points(FOUR))[pixel[1], pixel[0]].sum())
        say(
            f"Pixel {pixel}",
            f"{inside} of its 4 samples are covered,",
            f"so it gets {inside / 4:.0%} of the colour.",
        )
    return tuple(rows)
