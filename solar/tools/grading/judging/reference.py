"""The lecturer's side of a task: its inputs, and what the solution, the blank and wrong functions give."""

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
from solar.files.shader_text import replace_function
from solar.tools.mistakes.sources import edited_core, source_of

from ..public.mistakes import Known, Outcome
from ..running.runner import run_trials
from ..running.trial import Trial
from ..setting.assignments import Assignment
from ..setting.cutting import shader_function
from ..setting.tasks import CALLED, HOMEWORK, Task

PYTHON_SECONDS = 5
DRAWING_SECONDS = 20
Check = Callable[..., str | bool]  # a lecturer's: (result, expected, *arguments) to True, False or a message
Cases = dict[Task, list[Any]]


@cache
def hidden_inputs() -> dict[str, Any]:
    return runpy.run_path(str(HOMEWORK / "hidden_inputs.py"))


def hidden_cases(task: Task) -> list[Any]:
    """What the mark rests on. A lecturer's examples are public, so they are not among these."""
    if task.own:
        return task.own.inputs
    inputs = hidden_inputs()
    if task.is_shader:
        return [inputs["COLOURED"] | pose for pose in inputs["POSES"][task.name].values()]
    if task.kind == "drawing":
        return list(inputs["DRAWINGS"][task.name].values())
    return list(inputs["CALLS"][task.name])


def trial_of(task: Task, assignment: Assignment, texts: dict[str, str], cases: list[Any]) -> Trial:
    seconds = PYTHON_SECONDS if task.kind in CALLED else DRAWING_SECONDS
    others = [other.name for other in assignment.files[task.file] if other != task]
    trial = Trial(task.name, task.file, task.kind, cases, texts, seconds, others, is_own=bool(task.own))
    trial = replace(trial, is_in_step=task.is_in_step)
    # A private file's other answers are never put where a student's code runs.
    # A step's are not needed, since none of its tasks calls another.
    if not task.is_shader:
        return replace(trial, others=[]) if task.is_private or task.is_in_step else trial
    trial = replace(trial, texts={task.file: texts[task.file]})
    if not task.own:
        return trial
    return replace(trial, reference=assignment.shaders, scene=str(assignment.scene.path.resolve()))


def reference_answers(assignment: Assignment, cases: Cases) -> dict[Task, list[Outcome]]:
    trials = []
    for task, own_cases in cases.items():
        texts = task.own.sources if task.own and task.is_private else {task.file: source_of(task.file)}
        trials.append(replace(trial_of(task, assignment, texts, own_cases), is_lecturers=True))
    answers = {}
    for task, outcome in zip(cases, run_trials(trials), strict=True):
        answers[task] = outcome.get("value", [])
        errors = [each["error"] for each in answers[task] if "error" in each and "refusal" not in each]
        if error := outcome.get("error") or next(iter(errors), ""):
            if task.own:
                raise BadInput(f"{assignment.path}: your own {task.name} fails: {error}")
            raise Failure(f"the reference {task.name} fails on this machine: {error}")
    return answers


def known_mistakes(assignment: Assignment, cases: Cases) -> dict[Task, list[Known]]:
    """What each task's wrong function gives, with each one and each two of its mistakes."""
    trials = {}
    for task, own_cases in cases.items():
        if names := task.row.mistakes:
            trial = trial_of(task, assignment, {task.file: with_wrong_function(task)}, own_cases)
            variants = (*combinations(names, 1), *combinations(names, 2))
            trials[task] = replace(trial, variants=variants, seconds=10 * trial.seconds)

    known: dict[Task, list[Known]] = {task: [] for task in cases}
    for (task, trial), outcome in zip(trials.items(), run_trials(list(trials.values())), strict=True):
        if "error" in outcome:
            advice = f"Bring solar/data/homework/wrong/{Path(task.file).name} into line with your fork."
            raise Failure(f"the known mistakes of {task.name} cannot be run: {outcome['error']}\n{advice}")
        answers = iter(outcome["value"])
        for made in trial.variants:
            descriptions = [task.row.mistakes[name] for name in made]
            known[task].append((descriptions, [next(answers) for _ in trial.cases]))
    return known


def with_wrong_function(task: Task) -> str:
    wrong = read_text(HOMEWORK / "wrong" / Path(task.file).name)
    if not task.is_shader:
        return f"{source_of(task.file)}\n{wrong}"
    uniforms = "".join(f"uniform bool made_{name};\n" for name in task.row.mistakes)
    return replace_function(source_of(task.file), task.name, uniforms + shader_function(wrong, task.name))


def load_check(task: Task) -> Check | None:
    """The lecturer's own code, so it runs here, where no student's can reach it."""
    if not (task.own and task.own.check):
        return None
    with edited_core(task.own.sources) as top:
        function = runpy.run_path(str(top / task.file))[task.own.check]

    def check(*arguments: Any) -> str | bool:
        try:
            said = function(*arguments)
        except Exception as error:  # a result of the wrong shape, most likely
            return f"The check stops with {type(error).__name__}: {error}"
        return said if isinstance(said, str) else bool(np.all(said))

    return check
