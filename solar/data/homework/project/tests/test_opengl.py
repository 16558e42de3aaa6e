"""Your OpenGL calls, judged by what they draw."""

import pytest

from solar.drawings import DIAMOND, picture
from solar.shaders import ShaderError

pytestmark = pytest.mark.usefixtures("context")
BACKGROUND = 26, 26, 51


def at(pixels, x, y):
    """The colour at a place in NDC."""
    return pytest.approx(pixels[int(64 - 64 * y), int(64 + 64 * x)].tolist(), abs=6)


def test_build_program_draws_with_both_shaders():
    pixels = picture("build_program", ["vec4(1.0, 0.5, 0.0, 1.0)"])
    assert at(pixels, -0.3, -0.3) == (255, 128, 0) and at(pixels, 0.3, 0.3) == BACKGROUND


@pytest.mark.parametrize("colour", ["misspelt", "nowhere()"], ids=["to compile", "to link"])
def test_build_program_raises_shader_error_if_it_fails(colour):
    with pytest.raises(ShaderError):
        picture("build_program", [colour])


@pytest.mark.parametrize("types", [("float32", "uint32"), ("float64", "int64"), ()], ids=str)
def test_create_vertex_array_feeds_positions_colours_and_indices(types):
    """The middle is half way from the red corner to the blue one."""
    pixels = picture("create_vertex_array", (*DIAMOND, *types))
    assert at(pixels, 0, 0) == (128, 0, 128) and at(pixels, -0.4, 0) == (191, 128, 191)
    assert at(pixels, 0.6, 0.6) == BACKGROUND


def test_draw_triangles_draws_all_of_the_array_that_it_is_given():
    pixels = picture("draw_triangles", DIAMOND)
    assert at(pixels, 0.4, 0) == (64, 128, 64) and at(pixels, -0.4, 0) == (191, 128, 191)


def test_set_matrix_moves_by_the_last_column():
    pixels = picture("set_matrix", [[[0.25, 0, 0, 0.5], [0, 0.25, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]])
    assert at(pixels, 0.7, 0.2) != BACKGROUND and at(pixels, 0, 0) == BACKGROUND


def test_set_matrix_takes_a_mat3():
    """This shears to the right, going up."""
    pixels = picture("set_matrix", [[[0.2, 0.6, 0], [0, 0.6, 0], [0, 0, 1]]])
    assert at(pixels, 0.4, 0.5) != BACKGROUND and at(pixels, 0.5, 0.25) == BACKGROUND
    assert at(pixels, -0.55, -0.45) != BACKGROUND


def test_create_texture_puts_the_top_row_at_the_top_and_blends_between_texels():
    """Of 3 by 2 texels. u = 2/3 is half way from the second column to the third."""
    assert at(picture("create_texture", (3, 2)), 1 / 3, 0.9) == (191, 255, 0)


def test_create_texture_repeats_u_and_clamps_v():
    assert at(picture("create_texture", (4, 4, (1.125, 1.125), (1.125, 1.125))), 0, 0) == (0, 255, 240)


def test_create_texture_averages_the_stripes_from_far_away():
    blue = picture("create_texture", (1024, 1024))[..., 2]
    assert blue.min() > 55 and blue.max() < 65
