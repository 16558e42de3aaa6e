"""Do the bytes in a buffer fit the type, stride, offset and count that OpenGL was told?"""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np
from OpenGL import GL as gl

from .calls import as_array
from .lab import Draw
from .record import Finding
from .state import Array, buffer_bytes, buffer_size, get
from .streams import NAMES, TYPES, WIDTHS, Stream, Upload, found, uploads, uses


def read_indices(draw: Draw, count: int, declared: int, where: Any) -> Array | Finding:
    dtype, buffer, place = np.dtype(TYPES[declared]), get(gl.GL_ELEMENT_ARRAY_BUFFER_BINDING), draw.call.place
    given, is_offset = as_array(where), where is None or isinstance(where, ctypes.c_void_p | int)
    if not buffer and not is_offset:
        return np.array(where if given is None else given).ravel()[:count]
    if not buffer and count:
        fix = "Bind the GL_ELEMENT_ARRAY_BUFFER while the VAO is bound, and leave it so."
        return found(place, "This draw wants indices, and the bound VAO has no element buffer.", fix, 3)
    if not is_offset:
        message = "An element buffer is bound, so the last argument is an offset into it, and not an array."
        return found(place, message, "Pass None.", 3)

    upload, size = uploads.get(buffer, Upload(place, None)), buffer_size(buffer)
    start = int(getattr(where, "value", where) or 0)
    if upload.dtype and (upload.dtype.kind == "f" or upload.dtype.itemsize != dtype.itemsize):
        message = f"The indices are {upload.dtype}, but {place} reads them as {NAMES[declared]}."
        return found(upload.place, message, "Make the array np.uint32, and draw with GL_UNSIGNED_INT.", 3)
    if start + count * dtype.itemsize > size:
        message = f"It draws {count} indices, and the element buffer has {size // dtype.itemsize}."
        return cut_short(upload, size) or found(place, message, "Count indices, not bytes.", 3)
    indices = buffer_bytes(buffer, start, count * dtype.itemsize).view(dtype)
    uses[buffer].add((start, count))
    in_part = len(uses[buffer]) == 1 and not start and upload.nbytes > count * dtype.itemsize
    if in_part and (finding := part_drawn(draw, count, size // dtype.itemsize, "indices", buffer)):
        return finding
    if get(gl.GL_PRIMITIVE_RESTART):
        indices = indices[indices != get(gl.GL_PRIMITIVE_RESTART_INDEX) % 2**32]
    return np.array(indices[indices != np.iinfo(dtype).max])


def cut_short(upload: Upload, size: int) -> Finding | None:
    message = f"glBufferData was told to take {size} bytes, of an array that has {upload.nbytes}."
    fix = "Its size is in bytes: array.nbytes."
    return found(upload.place, message, fix, 2) if size < upload.nbytes else None


def wrong_type(stream: Stream) -> Iterator[Finding]:
    declared, upload = np.dtype(TYPES[stream.type]), uploads.get(stream.buffer, Upload(stream.place, None))
    told, fix = f"{stream.name} is read as {NAMES[stream.type]}", "Make it np.float32, and say GL_FLOAT."
    if upload.dtype and declared.itemsize > 2:  # bytes and shorts are often packed among floats
        if upload.dtype.itemsize != declared.itemsize or (upload.dtype.kind == "f") != (declared.kind == "f"):
            yield found(upload.place, f"This array is {upload.dtype}, but {told} at {stream.place}.", fix, 2)
    elif declared == np.float32 and not stream.offset % 4 and not stream.stride % 4:
        size = min(buffer_size(stream.buffer), upload.nbytes, 4096) // 4 * 4
        floats = buffer_bytes(stream.buffer, 0, size).view(np.float32)
        column = np.abs(floats[stream.offset // 4 :: stream.stride // 4])
        if len(wild := column[~(column < 1e20) | (column > 0) & (column < 1e-37)]) > len(column) / 10:
            message = f"{told}, and these bytes then make numbers like {wild[0]:.2g}."
            yield found(upload.place, message, fix, 2)


def wrong_layout(stream: Stream, streams: list[Stream], types: dict[str, int]) -> Iterator[Finding]:
    name, fix = stream.name, "Stride and offset are in bytes, 4 to a float. The stride is one whole vertex."
    layout = f"{name} has size {stream.size}, stride {stream.stride} and offset {stream.offset}"
    item = min(4, stream.width // stream.size)
    if stream.offset > buffer_size(stream.buffer) > 0:
        yield found(stream.place, f"{layout}, which is past its buffer's end.", fix, 3)
    if stream.stride < stream.width or stream.stride % item or stream.offset % item:
        yield found(stream.place, f"{layout}, which cuts into its own {stream.width} bytes.", fix, 3)

    # Which bytes does each read, for the first two vertices? Two may share all of theirs, as a ball's
    # positions and normals do, so long as that leaves nothing in the vertex unread.
    def bytes_of(each: Stream) -> set[int]:
        return {each.offset + n * each.stride + byte for n in (0, 1) for byte in range(each.width)}

    mates = [each for each in streams if each.buffer == stream.buffer]
    unread = set(range(stream.stride)).difference(*map(bytes_of, mates))
    mates.sort(key=lambda each: each.offset)
    for mate in mates[: mates.index(stream)]:
        shared = (mate.offset, mate.stride) == (stream.offset, stream.stride) and not unread
        if bytes_of(mate) & bytes_of(stream) and not shared:
            other = f"{mate.name} (size {mate.size}, stride {mate.stride}, offset {mate.offset})"
            yield found(stream.place, f"{layout}, so it reads the same bytes as {other}.", fix, 3)
    wide, end = WIDTHS.get(types.get(name.strip("`"), 0), 0), stream.offset + stream.width
    if stream.size < wide < 4 and unread == set(range(end, stream.offset + wide * item)):
        message = f"{layout}, but it is a vec{wide}, and the data has room for {wide}."
        yield found(stream.place, message, f"Give a size of {wide}.", 3)


def wrong_amount(draw: Draw, stream: Stream, needed: int, interleaved: bool) -> Iterator[Finding]:
    size, upload = buffer_size(stream.buffer), uploads.get(stream.buffer, Upload(stream.place, None))
    has = max(0, (size - stream.offset - stream.width) // stream.stride + 1)
    indexed = "Elem" in draw.call.name
    uses[stream.buffer].add((stream.offset // stream.stride, needed))
    holds = f"the {size} bytes of {stream.name} hold {has} at a stride of {stream.stride}"
    each = size // needed if needed and not size % (4 * needed) else 0  # bytes, if the draw is of them all

    misfit = upload.shape[:-1] == (needed,) or size % stream.stride or (indexed and needed > has)

    def only_use() -> bool:
        return len(uses[stream.buffer]) == 1

    if needed > has and (short := cut_short(upload, size)):
        yield short
    elif needed > has and not size:
        yield found(stream.place, f"The buffer of {stream.name} is empty.", "Bind it, then glBufferData.", 2)
    elif upload.nbytes and interleaved and misfit and each != stream.stride and stream.width <= each <= 64:
        message = f"The data has {each} bytes for each of {needed} vertices, but {holds}."
        yield found(stream.place, message, f"Give a stride of {each}, and check the size.", 3, only_use)
    if needed > has and draw.call.arguments[1 if indexed else 2]:
        asks = f"The highest index is {needed - 1}" if indexed else f"It draws {needed} vertices"
        fix = "Indices count from 0." if indexed else "Count vertices, not floats or bytes."
        if "Inst" in draw.call.name:
            asks = f"It needs {needed} values"
            fix += " Data for each instance needs glVertexAttribDivisor."
        yield found(draw.call.place, f"{asks}, but {holds}.", f"{fix} Check the stride too.", 3)
    elif upload.nbytes and interleaved and needed < has and not indexed and only_use():
        count = int(draw.call.arguments[2])
        if finding := part_drawn(draw, count, has, "vertices", stream.buffer):
            yield finding


def part_drawn(draw: Draw, count: int, has: int, things: str, buffer: int) -> Finding | None:
    """To draw part of a buffer is fair. A third of it, and nothing else, is a count of triangles."""
    message = f"It draws {count} of the {has} {things} in its buffer."
    draw.notes.append(f"{draw.call.place}: {message}")
    fix, holds = f"The count is of {things}, not of triangles.", lambda: len(uses[buffer]) == 1
    a_third = 3 * count == has and draw.mode == gl.GL_TRIANGLES
    return found(draw.call.place, message, fix, 3, holds) if a_third else None
