"""Do the buffers hold as many indices and vertices as the draw asks for?"""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np
from OpenGL import GL as gl

from ...watching.calls import Array, as_array, name_of
from ...watching.records import BufferUpload, records
from ...watching.state import buffer_bytes, buffer_size, get
from ..evidence import CheckedDraw
from ..findings import Finding
from .streams import DTYPES, Stream, finding


def read_indices(draw: CheckedDraw, count: int, declared: int, pointer: Any) -> Array | Finding:
    """The indices of a glDrawElements call, or what is wrong with them."""
    dtype = DTYPES[declared]
    buffer = get(gl.GL_ELEMENT_ARRAY_BUFFER_BINDING)
    is_offset = pointer is None or isinstance(pointer, ctypes.c_void_p | int)
    if not buffer and not is_offset:
        given = as_array(pointer)
        return np.array(pointer if given is None else given).ravel()[:count]
    if not buffer:
        fix = "Bind the GL_ELEMENT_ARRAY_BUFFER while the VAO is bound, and leave it so."
        message = "This draw wants indices, and the bound VAO has no element buffer."
        return finding(draw.place, message, fix, 3)
    if not is_offset:
        message = "An element buffer is bound, so the last argument is an offset into it, and not an array."
        return finding(draw.place, message, "Pass None.", 3)

    upload = records.uploads.get(buffer, BufferUpload(draw.place))
    size = buffer_size(buffer)
    start = int(getattr(pointer, "value", pointer) or 0)
    length = int(count) * dtype.itemsize
    if upload.dtype and (upload.dtype.kind == "f" or upload.dtype.itemsize != dtype.itemsize):
        message = f"The indices are {upload.dtype}, but {draw.place} reads them as {name_of(declared)}."
        return finding(upload.place, message, "Make the array np.uint32, and draw with GL_UNSIGNED_INT.", 3)
    if start + length > size:
        message = f"It draws {count} indices, and the element buffer has {size // dtype.itemsize}."
        return cut_short(upload, size) or finding(draw.place, message, "Count indices, not bytes.", 3)
    draw.others.drawn_ranges[buffer].add((start, count))
    if start == 0 and upload.nbytes > length:
        for problem in part_drawn(draw, count, size // dtype.itemsize, "indices", buffer):
            return problem

    indices = buffer_bytes(buffer, start, length).view(dtype)
    if get(gl.GL_PRIMITIVE_RESTART):
        indices = indices[indices != get(gl.GL_PRIMITIVE_RESTART_INDEX) % 2**32]
    return np.array(indices[indices != np.iinfo(dtype).max])


def cut_short(upload: BufferUpload, size: int) -> Finding | None:
    if size >= upload.nbytes:
        return None
    message = f"glBufferData was told to take {size} bytes, of an array that has {upload.nbytes}."
    return finding(upload.place, message, "Its size is in bytes: array.nbytes.", 2)


def part_drawn(draw: CheckedDraw, count: int, held: int, things: str, buffer: int) -> Iterator[Finding]:
    """To draw part of a buffer is fair. A third of it, and nothing else, is a count of triangles."""

    def has_one_use() -> bool:
        return len(draw.others.drawn_ranges[buffer]) == 1

    if not has_one_use():
        return
    message = f"It draws {count} of the {held} {things} in its buffer."
    draw.note(message)
    if 3 * count == held and draw.mode == gl.GL_TRIANGLES:
        fix = f"The count is of {things}, not of triangles."
        yield finding(draw.place, message, fix, 3, has_one_use)


def wrong_amount(draw: CheckedDraw, stream: Stream, needed: int, is_interleaved: bool) -> Iterator[Finding]:
    size = buffer_size(stream.buffer)
    held = max(0, (size - stream.offset - stream.width) // stream.stride + 1)
    is_indexed = "Elements" in draw.call.name
    count = int(draw.call.arguments[1 if is_indexed else 2])
    is_one_mesh = is_interleaved and stream.upload.nbytes > 0
    draw.others.drawn_ranges[stream.buffer].add((stream.offset // stream.stride, needed))
    holds = f"the {size} bytes of {stream.name} hold {held} at a stride of {stream.stride}"

    if needed > held and count:
        if short := cut_short(stream.upload, size):
            yield short
        if not held:
            message = f"{stream.name} starts at byte {stream.offset} of a buffer that has {size} bytes."
            fix = "Call glBufferData while it is bound. An offset counts bytes from the buffer's start."
            yield finding(stream.place, message, fix, 2)
        asks, fix = too_many(draw, needed)
        yield finding(draw.place, f"{asks}, but {holds}.", f"{fix} Check the size and the stride too.", 3)
    elif needed < held and is_one_mesh and not is_indexed and not stream.divisor:
        yield from part_drawn(draw, count, held, "vertices", stream.buffer)


def too_many(draw: CheckedDraw, needed: int) -> tuple[str, str]:
    """What the draw asks for, and the likely fix."""
    if "Instanced" in draw.call.name:
        return f"It needs {needed} values", "Count vertices and instances. Data per instance needs a divisor."
    if "Elements" in draw.call.name:
        return f"The highest index is {needed - 1}", "Indices count from 0."
    return f"It draws {needed} vertices", "Count vertices, not floats or bytes."
