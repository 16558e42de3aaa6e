"""The framebuffers: which draw each pixel came from, and whether anyone gets to see it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from OpenGL import GL as gl
from OpenGL.error import GLError

from . import textures
from .calls import Call
from .lab import MOST_CORNERS, Draw
from .record import Finding, Row, loss, seen
from .state import Array, ask, changed, get, read, scratch

lost = partial(loss, "fragments")
Box = tuple[int, int, int, int]


@dataclass
class Canvas:
    owners: Array = field(default_factory=lambda: np.zeros((0, 0), dtype=np.int32))  # 1 + a place in `rows`
    rows: list[Row] = field(default_factory=list)
    unseen: bool = False  # it has been drawn on since it was last looked at


canvases: dict[int, Canvas] = {}
fitted: set[int] = set()  # the framebuffers that have been drawn into with this viewport, and are its size


def size_of(target: int) -> tuple[int, ...] | None:
    for use in (gl.GL_COLOR_ATTACHMENT0, gl.GL_DEPTH_ATTACHMENT) if target else ():
        about = partial(ask, gl.glGetFramebufferAttachmentParameteriv, gl.GL_DRAW_FRAMEBUFFER, use)
        if about(gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == gl.GL_TEXTURE:
            level = about(gl.GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL)
            return None if level else textures.sizes.get(about(gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME))
    return None if target else seen.size


def viewport_fit(draw: Draw) -> Iterator[Finding]:
    """A viewport may be any part of its framebuffer, but should not be one that was meant for another."""
    viewport, size = get(gl.GL_VIEWPORT), size_of(draw.target)
    if size is None or viewport[:2] != (0, 0):
        return
    if viewport[2:] == size:
        fitted.add(draw.target)
    elif fitted - {draw.target} or viewport[2:] == (seen.size if draw.target else size[::-1]):
        into = f"framebuffer {draw.target}" if draw.target else "the window"
        message = "The viewport is {} by {}, and {} is {} by {}.".format(*viewport[2:], into, *size)
        fix = "Call glViewport(0, 0, width, height) each time that you bind another framebuffer."
        yield Finding("set-up", draw.call.place, message, fix, 14, symptom=True)


def colours(target: int, box: Box) -> Array | None:
    """What the bound framebuffer holds. None if it has no colours, or none that can be read as bytes."""
    try:
        if not (buffer := get(gl.GL_DRAW_BUFFER)):
            return None
        with changed({gl.GL_READ_FRAMEBUFFER_BINDING: target, gl.GL_READ_BUFFER: buffer}):
            if not (target and get(gl.GL_SAMPLES)):
                return read(target, box)[..., :3]
            corners = box[0], box[1], box[0] + box[2], box[1] + box[3]
            plain = scratch(*(1 << side.bit_length() for side in corners[2:]))
            with changed({gl.GL_DRAW_FRAMEBUFFER_BINDING: plain, gl.GL_SCISSOR_TEST: 0}):
                gl.glBlitFramebuffer(*corners, *corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
            return read(plain, box)[..., :3]
    except GLError:
        return None


def box_of(draw: Draw) -> Box:
    """All that the draw can reach, since reading the whole window for each of a thousand is slow."""
    viewport = np.array(get(gl.GL_VIEWPORT))
    low, high = viewport[:2], viewport[:2] + viewport[2:]
    clip = np.zeros((0, 1, 4)) if draw.clip is None else draw.clip
    if clip.shape[1] == 3 and 0 < clip.size < 4 * MOST_CORNERS and (clip[..., 3] > 0).all():
        ndc = np.nan_to_num(clip[..., :2] / clip[..., 3:]).reshape(-1, 2).clip(-1, 1)
        low, high = (low + (high - low) * (1 + end) / 2 for end in (ndc.min(axis=0), ndc.max(axis=0)))
    corners = np.clip([low - 2, high + 2], 0, viewport[:2] + viewport[2:]).clip(0)
    (left, bottom), (right, top) = corners.astype(int).tolist()
    return left, bottom, max(1, right - left), max(1, top - bottom)


def claim(row: Row, box: Box, touched: Array) -> None:
    canvas, (left, bottom, width, height) = canvases.setdefault(row.target, Canvas()), box
    if (more := np.maximum(np.subtract((bottom + height, left + width), canvas.owners.shape), 0)).any():
        canvas.owners = np.pad(canvas.owners, [(0, more[0] * 2), (0, more[1] * 2)])
    if row not in canvas.rows:
        canvas.rows.append(row)
    canvas.owners[bottom : bottom + height, left : left + width][touched] = 1 + canvas.rows.index(row)
    canvas.unseen = True


def look_at(target: int | None) -> None:
    """It is swapped, sampled, copied or read, so what is in it now counts as shown."""
    if target in canvases and (canvas := canvases[target]).unseen:
        counts, canvas.unseen = np.bincount(canvas.owners.ravel(), minlength=len(canvas.rows) + 1), False
        for row, count in zip(canvas.rows, counts[1:], strict=True):
            row.funnel["shown"] = max(row.funnel.get("shown", 0), int(count))


def on_call(call: Call) -> None:
    name, arguments = call.name, call.arguments
    if name == "glClear" and arguments[0] & gl.GL_COLOR_BUFFER_BIT and not get(gl.GL_SCISSOR_TEST):
        canvas = canvases.pop(get(gl.GL_DRAW_FRAMEBUFFER_BINDING), Canvas())
        for row in canvas.rows if canvas.unseen else ():
            if row.target == 0 or row.frame == seen.frames:
                message = f"This clears the {row.funnel['changed']:,} pixels of {row.place} before they show."
                fix = f"Framebuffer {row.target} is still bound: bind 0 for the window. " * bool(row.target)
                blame(row, lost(call.place, message, f"{fix}The order is clear, draw, swap.", 1), 5)
    elif name in ("glReadPixels", "glBlitFramebuffer") or name.startswith("glCopyTex"):
        look_at(source := get(gl.GL_READ_FRAMEBUFFER_BINDING))
        if name == "glReadPixels" and not seen.frames and source == get(gl.GL_DRAW_FRAMEBUFFER_BINDING):
            show(source, get(gl.GL_VIEWPORT)[2:])  # a program with no window has only this
    elif name == "glViewport":
        fitted.clear()
    elif name == "glGetTexImage":
        look_at(textures.attached.get(get(gl.GL_TEXTURE_BINDING_2D)))


def blame(row: Row, finding: Finding, reached: int) -> None:
    if row.funnel.get("changed") and not row.funnel.get("shown"):
        finding.reached = reached
        row.findings.append(finding)


def show(target: int, size: tuple[int, int]) -> None:
    with changed({gl.GL_DRAW_FRAMEBUFFER_BINDING: target}):
        seen.picture = colours(target, (0, 0, *size))
    seen.flat = seen.picture is not None and bool((seen.picture == seen.picture[0, 0]).all())
    look_at(target)


def end_frame() -> None:
    for target, canvas in canvases.items():
        for row in canvas.rows:
            drew = f"It draws {row.funnel['changed']:,} pixels"
            if canvas.unseen:
                message = f"{drew} in framebuffer {target}, which is never shown."
                fix = "Bind framebuffer 0 to draw in the window, or show this one by a blit or as a texture."
                blame(row, lost(row.place, message, fix, 14), 4)
            else:
                fix = "Draw a background first, with no depth writes, or behind the rest."
                blame(row, lost(row.place, f"{drew}, and a later draw covers them all.", fix, 5), 3)
