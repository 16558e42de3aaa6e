"""Buffers, shaders and textures in a real context, and what stricter drivers than Mesa would refuse."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from OpenGL import GL as gl

from solar import GLSL
from solar.buffers import create_vertex_array
from solar.files.errors import shader_advice
from solar.files.scenes import load_scene
from solar.files.shader_text import find_functions, read_phong, without_comments
from solar.shaders import ShaderError, build_program, set_matrix
from solar.textures import create_texture
from solar.tools.rendering.drawing import draft
from solar.tools.rendering.drawing.shading import lighting_patches
from solar.tools.rendering.gpu.patches import Patch, patched, wrap
from tests.helpers import ROOT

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


def test_a_link_error_is_told_from_a_compile_error(painter):
    with pytest.raises(ShaderError, match="do not fit together"):
        program_with("void main()", "void mian()")


@pytest.mark.parametrize(
    "log", ["0:2(9): error: bad", "0(2) : error C1008: bad", "WARNING: 0:1: odd\nERROR: 0:2: 'x' : bad"]
)
def test_each_vendors_log_leads_to_the_line(log):
    error = ShaderError("it", log.encode(), "one\ntwo\nthree")
    assert re.fullmatch(r"it, line 2: .*bad\n    two", shader_advice(error, GLSL))


def test_a_uniform_that_the_compiler_dropped_does_no_harm(painter):
    program = program_with("", "")
    gl.glUseProgram(program.handle)
    set_matrix(program, "not_there", np.identity(4))
    assert program.locations["not_there"] == -1


def test_wrong_shapes_are_refused_before_they_reach_the_driver(painter):
    with pytest.raises(ValueError, match="must be 4x4"):
        set_matrix(program_with("", ""), "view_from_model", np.identity(3))
    with pytest.raises(ValueError, match="a row of 1 to 4"):
        create_vertex_array([np.zeros(9)], [0, 1, 2])
    with pytest.raises(ValueError, match="height, width, 3"):
        create_texture(np.zeros((4, 4), np.uint8))


def test_no_uniforms_name_is_misspelt(painter, draw):
    """Each name that Python asks for must be alive in at least one real program."""
    draw(load_scene("planets", ["view.labels=true"]))
    draw(
        load_scene("classic", ["view.wireframe=true", "view.stepper=true", "view.step=8", "view.show=depth"])
    )
    asked = [pair for program in painter.gpu.programs.items.values() for pair in program.locations.items()]
    alive = {name for name, place in asked if place >= 0}
    assert {name for name, _ in asked} == alive
    modules = [*ROOT.glob("solar/*.py"), *ROOT.glob("solar/*/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in modules)
    assert set(re.findall(r'(?:location|set_matrix)\(program, "([\w.]+)"', source)) <= alive


def test_wrapping_keeps_every_line_where_it_was_and_nests():
    text = (
        "// float f() {}\nfloat f(float x) {\n  if (x > 0.0) { return x; }\n}\nfloat g() { return f(1.0); }"
    )
    patch = "float f(float x) { return 2.0 * wrapped_f(x); }"
    twice = wrap(wrap(text, patch), patch)
    original, _, inner, outer = find_functions(twice)
    assert twice.splitlines()[2:5] == text.splitlines()[2:]
    assert re.findall(r"2\.0 \* (\w+)", twice) == [original, inner]
    assert outer == "f"


def test_no_shader_uses_what_the_core_profile_removed():
    for path in GLSL.rglob("*.*"):
        code = without_comments(path.read_text(encoding="utf-8"))
        assert not re.search(r"\b(texture2D|gl_FragColor|varying|attribute)\b", code), path


def test_the_reference_compiler_accepts_every_shader(tmp_path):
    if not shutil.which("glslangValidator"):
        pytest.skip("needs Khronos' compiler: apt install glslang-tools")
    shaders = {
        path.relative_to(GLSL).as_posix(): path.read_text(encoding="utf-8") for path in GLSL.rglob("*.*")
    }
    whole = [
        (text, shaders[name.replace(".vert", ".frag")])
        for name, text in shaders.items()
        if text.startswith("#version") and name.endswith(".vert")
    ]
    lighting = [name for name in shaders if name.startswith("effects/") and not shaders[name].startswith("#")]
    stacks = [[name] for name in shaders if name in lighting or re.search("show_|cut", name)]
    stacks += [["views/wireframe.vert", "views/wireframe.frag"]]
    stacks += [[f"effects/{name}.frag" for name in ("shadows", "ring_shadow", "atmosphere", "srgb")]]
    stacks = [list(map(Patch, stack)) for stack in stacks] + [[draft.EMISSIVE, draft.MATT, draft.ONE_MAP]]
    for shading in "flat", "gouraud", "phong", "blinn":
        scene = load_scene("ball", [f"view.shading={shading}", "camera.projection=orthographic"])
        stacks.append(lighting_patches(scene))
    for vertex, fragment in whole + [patched(PHONG, stack) for stack in stacks]:
        (tmp_path / "a.vert").write_text(vertex)
        (tmp_path / "a.frag").write_text(fragment)
        result = subprocess.run(
            ["glslangValidator", "-l", "a.vert", "a.frag"], cwd=tmp_path, capture_output=True
        )
        assert result.returncode == 0, result.stdout.decode()
