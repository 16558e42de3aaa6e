"""`solar probe PROGRAM.py`, against hand-worked values and the numpy pipeline."""

import json

import numpy as np
import pytest
from pytest import approx

from docs.tools.course import STEPS
from tests.helpers import ROOT, assert_ran, assert_refused, pixels, solar
from tests.tools.check.editing import NAN_IN_FIRST_PASS, edited, line_of, with_draws, with_shader

PIXEL = "--pixel", "49,74"  # in quad.py
U = 49.5 / 200
V = 25.5 / 100


def values_of(report):
    """By name; of several, the one on the last line."""
    return {value["name"]: value["value"] for value in report["values"]}


def test_the_history_has_each_clear_and_draw_with_its_line_and_outcome(probe):
    text = with_draws(
        "glEnable(GL_DEPTH_TEST); draw(0.5, (0, 0, 1, 1))",
        "draw(0.9)",
        "draw(1.5)",
        "glEnable(GL_CULL_FACE); glFrontFace(GL_CW); draw(); glDisable(GL_CULL_FACE)",
        "glEnable(GL_SCISSOR_TEST); glScissor(0, 0, 9, 9); draw(); glDisable(GL_SCISSOR_TEST)",
        "glEnable(GL_STENCIL_TEST); glStencilFunc(GL_EQUAL, 1, 255); draw(); glDisable(GL_STENCIL_TEST)",
        "draw(0, (1, 1, 1, 0))",
        "glViewport(100, 0, 100, 100); draw(); glViewport(0, 0, 200, 100)",
        "glColorMask(0, 0, 0, 0); draw(0.4); glColorMask(1, 1, 1, 1)",
        "glEnable(GL_BLEND); glBlendFunc(GL_ONE, GL_ONE); draw(0, (0.2, 0, 0, 1)); glDisable(GL_BLEND)",
        edits=[("{ colour = tint; }", "{\nif (tint.a == 0.0) discard;\ncolour = tint; }")],
    )
    report = probe(text, *PIXEL)
    assert [(event["draw"], event["outcome"]) for event in report["history"]] == [
        (None, "cleared"),
        (1, "written"),
        (2, "stopped by the depth test"),
        (3, "clipped"),
        (4, "culled"),
        (5, "stopped by the scissor test"),
        (6, "stopped by the stencil test"),
        (7, "discarded"),
        (9, "masked"),
        (10, "blended"),
    ]
    clear, written, hidden, *_ = report["history"]
    assert (clear["file"], clear["line"]) == ("mine.py", line_of(text, "glClear("))
    assert written["line"] == line_of(text, "glDrawArrays")
    assert hidden["called_from"] == [f"mine.py:{line_of(text, 'draw(0.9)')}"]
    assert "its depth is 0.95, the buffer has 0.75" in hidden["detail"]
    assert report["history"][7]["detail"] == f"at mine.py:{line_of(text, 'discard')}"
    assert (report["rgb"], report["draw"]) == ([51, 0, 255], 10)
    assert values_of(report)["tint"] == approx([0.2, 0, 0, 1])
    assert values_of(probe(text, *PIXEL, "--draw", 1))["tint"] == [0, 0, 1, 1]


def test_the_triangle_its_corners_and_the_interpolated_input(probe):
    report = probe(edited("quad.py"), *PIXEL)
    values = values_of(report)
    assert report["primitive"]["number"] == 0
    assert report["primitive"]["weights"] == approx([1 - U - V, U, V])
    assert values["gl_VertexID"] == [0, 1, 2]
    assert values["corner"] == [[0, 0], [1, 0], [0, 1]]
    assert values["gl_Position"] == [[-1, -1, 0, 1], [1, -1, 0, 1], [-1, 1, 0, 1]]
    assert values["gl_FragCoord"] == [49.5, 25.5, 0.5, 1]
    assert values["uv"] == approx([U, V])


def test_of_one_draws_fragments_it_is_the_one_that_shows_with_its_instance(probe):
    instanced = "glDrawArrays(GL_TRIANGLE_STRIP, 0, 4)", "glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 3)"
    middle_is_nearest = "z, 1.0)", "0.5 * abs(gl_InstanceID - 1.1), 1.0)"
    tested = probe(
        with_draws("glEnable(GL_DEPTH_TEST); draw()", edits=[instanced, middle_is_nearest]), *PIXEL
    )
    untested = probe(with_draws("draw()", edits=[instanced, middle_is_nearest]), *PIXEL)
    assert values_of(tested)["gl_InstanceID"] == [1, 1, 1]
    assert values_of(untested)["gl_InstanceID"] == [2, 2, 2]


SHADER = """
#define HALF 0.5
struct Ray { vec2 origin; float length; };
const int TURNS = 3;
float twice(float x) { return 2.0 * x; }
void halve(in float whole, out float part) { part = HALF * whole; }
void main() {
    float a = twice(uv.x), unset;  // float commented = 1.0;
    if (uv.y > 0.5) a = 7.0; else
        a += 1.0;
    float sum = 0.0;
    for (int i = 1; i <= TURNS; i++) sum += i;
    Ray ray = Ray(uv, 2.0);
    ray.origin.x = 9.0;
    mat2 m = mat2(1, 2, 3, 4);
    bool is_left = uv.x < 0.5;
    float list[2] = float[](5.0, 6.0);
    list[1]++;
    halve(sum, unset);
    { int a = -4; }
#if __VERSION__ < 330
    vec3 dead = vec3(1);
#else
    uvec2 live = uvec2(gl_FragCoord.xy);
#endif
    switch (TURNS) { case 3: sum = -sum; break; default: break; }
    do sum /= 2.0; while (sum < -1.0);
    colour = vec4(a, sum, dFdx(uv.x), 1.0);
}
"""


def test_each_variable_has_its_value_at_the_line_that_set_it(probe):
    text = with_shader(SHADER)
    report = probe(text, *PIXEL)
    expected = [
        ("const int", "TURNS", 3, 1),
        ("float twice", "x", U, 1),
        ("float twice", "twice", 2 * U, 1),
        ("void halve", "whole", 6, 1),
        ("void halve", "part", 3, 1),
        ("float a =", "a", 2 * U, 1),
        ("a = 7.0", "a", None, 0),
        ("a += 1.0", "a", 2 * U + 1, 1),
        ("float sum", "sum", 0, 1),
        ("for (", "i", 3, 3),
        ("for (", "sum", 6, 3),
        ("Ray ray", "ray.origin", [U, V], 1),
        ("Ray ray", "ray.length", 2, 1),
        ("ray.origin.x", "ray.origin", [9, V], 1),
        ("mat2 m", "m", np.array([[1, 3], [2, 4]]), 1),
        ("bool", "is_left", True, 1),
        ("float list", "list[0]", 5, 1),
        ("float list", "list[1]", 6, 1),
        ("list[1]++", "list[1]", 7, 1),
        ("halve(sum", "unset", 3, 1),
        ("int a", "a", -4, 1),
        ("uvec2", "live", [49, 25], 1),
        ("switch", "sum", -6, 1),
        ("do sum", "sum", -0.75, 3),
        ("colour = ", "colour", [2 * U + 1, -0.75, 1 / 200, 1], 1),
    ]
    found = [value for value in report["values"] if value["kind"] in ("variable", "return", "output")]
    assert [(each["line"], each["name"], each["value"], each["times"]) for each in found] == [
        (line_of(text, piece), name, approx(value, abs=1e-5), times) for piece, name, value, times in expected
    ]
    assert report["warnings"] == []


def test_values_set_through_parameters_conditions_and_macros_are_seen(probe):
    text = with_shader("""
#define vec2f vec2
#define OUT colour
#define TWICE(x) x *= 2.0
bool hit(out float);
void main() {
    float t = 1000.0, whole, sum = 0.0;
    if (hit(t)) TWICE(t);
    vec2f part = vec2f(modf(10.0 * uv.x, whole));
    for (int i = 0; i < 4; i++, sum += 1.0) {}
    OUT = vec4(t, whole, sum, 1);
}
bool hit(out float far) { far = uv.x; return far < 0.5; }""")
    values = values_of(probe(text, *PIXEL))
    assert [values[name] for name in ("t", "whole", "sum")] == approx([2 * U, 2, 4])
    assert (values["part"], values["colour"]) == (approx([0.475] * 2), approx([2 * U, 2, 4, 1]))
    assert probe(text, "--show", "t")["max"] == approx(199.5 / 200)


def test_a_stencil_test_chooses_among_one_draws_fragments_too(probe):
    instanced = "glDrawArrays(GL_TRIANGLE_STRIP, 0, 4)", "glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 3)"
    only_once = (
        "glEnable(GL_STENCIL_TEST); glStencilFunc(GL_EQUAL, 0, 255); glStencilOp(GL_KEEP, GL_KEEP, GL_INCR)"
    )
    text = with_draws(only_once, "draw()", edits=[instanced, ("z, 1.0)", "0.1 * gl_InstanceID, 1.0)")])
    assert values_of(probe(text, *PIXEL))["gl_InstanceID"] == [0, 0, 0]


def test_a_blit_is_followed_or_if_it_scales_says_where_to_go_on(run, probe):
    def blitted(width, height):
        blit = f"glBlitFramebuffer(0, 0, 400, 300, 0, 0, {width}, {height}, GL_COLOR_BUFFER_BIT, GL_NEAREST)"
        copy = "glDrawArrays(GL_TRIANGLE_STRIP, 0, 4)", f"glBindFramebuffer(GL_READ_FRAMEBUFFER, fbo); {blit}"
        return edited("passes.py", ("640, 480", f"{width}, {height}"), copy)

    assert values_of(probe(blitted(400, 300), "--pixel", "200,150"))["paint"] == approx([1, 0.2, 0.2])
    result = run(blitted(800, 600), "--pixel", "400,100", command="probe")
    assert result.returncode == 3 and "--pixel 200,50 --framebuffer 1" in " ".join(result.stdout.split())


def test_a_shadow_map_can_be_probed(probe):
    """Earth's nearest point is 1.8 of the box's 4 units from the Sun. The Moon is beside it."""
    report = probe(edited(14), "--pixel", "512,600", "--framebuffer", 1)
    assert report["rgb"] is None and 0.45 < values_of(report)["gl_FragCoord"][2] < 0.475
    assert probe(edited(14), "--show", "gl_FragCoord", "--framebuffer", 1)["pixels"] > 200_000  # π 256²


def test_the_listing_says_what_was_not_reached_and_what_was_in_a_loop(run):
    lines = assert_ran(run(with_shader(SHADER), *PIXEL, command="probe")).splitlines()
    assert any("a = 7.0" in line and line.endswith("| a: not reached") for line in lines)
    assert any(
        line.endswith("| sum = 1 in iteration 1, 3 in iteration 2, 6 in iteration 3") for line in lines
    )


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("vec2 bad = normalize(uv * tint.g);\nfloat later = bad.x;", "NaN first appears here, in `bad`"),
        ("float bad = 1.0 / tint.g;\nfloat later = bad - bad;", "infinity first appears here, in `bad`"),
        (
            "float s = 0.0; for (int i = 0; i < 2; i++) {\nfloat bad = 1.0 / (i + tint.g);\ns += bad; }",
            "in `bad`",
        ),
        ("float bad = max(pow(uv.x - 1.0, tint.r * 2.5), 0.0);", "`uv.x - 1.0` is -0.752"),
        ("vec3 normal = vec3(0, 3, 4);\nfloat bad = dot(normal, tint.rgb);", "`normal` has length 5"),
    ],
)
def test_what_is_nearly_always_a_bug_is_pointed_out_at_its_line(probe, code, says):
    text = with_shader(f"void main() {{\n{code}\ncolour = tint; }}")
    warning = probe(text, *PIXEL)["warnings"][0]
    assert says in warning["message"]
    assert (warning["file"], warning["line"]) == ("mine.py", line_of(text, "bad ="))


def test_a_loop_shows_the_turn_in_which_a_value_goes_bad(probe):
    loop = "float sum = 0.0;\nfor (int i = 0; i < 9; i++) {\nsum += sqrt(5.0 * tint.r - float(i));\n}"
    report = probe(with_shader(f"void main() {{\n{loop}\ncolour = vec4(sum); }}"), *PIXEL)
    assert report["warnings"][0]["message"] == "NaN first appears here, in `sum`. That is in iteration 7."
    turns = {value["name"]: value["turns"] for value in report["values"] if value.get("turns")}
    assert turns == {"i": [[7, 6]], "sum": [[7, "NaN"]]}


def test_a_line_that_runs_in_only_some_turns_says_in_which(run):
    loop = "for (int i = 1; i <= 9; i++) {\nif (i % 4 == 0) last = i;\nif (i == 5) once = i;\n}"
    text = with_shader(f"void main() {{\nint last, once;\n{loop}\ncolour = tint; }}")
    listing = assert_ran(run(text, *PIXEL, command="probe"))
    assert "| last = 4 in iteration 4, 8 in iteration 8\n" in listing
    assert "| once = 5 in iteration 5\n" in listing


def test_a_hidden_draw_can_be_looked_into_and_a_uniform_has_the_line_that_set_it(probe):
    text = with_draws("glEnable(GL_DEPTH_TEST); draw(0); draw(0.5, (0, 0, 1, 1))")
    report = probe(text, *PIXEL, "--draw", 2)
    assert values_of(report)["colour"] == [0, 0, 1, 1] and report["rgb"] == [255, 0, 0]
    (tint,) = [value for value in report["values"] if value["name"] == "tint"]
    assert tint["set_at"] == f"mine.py:{line_of(text, 'glUniform4f')}"


def test_a_uniform_that_is_never_set_is_said_to_be(run):
    text = edited("quad.py", ('(program, "tint")', '(program, "colour")'))
    assert "tint = (0, 0, 0, 0)  (never set by the program)" in assert_ran(run(text, *PIXEL, command="probe"))


def test_the_vertex_shader_has_each_value_at_each_corner(probe):
    """A normal with w = 1 is moved as a point is."""
    code = "mat4 moved = mat4(1.0); moved[3].x = 5.0;\nvec3 normal = vec3(moved * vec4(corner, 1, 1));\n"
    text = edited("quad.py", ("void main() { uv = corner;", f"void main() {{\n{code}uv = corner;"))
    vertex = probe(text, *PIXEL)["vertex_shader"]
    (normal,) = [value for value in vertex["values"] if value["name"] == "normal"]
    assert normal["value"] == [[5, 0, 1], [6, 0, 1], [5, 1, 1]]
    assert (vertex["file"], normal["line"]) == ("mine.py", line_of(text, "vec3 normal"))


def lookup_of(report, name):
    (value,) = [value for value in report["values"] if value["kind"] == "texture" and name in value["name"]]
    return value


def test_a_texture_call_has_its_coordinates_wrap_filter_and_format(probe):
    """Pixel 320,240 is half a pixel from the middle of a quad that is 512 by 384."""
    report = probe(edited("textured.py", ("(board, uv)", "(board, 3.0 * uv)")), "--pixel", "320,240")
    board = lookup_of(report, "board")
    assert (board["wrap"], board["filter"]) == (["GL_REPEAT"] * 2, ["GL_LINEAR"] * 2)
    assert board["format"] == "GL_RGB"
    coordinates = [value["value"] for value in report["values"] if value["kind"] == "coordinates"]
    assert coordinates[0] == approx([3 * 256.5 / 512, 3 * 191.5 / 384], abs=1e-3)


def test_a_texel_of_an_earlier_pass_says_what_was_written_and_what_was_stored(run, probe):
    text = edited("passes.py", ("vec4(paint * (0.4 + 0.6 * h), 1.0)", "vec4(paint - 0.8, 1.0)"))
    report = probe(text, "--pixel", "320,240")
    earlier = lookup_of(report, "image")["earlier"]
    assert (earlier["draw"], earlier["wrote"]) == (1, approx([0.2, -0.6, -0.6, 1]))
    assert earlier["stored"] == approx([0.2, 0, 0, 1], abs=0.003)
    (warning,) = report["warnings"]
    assert warning["line"] == line_of(text, "glTexImage2D") and "GL_RGBA8 stored 0" in warning["message"]

    assert earlier["command"] == "solar probe mine.py --pixel 200,150 --framebuffer 1"
    assert values_of(probe(text, *earlier["command"].split()[3:]))["o"] == approx(earlier["wrote"])


def test_a_nan_in_a_texel_is_traced_to_the_pass_that_made_it(probe):
    text = edited("passes.py", *NAN_IN_FIRST_PASS)
    warning = probe(text, "--pixel", "320,290")["warnings"][0]
    assert warning["line"] == line_of(text, "sqrt(") and warning["message"].startswith("In an earlier pass")


def test_a_draw_of_the_core_is_named_by_its_body_and_one_in_a_library_by_both_lines(probe):
    text = edited(11)
    event = probe(text, "--pixel", "480,300")["history"][-1]
    assert (event["body"], event["line"]) == ("Sun", line_of(text, "draw_frame(frame"))
    assert event["made_in"].startswith("solar/buffers.py:")


def test_the_listing_leaves_out_what_was_not_reached_or_read_unless_all_is_asked_for(run):
    unreached = "uniform float rarely;\nfloat never() {\nreturn rarely;\n}\n"
    code = "void main() {\nfloat bad = 1.0 / tint.g;\ncolour = tint;\nif (z2 > 1.0) colour.r = never(); }"
    text = with_shader(f"uniform float z2;\n{unreached}{code}")
    brief = assert_ran(run(text, *PIXEL, command="probe"))
    whole = assert_ran(run(text, *PIXEL, "--all", command="probe"))
    assert brief.splitlines()[2].startswith(f"Warning: mine.py:{line_of(text, 'float bad')}: infinity")
    assert "rarely" not in brief and "--all" in brief
    assert "rarely = 0" in whole and "return rarely;" in whole


def test_a_large_shader_is_probed_and_its_report_is_short(run):
    functions = "".join(
        f"float wave{n}(float x) {{\nfloat y = sin(x + {n}.0);\nfloat z = y * y;\nreturn z + x;\n}}\n"
        for n in range(120)
    )
    calls = "".join(f"wave{n}(" for n in range(120)) + "uv.x" + ")" * 120
    text = with_shader(f"{functions}void main() {{\nfloat sum = {calls};\ncolour = vec4(sum); }}")
    lines = assert_ran(run(text, *PIXEL, command="probe")).splitlines()
    assert len(lines) < 120 and any("| sum = " in line for line in lines)


def test_a_redeclared_frag_coord_keeps_its_layout(probe):
    declared = "layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;"
    report = probe(
        with_shader(f"{declared}\nvoid main() {{ vec2 at = gl_FragCoord.xy; colour = tint; }}"), *PIXEL
    )
    assert values_of(report)["at"] == [49, 74]


def test_a_multisampled_framebuffer_of_floats_is_read(probe):
    target = """fbo = glGenFramebuffers(1); glBindFramebuffer(GL_FRAMEBUFFER, fbo)
buffer = glGenRenderbuffers(1); glBindRenderbuffer(GL_RENDERBUFFER, buffer)
glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA16F, 200, 100)
glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffer)
frame = 0"""
    text = with_draws("draw(0, (0.2, 0.4, 0.6, 1))", edits=[("frame = 0", target)])
    assert probe(text, *PIXEL, "--framebuffer", 1)["rgb"] == [51, 102, 153]


def test_old_glsl_and_blocks_are_probed_too(probe):
    old = edited("quad.py", ("out vec4 colour;", ""), ("colour = tint", "gl_FragColor = tint * uv.x"))
    old = old.replace("330 core", "120").replace("layout(location = 0) in", "attribute")
    old = old.replace("out vec2", "varying vec2").replace("in vec2", "varying vec2")
    assert values_of(probe(old, *PIXEL))["gl_FragColor"] == approx([U, 0, 0, U])

    blocks = edited(
        "quad.py",
        ("out vec2 uv;\nvoid main() { uv", "out Data { vec2 uv; } given;\nvoid main() { given.uv"),
        ("in vec2 uv;", "in Data { vec2 uv; } data;\nlayout(std140) uniform Block { float k; mat2 m; };"),
        ("colour = tint", "colour = vec4(m * data.uv, k, 1)"),
        ("frame = 0", "frame = 0; glBindBufferBase(GL_UNIFORM_BUFFER, 0, glGenBuffers(1))\nFILL"),
        ("FILL", 'glBufferData(GL_UNIFORM_BUFFER, np.arange(12, dtype="f") + 1, GL_STATIC_DRAW)'),
    )
    values = values_of(probe(blocks, *PIXEL))
    assert (values["k"], values["m"], values["data.uv"]) == (1, [[5, 9], [6, 10]], approx([U, V]))
    assert values["colour"] == approx([5 * U + 9 * V, 6 * U + 10 * V, 1, 1])


def test_a_shader_that_cannot_be_rewritten_still_has_its_history_and_says_why(run):
    text = with_shader("#define BEGIN {\nvoid main() BEGIN colour = tint; }")
    result = run(text, *PIXEL, command="probe")
    assert result.returncode == 3
    assert "written" in result.stdout and "could not look inside all of draw 1" in result.stdout


def test_frames_count_from_1_and_the_clock_goes_by_frames(probe):
    text = with_draws("draw(0, (frame, glfw.get_time(), 0, 1))")
    assert values_of(probe(text, *PIXEL, "--frame", 61))["tint"] == approx([61, 1, 0, 1], abs=1e-3)
    assert probe(text, *PIXEL)["frame"] == 3


def test_a_program_that_draws_once_is_probed_in_that_frame(probe):
    text = edited("quad.py", ("    glfw.poll_events()", "    while True: glfw.wait_events()"))
    assert probe(text, *PIXEL)["frame"] == 1


def test_an_earlier_pass_is_probed_in_its_own_framebuffer(probe):
    last = probe(edited("passes.py"), "--pixel", "320,240")
    assert lookup_of(last, "image")["earlier"]["framebuffer"] == 1
    first = probe(edited("passes.py"), "--pixel", "200,150", "--framebuffer", 1)
    assert values_of(first)["paint"] == approx([1, 0.2, 0.2])


@pytest.mark.parametrize(("scene", "pixel"), [("ball", "700,260"), ("classic", "822,272")])
def test_our_own_shaders_give_the_values_of_the_numpy_pipeline(display, scene, pixel):
    expected = json.loads(assert_ran(solar("probe", scene, "--pixel", pixel, "--json")))
    words = "solar/main.py", "--pixel", pixel, "--frame", 1, "--json", "--", scene
    report = json.loads(assert_ran(solar("probe", *words, cwd=ROOT, env=display)))
    values = values_of(report)
    assert report["shader"]["file"] == "glsl/phong.frag"
    assert report["primitive"]["number"] == expected["triangle"]
    assert report["primitive"]["weights"] == approx(expected["barycentric"], abs=2e-3)
    assert values["position_view"] == approx(expected["view"], rel=1e-3, abs=1e-3)
    for name in "N", "L", "V", "R", "uv":
        assert values[name] == approx(expected[name], abs=2e-3), name
    for name, term in expected["terms"].items():
        assert values[f"{name}_term"] == approx(term, abs=0.012), name


@pytest.mark.parametrize("step", STEPS)
def test_in_every_step_the_shaders_output_is_the_pixel(probe, step):
    is_game = "game" in STEPS[step].name  # whose middle has a glow blended over it
    pixel = "780,270" if is_game else "520,330"
    if step == "15a":
        pixel = "517,275"  # on the red dot, since the overlay's lines are transparent around their edges
    report = probe(edited(step), "--pixel", pixel)
    if report["draw"]:
        (colour,) = [
            value["value"] for value in report["values"] if value["kind"] == "output" and value["times"]
        ][-1:]
        assert 255 * np.clip(colour[:3], 0, 1) == approx(report["rgb"], abs=3)
    else:
        assert report["history"][-1]["outcome"] == "cleared" and report["history"][-1]["rgb"] == report["rgb"]
    assert report["warnings"] == []


def test_show_paints_an_input_and_gives_its_range(probe, tmp_path):
    report = probe(edited("quad.py"), "--show", "uv", "-o", "uv.png")
    assert report["min"] == approx([0.5 / 200, 0.5 / 100], rel=1e-3)
    assert report["max"] == approx([199.5 / 200, 99.5 / 100])
    assert pixels(tmp_path / "uv.png")[74, 49].tolist() == [round(255 * U), round(255 * V), 0]


def test_show_scales_other_ranges_and_marks_nan_and_what_is_not_reached(probe, tmp_path):
    code = "void main() { if (uv.y < 0.5) { float root = 10.0 * sqrt(uv.x - 0.5); } colour = tint; }"
    report = probe(with_shader(code), "--show", "root", "-o", "root.png")
    picture = pixels(tmp_path / "root.png")
    assert (report["pixels"], report["not_finite"]) == (200 * 50, 100 * 50)
    assert (report["min"], report["max"]) == approx((0.5, 10 * (199.5 / 200 - 0.5) ** 0.5), rel=1e-3)
    assert picture[99, [0, 100, 199]].tolist() == [[255, 0, 255], [0, 0, 0], [255, 255, 255]]
    assert set(picture[:50].ravel()) == {40, 56}


def test_show_keeps_nearer_things_in_front(probe, tmp_path):
    text = with_draws("glEnable(GL_DEPTH_TEST); draw(0, (0, 1, 0, 1)); draw(0.5)")
    assert probe(text, "--show", "colour")["max"] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["--pixel", "200,0"], "200 by 100"),
        (["--show", "vu"], "colour, gl_FragCoord, gl_FrontFacing, uv"),
        ([*PIXEL, "--draw", "2"], "draw 2 has no fragment"),
        ([*PIXEL, "--framebuffer", "5"], "framebuffer 5"),
        ([*PIXEL, "--frame", "0"], "from 1"),
        ([], "--pixel"),
    ],
)
def test_what_the_program_does_not_have_is_refused(run, words, says):
    assert_refused(run(edited("quad.py"), *words, command="probe"), says)


def test_a_program_that_shows_no_frame_gets_the_checks_findings(run):
    result = run(edited(2, ("0.1, 1.0);\n}", "0.1);\n}")), *PIXEL, command="probe")
    assert (
        result.returncode == 1 and "does not compile" in result.stdout and "none was probed" in result.stderr
    )


DRAW = "glDrawArrays(GL_TRIANGLE_STRIP, 0, 4)"
MULTISAMPLED = """many = glGenFramebuffers(1); glBindFramebuffer(GL_FRAMEBUFFER, many)
samples = glGenTextures(1); glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, samples)
glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA16F, {0}, True)
glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, samples, 0)
depths = glGenRenderbuffers(1); glBindRenderbuffer(GL_RENDERBUFFER, depths)
glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_DEPTH24_STENCIL8, {0})
glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths)
"""


def with_set_up(code):
    """An edit of quad.py."""
    return "frame = 0", f"{code}\nframe = 0"


def in_one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "draws",
    [
        "glClearDepth(0); glDepthFunc(GL_GREATER); draw(0.5, (0.2, 0.4, 0.6, 1)); draw(0)",
        "glDepthFunc(GL_LESS); draw(0.5); glDepthFunc(GL_EQUAL); draw(0.5, (0.2, 0.4, 0.6, 1)); draw(0)",
    ],
    ids=["greater", "equal"],
)
def test_the_fragment_that_shows_is_found_where_depths_cannot_be_read(probe, draws):
    set_up = with_set_up(MULTISAMPLED.format("200, 100") + "glEnable(GL_DEPTH_TEST)")
    report = probe(with_draws(draws, edits=[set_up]), *PIXEL, "--framebuffer", 1)
    assert report["history"][-1]["outcome"] == "stopped by the depth test"
    assert (report["rgb"], values_of(report)["colour"]) == ([51, 102, 153], approx([0.2, 0.4, 0.6, 1]))


def test_a_nan_is_traced_back_through_the_blit_that_resolves_its_pass(probe):
    blit = "glBlitFramebuffer(0, 0, W, H, 0, 0, W, H, GL_COLOR_BUFFER_BIT, GL_NEAREST)"
    to_window = "glBindFramebuffer(GL_FRAMEBUFFER, 0)"
    text = edited(
        "passes.py",
        *NAN_IN_FIRST_PASS,
        ("glClearColor(", MULTISAMPLED.format("W, H") + "glClearColor("),
        ("    glBindFramebuffer(GL_FRAMEBUFFER, fbo)", "    glBindFramebuffer(GL_FRAMEBUFFER, many)"),
        (to_window, f"glBindFramebuffer(GL_DRAW_FRAMEBUFFER, fbo); {blit}; {to_window}"),
    )
    assert probe(text, "--pixel", "320,290")["warnings"][0]["line"] == line_of(text, "sqrt(")


def test_a_framebuffer_of_integers_has_no_colour_but_has_its_shaders_output(probe):
    target = """glBindFramebuffer(GL_FRAMEBUFFER, glGenFramebuffers(1))
buffer = glGenRenderbuffers(1); glBindRenderbuffer(GL_RENDERBUFFER, buffer)
glRenderbufferStorage(GL_RENDERBUFFER, GL_R32UI, 200, 100)
glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffer)"""
    output = ("out vec4 colour", "out uint id"), ("colour = tint", "id = 7u")
    report = probe(edited("quad.py", *output, with_set_up(target)), *PIXEL, "--framebuffer", 1)
    assert (report["rgb"], values_of(report)["id"]) == (None, 7)


def test_a_point_has_one_weight(probe):
    """Point 1 is at 150,75."""
    points = DRAW, "glPointSize(20); glDrawArrays(GL_POINTS, 0, 4)"
    report = probe(edited("quad.py", points, ("2.0 * corner - 1.0", "corner - 0.5")), "--pixel", "153,78")
    assert (report["primitive"]["number"], report["primitive"]["weights"]) == (1, [1])


def test_the_weights_along_a_line_are_perspective_correct(probe):
    """The line runs from x = 0, where w = 1, to x = 200, where w = 3."""
    position = "vec4(2.0 * corner - 1.0, z, 1.0)", "vec4(4.0 * corner.x - 1.0, 0, 0, 1.0 + 2.0 * corner.x)"
    text = edited("quad.py", position, (DRAW, "glViewport(0, 0, 200, 51); glDrawArrays(GL_LINES, 0, 2)"))
    far = (U / 3) / (1 - U + U / 3)
    assert probe(text, *PIXEL)["primitive"]["weights"] == approx([1 - far, far])


def test_a_clear_is_listed_with_only_the_buffers_that_it_changes(probe):
    text = with_draws(
        "glDepthMask(False); glClear(GL_DEPTH_BUFFER_BIT)",
        "glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT); glDepthMask(True)",
        "draw(); glClearBufferfv(GL_COLOR, 0, (0, 1, 0, 1))",
        "glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0)",
    )
    report = probe(text, *PIXEL)
    details = [event["detail"] for event in report["history"][1:]]
    assert details == ["stencil", "", "colour", "depth and stencil"]
    assert (report["rgb"], report["draw"]) == ([0, 255, 0], None)


def test_a_blit_of_depths_or_of_other_pixels_is_not_in_the_history(probe):
    blits = (
        "glBindFramebuffer(GL_READ_FRAMEBUFFER, fbo)",
        "glBlitFramebuffer(0, 0, W, H, 0, 0, 100, 75, GL_COLOR_BUFFER_BIT, GL_NEAREST)",
        "glBlitFramebuffer(0, 0, W, H, 0, 0, W, H, GL_DEPTH_BUFFER_BIT, GL_NEAREST)",
    )
    report = probe(edited("passes.py", (DRAW, "; ".join([DRAW, *blits]))), "--pixel", "320,240")
    assert [event["outcome"] for event in report["history"]] == ["cleared", "written"]


def test_a_long_history_is_cut_and_triangles_at_one_depth_are_counted(run):
    instanced = DRAW, "glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 3)"
    text = with_draws("for _ in range(13): draw()", edits=[instanced])
    listing = in_one_line(assert_ran(run(text, *PIXEL, command="probe")))
    assert "the last 12 of 14" in listing and "draw 1 " not in listing and "draw 2 " in listing
    assert "Triangle 4 of draw 13" in listing and "3 have the same depth" in listing


def test_a_pixel_that_nothing_covers_is_said_to_be(run):
    text = edited("quad.py", ("    glClear(", "    # ("), ("2.0 * corner - 1.0", "corner"))
    assert "No clear or draw" in assert_ran(run(text, *PIXEL, command="probe"))


FRAGMENT_SHADER = ", compileShader(FRAGMENT, GL_FRAGMENT_SHADER)"
HELPER = 'compileShader("#version 330\\nfloat one() { return 1.0; }", GL_FRAGMENT_SHADER)'
PARTLY_SEEN = {
    "lacks a shader": [(FRAGMENT_SHADER, "")],
    "is deleted": [with_set_up("glDeleteProgram(program)")],
    "does not compile": [("{ colour = tint;", "{ float a[int(pow(2.0, 2.0))]; colour = tint;")],
    "does not link": [
        (FRAGMENT_SHADER, f", {HELPER}{FRAGMENT_SHADER}"),
        ("void main() { colour = tint;", "float one();\nvoid main() { colour = one() * tint;"),
    ],
    "only an edge": [  # the quad ends at x = 49.4
        ("window = ", "glfw.window_hint(glfw.SAMPLES, 4); window = "),
        ("2.0 * corner - 1.0", "vec2(0.494, 2) * corner - 1.0"),
    ],
    "only 1,200,000 vertices": [
        (DRAW, "glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 200_001)"),
        ("z, 1.0)", "9 * gl_InstanceID, 1.0)"),
    ],
}


@pytest.mark.parametrize("reason", PARTLY_SEEN)
def test_a_partial_answer_has_the_history_and_the_reason(run, reason):
    result = run(edited("quad.py", *PARTLY_SEEN[reason]), *PIXEL, "--frame", 1, "--json", command="probe")
    report = json.loads(result.stdout)
    assert (result.returncode, report["history"][-1]["draw"]) == (3, 1)
    assert reason in report["unexamined"][0]


def test_a_discard_in_a_shader_that_cannot_be_rewritten_has_no_line(probe):
    text = with_shader("#define BEGIN {\nvoid main() BEGIN if (uv.x < 0.5) discard; colour = tint; }")
    event = probe(text, *PIXEL)["history"][-1]
    assert (event["outcome"], event["detail"]) == ("discarded", "")


def test_the_listing_has_a_sampler_objects_settings_and_the_earlier_pass(run):
    sampler = """glBindSampler(0, sampler := glGenSamplers(1))
glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST)
glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE)
glClearColor("""
    text = edited(
        "passes.py",
        ("glClearColor(", sampler),
        ("paint * (0.4 + 0.6 * h)", "2.0 * paint"),
        ("(1.0 - 0.5 * length(uv - 0.5))", "\ntexture(image, uv + 1.0).a"),
    )
    listing = assert_ran(run(text, "--pixel", "320,240", command="probe"))
    assert "wrap GL_CLAMP_TO_EDGE and GL_REPEAT" in listing and "min filter GL_NEAREST," in listing
    assert "draw 1 wrote (2, 0.4, 0.4, 1)" in listing and "(1, 0.4, 0.4, 1) was stored" in listing
    assert "--pixel 200,150 --framebuffer 1" in listing
    assert listing.count("solar probe") == 1  # the second look-up is outside the texture


def test_a_texture_is_described_only_if_it_is_known_which_it_is(run):
    code = """uniform sampler2D unbound; uniform sampler3D volume; uniform sampler2DArray layers;
vec4 look_up(sampler2D given) { return texture(given, uv); }
void main() {
    colour = texture(unbound, uv) + look_up(unbound);
    colour += texture(volume, uv.xyy) + texture(layers, uv.xyy);
}"""
    textures = """
for unit, name, target in (1, "volume", GL_TEXTURE_3D), (2, "layers", GL_TEXTURE_2D_ARRAY):
    glUniform1i(glGetUniformLocation(program, name), unit); glActiveTexture(GL_TEXTURE0 + unit)
    glBindTexture(target, glGenTextures(1)); glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST)
    glTexImage3D(target, 0, GL_RGBA8, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes([51, 102, 153, 255]))"""
    text = with_shader(code).replace(*with_set_up(textures))
    text = text.replace("GL_FRAGMENT_SHADER))", "GL_FRAGMENT_SHADER), validate=False)")
    listing = assert_ran(run(text, *PIXEL, command="probe"))
    assert "texture(volume) = (0.2, 0.4, 0.6, 1)" in listing
    assert listing.count("no texture is bound") == 1 and "MIPMAP" not in listing


def test_statements_that_need_no_rewriting_are_left_alone(probe):
    text = with_shader("""
uniform Unbound { float unknown; };
float[2] pair() { return float[2](1.0, 2.0); }
void leave() { return; }
void main() {
    const float eight = pow(2.0, 3.0);;
    float list[2] = pair();
    leave();
    colour = uv.x < 2.0 ? eight * list[1] * tint : vec4(unknown);
}""")
    values = values_of(probe(text, *PIXEL))
    assert (values["eight"], values["list[1]"], values["colour"]) == (8, 2, [16, 0, 0, 16])
    assert "unknown" not in values


def test_a_function_that_is_called_very_often_shows_only_its_result(probe):
    function = f"float add(float x) {{ {'x += 1.0; ' * 20}return x; }}"
    calls = "add(" * 40 + "uv.x" + ")" * 40
    values = values_of(probe(with_shader(f"{function}\nvoid main() {{ colour = vec4({calls}); }}"), *PIXEL))
    assert values["colour"] == approx([800 + U] * 4, abs=0.01) and "x" not in values


def test_a_value_that_is_the_same_at_every_vertex_is_listed_once(run):
    text = edited("quad.py", ("{ uv = corner;", "{\nvec2 same = vec2(3, 4);\nuv = corner;"))
    assert "| same = (3, 4)\n" in assert_ran(run(text, *PIXEL, command="probe"))


def test_the_clock_can_be_set_and_a_call_may_name_its_arguments(probe):
    named = "glfw.swap_buffers(window)", "glfw.swap_buffers(window=window)"
    text = with_draws("draw(0, (glfw.get_time(), 0, 0, 1))", edits=[named, with_set_up("glfw.set_time(5)")])
    assert values_of(probe(text, *PIXEL))["tint"][0] == approx(5 + 2 / 60)


def test_pygames_clock_goes_by_frames_too(probe):
    ticks = "    glDrawArrays", "    glUniform1f(0, pygame.time.get_ticks()); glDrawArrays"
    shader = "void main() { c = vec4(0, 1, 0, 1); }", "uniform float ticks; void main() { c = vec4(ticks); }"
    report = probe(edited("toolkits.py", ticks, shader), *PIXEL, "--frame", 31, "--", "pygame")
    assert values_of(report)["ticks"] == 500


def test_the_command_for_an_earlier_pass_keeps_the_frame_and_the_arguments(probe):
    report = probe(edited("passes.py"), "--pixel", "320,240", "--frame", 2, "--", "a b")
    assert lookup_of(report, "image")["earlier"]["command"].endswith("--framebuffer 1 --frame 2 -- 'a b'")


def test_a_uniform_may_be_set_through_its_program(probe):
    text = with_draws(
        DRAW, edits=[with_set_up('glProgramUniform1f(program, glGetUniformLocation(program, "z"), 0.5)')]
    )
    (z,) = [value for value in probe(text, *PIXEL)["values"] if value["name"] == "z"]
    assert (z["value"], z["set_at"]) == (0.5, f"mine.py:{line_of(text, 'glProgramUniform')}")


@pytest.mark.parametrize(
    ("code", "says"),
    [
        (
            "vec2 v = 8.0 * floor(2.0 * uv) - 3.0;",
            ["from (-3, -3) to (5, 5)", "-3 is painted dark, and 5 bright", "red, green"],
        ),
        ("if (uv.y < 0.5) { float v = tint.r / tint.g; }", ["set in 10,000", "infinite in 10,000"]),
    ],
    ids=["a range", "no range"],
)
def test_show_says_what_its_colours_mean(run, code, says):
    text = with_shader(f"void main() {{ {code} colour = tint; }}")
    words = assert_ran(run(text, "--show", "v", command="probe"))
    assert all(piece in words for piece in says)


def test_show_names_the_framebuffer_of_an_earlier_pass(run):
    assert "frame 3, framebuffer 1" in assert_ran(run(edited("passes.py"), "--show", "h", command="probe"))
