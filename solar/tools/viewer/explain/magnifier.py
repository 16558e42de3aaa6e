"""One triangle under a magnifier: the picture, and beside it the numpy pipeline's numbers."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from solar.files.schema.switches import SWITCHES, View
from solar.software.geometry import Floats, signed_area
from solar.software.magnified import FLOOR, FOUR, GRID, ONE, covers, floor, sample_points, weights_at

from ..text.buttons import PressKey
from ..text.diagram import Diagram
from ..text.panel import Panel, Row, Text, hex_colour, one_line

MARGIN = 0.7  # pixels of the grid
EXTENT = GRID[0] + 2 * MARGIN, GRID[1] + 2 * MARGIN
FLOOR_HEIGHT = 0.88  # of the picture's. The titles have the rest.
CORNER_COLOURS = {"a": "#e0352b", "b": "#1fa040", "c": "#3572f0", "d": "#8d56c4"}
FRONT, BACK = np.array([0.2, 0.5, 1.0]), np.array([1.0, 0.55, 0.1])  # as in show_winding.frag
NEIGHBOUR = np.array([0.1, 0.6, 0.45])
PIXEL_HINT = "Drag a vertex, or click a pixel."
HINTS = {"weights": PIXEL_HINT, "samples": PIXEL_HINT, "floor": ""}
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


def triangles(view: View) -> list[Floats]:
    a, b, c, d = view.corners
    return list(np.array([(a, b, c), (c, b, d)] if view.magnifier == "shared" else [(a, b, c)]))


def on_shared_edge(shape: Floats) -> NDArray[np.bool_]:
    """The centres in line with b and c, where a has no weight."""
    return np.asarray(weights_at(shape, sample_points(ONE))[..., 0] == 0)


@lru_cache(maxsize=1)
def picture(view: View, box: tuple[int, int]) -> Image.Image:
    mode = view.magnifier
    if mode == "floor":
        return floors(view.theme, box)
    diagram = Diagram(EXTENT, box, (MARGIN, MARGIN), view.theme)
    shapes = triangles(view)
    abc = shapes[0]
    points = sample_points(FOUR if mode == "samples" else ONE)
    background = np.divide(ImageColor.getrgb(diagram.colours["background"]), 255)
    covered = [covers(shape, points) for shape in shapes]
    by_either = np.any(covered, axis=0)
    fills = FRONT if signed_area(*abc) > 0 else BACK, NEIGHBOUR
    for inside, fill in zip(covered, fills, strict=False):
        for y, x in np.argwhere(inside.any(axis=2)):
            mixed = weights_at(abc, points[y, x, 0]) if mode == "weights" else fill
            fraction = inside[y, x].mean()
            diagram.fill(np.add(SQUARE, (x, y)), hex_colour(fraction * mixed + (1 - fraction) * background))
    columns, rows = GRID
    for x in range(columns + 1):
        diagram.line([(x, 0), (x, rows)], "dim", 0.02)
    for y in range(rows + 1):
        diagram.line([(0, y), (columns, y)], "dim", 0.02)
    for shape in shapes:
        diagram.line([*shape, shape[0]], "plain", 0.05)
    dot_size = 0.7 if mode == "samples" else 1
    for point in points[~by_either]:
        diagram.dot(point, 0.06 * dot_size, "dim")
    for point in points[by_either]:
        diagram.dot(point, 0.11 * dot_size, "plain")

    if mode == "coverage":
        for start, end in pairwise([*abc, abc[0]]):
            diagram.arrowhead(start, 0.4 * start + 0.6 * end, "plain", 0.6)
    elif mode == "shared":
        for point in points[on_shared_edge(abc) & by_either]:
            diagram.dot(point, 0.2, "accent")
    else:
        diagram.line(np.add(SQUARE, view.pixel), "accent", 0.1)
    for name, corner in zip("abcd", view.corners[: 2 + len(shapes)], strict=False):
        if mode == "weights":
            diagram.line(np.array([corner, np.add(view.pixel, 0.5)]), "plain", 0.03)
        diagram.dot(corner, 0.48, "plain")
        diagram.dot(corner, 0.42, CORNER_COLOURS[name])
        diagram.write(corner, name, "#ffffff", 0.62)
    return diagram.finished()


def floors(theme: str, box: tuple[int, int]) -> Image.Image:
    diagram = Diagram(EXTENT, box, (0, 0), theme)
    size = diagram.image.width // 2, round(FLOOR_HEIGHT * diagram.image.height)
    both = np.hstack([floor(size, corrected)[::-1] for corrected in (False, True)])
    colours = diagram.colours["background"], "#3a4660", "#ffc94d"  # for no floor, and its two kinds of square
    palette = np.array([ImageColor.getrgb(colour) for colour in colours], np.uint8)
    diagram.image.paste(Image.fromarray(palette[np.nan_to_num(both + 1).astype(int)]))
    diagonal = FLOOR[[0, 2]] * (0.5, FLOOR_HEIGHT)  # between a floor's two triangles
    for left, title in (0, "Not corrected"), (0.5, "Corrected"):
        diagram.line(np.add(diagonal, (left, 1 - FLOOR_HEIGHT)) * EXTENT, CORNER_COLOURS["a"], 0.05)
        diagram.write(((left + 0.25) * EXTENT[0], 0.9), title, "plain", 0.7)
    return diagram.finished()


def panel(view: View, live: bool) -> Panel:
    rows: list[Row] = []
    for title, lines in facts(view).items():
        rows += *one_line(title, "dim"), *one_line(lines), ()
    if live:
        rows += *one_line(HINTS.get(view.magnifier, "Drag a vertex."), "accent"), ()
        rows.append((Text("next picture", button=PressKey(SWITCHES["magnifier"].key)),))
    return tuple(rows)


def facts(view: View) -> dict[str, str]:
    """What there is to say, in parts: each is a title, and its lines."""
    mode = view.magnifier
    if mode == "floor":
        return {
            "Not corrected": "u and v are interpolated with the weights on the screen.",
            "Corrected": "Each weight is first divided by its vertex's w: 1 near, and 4 far.",
        }
    shapes = triangles(view)
    abc = shapes[0]
    area = signed_area(*abc) / 2
    if not area:
        return {"a, b and c": "are in line, so there is no triangle."}

    x, y = view.pixel
    covered = [covers(shape, sample_points(ONE)) for shape in shapes]
    vertices = "a = ({:g}, {:g})\nb = ({:g}, {:g})\nc = ({:g}, {:g})".format(*abc.ravel())
    if mode == "coverage":
        facing = "counter-clockwise,\nso it faces us." if area > 0 else "clockwise,\nso it faces away."
        return {
            "a → b → c runs": facing,
            "Vertices": vertices,
            "Signed area": f"{area:g} pixels",
            "Centres covered": str(covered[0].sum()),
        }
    if mode == "shared":
        first, second = on_shared_edge(abc) & covered
        return {
            "Centres on b c": f"{first.sum()} go to a b c\n{second.sum()} go to c b d",
            "The rule": "They go to the triangle on the right, or above a level edge.",
            "Drawn twice": f"{(covered[0] & covered[1]).sum()} pixels",
        }
    if mode == "samples":
        inside = covers(abc, sample_points(FOUR))[y, x].sum()
        return {
            f"Pixel ({x}, {y})": f"{inside} of 4 samples",
            "So it gets": f"{inside / 4:.0%} of the colour",
        }

    weights = weights_at(abc, np.add(view.pixel, 0.5))
    parts = {"Vertices": vertices}
    parts[f"At p = ({x + 0.5}, {y + 0.5})"] = "α = {:z.3f}\nβ = {:z.3f}\nγ = {:z.3f}".format(*weights)
    if covered[0][y, x, 0]:
        parts["Red, green, blue"] = "{:.0f}, {:.0f}, {:.0f}".format(*255 * weights)
    else:
        parts["Not covered"] = "It is outside, or on an edge that is another triangle's."
    return parts
