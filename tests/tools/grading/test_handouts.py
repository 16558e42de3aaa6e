"""Assignments, and the handouts that are cut from them."""

import ast
import re
from pathlib import Path

import numpy as np
import pytest

from solar.files.documents import shipped_names
from solar.files.errors import BadInput
from solar.tools.grading.assignments.assignment import ASSIGNMENTS, load_assignment
from solar.tools.grading.assignments.cutting import cut
from solar.tools.grading.assignments.tasks import functions
from solar.tools.grading.handouts.sheet import task_sheet
from solar.tools.mistakes.sources import path_of, source_of
from tests.helpers import HEADLESS, ROOT, assert_ran, assert_refused, pixels, python, solar
from tests.tools.grading.coursework import (
    FRAG,
    PLANTED,
    SOLUTION,
    TRANSFORMS,
    VERT,
    copy_handout,
    definition,
    write,
)


@pytest.mark.parametrize("name", shipped_names(ASSIGNMENTS))
def test_no_answer_is_left_anywhere_in_a_handout(tmp_path, name):
    assignment = load_assignment(name)
    copy_handout(assignment, tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if path.suffix == ".pyc" or "viewer" in path.parts]
    text = "\n".join(
        path.read_text(encoding="utf-8") for path in files if path.suffix not in (".jpg", ".png")
    )
    for task in assignment.tasks:
        if task.kind == "body":
            assert 'name = "Mars"' not in text and "phase = 180" not in text
            continue
        code = definition(task)
        body = code.partition("\n")[2].split('"""')[-1] if not task.is_glsl else code.partition("{")[2]
        own = [line for line in map(str.strip, body.splitlines()) if source_of(task.file).count(line) == 1]
        assert not [line for line in own if len(line) > 24 and line in text]
        if not task.is_glsl:
            (node,) = ast.parse(code).body
            assert (ast.get_docstring(node) or ast.unparse(node)).splitlines()[0] in text
    assert "CC BY 4.0" in text
    goal = pixels(tmp_path / "goal.png")
    if assignment.step:
        (figure,) = (ROOT / "docs/figures").glob(f"step-{path_of(assignment.step).name[:2]}.jpg")
        assert np.array_equal(goal, pixels(figure))
    else:
        assert goal[(70, 200, 0) if name == "raster" else (200, 400, 0)] > 200  # red, or the Sun


def test_a_handouts_tests_say_what_is_next_and_pass_once_solved_even_with_solar_installed(
    opengl, everything, tmp_path
):
    copy_handout(everything, tmp_path)
    pytest_there = ["-c", "import pytest, sys; sys.path.pop(0); sys.exit(pytest.main(['--maxfail=99']))"]
    first = python(*pytest_there, cwd=tmp_path)
    assert first.returncode == 1 and "Next: task 1 of 43, translate" in first.stdout
    assert len(first.stdout.splitlines()) < 6
    write(tmp_path, {TRANSFORMS: SOLUTION[TRANSFORMS]})
    assert re.search("(?s)Next: task 8 of 43, sphere.*18 passed", python(*pytest_there, cwd=tmp_path).stdout)
    write(tmp_path, SOLUTION)
    written = sum(path.read_text().count("def test_") for path in tmp_path.glob("tests/*.py"))
    assert int(re.search(r"(\d+) passed in", assert_ran(python(*pytest_there, cwd=tmp_path)))[1]) > written

    # With the TODOs renamed, the tests of every task run, and none passes on a stub.
    copy_handout(everything, stubs := tmp_path / "stubs")
    write(stubs, {file: (stubs / file).read_text().replace("TODO", "LATER") for file in SOLUTION})
    assert re.search(r"\n\d+ failed in", python(*pytest_there, cwd=stubs).stdout)


@pytest.mark.parametrize("name", ["transforms", "sphere", "scene-graph", "opengl", "raster"])
def test_a_handouts_window_shows_something_from_the_first_task_on(display, tmp_path, name):
    copy_handout(assignment := load_assignment(name), tmp_path)
    pictures = []
    for done in range(1, min(len(assignment.tasks), 4) + 1):
        texts = dict(SOLUTION)
        for number, task in list(enumerate(assignment.tasks, 1))[done:]:
            texts[task.file] = cut(texts[task.file], number, task)
        write(tmp_path, texts)
        words = "-m", "solar.watch", "solar/main.py", "-o", f"{done}.png", "--", "--time=3"
        assert "nothing wrong" in assert_ran(python(*words, cwd=tmp_path, env=display, path=""))
        pictures.append(pixels(tmp_path / f"{done}.png"))
    assert all(picture.any(axis=2).mean() > 0.002 for picture in pictures)


@pytest.mark.parametrize("name", ["lights", "shadows", "curves", "rays"])
def test_a_steps_handout_runs_untouched_and_its_solution_gets_full_marks(display, tmp_path, name):
    copy_handout(assignment := load_assignment(name), tmp_path)
    step = assignment.step
    sheet = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert f"`python {step}`" in sheet
    assert "Space pauses" not in sheet  # no step has that key
    python("-m", "solar.watch", step, "-o", "first.png", cwd=tmp_path, env=display, path="")
    assert pixels(tmp_path / "first.png").any(axis=2).mean() > 0.01
    assert "0 of 20" in assert_ran(solar("grade", tmp_path))
    write(tmp_path, {step: SOLUTION[step].replace("d / range;", "d / ragne;")})
    if name == "lights":
        assert "at or just before `float ratio = d / ragne;`" in assert_ran(solar("grade", tmp_path))
    write(tmp_path, {step: SOLUTION[step]})
    assert "20 of 20" in assert_ran(solar("grade", tmp_path))


def test_a_steps_tasks_are_marked_on_gradescope(gradescope):
    wrong = SOLUTION["shadow_map.py"].replace("in_map.z - bias", "in_map.z")
    results = gradescope("shadows", {"shadow_map.py": wrong})
    assert [test["score"] == test["max_score"] for test in results["tests"]] == [True, True, True, False]
    assert "shadow acne" in results["tests"][3]["output"]


def test_a_folder_that_is_not_empty_is_refused(tmp_path):
    write(tmp_path, {TRANSFORMS: "a week's work"})
    assert_refused(solar("handout", "all", tmp_path), "not an empty folder")
    assert (tmp_path / TRANSFORMS).read_text() == "a week's work"


@pytest.mark.parametrize(
    ("task", "says"),
    [
        ('function = "rotat"\npoints = 1', 'line 2: .*Did you mean "rotate"'),
        ('function = "rotate"\npoints = 0', "line 3: .*a number from"),
        ('function = "rotate"\nbody = "Mars"\npoints = 1', "a function, a body or an exercise"),
        ('body = "Earth"\npoints = 1', "no moons"),
        ('body = "Mars"\npoints = 1\n[[task]]\nbody = "Mars"\npoints = 1', "line 4: .*twice"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_place(tmp_path, task, says):
    with pytest.raises(BadInput, match=says):
        load_assignment(str(write(tmp_path, {"a.toml": f"[[task]]\n{task}"}) / "a.toml"))


@pytest.mark.parametrize(
    ("keys", "facts"),
    [
        (
            'mesh = "cube"\nscale = [1, 2.5, 1]\nposition = [0, 3, 0]\nemissive = true\nspin.tilt = 15',
            ["`cube`", "2.5", "offset", "emissive", "parent is Sun", "(0, 3, 0)", "spins not at all", "15°"],
        ),
        (  # its periapsis is 4 (1 - 0.5) from the Sun, along -z, and the inclination lifts that by 30°
            "orbit = { radius = 4, period = -9, eccentricity = 0.5, periapsis = 90, inclination = 30 }",
            ["9 seconds, clockwise", "eccentricity of 0.5", "at 90°", "of 30°", "(0, 1, -1.7321) from Sun"],
        ),
    ],
    ids=["still", "on an ellipse"],
)
def test_the_sheet_gives_each_fact_on_which_a_body_is_marked(tmp_path, keys, facts):
    scene = f'[[body]]\nname = "Sun"\nemissive = true\n[[body]]\nname = "Vulcan"\nparent = "Sun"\n{keys}'
    write(tmp_path, {"s.toml": scene, "a.toml": 'scene = "s.toml"\n[[task]]\nbody = "Vulcan"\npoints = 1'})
    sheet = task_sheet(load_assignment(str(tmp_path / "a.toml")))
    assert [fact for fact in facts if fact not in sheet] == []


def test_a_fork_whose_solution_fails_the_handouts_tests_is_told_what_to_update(opengl, fork, tmp_path):
    top = fork(FRAG, "dot(R, V)", "dot(N, normalize(L + V))")
    result = solar("handout", "phong", tmp_path / "out", cwd=top, path=top)
    assert_refused(result, "test_specular_term", "functions.toml")
    assert not (tmp_path / "out").exists()


@pytest.fixture(scope="module")
def solved(opengl, everything, tmp_path_factory):
    copy_handout(everything, folder := tmp_path_factory.mktemp("solved"))
    return folder


def what_its_tests_say(folder, name, file, right, wrong):
    assert right in SOLUTION[file]
    write(folder, SOLUTION | {file: SOLUTION[file].replace(right, wrong)})
    for each in SOLUTION:  # Python could miss an edit that keeps a file's size, within a second
        for compiled in folder.rglob(f"{Path(each).stem}.*.pyc"):
            compiled.unlink()
    no_plugins = HEADLESS | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = python("-m", "pytest", "-k", name, cwd=folder, env=no_plugins, path="")
    assert result.returncode == 1, f"{wrong} passes"
    return result.stdout


@pytest.mark.parametrize("name", PLANTED)
def test_a_handouts_tests_name_each_mistake_as_the_grader_does(solved, name):
    row = functions()[name]
    for mistake, (right, wrong) in PLANTED[name].items():
        assert f"{name}: {row.mistakes[mistake]}" in what_its_tests_say(solved, name, row.file, right, wrong)


def test_a_handouts_tests_say_which_colour_is_yours_and_what_the_checker_finds(solved):
    edit = "solar/buffers.py", "    gl.glEnableVertexAttribArray(location)\n", ""
    said = what_its_tests_say(solved, "create_vertex_array", *edit)
    assert "It should be (128, 0, 128)" in said and re.search("create_vertex_array: .*never enabled", said)
    said = what_its_tests_say(
        solved, "transform_normal", VERT, "normal_matrix * normal", "normal * normal_matrix"
    )
    assert "The middle pixel is (141, 141, 141). It should be (219, 219, 219)." in said


def test_no_wrong_function_and_no_hidden_input_is_in_a_handout(solved):
    text = "".join(
        path.read_text(encoding="utf-8") for path in solved.rglob("*.*") if path.suffix in (".py", ".json")
    )
    assert not re.search(r"\bMADE\b|made_blinn|120\.5", text)
