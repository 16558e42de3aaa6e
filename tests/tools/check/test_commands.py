"""`solar check` and `solar trace` as commands: programs that end badly, outputs, and handouts."""

import json
import re

import pytest

from docs.tools.course import STEPS, light_left_in_world_space
from solar.files.errors import shader_advice
from solar.shaders import ShaderError
from solar.tools.check.job import STACKS
from solar.tools.check.process import Result, explain_the_end
from solar.tools.check.source.logs import first_error
from solar.tools.grading.assignments.assignment import load_assignment
from tests.helpers import FULL_DISK, HEADLESS, ROOT, assert_ran, assert_refused, python, solar
from tests.tools.check.editing import edited, line_of
from tests.tools.grading.coursework import copy_handout

FROM_CHECKOUT = f"import sys; sys.path[0] = {str(ROOT)!r}"  # and not the handout's own package
SMALLER = "2.0 * corner - 1.0", "corner"  # quad.py's quad, so that its window is not blank


def test_the_report_in_the_readme_is_real(run):
    culling = "gl.glUseProgram(program)", "gl.glUseProgram(program); gl.glEnable(gl.GL_CULL_FACE)"
    result = run(edited(2, culling, ("(-0.5, -0.6), (0.5, -0.6)", "(0.5, -0.6), (-0.5, -0.6)")))
    assert f"```text\n{result.stdout}```" in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/wrong-picture.md", "docs/notes/17-black-window.md"])
def test_the_probes_listings_in_the_docs_are_real(run, page):
    """Drivers may round a last figure differently."""
    number = r"-?\d+\.\d+"

    def parsed(text):
        lines = [" ".join(line.split()) for line in text.splitlines()]
        return {re.sub(number, "#", line): list(map(float, re.findall(number, line))) for line in lines}

    real = parsed(assert_ran(run(light_left_in_world_space(), "--pixel", "810,272", command="probe")))
    blocks = re.findall(r"(?ms)^```text\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))
    (listing,) = [block for block in blocks if "| facing = " in block]
    for line, numbers in parsed(listing).items():
        assert real[line] == pytest.approx(numbers, rel=0.01)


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
    copy_handout(load_assignment("phong"), tmp_path)
    code = (tmp_path / "solar/buffers.py").read_text()
    (tmp_path / "solar/buffers.py").write_text(code.replace("rows, dtype=np.float32", "rows, dtype=float"))
    assert "`python -m solar.watch solar/main.py`" in (tmp_path / "README.md").read_text(encoding="utf-8")
    here = python("-m", "solar.watch", "solar/main.py", cwd=tmp_path, env=display, path="")
    installed = solar("check", "solar/main.py", cwd=tmp_path, env=display, before=FROM_CHECKOUT)
    for result in here, installed:
        assert "solar/buffers.py:" in result.stdout and "float64" in result.stdout
    (tmp_path / "solar/buffers.py").write_text(code)
    words = "probe", "solar/main.py", "--pixel", "640,360"
    probed = python("-m", "solar.watch", *words, cwd=tmp_path, env=display, path="")
    assert "Fragment shader, in glsl/phong.frag" in assert_ran(probed)


@pytest.mark.parametrize(
    "log",
    [
        "0:2(5): error: no such thing",
        "0(2) : error: no such thing",
        "Fragment shader failed to compile with the following errors:\nERROR: 0:2: error: no such thing",
        "WARNING: 0:1: an extension\nERROR: 0:2: error: no such thing",
    ],
)
def test_each_drivers_log_is_read_alike_by_the_checker_and_by_solar(log, tmp_path):
    assert first_error(log) == ("error: no such thing", 2)
    error = ShaderError("the shader does not compile", log.encode(), "first\nsecond")
    assert shader_advice(error, tmp_path).endswith("line 2: error: no such thing\n    second")


def test_a_hang_is_not_a_crash_though_windows_has_logged_a_fault_that_was_handled(tmp_path):
    program = tmp_path / "mine.py"
    fault = f'Windows fatal exception: code 0x8001010d\n  File "{program}", line 3 in f\n'
    hang = f'Timeout (0:00:10)!\n  File "{program}", line 9 in f'
    (tmp_path / STACKS).write_text(fault + hang)
    result = Result()
    explain_the_end(result, program, tmp_path, 1)
    (finding,) = result.report["findings"]
    assert "hangs" in finding["message"] and finding["line"] == 9


def test_a_trace_gives_the_length_of_long_data(run):
    text = edited("quad.py", ('1, 1], "f")', '1, 1], "f").tobytes()'))
    assert "glBufferData(GL_ARRAY_BUFFER, <bytes of 32>, " in assert_ran(run(text, command="trace"))


def test_data_behind_a_pointer_is_not_taken_for_the_pointers_own_bytes(check):
    corners = 'np.array([0, 0, 1, 0, 0, 1, 1, 1], "f")'
    pointer = corners, f"32, ctypes.c_void_p((corners := {corners}).ctypes.data)"
    assert check("import ctypes\n" + edited("quad.py", SMALLER, pointer))["verdict"] == "clean"


def test_with_depth_clamped_a_triangle_beyond_the_far_plane_is_inside(check):
    report = check(edited("quad.py", SMALLER, ("    draw()", "    glEnable(GL_DEPTH_CLAMP); draw(3)")))
    assert (report["verdict"], report["draws"][0]["inside"]) == ("clean", 2)


def test_an_attribute_that_is_given_one_value_needs_no_buffer(check):
    attribute = "uniform float z;", "layout(location = 1) in float z;"
    value = 'glUniform1f(glGetUniformLocation(program, "z"), z)', "glVertexAttrib1f(1, z)"
    assert check(edited("quad.py", SMALLER, attribute, value))["verdict"] == "clean"


def test_a_library_that_is_installed_in_the_programs_folder_is_not_the_programs_own(probe, tmp_path):
    (packages := tmp_path / "venv/site-packages").mkdir(parents=True)
    (packages / "engine.py").write_text("from OpenGL.GL import *\ndef quad(*given): glDrawArrays(*given)")
    text = "import sys; sys.path.append('venv/site-packages'); import engine\n"
    text += edited("quad.py", ("glDrawArrays", "engine.quad"))
    event = probe(text, "--pixel", "0,0")["history"][-1]
    assert (event["file"], event["line"]) == ("mine.py", line_of(text, "engine.quad"))
    assert event["made_in"] == "site-packages/engine.py:2"


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (("glfw.poll_events()", "raise SystemExit('no map')"), "no map"),
        (("glfw.poll_events()", "glfw.wait_events(); raise SystemExit"), "ended after 1 frames"),
    ],
    ids=["a message", "a wait"],
)
def test_a_recording_that_cannot_go_on_says_why(opengl, tmp_path, edit, says):
    (tmp_path / "mine.py").write_text(edited("quad.py", edit), encoding="utf-8")
    result = solar("render", "mine.py", "-o", "a.gif", cwd=tmp_path)
    assert result.returncode == 1 and says in result.stderr
