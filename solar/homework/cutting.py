"""Taking an answer out of the live source, and leaving a TODO in its place."""

import ast
import re
import tomllib

from solar.files.errors import BadInput
from solar.files.shader_text import find_functions
from solar.homework.assignments import Task

GLSL_PLACEHOLDERS = {"transform_normal": "vec3(0.0, 0.0, 1.0)"}  # any other gives black


def todo(number: int, task: Task) -> str:
    """The line that stands in for the answer. While it is there, the task counts as unfinished."""
    if task.is_body:
        return f"# TODO: task {number}. Add the missing body here, and delete this line."
    if task.is_shader:
        return f"return {GLSL_PLACEHOLDERS.get(task.name, 'vec3(0.0)')};  // TODO: task {number}, {task.name}"
    return f'raise NotImplementedError("TODO: task {number}, {task.name} in {task.file}")'


def cut(text: str, number: int, task: Task) -> str:
    if task.is_body:
        return without_body(text, task.name, todo(number, task))
    if task.is_shader:
        function = find_functions(text)[task.name]
        return f"{text[: function.body]}{{\n    {todo(number, task)}\n}}{text[function.end :]}"

    node, lines = python_function(text, task.name), text.splitlines(keepends=True)
    lines[node.body[0].end_lineno : node.end_lineno] = [f"    {todo(number, task)}\n"]
    return "".join(lines)


def python_function(text: str, name: str) -> ast.FunctionDef:
    """Every function that can be set has a docstring, so that is its first statement."""
    return {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}[name]


def definition(text: str, task: Task) -> str:
    if task.is_shader:
        function = find_functions(text)[task.name]
        return text[function.start : function.end]
    return ast.get_source_segment(text, python_function(text, task.name)) or ""


def without_body(text: str, name: str, replacement: str) -> str:
    """The file as it was typed, less one [[body]], its sub-tables and the comments just above it."""
    wanted = tomllib.loads(text)
    index = [body["name"] for body in wanted["body"]].index(name)
    del wanted["body"][index]

    comments = r"(?m)^(?:[ \t]*#.*\n)*[ \t]*"
    starts = list(re.finditer(comments + r"\[\[\s*body\s*\]\]", text))
    if index < len(starts):
        next_table = re.compile(comments + r"\[(?!\s*body\s*\.)\[?\s*[A-Za-z]")
        following = next_table.search(text, starts[index].end())
        rest = text[following.start() :] if following else ""
        result = f"{text[: starts[index].start()]}{replacement}\n\n{rest}"
        if tomllib.loads(result) == wanted:
            return result
    raise BadInput(f'"{name}" cannot be taken out of the scene. Write it as one [[body]] table of its own.')
