"""A handout's tests, and the worked values that they compare with. All of these are for public inputs."""

import json
import runpy
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from solar.files.images import Pixels
from solar.tools.rendering.planning.lookup import model_matrix

from ..judging.reference import Cases, known_mistakes, reference_answers
from ..judging.verdicts import picture
from ..public.mistakes import Outcome
from ..running.runner import NoOpenGL
from ..running.trial import SIDE
from ..setting.assignments import Assignment
from ..setting.tasks import PROJECT, Task

Content = str | Path | Pixels  # a file's text, the file that it is a copy of, or its picture


def test_files(assignment: Assignment) -> dict[str, Content]:
    names = {
        "conftest",
        "diagnosis",
        "public_inputs",
        *(f"test_{subject(task)}" for task in assignment.tasks),
    }
    files: dict[str, Content] = {f"{name}.py": PROJECT / f"tests/{name}.py" for name in names}

    places = []
    for name, time in product([task.name for task in assignment.tasks if task.is_body], (0, 3)):
        matrix = model_matrix(assignment.scene, name, time).round(5).tolist()
        places.append({"body": name, "time": time, "world_from_model": matrix})
    if places:
        files["scene_values.json"] = json.dumps(places)

    cases = {task: task.own.examples for task in assignment.tasks if task.own}
    examples = reference_answers(assignment, cases)
    if examples:
        files |= example_files(examples)
    files["known_mistakes.json"] = json.dumps(recorded_mistakes(assignment, examples), default=str)
    return {f"tests/{name}": content for name, content in files.items()}


def subject(task: Task) -> str:
    if task.own:
        return "examples"
    if task.is_body:
        return "scene"
    if task.is_in_step:
        return "steps"
    return "opengl" if task.kind == "drawing" else Path(task.file).stem


def example_files(examples: dict[Task, list[Outcome]]) -> dict[str, Content]:
    """The lecturer's answers to their own examples."""
    files: dict[str, Content] = {}
    rows = []
    for task, answers in examples.items():
        assert task.own
        for number, (arguments, answer) in enumerate(zip(task.own.examples, answers, strict=True), 1):
            row = {"name": task.name, "arguments": arguments, "tolerance": task.tolerance}
            row["module"] = task.file.removesuffix(".py").replace("/", ".")
            row["other_answers"] = bool(task.own.check)
            if task.is_shader:
                row["picture"] = f"{task.name}-{number}.png"
                files[str(row["picture"])] = picture(answer)
            elif "value" in answer:
                row["expected"] = answer["value"][""]
            rows.append(json.dumps(row, default=str))
    return files | {"examples.json": "[\n" + ",\n".join(rows) + "\n]\n"}


def recorded_mistakes(assignment: Assignment, examples: dict[Task, list[Outcome]]) -> dict[str, Any]:
    """What each wrong function gives, so that the tests can know one by its answers. No code goes with it."""
    recorded = {}
    for task, expected in examples.items():
        if task.own and task.own.examples and not task.is_shader:
            recorded[task.name] = {"examples": task.own.examples, "expected": expected, "known": []}

    inputs = runpy.run_path(str(PROJECT / "tests/public_inputs.py"))
    shipped = [task for task in assignment.tasks if not (task.own or task.is_body)]
    table = inputs["CALLS"] | inputs["POSES"]
    for is_glsl in False, True:
        tasks = [task for task in shipped if task.name in table and task.is_glsl == is_glsl]
        cases: Cases = {task: table[task.name] for task in tasks}
        with suppress(NoOpenGL):  # then the tests still fail a wrong shader, but do not name its mistake
            known = known_mistakes(assignment, cases)
            for task, expected in reference_answers(assignment, cases).items():
                mistakes = [(says, brief(task, answers)) for says, answers in known[task]]
                recorded[task.name] = {"expected": brief(task, expected), "known": mistakes}
    tolerances = {task.name: task.tolerance for task in assignment.tasks}
    return {name: row | {"tolerance": tolerances[name]} for name, row in recorded.items()}


def brief(task: Task, answers: list[Outcome]) -> list[Outcome]:
    """Of a picture, only the middle pixel."""
    if not task.is_shader:
        return answers
    return [{"value": picture(answer)[SIDE // 2, SIDE // 2].tolist()} for answer in answers]
