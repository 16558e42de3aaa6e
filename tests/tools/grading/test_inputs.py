"""The hidden inputs: no wrong answer passes them, every right answer does, and they keep to the sheets."""

import json
import math
import runpy
import tomllib
from pathlib import Path

import numpy as np
import pytest

from solar.software.raster import barycentric
from solar.tools.grading.assignments.tasks import PROJECT, functions
from solar.tools.grading.judging import reference
from solar.tools.grading.judging.grader import Grader
from solar.tools.grading.judging.reference import trial_of
from solar.tools.grading.judging.sphere import judge_sphere
from solar.tools.grading.running.runner import run_trials
from solar.tools.grading.shared.answers import agree
from tests.helpers import assert_ran, python
from tests.tools.grading.coursework import SOLUTION, answered
from tests.tools.grading.mutants import mutants_of

EQUIVALENT = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text(encoding="utf-8"))
RIGHT_ANSWERS = tomllib.loads(Path(__file__).with_name("right_answers.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def grader(opengl, everything):
    return Grader(everything)


def gets_full_marks(grader, name, texts):
    """For each text of the task's file. To share one child process is much quicker than `Grader.grade`."""
    (task,) = [task for task in grader.assignment.tasks if task.name == name]
    trials = [trial_of(task, grader.assignment, {task.file: text}) for text in texts]
    for outcome in run_trials(trials):
        if "error" in outcome:
            yield False
        elif name == "sphere":
            yield judge_sphere(task, outcome["value"]).fraction == 1
        else:
            yield all(said is True for said in grader.run_checks(task, outcome["value"]))


@pytest.mark.parametrize("name", functions())
def test_each_mutant_loses_marks_or_is_listed_as_equivalent(grader, monkeypatch, name):
    """The solution is tried after each, to show that no mutant fails only because of what another left."""
    monkeypatch.setattr(reference, "PYTHON_SECONDS", 0.5)
    task = functions()[name]
    mutants = mutants_of(task)
    assert len(mutants) >= 3
    texts = []
    for mutant in mutants:
        texts += [mutant.text, SOLUTION[task.file]] if task.kind == "drawing" else [mutant.text]
    passed = list(gets_full_marks(grader, name, [*texts, SOLUTION[task.file]]))
    assert passed.pop()
    if task.kind == "drawing":
        assert all(passed[1::2])
        passed = passed[::2]
    survivors = {mutant.line for mutant, has_passed in zip(mutants, passed, strict=True) if has_passed}
    print(f"{name}: {len(mutants)} mutants, of which {sum(passed)} are equivalent")
    assert survivors == {line for group in EQUIVALENT.get(name, []) for line in group["lines"]}


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("draw_triangles", "array.index_count,", "3 * array.index_count,"),
        ("create_vertex_array", "np.size(indices)", "3 * np.size(indices)"),
        ("sunlit", "- bias >", "- 0.7 * bias >"),
    ],
)
def test_a_slip_that_may_leave_the_picture_right_loses_marks(grader, name, right, wrong):
    solution = SOLUTION[functions()[name].file]
    assert right in solution
    assert list(gets_full_marks(grader, name, [solution.replace(right, wrong)])) == [False]


def test_a_whole_number_has_no_relative_tolerance():
    assert not agree(20_000, 20_001, 1e-4)
    assert agree(20_000.0, 20_001, 1e-4) and agree(3, 3.00001, 1e-4)


@pytest.mark.parametrize("name", functions())
def test_right_answers_that_are_written_in_other_ways_get_full_marks(grader, name):
    texts = [answered(name, code) for code in RIGHT_ANSWERS[name]]
    assert list(gets_full_marks(grader, name, texts)) == [True, True]


def test_the_inputs_have_every_kind_of_argument_that_the_handouts_programs_pass(display):
    def kinds(*words):
        return set(
            json.loads(assert_ran(python(Path(__file__).with_name("arguments.py"), *words, env=display)))
        )

    passed = kinds("solar/main.py", "planets")
    for program in "raster", "lights.py", "shadow_map.py", "flight.py", "ray_tracer.py":
        passed |= kinds(program)
    assert {kind.partition(":")[0] for kind in passed} == {
        name for name, task in functions().items() if not task.is_glsl
    }
    assert passed - kinds() == set()


def is_unit(vectors):
    return np.allclose(np.linalg.norm(vectors, axis=-1), 1)


def is_affine(matrix):
    return np.array_equal(np.asarray(matrix)[3], (0, 0, 0, 1))


def is_off_every_edge(corners, _):
    centres = np.argwhere(np.ones((30, 30))) + 0.5
    weights = [barycentric(np.array([triangle] * len(centres)), centres) for triangle in corners]
    return np.abs(np.min(weights, axis=2)).min() > 1e-6


# What each sheet promises of the arguments, or leaves to the student.
PROMISES = {
    "perspective": lambda fov_y, aspect, near, far: 0 < fov_y < math.pi and aspect > 0 and near > 0,
    "orthographic": lambda left, right, bottom, top, *_: left < right and bottom < top,
    "normal_matrix": is_affine,
    "sphere": lambda segments: segments >= 3,
    "walk": lambda _, world, view: is_affine(world) and is_affine(view),
    "eccentric_anomaly": lambda mean, e: 0 <= mean < math.tau and 0 <= e <= 0.97,
    "rasterise": is_off_every_edge,
    "correct_for_perspective": lambda weights, w: np.allclose(weights.sum(axis=1), 1) and (w > 0).all(),
    "depth_test": lambda pixel, depth, _: len({*zip(*pixel.T, depth, strict=True)}) == len(depth),
    "way_to_lamp": lambda position, _: position[3] in (0, 1),
    "attenuation": lambda d, reach: d >= 0 and reach > 0,
    "aim_in_view": lambda _, view: is_affine(view),
    "spot": lambda L, aim, cone: is_unit(L) and (is_unit(aim) or (cone == -2 and not np.any(aim))),
    "sun_camera": lambda towards, _, radius: radius > 0 and np.hypot(towards[0], towards[2]) > 0,
    "into_suns_picture": lambda _, view: is_affine(view),
    "place_in_map": lambda clip: np.abs(clip[:3]).max() <= clip[3],
    "sunlit": lambda _, place, bias: 0 <= min(place) <= max(place) <= 1 and bias >= 0,
    "bezier": lambda *given: 0 <= given[4] <= 1,
    "quaternion": lambda _, axis: is_unit(axis),
    "product": lambda p, q: is_unit([p, q]),
    "slerp": lambda p, q, t: is_unit([p, q]) and 0 <= t <= 1 and abs(p @ q) > 1e-3,
    "meet_floor": lambda offset, direction, _: is_unit(direction) and offset[:, 1].all(),
    "meet_sphere": lambda _, direction, radius: is_unit(direction) and radius > 0,
    "mirrored": lambda A, N: is_unit(A) and is_unit(N) and (np.vecdot(A, N) > 0).all(),
}


@pytest.mark.parametrize("name", PROMISES)
def test_every_input_keeps_to_its_sheet(name):
    public = runpy.run_path(str(PROJECT / "tests/public_inputs.py"))["CALLS"]
    assert [
        case for case in functions()[name].inputs + public.get(name, []) if not PROMISES[name](*case)
    ] == []
