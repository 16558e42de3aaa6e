"""The grader on right answers, wrong ones and awkward submissions."""

import itertools
import re
import runpy
import sys
from dataclasses import replace

import pytest

from solar.tools.grading.assignments.assignment import load_assignment
from solar.tools.grading.assignments.tasks import CALLED, PROJECT, SCENE_FILE, functions
from solar.tools.grading.judging import reference
from solar.tools.grading.judging.grader import Grader
from solar.tools.grading.judging.reference import known_mistakes, reference_answers
from solar.tools.grading.judging.verdicts import same
from solar.tools.grading.work.archives import Unclear
from solar.tools.mistakes.gallery import gallery
from tests.helpers import HEADLESS, ROOT, assert_ran, assert_refused, python, solar
from tests.tools.grading.coursework import (
    FRAG,
    GRAPH,
    PLANTED,
    SOLUTION,
    SPHERE,
    TRANSFORMS,
    VERT,
    answered,
    copy_handout,
    definition,
    submission_at,
    write,
)


@pytest.fixture(scope="module")
def grade(opengl, everything):
    """Each handed-in task's share and feedback."""
    grader = Grader(everything)
    return lambda texts: {
        r.task.name: (r.score, "\n".join(r.lines)) for r in grader.grade(texts) if r.task.file in texts
    }


def lost(marks):
    return {name for name, (share, _) in marks.items() if share < 1}


# Right answers


def test_the_solution_gets_everything_and_the_untouched_handout_nothing(grade, everything, tmp_path):
    assert lost(grade(SOLUTION)) == set()
    copy_handout(everything, tmp_path)
    marks = grade(submission_at(tmp_path, everything).texts)
    assert len(marks) == 43
    assert all(share == 0 and "Not attempted" in says for share, says in marks.values())


def test_work_done_in_a_format_1_handout_is_graded_as_it_was(grade):
    texts = submission_at(ROOT / "tests/stored/format-1/work.zip", load_assignment("all")).texts
    del texts["solar/shaders.py"]  # none of its functions could be set then
    marks = grade(texts)
    assert lost(marks) == set() and {task.name for task in load_assignment("all").tasks} < marks.keys()
    texts["solar/bodies.py"] = texts["solar/bodies.py"].replace("math.cos(angle) - e", "math.cos(angle)")
    assert lost(grade(texts)) == {"orbit_offset"}


def test_a_whole_opengl_handout_of_format_1_is_graded(opengl, tmp_path):
    """It carries that version's checker, which has a textures.py of its own."""
    report = assert_ran(solar("grade", ROOT / "tests/stored/format-1/opengl-work.zip", cwd=tmp_path))
    assert "16.4 of 20" in report
    assert "create_vertex_array: 2.4 of 6" in report and "never enabled" in report


OTHER_SPHERE = """
from solar.helpers import direction
def sphere(n):
    rows = max(2, n // 2)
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
        FRAG: answered("specular_term", OTHER_SPECULAR),
        VERT: SOLUTION[VERT].replace(
            "normal_matrix * normal", "normalize(normal * inverse(mat3(view_from_model)))"
        ),
        SCENE_FILE: SOLUTION[SCENE_FILE].replace("period = 36, phase = 180", "period = 36.0, node = -180"),
    }
    assert {name: says for name, (share, says) in grade(texts).items() if share < 1} == {}


@pytest.mark.parametrize(
    "start",
    [
        "import sys; sys.stdout.reconfigure(encoding='utf-8'); sys.stdout.buffer.write(b'x')",
        "import io, sys; sys.stdout.fileno(); sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('π')",
        "print('x' * 5_000_000)",
        "import matplotlib.pyplot as plt, glm",
    ],
)
def test_right_code_may_do_as_it_likes_with_its_output_and_import_what_it_does_not_use(grade, start):
    assert lost(grade({TRANSFORMS: f"{start}\n{SOLUTION[TRANSFORMS]}"})) == set()


@pytest.mark.parametrize("pi", ["3.1416", "3.14159"])
def test_pi_to_four_places_will_do_for_the_grader_and_the_handouts_tests(grade, tmp_path, pi):
    rough = {SPHERE: SOLUTION[SPHERE] + OTHER_SPHERE}
    rough["solar/helpers.py"] = HELPERS.replace("pi, sin", f"sin\npi = {pi}")
    assert lost(grade(rough)) == set()
    copy_handout(load_assignment("sphere"), tmp_path)
    assert_ran(python("-m", "pytest", cwd=write(tmp_path, rough)))


def test_a_right_shader_may_keep_its_todo_comment(grade):
    line = "return normal_matrix * normal;"
    assert (
        lost(grade({VERT: SOLUTION[VERT].replace(line, f"{line}  // TODO: task 1, transform_normal")}))
        == set()
    )


def test_an_extra_planet_with_its_own_map_costs_nothing(grade):
    extra = '[[body]]\nname = "Mine"\ntexture = "mine.png"\nmesh = "teapot.obj"\n'
    assert lost(grade({SCENE_FILE: SOLUTION[SCENE_FILE] + extra})) == set()


# Wrong answers


def test_a_library_may_not_do_the_work(grade):
    wrapper = (
        "\nfrom pyglm import glm\ndef perspective(*given):\n    return np.array(glm.perspective(*given))\n"
    )
    marks = grade({TRANSFORMS: SOLUTION[TRANSFORMS] + wrapper})
    assert lost(marks) == {"perspective"} and marks["perspective"][0] == 0
    assert "it uses pyglm.glm.perspective" in marks["perspective"][1]


def test_clamping_after_pow_fails_with_the_grader_and_in_the_handout(grade, tmp_path):
    late = SOLUTION[FRAG].replace(
        "pow(max(dot(R, V), 0.0), material.shininess)", "max(pow(dot(R, V), material.shininess), 0.0)"
    )
    share, says = grade({FRAG: late})["specular_term"]
    assert share < 1 and "before pow()" in says
    copy_handout(load_assignment("phong"), tmp_path)
    assert (
        "1 failed" in python("-m", "pytest", cwd=write(tmp_path, {FRAG: late, VERT: SOLUTION[VERT]})).stdout
    )


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [("reflect(-L, N)", "reflect(L, N)", "reflect()"), ("dot(R, V)", "dot(N, normalize(L + V))", "Blinn")],
)
def test_two_mistakes_at_once_are_both_named(grade, old, new, says):
    text = gallery()["night-highlight"].edited_files()[FRAG].replace(old, new)
    share, feedback = grade({FRAG: text})["specular_term"]
    assert share >= 0.2 and says in feedback and "night side" in feedback


def test_a_sphere_whose_indices_step_by_segments_is_told_that_and_not_to_double_its_seam(grade):
    text = (
        SOLUTION[SPHERE]
        .replace("row * (segments + 1)", "row * segments")
        .replace("+ segments + 1", "+ segments")
    )
    share, says = grade({SPHERE: text})["sphere"]
    assert share == 0.5 and "row * (segments + 1) + column" in says and "Double" not in says


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        (
            "create_vertex_array",
            "rows, dtype=np.float32",
            "rows",
            "solar check: line 47: This array is float64",
        ),
        ("create_vertex_array", "    gl.glEnableVertexAttribArray(location)\n", "", "never enabled"),
        ("draw_triangles", "array.index_count,", "array.index_count // 3,", "solar check: line 63"),
        ("set_matrix", "gl.GL_TRUE, rows", "gl.GL_FALSE, rows", "uploaded transposed"),
        ("create_texture", "    gl.glGenerateMipmap(gl.GL_TEXTURE_2D)", "", "its filter needs mipmaps"),
        ("create_texture", "    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)", "", "skewed"),
        ("create_texture", "gl.GL_LINEAR_MIPMAP_LINEAR", "gl.GL_LINEAR", "between its first two mipmaps"),
        (
            "build_program",
            "    gl.glLinkProgram(handle)\n",
            "    return Program(handle, {})\n",
            "glLinkProgram",
        ),
    ],
)
def test_an_opengl_task_is_judged_by_its_drawing_and_explained_by_the_checker(grade, name, old, new, says):
    file = functions()[name].file
    assert old in SOLUTION[file]
    marks = grade({file: SOLUTION[file].replace(old, new)})
    assert lost(marks) == {name} and says in marks[name][1], marks[name][1]


@pytest.mark.parametrize(
    ("name", "old", "new", "share", "says"),
    [
        ("create_vertex_array", "np.size(indices)", "len(indices)", 0.4, "solar check: "),
        ("create_vertex_array", "    gl.glEnableVertexAttribArray(location)\n", "", 0.4, "never enabled"),
        ("create_texture", "pixels[::-1]", "pixels", 0.4, "upside down"),
        ("draw_triangles", "    gl.glDrawElements(", "    print(", 0, "0 of 3 checks pass"),
    ],
)
def test_an_opengl_mistake_that_is_named_earns_its_share(grade, name, old, new, share, says):
    file = functions()[name].file
    actual, feedback = grade({file: SOLUTION[file].replace(old, new)})[name]
    assert actual == share and says in feedback and f"earns {share:.0%}" in feedback
    assert share or "solar check" not in feedback


RIGHT_ATTENUATION = (
    "float attenuation(float d, float reach) { return 1.0 / (1.0 + d * d / (reach * reach)); }"
)
OLD_ATTEMPT = "#version 330 core\nfloat attenuation(float d, float reach) { return 1.0; }"


@pytest.mark.parametrize(
    "text",
    [
        answered("attenuation", "  const float ONE = 1.0;\n  " + RIGHT_ATTENUATION.replace("1.0", "ONE")),
        answered("attenuation", RIGHT_ATTENUATION + "\nvec3 attenuation(vec3 d, float reach) { return d; }"),
        answered("attenuation", f"#if 1\n{RIGHT_ATTENUATION}\n#else\n{OLD_ATTEMPT[17:]}\n#endif"),
        SOLUTION["lights.py"].replace('"""Step 12', f'"""{OLD_ATTEMPT}\nStep 12'),
        f'{SOLUTION["lights.py"]}\nOLD = """{OLD_ATTEMPT}"""',
        f'FRAGMENT = "#version 330 core\\n" + "{RIGHT_ATTENUATION}"',
        SOLUTION["lights.py"].replace("dot(-L, aim));", "dot(-L, oops))"),
    ],
    ids=["const", "overload", "#if", "docstring", "unused shader", "joined", "another task is broken"],
)
def test_the_driver_judges_the_shader_that_the_program_uses(grade, text):
    assert grade({"lights.py": text})["attenuation"] == (1, "")


def test_of_two_shaders_that_may_be_the_answer_neither_is_guessed(grade):
    with pytest.raises(Unclear, match="A and B each have a function attenuation"):
        grade({"lights.py": f'A = """{OLD_ATTEMPT}"""\nB = """{OLD_ATTEMPT[:18]}{RIGHT_ATTENUATION}"""'})


def test_a_python_function_is_no_answer_to_a_task_in_glsl(grade):
    text = answered("attenuation", OLD_ATTEMPT[17:]) + "def attenuation(d, r): return 1 / (1 + (d / r) ** 2)"
    assert grade({"lights.py": text})["attenuation"][0] == 0


def test_a_steps_tasks_are_marked_apart(grade):
    slerp = """def slerp(p, q, t):
    turn = product(p * [1, -1, -1, -1], q if p @ q > 0 else -q)
    sine = np.linalg.norm(turn[1:])
    return p if sine < 1e-9 else product(p, quaternion(2 * math.atan2(sine, turn[0]) * t, turn[1:] / sine))"""
    text = answered("slerp", slerp).replace("return np.array([w, *xyz])", "return p * q")
    assert lost(grade({"flight.py": text})) == {"product"}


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
        if row.kind == "glsl":
            texts[row.file] = re.sub(rf"(\w+) {name}\(.*\{{", r"\g<0> return \1(0.5);", texts[row.file])
        elif row.file.endswith(".py"):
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
    "inherited-spin": ("orbit_node", "The spin is on the moons' parent node"),
    "inherited-scale": ("orbit_node", "The scale is on the moons' parent node"),
    "wrong-order": ("walk", "wrong order"),
    "degrees": ("orbit_node", "degrees"),
    "camera-pose": ("look_at", "pose instead of its inverse"),
    "transposed": ("set_matrix", "transposed"),
    "aspect": ("perspective", "aspect ratio ignored"),
    "inside-out": ("sphere", "wound inward"),
    "upside-down": ("sphere", "upside down"),
    "shared-seam": ("sphere", "shared seam"),
}


def test_that_table_has_every_row_of_the_gallery_that_falls_within_a_task(everything):
    answers = [definition(task) for task in everything.tasks if task.kind != "body"]
    assert {name for name, row in gallery().items() if any(row.right in code for code in answers)} <= set(
        NAMED
    )


@pytest.mark.parametrize("name", NAMED)
def test_a_planted_mistake_from_the_gallery_is_caught_and_named(grade, name):
    (task, words), marks = NAMED[name], grade(gallery()[name].edited_files())
    assert 0 < marks[task][0] < 1 and words in marks[task][1]
    assert lost(marks) == {task} or name == "unnormalised"  # that one is in main(), under both terms


@pytest.mark.parametrize("name", PLANTED)
def test_each_known_mistake_is_named_and_costs_only_its_task(grade, name):
    row = functions()[name]
    for mistake, (right, wrong) in PLANTED[name].items():
        assert right in SOLUTION[row.file]
        marks = grade({row.file: SOLUTION[row.file].replace(right, wrong)})
        score, feedback = marks[name]
        assert lost(marks) == {name} and score >= 0.4
        assert feedback.startswith(row.mistakes[mistake]) and "expected" in feedback and "actual" in feedback


def test_the_inputs_tell_each_known_mistake_from_the_others_and_from_the_solution(opengl, everything):
    """Or a student could be told of a mistake that they have not made."""
    public = runpy.run_path(str(PROJECT / "tests/public_inputs.py"))["CALLS"]
    tasks = [task for task in everything.tasks if task.mistakes and task.kind in CALLED]
    for cases in tasks, [replace(task, inputs=public[task.name]) for task in tasks]:
        expected = reference_answers(everything, cases)
        for task, known in known_mistakes(everything, cases).items():
            accounts = [(["right"], expected[task]), *(each for each in known if len(each[0]) == 1)]
            for (says, first), (also_says, second) in itertools.combinations(accounts, 2):
                are_alike = all(same(*pair, task.tolerance) for pair in zip(first, second, strict=True))
                assert not are_alike, (task.name, says, also_says)


def test_a_mark_does_not_depend_on_the_wording_of_the_core(fork, tmp_path):
    top = fork(TRANSFORMS, "backward", "back")
    wrong = SOLUTION[TRANSFORMS].replace("np.cross(up, backward)", "np.cross(backward, up)")
    work = write(tmp_path / "work", {TRANSFORMS: wrong})
    printed = assert_ran(solar("grade", work, "--assignment=transforms", cwd=top, path=top))
    assert "look_at: 2 of 5\n  The cross product" in printed


@pytest.mark.parametrize(
    ("body", "score", "says"),
    [
        (
            "return right(angle, axis) if angle > 0 else -right(angle, axis)",
            0.71,
            "5 of 7 checks pass, which earns 71%",
        ),
        (
            "return right(-angle, axis)",
            0.4,
            "1 of 7 checks pass, but the mistake can be named, which earns 40%",
        ),
        ("raise ValueError", 0, "gives no right answer, which earns nothing"),
        ("return right(0.7, (1, 0, 0))", 0, "the same answer to every input, which earns nothing"),
    ],
)
def test_the_words_agree_with_the_mark(grade, body, score, says):
    text = (
        f"{SOLUTION[TRANSFORMS]}\ndef rotate(angle, axis, right=rotate):\n    angle = angle + 0\n    {body}\n"
    )
    actual, feedback = grade({TRANSFORMS: text})["rotate"]
    assert actual == score and says in feedback and feedback.count("which earns") == 1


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
        ("while True: print('x' * 999)", "endless loop"),
        ("return input()", "EOFError"),
        ("return rotate(angle, axis)", "RecursionError"),
        ("return 'a matrix'", "could not convert"),
        ("return np.full((4, 4), np.nan)", "nan"),
        ("pass", "returned None"),
        ("import time; time.sleep(99)", "endless loop"),
        ("open('logs/calls.txt', 'a')", "FileNotFoundError"),
        ("for n in range(10**9): open(f'{n}.txt', 'w').write('x' * 10**6)", "wrote over 8 files"),
        ("import glfw; glfw.init(); glfw.create_window(9, 9, '', None, None)", "it opens a window"),
        *[("return bytearray(2**32)", "MemoryError")] * (sys.platform == "linux"),
    ],
)
def test_runaway_code_costs_only_its_own_task(grade, monkeypatch, body, says):
    monkeypatch.setattr(reference, "PYTHON_SECONDS", 2)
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
