"""A driver's log becomes a file and a line."""

import re

import pytest

from solar import GLSL
from solar.files.errors import shader_advice
from solar.files.shader_text import read_phong
from solar.shaders import ShaderError, build_program

PHONG = read_phong()


def program_with(old, new):
    return build_program(PHONG.vertex, PHONG.fragment.replace(old, new))


def test_a_compile_error_shows_its_file_line_and_source(painter, tmp_path):
    line = PHONG.fragment.splitlines().index("    vec3 R = reflect(-L, N);") + 1
    (tmp_path / "mine.frag").write_text(PHONG.fragment.replace("reflect(-L", "reflect(-Q"))
    with pytest.raises(ShaderError, match="the fragment shader does not compile") as caught:
        program_with("reflect(-L", "reflect(-Q")
    advice = shader_advice(caught.value, tmp_path)
    assert re.search(rf"(?s)mine.frag, line {line}: .*\n    vec3 R = reflect\(-Q, N\);", advice)


@pytest.mark.parametrize(
    "log", ["0:2(9): error: bad", "0(2) : error C1008: bad", "WARNING: 0:1: odd\nERROR: 0:2: 'x' : bad"]
)
def test_each_vendors_log_leads_to_the_line(log):
    error = ShaderError("it", log.encode(), "one\ntwo\nthree")
    assert re.fullmatch(r"it, line 2: .*bad\n    two", shader_advice(error, GLSL))
