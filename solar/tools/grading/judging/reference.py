"""The lecturer's side of a task: how it is tried, and what the solution and known wrong functions give."""

import runpy
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from solar.files.documents import read_text
from solar.files.errors import BadInput, Failure
from solar.tools.mistakes.sources import edited_core

from ..assignments.assignment import Assignment
from ..assignments.cutting import cut, shader_of
from ..assignments.private_shaders import with_private_helpers
from ..assignments.tasks import CALLED, HOMEWORK, Task
from ..running.runner import run_trials
from ..running.trial import Trial
from ..shared.mistakes import Known, Outcome

PYTHON_SECONDS = 5
DRAWING_SECONDS = 20
Check = Callable[..., str | bool]  # a lecturer's: (result, expected, *arguments) to True, False or a message


def trial_of(task: Task, assignment: Assignment, texts: dict[str, str]) -> Trial:
    seconds = PYTHON_SECONDS if task.kind in CALLED else DRAWING_SECONDS
    trial = Trial(task.name, task.file, task.kind, task.inputs, texts, seconds, task.is_own, task.is_in_step)
    if task.kind == "shader":
        scene = str(assignment.scene.path.resolve()) if task.is_own else "ball"
        trial = replace(trial, texts=assignment.shaders | {task.file: texts[task.file]}, scene=scene)
    others, reference = other_answers(task, assignment)
    return replace(trial, others=others, reference=reference)


@cache
def other_answers(task: Task, assignment: Assignment) -> tuple[list[str], str]:
    """The other tasks in its file, and their source. Private Python never goes where students' code runs."""
    tasks = assignment.files[task.file]
    names = [each.name for each in tasks if each.name != task.name and each.is_glsl == task.is_glsl]
    if not names or task.is_private_python:
        return names, ""
    if not task.is_glsl:
        return names, cut(task.solution, 0, task)
    return names, with_private_helpers(shader_of(task.solution, task), names, task.name)


def reference_answers(assignment: Assignment, tasks: list[Task]) -> dict[Task, list[Outcome]]:
    trials = [trial_of(task, assignment, task.sources or {task.file: task.solution}) for task in tasks]
    outcomes = run_trials([replace(trial, is_lecturers=True) for trial in trials])
    answers = {}
    for task, outcome in zip(tasks, outcomes, strict=True):
        answers[task] = outcome.get("value", [])
        errors = [each["error"] for each in answers[task] if "error" in each and "refusal" not in each]
        if error := outcome.get("error") or next(iter(errors), ""):
            if task.is_own:
                raise BadInput(f"{assignment.path}: your own {task.name} fails: {error}")
            raise Failure(f"the reference {task.name} fails on this machine: {error}")
    return answers


def blank_answers(assignment: Assignment, task: Task) -> Any:
    blank = cut(task.solution, 0, task)
    return run_trials([trial_of(task, assignment, {task.file: blank})])[0].get("value")


def known_mistakes(assignment: Assignment, tasks: list[Task]) -> dict[Task, list[Known]]:
    """What each task's wrong function gives, with each one and each two of its mistakes."""
    trials = {task: wrong_trial(task, assignment) for task in tasks if task.mistakes}
    known: dict[Task, list[Known]] = {task: [] for task in tasks}
    for task, outcome in zip(trials, run_trials(list(trials.values())), strict=True):
        if "error" in outcome:
            advice = f"Bring solar/data/homework/wrong/{Path(task.file).name} into line with your fork."
            raise Failure(f"the known mistakes of {task.name} cannot be run: {outcome['error']}\n{advice}")
        answers = iter(outcome["value"])
        for made in trials[task].variants:
            known[task].append(([task.mistakes[name] for name in made], [next(answers) for _ in task.inputs]))
    return known


def wrong_trial(task: Task, assignment: Assignment) -> Trial:
    right = task.solution
    wrong = read_text(HOMEWORK / "wrong" / Path(task.file).name)
    trial = trial_of(task, assignment, {task.file: right if task.kind == "shader" else f"{right}\n{wrong}"})
    if task.kind == "shader":
        uniforms = "".join(f"uniform bool made_{name};\n" for name in task.mistakes)
        trial = replace(trial, reference=uniforms + with_private_helpers(wrong, [task.name], ""))
    if task.kind == "glsl":  # only its answers matter, so the wrong function is written in Python
        trial = replace(trial, kind="python", reference="")
    variants = (*combinations(task.mistakes, 1), *combinations(task.mistakes, 2))
    return replace(trial, variants=variants, seconds=10 * trial.seconds)


def load_check(task: Task) -> Check:
    """The lecturer's own code, so it runs here, where no student's can reach it."""
    with edited_core(task.sources) as top:
        function = runpy.run_path(str(top / task.file))[task.check]

    def check(*arguments: Any) -> str | bool:
        try:
            said = function(*arguments)
        except Exception as error:  # a result of the wrong shape, most likely
            return f"The check stops with {type(error).__name__}: {error}"
        return said if isinstance(said, str) else bool(np.all(said))

    return check
