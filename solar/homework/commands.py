"""The homework commands."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

from tqdm import tqdm

from solar.files.documents import shipped_names
from solar.files.errors import BadInput
from solar.files.output import check_output, whole_folder, write_text
from solar.homework import reports
from solar.homework.assignments import ASSIGNMENTS, Assignment, load_assignment
from solar.homework.grader import Grader
from solar.homework.gradescope import write_autograder
from solar.homework.handout import write_handout
from solar.homework.reports import Report
from solar.homework.submissions import Submission, Unreadable, read_submission, task_files


def handout(options: Namespace) -> None:
    if options.name is None:
        for assignment in map(load_assignment, shipped_names(ASSIGNMENTS)):
            print(f"{assignment.name:12} {assignment.file.title} ({assignment.points:g} points)")
        return
    assignment = load_assignment(options.name)
    if options.folder is None:
        raise BadInput("name a new folder for it too: solar handout NAME DIR")
    write_handout(assignment, options.folder)
    print(f"Wrote the handout. The task sheet is {options.folder / 'README.md'}")


def autograder(options: Namespace) -> None:
    check_output(options.output, [".zip"])
    if options.output.exists():  # submissions are zips too
        raise BadInput(f"{options.output} exists, and nothing is overwritten. Choose another name with -o.")
    write_autograder(load_assignment(options.name), options.output)
    print(f"Wrote {options.output}")


def grade(options: Namespace) -> None:
    paths = expanded(options.submissions)
    if options.json and len(paths) > 1:
        raise BadInput("--json holds one student's result. For several, use --csv.")
    for path, suffix in (options.json, ".json"), (options.csv, ".csv"):
        if path:
            check_output(path, [suffix], paths)

    with whole_folder(options.feedback) if options.feedback else nullcontext() as folder:
        graded = grade_all(paths, options.assignment)
        if folder:
            for report in graded:
                reports.write_feedback(report, folder / report.student)
    if options.json:
        write_text(options.json, json.dumps(reports.as_gradescope(graded[0]), indent=1))
    if options.csv:
        # Excel needs the byte-order mark to read accents.
        write_text(options.csv, reports.as_gradebook(graded), "utf-8-sig")

    if len(graded) == 1:
        print_one(graded[0], options.feedback)
        return
    print(f"Wrote {options.csv}" if options.csv else reports.as_gradebook(graded).replace("\r", "").rstrip())
    for report in graded:
        if report.problem:
            print(f"solar: {report.headline}", file=sys.stderr)


def expanded(paths: list[Path]) -> list[Path]:
    """Windows' shells leave `class/*` to the program."""
    found = []
    for path in paths:
        if not (matches := [path] if os.path.exists(path) else sorted(path.parent.glob(path.name or "?"))):  # noqa: PTH110
            raise BadInput(f"{path}: there is no such folder or zip.")
        found += matches
    return list(dict.fromkeys(found))


def grade_all(paths: list[Path], name: str | None) -> list[Report]:
    handed_in: list[Submission | Unreadable] = []
    for path in paths:
        try:
            handed_in.append(read_submission(path))
        except Unreadable as error:
            handed_in.append(error)
    readable = [submission for submission in handed_in if isinstance(submission, Submission)]
    if not readable and not name:
        advice = "For a class, name each student: solar grade class/*"
        raise BadInput(reports.harmless(f"{paths[0]}: {handed_in[0]}\n{advice}"))
    grader = Grader(load_assignment(name) if name else assignment_of(readable))

    def one(student: str, submission: Submission | Unreadable) -> Report:
        if isinstance(submission, Unreadable):
            return Report(student, grader.assignment, [], str(submission))
        tasks = [task.name for task in grader.assignment.tasks]
        if given := [name for name in tasks if name not in (submission.tasks or tasks)]:
            problem = f"it is the handout for {submission.assignment}, in which {given[0]} came written."
            return Report(student, grader.assignment, [], problem)
        return Report(student, grader.assignment, grader.grade(submission.texts))

    # Time limits are by the clock, so there are never more children than cores that this process may use.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    with ThreadPoolExecutor(min(cores or 1, 8)) as pool:
        graded = pool.map(one, student_names(paths), handed_in)
        return list(tqdm(graded, total=len(paths), unit="student", disable=len(paths) == 1))


def student_names(paths: list[Path]) -> list[str]:
    """The folder's or zip's name, or as much of the path as tells the students apart."""
    full = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link's own name is the student's)
    names = [path.stem if path.suffix.lower() == ".zip" else path.name for path in full]
    uses = Counter(name.casefold() for name in names)
    return [
        name if uses[name.casefold()] == 1 else "-".join(path.relative_to(os.path.commonpath(full)).parts)
        for name, path in zip(names, full, strict=True)
    ]


def assignment_of(submissions: list[Submission]) -> Assignment:
    """Only the name is taken from a handout. Tasks and points come from this machine."""
    shipped = shipped_names(ASSIGNMENTS)
    if named := Counter(submission.assignment for submission in submissions if submission.assignment):
        ((commonest, _),) = named.most_common(1)
        if commonest not in shipped:
            name = reports.harmless(commonest)[:200]
            raise BadInput(f"this work is for {name}. Give that file: --assignment FILE")
        return load_assignment(commonest)

    # Only the edited files were handed in: take the smallest assignment that has them all.
    files = {file for submission in submissions for file in submission.texts} & task_files()
    if not files:
        raise BadInput("no file of any assignment was found there. Check the path, or give --assignment.")
    fitting = [a for a in map(load_assignment, shipped) if files <= {task.file for task in a.tasks}]
    return min(fitting, key=lambda assignment: len(assignment.tasks)) if fitting else load_assignment("all")


def print_one(report: Report, feedback: Path | None) -> None:
    if report.problem:
        raise BadInput(report.headline)
    folder = feedback / report.student if feedback else None
    if folder is None and any(result.verdict.pictures for result in report.results):
        reports.write_feedback(report, folder := Path(tempfile.mkdtemp(prefix="solar-feedback-")))
    print(reports.as_text(report, folder), end="")
