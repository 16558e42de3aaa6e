"""What the grader's child is asked to do, and how it calls a Python function and writes down the result."""

import copy
import json
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np

from solar.bodies import Body
from solar.graph import Node, walk
from solar.tools.grading.answers import plain
from solar.transforms import rotate

MOST_NUMBERS = 200_000  # in one answer
SIDE = 128  # pixels, of a picture


@dataclass(frozen=True)
class Trial:
    name: str  # the function to try
    file: str
    kind: str  # as a Task's, or "explain", for what `solar check` says of a drawing
    cases: list[Any]
    texts: dict[str, str]
    others: list[str] = field(default_factory=list)  # functions in that file to replace with the reference's
    is_own: bool = False  # a lecturer's, of which nothing is known
    is_lecturers: bool = False  # the code being run is the solution, which may use any library
    scene: str = "ball"
    reference: dict[str, str] = field(default_factory=dict)  # the lecturer's own shaders


@dataclass(frozen=True)
class Branch:
    """A node of a test tree, before it is built from the student's own Node class."""

    name: str | None
    translation: tuple[float, float, float]
    turn: tuple[float, tuple[float, float, float]] = (0, (0, 1, 0))
    scale: tuple[float, float, float] = (1, 1, 1)
    children: tuple["Branch", ...] = ()


def call_own(module: ModuleType, name: str, arguments: list[Any]) -> dict[str, Any]:
    result = plain(getattr(module, name)(*copy.deepcopy(arguments)))
    if len(json.dumps(result)) > 20 * MOST_NUMBERS:
        raise OverflowError(f"the result holds over {MOST_NUMBERS:,} numbers")
    return {"": result}


def call(module: ModuleType, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
    """One call's answer, as named arrays in lists."""
    given = [build(module, each) if isinstance(each, Branch) else copy.deepcopy(each) for each in arguments]
    result = getattr(module, name)(*given)
    if result is None:
        raise TypeError(f"{name} returned None. Is a `return` missing?")
    if isinstance(result, np.matrix):
        raise TypeError("np.matrix keeps every product two-dimensional, which will not do. Use np.array.")
    if name == "sphere":
        parts = {part: getattr(result, part) for part in ("positions", "normals", "uvs", "indices")}
    elif name == "walk":
        parts = placements(result, "world_from_model", "view_from_model", "normal_matrix")
    elif name == "orbit_node":
        result.children.append(Node(translation=(1, 0, 1), body=Body("a moon at (1, 0, 1)")))
        parts = placements(walk(result, np.identity(4), np.identity(4)), "world_from_model")
    elif name == "rasterise":  # in any order
        triangle, pixel, weights = (np.asarray(part, dtype=float) for part in result)
        order = np.lexsort([*pixel.reshape(-1, 2).T, triangle])
        parts = {
            "pixel": pixel.reshape(-1, 2)[order],
            "triangle": triangle[order],
            "weights": weights.reshape(-1, 3)[order],
        }
    elif name == "depth_test":
        parts = {"the fragments that pass": np.sort(result), "the buffer afterwards": given[2]}
    else:
        parts = {"": result}
    arrays = {part: np.asarray(value, dtype=float) for part, value in parts.items()}
    if sum(array.size for array in arrays.values()) > MOST_NUMBERS:
        raise ValueError(f"the result holds over {MOST_NUMBERS:,} numbers")
    return {part: array.tolist() for part, array in arrays.items()}


def build(module: ModuleType, branch: Branch) -> Any:
    body = Body(branch.name) if branch.name else None
    children = [build(module, child) for child in branch.children]
    return module.Node(branch.translation, rotate(*branch.turn), branch.scale, body, children)


def placements(walked: Any, *matrices: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for placement in walked:
        kind = type(getattr(placement, "body", placement)).__name__
        if not hasattr(placement, "body"):
            raise TypeError(f"a {kind} was yielded, not a Placement. Did you mean `yield from`?")
        if not isinstance(placement.body, Body):
            raise TypeError(f"a Placement's body must be a node's body, and this one is a {kind}")
        for matrix in matrices:
            if (key := f"{placement.body.name}: {matrix}") in found:
                raise TypeError(f"{placement.body.name} was yielded twice")
            found[key] = getattr(placement, matrix)
    return found
