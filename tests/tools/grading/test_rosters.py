"""Marks that go straight back to the course site."""

import csv
import io
import re

import pytest

from solar.files.errors import BadInput
from solar.tools.grading.assignments.assignment import load_assignment
from solar.tools.grading.judging.verdicts import Verdict
from solar.tools.grading.reports import Report
from solar.tools.grading.rosters.table import read_roster
from solar.tools.grading.rosters.upload import make_upload
from solar.tools.grading.summary import Summary
from solar.tools.grading.work.students import Download, Student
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


def report(name, id="", fraction=1.0, lines=()):
    verdicts = [Verdict(SPHERE.tasks[0], fraction, list(lines))]
    return Report(Student(name, id, known_as=[name]), SPHERE, verdicts)


def rows_of(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def upload(tmp_path, roster, reports, column=None, site=""):
    """The table, and the summary on one line."""
    write(tmp_path, {"roster.csv": roster})
    summary = Summary(Download([], site), reports)
    table = make_upload(read_roster(tmp_path / "roster.csv", column), site, reports, summary)
    return table, " ".join(str(summary).split())


def graded(tmp_path, roster, files, *words):
    zipped(write(tmp_path, {"export.csv": roster}) / "download.zip", files)
    options = "--assignment=transforms", "--roster=export.csv", "--csv=upload.csv"
    return solar("grade", "download.zip", *options, *words, cwd=tmp_path)


def uploaded(tmp_path):
    return rows_of((tmp_path / "upload.csv").read_text(encoding="utf-8-sig"))


def test_canvas_gets_scaled_marks_and_no_other_row(tmp_path):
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
    ]
    notes, _, to_do = printed.partition("For you to look at:")
    assert '2 of 5 students get a mark in the column "Week 1 (71)", out of 50' in notes
    assert "Late: boolezoe (22)" in notes
    for line in (
        "they are excused: Gauss, Carl (33)",
        "no work of theirs was found: Euler, Leo (44)",
        "their work is unclear: Noether, Emmy (55)",
        "it matches nobody in the roster: stranger (66), 20 of 20",
        "Boole, Zoë (22), from 12.50 to 44",
    ):
        assert line in to_do


def test_the_roster_decides_between_two_readings_of_a_name(tmp_path):
    files = {
        "lovelaceada_11_22_20260001_transforms.py": SOLVED,
        "boolezoë_22_11_20260002_transforms.py": DEGREES,
        "stranger_66_44_20260003_transforms.py": SOLVED,
    }
    printed = assert_ran(graded(tmp_path, CANVAS, files, "--column=Week 1"))
    assert [(row[1], row[-1]) for row in uploaded(tmp_path)[2:]] == [("11", "50"), ("22", "44")]
    assert "could be the work of 66 or 44" in printed


def test_a_column_of_another_title_is_filled_only_if_it_is_named(tmp_path):
    roster = "Last Name,First Name,Username,Student ID,Week 2 [Total Pts: 20 Score] |9\nA,Al,al,1,\n"
    files = {"Week 3_al_attempt_2026-10-01-12-00-00_transforms.py": SOLVED}
    assert_refused(graded(tmp_path, roster, files), '"Week 3"', '"Week 2', "--column")
    assert_ran(graded(tmp_path, roster, files, "--column=Week 2"))
    assert uploaded(tmp_path)[1] == ["A", "Al", "al", "1", "20"]


def test_moodles_groups_are_never_taken_for_the_students_with_their_numbers(tmp_path):
    files = {f"{name}_assignsubmission_file/transforms.py": SOLVED for name in ("Red_7", "Blue_11")}
    without_groups = re.sub(",(Group|Red|Blue)", "", MOODLE)
    assert_refused(graded(tmp_path, without_groups, files), "it needs its Group column")


def test_utf_8_is_read_as_that_however_odd_its_names_look(tmp_path):
    name = "幻抗邻具" * 3
    write(tmp_path, {"roster.csv": MOODLE.replace("Ada Lovelace", name)})
    assert read_roster(tmp_path / "roster.csv", None).people["11"].names[0] == name


def test_the_notes_of_a_large_class_take_a_few_lines():
    reports = [report(f"student {number}") for number in range(2000)]
    for number, each in enumerate(reports):
        each.student.notes = ["Late.", f"a.py equals another student's (version {number // 2})."]
    reports[5].problem = "it is a rar."
    lines = str(Summary(Download([]), reports)).splitlines()
    assert len(lines) < 25 and lines[-2:] == [
        "For you to look at:",
        "   1  Not graded: it is a rar: student 5",
    ]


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
    ("site", "roster", "id", "mark"),
    [
        ("Canvas", CANVAS, "22", "16.5"),
        ("Moodle", MOODLE, "22", "33"),
        ("Blackboard", BLACKBOARD, "zoe", "330"),
    ],
    ids=["Canvas", "Moodle", "Blackboard"],
)
def test_a_roster_that_a_spreadsheet_saved_again_gives_the_same_marks(
    tmp_path, saved, site, roster, id, mark
):
    table, _ = upload(tmp_path, resaved(roster, *saved), [report("Zoë Boole", id, 0.33)], "Week 1", site)
    keeps_semicolons = site == "Canvas" and saved[0] == ";"
    headings, *_, row = rows_of(table, ";" if keeps_semicolons else ",")
    column = headings.index("Grade") if site == "Moodle" else -1
    assert row[column] == (mark.replace(".", ",") if keeps_semicolons else mark)
    assert "Zoë" in table and "Quiz" not in table and "Lovelace" not in table


GERMAN = "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Kommentar\n"


@pytest.mark.parametrize(
    "roster", [MOODLE, GERMAN + MOODLE.partition("\n")[2].replace("Participant ", "Teilnehmer/in")]
)
def test_a_moodle_groups_mark_and_feedback_go_to_each_member_and_its_number_is_no_students(tmp_path, roster):
    table, _ = upload(tmp_path, roster, [report("Red", "7", 0.5, ["x < y", "=1"])], site="Moodle")
    feedback = "<p>Marked by solar</p><p>sphere: 10 of 20</p><pre>x &lt; y<br>=1</pre>"
    assert [(row[1], *row[4:]) for row in rows_of(table)[1:]] == [
        ("Ada Lovelace", "50", "100.00", "-", feedback),
        ("Zoë Boole", "50", "100.00", "-", feedback),
    ]
    table, listed = upload(tmp_path, roster, [report("Green", "7")], site="Moodle")
    assert rows_of(table) == rows_of(roster)[:1] and "matches nobody" in listed


@pytest.mark.parametrize(
    "roster",
    [
        "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Al O'Day,,,10,-",
        "Identifier,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Submitted,,10,-",
    ],
)
def test_with_no_groups_moodles_id_alone_decides(tmp_path, roster):
    table, _ = upload(tmp_path, roster, [report("Someone Else", "1")], site="Moodle")
    assert rows_of(table)[1][-3] == "10"


OURS = "<p>Marked by solar</p><p>sphere: 20 of 20</p><pre>Correct.</pre>"


@pytest.mark.parametrize(
    "comment",
    [
        "- Well done",
        f"{OURS}<p>See me.</p>",
        OURS.replace("Correct.", "Correct. See me."),
        "Marked by solar. No!",
    ],
)
def test_no_word_of_a_comment_is_lost_and_our_text_is_not_repeated(tmp_path, comment):
    headings = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments"
    table, _ = upload(
        tmp_path, f"{headings}\nParticipant 1,Al,,10,-,{comment}", [report("Al", "1")], site="Moodle"
    )
    new = rows_of(table)[1][-1]
    assert new.startswith(comment) and new.count(OURS) == 1
    assert upload(tmp_path, table, [report("Al", "1")], site="Moodle")[0] == table


@pytest.mark.parametrize(
    ("headings", "yes", "no"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)",
            "Yes",
            "No",
        ),
        (
            "ID,Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Geändert (Bewertung)",
            "Ja",
            "Nein",
        ),
        ("ID,姓名,状态,成绩,最高成绩,成绩可以更改,最后修改(成绩)", "是", "否"),
        ("ID,Jina,Hali,Alama,Juu,Inaweza kubadilishwa,Mwisho (alama)", "Yes", "Hapana"),
    ],
)
def test_a_locked_grade_stays_in_any_language(tmp_path, headings, yes, no):
    roster = f"{headings}\nP 1,Ada,2 days late,,10,{yes},-\nP 2,Bo,Submitted,4,10,{no},-\n"
    table, listed = upload(tmp_path, roster, [report("Ada", "1"), report("Bo", "2")], site="Moodle")
    assert [row[:4] for row in rows_of(table)[1:]] == [["P 1", "Ada", "2 days late", "10"]]
    assert re.search(r"the grade is locked.*: Bo \(2\)", listed)


def test_plain_folders_are_matched_by_an_equal_login_or_name_and_never_by_a_guess(tmp_path):
    roster = CANVAS + '"Euler, Leo",66,S66,leo2,A,,,\n'
    names = "ADA LOVELACE", "Zoe\u0308 Boole", "Zoe Boole", "Leo Euler", "emmy", "S55"
    table, listed = upload(tmp_path, roster, [report(name) for name in names], "Week 1 (71)")
    assert [row[1] for row in rows_of(table)[2:]] == ["11", "22"]
    assert "it matches several students: Leo Euler" in listed and "nobody in the roster: Zoe Boole" in listed
    assert "several submissions are theirs (emmy, S55)" in listed


def test_a_number_that_has_lost_its_zeros_gets_no_mark_and_the_cause_is_named(tmp_path):
    table, listed = upload(
        tmp_path, BLACKBOARD.replace(",ada,", ",123,"), [report("00123", "00123")], "Quiz", "Blackboard"
    )
    assert len(rows_of(table)) == 1 and "A spreadsheet has changed the ids" in listed


def test_a_name_that_looks_like_a_formula_stays_text(tmp_path):
    table, _ = upload(tmp_path, CANVAS.replace("Lovelace", "=1+1"), [report("ada")], "Week 1")
    assert rows_of(table)[2][0] == "'=1+1, Ada"


@pytest.mark.parametrize(
    ("roster", "column", "says"),
    [
        ("name,mark\nAda,1", None, "this is not Canvas's gradebook"),
        ("", None, "not a table"),
        (b"PK\x03\x04\x00\x00\x14\x00\x08", None, "CSV UTF-8|this is not Canvas"),
        (CANVAS.replace("50.00", "0.00"), "Week 1", r'"Week 1 \(71\)" is worth 0'),
        (MOODLE.replace("100.00", "0.00"), None, "is worth 0"),
        (CANVAS.replace("S22", "1.2E+11"), "Week 1", "A spreadsheet has changed the ids"),
        (BLACKBOARD.replace(",zoe,", ",ada,"), "Week 1", "two rows have the id ada"),
        (CANVAS, "Week 2", 'no assignment "Week 2". Did you mean "Week 1"'),
    ],
)
def test_a_bad_roster_is_refused_with_the_cause(tmp_path, roster, column, says):
    with pytest.raises(BadInput, match=says):
        upload(tmp_path, roster, [], column)
