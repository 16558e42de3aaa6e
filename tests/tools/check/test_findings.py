"""`solar check` names mistakes at their lines, and leaves right programs alone."""

import tomllib

import numpy as np
import pytest

from docs.tools.course import STEPS
from tests.helpers import pixels
from tests.photographs import photograph
from tests.tools.check.editing import NAN_IN_FIRST_PASS, PROGRAMS, edited, line_of, with_draws, with_shader


def table(name):
    rows = tomllib.loads((PROGRAMS / f"{name}.toml").read_text(encoding="utf-8"))["case"]
    return pytest.mark.parametrize("row", rows, ids=[row["name"] for row in rows])


@table("planted")
def test_a_mistake_in_a_step_is_named_at_its_line_with_no_echo(check, row):
    text = edited(row["step"], *row["edits"])
    (finding,) = check(text)["findings"]
    assert (finding["stage"], finding["file"]) == (row["stage"], "mine.py"), finding
    assert row["says"] in f"{finding['message']} {finding['fix']}"
    assert row["at"] in text.splitlines()[finding["line"] - 1]


@table("blind")
def test_a_strangers_mistake_is_named_or_passed_over_and_never_misnamed(check, row):
    findings = check(edited(row["program"], *row["edits"]))["findings"]
    if "says" in row:
        (finding,) = findings
        assert row["says"] in f"{finding['message']} {finding['fix']}"
    else:
        assert findings == []


@table("unusual")
def test_a_right_but_unusual_program_has_no_finding(check, row):
    assert check(edited(row["program"], *row["edits"]))["verdict"] == "clean"


@pytest.mark.parametrize("step", STEPS)
def test_a_step_has_no_finding_and_draws_what_it_would_unwatched(check, tmp_path, step):
    stopped = "import glfw; glfw.get_time = lambda: 1.0\n"
    assert check(stopped + edited(step), "-o", "frame.png")["verdict"] == "clean"
    gaps = np.abs(pixels(tmp_path / "frame.png") - photograph(edited(step)))
    assert gaps.sum() <= 3  # a photograph's clock is a nanosecond ahead, which may round a level


def test_what_only_a_mac_would_refuse_is_a_note(check):
    old = ("    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)\n", "")
    older = ("glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)", "glfw.default_window_hints()")
    no_vao = ("int(gl.glGenVertexArrays(1))", "0; gl.glLineWidth(3)")
    report = check(edited(2, old, older, no_vao, ("colour = ", "gl_FragColor = "), ("out vec4 colour;", "")))
    assert report["findings"] == []
    assert all(word in str(report["notes"]) for word in ("VAO", "wider than 1", "gl_FragColor"))


def test_a_view_matrix_of_zeros_is_called_zero_and_not_transposed(check):
    (finding,) = check(edited("lit.py", ("    loc = ", "    view = glm.mat4(0)\n    loc = ")))["findings"]
    assert finding["message"] == "`view` is all zeros."


def test_matrices_that_are_all_transposed_are_named_together(check):
    text = edited("lit.py").replace("1, GL_FALSE, glm", "1, GL_TRUE, glm")
    (finding,) = check(text)["findings"]
    assert "`view` is transposed" in finding["message"] and "So is `projection`" in finding["message"]


def test_a_misspelt_sampler_is_a_note_if_it_is_set_to_the_0_that_it_already_is(check):
    report = check(edited("textured.py", ('"board"), 0', '"bored"), 0')))
    assert report["verdict"] == "clean" and 'Did you mean "board"' in str(report["notes"])
    (finding,) = check(edited("textured.py", ('"stripes"), 1', '"strips"), 1')))["findings"]
    assert 'Did you mean "stripes"' in finding["fix"]


def notes_of(report):
    assert report["verdict"] == "clean", report["findings"]
    return " ".join(report["notes"])


def test_a_uniform_that_is_never_set_and_only_moves_the_picture_is_a_note(check):
    declared = ("in vec2 position;", "in vec2 position; uniform float shift;")
    text = edited(2, declared, ("vec4(position,", "vec4(position + shift,"))
    assert "Nothing sets `shift`" in notes_of(check(text))


def test_pygame_without_opengl_is_told_of_its_own_flag(check):
    """On Linux, SDL may have a context of its own, in which the program then draws by luck."""
    text = edited("toolkits.py", (", pygame.OPENGL | pygame.DOUBLEBUF", ""))
    (finding,) = check(text, "--", "pygame", SDL_FRAMEBUFFER_ACCELERATION="0")["findings"]
    assert "pygame.OPENGL" in finding["fix"]


def test_a_sky_whose_front_faces_are_culled_is_told_of_that_call_and_not_to_move_the_eye(check):
    inside = ("glm.vec3(2, 1.6, 2.4)", "glm.vec3(0.1, 0.1, 0.2)")
    inward = ("v = glm.cross(n, u)", "v = glm.cross(u, n)")
    wrong = ("glEnable(GL_CULL_FACE)", "glEnable(GL_CULL_FACE); glCullFace(GL_FRONT)")
    lit = ("0.3, 1.0, 0.6", "-0.3, -1.0, -0.6")
    (finding,) = check(edited("lit.py", inside, inward, lit, wrong))["findings"]
    assert finding["fix"] == "glCullFace(GL_FRONT) is in force. With GL_BACK, they are drawn."
    assert check(edited("lit.py", inside, inward, lit))["verdict"] == "clean"


def test_a_point_size_that_is_ignored_is_named(check):
    points = ("GL_TRIANGLES, 0, 36", "GL_POINTS, 0, 36")
    sized = ("    normal = mat3", "    gl_PointSize = 12.0;\n    normal = mat3")
    (finding,) = check(edited("lit.py", points, sized))["findings"]
    assert finding["fix"] == "Call glEnable(GL_PROGRAM_POINT_SIZE)."
    mended = ("glEnable(GL_CULL_FACE)", "glEnable(GL_PROGRAM_POINT_SIZE)")
    assert check(edited("lit.py", points, sized, mended))["verdict"] == "clean"


def test_a_nan_in_the_window_is_a_finding_at_the_line_that_made_it(check):
    text = with_shader("void main() {\nfloat root = sqrt(uv.x - 0.25);\ncolour = vec4(root, uv.y, 1, 1); }")
    (finding,) = check(text)["findings"]
    assert finding["line"] == line_of(text, "float root")
    assert finding["message"].startswith("5,000 pixels of the window are NaN.")  # 50 columns of 100
    assert "solar probe mine.py --pixel" in finding["fix"]


def test_a_nan_that_does_not_reach_the_window_is_no_finding(check):
    code = "float root = sqrt(uv.x - 0.25);\ncolour = vec4(uv.x > 0.3 ? root : 0.0, uv.y, 1, 1);"
    assert check(with_shader(f"void main() {{\n{code} }}"))["verdict"] == "clean"


def test_a_nan_is_traced_to_the_pass_that_made_it(check):
    text = edited("passes.py", *NAN_IN_FIRST_PASS)
    (finding,) = check(text)["findings"]
    assert finding["line"] == line_of(text, "sqrt(")


def test_a_normal_far_from_length_1_is_a_note(check):
    long = ("mat3(model) * aNormal", "3.0 * aNormal")
    text = edited("lit.py", long, ("normalize(normal)", "normal"))
    note = f"mine.py:{line_of(text, 'float diffuse')}: in some pixels: The normal `normal` has length 3"
    assert note in notes_of(check(text))
    assert notes_of(check(edited("lit.py", long))) == ""


def test_an_output_that_goes_nowhere_is_a_note(check):
    second = (
        "out vec4 o;\nvoid main() { o = vec4(paint",
        "layout(location = 0) out vec4 o; layout(location = 1) out vec4 glow;\n"
        "void main() { glow = vec4(h); o = vec4(paint",
    )
    assert "`glow` is output 1, which goes nowhere" in notes_of(check(edited("passes.py", second)))


def test_ground_that_is_nearly_all_culled_is_a_note(check):
    """One large triangle runs clockwise, and one small one does not."""
    corners = ("[0, 0, 1, 0, 0, 1, 1, 1]", "[0, 0, 0, 1, 1, 0, 0.8, 0.8, 1, 0.8, 0.8, 1]")
    triangles = ("GL_TRIANGLE_STRIP, 0, 4", "GL_TRIANGLES, 0, 6")
    text = with_draws("glEnable(GL_CULL_FACE); draw()", edits=[corners, triangles])
    assert "culling takes away 96% of its pixels" in notes_of(check(text))  # 0.5 of 0.52


def test_draws_that_show_nothing_share_one_note_that_is_true_of_each(check):
    moved = ("2.0 * corner - 1.0, z, 1.0", "corner + vec2(z, 0), 0, 2.0")
    report = check(with_draws("for z in -9, 9, 0: draw(z)", edits=[moved]))
    (note,) = [note for note in report["notes"] if "nothing" in note]
    assert note.endswith("off to the left (draw 1). Everything is off to the right (draw 2).")


def test_a_compilers_error_is_told_at_its_line_with_no_log(run):
    errors = "".join(f"float bad{number} = missing{number};\n" for number in range(20))
    text = with_shader(f"void main() {{\n{errors}colour = tint; }}")
    result = run(text)
    assert f"mine.py:{line_of(text, 'missing0')}: set-up" in result.stdout.splitlines()[0]
    assert "missing19" not in result.stdout + result.stderr
