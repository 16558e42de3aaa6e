"""An exercise of the notes earns all or nothing, by the comparison that the page's Check makes."""

from collections.abc import Callable

from solar.files.errors import Failure
from solar.files.output import as_png
from solar.tools.exercises.comparison import Picture, compare

from ..assignments.tasks import Task
from ..running.runner import run_trials
from ..running.trial import Trial, decoded
from ..shared.mistakes import Outcome
from .reference import DRAWING_SECONDS
from .verdicts import Verdict, could_not_run

Frames = list[Picture]


def program_trial(task: Task, texts: dict[str, str]) -> Trial:
    return Trial(task.name, task.file, task.kind, [], texts, DRAWING_SECONDS)


def frames_in(outcome: Outcome) -> Frames:
    return [decoded(text, shape) for shape, text in outcome["value"]]


def goal_of(task: Task) -> Frames:
    (outcome,) = run_trials([program_trial(task, {task.file: task.solution})])
    if "error" in outcome:
        raise Failure(f"the solution of {task.name} fails on this machine: {outcome['error']}")
    return frames_in(outcome)


def judge_exercise(
    task: Task, texts: dict[str, str], goal: Frames, run: Callable[[Trial], Outcome]
) -> Verdict:
    """It may need the student's other files. But a later edit to the core may break it."""
    verdict = judge_frames(task, run(program_trial(task, texts)), goal)
    if verdict.fraction or not any("/" in file for file in texts):
        return verdict
    alone = judge_frames(task, run(program_trial(task, {task.file: texts[task.file]})), goal)
    return alone if alone.fraction else verdict


def judge_frames(task: Task, outcome: Outcome, goal: Frames) -> Verdict:
    if "error" in outcome:
        return could_not_run(task, outcome)
    found = compare(frames_in(outcome), goal)
    if found.matches:
        return Verdict(task, 1, [])
    return Verdict(task, 0, [found.message], pictures={"comparison": as_png(found.sheet)})
