"""Comparing a function's answers with the reference's: numbers, or pictures."""

import base64
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from solar.files.images import Pixels
from solar.tools.grading.answers import agree
from solar.tools.grading.calling import SIDE
from solar.tools.grading.cases import CASES, WHAT_IS_NEW, spell
from solar.tools.grading.poses import DRAWINGS, POSES
from solar.tools.grading.runner import Outcome
from solar.tools.grading.tasks import Task

LEVELS, STRAY_PIXELS = 3, 12  # how far two right pictures may differ
Check = Callable[..., Any]  # a lecturer's: (result, expected, *arguments) to True, False or a message


@dataclass
class Verdict:
    share: float  # of the task's points
    lines: list[str]
    mistakes: list[str] = field(default_factory=list)  # those that were named, with nothing of the inputs
    pictures: dict[str, Pixels] = field(default_factory=dict)
    ran: bool = True
    absent: bool = False  # no work was found


def cases_of(task: Task) -> dict[str, Any]:
    """What is tried, under the words that describe it."""
    if task.own:
        cases = [*task.own.examples, *task.own.inputs]
    elif task.kind != "python":
        return (POSES | DRAWINGS)[task.name]
    else:
        cases = CASES[task.name]
    words = [str(case) if task.is_shader else f"{task.name}({', '.join(map(spell, case))})" for case in cases]
    return {each + " " * number: case for number, (each, case) in enumerate(zip(words, cases, strict=True))}


def same(expected: Outcome, actual: Outcome, tolerance: float = 1e-4) -> bool:
    if "error" in expected or "error" in actual:
        return bool(expected.get("refusal") and expected["refusal"] == actual.get("refusal"))
    if isinstance(expected["value"], str):
        strays = difference(picture(expected), picture(actual)).max(axis=2) > LEVELS
        return int(strays.sum()) <= STRAY_PIXELS
    return agree(expected["value"], actual["value"], tolerance)


def close(expected: Any, actual: Any) -> bool:
    """Loose enough for float32."""
    return np.shape(expected) == np.shape(actual) and np.allclose(actual, expected, rtol=1e-4, atol=1e-4)


def same_values(first: list[Outcome], second: list[Outcome], reference: list[Outcome]) -> bool:
    """Whether two functions agree on every input that has an answer."""
    return all(same(a, b) for a, b, right in zip(first, second, reference, strict=True) if "value" in right)


def compare(task: Task, expected: list[Outcome], actual: list[Outcome], check: Check | None) -> Verdict:
    cases, said, tolerance = cases_of(task), {}, task.own.tolerance if task.own else 1e-4
    passed = [same(want, got, tolerance) for want, got in zip(expected, actual, strict=True)]
    for number, (want, got, arguments) in enumerate(zip(expected, actual, cases.values(), strict=True)):
        if check and "value" in want and "value" in got:
            said[number] = check(got["value"][""], want["value"][""], *arguments)
            passed[number] = said[number] is True
    if all(passed):
        return Verdict(1, [])

    # Refusing everything, or giving one answer to everything, is right now and then by luck alone.
    # So is knowing the examples by heart.
    values = [got for want, got in zip(expected, actual, strict=True) if "value" in want]
    constant = len(values) > 1 and all("value" in got and same(values[0], got) for got in values)
    hidden = list(zip(passed, expected, strict=True))[len(task.own.examples) if task.own else 0 :]
    earned = not constant and any(ok and "value" in want for ok, want in hidden)
    verdict = Verdict(sum(passed) / len(passed) if earned else 0, [])
    if constant and task.kind == "python":
        verdict.lines.append("It gives the same answer to every input.")
    elif any(passed) and not earned:
        verdict.lines.append("It earns nothing until it is right for one of the grader's own inputs.")

    first = passed.index(False)
    want, got, case = expected[first], actual[first], list(cases)[first].strip()
    verdict.lines.append(f"{sum(passed)} of {len(passed)} checks pass. The first that fails:")
    if task.kind == "python":
        notes = filter(None, [WHAT_IS_NEW.get((task.name, first)), said.get(first)])
        verdict.lines.append(textwrap.fill(f"  input: {case}", 110, subsequent_indent="    "))
        verdict.lines += [*describe_values(want, got), *(f"  {note}" for note in notes)]
    elif "error" in want or "error" in got:
        verdict.lines += [f"  pose: {case}", f"  {got.get('error', 'Nothing was raised.')}"]
    else:
        right, own = picture(want), picture(got)
        change = difference(right, own)
        y, x = np.unravel_index(change.max(axis=2).argmax(), (SIDE, SIDE))
        colours = f"expected {tuple(right[y, x].tolist())}, actual {tuple(own[y, x].tolist())}"
        verdict.lines += [f"  pose: {case}", f"  at pixel {x},{y}: {colours}"]
        verdict.pictures = {"expected": right, "actual": own, "difference": 4 * change.clip(0, 63)}
    return verdict


def describe_values(want: Outcome, got: Outcome) -> list[str]:
    part = ""
    if "value" in want and "value" in got:
        if missing := sorted({key.split(":")[0] for key in want["value"].keys() - got["value"].keys()}):
            return [f"  expected a Placement for {' and '.join(missing)}. Is every child visited?"]
        wrong = (key for key, right in want["value"].items() if not agree(right, got["value"][key], 1e-4))
        part = next(wrong, "")

    def show(title: str, outcome: Outcome, otherwise: str) -> str:
        if "error" in outcome:
            return f"  {title}: {otherwise}"
        value = outcome["value"].get(part, next(iter(outcome["value"].values()), []))
        try:
            array = np.asarray(value).round(4) + 0.0
            text = np.array2string(array, suppress_small=True, threshold=40, prefix="    ")
        except (TypeError, ValueError, OverflowError):  # it is not one block of numbers
            text = repr(value)[:600]
        return f"  {title}{f' ({part})' if part else ''}:\n    {text}"

    return [show("expected", want, "a ValueError"), show("actual", got, got.get("error", ""))]


def picture(outcome: Outcome) -> Pixels:
    return np.frombuffer(base64.b64decode(outcome["value"]), dtype=np.uint8).reshape(SIDE, SIDE, 3)


def difference(first: Pixels, second: Pixels) -> Pixels:
    return np.maximum(first, second) - np.minimum(first, second)
