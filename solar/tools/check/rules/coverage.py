"""Which draw each pixel came from, and whether anyone gets to see it."""

import numpy as np
from OpenGL import GL as gl

from ..experiments.framebuffers import Box
from ..watching.calls import Array, Call
from ..watching.records import CLEAR, records, replaced_bits
from ..watching.state import get, writes_colour
from .evidence import FunnelRow
from .findings import Finding, loss

STAGE = "fragments"


class Owners:
    """Of one framebuffer's pixels, since it was cleared."""

    def __init__(self) -> None:
        self.rows: list[FunnelRow] = []
        # Each is 0, or 1 plus an index into `rows`. The array grows to hold each draw.
        self.pixels: Array = np.zeros((0, 0), dtype=np.int32)
        self.is_unseen = True  # it has been drawn on since it was last looked at


class Coverage:
    def __init__(self) -> None:
        self.owners: dict[int, Owners] = {}  # by framebuffer

    def claim(self, row: FunnelRow, box: Box, touched: Array) -> None:
        left, bottom, width, height = box
        owners = self.owners.setdefault(row.framebuffer, Owners())
        more_rows, more_columns = np.subtract((bottom + height, left + width), owners.pixels.shape).clip(0)
        if more_rows or more_columns:
            owners.pixels = np.pad(owners.pixels, [(0, more_rows), (0, more_columns)])
        if row not in owners.rows:
            owners.rows.append(row)
        owners.pixels[bottom : bottom + height, left : left + width][touched] = 1 + owners.rows.index(row)
        owners.is_unseen = True

    def look_at(self, framebuffer: int | None) -> None:
        """It is swapped, sampled, copied or read, so what is in it now counts as shown."""
        if framebuffer not in self.owners or not self.owners[framebuffer].is_unseen:
            return
        owners = self.owners[framebuffer]
        owners.is_unseen = False
        counts = np.bincount(owners.pixels.ravel(), minlength=len(owners.rows) + 1)
        for row, count in zip(owners.rows, counts[1:], strict=True):
            row.counts["shown"] = max(row.counts["shown"], int(count))

    def on_call(self, call: Call) -> None:
        if CLEAR.match(call.name):
            is_whole = not get(gl.GL_SCISSOR_TEST) and writes_colour()
            if replaced_bits(call) & gl.GL_COLOR_BUFFER_BIT and is_whole:
                self.clear(call, get(gl.GL_DRAW_FRAMEBUFFER_BINDING))
        elif call.name in ("glReadPixels", "glBlitFramebuffer") or call.name.startswith("glCopyTex"):
            self.look_at(get(gl.GL_READ_FRAMEBUFFER_BINDING))
        elif call.name == "glGetTexImage":
            self.look_at(records.drawn_into.get(get(gl.GL_TEXTURE_BINDING_2D)))

    def clear(self, call: Call, framebuffer: int) -> None:
        owners = self.owners.pop(framebuffer, None)
        if not owners or not owners.is_unseen:
            return
        is_window = framebuffer == records.window_framebuffer
        for row in owners.rows:
            if row.frame != records.frame or not is_hidden(row):
                continue
            message = f"This clears the {row.counts['changed']:,} pixels of {row.place} before they show."
            fix = "The order is clear, draw, swap."
            if not is_window:
                fix = f"Framebuffer {framebuffer} is still bound: bind 0 for the window. {fix}"
            finding = Finding(STAGE, call.place, message, fix, 1, is_symptom=True, progress=5)
            finding.needs_blank = not is_window  # a framebuffer for picking may be read only now and then
            row.add(finding, row.labels)

    def end_frame(self) -> None:
        for framebuffer, owners in self.owners.items():
            for row in filter(is_hidden, owners.rows):
                drew = f"It draws {row.counts['changed']:,} pixels"
                if owners.is_unseen:
                    message = f"{drew} in framebuffer {framebuffer}, which is never shown."
                    fix = "Bind framebuffer 0 to draw in the window, or show this one by a blit or a texture."
                    finding = loss(STAGE, row.place, message, fix, 14)
                    finding.progress = 4
                else:
                    fix = "Draw a background first, with no depth writes, or behind the rest."
                    finding = loss(STAGE, row.place, f"{drew}, and a later draw covers them all.", fix, 5)
                    finding.progress = 3
                row.add(finding, row.labels)


def is_hidden(row: FunnelRow) -> bool:
    return row.counts["changed"] > 0 and not row.counts["shown"]
