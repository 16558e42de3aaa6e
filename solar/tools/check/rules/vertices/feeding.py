"""Does data reach each of the vertex shader's inputs?"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from OpenGL import GL as gl

from ...experiments.draws import changes_picture
from ...experiments.uniforms import TYPES
from ...watching.records import records
from ...watching.state import get
from ..evidence import CheckedDraw
from ..findings import Finding
from .streams import Attributes, Stream, about, finding


def alike_instances(draw: CheckedDraw, instances: int, streams: dict[int, Stream]) -> Iterator[Finding]:
    has_divisor = any(stream.divisor for stream in streams.values())
    if instances > 1 and not has_divisor and "gl_InstanceID" not in " ".join(draw.sources.values()):
        message = f"All {instances:,} instances are the same: no attribute changes from one to the next."
        yield finding(draw.place, message, "Call glVertexAttribDivisor(location, 1) for one that should.", 30)


def badly_fed(attributes: Attributes, streams: dict[int, Stream]) -> Iterator[Finding]:
    """With no buffer, an offset is fair: it is the address of one of the program's arrays."""
    for location in attributes.keys() & streams.keys():
        stream = streams[location]
        _, constant = attributes[location]
        if not stream.offset and not about(location, gl.GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING):
            message = f"{stream.name} is enabled at location {location}, and has no buffer."
            yield finding(stream.place, message, "Bind its buffer, and then call glVertexAttribPointer.", 2)
        is_integer = constant in TYPES and TYPES[constant].suffix != "f"
        if is_integer and not about(location, gl.GL_VERTEX_ATTRIB_ARRAY_INTEGER):
            message = f"{stream.name} is an integer in the shader, and glVertexAttribPointer makes floats."
            yield finding(stream.place, message, "Use glVertexAttribIPointer.", 3)


@contextmanager
def another_value(location: int) -> Iterator[None]:
    gl.glVertexAttrib4f(location, 0.3, 0.6, 0.7, 0.9)
    try:
        yield
    finally:
        gl.glVertexAttrib4f(location, 0, 0, 0, 1)


def not_fed(draw: CheckedDraw, attributes: Attributes, streams: dict[int, Stream]) -> Iterator[Finding]:
    fed = draw.others.fed_locations
    fed.update((draw.program, location) for location in streams)
    vao = get(gl.GL_VERTEX_ARRAY_BINDING)
    unread = sorted(streams.keys() - attributes.keys())
    for location in sorted(attributes.keys() - streams.keys() - records.constant_locations):
        if not changes_picture(draw, another_value(location)):
            continue
        reads = f"The shader reads `{attributes[location][0]}` at location {location}"
        place = records.pointers.get((vao, location))
        if place:
            fix = f"Call glEnableVertexAttribArray({location}) while this VAO is bound."
            yield finding(place, f"{reads}, which is never enabled, so it is 0 for every vertex.", fix, 2)
        elif not streams and any(other != vao for other, _ in records.pointers):
            fix = "Bind the VAO that was bound for glVertexAttribPointer."
            yield finding(draw.place, f"{reads}, but no VAO with attributes is bound.", fix, 2)
        else:
            message = f"{reads}, which nothing feeds."
            place = draw.place
            if unread:
                message += f" Location {unread[0]} is fed, and not read."
                place = streams[unread[0]].place
            fix = "Give glVertexAttribPointer and glEnableVertexAttribArray the shader's `location`."
            is_never_fed = partial(fed.isdisjoint, [(draw.program, location)])  # one mesh may do without it
            yield finding(place, message, fix, 3, is_never_fed)
