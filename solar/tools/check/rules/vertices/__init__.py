"""Vertex input: is each of the vertex shader's inputs fed, and with what was meant?"""

from collections.abc import Iterator

from OpenGL import GL as gl

from ...experiments.programs import attributes_of
from ..evidence import CheckedDraw
from ..findings import Finding
from . import feeding, layout
from .counts import read_indices, wrong_amount
from .streams import DTYPES, enabled_streams, finding


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    attributes = attributes_of(draw.program)
    streams = enabled_streams(draw, attributes)
    read = [stream for location, stream in streams.items() if location in attributes and stream.buffer]

    name = draw.call.name
    arguments = draw.call.arguments
    needed = None  # vertices; it stays None for the rarer calls, which are not compared with the buffers
    if name in ("glDrawArrays", "glDrawArraysInstanced"):
        count = int(arguments[2])
        needed = int(arguments[1]) + count
    elif name in ("glDrawElements", "glDrawElementsInstanced") and DTYPES.get(arguments[2]):
        indices = read_indices(draw, *arguments[1:4])
        if isinstance(indices, Finding):
            yield indices
            return
        count = len(indices)
        needed = int(indices.max(initial=0)) + 1
    if needed is not None and draw.mode == gl.GL_TRIANGLES and count % 3:
        message = f"{draw.call} draws {count} vertices, and each triangle takes 3."
        yield finding(draw.place, message, "Give the number of vertices or indices.", 3)

    instances = 1
    if "Instanced" in name:
        instances = int(arguments[4 if "Elements" in name else 3])
    yield from feeding.alike_instances(draw, instances, streams)
    yield from feeding.not_fed(draw, attributes, streams)
    yield from feeding.badly_fed(attributes, streams)
    for stream in read:
        yield from layout.wrong_type(stream)
    for stream in read:
        yield from layout.wrong_layout(stream, list(streams.values()))
    if needed is not None:
        is_interleaved = all(stream.offset < stream.stride for stream in read)
        for stream in read:
            values = -(-instances // stream.divisor) if stream.divisor else needed
            yield from wrong_amount(draw, stream, values, is_interleaved)
