"""A draw's uniforms, and every value that a shader sets, as lists and numbers that JSON can hold."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from OpenGL import GL as gl

from ..experiments.uniforms import Type, block_values, uniforms_of
from ..job import Report
from ..source.outputs import COUNT, NEGATIVE_BASE, NOT_FINITE, NOT_UNIT, TURN, Slot
from ..watching.calls import Array
from ..watching.places import origin
from .shader import RunShader, Shader

WARNINGS = NOT_FINITE, NEGATIVE_BASE, NOT_UNIT  # the most telling first
FIRST_TURNS = 3  # that are shown, of a loop in which nothing goes bad
LARGEST_EXACT = 2**24  # past this, a float cannot hold every whole number
PYTHON_TYPES = {"b": bool, "i": int, "u": int, "s": int}  # by a type's first letter. A sampler is its unit.


def plain(numbers: Array, type_name: str = "float") -> Any:
    """A matrix is a list of rows. JSON has no NaN or infinity, so those are strings."""
    if numbers.ndim:
        return [plain(row, type_name) for row in numbers]
    number = float(numbers)
    if not np.isfinite(number):
        return json.dumps(number)
    kind = PYTHON_TYPES.get(type_name[0], float)
    if kind is float or (numbers.dtype.kind == "f" and abs(number) >= LARGEST_EXACT):
        return float(f"{number:.7g}")
    return kind(number)


def uniform_value(name: str, kind: Type, numbers: Array) -> Report:
    type_name = kind.name.removeprefix("GL_").lower()
    return {"name": name, "kind": "uniform", "value": plain(np.squeeze(numbers), type_name)}


def uniform_values(program: int) -> Iterator[Report]:
    for uniform in uniforms_of(program):
        value = uniform_value(uniform.name, uniform.type, uniform.value())
        if uniform.is_set:
            value["set_at"] = str(uniform.place)
        elif "[" not in uniform.name:  # an array may be set all at once
            value["set_at"] = None
        yield value
    for member in block_values(program):
        yield uniform_value(*member)


def describe_shader(shader: Shader, run: RunShader) -> Report:
    """Its text, with its values and its warnings."""
    start = origin(shader.source)
    first_line = start.line if start else 1
    warnings = list(warnings_in(shader, run))
    values = []
    for slot in sorted(shader.slots, key=lambda slot: slot.line):
        if slot.is_value:
            line = first_line + slot.line - 1 if slot.line else None
            value = {"name": slot.name, "kind": slot.kind, "line": line, "site": slot.site}
            values.append(value | with_turns(shader, slot, run, warnings))
    text = {"file": start and start.file, "line": first_line, "text": shader.source}
    return text | {"values": values, "warnings": warnings}


class Reading(NamedTuple):
    times: int  # that the value was set
    turn: int  # of its loop or its function, in which it was set last
    value: Any  # a vertex shader's has an entry for each corner


def measure(shader: Shader, slot: Slot, run: RunShader, **limits: int) -> Reading:
    columns = np.stack([run(site, **limits) for site in slot.sites], axis=-1)
    corners = []
    for numbers in columns:
        rows = np.squeeze(numbers[: slot.rows])
        corners.append(plain(rows, slot.type) if numbers[COUNT, 0] else None)
    times = int(columns[:, COUNT].max())
    value = corners if times and shader.stage == gl.GL_VERTEX_SHADER else corners[0]
    return Reading(times, int(columns[:, TURN].max()), value)


def with_turns(shader: Shader, slot: Slot, run: RunShader, warnings: list[Report]) -> Report:
    """Of a value that is set several times: the turn of the first warning, or else the first few."""
    last = measure(shader, slot, run)
    limits = list(range(1, last.times)[:FIRST_TURNS])
    if limits and warnings:
        at_warning = measure(shader, slot, run, until=warnings[0]["site"])
        if 0 < at_warning.times < last.times:
            limits = [at_warning.times]
    earlier = [measure(shader, slot, run, times=limit) for limit in limits]
    return last._asdict() | {"turns": [[each.turn, each.value] for each in earlier]}


def warnings_in(shader: Shader, run: RunShader) -> Iterator[Report]:
    corners = run(0)
    for kind in WARNINGS:
        for numbers in corners[corners[:, kind] > 0][:1]:
            site = int(numbers[kind])
            slot = shader.slot_at(site)
            if kind != NOT_FINITE:
                yield warning(shader, slot, numbers[kind + 1])
                continue
            first = measure(shader, slot, run, until=site)
            found = warning(shader, slot, "NaN" if "NaN" in str(first.value) else "infinity")
            found["site"] = site
            if measure(shader, slot, run).turn > 1:
                found["message"] += f" That is in iteration {first.turn:,}."
            yield found


def warning(shader: Shader, slot: Slot, what: Array | str) -> Report:
    """What is nearly always a bug. `what` is the base, the length, or else a word such as NaN."""
    name = f"`{slot.name}`"
    if slot.kind == "pow base":
        message = f"pow is given a negative number: {name} is {what:.3g}. That is NaN on many drivers."
    elif slot.kind == "normal":
        message = f"The normal {name} has length {what:.3g}, so dot does not give a cosine."
    elif slot.kind in ("input", "texture"):
        message = f"{name} is already {what} as it arrives."
    else:
        message = f"{what} first appears here, in {name}."
    return shader.place_of(slot.line)._asdict() | {"message": message, "site": slot.site}
