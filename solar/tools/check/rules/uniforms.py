"""Uniforms: does each value that the shaders read ever get there?"""

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import numpy as np
from OpenGL import GL as gl
from OpenGL.error import GLError

from ..experiments.draws import changes_picture, draw_alone
from ..experiments.uniforms import Uniform, block_bindings, ones, uniforms_of, with_values
from ..source.tokens import words
from ..watching.calls import Array, Call
from ..watching.places import Place
from ..watching.records import records
from ..watching.state import ask, temporarily
from .evidence import CheckedDraw
from .findings import Finding, loss

finding = partial(Finding, "uniforms")
SET_IT = "Set it after glUseProgram of this program, and before the draw."
MOST_TRIED = 30  # of one program's uniforms that nothing sets


class Misspelt(int):
    """A location of -1, which remembers the name that was asked for and the uniform that was likely meant."""

    name: str
    place: Place
    meant: Uniform
    value: Array  # what the program tried to give it


misspelt: dict[Uniform, Misspelt] = {}


def after_asking_location(call: Call) -> None:
    """A name that is in a shader's text was spelt well, and dropped by the compiler as unused."""
    program, asked = call.arguments
    if call.make() != -1:
        return
    name = asked.decode() if isinstance(asked, bytes) else str(asked)
    code = " ".join(source for sources in records.sources.values() for source in sources.values())
    unset = {each.name.lower(): each for each in uniforms_of(int(program)) if not each.is_set}
    near = difflib.get_close_matches(name.lower(), unset, 1, 0.6)
    if near and not set(words(name)) <= set(words(code)):
        location = Misspelt(-1)
        location.name = name
        location.place = call.place
        location.meant = unset[near[0]]
        call.answer(location)


def before_setting(call: Call) -> None:
    """Find out what a call with a misspelt location would have set."""
    location = call.arguments[0]
    if not isinstance(location, Misspelt) or location.meant.program != records.program:
        return
    uniform = location.meant
    with suppress(GLError), with_values({uniform: uniform.value()}):  # an error means another type
        call.function(uniform.location, *call.arguments[1:])
        location.value = uniform.value()
        misspelt[uniform] = location


def unset_uniforms(draw: CheckedDraw) -> list[Uniform]:
    """Of an array, only the first: it may be set all at once, or used in part."""
    unset = [each for each in uniforms_of(draw.program) if not each.is_set and not each.value().any()]
    return [each for each in unset if not re.search(r"\[[1-9]\d*]", each.name)]


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    unset = unset_uniforms(draw)
    yield from never_set(draw, [each for each in unset if not each.is_sampler and each not in misspelt])
    for point in block_bindings(draw.program):
        has_buffer = ask(gl.glGetIntegeri_v, gl.GL_UNIFORM_BUFFER_BINDING, point)
        if not has_buffer and changes_picture(draw, ones_at(point)):
            message = f"A uniform block reads binding point {point}, which has no buffer."
            yield finding(draw.place, message, "Give glBindBufferBase and the block the same point.", 4)
    if draw.is_in_window:
        for uniform in uniforms_of(draw.program):
            yield from out_of_255(draw, uniform)


@contextmanager
def ones_at(point: int) -> Iterator[None]:
    """Bind a uniform buffer that is full of ones."""
    buffer = gl.glGenBuffers(1)
    with temporarily({gl.GL_UNIFORM_BUFFER_BINDING: buffer}):
        gl.glBufferData(gl.GL_UNIFORM_BUFFER, np.ones(4096, np.float32), gl.GL_STATIC_DRAW)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, point, buffer)
        yield
        gl.glDeleteBuffers(1, [buffer])


def wrong_names(draw: CheckedDraw) -> Iterator[Finding]:
    locations = [misspelt[each] for each in unset_uniforms(draw) if each in misspelt]
    values = {each.meant: each.value for each in locations if each.value.any()}
    does_harm = bool(values) and changes_picture(draw, with_values(values))
    for each in locations:
        message = f'The shaders have no uniform "{each.name}", and `{each.meant.name}` is never set.'
        fix = f'Did you mean "{each.meant.name}"?'
        if does_harm and each.meant in values:
            yield finding(each.place, message, fix, 4)
        else:
            draw.note(f"{message} {fix} So far, setting it would change nothing.", each.place)


def never_set(draw: CheckedDraw, unset: list[Uniform]) -> Iterator[Finding]:
    """Zero is a fair value for many things, so each has to be shown to do harm."""
    matrices = [each for each in unset if each.is_matrix]
    if matrices and changes_picture(draw, with_values(ones(*matrices))):
        names = " and ".join(f"`{each.name}`" for each in matrices)
        message = f"Nothing sets {names}, and a matrix that is never set is all zeros."
        yield finding(draw.place, message, SET_IT, 4)

    others = [each for each in unset if not each.is_matrix][:MOST_TRIED]
    if not others:
        return
    before = draw_alone(draw)
    for uniform in others:
        with with_values(ones(uniform)):
            after = draw_alone(draw)
        is_zero = f"Nothing sets `{uniform.name}`, so it is 0"
        is_switch = uniform.type.name == "GL_BOOL"
        if before.is_black and after.colours.any() and not is_switch:
            yield finding(draw.place, f"{is_zero}, and the draw is black. With 1 it is not.", SET_IT, 4)
        elif after.covered.any() and not before.covered.any():
            message = f"{is_zero}, and nothing is drawn. With 1 something is."
            yield loss("uniforms", draw.place, message, SET_IT, 4)
        elif not np.array_equal(before.rgba, after.rgba):
            draw.note(f"{is_zero}. That affects the picture, and may be meant.")


def out_of_255(draw: CheckedDraw, uniform: Uniform) -> Iterator[Finding]:
    if uniform.type.name not in ("GL_FLOAT_VEC3", "GL_FLOAT_VEC4") or not uniform.is_set:
        return
    colour = uniform.value()
    if not 32 <= colour.max() <= 255 or (colour % 1).any():
        return
    before = draw_alone(draw).colours
    with with_values({uniform: colour / 255}):
        after = draw_alone(draw).colours
    if len(before) == len(after) > 0 and share_burnt_out(before) > 0.9 and share_burnt_out(after) < 0.5:
        message = f"`{uniform.name}` is {colour.tolist()}, which burns out. Divided by 255, it does not."
        yield finding(uniform.place, message, "Colours run from 0 to 1.", 1)


def share_burnt_out(colours: Array) -> float:
    return float(np.isin(colours, (0, 255)).all(axis=1).mean())
