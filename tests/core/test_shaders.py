"""Programs, buffers and textures, in a real context."""

import numpy as np
import pytest
from OpenGL import GL as gl

from solar import GLSL
from solar.buffers import create_vertex_array
from solar.shaders import ShaderError, build_program, set_matrix
from solar.textures import create_texture

VERTEX = (GLSL / "phong.vert").read_text()
FRAGMENT = (GLSL / "phong.frag").read_text()


def program_with(old, new):
    return build_program(VERTEX, FRAGMENT.replace(old, new))


def test_a_link_error_is_told_from_a_compile_error(context):
    with pytest.raises(ShaderError, match="do not fit together"):
        program_with("void main()", "void mian()")


def test_a_uniform_that_the_compiler_dropped_does_no_harm(context):
    program = program_with("", "")
    gl.glUseProgram(program.handle)
    set_matrix(program, "not_there", np.identity(4))
    assert program.locations["not_there"] == -1


def test_wrong_shapes_are_refused_before_they_reach_the_driver(context):
    with pytest.raises(ValueError, match="must be 4x4"):
        set_matrix(program_with("", ""), "view_from_model", np.identity(3))
    with pytest.raises(ValueError, match="a row of 1 to 4"):
        create_vertex_array([np.zeros(9)], [0, 1, 2])
    with pytest.raises(ValueError, match="height, width, 3"):
        create_texture(np.zeros((4, 4), np.uint8))


@pytest.mark.parametrize(("texel", "expected"), [((1, 2, 3), [1, 2, 3, 255]), ((1, 2, 3, 4), [1, 2, 3, 4])])
def test_a_texture_may_have_alpha_and_its_first_row_is_its_top(context, texel, expected):
    pixels = np.zeros((2, 3, len(texel)), np.uint8)
    pixels[0, 2] = texel
    create_texture(pixels)
    stored = np.empty((2, 3, 4), np.uint8)  # bottom row first
    gl.glGetTexImage(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, stored)
    assert stored[1, 2].tolist() == expected
