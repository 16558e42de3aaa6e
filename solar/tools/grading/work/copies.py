"""Whose edited files are the same, comments and spacing aside. That is a note, and never a deduction."""

import ast
from collections import Counter
from contextlib import suppress

from solar.tools.check.source.tokens import without_comments

from ..assignments.assignment import Assignment
from ..assignments.cutting import NOT_PYTHON, is_untouched


def bare_files(texts: dict[str, str], assignment: Assignment) -> dict[str, str]:
    """The code of each edited file. A scene or an exercise has few right forms, so it is left out."""
    return {
        file: bare(file, texts[file])
        for file, tasks in assignment.files.items()
        if file in texts
        and tasks[0].kind not in ("body", "exercise")
        and not is_untouched(texts[file], tasks)
    }


def bare(file: str, text: str) -> str:
    if not file.endswith(".py"):
        return "".join(without_comments(text).split())
    with suppress(*NOT_PYTHON):
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                del node.body[0]
        return ast.unparse(tree)
    return text


def notes_on_copies(files: list[dict[str, str]], assignment: Assignment) -> list[list[str]]:
    """For each student, given their `bare_files`. Those whose files are equal get the same note."""
    counts = Counter(file_and_code for own in files for file_and_code in own.items())
    notes = {}
    for number, ((file, code), count) in enumerate(counts.items(), 1):
        if count > 1:
            notes[file, code] = f"{file} equals another student's (version {number})."
    for file in {file for file, _ in counts}:
        notes[file, bare(file, assignment.solutions[file])] = f"{file} equals the solution."
    return [[notes[each] for each in own.items() if each in notes] for own in files]
