"""`solar check` and `solar trace`, on real programs in real windows."""

import json
import tomllib

import numpy as np
import pytest

from docs.tools import course
from docs.tools.course import STEPS
from tests.helpers import FULL_DISK, HEADLESS, ROOT, assert_ran, assert_refused, pixels, python, solar

PROGRAMS = ROOT / "tests/tools/check/programs"

FROM_CHECKOUT = f"import sys; sys.path[0] = {str(ROOT)!r}"  # and not the handout's own package


def table(name):
    rows = tomllib.loads((PROGRAMS / f"{name}.toml").read_text(encoding="utf-8"))["slip"]
    return pytest.mark.parametrize("row", rows, ids=[row["name"] for row in rows])


def edited(source, *edits):
    text = (STEPS[source] if source in STEPS else PROGRAMS / source).read_text(encoding="utf-8")
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


@pytest.fixture
def run(display, tmp_path):
    def run(text, *words, command="check"):
        (tmp_path / "mine.py").write_text(text, encoding="utf-8")
        return solar(command, "mine.py", *words, cwd=tmp_path, env=display)

    return run


@pytest.fixture
def check(run):
    def check(text, *words):
        result = run(text, "--json", *words)
        report = json.loads(result.stdout)
        assert result.returncode == bool(report["findings"])
        assert "could not examine" not in str(report["notes"])
        return report

    return check


@table("planted")
def test_a_slip_in_a_step_is_named_at_its_line_with_no_echo(check, row):
    text = edited(row["step"], *row["edits"])
    (finding,) = check(text)["findings"]
    assert (finding["stage"], finding["file"]) == (row["stage"], "mine.py"), finding
    assert row["says"] in f"{finding['message']} {finding['fix']}"
    assert row["at"] in text.splitlines()[finding["line"] - 1]


@table("blind")
def test_a_strangers_slip_is_named_or_passed_over_and_never_misnamed(check, row):
    findings = check(edited(row["program"], *row["edits"]))["findings"]
    assert [row["says"] in f"{each['message']} {each['fix']}" for each in findings] == [True] * (
        "says" in row
    )


@table("unusual")
def test_a_right_but_unusual_program_has_no_finding(check, row):
    assert check(edited(row["program"], *row["edits"]))["findings"] == []


@pytest.mark.parametrize("step", STEPS)
def test_a_step_has_no_finding_and_draws_what_it_would_unwatched(check, display, tmp_path, step):
    stopped = "import glfw; glfw.get_time = lambda: 1.0\n"
    assert check(stopped + edited(step), "-o", "frame.png")["findings"] == []
    assert np.array_equal(pixels(tmp_path / "frame.png"), course.photograph(edited(step), 1, "", display))


def test_the_funnel_of_a_triangle_half_covered_by_a_second(check):
    """The triangle is 480 by 390 pixels. The second draw is the same, in grey, with the left half cut off."""
    again = "gl.glEnable(gl.GL_SCISSOR_TEST); gl.glScissor(480, 0, 480, 600); gl.glEnable(gl.GL_BLEND)"
    again += "; gl.glBlendFunc(gl.GL_ZERO, gl.GL_ZERO); gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)"
    again += "; gl.glDisable(gl.GL_SCISSOR_TEST); gl.glDisable(gl.GL_BLEND)"
    draws = check(edited(2, ("        glfw.swap_b", f"        {again}\n        glfw.swap_b")))["draws"]
    stages = "vertices", "inside", "facing", "fragments", "changed", "shown"
    assert [[draw[stage] for stage in stages] for draw in draws] == [
        [3, 3, 1, 93600, 93600, 46800],
        [3, 3, 1, 46800, 46800, 46800],
    ]


def test_the_report_in_the_readme_is_real(run):
    culling = "gl.glUseProgram(program)", "gl.glUseProgram(program); gl.glEnable(gl.GL_CULL_FACE)"
    result = run(edited(2, culling, ("(-0.5, -0.6), (0.5, -0.6)", "(0.5, -0.6), (-0.5, -0.6)")))
    assert f"```text\n{result.stdout}```" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_what_only_a_mac_would_refuse_is_a_note(check):
    old = ("    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)\n", "")
    older = ("glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)", "glfw.default_window_hints()")
    no_vao = ("int(gl.glGenVertexArrays(1))", "0; gl.glLineWidth(3)")
    report = check(edited(2, old, older, no_vao, ("colour = ", "gl_FragColor = "), ("out vec4 colour;", "")))
    assert report["findings"] == []
    assert all(word in str(report["notes"]) for word in ("VAO", "wider than 1", "gl_FragColor"))


@pytest.mark.parametrize(
    ("ending", "says"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(3)", "exits with 3"),
        ("import ctypes; ctypes.string_at(0)", "kills the interpreter"),
        ("while True: pass", "hangs"),
    ],
)
def test_a_program_that_ends_badly_gets_a_plain_report(check, ending, says):
    text = edited(2, ("glfw.swap_buffers(window)", ending))
    (finding,) = check(text)["findings"]
    assert says in finding["message"] and ending in text.splitlines()[finding["line"] - 1]


def test_a_crash_keeps_its_traceback_and_the_findings_so_far(run):
    result = run(edited(2, (", dtype=np.float32", ""), ("glfw.swap_buffers(window)", "1 / 0")))
    assert result.returncode == 1 and "float64" in result.stdout
    assert "ZeroDivisionError" in result.stderr and "watch" not in result.stderr


def test_the_program_gets_its_arguments_and_its_modules_and_what_it_prints_stays_out_of_the_json(
    run, tmp_path
):
    (tmp_path / "trace.py").write_text(edited(2, (", dtype=np.float32", "")))
    result = run("import sys, trace\nprint(sys.argv)\ntrace.main()", "--json", "--", "--json", "a b")
    assert "['mine.py', '--json', 'a b']" in result.stderr
    assert json.loads(result.stdout)["findings"][0]["file"] == "trace.py"


def test_the_frame_is_not_saved_over_the_programs_own_texture(run, tmp_path):
    (tmp_path / "map.png").write_text("mine")
    result = run("open('map.png').read()\n" + edited(2), "-o", "map.png")
    assert result.returncode == 2 and "did not write" in result.stderr
    assert (tmp_path / "map.png").read_text() == "mine"


def test_the_frame_is_not_saved_where_it_would_stand_in_for_a_shipped_map(run, tmp_path):
    result = run(edited(15), "-o", "ship.png")
    assert result.returncode == 2 and "did not write" in result.stderr
    assert not (tmp_path / "ship.png").exists()


def test_on_a_full_disk_the_old_frame_stays_and_the_status_says_so(display, tmp_path):
    (tmp_path / "frame.png").write_text("old")
    full = "import solar.tools.check.command as c; real = c.watch\n"
    full += f"def watch(*given):\n    report = real(*given)\n    {FULL_DISK}\n    return report\n"
    full += "c.watch = watch"
    result = solar("check", STEPS[3], "-o", "frame.png", before=full, cwd=tmp_path, env=display)
    assert result.returncode == 1 and "could not be written" in result.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("frame.png", "old")]


def test_bad_input_and_no_display_are_explained(opengl, tmp_path):
    assert_refused(solar("check", tmp_path / "absent.py"), "there is no file")
    assert_refused(solar("check", STEPS[2], "-o", STEPS[2]), "must be a .png file")
    result = solar("check", STEPS[2], env=HEADLESS)
    assert result.returncode == 1 and "xvfb-run" in result.stderr


def test_a_trace_ends_with_the_call_that_fails(run):
    result = run(edited(2, ("gl.glUseProgram(program)", "gl.glUseProgram(99)")), command="trace")
    calls = [line for line in result.stdout.splitlines() if " gl" in line and line.startswith("mine.py")]
    assert result.returncode == 1 and "glCreateProgram() -> 1" in calls[0]
    assert calls[-1].split(None, 1) == ["mine.py:65", "glUseProgram(99) fails: GLError"]


def test_in_a_handout_it_checks_the_students_code_with_nothing_else_installed(display, tmp_path):
    assert_ran(solar("handout", "phong", tmp_path))
    code = (tmp_path / "solar/buffers.py").read_text()
    (tmp_path / "solar/buffers.py").write_text(code.replace("rows, dtype=np.float32", "rows, dtype=float"))
    assert "`python -m solar.watch solar/main.py`" in (tmp_path / "README.md").read_text(encoding="utf-8")
    here = python("-m", "solar.watch", "solar/main.py", cwd=tmp_path, env=display, path="")
    installed = solar("check", "solar/main.py", cwd=tmp_path, env=display, before=FROM_CHECKOUT)
    for result in here, installed:
        assert "solar/buffers.py:" in result.stdout and "float64" in result.stdout
