"""Marks each task by itself, and looks for known mistakes that give the same wrong answers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from threading import Lock

from solar.files.errors import BadInput, Failure
from solar.tools.grading.apart import run_apart
from solar.tools.grading.assignments import Assignment
from solar.tools.grading.body_verdict import judge_body
from solar.tools.grading.calling import Trial
from solar.tools.grading.cutting import definition, is_untouched, todo
from solar.tools.grading.matrix_slips import matrix_slips
from solar.tools.grading.reference import load_check, reference_answers, trial_of
from solar.tools.grading.runner import Outcome, run_trials
from solar.tools.grading.sphere_verdict import judge_sphere
from solar.tools.grading.tasks import Slip, Task
from solar.tools.grading.verdicts import Verdict, compare, same, same_values
from solar.tools.mistakes.gallery import gallery
from solar.tools.mistakes.sources import Edit, source_of

NEAR_MISS = 0.4  # the least share that one recognised slip leaves. Two leave half of that.


@dataclass(frozen=True)
class Result:
    task: Task
    verdict: Verdict

    @property
    def score(self) -> float:
        return round(self.task.points * self.verdict.share, 2)


class Grader:
    """One serves a whole class, from several threads. With a `user`, students' code runs as that."""

    def __init__(self, assignment: Assignment, user: str = "") -> None:
        self.assignment, self.user, self.lock = assignment, user, Lock()
        self.expected = reference_answers(assignment, [task for task in assignment.tasks if not task.is_body])
        self.checks = {task: load_check(task) for task in self.expected}
        self.slips: dict[tuple[Task, int], list[tuple[list[str], list[Outcome]]]] = {}
        for task, expected in self.expected.items():
            if task.own and (verdict := compare(task, expected, expected, self.checks[task])).share < 1:
                opening = f"{assignment.path}: your own {task.name} fails your check."
                raise BadInput("\n".join([opening, *verdict.lines]))

    def run(self, trials: dict[Task, Trial]) -> dict[Task, Outcome]:
        if not self.user:
            return dict(zip(trials, run_trials(list(trials.values())), strict=True))
        return {task: run_apart(trial, task, self.assignment, self.user) for task, trial in trials.items()}

    def grade(self, texts: dict[str, str]) -> list[Result]:
        handed_in = [task for task in self.expected if task.file in texts]
        outcomes = self.run({task: trial_of(task, self.assignment, texts) for task in handed_in})
        results = []
        for number, task in enumerate(self.assignment.tasks, 1):
            if task.file not in texts:
                verdict = Verdict(0, [f"{task.file} was not handed in."], ran=False, absent=True)
            elif task.is_body:
                verdict = judge_body(task.name, texts[task.file], self.assignment.scene)
            elif is_untouched(texts[task.file], [task]):  # so there is no mistake to search for
                verdict = Verdict(0, ["Not attempted."], absent=True)
            else:
                verdict = self.judge(task, outcomes[task])
            if verdict.share == 0 and todo(number, task) in texts.get(task.file, "") and not task.is_body:
                verdict = Verdict(0, ["Not attempted: the TODO is still there."], absent=True)
            elif verdict.share < 1 and task.kind == "drawing" and task in outcomes:
                self.explain(task, texts, outcomes[task], verdict)
            results.append(Result(task, verdict))
        return results

    def judge(self, task: Task, outcome: Outcome) -> Verdict:
        if "error" in outcome:
            return Verdict(0, [f"It could not be run: {outcome['error']}"], ran=False)
        expected, actual = self.expected[task], outcome["value"]
        if task.name == "sphere" and not task.own:
            return judge_sphere(actual)

        verdict = compare(task, expected, actual, self.checks[task])
        if verdict.share < 1 and not same_values(expected, actual, expected):
            verdict.mistakes = next(self.mistakes(task, actual), [])
            verdict.lines[:0] = verdict.mistakes
            if verdict.mistakes and not task.own:
                verdict.share = max(verdict.share, NEAR_MISS / len(verdict.mistakes))
        return verdict

    def mistakes(self, task: Task, actual: list[Outcome]) -> Iterator[list[str]]:
        """The simplest account first: one known slip, then what the numbers show, then two slips."""
        expected = self.expected[task]
        for count in 1, 2:
            for says, answers in self.slip_answers(task, count):
                if same_values(answers, actual, expected):
                    yield says
            with suppress(TypeError, ValueError):  # a lecturer's function need not give numbers
                yield from ([says] for says in list(matrix_slips(expected, actual)) if count == 1)

    def slip_answers(self, task: Task, count: int) -> list[tuple[list[str], list[Outcome]]]:
        """What the reference gives with so many known mistakes planted in it. Worked out once, if ever."""
        with self.lock:
            if (task, count) not in self.slips:
                planted = []
                for slips in combinations([] if task.own else known_slips(task), count):
                    with suppress(Failure):  # both are edits of the same words
                        texts: dict[str, str] = {}
                        for slip in slips:
                            texts = Edit(task.file, slip.right, slip.wrong).applied(texts)
                        says = [slip.says for slip in slips]
                        planted.append((says, trial_of(task, self.assignment, texts)))
                outcomes = run_trials([trial for _, trial in planted])
                pairs = zip(planted, outcomes, strict=True)
                self.slips[task, count] = [(says, got["value"]) for (says, _), got in pairs if "value" in got]
            return self.slips[task, count]

    def explain(self, task: Task, texts: dict[str, str], outcome: Outcome, verdict: Verdict) -> None:
        """Add what `solar check` finds in the first drawing that is wrong."""
        trial, expected = trial_of(task, self.assignment, texts), self.expected[task]
        cases = zip(trial.cases, expected, outcome.get("value") or [outcome] * len(expected), strict=True)
        if wrong := [case for case, want, got in cases if "value" in want and not same(want, got)]:
            checked = self.run({task: replace(trial, kind="explain", cases=wrong[:1])})[task]
            for finding in checked.get("value", []):
                verdict.lines.append(f"solar check: {finding['place']}{finding['message']} {finding['fix']}")
                verdict.mistakes.append(finding["fix"])


def known_slips(task: Task) -> list[Slip]:
    """The grader's own, and the gallery's rows that could change this task's answers."""
    source = source_of(task.file)
    within = source if task.is_shader else definition(source, task)  # a student may also have edited main()
    rows = [row for row in gallery().values() if row.file == task.file and row.right in within]
    classic = [Slip(row.right, row.wrong, f"A classic mistake: {row.summary}. {row.cause}") for row in rows]
    return [*task.row.slips, *classic]
