"""A mark goes to its owner or to nobody, in generated classes with awkward names, ids and file names."""

import csv
import io
import random
import re
import unicodedata
from dataclasses import dataclass
from functools import partial

import pytest

from solar.tools.grading.assignments.assignment import load_assignment
from solar.tools.grading.judging.verdicts import Verdict
from solar.tools.grading.reports import Report
from solar.tools.grading.rosters.owners import confirmed
from solar.tools.grading.rosters.table import read_roster
from solar.tools.grading.rosters.upload import make_upload
from solar.tools.grading.summary import Summary
from solar.tools.grading.work.archives import all_files
from solar.tools.grading.work.students import read_download
from tests.tools.grading.coursework import zipped

SPHERE = load_assignment("sphere")  # one task, of 20 points
NAMES = [
    "Lee", "Kim", "Lê", "Lệ", "Lé", "O'Day", "ODay", "O Day", "Day", "Al", "AL", "Ann-Lee", "Ann",
    "李", "1", "11", "Müller", "Muller", "किरण", "करण", "Late", "Anon",
]  # fmt: skip
GROUPS = [
    "Lab 1 Team 2",
    "Lab 2 Team 1",
    "Lab 12 Team",
    "Team_1",
    "Team_1_2",
    "Team",
    "A&B",
    "AB",
    "7",
    "Lee Kim",
]
LOGINS = [
    "lee",
    "ann_lee",
    "ann-lee",
    "ann",
    "1_lee",
    "1-lee",
    "1",
    "11",
    "011",
    "week",
    "kim",
    "k_1",
    "k.1",
    "k1",
]
FILES = [
    "a.py", "{id}_a.py", "{id}_{other}_a.py", "20260001_a.py", "LATE_{other}_9_a.py", "{other}_text.html",
    "Lee_{other}_assignsubmission_file", "Week_lee_attempt_2026-01-01-00-00-00_a.py",
]  # fmt: skip
WHEN = "attempt_2026-10-01-12-00-00"


@dataclass(frozen=True)
class Someone:
    id: int
    given: str
    surname: str
    login: str
    group: str


def canvas_entry(who, file, serial):
    """From Canvas's source: the name keeps only letters, their marks, digits and underscores."""
    name = (who.group or f"{who.surname}, {who.given}").lower()
    name = "".join(
        each for each in name if each.isalnum() or each == "_" or unicodedata.category(each)[0] == "M"
    )
    return f"{name}_{'LATE_' if serial % 3 == 0 else ''}{who.id}_{serial}_{file}"


def moodle_entry(who, file, _):
    name = re.sub("[&']", "", (who.group or f"{who.given} {who.surname}").replace("_", " "))
    number = GROUPS.index(who.group) + 1 if who.group else who.id
    return f"{name}_{number}_assignsubmission_file/{file}"


def canvas_roster(people):
    headings = "Student", "ID", "SIS Login ID", "Section", "Group", "Week_1 (9)"
    return [headings, *((f"{p.surname}, {p.given}", p.id, p.login, "A", p.group, "") for p in people)]


def moodle_roster(people, headings="Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)"):
    rows = [(f"Participant {p.id}", f"{p.given} {p.surname}", p.group, "", 20, "-") for p in people]
    return [headings.split(","), *rows]


def blackboard_roster(people):
    headings = "Last Name", "First Name", "Username", "Student ID", "Week_1 [Total Pts: 20 Score] |9"
    return [headings, *((p.surname, p.given, p.login, p.id, "") for p in people)]


GERMAN = partial(moodle_roster, headings="ID,Name,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)")
# How an entry is named, the roster, and the headings of a person's id and mark in the upload.
LAYOUTS = {
    "canvas": (canvas_entry, canvas_roster, "ID", "Week_1 (9)"),
    "moodle": (moodle_entry, moodle_roster, "Identifier", "Grade"),
    "german moodle": (moodle_entry, GERMAN, "ID", "Bewertung"),
    "blackboard": (
        lambda who, file, _: f"Week_1_{who.login}_{WHEN}_{file}",
        blackboard_roster,
        "Student ID",
        "Week_1 [Total Pts: 20 Score] |9",
    ),
    "clones": (lambda who, file, _: f"week-1-{who.login}/{file}", canvas_roster, "ID", "Week_1 (9)"),
    "names": (
        lambda who, file, _: unicodedata.normalize("NFD", f"{who.given} {who.surname}/{file}"),
        canvas_roster,
        "ID",
        "Week_1 (9)",
    ),
}


def a_class(dice, in_groups):
    size = dice.randint(2, 12)
    ids = dice.sample(range(1, 15), size)
    logins = dice.sample(LOGINS, size)
    groups = [dice.choice(GROUPS) if in_groups else "" for _ in ids]
    return [
        Someone(id, *dice.choices(NAMES, k=2), *rest) for id, *rest in zip(ids, logins, groups, strict=True)
    ]


def marks_given(folder, layout, enrolled, files):
    """Each file holds the id of whoever handed it in, and that is the mark that it gets."""
    _, roster_of, id_heading, mark_heading = LAYOUTS[layout]
    with (folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(roster_of(enrolled))
    roster = read_roster(folder / "roster.csv", None)
    download = read_download([zipped(folder / "d.zip", files)], {"a.py"}, True, partial(confirmed, roster))
    reports = []
    for student in download.students:
        if student.problem:
            reports.append(Report(student, SPHERE, problem=student.problem))
        else:
            (author,) = {int(entry.read()) for entry in all_files(student.entries)}
            reports.append(Report(student, SPHERE, [Verdict(SPHERE.tasks[0], author / 20, [])]))
    table = make_upload(roster, download.site, reports, Summary(download, reports))
    rows = csv.DictReader(io.StringIO(table))
    return {int(row[id_heading].removeprefix("Participant ")): int(row[mark_heading]) for row in rows}


@pytest.mark.parametrize(
    ("layout", "in_groups"),
    [*((layout, False) for layout in LAYOUTS), ("canvas", True), ("moodle", True), ("german moodle", True)],
)
def test_a_mark_goes_to_its_owner_or_to_nobody(tmp_path, layout, in_groups):
    dice = random.Random(f"{layout} {in_groups}")
    owed = given = 0
    for _ in range(150):
        people = a_class(dice, in_groups)
        authors = dice.sample(people, dice.randint(2, len(people)))
        authors = list({who.group or who.id: who for who in authors}.values())  # one for each group
        if layout == "names":  # namesakes cannot have a folder each
            authors = list({(who.given, who.surname): who for who in authors}.values())
        if len(authors) < 2:
            continue
        files = {}
        for who in authors:
            for name in dice.sample(FILES, dice.randint(1, 2)):
                name = name.format(id=who.id, other=dice.choice(people).id)
                files[LAYOUTS[layout][0](who, name, dice.randint(1, 15))] = str(who.id)

        # With an id in the download, it is safe even that an author has left the course.
        has_ids = layout not in ("clones", "names") and not in_groups
        enrolled = [who for who in people if who != authors[0] or not has_ids]
        right = {
            who.id: author.id
            for who in enrolled
            for author in authors
            if who == author or (in_groups and who.group == author.group)
        }
        marks = marks_given(tmp_path, layout, enrolled, files)
        assert marks.items() <= right.items(), (files, enrolled)
        owed += len(right)
        given += len(marks)
    assert given > 0.7 * owed > 200  # so it is not safe only by matching nobody
