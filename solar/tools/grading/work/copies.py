"""Whose edited files are the same, comments and spacing aside. That is a note, and never a deduction."""

import ast
from collections import defaultdict

from solar.files.shader_text import without_comments

from ..setting.assignments import Assignment
from ..setting.cutting import is_untouched

MOST_NAMED = 5


def bare_files(texts: dict[str, str], assignment: Assignment) -> dict[str, str]:
    """The code of each edited file. A scene has few right forms, so it is left out."""
    return {
        file: bare(file, texts[file])
        for file, tasks in assignment.files.items()
        if file in texts and not tasks[0].is_body and not is_untouched(texts[file], tasks)
    }


def bare(file: str, text: str) -> str:
    if not file.endswith(".py"):
        return "".join(without_comments(text).split())
    try:
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
                node.value.value = ""
        return "\n".join(line for line in ast.unparse(tree).split("\n") if line.strip(" \"'"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return "".join(text.split())


def notes_on_copies(names: list[str], files: list[dict[str, str]], assignment: Assignment) -> list[list[str]]:
    """For each student, given their `bare_files`."""
    owners: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, own in enumerate(files):
        for file_and_code in own.items():
            owners[file_and_code].append(index)

    notes: list[list[str]] = [[] for _ in names]
    for (file, code), indices in owners.items():
        is_solution = code == bare(file, assignment.solution(file))
        for index in indices:
            others = [names[other] for other in indices[: MOST_NAMED + 1] if other != index][:MOST_NAMED]
            if len(indices) > len(others) + 1:
                others.append("others")
            if is_solution:
                notes[index].append(f"{file} equals the solution.")
            elif others:
                notes[index].append(f"{file} equals that of {', '.join(others)}.")
    return notes
