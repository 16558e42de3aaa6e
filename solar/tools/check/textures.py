"""Texturing: does each sampler reach a whole texture, with its rows where they were meant to be?"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import numpy as np
from OpenGL import GL as gl

from .calls import Call, Place, as_array, spell
from .lab import Draw, matters, sketch
from .record import Finding, seen
from .state import ask, changed, get
from .uniforms import Uniform, uniforms_of

found = partial(Finding, "fragments")
FLAT = gl.GL_TEXTURE_2D, gl.GL_TEXTURE_BINDING_2D, [gl.GL_TEXTURE_2D]
FACES = [gl.GL_TEXTURE_CUBE_MAP_POSITIVE_X + n for n in range(6)]
CUBE = gl.GL_TEXTURE_CUBE_MAP, gl.GL_TEXTURE_BINDING_CUBE_MAP, FACES
SAMPLERS = {gl.GL_SAMPLER_2D: FLAT, gl.GL_SAMPLER_2D_SHADOW: FLAT, gl.GL_SAMPLER_CUBE: CUBE}
CHANNELS = {gl.GL_RED: 1, gl.GL_LUMINANCE: 1, gl.GL_RG: 2}
CHANNELS |= {gl.GL_RGB: 3, gl.GL_BGR: 3, gl.GL_RGBA: 4, gl.GL_BGRA: 4}
made_at: dict[int, Place] = {}
filled: set[int] = set()  # the textures that were given pixels
attached: dict[int, int] = {}  # the framebuffer that draws into each texture
sampled: set[int] = set()
sizes: dict[int, tuple[int, ...]] = {}


def on_call(call: Call) -> None:
    name, arguments = call.name, call.arguments
    if name.startswith("glFramebufferTexture"):
        attached[int(arguments[3 if name[-1] == "D" else 2])] = get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
    elif re.match("gl(Copy|Compressed)?Tex(Sub)?Image2D", name) and arguments[0] == gl.GL_TEXTURE_2D:
        texture = get(gl.GL_TEXTURE_BINDING_2D)
        made_at.setdefault(texture, call.place)
        if arguments[-1] is not None or get(gl.GL_PIXEL_UNPACK_BUFFER_BINDING):
            filled.add(texture)
        if name == "glTexImage2D" and not arguments[1]:
            sizes[texture] = arguments[3:5]
        if name == "glTexImage2D" and not get(gl.GL_UNPACK_ROW_LENGTH):
            seen.findings += skewed(call.place, arguments)


def skewed(place: Place, arguments: tuple[Any, ...]) -> Iterator[Finding]:
    """Does the picture given to glTexImage2D have the rows that OpenGL is told of?"""
    width, height, _, layout, kind, given = arguments[3:]
    data, size = as_array(given), {gl.GL_UNSIGNED_BYTE: 1, gl.GL_FLOAT: 4}.get(kind, 0)
    texel, alignment, area = CHANNELS.get(layout, 0) * size, get(gl.GL_UNPACK_ALIGNMENT), width * height
    if data is None or not texel or not area:
        return
    if isinstance(given, np.ndarray) and given.itemsize != size and given.size == area * texel // size:
        return  # PyOpenGL converts it
    row, told = width * texel, f"{width} by {height} of {spell(layout)} and {spell(kind)}"
    padded = -(-row // alignment) * alignment
    other_texels = data.nbytes not in (row * height, padded * height) and not data.nbytes % area
    if data.nbytes == row * height and padded != row and height > 1:
        message = f"The rows are skewed: they are {row} bytes long, and OpenGL takes steps of {padded}."
        yield found(place, message, "Call glPixelStorei(GL_UNPACK_ALIGNMENT, 1) first.", 9)
    elif data.nbytes < row * height or other_texels:
        message = f"The picture has {data.nbytes / area:.3g} bytes a pixel, and {told} needs {texel}."
        yield found(place, message, 'Convert it to the format named, as with image.convert("RGB").', 9)
    elif data.ndim == 3 and width != height and data.shape[:2] == (width, height):
        message = f"The rows are skewed: the array has {width} rows of {height}, and OpenGL is told {told}."
        yield found(place, message, "Give the width first. An array's shape starts with its height.", 9)


def bindings(draw: Draw) -> dict[Uniform, tuple[int, int]]:
    """Each sampler's unit, and the texture that is there."""
    reads = {}
    for sampler in (each for each in uniforms_of(draw.program) if each.type in SAMPLERS):
        with changed({gl.GL_ACTIVE_TEXTURE: gl.GL_TEXTURE0 + (unit := int(sampler.value()[0]))}):
            reads[sampler] = unit, get(SAMPLERS[sampler.type][1])
    sampled.update(texture for _, texture in reads.values())
    return reads


@cache
def stand_in() -> int:
    texture, grey = int(gl.glGenTextures(1)), b"\x99" * 4
    with changed({gl.GL_TEXTURE_BINDING_2D: texture, gl.GL_PIXEL_UNPACK_BUFFER_BINDING: 0}):
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, 1, 1, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, grey)
    return texture


@contextmanager
def without_mipmaps(target: int, old: int) -> Iterator[None]:
    gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
    try:
        yield
    finally:
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, old)


def examine(draw: Draw) -> Iterator[Finding]:
    reads = bindings(draw)
    for sampler, (unit, texture) in reads.items():
        with changed({gl.GL_ACTIVE_TEXTURE: gl.GL_TEXTURE0 + unit}):
            earlier = [other for other in reads if other.location < sampler.location]
            sharers = [other for other in earlier if reads[other] == (unit, texture)]
            findings = list(faults(draw, sampler, unit, texture, sharers))
        yield from findings


def faults(
    draw: Draw, sampler: Uniform, unit: int, texture: int, sharers: list[Uniform]
) -> Iterator[Finding]:
    (target, _, faces), name = SAMPLERS[sampler.type], f"`{sampler.name}`"
    place = made_at.get(texture, draw.call.place)
    widths = [ask(gl.glGetTexLevelParameteriv, face, 0, gl.GL_TEXTURE_WIDTH) for face in faces]
    unfilled = texture in made_at and texture not in filled and texture not in attached

    def counts() -> bool:
        return target != gl.GL_TEXTURE_2D or matters(draw, changed({gl.GL_TEXTURE_BINDING_2D: stand_in()}))

    def one_is_never_read() -> bool:
        return bool(filled - sampled)

    def stays_empty() -> bool:
        return not unfilled or texture not in filled | attached.keys()

    unit_fix = "A sampler is set to a unit's number. Call glActiveTexture(GL_TEXTURE0 + unit), then bind."
    if not texture and not all(widths):
        message = f"{name} reads texture unit {unit}, where no texture is bound, and so gets black."
        if counts():
            paint = sketch(draw).paint
            holds = (lambda: True) if len(paint) and not paint.any() else one_is_never_read
            yield found(sampler.place or draw.call.place, message, unit_fix, 9, holds)
            draw.notes.append(f"{draw.call.place}: {message} That may be meant.")
    elif not all(widths) or (unfilled and not seen.names & {"glBindImageTexture", "glTextureSubImage2D"}):
        fix = "Give it pixels with glTexImage2D, at level 0, while it is bound."
        if counts():
            message = f"{name} reads texture {texture}, which is empty{' on a face' * any(widths[1:])}."
            yield found(place, message, fix, 9, stays_empty)
    elif sharers and counts():
        message = f"`{sharers[0].name}` and {name} both read unit {unit}, and another texture is never read."
        yield found(sampler.place or draw.call.place, message, unit_fix, 9, one_is_never_read)
    elif not get(gl.GL_SAMPLER_BINDING):
        old = ask(gl.glGetTexParameteriv, target, gl.GL_TEXTURE_MIN_FILTER)
        last = min(widths[0].bit_length() - 1, ask(gl.glGetTexParameteriv, target, gl.GL_TEXTURE_MAX_LEVEL))
        whole = ask(gl.glGetTexLevelParameteriv, faces[0], last, gl.GL_TEXTURE_WIDTH)
        lacks_levels = old not in (gl.GL_NEAREST, gl.GL_LINEAR) and not whole
        if lacks_levels and matters(draw, without_mipmaps(target, old)):
            message = f"The texture that {name} reads is incomplete, and so black: its filter needs mipmaps."
            fix = "Call glGenerateMipmap after glTexImage2D, or set GL_TEXTURE_MIN_FILTER to GL_LINEAR."
            yield found(place, message, fix, 9)
