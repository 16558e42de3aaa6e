"""A task's verdict, and when two answers are the same: as numbers, or as pictures."""

from base64 import b64decode
from dataclasses import dataclass, field

import numpy as np

from solar.files.images import Pixels
from solar.tools.exercises.comparison import gaps_between

from ..assignments.tasks import Task
from ..running.trial import SIDE
from ..shared.answers import agree
from ..shared.mistakes import Outcome

LEVELS = 3  # two right pictures may differ by this much,
STRAY_PIXELS = 12  # and by more in so many pixels


@dataclass
class Verdict:
    task: Task
    fraction: float  # of the task's points
    lines: list[str]
    mistakes: list[str] = field(default_factory=list)  # those that were named, with nothing of the inputs
    pictures: dict[str, bytes] = field(default_factory=dict)  # as PNG files
    ran: bool = True
    error: str = ""  # which it raises for every input
    absent: bool = False  # no work was found
    timed_out: bool = False
    wrong_answer: str = ""  # a label for it, since no mistake in a lecturer's own task is known in advance

    @property
    def score(self) -> float:
        return round(self.task.points * self.fraction, 2)

    @property
    def heading(self) -> str:
        return f"{self.task.name}: {self.score:g} of {self.task.points:g}"


def same(expected: Outcome, actual: Outcome, tolerance: float) -> bool:
    if "error" in expected or "error" in actual:
        return "refusal" in expected and expected["refusal"] == actual.get("refusal")
    if isinstance(expected["value"], str):
        return int((difference(expected, actual).max(axis=2) > LEVELS).sum()) <= STRAY_PIXELS
    return agree(expected["value"], actual["value"], tolerance)


def picture(outcome: Outcome) -> Pixels:
    shape = outcome.get("shape", (SIDE, SIDE, 3))  # only an exercise chooses its own
    return np.frombuffer(b64decode(outcome["value"]), np.uint8).reshape(shape)


def difference(first: Outcome, second: Outcome) -> Pixels:
    return gaps_between(picture(first), picture(second))
