"""Vertex input: is each of the shader's inputs fed, and with what was meant?"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from OpenGL import GL as gl

from .lab import Draw, matters
from .layout import read_indices, wrong_amount, wrong_layout, wrong_type
from .record import Finding, seen
from .state import ask, get
from .streams import (
    TYPES,
    WHOLE,
    Stream,
    enabled_streams,
    fed,
    found,
    has_a_spare_buffer,
    instances,
    on_purpose,
    overwritten,
    pointers,
    shader_inputs,
)


def examine(draw: Draw) -> Iterator[Finding]:
    if overwritten and has_a_spare_buffer():
        yield overwritten[0]
    name, arguments = draw.call.name, draw.call.arguments
    if name in ("glDrawArrays", "glDrawArraysInstanced"):
        count, needed = int(arguments[2]), int(arguments[1]) + int(arguments[2])
    elif name in ("glDrawElements", "glDrawElementsInstanced") and arguments[2] in TYPES:
        indices = read_indices(draw, int(arguments[1]), int(arguments[2]), arguments[3])
        if isinstance(indices, Finding):
            yield indices
            return
        count, needed = len(indices), int(indices.max(initial=0)) + 1
    else:
        draw.notes.append(f"I cannot compare the buffers with what {name} asks of them.")
        return
    if draw.mode == gl.GL_TRIANGLES and count % 3:
        message = f"{draw.call} draws {count} vertices, and each triangle takes 3."
        yield found(draw.call.place, message, "Give the number of vertices or indices.", 3)

    inputs, streams = shader_inputs(draw.program), enabled_streams(draw)
    code = " ".join(seen.shaders.get(draw.program, {0: "gl_InstanceID"}).values())
    may_differ = "gl_InstanceID" in code or any(each.divisor for each in streams.values())
    if (copies := instances(draw)) > 1 and not may_differ:
        message = f"All {copies:,} instances are the same: no attribute changes from one to the next."
        fix = "Call glVertexAttribDivisor(location, 1) for one that should."
        yield found(draw.call.place, message, fix, 26)
    yield from unfed(draw, inputs, streams)
    read = [stream for location, stream in streams.items() if location in inputs and stream.buffer]
    for location, (title, kind) in inputs.items():
        if stream := streams.get(location):
            fed.add((draw.program, location))
            if kind in WHOLE and not ask(gl.glGetVertexAttribiv, location, gl.GL_VERTEX_ATTRIB_ARRAY_INTEGER):
                message = f"`{title}` is an integer in the shader, and glVertexAttribPointer makes floats."
                yield found(stream.place, message, "Use glVertexAttribIPointer.", 3)
    for stream in read:
        yield from wrong_type(stream)
    for stream in read:
        yield from wrong_layout(stream, list(streams.values()), dict(inputs.values()))
    for stream in read:
        wanted = -(-copies // stream.divisor) if stream.divisor else needed
        yield from wrong_amount(draw, stream, wanted, all(each.offset < each.stride for each in read))


@contextmanager
def another_value(location: int) -> Iterator[None]:
    gl.glVertexAttrib4f(location, 0.3, 0.6, 0.7, 0.9)
    try:
        yield
    finally:
        gl.glVertexAttrib4f(location, 0, 0, 0, 1)


def unfed(draw: Draw, inputs: dict[int, tuple[str, int]], streams: dict[int, Stream]) -> Iterator[Finding]:
    vao, spare = get(gl.GL_VERTEX_ARRAY_BINDING), sorted(streams.keys() - inputs.keys())
    for location in sorted(inputs.keys() - streams.keys() - on_purpose):
        reads = f"The shader reads `{inputs[location][0]}` at location {location}"
        if not matters(draw, another_value(location)):
            continue
        if place := pointers.get((vao, location)):
            if ask(gl.glGetVertexAttribiv, location, gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED):
                yield found(place, f"{reads}, and no buffer was bound here.", "Bind its buffer first.", 2)
            fix = f"Call glEnableVertexAttribArray({location}) while this VAO is bound."
            yield found(place, f"{reads}, which is never enabled, so it is 0 for every vertex.", fix, 2)
        elif not streams and any(other != vao for other, _ in pointers):
            message = f"{reads}, but {f'VAO {vao}, which feeds nothing,' if vao else 'no VAO'} is bound."
            yield found(draw.call.place, message, "Bind the VAO that was bound for glVertexAttribPointer.", 2)
        else:  # a mesh may do without what the program's other meshes have
            instead = f" Location {spare[0]} is fed, and not read." if spare else ""
            place = streams[spare[0]].place if spare else draw.call.place
            fix = "Give glVertexAttribPointer and glEnableVertexAttribArray the shader's `location`."
            holds = partial(fed.isdisjoint, [(draw.program, location)])
            yield found(place, f"{reads}, which nothing feeds.{instead}", fix, 3, holds)
