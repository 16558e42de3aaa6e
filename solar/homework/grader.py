"""Marks each task by itself, and looks for a known mistake that gives the same wrong answers."""

from dataclasses import dataclass
from threading import Lock

from solar.explain.mistakes import gallery
from solar.files.errors import Failure
from solar.homework.assignments import Assignment, Slip, Task, functions
from solar.homework.body_verdict import judge_body
from solar.homework.cutting import definition, todo
from solar.homework.matrix_slips import matrix_slips
from solar.homework.runner import Outcome, Trial, run_trials
from solar.homework.sphere_verdict import judge_sphere
from solar.homework.verdicts import Verdict, compare, same_values
from solar.project.sources import Edit, source_of

NEAR_MISS = 0.4  # the least share that one recognised slip leaves


@dataclass(frozen=True)
class Result:
    task: Task
    verdict: Verdict

    @property
    def score(self) -> float:
        return round(self.task.points * self.verdict.share, 2)


class Grader:
    """One serves a whole class, from several threads."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        tasks = [task for task in assignment.tasks if not task.is_body]
        outcomes = run_trials([self.trial(task, {task.file: source_of(task.file)}) for task in tasks])
        for task, outcome in zip(tasks, outcomes, strict=True):
            if "error" in outcome:
                raise Failure(f"the reference {task.name} fails on this machine: {outcome['error']}")
        self.expected = {task: outcome["value"] for task, outcome in zip(tasks, outcomes, strict=True)}
        self.slips: dict[Task, list[tuple[str, list[Outcome]]]] = {}
        self.lock = Lock()

    def trial(self, task: Task, texts: dict[str, str]) -> Trial:
        others = [other.name for other in self.assignment.tasks if other.file == task.file and other != task]
        return Trial(task.name, task.file, texts, others)

    def grade(self, texts: dict[str, str]) -> list[Result]:
        runnable = [task for task in self.expected if task.file in texts]
        trials = [self.trial(task, texts) for task in runnable]
        outcomes = dict(zip(runnable, run_trials(trials), strict=True))
        results = []
        for number, task in enumerate(self.assignment.tasks, 1):
            if task.file not in texts:
                verdict = Verdict(0, [f"{task.file} was not handed in."], ran=False)
            elif task.is_body:
                verdict = judge_body(task.name, texts[task.file], self.assignment.scene)
            else:
                verdict = self.judge(task, outcomes[task])
                if verdict.share == 0 and todo(number, task) in texts[task.file]:
                    verdict = Verdict(0, ["Not attempted: the TODO is still there."])
            results.append(Result(task, verdict))
        return results

    def judge(self, task: Task, outcome: Outcome) -> Verdict:
        if "error" in outcome:
            return Verdict(0, [f"It could not be run: {outcome['error']}"], ran=False)
        expected, actual = self.expected[task], outcome["value"]
        if task.name == "sphere":
            return judge_sphere(actual)

        verdict = compare(task.name, expected, actual)
        if not same_values(expected, actual, expected):
            known = [says for says, slip in self.slip_answers(task) if same_values(slip, actual, expected)]
            known += list(matrix_slips(expected, actual))
            if known:
                verdict.share, verdict.lines = max(verdict.share, NEAR_MISS), [known[0], *verdict.lines]
        return verdict

    def slip_answers(self, task: Task) -> list[tuple[str, list[Outcome]]]:
        """What the reference gives with each known mistake planted in it. Worked out once, if ever needed."""
        with self.lock:
            if task not in self.slips:
                slips = known_slips(task)
                planted = [Edit(task.file, slip.right, slip.wrong).applied() for slip in slips]
                outcomes = run_trials([self.trial(task, texts) for texts in planted])
                pairs = zip(slips, outcomes, strict=True)
                self.slips[task] = [(slip.says, got["value"]) for slip, got in pairs if "value" in got]
            return self.slips[task]


def known_slips(task: Task) -> list[Slip]:
    """The grader's own, and the gallery's rows that could change this task's answers."""
    source = source_of(task.file)
    within = source if task.is_shader else definition(source, task)  # a student may also have edited main()
    rows = [row for row in gallery().values() if row.file == task.file and row.right in within]
    classic = [Slip(row.right, row.wrong, f"A classic mistake: {row.summary}. {row.cause}") for row in rows]
    return [*functions()[task.name].slips, *classic]
