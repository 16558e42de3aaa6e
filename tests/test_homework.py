"""Handouts, and the grader on right answers, wrong ones and awkward submissions."""

import ast
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from solar.explain.mistakes import gallery
from solar.files.documents import shipped_names
from solar.files.errors import BadInput
from solar.files.shader_text import replace_function
from solar.homework import runner
from solar.homework.assignments import ASSIGNMENTS, SCENE_FILE, functions, load_assignment
from solar.homework.cutting import definition
from solar.homework.grader import Grader
from solar.homework.handout import write_handout
from solar.homework.submissions import Unreadable, read_submission
from solar.project.sources import source_of
from tests.helpers import HEADLESS, ROOT, assert_ran, assert_refused, pixels, python, solar

SOLUTION = {
    file: (ROOT / file).read_text(encoding="utf-8")
    for file in {SCENE_FILE} | {f.file for f in functions().values()}
}
TRANSFORMS, SPHERE, GRAPH, FRAG, VERT = (
    "solar/transforms.py",
    "solar/sphere.py",
    "solar/graph.py",
    "glsl/phong.frag",
    "glsl/phong.vert",
)


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def zipped(path, texts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
    return path


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """An assignment with every function that can be set, and Mars."""
    path = tmp_path_factory.mktemp("set") / "everything.toml"
    tasks = [f'function = "{name}"' for name in functions()] + ['body = "Mars"']
    path.write_text("".join(f"[[task]]\n{task}\npoints = 1\n" for task in tasks))
    return load_assignment(str(path))


@pytest.fixture(scope="module")
def grade(opengl, everything):
    """Each handed-in task's share and feedback."""
    grader = Grader(everything)
    return lambda texts: {
        r.task.name: (r.score, "\n".join(r.verdict.lines))
        for r in grader.grade(texts)
        if r.task.file in texts
    }


def lost(marks):
    return {name for name, (share, _) in marks.items() if share < 1}


# Handouts


@pytest.mark.parametrize("name", shipped_names(ASSIGNMENTS))
def test_no_answer_is_left_anywhere_in_a_handout(tmp_path, name):
    assignment = load_assignment(name)
    write_handout(assignment, tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if path.suffix == ".pyc" or "classroom" in path.parts]
    text = "\n".join(
        path.read_text(encoding="utf-8") for path in files if path.suffix not in (".jpg", ".png")
    )
    for task in assignment.tasks:
        if task.is_body:
            assert 'name = "Mars"' not in text and "phase = 180" not in text
            continue
        code = definition(source_of(task.file), task)
        body = code.split('"""')[-1] if not task.is_shader else code.partition("{")[2]
        assert not [line for line in map(str.strip, body.splitlines()) if len(line) > 24 and line in text]
        if not task.is_shader:
            assert ast.get_docstring(ast.parse(code).body[0]).splitlines()[0] in text
    assert "CC BY 4.0" in text
    assert pixels(tmp_path / "goal.png")[200, 400, 0] > 200  # the Sun


def test_a_handouts_tests_all_fail_until_it_is_solved_even_with_solar_installed(opengl, everything, tmp_path):
    write_handout(everything, tmp_path)
    pytest_there = ["-c", "import pytest, sys; sys.path.pop(0); sys.exit(pytest.main(['-q']))"]
    assert re.search(r"\n\d+ failed in", python(*pytest_there, cwd=tmp_path).stdout)
    assert "Next: task 1 of 18, translate" in python("solar/main.py", cwd=tmp_path).stdout
    write(tmp_path, {TRANSFORMS: SOLUTION[TRANSFORMS]})
    assert "Next: task 8 of 18, sphere" in python("solar/main.py", cwd=tmp_path).stdout
    write(tmp_path, SOLUTION)
    assert re.search(r"\n\d+ passed in", assert_ran(python(*pytest_there, cwd=tmp_path)))


def test_an_unfinished_handout_says_so_in_a_real_window(display, tmp_path):
    write_handout(load_assignment("sphere"), tmp_path)
    assert_refused(python("solar/main.py", cwd=tmp_path, env=display), "Nothing can be drawn until", status=1)


def test_a_folder_that_is_not_empty_is_refused(tmp_path):
    write(tmp_path, {TRANSFORMS: "a week's work"})
    assert_refused(solar("handout", "all", tmp_path), "not an empty folder")
    assert (tmp_path / TRANSFORMS).read_text() == "a week's work"


@pytest.mark.parametrize(
    ("task", "says"),
    [
        ('function = "rotat"\npoints = 1', 'line 2: .*Did you mean "rotate"'),
        ('function = "rotate"\npoints = 0', "line 3: .*a number from"),
        ('function = "rotate"\nbody = "Mars"\npoints = 1', "either a function or a body"),
        ('body = "Earth"\npoints = 1', "no moons"),
        ('body = "Mars"\npoints = 1\n[[task]]\nbody = "Mars"\npoints = 1', "line 4: .*twice"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_place(tmp_path, task, says):
    with pytest.raises(BadInput, match=says):
        load_assignment(str(write(tmp_path, {"a.toml": f"[[task]]\n{task}"}) / "a.toml"))


# Right answers


def test_the_solution_gets_everything_and_the_untouched_handout_nothing(grade, everything, tmp_path):
    assert lost(grade(SOLUTION)) == set()
    write_handout(everything, tmp_path)
    marks = grade(read_submission(tmp_path).texts)
    assert len(marks) == 18
    assert all(share == 0 and "Not attempted" in says for share, says in marks.values())


def test_work_done_in_a_format_1_handout_is_graded_as_it_was(grade):
    texts = read_submission(ROOT / "tests/stored/format-1/work.zip").texts
    marks = grade(texts)
    assert len(marks) == 18 and lost(marks) == set()
    texts["solar/bodies.py"] = texts["solar/bodies.py"].replace("math.cos(angle) - e", "math.cos(angle)")
    assert lost(grade(texts)) == {"orbit_offset"}


OTHER_SPHERE = """
from solar.helpers import direction
def sphere(n):
    rows = n // 2 + 1
    grid = [(i / n, 1 - j / rows) for i in range(n + 1) for j in range(rows + 1)]
    points = np.array([direction(u, v) for u, v in grid], dtype=np.float32)
    flat = []
    for a in (i * (rows + 1) + j for i in range(n) for j in range(rows)):
        flat += [a, a + 1, a + rows + 2, a, a + rows + 2, a + rows + 1]
    return Mesh(points, points, np.float32(grid), np.uint32(flat))
"""
HELPERS = """
from math import cos, pi, sin
def direction(u, v):
    return -sin(pi * v) * cos(2 * pi * u), -cos(pi * v), sin(pi * v) * sin(2 * pi * u)
"""
OTHER_TRANSFORMS = """
def product(*matrices):
    return np.linalg.multi_dot(matrices)
def rotate(angle, axis):
    k = np.array(axis, np.float32)
    print("debugging", k)
    if not k.any():
        raise ValueError
    K = np.cross(np.eye(3), k / np.linalg.norm(k))
    m = np.eye(4, dtype=np.float32)
    m[:3, :3] += np.sin(angle) * K + (1 - np.cos(angle)) * K @ K
    return m
"""
OTHER_GRAPH = """
from .transforms import product
def parent_from_node(n):
    return product(translate(n.translation), n.rotation, scale(n.scale))
def walk(top, above, view):
    found, stack = [], [(top, above)]
    while stack:
        n, m = stack.pop()
        m = m @ parent_from_node(n)
        stack += [(child, m) for child in n.children]
        found += [Placement(n.body, m, view @ m, normal_matrix(view @ m))] if n.body else []
    return found
"""
OTHER_SPECULAR = """
float positive(float x) { return clamp(x, 0.0, 1.0); }
vec3 specular_term(vec3 s, vec3 n, vec3 l, vec3 v) {
    return step(0.0, dot(l, n)) * pow(positive(dot(v, 2.0 * dot(n, l) * n - l)), material.shininess)
        * light.specular * s * material.specular;
}"""


def test_other_right_answers_get_full_marks(grade):
    texts = {
        TRANSFORMS: SOLUTION[TRANSFORMS] + OTHER_TRANSFORMS,
        SPHERE: SOLUTION[SPHERE] + OTHER_SPHERE,
        "solar/helpers.py": HELPERS,
        GRAPH: SOLUTION[GRAPH] + OTHER_GRAPH,
        FRAG: replace_function(SOLUTION[FRAG], "specular_term", OTHER_SPECULAR),
        VERT: SOLUTION[VERT].replace(
            "normal_matrix * normal", "normalize(normal * inverse(mat3(view_from_model)))"
        ),
        SCENE_FILE: SOLUTION[SCENE_FILE].replace("period = 36, phase = 180", "period = 36.0, node = -180"),
    }
    assert {name: says for name, (share, says) in grade(texts).items() if share < 1} == {}


# Wrong answers


def test_constants_get_nothing(grade):
    right_once = {
        "translate": "translate((4, -5, 6))",
        "sphere": "sphere(8)",
        "walk": "[]",
        "eccentric_anomaly": "1.0",
    }
    texts = dict(SOLUTION)
    del texts[SCENE_FILE]
    for name, row in functions().items():
        if row.file.endswith(".py"):
            texts[row.file] += (
                f"\ndef {name}(*_, fixed={right_once.get(name, 'np.identity(4)')}):\n    return fixed\n"
            )
        else:
            texts[row.file] = re.sub(rf"(vec3 {name}\(.*\{{)", r"\1 return vec3(0.0);", texts[row.file])
    texts["solar/bodies.py"] = texts["solar/bodies.py"].replace("import math", "import math, numpy as np")
    assert {share for share, _ in grade(texts).values()} == {0}


# Each row of the gallery that a task covers: the task, and what its feedback must say.
NAMED = {
    "normal-matrix": ("transform_normal", "normals multiplied by the model-view matrix"),
    "unnormalised": ("specular_term", "not normalised"),
    "night-highlight": ("specular_term", "highlight on the night side"),
    "inherited-spin": ("orbit_node", "inheriting Earth's spin"),
    "inherited-scale": ("orbit_node", "inheriting Earth's scale"),
    "wrong-order": ("walk", "wrong order"),
    "degrees": ("orbit_node", "degrees"),
    "camera-pose": ("look_at", "pose instead of its inverse"),
    "aspect": ("perspective", "aspect ratio ignored"),
    "inside-out": ("sphere", "wound inward"),
    "upside-down": ("sphere", "upside down"),
    "shared-seam": ("sphere", "shared seam"),
}


def test_that_table_has_every_row_of_the_gallery_that_falls_within_a_task(everything):
    answers = [definition(source_of(task.file), task) for task in everything.tasks if not task.is_body]
    assert {name for name, row in gallery().items() if any(row.right in code for code in answers)} <= set(
        NAMED
    )


@pytest.mark.parametrize("name", NAMED)
def test_a_planted_mistake_from_the_gallery_is_caught_and_named(grade, name):
    (task, words), marks = NAMED[name], grade(gallery()[name].edit.applied())
    assert 0 < marks[task][0] < 1 and words in marks[task][1]
    assert lost(marks) == {task} or name == "unnormalised"  # that one is in main(), under both terms


@pytest.mark.parametrize("name", [name for name, row in functions().items() if row.slips])
def test_each_of_the_graders_own_slips_is_named_and_costs_only_its_task(grade, name):
    row = functions()[name]
    for slip in row.slips:
        marks = grade({row.file: SOLUTION[row.file].replace(slip.right, slip.wrong)})
        assert lost(marks) == {name}
        assert (
            marks[name][1].startswith(slip.says)
            and "expected" in marks[name][1]
            and "actual" in marks[name][1]
        )


@pytest.mark.parametrize(
    ("name", "change", "says"),
    [
        ("perspective", "m + np.diag([0, 0, 0, 1])", "[row, column] from 0: [3, 3]."),
        ("look_at", "np.diag([1, 1, -1, 1]) @ m", "[2, 0], [2, 1], [2, 2], [2, 3]."),
        ("normal_matrix", "np.pad(m, (0, 1))", "should be 3x3"),
        ("orthographic", "m.astype(int)", "Fractions are cut off"),
    ],
)
def test_a_near_miss_is_pointed_out_and_earns_something(grade, name, change, says):
    wrapper = f"\ndef {name}(*given, right={name}):\n    m = right(*given)\n    return {change}\n"
    share, feedback = grade({TRANSFORMS: SOLUTION[TRANSFORMS] + wrapper})[name]
    assert share == 0.4 and says in feedback


def test_a_transpose_is_named_with_its_numbers(grade):
    text = SOLUTION[TRANSFORMS] + "\nright = translate\ndef translate(offset):\n    return right(offset).T\n"
    marks = grade({TRANSFORMS: text})
    assert lost(marks) == {"translate"}  # though look_at calls it
    assert re.search(
        r"(?s)This is the transpose.*translate\(\(4, -5, 6\)\).*expected.*actual", marks["translate"][1]
    )


@pytest.mark.parametrize(
    ("old", "new", "share", "says"),
    [
        ("period = 24", "period = 54", 0.83, "Wrong spin"),
        (", phase = 180", "", 0.83, "(-6.0, 0.0, 0.0), actual (6.0, 0.0, 0.0)"),
        ("period = 36, phase", "period = -36, phase", 0.83, "Wrong orbit"),
        ("radius = 0.35", "radius = 0.35\nemissive = true", 0.83, "emissive"),
        ('"Mars"', '"mars"', 0, 'Rename "mars"'),
        ("radius = 0.35", "raduis = 0.35", 0, "classic.toml, line"),
    ],
)
def test_mars_gets_partial_credit(grade, old, new, share, says):
    score, feedback = grade({SCENE_FILE: SOLUTION[SCENE_FILE].replace(old, new)})["Mars"]
    assert score == share and says in feedback


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("while True: pass", "endless loop"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("import os; os._exit(0)", "ended the process"),
        ("import os; os.abort()", "ended the process"),
        ("while True: print('x' * 999)", "printed over"),
        ("return input()", "EOFError"),
        ("return rotate(angle, axis)", "RecursionError"),
        ("return 'a matrix'", "could not convert"),
        ("return np.full((4, 4), np.nan)", "nan"),
        ("pass", "returned None"),
        *[("return bytearray(2**32)", "MemoryError")] * (sys.platform == "linux"),
    ],
)
def test_runaway_code_costs_only_its_own_task(grade, monkeypatch, body, says):
    monkeypatch.setattr(runner, "PYTHON_SECONDS", 3)
    marks = grade({TRANSFORMS: f"{SOLUTION[TRANSFORMS]}\ndef rotate(angle, axis):\n    {body}\n"})
    assert lost(marks) == {"rotate"} and marks["rotate"][0] == 0 and says in marks["rotate"][1]


def test_a_syntax_error_costs_its_file_or_its_shader_function(grade):
    broken = {
        SPHERE: SOLUTION[SPHERE] + "\ndef (",
        FRAG: SOLUTION[FRAG].replace("reflect(-L, N);", "reflect(-L, M);"),
    }
    marks = grade(SOLUTION | broken)
    assert lost(marks) == {"sphere", "specular_term"}
    assert "SyntaxError" in marks["sphere"][1] and "phong.frag, line 47" in marks["specular_term"][1]


@pytest.mark.skipif(sys.platform != "linux", reason="this is about Linux")
def test_a_machine_with_no_opengl_is_an_error_and_no_students_zero(tmp_path):
    broken = HEADLESS | {"__EGL_VENDOR_LIBRARY_FILENAMES": "none"}
    work = write(tmp_path / "work", SOLUTION)
    result = solar("grade", work, "--assignment=phong", "--json", tmp_path / "r.json", env=broken)
    assert_refused(result, "OpenGL 3.3", status=1)
    assert not (tmp_path / "r.json").exists()
    assert "20 of 20" in assert_ran(solar("grade", work, "--assignment=sphere", env=broken))


# What students really hand in


def test_a_zip_from_a_mac_with_a_folder_level_a_venv_and_crlf(tmp_path):
    files = {f"My Work/hw/{name}": "\ufeff" + text.replace("\n", "\r\n") for name, text in SOLUTION.items()}
    files |= {
        "__MACOSX/solar/transforms.py": "\0",
        "My Work/hw/solar/._sphere.py": "\0",
    }
    files |= {"My Work/env/lib/site-packages/solar/graph.py": "other"}
    assert read_submission(zipped(tmp_path / "a.zip", files)).texts == SOLUTION
    assert read_submission(tmp_path).texts == SOLUTION  # a folder that holds only the zip


def test_only_the_edited_files_will_do_and_nothing_is_changed(opengl, tmp_path):
    work = write(
        tmp_path / "work",
        {"phong.vert": SOLUTION[VERT], "phong.frag": gallery()["night-highlight"].edit.applied()[FRAG]},
    )
    before = {path: path.read_bytes() for path in work.rglob("*")}
    output = assert_ran(solar("grade", work, "--json", tmp_path / "r.json", "--feedback", tmp_path / "f"))
    assert "assignment phong: 18 of 20" in output
    assert {path: path.read_bytes() for path in work.rglob("*")} == before
    result = json.loads((tmp_path / "r.json").read_text())
    assert (result["score"], result["tests"][2]["name"], result["tests"][2]["max_score"]) == (
        18,
        "specular_term",
        8,
    )
    assert result["tests"][2]["output"].count("<img") == 3
    expected, actual, difference = (
        pixels(tmp_path / f"f/work/specular_term-{k}.png") for k in ("expected", "actual", "difference")
    )
    assert ((expected != actual) == (difference > 0)).all() and difference.any()


def test_a_zip_is_never_unpacked_and_cannot_swell(tmp_path):
    (tmp_path / "in").mkdir()
    read_submission(zipped(tmp_path / "in/a.zip", {"../escaped.txt": "x", "../sphere.py": "x"}))
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]
    with pytest.raises(Unreadable, match="over the limit"):
        read_submission(zipped(tmp_path / "b.zip", {SPHERE: "#" * 50_000_000}))


@pytest.mark.parametrize("other", ["sphere.py", "final/solar/sphere.py", "old/sphere.py"])
def test_two_different_copies_are_not_guessed_between(tmp_path, other):
    with pytest.raises(Unreadable, match="which differ"):
        read_submission(write(tmp_path, {SPHERE: "a", other: "b"}))


@pytest.mark.parametrize("name", ["Sphere.py", "sphere (1).py", "ada_1234_sphere-2.py"])
def test_a_file_that_was_renamed_on_the_way_is_found(tmp_path, name):
    write(tmp_path, {name: "mine", "test_sphere.py": "not this"})
    assert read_submission(tmp_path).texts[SPHERE] == read_submission(tmp_path / name).texts[SPHERE] == "mine"


def test_another_weeks_handout_earns_nothing_for_the_code_that_came_with_it(tmp_path):
    write_handout(load_assignment("phong"), tmp_path)
    assert_refused(solar("grade", tmp_path, "--assignment=transforms"), "handout for phong")


def test_a_class_gives_a_gradebook_that_is_safe_to_open(tmp_path):
    write(tmp_path / "class/Zoë", {SPHERE: SOLUTION[SPHERE]})
    zipped(tmp_path / "class/=1+1;@x.zip", gallery()["upside-down"].edit.applied())
    write(tmp_path / "class", {"broken.zip": "not a zip", "essay/essay.pdf": "no code"})
    result = solar("grade", "class/*", "--csv", "grades.csv", cwd=tmp_path)
    assert "4/4" in result.stderr and result.returncode == 0
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: (row["score"], bool(row["problem"])) for row in csv.DictReader(file)}
    assert rows == {
        "Zoë": ("20", False),
        "'=1+1;'@x": ("16.67", False),
        "broken": ("", True),
        "essay": ("0", True),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
def test_gradescopes_scripts_run_on_its_folder_layout(opengl, tmp_path):
    assert_ran(solar("autograder", "all", "-o", tmp_path / "a.zip"))
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    environment = {name: value for name, value in HEADLESS.items() if name != "PYTHONPATH"} | {
        "AUTOGRADER": str(tmp_path)
    }

    # setup.sh installs system packages, so it runs only as root in CI. Elsewhere this Python stands in.
    if os.environ.get("CI") and os.geteuid() == 0:
        subprocess.run(
            ["bash", tmp_path / "source/setup.sh"], env=environment, check=True, capture_output=True
        )
    else:
        Path(tmp_path, "venv").symlink_to(sys.prefix)

    for texts, score in ({"notes.txt": "nothing"}, 0), (SOLUTION, 80):
        write(tmp_path / "submission", texts)
        subprocess.run(
            ["bash", tmp_path / "run_autograder"], env=environment, cwd="/", check=True, capture_output=True
        )
        assert json.loads((tmp_path / "results/results.json").read_text())["score"] == score
