"""Marks each task by itself. One rule gives the mark of every function, shipped or private."""

from dataclasses import dataclass, replace
from functools import cache, partial
from threading import Lock

from solar.files.errors import BadInput

from ..public.mistakes import Known, Outcome, name_mistakes
from ..running.isolation import run_isolated
from ..running.runner import run_trials
from ..running.trial import Trial
from ..setting.assignments import Assignment
from ..setting.cutting import cut, is_untouched
from ..setting.tasks import Task
from .body import judge_body
from .feedback import show_failure
from .reference import hidden_cases, known_mistakes, load_check, reference_answers, trial_of
from .sphere import judge_sphere
from .verdicts import Verdict, difference, same

NAMED_MISTAKE = 0.4  # the least that a function with one named mistake earns. With two, it is half of that.
NEAR = 0.25  # pictures are nearly right if they have no more than this fraction of the blank's error
NEARLY_RIGHT = "The picture is nearly right, but not quite."


@dataclass(frozen=True)
class Result:
    task: Task
    verdict: Verdict

    @property
    def score(self) -> float:
        return round(self.task.points * self.verdict.fraction, 2)


class Grader:
    """One serves a whole class, from several threads. With a `user`, students' code runs as that."""

    def __init__(self, assignment: Assignment, user: str = "") -> None:
        self.assignment = assignment
        self.user = user
        self.cases = {task: hidden_cases(task) for task in assignment.tasks if not task.is_body}
        self.expected = reference_answers(assignment, self.cases)
        self.checks = {task: load_check(task) for task in self.cases}
        for task, expected in self.expected.items():
            if refusals := [said for said in self.run_checks(task, expected) if said is not True]:
                raise BadInput(f"{assignment.path}: your own {task.name} fails your check: {refusals[0]}")

        # These are worked out once, if any student needs them.
        self.lock = Lock()
        self.known = cache(self.find_known)
        self.blank = cache(self.find_blank)

    def find_known(self, task: Task) -> list[Known]:
        return known_mistakes(self.assignment, {task: self.cases[task]})[task]

    def find_blank(self, task: Task) -> list[Outcome]:
        texts = {task.file: cut(self.assignment.solution(task.file), 0, task)}
        (outcome,) = run_trials([trial_of(task, self.assignment, texts, self.cases[task])])
        return list(outcome.get("value", []))

    def run(self, trials: dict[Task, Trial]) -> dict[Task, Outcome]:
        if not self.user:
            return dict(zip(trials, run_trials(list(trials.values())), strict=True))
        return {task: run_isolated(trial, task, self.assignment, self.user) for task, trial in trials.items()}

    def grade(self, texts: dict[str, str]) -> list[Result]:
        begun = [task for task in self.cases if task.file in texts]
        begun = [task for task in begun if not is_untouched(texts[task.file], [task])]
        trials = {task: trial_of(task, self.assignment, texts, self.cases[task]) for task in begun}
        outcomes = self.run(trials)
        results = []
        for task in self.assignment.tasks:
            if task.file not in texts:
                verdict = Verdict(0, [f"{task.file} was not handed in."], ran=False, absent=True)
            elif task.is_body:
                verdict = judge_body(task.name, texts[task.file], self.assignment.scene)
            elif task not in begun:
                verdict = Verdict(0, ["Not attempted: the TODO is still there."], absent=True)
            elif "error" in outcomes[task]:
                lines = [f"It could not be run: {outcomes[task]['error']}"]
                verdict = Verdict(0, lines, ran=False, timed_out="timed out" in outcomes[task])
            elif task.name == "sphere" and not task.own:
                verdict = judge_sphere(self.cases[task], outcomes[task]["value"])
            else:
                verdict = self.judge(task, outcomes[task]["value"])
            if task in begun and task.kind == "drawing" and verdict.fraction < 1 and not verdict.timed_out:
                self.explain(task, trials[task], outcomes[task], verdict)
            results.append(Result(task, verdict))
        return results

    def run_checks(self, task: Task, actual: list[Outcome]) -> list[str | bool]:
        """For each input: True, or else False or the message of the lecturer's check."""
        check = self.checks[task]
        said = []
        for case, right, own in zip(self.cases[task], self.expected[task], actual, strict=True):
            if check and "value" in right and "value" in own:
                said.append(check(own["value"][""], right["value"][""], *case))
            else:
                said.append(same(right, own, task.tolerance))
        return said

    def judge(self, task: Task, actual: list[Outcome]) -> Verdict:
        """A function earns the fraction of its checks that pass, or more if its mistake can be named."""
        expected = self.expected[task]
        said = self.run_checks(task, actual)
        passed = [each is True for each in said]
        if all(passed):
            return Verdict(1, [])

        fraction = sum(passed) / len(passed)
        count = f"{sum(passed)} of {len(passed)} checks pass"
        reason = f"{count}, which earns {fraction:.0%}."
        answered = [index for index, outcome in enumerate(expected) if "value" in outcome]
        if any(passed) and not any(passed[index] for index in answered):
            fraction = 0
            reason = "It refuses bad input, but gives no right answer, which earns nothing."
        mistakes = self.name_mistakes(task, actual)
        if is_constant([actual[index] for index in answered], task.tolerance):
            fraction = 0
            reason = "It gives the same answer to every input, which earns nothing."
        elif mistakes and NAMED_MISTAKE / len(mistakes) > fraction:
            fraction = NAMED_MISTAKE / len(mistakes)
            reason = f"{count}, but the mistake can be named, which earns {fraction:.0%}."

        verdict = Verdict(fraction, [*mistakes, reason], mistakes)
        if all("error" in outcome for outcome in actual):
            verdict.error = f"{task.name} stops with {actual[0]['error']}"
        first = passed.index(False)
        show_failure(verdict, task, first, expected[first], actual[first])
        if said[first]:
            verdict.lines.append(f"  {said[first]}")
        return verdict

    def name_mistakes(self, task: Task, actual: list[Outcome]) -> list[str]:
        expected = self.expected[task]
        with self.lock:
            known = self.known(task)
            blank = self.blank(task) if task.is_shader else []
        mistakes = name_mistakes(expected, actual, known, partial(same, tolerance=task.tolerance))
        if blank and not mistakes and total_error(expected, actual) <= NEAR * total_error(expected, blank):
            return [NEARLY_RIGHT]
        return mistakes

    def explain(self, task: Task, trial: Trial, outcome: Outcome, verdict: Verdict) -> None:
        """Add what `solar check` finds in the first drawing that is wrong."""
        actual = outcome.get("value") or [outcome] * len(trial.cases)
        for case, right, own in zip(trial.cases, self.expected[task], actual, strict=True):
            if "value" in right and not same(right, own, task.tolerance):
                checked = self.run({task: replace(trial, kind="explain", cases=[case])})[task]
                for found in checked.get("value", []):
                    verdict.lines.append(f"solar check: {found['place']}{found['message']} {found['fix']}")
                    verdict.mistakes.append(found["fix"])
                return


def is_constant(answers: list[Outcome], tolerance: float) -> bool:
    """Such a function is right now and then by luck alone. Pictures of one scene may well be alike."""
    are_numbers = all(isinstance(answer.get("value"), dict) for answer in answers)
    return are_numbers and len(answers) > 1 and all(same(answers[0], each, tolerance) for each in answers)


def total_error(expected: list[Outcome], actual: list[Outcome]) -> int:
    return sum(int(difference(*pair).sum()) for pair in zip(expected, actual, strict=True))
