"""The homework commands."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from solar.files.documents import shipped_names
from solar.files.errors import BadInput, Failure
from solar.files.output import check_folder, check_new, check_output, check_writable, whole_folder, write_text
from solar.tools.grading import reports
from solar.tools.grading.archives import Unreadable
from solar.tools.grading.assignments import ASSIGNMENTS, load_assignment
from solar.tools.grading.classes import Student, find_students
from solar.tools.grading.grader import Grader
from solar.tools.grading.gradescope import write_autograder
from solar.tools.grading.guessing import assignment_of
from solar.tools.grading.handout import write_handout
from solar.tools.grading.reports import Report
from solar.tools.grading.submissions import read_submission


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
    check_new(options.output, ".zip", "Choose another name with -o.")  # submissions are zips too
    write_autograder(load_assignment(options.name), options.output)
    print(f"Wrote {options.output}")


def grade(options: Namespace) -> None:
    paths = expanded(options.submissions)
    check_outputs(options, paths)
    students = find_students(paths, wants_class=bool(options.csv) and not options.json)
    if options.json and len(students) > 1:
        raise BadInput("--json holds one student's result. For several, use --csv.")
    if options.assignment:
        assignment = load_assignment(options.assignment)
    elif len(students) == 1 and students[0].problem:
        raise BadInput(reports.harmless(students[0].problem))
    else:
        assignment = assignment_of([student.entries for student in students])
    graded = grade_all(students, Grader(assignment, options.user or ""))

    try:
        write_outputs(options, graded)
    except (Failure, BadInput):
        print(reports.as_gradebook(graded))  # the marks are not lost
        raise
    if len(graded) == 1:
        print_one(graded[0], options.feedback)
        return
    print(f"Wrote {options.csv}" if options.csv else reports.as_gradebook(graded).replace("\r", "").rstrip())
    print(reports.commonest_mistakes(graded), end="", file=sys.stdout if options.csv else sys.stderr)
    for report in graded:
        if report.problem:
            print(f"solar: {report.headline}", file=sys.stderr)


def expanded(paths: list[Path]) -> list[Path]:
    """Windows' shells leave `class/*` to the program."""
    found = []
    for path in paths:
        if not (matches := [path] if os.path.exists(path) else sorted(path.parent.glob(path.name or "?"))):
            raise BadInput(f"{path}: there is no such folder or zip.")
        found += matches
    return list(dict.fromkeys(found))


def check_outputs(options: Namespace, paths: list[Path]) -> None:
    """Before the long work."""
    for path, suffix in (options.json, ".json"), (options.csv, ".csv"):
        if path:
            check_output(path, [suffix], paths)
            if path == options.csv and os.path.lexists(path) and not options.force:
                raise BadInput(f"{path} exists. Choose another name, or replace it with --force.")
            check_writable(path)
    if options.feedback:
        check_folder(options.feedback)
    if options.user and (sys.platform == "win32" or os.geteuid()):
        raise BadInput("--user needs a Unix system, and to be run as root.")


def write_outputs(options: Namespace, graded: list[Report]) -> None:
    if options.csv:
        # Excel needs the byte-order mark to read accents.
        write_text(options.csv, reports.as_gradebook(graded), "utf-8-sig")
    if options.json:
        write_text(options.json, json.dumps(reports.as_gradescope(graded[0]), indent=1))
    if options.feedback:
        with whole_folder(options.feedback) as folder:
            for report, name in zip(graded, reports.folder_names(graded), strict=True):
                reports.write_feedback(report, folder / name)


def grade_all(students: list[Student], grader: Grader) -> list[Report]:
    def one(student: Student) -> Report:
        try:
            if student.problem:
                raise Unreadable(student.problem)
            submission = read_submission(student.entries, grader.assignment)
            results = grader.grade(submission.texts)
            if submission.doubts and (absent := [each.task for each in results if each.verdict.absent]):
                raise Unreadable(f"I found no {absent[0].name}, and cannot look into {submission.doubts[0]}.")
        except Unreadable as error:
            return Report(student.name, student.id, grader.assignment, [], str(error))
        return Report(student.name, student.id, grader.assignment, results)

    # Time limits are by the clock, so there are never more children than cores that this process may use.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    with ThreadPoolExecutor(min(cores or 1, 8)) as pool:
        graded = pool.map(one, students)
        return list(tqdm(graded, total=len(students), unit="student", disable=len(students) == 1))


def print_one(report: Report, feedback: Path | None) -> None:
    if report.problem:
        raise BadInput(report.headline)
    folder = feedback / reports.folder_names([report])[0] if feedback else None
    if folder is None and any(result.verdict.pictures for result in report.results):
        reports.write_feedback(report, folder := Path(tempfile.mkdtemp(prefix="solar-feedback-")))
    print(reports.as_text(report, folder), end="")
