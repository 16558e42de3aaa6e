"""One draw, followed down the pipeline. Each stage is counted, and then asked for its suspicions."""

import time
from collections.abc import Iterable
from itertools import chain, islice

import numpy as np
from OpenGL import GL as gl

from . import fragments, geometry, pixels, set_up, textures, uniforms, values, vertices
from .calls import Call
from .lab import MOST_CORNERS, Draw, clip_now, in_pixels, positions
from .record import Finding, Row, seen
from .state import ask, get

CORNERS = dict.fromkeys([gl.GL_LINES, gl.GL_LINE_STRIP, gl.GL_LINE_LOOP], 2) | {gl.GL_POINTS: 1}
ALWAYS = 8  # of alike draws, this many are followed even when the frame's time has run out


def follow(call: Call, deadline: float) -> None:
    draw = Draw(call, get(gl.GL_CURRENT_PROGRAM), get(gl.GL_DRAW_FRAMEBUFFER_BINDING))
    key = call.place, draw.program, draw.target
    if key not in seen.rows or seen.rows[key].frame != seen.frames:
        for old, row in list(seen.rows.items()):
            if row.place == call.place and row.frame != seen.frames:
                del seen.rows[old]
        seen.rows[key] = Row(call.place, draw.target, seen.frames)
    row = seen.rows[key]
    row.draws += 1
    for _, texture in textures.bindings(draw).values():
        draw.passes_on |= texture in textures.attached
        pixels.look_at(textures.attached.get(texture))
    row.passes_on = draw.passes_on
    if row.draws > ALWAYS and time.monotonic() > deadline:
        row.skipped += 1
        return

    def keep(findings: Iterable[Finding]) -> bool:
        """A stage's first suspicion is enough: its later ones are often echoes of that."""
        first = list(islice(findings, 1))
        for finding in first:
            got_to = bool(draw.inside) + bool(draw.fragments) + bool(draw.changed)
            finding.reached = -1 if draw.passes_on else got_to
            row.add(finding)
        return any(not finding.symptom and finding.holds() for finding in first)

    draw.corners = corners_of(draw)
    if keep(chain(set_up.examine(draw), pixels.viewport_fit(draw))):
        return
    bad_input = bool(draw.program) and keep(vertices.examine(draw))
    if bad_input and not get(gl.GL_ELEMENT_ARRAY_BUFFER_BINDING) and "Elements" in call.name:
        return  # it may bring the interpreter down
    counts = measure(draw, row)
    row.funnel = row.funnel | {name: row.funnel.get(name, 0) + n for name, n in counts.items()}
    if not bad_input and draw.program:
        bad_texture = keep(textures.examine(draw)) if draw.fragments else False
        if not keep(chain(uniforms.examine(draw), values.examine(draw))) and not bad_texture:
            keep(geometry.examine(draw))
    keep(fragments.examine(draw))
    row.notes += draw.notes


def measure(draw: Draw, row: Row) -> dict[str, int]:
    counts = {}
    if draw.corners:
        counts = measure_geometry(draw)
    else:
        draw.notes.append(f"{row.place}: I cannot follow the vertices of this draw, only its pixels.")
    for finding in fragments.before(draw):
        row.add(finding)

    box = pixels.box_of(draw)
    before = pixels.colours(draw.target, box)
    counts["fragments"] = draw.fragments = in_pixels(draw.call.make)
    if before is not None:
        after = pixels.colours(draw.target, box) if draw.fragments else before
        touched = np.array((before != after).any(axis=2))
        counts["changed"], counts["shown"] = int(touched.sum()), 0
        draw.changed = counts["changed"]
        pixels.claim(row, box, touched)
    return counts


def corners_of(draw: Draw) -> int:
    stages = seen.shaders.get(draw.program, {})
    if draw.program not in set_up.prepared or gl.GL_TESS_EVALUATION_SHADER in stages:
        return 0
    shaped = gl.GL_GEOMETRY_SHADER in stages
    mode = ask(gl.glGetProgramiv, draw.program, gl.GL_GEOMETRY_OUTPUT_TYPE) if shaped else draw.mode
    return CORNERS.get(mode, 3)


def measure_geometry(draw: Draw) -> dict[str, int]:
    """After a geometry shader, the vertices are the ones that it makes."""
    clip, shaped = clip_now(draw), gl.GL_GEOMETRY_SHADER in seen.shaders[draw.program]
    each = clip if shaped or draw.mode in (gl.GL_POINTS, gl.GL_LINES, gl.GL_TRIANGLES) else positions(draw)
    in_view = geometry.may_show(clip)
    draw.clip, draw.inside, draw.facing = clip, int(in_view.sum()), in_view & geometry.is_facing(clip)
    if clip.size >= 4 * MOST_CORNERS:
        draw.notes.append(f"{draw.call.place}: I follow only the first {MOST_CORNERS:,} corners of a draw.")
        return {}
    counts = {"vertices": each.size // 4, "inside": int(geometry.in_frustum(each).sum())}
    return counts | ({"facing": int(draw.facing.sum())} if clip.shape[1] == 3 else {})
