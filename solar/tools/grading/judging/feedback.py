"""Showing a student one check that fails: its input, and the expected and actual answers."""

import textwrap
from typing import Any

import numpy as np

from solar.bodies import Body
from solar.files.output import as_png

from ..assignments.tasks import CALLED, Task
from ..shared.answers import agree
from ..shared.mistakes import Outcome
from .verdicts import Verdict, difference, picture


def show_failure(verdict: Verdict, index: int, expected: Outcome, actual: Outcome) -> None:
    task = verdict.task
    case = task.inputs[index]
    verdict.lines.append("The first that fails:")
    if task.kind in CALLED:
        call = f"  input: {task.name}({', '.join(map(spell, case))})"
        verdict.lines += [textwrap.fill(call, 110, subsequent_indent="    "), *values(task, expected, actual)]
        if index in task.remarks:
            verdict.lines.append(f"  {task.remarks[index]}")
        return

    verdict.lines.append(f"  pose: {task.remarks.get(index, case)}")
    if "error" in expected or "error" in actual:
        verdict.lines.append(f"  {actual.get('error', 'Nothing was raised.')}")
        return
    change = difference(expected, actual)
    y, x = np.unravel_index(change.max(axis=2).argmax(), change.shape[:2])
    right, own = picture(expected), picture(actual)
    colours = f"expected {tuple(right[y, x].tolist())}, actual {tuple(own[y, x].tolist())}"
    verdict.lines.append(f"  at pixel {x},{y}: {colours}")
    verdict.pictures = {
        "expected": as_png(right),
        "actual": as_png(own),
        "difference": as_png(4 * change.clip(0, 63)),
    }


def spell(value: Any) -> str:
    """An argument as a student can read it."""
    if isinstance(value, Body):
        return f"Body(radii={value.radii}, position={value.position}, {value.orbit}, {value.spin})"
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return str(np.round(value, 3).tolist())
    return f"{value:.5g}" if isinstance(value, float) else repr(value)


def values(task: Task, expected: Outcome, actual: Outcome) -> list[str]:
    """Of an answer with several parts, only the first that is wrong."""
    part = ""
    if "value" in expected and "value" in actual:
        right, own = expected["value"], actual["value"]
        if missing := sorted({key.split(":")[0] for key in right.keys() - own.keys()}):
            return [f"  expected a Placement for {' and '.join(missing)}. Is every child visited?"]
        part = next((key for key in right if not agree(right[key], own[key], task.tolerance)), "")

    lines = []
    for title, outcome in ("expected", expected), ("actual", actual):
        if "error" in outcome:
            lines.append(f"  {title}: {'a ValueError' if outcome is expected else outcome['error']}")
            continue
        value = outcome["value"].get(part, next(iter(outcome["value"].values()), []))
        try:
            text = np.array2string(np.round(value, 4) + 0.0, suppress_small=True, threshold=40, prefix="    ")
        except (TypeError, ValueError, OverflowError):  # it is not one block of numbers
            text = repr(value)[:600]
        lines.append(f"  {title}{f' ({part})' if part else ''}:\n    {text}")
    return lines
