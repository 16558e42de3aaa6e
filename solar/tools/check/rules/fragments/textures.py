"""Texturing: does each sampler reach a whole texture, with its rows where they were meant to be?"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

import numpy as np
from OpenGL import GL as gl
from OpenGL.images import COMPONENT_COUNTS

from ...experiments.draws import changes_picture, draw_alone
from ...experiments.uniforms import TEXTURE_BINDINGS, Uniform, uniforms_of, with_values
from ...watching.calls import Array, Call, as_array, spell
from ...watching.records import records
from ...watching.state import ask, get, temporarily
from ..evidence import CheckedDraw
from ..findings import Finding

finding = partial(Finding, "fragments")
TARGETS = {
    gl.GL_SAMPLER_2D: gl.GL_TEXTURE_2D,
    gl.GL_SAMPLER_2D_SHADOW: gl.GL_TEXTURE_2D,
    gl.GL_SAMPLER_CUBE: gl.GL_TEXTURE_CUBE_MAP,
}
CUBE_FACES = [gl.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face for face in range(6)]
SPARE_UNIT = np.array([31])  # a sampler's value, for a unit that no program is likely to use
IMAGES = {gl.GL_TEXTURE_2D: [gl.GL_TEXTURE_2D], gl.GL_TEXTURE_CUBE_MAP: CUBE_FACES}
CHANNEL_BYTES = {gl.GL_UNSIGNED_BYTE: 1, gl.GL_FLOAT: 4}
SET_THE_UNIT = "A sampler is set to a unit's number. Call glActiveTexture(GL_TEXTURE0 + unit), then bind."


def before_upload(call: Call) -> Iterator[Finding]:
    """Does the picture given to glTexImage2D have the rows that OpenGL is told of?"""
    width, height, _, layout, kind, given = call.arguments[3:]
    data = as_array(given)
    channel = CHANNEL_BYTES.get(kind, 0)
    texel = COMPONENT_COUNTS.get(layout, 0) * channel
    area = width * height
    if data is None or not texel or not area or get(gl.GL_UNPACK_ROW_LENGTH):
        return
    if (
        isinstance(given, np.ndarray)
        and given.itemsize != channel
        and given.size == area * COMPONENT_COUNTS[layout]
    ):
        return  # PyOpenGL converts it

    row = width * texel
    padded_row = row + -row % get(gl.GL_UNPACK_ALIGNMENT)
    told = f"{width} by {height} of {spell(layout)} and {spell(kind)}"
    has_other_texels = data.nbytes not in (row * height, padded_row * height) and data.nbytes % area == 0
    is_on_its_side = width != height and data.shape[:2] == (width, height)
    if data.nbytes == row * height and padded_row != row and height > 1:
        message = f"The rows are skewed: they are {row} bytes long, and OpenGL takes steps of {padded_row}."
        yield finding(call.place, message, "Call glPixelStorei(GL_UNPACK_ALIGNMENT, 1) first.", 9)
    elif data.nbytes < row * height or has_other_texels:
        message = f"The picture has {data.nbytes / area:.3g} bytes a pixel, and {told} needs {texel}."
        yield finding(call.place, message, 'Convert it to the format named, as with image.convert("RGB").', 9)
    elif is_on_its_side and 2 * roughness(data, width) < roughness(data, height):
        message = f"The rows are skewed: the array has {width} rows of {height}, and OpenGL is told {told}."
        fix = "Give the width first. An array's shape starts with its height."
        yield finding(call.place, message, fix, 9)


def roughness(picture: Array, rows: int) -> float:
    """How much its rows differ from their neighbours, if it is cut into that many. Skewing adds a lot."""
    return float(np.abs(np.diff(picture.reshape(rows, -1).astype(np.float32), axis=0)).sum())


def examine(draw: CheckedDraw) -> list[Finding]:
    findings: list[Finding] = []
    first_readers: dict[tuple[int, int], Uniform] = {}  # by unit and type
    for sampler in uniforms_of(draw.program):
        if sampler.constant in TARGETS:
            first = first_readers.setdefault((sampler.unit, sampler.constant), sampler)
            with sampler.on_its_unit():
                findings += examine_sampler(draw, sampler, first)
    return findings


def examine_sampler(draw: CheckedDraw, sampler: Uniform, first_reader: Uniform) -> Iterator[Finding]:
    """Its unit is the active one."""
    name = f"`{sampler.name}`"
    texture = sampler.texture()
    target = TARGETS[sampler.constant]
    images = IMAGES[target]
    widths = [ask(gl.glGetTexLevelParameteriv, image, 0, gl.GL_TEXTURE_WIDTH) for image in images]
    set_at = sampler.place if sampler.is_set else draw.place
    made_at = records.textures_made.get(texture, draw.place)

    def is_used() -> bool:
        binding = TEXTURE_BINDINGS[sampler.constant]
        return changes_picture(draw, temporarily({binding: grey(binding, target)}))

    def some_texture_is_never_read() -> bool:
        return bool(records.textures_filled - draw.others.sampled_textures)

    def is_empty() -> bool:
        has_pixels = texture in records.textures_filled or texture in records.drawn_into
        may_have_pixels = texture not in records.textures_made or "glTextureSubImage2D" in records.called
        return not all(widths) or not (has_pixels or may_have_pixels)

    if not texture and not all(widths):
        if is_used():
            message = (
                f"{name} reads texture unit {sampler.unit}, where no texture is bound, and so gets black."
            )
            draw.note(f"{message} That may be meant.")
            unbound = finding(set_at, message, SET_THE_UNIT, 9)
            if not draw_alone(draw).is_black:
                unbound.holds = some_texture_is_never_read
            yield unbound
    elif is_empty():
        if is_used():
            lacks_a_face = any(widths) and not all(widths)
            message = f"{name} reads texture {texture}, which is empty{' on a face' if lacks_a_face else ''}."
            fix = "Give it pixels with glTexImage2D, at level 0, while it is bound."
            yield finding(made_at, message, fix, 9, is_empty)
    elif first_reader != sampler and changes_picture(draw, with_values({sampler: SPARE_UNIT})):
        both = f"`{first_reader.name}` and {name}"
        message = f"{both} both read unit {sampler.unit}, and another texture is never read."
        yield finding(set_at, message, SET_THE_UNIT, 9, some_texture_is_never_read)
    elif lacks_mipmaps(target, images[0], widths[0]) and changes_picture(draw, without_mipmaps(target)):
        message = f"The texture that {name} reads is incomplete, and so black: its filter needs mipmaps."
        fix = "Call glGenerateMipmap after glTexImage2D, or set GL_TEXTURE_MIN_FILTER to GL_LINEAR."
        yield finding(made_at, message, fix, 9)


def lacks_mipmaps(target: int, image: int, width: int) -> bool:
    filtering = ask(gl.glGetTexParameteriv, target, gl.GL_TEXTURE_MIN_FILTER)
    needs_them = filtering not in (gl.GL_NEAREST, gl.GL_LINEAR)
    last_level = min(width.bit_length() - 1, ask(gl.glGetTexParameteriv, target, gl.GL_TEXTURE_MAX_LEVEL))
    return needs_them and not ask(gl.glGetTexLevelParameteriv, image, last_level, gl.GL_TEXTURE_WIDTH)


@cache
def grey(binding: int, target: int) -> int:
    handle = int(gl.glGenTextures(1))
    texel = b"\x99" * 4
    with temporarily({binding: handle, gl.GL_PIXEL_UNPACK_BUFFER_BINDING: 0}):
        for image in IMAGES[target]:
            gl.glTexImage2D(image, 0, gl.GL_RGBA8, 1, 1, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, texel)
    return handle


@contextmanager
def without_mipmaps(target: int) -> Iterator[None]:
    old = ask(gl.glGetTexParameteriv, target, gl.GL_TEXTURE_MIN_FILTER)
    gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
    try:
        yield
    finally:
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, old)
