"""The funnel, and the three verdicts: clean only when every draw was examined and something shows."""

import pytest

from tests.helpers import ROOT
from tests.tools.check.editing import edited

DRAW = "gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)"
STAGES = "vertices", "inside", "facing", "fragments", "changed", "shown"
OLD_MAC = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}


def test_the_funnel_of_a_triangle_half_covered_by_a_second(check):
    """The triangle is 480 by 390 pixels. The second draw is the same, in grey, with the left half cut off."""
    again = "gl.glEnable(gl.GL_SCISSOR_TEST); gl.glScissor(480, 0, 480, 600); gl.glEnable(gl.GL_BLEND)"
    again += "; gl.glBlendFunc(gl.GL_ZERO, gl.GL_ZERO); gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)"
    again += "; gl.glDisable(gl.GL_SCISSOR_TEST); gl.glDisable(gl.GL_BLEND)"
    draws = check(edited(2, ("        glfw.swap_b", f"        {again}\n        glfw.swap_b")))["draws"]
    assert [[draw[stage] for stage in STAGES] for draw in draws] == [
        [3, 1, 1, 93600, 93600, 46800],
        [3, 1, 1, 46800, 46800, 46800],
    ]


def test_a_floor_with_no_corner_in_the_frustum_is_in_view(check):
    report = check(edited(2, ("(-0.5, -0.6), (0.5, -0.6), (0.0, 0.7)", "(-9, -0.5), (9, -0.5), (0, -9)")))
    (draw,) = report["draws"]
    assert report["verdict"] == "clean"
    assert [draw[stage] for stage in STAGES] == [3, 1, 1, *[960 * 150] * 3]


def test_a_still_picture_that_is_never_cleared_is_clean(check):
    report = check(edited(2, ("gl.glClear(gl.GL_COLOR_BUFFER_BIT)", "pass")))
    assert (report["verdict"], report["notes"], report["draws"][0]["shown"]) == ("clean", [], 93600)


@pytest.mark.parametrize(
    ("calls", "label"),
    [
        ("for face in 0x901, 0x900, 0x901: body(face)", "draw 2"),
        ("body(0x901)\n        body(0x900)\n        body(0x901)", "from mine.py:73"),
    ],
)
def test_one_culled_body_among_those_of_one_helper_has_its_own_row(run, calls, label):
    helper = "def body(face):\n    gl.glEnable(gl.GL_CULL_FACE)\n    gl.glFrontFace(face)\n"
    text = edited(2, (DRAW, calls), ("def main", f"{helper}    {DRAW}\n\ndef main"))
    (culled,) = [line for line in run(text).stdout.splitlines() if line.split()[-4:] == ["0"] * 4]
    assert label in culled and culled.split()[-7:-4] == ["1", "3", "1"]


def test_a_blank_window_is_a_finding_even_with_no_known_cause(check):
    """The triangle covers everything, and its shader happens to give one colour."""
    huge = "(-0.5, -0.6), (0.5, -0.6), (0.0, 0.7)", "(-9, -9), (9, -9), (0, 9)"
    (finding,) = check(edited(2, huge))["findings"]
    assert "I could not tell why" in finding["message"]


def test_a_window_filled_with_one_colour_on_purpose_is_clean(check):
    fitted = "(-0.5, -0.6), (0.5, -0.6), (0.0, 0.7)", "(-1, -1), (3, -1), (-1, 3)"
    assert check(edited(2, fitted))["verdict"] == "clean"


@pytest.mark.parametrize(
    ("drawing", "verdict"),
    [
        (
            "glBegin(GL_TRIANGLES); glVertex2f(0, 0); glVertex2f(1, 0); glVertex2f(0, 1); glEnd()",
            "incomplete",
        ),
        ("gluSphere(gluNewQuadric(), 0.5, 12, 6)", "incomplete"),
        ("glTranslatef(0, 0, 5); gluSphere(gluNewQuadric(), 0.5, 12, 6)", "findings"),
    ],
)
def test_fixed_function_drawing_is_out_of_scope_and_the_first_line_says_so(run, check, drawing, verdict):
    draw = "glDrawElements(GL_TRIANGLES, len(indices), GL_UNSIGNED_INT, None)"
    text = "from OpenGL.GLU import *\n" + edited("flat.py", (draw, f"glUseProgram(0); {drawing}"))
    first = run(text).stdout.splitlines()[0]
    assert "fixed-function" in first and "chapter 2" in first
    assert check(text)["verdict"] == verdict


def test_an_opengl_2_context_is_incomplete_and_the_cure_is_the_hints(check):
    old = edited("flat.py").replace("330 core", "120").replace("out vec4 frag;", "")
    old = old.replace("layout(location = 0) in", "attribute").replace("layout(location = 1) in", "attribute")
    old = old.replace("out vec3", "varying vec3").replace("in vec3", "varying vec3")
    report = check(old.replace("frag =", "gl_FragColor ="), **OLD_MAC)
    assert report["verdict"] == "incomplete" and "OPENGL_FORWARD_COMPAT" in report["unexamined"][0]

    findings = check(edited("flat.py"), **OLD_MAC)["findings"]
    assert findings and all("OPENGL_FORWARD_COMPAT" in finding["fix"] for finding in findings)


def test_draws_that_there_is_no_time_for_make_it_incomplete(check):
    report = check(edited(2, (DRAW, f"import time; [({DRAW}, time.sleep(0.3)) for _ in range(16)]")))
    assert report["verdict"] == "incomplete" and "ran out of time" in report["unexamined"][0]


QUERY = "glBeginQuery(GL_SAMPLES_PASSED, glGenQueries(1)[0]); glDrawElements"
END_QUERY = "    glEndQuery(GL_SAMPLES_PASSED)\n    glfw.swap"
SECOND_CONTEXT = """    glfw.make_context_current(glfw.create_window(64, 48, "Map", None, window))
    glUseProgram(program)
    glDrawArrays(GL_POINTS, 0, 1)
    glfw.make_context_current(window)
    glfw.poll"""
TESSELLATION = """#version 400 core
layout(triangles) in;
in vec3 tint[];
out vec3 shade;
void main() {
    shade = tint[0];
    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
}"""
OUT_OF_REACH = {
    "own query": [("glDrawElements", QUERY), ("    glfw.swap", END_QUERY)],
    "second context": [("    glfw.poll", SECOND_CONTEXT)],
    "glDisablei": [("glDrawElements", "glDisablei(GL_BLEND, 0); glDrawElements")],
    "first 1,200,000 vertices": [("vao = ", "indices = np.pad(indices, (0, 1_200_000))\nvao = ")],
    "tessellation": [
        ("in vec3 tint;", "in vec3 shade;"),
        ("vec4(tint,", "vec4(shade,"),
        ("VERT), (", f"VERT), (GL_TESS_EVALUATION_SHADER, {TESSELLATION!r}), ("),
        ("GL_TRIANGLES", "GL_PATCHES"),
    ],
    "no draw": [("program = glCreateProgram()", "while True: glfw.swap_buffers(window)")],
}


@pytest.mark.parametrize("reason", OUT_OF_REACH)
def test_what_cannot_be_examined_is_named_and_is_no_finding(check, reason):
    report = check(edited("flat.py", *OUT_OF_REACH[reason]))
    assert report["verdict"] == "incomplete" and reason in report["unexamined"][0]


def test_a_texture_that_is_read_back_counts_as_shown(check):
    read = ("glUseProgram(post)", "glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT); glUseProgram(post)")
    report = check(edited("passes.py", read, ("texture(image, uv).rgb", "uv.xyx")))
    assert report["draws"][0]["shown"] > 0 and "never shown" not in str(report["notes"])


def test_with_one_buffer_a_flush_ends_the_frame(check):
    text = edited("toolkits.py", ("GLUT_DOUBLE", "GLUT_SINGLE"), ("glutSwapBuffers", "glFlush"))
    report = check(text, "--", "glut")
    assert (report["verdict"], report["frames"]) == ("clean", 3)


def test_no_finding_depends_on_asking_for_the_polygon_mode():
    """Some of AMD's core contexts refuse that question."""
    assert not [
        path
        for path in (ROOT / "solar/tools/check").rglob("*.py")
        if "GL_POLYGON_MODE" in path.read_text("utf-8")
    ]


@pytest.mark.parametrize("toolkit", ["qt", "pygame", "glut"])
def test_a_still_picture_in_another_toolkit_is_examined_and_is_no_hang(check, probe, toolkit):
    text = edited("toolkits.py")
    report = check(text, "--", toolkit)
    assert (report["verdict"], report["frames"]) == ("clean", 3)
    assert [draw["shown"] for draw in report["draws"]] == [160 * 120]
    assert "nothing" not in str(report["notes"])
    assert probe(text, "--pixel", "10,10", "--", toolkit)["rgb"] == [0, 255, 0]


def test_a_window_that_cannot_be_followed_is_incomplete_at_once(check):
    report = check(edited("toolkits.py"), "--", "qt_window")
    assert report["verdict"] == "incomplete" and "PySide6" in report["unexamined"][0]
    assert report["notes"] == []
