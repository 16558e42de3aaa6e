"""Lines that explain the picture: orbits, normals, axes and the frustum."""

import itertools
import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from solar.bodies import Orbit
from solar.buffers import VertexArray
from solar.graph import Placement
from solar.tools.rendering.drawing.lines import arrows, draw_copies, draw_segments, upload_segments
from solar.tools.rendering.effects.effect import Canvas
from solar.tools.rendering.planning.labels import Mark, mark
from solar.tools.rendering.planning.lookup import placement_of, subject
from solar.tools.rendering.planning.meshes import mesh_kind, mesh_of
from solar.tools.rendering.planning.pane import Pane
from solar.tools.rendering.planning.sandbox import product
from solar.transforms import Matrix, Triple, scale, translate

# Each can be told from the others, on black and on white.
RED, GREEN, BLUE = (0.95, 0.25, 0.2), (0.15, 0.72, 0.25), (0.25, 0.5, 1.0)
AMBER, VIOLET = (0.95, 0.62, 0.0), (0.85, 0.35, 0.9)
ORBIT_INK = {"dark": (0.3, 0.36, 0.48), "light": (0.45, 0.5, 0.6)}
NDC_CORNERS = np.array([(x, y, z, 1.0) for z, y, x in itertools.product((-1, 1), repeat=3)])
FINEST_NORMALS, MOST_NORMALS = 32, 1024  # segments, and arrows on a model: any more make fur


def draw_orbits(pane: Pane, canvas: Canvas) -> None:
    """One unit circle, stretched into each orbit's ellipse."""
    view, frame = pane.scene.view, pane.frame
    centres = {placement.body.name: placement.world_from_model[:3, 3] for placement in frame.placements}
    clip_from_world, matrices = canvas.clip_from_view @ frame.view_from_world, []
    for body in (placement.body for placement in frame.placements if placement.body.orbit.radius):
        focus = np.add(centres.get(body.parent, 0), body.position)
        matrices.append(clip_from_world @ translate(focus) @ ellipse(body.orbit))

    opacity = 0.4 if view.stars else 1  # against a real sky, lines should whisper
    copies = [(circle(canvas, matrix), matrix) for matrix in matrices]
    draw_copies(canvas, copies, ORBIT_INK[view.theme], (1 + opacity) / 2, opacity)


@lru_cache(maxsize=64)
def ellipse(orbit: Orbit) -> Matrix:
    a, e = orbit.radius, orbit.eccentricity
    return orbit.parent_from_plane @ translate((-a * e, 0, 0)) @ scale((a, 1, a * math.sqrt(1 - e * e)))


def circle(canvas: Canvas, clip_from_circle: Matrix) -> VertexArray:
    """With enough segments to look round at the size of its nearest part."""
    (x_x, _, x_z, _), _, _, (w_x, _, w_z, w) = clip_from_circle.tolist()
    nearest, radius = w - math.hypot(w_x, w_z), math.hypot(x_x, x_z) * canvas.viewport[2] / 2
    segments = next((n for n in (32, 64, 128) if radius * (1 - math.cos(math.pi / n)) < 0.7 * nearest), 256)
    return canvas.gpu.arrays.get(("circle", segments), lambda: upload_circle(segments))


def upload_circle(segments: int) -> VertexArray:
    angles = np.linspace(0, math.tau, segments + 1)
    points = np.stack([np.cos(angles), 0 * angles, np.sin(angles)], axis=1)
    return upload_segments(np.stack([points[:-1], points[1:]], axis=1))


def draw_arrows(pane: Pane, canvas: Canvas) -> list[Mark]:
    if pane.scene.view.normals:
        draw_normals(pane, canvas)
    return draw_model_axes(pane, canvas) if pane.scene.view.axes else []


def draw_normals(pane: Pane, canvas: Canvas) -> None:
    """On the selected body, or on all: at each vertex, or under flat shading on each face."""
    view = pane.scene.view
    for placement in pane.frame.placements:
        if view.select in ("", placement.body.name):
            name, detail, _, flat = mesh_kind(view, placement.body)
            mesh = mesh_of((name, min(detail, FINEST_NORMALS), flat, flat))
            points, normals = mesh.positions, mesh.normals
            if flat:
                points, normals = points.reshape(-1, 3, 3).mean(axis=1), normals[::3]
            if len(points) > MOST_NORMALS:
                some = np.random.default_rng(0).choice(len(points), MOST_NORMALS, replace=False)
                points, normals = points[some], normals[some]
            tails = points @ placement.view_from_model[:3, :3].T + placement.view_from_model[:3, 3]
            directions = normals @ placement.normal_matrix.T
            length = 0.28 * math.cbrt(math.prod(placement.body.radii))
            directions *= length / np.linalg.norm(directions, axis=1, keepdims=True).clip(1e-300)
            draw_segments(canvas, arrows(tails, directions), canvas.clip_from_view, AMBER, 0.8)


def draw_ghost(pane: Pane, ghost: Placement, canvas: Canvas) -> list[Mark]:
    """The subject's shape before the sandbox's factors, on a grid in its own x and y."""
    matrix, ink = ghost.clip_from_model(canvas.clip_from_view), ORBIT_INK[pane.scene.view.theme]
    across = np.array([[(n, -5, 0), (n, 5, 0)] for n in range(-5, 6)])
    draw_segments(canvas, [across, across[..., [1, 0, 2]]], matrix, ink, 0.6)
    if not np.allclose(product(pane.scene), np.identity(4)):
        name, detail, *_ = mesh_kind(pane.scene.view, ghost.body)
        mesh = mesh_of((name, min(detail, 12), False, False))
        some = mesh.indices[:: len(mesh.indices) // MOST_NORMALS + 1]
        draw_segments(canvas, mesh.positions[some[:, [(0, 1), (1, 2), (2, 0)]]], matrix, VIOLET, 0.7)
    return draw_axes(canvas, matrix, 1.8)


def draw_model_axes(pane: Pane, canvas: Canvas) -> list[Mark]:
    """Long enough to stand clear of the body, and to be seen however small it is."""
    matrix = placement_of(canvas.frame, subject(pane.scene).name).clip_from_model(canvas.clip_from_view)
    length = max(1.45, 0.22 * matrix[3, 3] / (math.hypot(*matrix[1, :3]) or 1))
    return draw_axes(canvas, matrix, length, "\N{PRIME}" if pane.scene.view.stepper else "")


def draw_axes(canvas: Canvas, clip_from_space: Matrix, length: float, suffix: str = "") -> list[Mark]:
    vectors = zip("xyz", length * np.identity(3), (RED, GREEN, BLUE), strict=True)
    named = [(name + suffix, vector, colour) for name, vector, colour in vectors]
    return draw_vectors(canvas, clip_from_space, np.zeros(3), named)


def draw_vectors(
    canvas: Canvas, clip_from_space: Matrix, tail: Matrix, vectors: list[tuple[str, Matrix, Triple]]
) -> list[Mark]:
    marks = []
    for name, vector, colour in vectors:
        draw_segments(canvas, arrows(tail, vector), clip_from_space, colour, 1.5)
        places = (clip_from_space @ (*(tail + part * vector), 1) for part in (0.5, 1))
        middle, tip = (mark(name, place, canvas.viewport, colour) for place in places)
        marks += [replace(end, heading=(end.x - start.x, end.y - start.y)) for start in middle for end in tip]
    return marks


def frustum_corners(clip_from_view: Matrix) -> Matrix:
    """The corners of the NDC cube, carried back into view space: near plane first."""
    corners = NDC_CORNERS @ np.linalg.inv(clip_from_view).T
    return np.asarray(corners / corners[:, 3:])


def draw_frustum(pane: Pane, canvas: Canvas, with_eye: bool) -> list[Mark]:
    corners = frustum_corners(pane.lens)
    edges = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
    draw_segments(canvas, corners[edges, :3], canvas.clip_from_view, AMBER, 1.2)
    marks = mark("near", canvas.clip_from_view @ corners[2], canvas.viewport, AMBER)
    marks += mark("far", canvas.clip_from_view @ corners[6], canvas.viewport, AMBER)
    if with_eye:
        rays = [(np.zeros(3), corner[:3]) for corner in corners[:4]]
        if pane.scene.file.camera.projection == "perspective":
            draw_segments(canvas, rays, canvas.clip_from_view, ORBIT_INK["light"], 0.7)
        marks += mark("eye", canvas.clip_from_view[:, 3], canvas.viewport, AMBER)
    return marks
