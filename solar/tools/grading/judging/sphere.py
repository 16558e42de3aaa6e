"""A sphere is judged by what must be true of it, since there are many right ways to lay one out."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..assignments.tasks import Task
from ..shared.mistakes import Outcome
from .verdicts import Verdict

FACTS = {
    "fineness": "the number of triangles",
    "closed": "how the triangles join",
    "winding": "the winding",
    "normals": "the normals",
    "map": "the texture's orientation",
    "seam": "the seam",
}
BrokenFact = tuple[str, str]  # which fact fails, and how


class NoSphere(Exception):
    """So far off that there is nothing to give marks for."""


def judge_sphere(task: Task, answers: list[Outcome]) -> Verdict:
    found: dict[str, str] = {}
    for (segments,), answer in zip(task.inputs, answers, strict=True):
        try:
            if "error" in answer:
                raise NoSphere(answer["error"])
            if all(answer == other for other in answers):
                raise NoSphere("it gives the same mesh for every number of segments.")
            for fact, message in broken_facts(segments, **answer["value"]):
                found.setdefault(fact, f"sphere({segments}): {message}")
        except NoSphere as error:
            return Verdict(task, 0, [f"sphere({segments}): {error}"])
    most = 0.5 if "closed" in found else 1  # the triangles are half of the work
    mistakes = [f"Something is wrong with {FACTS[fact]}." for fact in found]
    return Verdict(task, min(1 - len(found) / len(FACTS), most), list(found.values()), mistakes)


def broken_facts(segments: int, **parts: Any) -> Iterator[BrokenFact]:
    positions, normals, uvs, indices = map(np.asarray, parts.values())
    count = len(positions) if positions.ndim else 0
    if (positions.shape, normals.shape, uvs.shape) != ((count, 3), (count, 3), (count, 2)):
        shapes = f"{positions.shape}, {normals.shape} and {uvs.shape}"
        raise NoSphere(f"expected positions, normals and uvs of shapes (n, 3) and (n, 2); actual {shapes}.")
    if indices.size == 0 or indices.size % 3 or not np.isin(indices, np.arange(count)).all():
        raise NoSphere(f"the indices must come in threes, each from 0 to {count - 1}.")
    lengths = np.linalg.norm(positions, axis=1)
    if not np.allclose(lengths, 1, atol=1e-4):
        raise NoSphere(f"expected a radius of 1; actual {lengths.min():.3g} to {lengths.max():.3g}.")

    # Triangles with no area are wasteful, but they draw nothing wrong.
    triangles = indices.astype(int).reshape(-1, 3)
    a, b, c = positions[triangles.T]
    place = places(positions)
    distinct = (place[triangles] != place[np.roll(triangles, 1, 1)]).all(axis=1)
    across = np.cross(b - a, c - a)
    solid = distinct & (np.linalg.norm(across, axis=1) > 1e-6)
    outward = np.vecdot(across, a)[solid] > 0
    triangles = triangles[solid]
    if len(triangles) < 4:
        raise NoSphere("its triangles have no area.")

    steps = np.abs(triangles - np.roll(triangles, 1, 1))
    short_rows = not count % (segments + 1) and segments in steps and segments + 2 not in steps
    holes = open_edges(place[triangles])
    if holes and short_rows and triangles.max() < count - segments // 2:
        rows = f"each row has {segments + 1} vertices, and the indices step by {segments} from row to row"
        yield "closed", f"{rows}. A vertex's index is row * (segments + 1) + column."
        return  # what else is wrong follows from that
    if holes:
        yield "closed", f"it is not closed: expected two triangles on every edge, but {holes} edges differ."
    expected = 2 * segments * (max(2, segments // 2) - 1)
    if len(triangles) != expected:
        yield "fineness", f"expected {expected} triangles that have an area; actual {len(triangles)}."
    if not outward.all():
        yield "winding", f"{sum(~outward)} of {len(outward)} triangles are wound inward. Swap two vertices."
    if not np.allclose(normals, positions, atol=1e-3):
        worst = np.nan_to_num(np.abs(normals - positions), nan=9).sum(axis=1).argmax()
        right, own = rounded(positions[worst]), rounded(normals[worst])
        yield "normals", f"wrong normal: expected {right}, actual {own}."
    yield from broken_map_facts(positions, uvs, triangles)


def places(positions: Any) -> Any:
    """A number for each vertex, shared by those within a thousandth of each other."""
    points, index = np.unique(positions.round(5), axis=0, return_inverse=True)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    batches = np.array_split(points, len(points) // 200 + 1)
    return np.concatenate([(batch @ points.T > 1 - 5e-7).argmax(axis=1) for batch in batches])[index.ravel()]


def open_edges(triangles: Any) -> int:
    corners = triangles.tolist()
    uses = Counter(frozenset((corner[n], corner[n - 1])) for corner in corners for n in range(3))
    return sum(count != 2 for count in uses.values())


def broken_map_facts(positions: Any, uvs: Any, triangles: Any) -> Iterator[BrokenFact]:
    x, y, z = positions.T
    u, v = uvs.T
    right_u = np.arctan2(-z, x) / math.tau + 0.5
    right_v = np.arcsin(y.clip(-1, 1)) / math.pi + 0.5
    off_pole = np.abs(y) < 1 - 1e-5

    def turn_from(wanted: Any) -> Any:
        return np.where(off_pole, (u - wanted + 0.5) % 1 - 0.5, 0)

    error = np.nan_to_num(np.abs(turn_from(right_u)) + np.abs(v - right_v), nan=9)
    if error.max() > 2e-3:
        cause = "the uvs do not follow longitude and latitude"
        if np.allclose(v, 1 - right_v, atol=2e-3):
            cause = "the map is upside down"
        elif np.allclose(v, right_v, atol=2e-3):
            mirrored = np.ptp(np.abs(turn_from(-right_u)[off_pole])) < 2e-3
            cause = f"the map is {'mirrored, east for west' if mirrored else 'rotated: u = 0.5 is on +X'}"
        worst = error.argmax()
        expected = rounded([right_u[worst], right_v[worst]])
        place, actual = rounded(positions[worst]), rounded(uvs[worst])
        yield "map", f"{cause}. At {place}, expected uv {expected}; actual {actual}."

    spans = np.ma.array(u[triangles], mask=~off_pole[triangles]).ptp(axis=1)
    if spans.max() > 0.5:
        jump = f"u jumps by {spans.max():.2f} in one triangle"
        if np.ptp(u[off_pole]) > 0.999:
            yield "seam", f"a shared seam: the column is doubled, but the indices use only one copy: {jump}."
        else:
            yield "seam", f"a shared seam column: {jump}. Double it."


def rounded(values: Any) -> tuple[float, ...]:
    return tuple((np.round(values, 3) + 0.0).tolist())
