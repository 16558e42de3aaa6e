"""What a task's child is given to do, and the lecturer's side of it: the right answers, and any check."""

import runpy
from dataclasses import replace
from typing import Any

import numpy as np

from solar.files.errors import BadInput, Failure
from solar.tools.grading.assignments import Assignment
from solar.tools.grading.calling import Trial
from solar.tools.grading.poses import COLOURED
from solar.tools.grading.runner import Outcome, run_trials
from solar.tools.grading.tasks import Task
from solar.tools.grading.verdicts import Check, cases_of
from solar.tools.mistakes.sources import edited_core, source_of


def trial_of(task: Task, assignment: Assignment, texts: dict[str, str]) -> Trial:
    """A private Python file's other answers are never put where a student's code runs."""
    others = [other.name for other in assignment.tasks if other.file == task.file and other != task]
    cases = list(cases_of(task).values())
    replaced = [] if task.is_private else others
    trial = Trial(task.name, task.file, task.kind, cases, texts, replaced, is_own=bool(task.own))
    if not task.is_shader:
        return trial
    shaders = {file: text for file, text in assignment.sources.items() if file.startswith("glsl/")}
    if not task.own:
        return replace(trial, cases=[COLOURED | pose for pose in cases], texts={task.file: texts[task.file]})
    scene = str(assignment.scene.path.resolve())
    return replace(trial, texts={task.file: texts[task.file]}, others=others, reference=shaders, scene=scene)


def reference_answers(assignment: Assignment, tasks: list[Task]) -> dict[Task, list[Outcome]]:
    trials = []
    for task in tasks:
        own = task.own.sources if task.own else {}
        trial = trial_of(task, assignment, own or {task.file: source_of(task.file)})
        trials.append(replace(trial, is_lecturers=True))
    outcomes = dict(zip(tasks, run_trials(trials), strict=True))
    for task, outcome in outcomes.items():
        answers = [each for each in outcome.get("value", []) if not each.get("refusal")]
        if errors := [each["error"] for each in (outcome, *answers) if "error" in each]:
            if task.own:
                raise BadInput(f"{assignment.path}: your own {task.name} fails: {errors[0]}")
            raise Failure(f"the reference {task.name} fails on this machine: {errors[0]}")
    return {task: outcome["value"] for task, outcome in outcomes.items()}


def load_check(task: Task) -> Check | None:
    """The lecturer's own code, so it runs here, where no student's can reach it."""
    if not (task.own and task.own.check):
        return None
    with edited_core(task.own.sources) as top:
        function = runpy.run_path(str(top / task.file))[task.own.check]

    def check(*arguments: Any) -> Any:
        try:
            said = function(*arguments)
        except Exception as error:  # a result of the wrong shape, most likely
            return f"The check stops with {type(error).__name__}: {error}"
        return said if isinstance(said, str) else bool(np.all(said))

    return check
