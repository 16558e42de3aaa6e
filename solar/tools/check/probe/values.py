"""Values as the probe reports them: plain lists and numbers, which JSON can hold."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..experiments.uniforms import Type, block_values, uniforms_of
from ..watching.calls import Array

Value = dict[str, Any]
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


def uniform_value(name: str, kind: Type, numbers: Array) -> Value:
    type_name = kind.name.removeprefix("GL_").lower()
    return {"name": name, "kind": "uniform", "value": plain(np.squeeze(numbers), type_name)}


def uniform_values(program: int) -> Iterator[Value]:
    for uniform in uniforms_of(program):
        value = uniform_value(uniform.name, uniform.type, uniform.value())
        if uniform.is_set:
            value["set_at"] = str(uniform.place)
        elif "[" not in uniform.name:  # an array may be set all at once
            value["set_at"] = None
        yield value
    for member in block_values(program):
        yield uniform_value(*member)
