"""A lecturer's own task: a function of a file beside the assignment, or of their fork."""

import ast
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solar.files.documents import Fault, read_text
from solar.files.errors import BadInput, suggestion
from solar.files.shader_text import find_functions
from solar.tools.mistakes.sources import core_files, source_of


@dataclass(frozen=True)
class Own:
    text: str  # the task, from its docstring or the comment above it
    examples: list[Any]  # for Python, each call's arguments; for GLSL, each picture's settings
    inputs: list[Any]
    tolerance: float
    check: str | None
    give: tuple[str, ...]  # other names of its file that go into the handout
    sources: dict[str, str]  # the private files that the solution needs, by their place in a handout
    paths: dict[str, str]  # the same, by their place beside the assignment


def find_source(file: str, folder: Path) -> tuple[str, dict[str, str], dict[str, str]]:
    """Its place in a handout, then `sources` and `paths`."""
    path = folder / file
    in_fork = file in core_files() and file != "solar/main.py"
    if in_fork and not (path.is_file() and read_text(path) != source_of(file)):
        return file, {}, {}
    if not path.is_file() or path.suffix not in (".py", ".vert", ".frag"):
        raise BadInput(f"{file} is not a .py, .vert or .frag file beside the assignment, or in the core.")
    if in_fork:
        raise BadInput(f"{file} differs from that of the solar that is running. Install your fork with -e.")
    if path.suffix != ".py":
        pair = [other for other in map(path.with_suffix, (".vert", ".frag")) if other.is_file()]
        sources = {f"glsl/phong{other.suffix}": read_text(other) for other in pair}
        return f"glsl/phong{path.suffix}", sources, {f"own{each.suffix}": read_text(each) for each in pair}
    if not path.stem.isidentifier() or path.stem in {*sys.stdlib_module_names, "solar", "tests", "numpy"}:
        raise BadInput(f"Python cannot import a file of yours as {path.stem}. Give it another name.")

    sources = {}
    waiting = [path]
    while waiting:
        module = waiting.pop()
        sources[module.name] = read_text(module)
        beside = [path.with_name(f"{name}.py") for name in imported(parsed(module, sources[module.name]))]
        waiting += [other for other in beside if other.is_file() and other.name not in sources]
    return path.name, sources, sources


def parsed(path: Path | str, text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise BadInput(f"{path} is not valid Python: {error}") from None


def imported(tree: ast.AST) -> set[str]:
    names = {node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    names |= {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    return {name.partition(".")[0] for name in names if name}


def describe(name: str, file: str, text: str, check: str | None) -> str:
    """The words that set the task. It raises a Fault at the key that is to blame."""
    if file.endswith(".py"):
        defined = {node.name: node for node in parsed(file, text).body if isinstance(node, ast.FunctionDef)}
        words = {each: ast.get_docstring(node) or "" for each, node in defined.items()}
    else:
        above = {each: text[: function.start] for each, function in find_functions(text).items()}
        comments = {each: re.search(r"(?:\n//.*)*\n?\Z", before[-2000:]) for each, before in above.items()}
        words = {each: re.sub(r"// ?", "", found[0]).strip() for each, found in comments.items() if found}
    for key, wanted in ("function", name), ("check", check):
        if wanted is not None and wanted not in words:
            raise Fault((key,), f'that file has no function "{wanted}". {suggestion(wanted, words)}')
    if not words[name]:
        where = "a docstring" if file.endswith(".py") else "a // comment above it"
        raise Fault(("function",), f"give {name} {where}: that is the task that students read.")
    return words[name]
