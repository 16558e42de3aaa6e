"""One draw, followed down the pipeline. Each stage is counted, and then its rules are asked."""

from collections.abc import Iterable
from itertools import chain, islice

import numpy as np
from OpenGL import GL as gl

from ..experiments.clipping import MOST_CORNERS, PRIMITIVES, reaches_frustum, survives_culling
from ..experiments.draws import draw_alone, in_pixels
from ..experiments.framebuffers import Box, colours, drawn_size
from ..experiments.queries import count_samples, positions
from ..experiments.uniforms import textures_of
from ..source.tokens import words
from ..watching.calls import Array
from ..watching.records import records
from ..watching.state import get, writes_colour
from . import geometry, matrices, set_up, shaders, uniforms, vertices
from .coverage import Coverage
from .evidence import CheckedDraw, FunnelRow
from .findings import Finding
from .fragments import blending, depth, losses, textures

COUNTS = "vertices", "inside", "facing", "fragments", "changed"


def follow(draw: CheckedDraw, coverage: Coverage) -> None:
    """This makes the program's call, unless that is found to be unsafe."""
    draw.is_later_pass = not writes_colour()
    for texture in textures_of(draw.program):
        draw.others.sampled_textures.add(texture)
        if texture in records.drawn_into:
            draw.is_later_pass = True
            coverage.look_at(records.drawn_into[texture])

    keep_first(draw, set_up.examine(draw))
    if draw.has_cause:
        add_to_row(draw)
        return

    keep_first(draw, vertices.examine(draw))
    if draw.has_cause and "Elements" in draw.call.name and not get(gl.GL_ELEMENT_ARRAY_BUFFER_BINDING):
        add_to_row(draw)  # the call may kill the interpreter, so the finding is saved first
        return

    count_geometry(draw)
    old_depths = list(depth.not_cleared(draw))  # this must be asked before the draw is made
    box = box_of(draw)
    touched = make_and_count(draw, box)

    if not draw.has_cause:
        keep_first(draw, uniforms.wrong_names(draw))
    if not draw.has_cause:
        if draw.fragments:
            keep_first(draw, textures.examine(draw))
        keep_first(draw, chain(uniforms.examine(draw), shaders.examine(draw), matrices.examine(draw)))
    if not draw.has_cause:
        keep_first(draw, geometry.examine(draw))
    keep_first(draw, old_depths)
    keep_first(draw, chain(losses.examine(draw), depth.out_of_order(draw), blending.examine(draw)))

    row = add_to_row(draw)
    if touched is not None:
        coverage.claim(row, box, touched)


def keep_first(draw: CheckedDraw, findings: Iterable[Finding]) -> None:
    """A stage's later findings often follow from its first."""
    for finding in islice(findings, 1):
        stages_passed = sum(bool(draw.counts.get(name)) for name in ("inside", "fragments", "changed"))
        finding.progress = -1 if draw.is_later_pass else stages_passed
        finding.draw = draw.label
        draw.findings.append(finding)


def count_geometry(draw: CheckedDraw) -> None:
    """After a geometry shader, the vertices are the ones that it makes."""
    draw.clip = positions(draw)
    if draw.clip.size >= 4 * MOST_CORNERS:
        reason = f"{draw.place}: I follow only the first {MOST_CORNERS:,} vertices of a draw."
        draw.evidence.unexamined["too large"] = reason
        return
    shares_vertices = draw.mode not in PRIMITIVES.values() and gl.GL_GEOMETRY_SHADER not in draw.sources
    each_vertex = positions(draw, as_points=True) if shares_vertices else draw.clip
    in_view = reaches_frustum(draw.clip)
    draw.counts["vertices"] = each_vertex.size // 4
    draw.counts["inside"] = int(in_view.sum())
    if draw.clip.shape[1] == 3:
        draw.counts["facing"] = int((in_view & survives_culling(draw.clip)).sum())


def box_of(draw: CheckedDraw) -> Box:
    """All that the draw can reach, since reading the whole window for each of a thousand is slow."""
    ndc = np.array([(-1, -1), (1, 1)])  # the whole viewport
    if draw.has_triangles and "inside" in draw.counts and (draw.clip[..., 3] > 0).all():
        ndc = np.nan_to_num(draw.clip[..., :2] / draw.clip[..., 3:]).reshape(-1, 2).clip(-1, 1)
    origin, size = np.reshape(get(gl.GL_VIEWPORT), (2, 2))
    pixels = origin + size * (1 + ndc) / 2
    corners = np.clip([pixels.min(axis=0) - 2, pixels.max(axis=0) + 2], 0, drawn_size(draw.framebuffer))
    (left, bottom), (right, top) = corners.astype(int).tolist()
    return left, bottom, max(1, right - left), max(1, top - bottom)


def make_and_count(draw: CheckedDraw, box: Box) -> Array | None:
    """Make the real draw. Returns which pixels of the box it changed, if they can be read."""
    before = colours(draw.framebuffer, box)
    draw.counts["fragments"] = in_pixels(count_samples(draw, draw.call.make))
    if before is None:
        return None
    after = colours(draw.framebuffer, box) if draw.fragments else before
    touched = np.array((before != after).any(axis=2))

    # With no clear, a still picture is drawn over itself. It changes nothing, and yet it shows.
    if draw.fragments and not touched.any() and writes_colour() and not is_freshly_cleared(draw.framebuffer):
        whole = colours(draw.framebuffer, (0, 0, *drawn_size(draw.framebuffer)))
        if whole is not None and (whole != whole[0, 0]).any():
            touched = draw_alone(draw, box=box).covered
    draw.counts["changed"] = int(touched.sum())
    draw.counts["shown"] = 0
    return touched


def add_to_row(draw: CheckedDraw) -> FunnelRow:
    rows = draw.evidence.rows
    lost_at = next((name for name in COUNTS if draw.counts.get(name) == 0), None)
    key = draw.call.stack, draw.program, draw.framebuffer, lost_at, bool(draw.counts)
    if key not in rows or rows[key].frame != records.frame:
        for old, row in list(rows.items()):
            if is_replaced(row, draw):
                del rows[old]
        rows[key] = FunnelRow(draw, is_plain_fill(draw))
    row = rows[key]
    row.labels.append(draw.label)
    row.bodies += filter(None, [draw.call.source["body"]])
    row.counts.update(draw.counts)
    row.is_later_pass = draw.is_later_pass
    row.notes += draw.notes
    for finding in draw.findings:
        row.add(finding, [draw.label])
    return row


def is_replaced(row: FunnelRow, draw: CheckedDraw) -> bool:
    """Whether a row of an earlier frame is out of date. What was drawn once and kept is not."""
    is_wiped = row.framebuffer == records.window_framebuffer and is_freshly_cleared(row.framebuffer)
    return row.frame != records.frame and (row.stack == draw.call.stack or is_wiped)


def is_freshly_cleared(framebuffer: int) -> bool:
    return records.colour_cleared_in.get(framebuffer) == records.frame


def is_plain_fill(draw: CheckedDraw) -> bool:
    """A quad or a triangle made to fit the window, with a shader that has no input to vary its colour."""
    fits = draw.has_triangles and len(draw.clip) <= 2 and np.isin(draw.clip[..., :2], (-3, -1, 1, 3)).all()
    inputs = {"in", "varying", "gl_FragCoord"}
    return bool(fits) and inputs.isdisjoint(words(draw.sources.get(gl.GL_FRAGMENT_SHADER, "")))
