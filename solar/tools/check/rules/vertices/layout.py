"""Do the bytes in a buffer fit the type, size, stride and offset that OpenGL was told?"""

from collections.abc import Iterator

from ...watching.calls import name_of
from ..findings import Finding
from .streams import DTYPES, Stream, finding

USE_FLOAT32 = "Make it np.float32, and say GL_FLOAT."
IN_BYTES = "Stride and offset are in bytes, 4 to a float. The stride is one whole vertex."


def wrong_type(stream: Stream) -> Iterator[Finding]:
    declared = DTYPES[stream.type]
    upload = stream.upload
    told = f"{stream.name} is read as {name_of(stream.type)}"
    if upload.dtype and declared.itemsize > 2:  # bytes and shorts are often packed among floats
        are_both_floats_or_neither = (upload.dtype.kind == "f") == (declared.kind == "f")
        if upload.dtype.itemsize != declared.itemsize or not are_both_floats_or_neither:
            message = f"This array is {upload.dtype}, but {told} at {stream.place}."
            yield finding(upload.place, message, USE_FLOAT32, 2)


def bytes_read(stream: Stream) -> set[int]:
    """For the first two vertices."""
    starts = stream.offset, stream.offset + stream.stride
    return {start + byte for start in starts for byte in range(stream.width)}


def wrong_layout(stream: Stream, streams: list[Stream]) -> Iterator[Finding]:
    layout = f"{stream.name} has size {stream.size}, stride {stream.stride} and offset {stream.offset}"
    number = min(4, DTYPES[stream.type].itemsize)  # bytes
    if stream.stride < stream.width or stream.stride % number or stream.offset % number:
        yield finding(stream.place, f"{layout}, which cuts into its own {stream.width} bytes.", IN_BYTES, 3)

    # Two may share all their bytes, as a ball's positions and normals do, if that leaves none unread.
    in_buffer = [each for each in streams if each.buffer == stream.buffer]
    in_buffer.sort(key=lambda each: each.offset)
    unread = set(range(stream.stride)).difference(*map(bytes_read, in_buffer))
    for other in in_buffer[: in_buffer.index(stream)]:
        is_shared = (other.offset, other.stride) == (stream.offset, stream.stride) and not unread
        if bytes_read(other) & bytes_read(stream) and not is_shared:
            others = f"{other.name} (size {other.size}, stride {other.stride}, offset {other.offset})"
            yield finding(stream.place, f"{layout}, so it reads the same bytes as {others}.", IN_BYTES, 3)
