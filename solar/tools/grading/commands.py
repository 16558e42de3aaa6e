"""The homework commands."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from solar.files.documents import shipped_names
from solar.files.errors import BadInput, Failure
from solar.files.output import check_folder, check_new, check_output, check_writable, whole_folder, write_text

from . import reports
from .assignments.assignment import ASSIGNMENTS, Assignment, load_assignment
from .assignments.tasks import functions
from .handouts.gradescope import write_autograder
from .handouts.handout import write_handout
from .judging.grader import Grader
from .reports import Report
from .rosters.owners import check_roster, confirmed
from .rosters.table import read_roster
from .rosters.upload import make_upload
from .summary import Summary
from .work.archives import Unclear
from .work.copies import note_copies
from .work.students import Download, Student, one_student, read_download
from .work.submissions import files_of, handout_of, read_submission

MOST_AT_ONCE = 8  # students


def handout(options: Namespace) -> None:
    if options.name is None:
        for assignment in map(load_assignment, shipped_names(ASSIGNMENTS)):
            print(f"{assignment.name:12} {assignment.file.title} ({assignment.points:g} points)")
        return
    assignment = load_assignment(options.name)
    if options.folder is None:
        raise BadInput("name a new folder for it too: solar handout NAME DIR")
    assignment = replace(assignment, tasks=[task for task in assignment.tasks if not task.is_exercise])
    if not assignment.tasks:
        raise BadInput('exercises need no handout. Students do them in the notes, and press "Save my work".')
    write_handout(assignment, options.folder)
    print(f"Wrote the handout. The task sheet is {options.folder / 'README.md'}")
    public = ", ".join(task.name for task in assignment.tasks if not (task.sources or task.kind == "body"))
    if public:
        print(f"These answers are public, since other handouts and the notes' site carry them: {public}.")
        print("For marks that count, set functions of a file beside the assignment.")


def autograder(options: Namespace) -> None:
    check_new(options.output, ".zip", advice="Choose another name with -o.")  # submissions are zips too
    write_autograder(load_assignment(options.name), options.output)
    print(f"Wrote {options.output}")


def grade(options: Namespace) -> None:
    paths = expanded(options.submissions)
    check_options(options, paths)
    roster = read_roster(options.roster, options.column) if options.roster else None
    named = load_assignment(options.assignment) if options.assignment else None
    files = named.files if named else [function.file for function in functions().values()]
    if options.json:
        download = one_student(paths[0])
    else:
        choose = partial(confirmed, roster) if roster else None
        download = read_download(paths, {Path(file).name for file in files}, bool(options.csv), choose)
    count = len(download.students)
    is_class = download.site or count != 1 or len(paths) > 1 or roster
    if not count:
        raise BadInput("none of these is a student's work.")
    if is_class and not named:
        raise BadInput(f"this is a class of {count}. Say what they were set: --assignment NAME")
    if roster:
        check_roster(roster, download, column_was_named=bool(options.column))

    graded = grade_all(download.students, Grader(named or assignment_of(download), options.user or ""))
    summary = Summary(download, graded)
    table = make_upload(roster, download.site, graded, summary) if roster else reports.as_gradebook(graded)
    try:
        write_outputs(options, graded, table)
    except (Failure, BadInput):
        print(reports.as_gradebook(graded))  # the marks are not lost
        raise
    if is_class:
        print(f"Wrote {options.csv}" if options.csv else table.replace("\r", "").rstrip())
        print(summary, file=sys.stdout if options.csv else sys.stderr)
    else:
        print_one(graded[0])


def expanded(paths: list[Path]) -> list[Path]:
    """Windows' shells leave `class/*` to the program."""
    found = []
    for path in paths:
        matches = [path] if os.path.exists(path) else sorted(path.parent.glob(path.name or "?"))
        if not matches:
            raise BadInput(f"{path}: there is no such folder or zip.")
        found += matches
    return list(dict.fromkeys(found))


def check_options(options: Namespace, paths: list[Path]) -> None:
    """Before the long work."""
    if options.json and (len(paths) > 1 or options.roster):
        raise BadInput("--json holds one student's result. For several, use --csv.")
    if options.roster and not options.csv:
        raise BadInput("with --roster, name the file to upload too: --csv upload.csv")
    if options.column and not options.roster:
        raise BadInput("--column names a column of the --roster. Give that too.")
    if options.user and (sys.platform == "win32" or os.geteuid()):
        raise BadInput("--user needs a Unix system, and to be run as root.")
    if options.feedback:
        check_folder(options.feedback)
    inputs = [*paths, options.roster] if options.roster and options.roster.exists() else paths
    for path, suffix in (options.json, ".json"), (options.csv, ".csv"):
        if not path or (options.feedback and path.resolve().parent == options.feedback.resolve()):
            continue  # that folder is new or empty, and is written first
        check_output(path, [suffix], inputs)
        if path == options.csv and os.path.lexists(path) and not options.force:
            raise BadInput(f"{path} exists. Choose another name, or replace it with --force.")
        check_writable(path)


def assignment_of(download: Download) -> Assignment:
    """For one student, the handout may say. Only its name is taken from there."""
    name, _ = handout_of(files_of(download.students[0]))
    if not name:
        raise BadInput("no handout.json says which assignment this is. Give --assignment NAME.")
    if name not in shipped_names(ASSIGNMENTS):
        raise BadInput(f"this work is for {name[:200]!r}. Give that file: --assignment FILE")
    return load_assignment(name)


def grade_all(students: list[Student], grader: Grader) -> list[Report]:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    with ThreadPoolExecutor(min(cores or 1, MOST_AT_ONCE)) as pool:
        waiting = pool.map(partial(grade_one, grader), students)
        graded = list(tqdm(waiting, total=len(students), unit="student", disable=len(students) == 1 or None))

    # A time-out may be the machine's doing, so it counts only if it happens again with nothing else running.
    for index, report in enumerate(graded):
        if any(verdict.timed_out for verdict in report.verdicts):
            graded[index] = grade_one(grader, report.student)

    note_copies(graded, grader.assignment)
    return graded


def grade_one(grader: Grader, student: Student) -> Report:
    assignment = grader.assignment
    try:
        texts, doubts = read_submission(student, assignment)
        verdicts = grader.grade(texts)
        absent = [verdict.task.name for verdict in verdicts if verdict.absent]
        if absent and doubts:
            raise Unclear(f"I found no work on {absent[0]}. It may be in {doubts[0]}, which I did not read.")
    except Unclear as error:
        return Report(student, assignment, problem=str(error))
    marked = {file: texts[file] for file in texts.keys() & assignment.files}
    return Report(student, assignment, verdicts, texts=marked)


def write_outputs(options: Namespace, graded: list[Report], table: str) -> None:
    try:
        if options.feedback:
            with whole_folder(options.feedback) as folder:
                for report, name in zip(graded, reports.folder_names(graded), strict=True):
                    reports.write_feedback(report.for_student(), folder / name)
    finally:
        if options.csv:
            write_text(options.csv, table, "utf-8-sig")  # Excel needs the byte-order mark to read accents
        if options.json:
            write_text(options.json, json.dumps(reports.as_gradescope(graded[0]), indent=1))


def print_one(report: Report) -> None:
    if report.problem:
        raise BadInput(report.headline)
    folder = None
    if any(verdict.pictures for verdict in report.verdicts):
        folder = Path(tempfile.mkdtemp(prefix="solar-feedback-"))
        reports.write_feedback(report, folder)
    print(reports.as_text(report, folder), end="")
