"""Taking an answer out of the live source, and leaving a TODO in its place."""

import ast
import re
import tomllib

from solar.files.errors import BadInput
from solar.files.shader_text import find_functions
from solar.tools.grading.tasks import Task
from solar.tools.mistakes.sources import source_of

GLSL_PLACEHOLDERS = {"transform_normal": "vec3(0.0, 0.0, 1.0)"}  # any other gives black


def todo(number: int, task: Task) -> str:
    """The line that stands in for the answer. While it is there, the task counts as unfinished."""
    if task.is_body:
        return f"# TODO: task {number}. Add the missing body here, and delete this line."
    if not task.is_shader:
        return f'raise NotImplementedError("TODO: task {number}, {task.name} in {task.file}")'
    result = GLSL_PLACEHOLDERS.get(task.name, "vec3(0.0)")
    if task.own:
        kind = definition(task.own.sources.get(task.file) or source_of(task.file), task).split()[0]
        result = "" if kind == "void" else f"{kind}(0.0)"
    return f"return {result};  // TODO: task {number}, {task.name}"


def cut(text: str, number: int, task: Task) -> str:
    if task.is_body:
        return without_body(text, task.name, todo(number, task))
    if task.is_shader:
        if not (function := find_functions(text).get(task.name)):
            return text
        return f"{text[: function.body]}{{\n    {todo(number, task)}\n}}{text[function.end :]}"

    for name in *task.row.helpers, task.name:
        node, lines = python_functions(text)[name], text.split("\n")
        if name != task.name:
            lines[node.lineno - 3 : node.end_lineno] = []
        else:
            start = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
            while lines[(start or 1) - 1].lstrip().startswith("#"):
                start = (start or 1) - 1
            lines[start : node.end_lineno] = [f"    {todo(number, task)}"]
        text = "\n".join(lines)
    return text


def python_functions(text: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}


def definition(text: str, task: Task) -> str:
    if task.is_shader:
        function = find_functions(text)[task.name]
        return text[function.start : function.end]
    return ast.get_source_segment(text, python_functions(text)[task.name]) or ""


def is_untouched(text: str, tasks: list[Task]) -> bool:
    """Whether each of these tasks, which are all in this file, is still only its TODO."""
    if tasks[0].is_body:
        tables = text.lower().partition("[[")[2]
        return "# TODO: task" in text and not any(task.name.lower() in tables for task in tasks)
    if tasks[0].is_shader:
        bodies = {name: text[each.body : each.end] for name, each in find_functions(text).items()}
        stub = re.compile(r"\{\s*return[^;]*; *// TODO: task.*\s*\}")
        return all(stub.fullmatch(bodies.get(task.name, "")) for task in tasks)
    try:
        nodes = python_functions(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    firsts = {name: node.body[bool(ast.get_docstring(node)) :] for name, node in nodes.items()}
    left = {name for name, body in firsts.items() if len(body) == 1 and isinstance(body[0], ast.Raise)}
    return {task.name for task in tasks} <= left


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
