"""Lines that explain the picture: orbits, normals, axes and the frustum."""

import itertools
import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from solar.bodies import Orbit
from solar.buffers import VertexArray
from solar.files.models.normals import unit
from solar.graph import Placement
from solar.transforms import Matrix, Triple, Vector, scale, translate

from ..effects.context import DrawContext
from ..planning.labels import Label, label_at
from ..planning.lookup import placement_of, subject
from ..planning.meshes import MeshKey, flatness, mesh_key, radius_in_pixels
from ..planning.sandbox import product
from .lines import arrows, draw_lines, draw_segments, upload_segments

# Each can be told from the others, on black and on white.
RED, GREEN, BLUE = (0.95, 0.25, 0.2), (0.15, 0.72, 0.25), (0.25, 0.5, 1.0)
AMBER, VIOLET = (0.95, 0.62, 0.0), (0.85, 0.35, 0.9)
GREYS = {"dark": (0.3, 0.36, 0.48), "light": (0.45, 0.5, 0.6)}  # for each theme
NDC_CORNERS = np.array([(x, y, z, 1.0) for z, y, x in itertools.product((-1, 1), repeat=3)])
NORMALS_DETAIL = 32  # a finer sphere's arrows would look like fur
MOST_ARROWS = 1024


def draw_orbits(context: DrawContext) -> None:
    """One unit circle, stretched into each orbit's ellipse."""
    view, frame = context.pane.scene.view, context.frame
    centres = {placement.body.name: placement.world_from_model[:3, 3] for placement in frame.placements}
    clip_from_world = frame.clip_from_view @ frame.view_from_world
    lines = []
    for placement in frame.placements:
        body = placement.body
        if body.orbit.radius:
            focus = np.add(centres.get(body.parent, 0), body.position)
            clip_from_circle = clip_from_world @ translate(focus) @ ellipse(body.orbit)
            lines.append((circle(context, clip_from_circle), clip_from_circle))
    opacity = 0.4 if view.stars else 1  # against a real sky, lines should be faint
    draw_lines(context, lines, GREYS[view.theme], (1 + opacity) / 2, opacity)


@lru_cache(maxsize=64)
def ellipse(orbit: Orbit) -> Matrix:
    a, e = orbit.radius, orbit.eccentricity
    return orbit.parent_from_plane @ translate((-a * e, 0, 0)) @ scale((a, 0, a * math.sqrt(1 - e * e)))


def circle(context: DrawContext, clip_from_circle: Matrix) -> VertexArray:
    """A unit circle with enough segments to look round at the size of its nearest part."""
    _, radius = radius_in_pixels(clip_from_circle, *context.pane.viewport[2:])
    enough = (count for count in (32, 64, 128) if radius * flatness(count) < 0.7)
    segments = next(enough, 256)
    return context.gpu.arrays.get(("circle", segments), lambda: upload_circle(segments))


def upload_circle(segments: int) -> VertexArray:
    angles = np.linspace(0, math.tau, segments + 1)
    points = np.column_stack([np.cos(angles), 0 * angles, np.sin(angles)])
    return upload_segments(np.stack([points[:-1], points[1:]], axis=1))


def draw_arrows(context: DrawContext) -> list[Label]:
    """Normals on the selected body or on all, and the subject's axes, as far as they are switched on."""
    view = context.pane.scene.view
    if view.normals:
        for placement in context.frame.placements:
            if view.select in ("", placement.body.name):
                draw_normals(context, placement)
    return draw_model_axes(context) if view.axes else []


def draw_normals(context: DrawContext, placement: Placement) -> None:
    """One at each vertex, or under flat shading one on each face."""
    name, detail, _, flat = mesh_key(context.pane.scene.view, placement.body.mesh)
    mesh = context.gpu.mesh(MeshKey(name, min(detail, NORMALS_DETAIL), flat, flat))
    points, normals = mesh.positions, mesh.normals
    if flat:
        points = points.reshape(-1, 3, 3).mean(axis=1)
        normals = normals[::3]
    if len(points) > MOST_ARROWS:
        some = np.random.default_rng(0).choice(len(points), MOST_ARROWS, replace=False)
        points, normals = points[some], normals[some]
    tails = points @ placement.view_from_model[:3, :3].T + placement.view_from_model[:3, 3]
    length = 0.28 * math.cbrt(math.prod(placement.body.radii))
    directions = length * unit(normals @ placement.normal_matrix.T)
    draw_segments(context, arrows(tails, directions), context.frame.clip_from_view, AMBER, 0.8)


def draw_model_axes(context: DrawContext) -> list[Label]:
    """They are long enough to stand clear of the body, and to be seen however small it is."""
    scene, frame = context.pane.scene, context.frame
    matrix = placement_of(frame, subject(scene).name).clip_from_model(frame.clip_from_view)
    length = max(1.45, 0.22 * matrix[3, 3] / (math.hypot(*matrix[1, :3]) or 1))
    return draw_axes(context, matrix, length, "\N{PRIME}" if scene.view.stepper else "")


def draw_ghost(context: DrawContext, ghost: Placement) -> list[Label]:
    """The subject's shape before the sandbox's factors, on a grid in its own x and y."""
    scene = context.pane.scene
    matrix = ghost.clip_from_model(context.frame.clip_from_view)
    upright = np.array([[(x, -5, 0), (x, 5, 0)] for x in range(-5, 6)])
    draw_segments(context, [upright, upright[..., [1, 0, 2]]], matrix, GREYS[scene.view.theme], 0.6)
    if not np.allclose(product(scene), np.identity(4)):
        mesh = context.gpu.mesh(MeshKey(ghost.body.mesh, min(scene.view.detail, 12)))
        some = mesh.indices[:: len(mesh.indices) // MOST_ARROWS + 1]
        draw_segments(context, mesh.positions[some[:, [(0, 1), (1, 2), (2, 0)]]], matrix, VIOLET, 0.7)
    return draw_axes(context, matrix, 1.8)


def draw_axes(context: DrawContext, clip_from_space: Matrix, length: float, suffix: str = "") -> list[Label]:
    labels = []
    for name, axis, colour in zip("xyz", np.identity(3), (RED, GREEN, BLUE), strict=True):
        labels += draw_vector(context, clip_from_space, np.zeros(3), length * axis, name + suffix, colour)
    return labels


def draw_vector(
    context: DrawContext, clip_from_space: Matrix, tail: Vector, vector: Vector, name: str, colour: Triple
) -> list[Label]:
    """Returns a label beyond its tip, if that is in sight."""
    draw_segments(context, arrows(tail, vector), clip_from_space, colour, 1.5)
    middles = label_at(name, clip_from_space @ (*(tail + vector / 2), 1), context.pane.viewport)
    tips = label_at(name, clip_from_space @ (*(tail + vector), 1), context.pane.viewport, colour)
    return [replace(tip, direction=(tip.x - mid.x, tip.y - mid.y)) for mid in middles for tip in tips]


def frustum_corners(clip_from_view: Matrix) -> Matrix:
    """The corners of the NDC cube, carried back into view space: near plane first."""
    corners = NDC_CORNERS @ np.linalg.inv(clip_from_view).T
    return np.asarray(corners / corners[:, 3:])


def draw_frustum(context: DrawContext, with_eye: bool) -> list[Label]:
    pane, clip_from_view = context.pane, context.frame.clip_from_view
    corners = frustum_corners(pane.camera_projection)
    edges = [(start, start | bit) for start in range(8) for bit in (1, 2, 4) if not start & bit]
    draw_segments(context, corners[edges, :3], clip_from_view, AMBER, 1.2)
    labels = label_at("near", clip_from_view @ corners[2], pane.viewport, AMBER)
    labels += label_at("far", clip_from_view @ corners[6], pane.viewport, AMBER)
    if with_eye:
        if not pane.scene.is_orthographic:
            rays = [(np.zeros(3), corner[:3]) for corner in corners[:4]]
            draw_segments(context, rays, clip_from_view, GREYS["light"], 0.7)
        labels += label_at("eye", clip_from_view[:, 3], pane.viewport, AMBER)
    return labels
