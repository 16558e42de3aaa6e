"""Whose edited files are the same, comments and spacing aside. That is a note, and never a deduction."""

import ast
from collections import defaultdict
from contextlib import suppress

from solar.tools.check.source.tokens import without_comments

from ..assignments.assignment import Assignment
from ..assignments.cutting import NOT_PYTHON, is_untouched
from ..reports import Report


def note_copies(reports: list[Report], assignment: Assignment) -> None:
    """Students whose files are equal get the same note."""
    for file, tasks in assignment.files.items():
        if tasks[0].kind in ("body", "exercise"):  # these have few right forms
            continue
        authors = defaultdict(list)
        for report in reports:
            text = report.texts.get(file)
            if text is not None and not is_untouched(text, tasks):
                authors[bare(file, text)].append(report.student)
        solution = bare(file, tasks[0].solution)
        for version, (code, students) in enumerate(authors.items(), 1):
            for student in students:
                if code == solution:
                    student.notes.append(f"{file} equals the solution.")
                elif len(students) > 1:
                    student.notes.append(f"{file} equals another student's (version {version}).")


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
