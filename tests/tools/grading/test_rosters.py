"""Marks that go straight back to the course site."""

import csv
import io

import pytest

from solar.files.errors import BadInput
from solar.tools.grading.judging.grader import Result
from solar.tools.grading.judging.verdicts import Verdict
from solar.tools.grading.reports import Report
from solar.tools.grading.rosters.table import read_roster
from solar.tools.grading.rosters.upload import make_upload
from solar.tools.grading.setting.assignments import load_assignment
from solar.tools.grading.work.students import Student
from tests.helpers import assert_ran, assert_refused, solar
from tests.tools.grading.coursework import DEGREES, SOLVED, write, zipped

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Week 1 (71),Current Score
    Points Possible,,,,,5.00,50.00,(read only)
"Lovelace, Ada",11,S11,ada,A,4.00,,80.00
"Boole, Zoë",22,S22,zoe,A,3.00,12.50,60.00
"Gauss, Carl",33,S33,carl,A,2.00,EX,40.00
"Euler, Leo",44,S44,leo,A,1.00,7.50,20.00
"Noether, Emmy",55,S55,emmy,A,1.00,3.00,20.00
"""
MOODLE = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ada Lovelace,Submitted,Red,,100.00,-,
Participant 22,Zoë Boole,Submitted,Red,,100.00,-,
Participant 7,Carl Gauss,No submission,Blue,5.50,100.00,"Monday, 5 October 2026, 9:00 AM",See me
"""
BLACKBOARD = """\
Last Name,First Name,Username,Student ID,Last Access,Availability,Quiz [Total Pts: 5 Score] |70,Week 1 [Total Pts: 1,000 Score] |71
Lovelace,Ada,ada,S11,2026-10-01,Yes,4,Needs Grading
Boole,Zoë,zoe,S22,2026-10-01,Yes,3,
""".replace("Week 1 [Total Pts: 1,000 Score] |71", '"Week 1 [Total Pts: 1,000 Score] |71"')  # noqa: E501
SPHERE = load_assignment("sphere")  # one task, of 20 points


def report(name, id="", site="", fraction=1.0, lines=(), problem=""):
    results = [] if problem else [Result(SPHERE.tasks[0], Verdict(fraction, list(lines)))]
    return Report(Student(name, id, from_site=site), SPHERE, results, problem)


def rows_of(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def upload(tmp_path, roster, reports, column=None):
    write(tmp_path, {"roster.csv": roster})
    table, listed = make_upload(read_roster(tmp_path / "roster.csv", column), reports)
    return table, "\n".join(listed)


def test_canvas_gets_scaled_marks_and_all_else_is_left_as_it_was_and_listed(tmp_path):
    files = {
        "lovelaceada_11_901_transforms.py": SOLVED,
        "boolezoe_LATE_22_902_transforms.py": DEGREES,
        "gausscarl_33_903_transforms.py": SOLVED,
        "noetheremmy_55_904_work.rar": "x",
        "stranger_66_905_transforms.py": SOLVED,
    }
    zipped(write(tmp_path, {"export.csv": CANVAS}) / "download.zip", files)
    words = "grade", "download.zip", "--assignment=transforms", "--roster=export.csv"
    assert_refused(solar(*words, "--csv=upload.csv", cwd=tmp_path), '"Quiz (70)", "Week 1 (71)"', "--column")
    words += ("--column=week 1",)
    assert_refused(solar(*words, "--csv=export.csv", "--force", cwd=tmp_path), "will not write over")
    printed = assert_ran(solar(*words, "--csv=upload.csv", cwd=tmp_path))
    assert rows_of((tmp_path / "upload.csv").read_text(encoding="utf-8-sig")) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1 (71)"],
        ["    Points Possible", "", "", "", "", "50.00"],
        ["Lovelace, Ada", "11", "S11", "ada", "A", "50"],
        ["Boole, Zoë", "22", "S22", "zoe", "A", "44"],
        ["Gauss, Carl", "33", "S33", "carl", "A", "EX"],
        ["Euler, Leo", "44", "S44", "leo", "A", "7.50"],
        ["Noether, Emmy", "55", "S55", "emmy", "A", "3.00"],
    ]
    for line in (
        "Gauss, Carl (33): excused",
        "Euler, Leo (44): no work of theirs was found",
        "Noether, Emmy (55): their work is unclear",
        "stranger (66), 20 of 20: it matches nobody",
        "Boole, Zoë (22): from 12.50 to 44",
        "Note: boolezoe (22): Late.",
    ):
        assert line in printed


def resaved(text, delimiter, encoding):
    """As a spreadsheet saves it, with an empty column and row at the end, and perhaps decimal commas."""
    rows = [[*row, ""] for row in rows_of(text)] + [[""] * 3]
    if delimiter == ";":
        rows = [[cell.replace(".", ",") for cell in row] for row in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "saved", [(",", "utf-8-sig"), (",", "cp1252"), (";", "cp1252"), ("\t", "utf-16")], ids=str
)
@pytest.mark.parametrize(
    ("site", "roster", "id", "marks"),
    [
        ("Canvas", CANVAS, "22", ["", "16.5", "EX", "7.50", "3.00"]),
        ("Moodle", MOODLE, "22", ["", "33", "5.50"]),
        ("Blackboard", BLACKBOARD, "zoe", ["Needs Grading", "330"]),
    ],
    ids=["Canvas", "Moodle", "Blackboard"],
)
def test_a_roster_that_a_spreadsheet_saved_again_gives_the_same_marks(
    tmp_path, saved, site, roster, id, marks
):
    table, _ = upload(tmp_path, resaved(roster, *saved), [report("Zoë Boole", id, site, 0.33)], "Week 1")
    keeps_semicolons = site == "Canvas" and saved[0] == ";"
    headings, *rows = rows_of(table, ";" if keeps_semicolons else ",")
    column = headings.index("Grade") if site == "Moodle" else -1
    expected = [mark.replace(".", ",") for mark in marks] if keeps_semicolons else marks
    assert [row[column] for row in rows[-len(marks) :]] == expected
    assert "Zoë" in table and "Quiz" not in table


GERMAN = "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Kommentar\n"


@pytest.mark.parametrize(
    "roster", [MOODLE, GERMAN + MOODLE.partition("\n")[2].replace("Participant ", "Teilnehmer/in")]
)
def test_a_moodle_groups_mark_and_feedback_go_to_each_member_and_its_number_is_no_students(tmp_path, roster):
    table, listed = upload(tmp_path, roster, [report("Red", "7", "Moodle", 0.5, ["x < y", "=1"])])
    feedback = "<p>Marked by solar</p><p>sphere: 10 of 20</p><pre>x &lt; y<br>=1</pre>"
    assert [(row[4], row[6][:6], row[7]) for row in rows_of(table)[1:]] == [
        ("50", "-", feedback),
        ("50", "-", feedback),
        ("5.50", "Monday", "See me"),
    ]
    table, listed = upload(tmp_path, roster, [report("Green", "7", "Moodle")])
    assert rows_of(table) == rows_of(roster) and "matches nobody" in listed


def test_on_moodle_a_comment_by_hand_stays_and_so_does_a_locked_grade(tmp_path):
    roster = """\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 1,Ada,Submitted for grading - 2 days late,,10,Yes,-,- Well done<p>Marked by solar</p>old
Participant 2,Bo,Submitted for grading,4,10,No,-,
"""
    table, listed = upload(tmp_path, roster, [report("Ada", "1", "Moodle"), report("Bo", "2", "Moodle")])
    new = "- Well done<p>Marked by solar</p><p>sphere: 20 of 20</p><pre>Correct.</pre>"
    assert [(row[3], row[7]) for row in rows_of(table)[1:]] == [("10", new), ("4", "")]
    assert "2 days late" in listed and "Bo (Participant 2): their grade is locked" in listed


def test_plain_folders_are_matched_by_login_or_name_and_never_by_a_guess(tmp_path):
    roster = CANVAS + '"Euler, Leo",66,S66,leo2,A,,,\n'
    reports = [report("Ada_Lovelace"), report("hw-zoe", "zoe", fraction=0.5), report("Leo Euler")]
    table, listed = upload(tmp_path, roster, [*reports, report("emmy"), report("S55")], "Week 1 (71)")
    assert [row[-1] for row in rows_of(table)[2:]] == ["50", "25", "EX", "7.50", "3.00", ""]
    assert "Leo Euler, 20 of 20: it matches several students" in listed
    assert "several submissions are theirs: emmy, S55" in listed


def test_a_name_that_looks_like_a_formula_stays_text(tmp_path):
    table, _ = upload(tmp_path, CANVAS.replace("Lovelace", "=1+1"), [report("ada")], "Week 1")
    assert rows_of(table)[2][0] == "'=1+1, Ada"


@pytest.mark.parametrize(
    ("roster", "column", "says"),
    [
        ("name,mark\nAda,1", None, "this is not Canvas's gradebook"),
        ("", None, "not a table"),
        (b"PK\x03\x04\x00\x00\x14\x00\x08", None, "CSV UTF-8|this is not Canvas"),
        (CANVAS, "Week 2", 'no assignment "Week 2". Did you mean "Week 1"'),
    ],
)
def test_a_bad_roster_is_refused_with_the_cause(tmp_path, roster, column, says):
    with pytest.raises(BadInput, match=says):
        upload(tmp_path, roster, [], column)
