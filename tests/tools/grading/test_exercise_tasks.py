"""The notes' exercises as tasks, marked from what the page saves."""

import json

import pytest

from solar.files.errors import BadInput
from solar.tools.exercises.catalogue import edited, exercises, steps
from solar.tools.grading.assignments.assignment import load_assignment
from solar.tools.grading.judging.grader import Grader
from solar.tools.grading.judging.reference import trial_of
from tests.helpers import assert_ran, assert_refused, solar
from tests.tools.exercises.test_exercises import SECOND_SOLUTIONS
from tests.tools.grading.coursework import SOLUTION, SOLVED, TRANSFORMS, gradebook, scores, write, zipped

TICKED = json.dumps({"format": 1, "work": [{"key": "done:bow-tie", "time": 1, "value": "yes"}]})
BOW_TIE = exercises()["2.2"].solution()


def lab(folder, *numbers, more=""):
    tasks = "".join(f'[[task]]\nexercise = "{number}"\npoints = 2\n' for number in numbers)
    return str(write(folder, {"lab.toml": tasks + more}) / "lab.toml")


def second_solution(exercise):
    return edited(steps()[exercise.step], [*exercise.starting_edits(), *SECOND_SOLUTIONS[exercise.name]])


def drawn(grader, task, text):
    trial = trial_of(task, grader.assignment, {task.file: text})
    return trial, grader.run_one(task, trial)


@pytest.mark.parametrize("step", dict.fromkeys(exercise.step for exercise in exercises().values()))
def test_with_no_display_a_second_solution_earns_all_and_the_step_and_the_start_nothing(
    opengl, tmp_path, step
):
    numbered = {number: each for number, each in exercises().items() if each.step == step}
    grader = Grader(load_assignment(lab(tmp_path, *numbered)))
    tasks = dict(zip(grader.assignment.tasks, numbered.values(), strict=True))
    untouched = drawn(grader, next(iter(tasks)), edited(steps()[step], []))
    for task, exercise in tasks.items():
        outcomes = [(drawn(grader, task, second_solution(exercise)), 1), (untouched, 0)]
        if exercise.starting_edits():
            outcomes.append((drawn(grader, task, exercise.start()), 0))
        for (trial, outcome), fraction in outcomes:
            verdict = grader.judge(task, trial, outcome)
            assert (verdict.fraction, verdict.ran) == (fraction, True), (exercise.name, verdict.lines)


def test_a_class_of_zips_is_marked_by_running_them_and_never_by_a_tick(opengl, tmp_path):
    works = {
        "right": {"2.2.py": BOW_TIE},
        "ticked": {"steps/02_triangle.py": BOW_TIE},
        "wrong": {"2.2.py": steps()[2].read_text(encoding="utf-8")},
        "crashes": {"2.2.py": "import glfw\nglfw.oops()"},
        "ends": {"2.2.py": ""},
        "large": {"2.2.py": BOW_TIE.replace("960, 600", "1920, 1080")},
        "helper": {"2.2.py": f"import helper\n{BOW_TIE}", "2.2/helper.py": ""},
        "library": {"2.2.py": f"raise ModuleNotFoundError(name='pyrr')\n{BOW_TIE}"},
    }
    (tmp_path / "class").mkdir()
    for number, (name, files) in enumerate(works.items(), 11):
        zipped(
            tmp_path / f"class/{name}_{number}_9{number}_solar-work.zip", files | {"solar-work.json": TICKED}
        )
    rows, printed = gradebook(tmp_path, "class", "--feedback=feedback", assignment=lab(tmp_path, "2.2"))
    assert scores(rows) == dict.fromkeys(works, "0") | {"right": "2", "library": ""}
    assert "no file that is marked: ticked (12)" in printed
    for name, words in {
        "ticked": "2.2.py was not handed in",
        "wrong": "pixels differ",
        "crashes": "(2.2.py, line 2)",
        "ends": "ended after 0 frames",
        "large": "Your window is 1920 by 1080",
    }.items():
        assert words in (tmp_path / "feedback" / name / "feedback.txt").read_text(encoding="utf-8")
    assert (tmp_path / "feedback/wrong/exercise 2.2-comparison.png").is_file()


def test_edits_to_the_core_count_only_if_they_help(opengl, tmp_path):
    exercise = exercises()["8.1"]
    right = exercise.solution()
    needs_helper = right.replace("import math", "import math\nfrom solar.transforms import mine")
    assert needs_helper != right
    works = {
        "helper": {"8.1.py": needs_helper, TRANSFORMS: f"{SOLVED}\nmine = 1"},
        "no helper": {"8.1.py": needs_helper},
        "broken later": {"8.1.py": right, TRANSFORMS: "oops", "glsl/phong.frag": "oops"},
    }
    (tmp_path / "class").mkdir()
    for name, files in works.items():
        zipped(tmp_path / f"class/{name}.zip", files | {"solar-work.json": TICKED})
    rows, _ = gradebook(tmp_path, "class", assignment=lab(tmp_path, "8.1"))
    assert scores(rows) == {"helper": "2", "no helper": "0", "broken later": "2"}


def test_a_loop_with_no_end_costs_only_its_own_exercise(opengl, tmp_path, monkeypatch):
    grader = Grader(load_assignment(lab(tmp_path, "1.1", "2.2")))
    monkeypatch.setattr("solar.tools.grading.judging.reference.DRAWING_SECONDS", 3)
    endless, right = grader.grade({"1.1.py": "while True: pass", "2.2.py": BOW_TIE})
    assert (endless.score, endless.timed_out, right.score) == (0, True, 2)


def test_an_exercise_that_does_not_exist_is_refused(tmp_path):
    with pytest.raises(BadInput, match="there is no exercise"):
        load_assignment(lab(tmp_path, "2.9"))


def test_only_the_other_tasks_need_a_handout(opengl, tmp_path):
    assert_refused(solar("handout", lab(tmp_path, "2.2"), tmp_path / "none"), "need no handout")

    mixed = lab(tmp_path, "2.2", more='[[task]]\nfunction = "scale"\npoints = 3')
    assert_ran(solar("handout", mixed, tmp_path / "work"))
    assert "(3 of 5 points)" in (tmp_path / "work/README.md").read_text(encoding="utf-8")
    write(tmp_path / "work", {"2.2.py": BOW_TIE, TRANSFORMS: SOLUTION[TRANSFORMS]})
    assert "5 of 5" in assert_ran(solar("grade", tmp_path / "work", "--assignment", mixed))


def test_gradescope_marks_an_exercise(gradescope, tmp_path):
    files = {"9.1.py": second_solution(exercises()["9.1"]), "2.2.py": "", "solar-work.json": TICKED}
    result = gradescope(lab(tmp_path, "9.1", "2.2"), files)
    assert [test["score"] for test in result["tests"]] == [2, 0]
