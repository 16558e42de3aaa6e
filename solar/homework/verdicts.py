"""Comparing a function's answers with the reference's: numbers, or pictures."""

import base64
import textwrap
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from solar.files.images import Pixels
from solar.homework.cases import CASES, WHAT_IS_NEW, spell
from solar.homework.poses import POSES, SIDE
from solar.homework.runner import Outcome

LEVELS, STRAY_PIXELS = 3, 12  # how far two right pictures may differ


@dataclass
class Verdict:
    share: float  # of the task's points
    lines: list[str]
    pictures: dict[str, Pixels] = field(default_factory=dict)
    ran: bool = True


def same(expected: Outcome, actual: Outcome) -> bool:
    if "error" in expected or "error" in actual:
        return bool(expected.get("refusal") and actual.get("refusal"))
    if isinstance(expected["value"], str):
        strays = difference(picture(expected), picture(actual)).max(axis=2) > LEVELS
        return int(strays.sum()) <= STRAY_PIXELS
    want, got = expected["value"], actual["value"]
    return want.keys() == got.keys() and all(close(want[part], got[part]) for part in want)


def close(expected: Any, actual: Any) -> bool:
    """Loose enough for float32."""
    return np.shape(expected) == np.shape(actual) and np.allclose(actual, expected, rtol=1e-4, atol=1e-4)


def same_values(first: list[Outcome], second: list[Outcome], reference: list[Outcome]) -> bool:
    """Whether two functions agree on every input that has an answer."""
    return all(same(a, b) for a, b, right in zip(first, second, reference, strict=True) if "value" in right)


def compare(name: str, expected: list[Outcome], actual: list[Outcome]) -> Verdict:
    passed = [same(want, got) for want, got in zip(expected, actual, strict=True)]
    if all(passed):
        return Verdict(1, [])

    # Refusing everything, or giving one answer to everything, is right now and then by luck alone.
    values = [got for want, got in zip(expected, actual, strict=True) if "value" in want]
    constant = all("value" in got and same(values[0], got) for got in values)
    earned = not constant and any(ok and "value" in want for ok, want in zip(passed, expected, strict=True))
    lines = ["It gives the same answer to every input."] if constant else []
    verdict = Verdict(sum(passed) / len(passed) if earned else 0, lines)

    if any(passed) and not earned and not constant:
        verdict.lines.append("Refusing bad input earns marks only once some answer is right.")
    first = passed.index(False)
    want, got = expected[first], actual[first]
    verdict.lines.append(f"{sum(passed)} of {len(passed)} checks pass. The first that fails:")
    if name in POSES:
        right, own = picture(want), picture(got)
        change = difference(right, own)
        y, x = np.unravel_index(change.max(axis=2).argmax(), (SIDE, SIDE))
        colours = f"expected {tuple(right[y, x].tolist())}, actual {tuple(own[y, x].tolist())}"
        verdict.lines += [f"  pose: {list(POSES[name])[first]}", f"  at pixel {x},{y}: {colours}"]
        verdict.pictures = {"expected": right, "actual": own, "difference": 4 * change.clip(0, 63)}
    else:
        call = f"  input: {name}({', '.join(map(spell, CASES[name][first]))})"
        verdict.lines += [textwrap.fill(call, 110, subsequent_indent="    "), *describe_values(want, got)]
        verdict.lines += [f"  {WHAT_IS_NEW[name, first]}"] if (name, first) in WHAT_IS_NEW else []
    return verdict


def describe_values(want: Outcome, got: Outcome) -> list[str]:
    part = ""
    if "value" in want and "value" in got:
        if missing := sorted({key.split(":")[0] for key in want["value"].keys() - got["value"].keys()}):
            return [f"  expected a Placement for {' and '.join(missing)}. Is every child visited?"]
        part = next((key for key in want["value"] if not close(want["value"][key], got["value"][key])), "")

    def show(title: str, outcome: Outcome, otherwise: str) -> str:
        if "error" in outcome:
            return f"  {title}: {otherwise}"
        array = np.asarray(outcome["value"].get(part, next(iter(outcome["value"].values()), [])))
        text = np.array2string(array.round(4) + 0.0, suppress_small=True, threshold=40, prefix="    ")
        return f"  {title}{f' ({part})' if part else ''}:\n    {text}"

    return [show("expected", want, "a ValueError"), show("actual", got, got.get("error", ""))]


def picture(outcome: Outcome) -> Pixels:
    return np.frombuffer(base64.b64decode(outcome["value"]), dtype=np.uint8).reshape(SIDE, SIDE, 3)


def difference(first: Pixels, second: Pixels) -> Pixels:
    return np.maximum(first, second) - np.minimum(first, second)
