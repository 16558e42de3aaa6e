"""Patched shaders, and what stricter drivers than Mesa would refuse."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from solar import GLSL
from solar.files.scenes import load_scene
from solar.files.shader_text import read_phong
from solar.tools.check.source.functions import find_functions
from solar.tools.check.source.tokens import without_comments
from solar.tools.rendering.drawing import draft
from solar.tools.rendering.drawing.bodies import lighting_patches
from solar.tools.rendering.gpu.patches import Patch, patched, wrap
from solar.tools.viewer.screen.screen import screen_of
from tests.helpers import ROOT

PHONG = read_phong()


def test_no_uniforms_name_is_misspelt(painter, draw):
    """Each name that Python asks for must be alive in at least one real program."""
    planets = screen_of(load_scene("planets", ["view.labels=true"]), 0)
    painter.picture(replace(planets, draft=True), (320, 240), 1)
    draw(
        load_scene("classic", ["view.wireframe=true", "view.stepper=true", "view.step=8", "view.show=depth"])
    )
    asked = [pair for program in painter.gpu.programs.items.values() for pair in program.locations.items()]
    alive = {name for name, place in asked if place >= 0}
    alive.add("time")  # which is for shaders of one's own
    assert {name for name, _ in asked} == alive
    modules = [*ROOT.glob("solar/*.py"), *ROOT.glob("solar/tools/**/*.py")]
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
    stacks = [[name] for name in shaders if name in lighting or re.search("show_|cut|smooth_rings", name)]
    stacks += [["views/wireframe.vert", "views/wireframe.frag"]]
    stacks += [["views/smooth_sphere.vert", "views/smooth_sphere.frag"]]
    stacks += [[f"effects/{name}.frag" for name in ("shadows", "ring_shadow", "atmosphere", "srgb")]]
    stacks += [["effects/srgb.frag", "views/quick_srgb.frag"]]
    stacks.remove(["effects/sunlight.frag"])
    stacks = [[Patch(name) for name in ("effects/sunlight.frag", *stack)] for stack in stacks]
    stacks += [[draft.EMISSIVE, draft.MATT, draft.ONE_MAP]]
    for shading in "flat", "gouraud", "phong", "blinn":
        scene = load_scene("ball", [f"view.shading={shading}", "camera.projection=orthographic"])
        stacks.append(lighting_patches(scene))
    for vertex, fragment in whole + [patched(PHONG.vertex, PHONG.fragment, stack) for stack in stacks]:
        (tmp_path / "a.vert").write_text(vertex)
        (tmp_path / "a.frag").write_text(fragment)
        result = subprocess.run(
            ["glslangValidator", "-l", "a.vert", "a.frag"], cwd=tmp_path, capture_output=True
        )
        assert result.returncode == 0, result.stdout.decode()
