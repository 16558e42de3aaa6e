"""Marks each task by itself. One rule gives the mark of every function, shipped or private."""

import ast
import json
from dataclasses import replace
from functools import cache, partial
from threading import Lock
from zlib import crc32

from solar.files.errors import BadInput
from solar.files.output import as_png
from solar.tools.exercises.comparison import compare

from ..assignments.assignment import Assignment
from ..assignments.cutting import cut, is_blank
from ..assignments.tasks import Task
from ..running.isolation import run_isolated
from ..running.runner import run_trials
from ..running.trial import Trial
from ..shared.mistakes import Outcome, name_mistakes
from .body import judge_body
from .feedback import show_failure
from .reference import blank_answers, known_mistakes, load_check, reference_answers, trial_of
from .sphere import judge_sphere
from .verdicts import Verdict, difference, picture, same

NAMED_MISTAKE = 0.4  # the least that a function with one named mistake earns. With two, it is half of that.
NEAR = 0.25  # pictures are nearly right if they have no more than this fraction of the blank's error
NEARLY_RIGHT = "The picture is nearly right, but not quite."


class Grader:
    """One serves a whole class, from several threads. With a `user`, students' code runs as that."""

    def __init__(self, assignment: Assignment, user: str = "") -> None:
        self.assignment = assignment
        self.user = user
        runnable = [task for task in assignment.tasks if task.kind != "body"]
        self.expected = reference_answers(assignment, runnable)
        self.checks = {task: load_check(task) for task in runnable if task.check}
        for task in self.checks:
            if refusals := [said for said in self.run_checks(task, self.expected[task]) if said is not True]:
                raise BadInput(f"{assignment.path}: your own {task.name} fails your check: {refusals[0]}")

        # These are worked out once, if any student needs them.
        self.lock = Lock()
        self.known = cache(lambda task: known_mistakes(assignment, [task])[task])
        self.blank = cache(partial(blank_answers, assignment))

    def run(self, trials: dict[Task, Trial]) -> dict[Task, Outcome]:
        if not self.user:
            return dict(zip(trials, run_trials(list(trials.values())), strict=True))
        return {task: run_isolated(trial, task, self.assignment, self.user) for task, trial in trials.items()}

    def run_one(self, task: Task, trial: Trial) -> Outcome:
        return self.run({task: trial})[task]

    def grade(self, texts: dict[str, str]) -> list[Verdict]:
        begun = [
            task for task in self.expected if task.file in texts and not is_blank(texts[task.file], task)
        ]
        trials = {task: trial_of(task, self.assignment, texts) for task in begun}
        outcomes = self.run(trials)
        verdicts = []
        for task in self.assignment.tasks:
            if task.file not in texts:
                verdict = Verdict(task, 0, [f"{task.file} was not handed in."], ran=False, absent=True)
            elif task.kind == "body":
                verdict = judge_body(task, texts[task.file], self.assignment.scene)
            elif task not in begun:
                verdict = Verdict(task, 0, ["Not attempted: the TODO is still there."], absent=True)
            else:
                verdict = self.judge(task, trials[task], outcomes[task])
                again = second_trial(task, trials[task])
                if again and verdict.fraction < 1:
                    second = self.judge(task, again, self.run_one(task, again))
                    verdict = max(verdict, second, key=lambda each: each.fraction)
            verdicts.append(verdict)
        return verdicts

    def run_checks(self, task: Task, actual: list[Outcome]) -> list[str | bool]:
        """For each input: True, or else False or the message of the lecturer's check."""
        check = self.checks.get(task)
        said = []
        for case, right, own in zip(task.inputs, self.expected[task], actual, strict=True):
            if check and "value" in right and "value" in own:
                said.append(check(own["value"][""], right["value"][""], *case))
            else:
                said.append(same(right, own, task.tolerance))
        return said

    def judge(self, task: Task, trial: Trial, outcome: Outcome) -> Verdict:
        """A function earns the fraction of its checks that pass, or more if its mistake can be named."""
        if "error" in outcome:
            problem = f"It could not be run: {outcome['error']}"
            return Verdict(task, 0, [problem], ran=False, timed_out="timed out" in outcome)
        actual = outcome["value"]
        expected = self.expected[task]
        if task.is_exercise:
            return judge_frames(task, expected, actual)
        if task.name == "sphere" and not task.is_own:
            return judge_sphere(task, actual)
        said = self.run_checks(task, actual)
        passed = [each is True for each in said]
        if all(passed):
            return Verdict(task, 1, [])

        fraction = sum(passed) / len(passed)
        count = f"{sum(passed)} of {len(passed)} checks pass"
        reason = f"{count}, which earns {fraction:.0%}."
        answered = [index for index, outcome in enumerate(expected) if "value" in outcome]
        if any(passed) and not any(passed[index] for index in answered):
            fraction = 0
            reason = "It refuses bad input, but gives no right answer, which earns nothing."
        mistakes = self.name_mistakes(task, actual)
        first = passed.index(False)
        if task.kind == "drawing" and not mistakes and "value" in expected[first]:
            mistakes = self.checkers_findings(task, replace(trial, cases=[trial.cases[first]]))
        if is_constant([actual[index] for index in answered], task.tolerance):
            fraction = 0
            mistakes = []
            reason = "It gives the same answer to every input, which earns nothing."
        elif mistakes and NAMED_MISTAKE / len(mistakes) > fraction:
            fraction = NAMED_MISTAKE / len(mistakes)
            reason = f"{count}, but the mistake can be named, which earns {fraction:.0%}."

        verdict = Verdict(task, fraction, [*mistakes, reason], mistakes)
        if all("error" in outcome for outcome in actual):
            verdict.error = f"{task.name} stops with {actual[0]['error']}"
        if task.is_own:
            verdict.wrong_answer = label_of(actual)
        show_failure(verdict, first, expected[first], actual[first])
        if said[first]:
            verdict.lines.append(f"  {said[first]}")
        return verdict

    def name_mistakes(self, task: Task, actual: list[Outcome]) -> list[str]:
        expected = self.expected[task]
        with self.lock:
            known = self.known(task)
            blank = self.blank(task) if task.kind == "shader" else []
        mistakes = name_mistakes(expected, actual, known, partial(same, tolerance=task.tolerance))
        if blank and not mistakes and total_error(expected, actual) <= NEAR * total_error(expected, blank):
            return [NEARLY_RIGHT]
        return mistakes

    def checkers_findings(self, task: Task, trial: Trial) -> list[str]:
        """What `solar check` finds in one drawing, if the function has half of the calls that it needs."""
        needed = opengl_calls(task.solution) - opengl_calls(cut(task.solution, 0, task))
        if len(needed & opengl_calls(trial.texts[task.file])) < len(needed) / 2:
            return []
        checked = self.run_one(task, replace(trial, kind="explain"))
        return [f"solar check: {finding}" for finding in checked.get("value", [])]


def second_trial(task: Task, first: Trial) -> Trial | None:
    """Another way to run work that has lost marks, if there is one. The better mark counts."""
    # A right function may return other types than the lecturer's, so the student's were tried first.
    if task.is_private_python and first.others:
        return replace(first, private_file=task.path)
    # An exercise may need the student's other files. But a later edit to the core may break it.
    if task.is_exercise and any("/" in file for file in first.texts):
        return replace(first, texts={task.file: first.texts[task.file]})
    return None


def judge_frames(task: Task, goal: list[Outcome], frames: list[Outcome]) -> Verdict:
    """An exercise of the notes earns all or nothing, by the comparison that the page's Check makes."""
    found = compare(list(map(picture, frames)), list(map(picture, goal)))
    if found.matches:
        return Verdict(task, 1, [])
    return Verdict(task, 0, [found.message], pictures={"comparison": as_png(found.sheet)})


def opengl_calls(text: str) -> set[str]:
    """By their names."""
    names = [vars(node).get("attr") or vars(node).get("id", "") for node in ast.walk(ast.parse(text))]
    return {name for name in names if name.startswith("gl")}


def label_of(answers: list[Outcome]) -> str:
    """It is the same for all students who give these answers, to four places."""
    values = json.dumps([answer.get("value") for answer in answers], sort_keys=True)
    rounded = json.loads(values, parse_int=float, parse_float=lambda text: round(float(text), 4) + 0.0)
    return f"the same wrong answer ({crc32(str(rounded).encode()):08x})" if any(rounded) else ""


def is_constant(answers: list[Outcome], tolerance: float) -> bool:
    """Such a function is right now and then by luck alone. Pictures of one scene may well be alike."""
    are_numbers = all(isinstance(answer.get("value"), dict) for answer in answers)
    return are_numbers and len(answers) > 1 and all(same(answers[0], each, tolerance) for each in answers)


def total_error(expected: list[Outcome], actual: list[Outcome]) -> int:
    return sum(int(difference(*pair).sum()) for pair in zip(expected, actual, strict=True))
