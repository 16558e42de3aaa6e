"""Who is who in a download, and a class graded from start to end."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from solar.tools.grading.work.archives import Entry, all_files
from solar.tools.grading.work.sites import ANONYMOUS_CANVAS
from solar.tools.grading.work.students import as_class, read_download
from tests.helpers import HEADLESS, ROOT, assert_ran, assert_refused, solar
from tests.tools.grading.coursework import (
    DEGREES,
    SOLVED,
    TRANSFORMS,
    UNTOUCHED,
    as_zip,
    gradebook,
    scores,
    write,
    zipped,
)

WHEN = "attempt_2026-10-01-12-00-00"
LATER = "attempt_2026-10-01-13-00-00"
DOWNLOADS = {
    "canvas": {
        "lovelaceada_11_901_transforms-1.py": SOLVED.replace("import math", "from extra import math"),
        "lovelaceada_11_902_extra.py": "import math",
        "boolegeorge_LATE_22_903_work.zip": as_zip({TRANSFORMS: DEGREES}),
        "boolegeorge_33_904_transforms.py": DEGREES,
    },
    "moodle": {
        "Ada Lovelace_11_assignsubmission_file_/transforms.py": SOLVED,
        "Ada Lovelace_11_assignsubmission_onlinetext_/onlinetext.html": "Done!",
        "George Boole_22_assignsubmission_file/work.zip": as_zip({TRANSFORMS: DEGREES}),
        "George Boole 2_33_assignsubmission_file_transforms.py": DEGREES,
    },
    "blackboard": {
        f"Week_1_11_{LATER}.txt": "Name: Ada Lovelace (11)\nAssignment: Week_1",
        f"Week_1_11_{WHEN}_transforms.py": DEGREES,
        f"Week_1_11_{LATER}_transforms.py": SOLVED,
        f"Week_1_22_{WHEN}_work.zip": as_zip({TRANSFORMS: DEGREES}),
        f"Week_1_33_{WHEN}_transforms.py": DEGREES,
    },
    "clones": {
        f"week-1-{id}/{TRANSFORMS}": text for id, text in ((11, SOLVED), (22, DEGREES), (33, DEGREES))
    },
}


def test_a_student_whose_file_does_not_run_is_named_for_the_marker(tmp_path):
    files = {"ada": SOLVED, "carl": UNTOUCHED, "george": SOLVED + "\ndef unfinished(\n"}
    write(tmp_path / "class", {f"{name}/{TRANSFORMS}": text for name, text in files.items()})
    _, printed = gradebook(tmp_path, "class")
    to_do = printed.partition("For you to look at:")[2]
    assert to_do.strip() == "1  Some of their code does not run. That code gets 0: george"


@pytest.mark.parametrize("form", ["download.zip", "download", "download/*", "wrapped.zip"])
@pytest.mark.parametrize("site", DOWNLOADS)
def test_a_download_gives_a_row_for_each_student_and_the_commonest_mistake(tmp_path, site, form):
    zipped(tmp_path / "download.zip", DOWNLOADS[site])
    zipped(tmp_path / "wrapped.zip", {f"all/{name}": text for name, text in DOWNLOADS[site].items()})
    write(tmp_path / "download", DOWNLOADS[site])
    _, printed = gradebook(tmp_path, form, "--feedback=f")
    rows = [line.split(",") for line in (tmp_path / "grades.csv").read_text().splitlines()[1:]]
    assert sorted((row[11], row[1]) for row in rows) == [("11", "20"), ("22", "17.6"), ("33", "17.6")]
    assert "2  perspective: You treated the angle as degrees" in printed
    assert len(list(tmp_path.glob("f/*/feedback.txt"))) == 3


@pytest.mark.parametrize(
    ("names", "site", "people"),
    [
        ("ann_2025_03_14.zip bob_2025_03_14.zip", "", ""),
        ("ann_2025_11_14.zip bob_2025_11_15.zip", "", ""),
        ("ann_11_901_a.py bob.zip", "", ""),
        ("anon_Ab3xZ_901_a.py LATE_anon_92_902_a.py", ANONYMOUS_CANVAS, "anon_Ab3xZ:Ab3xZ anon_92:92"),
        ("team_12_LATE_441_9001_a.py rockets_442_9002_a.py", "Canvas", "team_12:441 rockets:442"),
        ("3dfans_11_901_a.py bob_22_902_a.py", "Canvas", "3dfans:11 bob:22"),
        ("ann_11_999_a.py bob_22_1000_a.py cy_33_text.html", "Canvas", "ann:11 bob:22 cy:33"),
        ("lee_11_901_a.py lee_22_902_a.py", "Canvas", "lee:11 lee:22"),
        ("A_7_assignsubmission_file Default_assignsubmission_file", "Moodle", "A:7 Default:"),
        (f"Week_j_lee_{WHEN}_a.py Week_lee_{WHEN}_a.py", "Blackboard", "j_lee:j_lee lee:lee"),
        # With no roster, a name that can be read in two ways is nobody's.
        ("team_1_11_901_a.py bob_22_902_a.py", "Canvas", "? bob:22"),
        ("ann_11_900_a.py ann_11_901_20260001_b.py bob_22_902_a.py", "Canvas", "? ? bob:22"),
        (f"Week_j_lee_{WHEN}_a.py", "Blackboard", "?"),
    ],
)
def test_a_sites_naming_holds_for_a_whole_download_or_not_at_all(names, site, people):
    download = as_class([Entry(name) for name in names.split()], None)
    assert download.site == site
    if site:
        found = ["?" if each.problem else f"{each.name}:{each.id}" for each in download.students]
        assert " ".join(found) == people


FILE_NAMES = [
    "transforms.py", "transforms (1).py", "notes.txt", "work.rar", "solar", "handout.json", "index.html",
    "Screenshot_20250314_101500_Photos.jpg", "20250314_101500.jpg", "2_b.py", "123_b.py",
    "eve_77_999_transforms.py", "Eve_77_assignsubmission_file", f"Week_eve_{WHEN}_a.py", "LATE_1_2_x.py",
]  # fmt: skip
LAYOUTS = {
    "folders": lambda name, id, serial, file: f"{name}/{file}",
    "clones": lambda name, id, serial, file: f"week-1-{name}/src/{file}",
    "moodle": lambda name, id, serial, file: f"{name}_{id}_assignsubmission_file/{file}",
    "blackboard": lambda name, id, serial, file: f"Week_1_{name}_{WHEN}_{file}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_students_files_never_change_who_anyone_is_and_every_entry_has_one_place(tmp_path, layout):
    dice = random.Random(layout)
    people = ["ann", "bob", "3d", "team_1", "lab_1", "tests", "zoë"]

    def owners(uploads):
        """Each file holds its owner's name and its own."""
        files = {"index.html": "a list"}
        for number, name in enumerate(people):
            for count, file in enumerate(uploads[name]):
                files[LAYOUTS[layout](name, 4400 + number, 910_000 + 10 * number + count, file)] = (
                    f"{name} {file}"
                )
        if layout == "blackboard":
            files[f"Week_1_ann_{WHEN}.txt"] = "Name: Ann (ann)"
        download = read_download([zipped(tmp_path / "d.zip", files)], {"transforms.py"}, wants_class=False)
        assert list(download.set_aside) == ["index.html"]
        return {
            (student.name, student.id): sorted(entry.read().decode() for entry in all_files(student.entries))
            for student in download.students
        }

    usual = {name: ["transforms.py"] for name in people}
    before = owners(usual)
    assert sorted(before.values()) == sorted([f"{name} transforms.py"] for name in people)
    for _ in range(60):
        name = dice.choice(people)
        files = dice.sample(FILE_NAMES, dice.randint(1, 4))
        own = sorted(f"{name} {file}" for file in files)
        expected = {who: own if held == [f"{name} transforms.py"] else held for who, held in before.items()}
        assert owners(usual | {name: files}) == expected


def test_every_entry_gets_a_row_or_is_listed_and_what_cannot_be_read_is_no_zero(tmp_path):
    files = {
        "ann_2025_03_14.zip": as_zip({TRANSFORMS: UNTOUCHED}),
        "bob_2025_03_14.zip": as_zip({TRANSFORMS: SOLVED}),
        "build/Screenshot_20250314_101500_Photos.jpg": "x",
        "build/transforms.py": DEGREES,
        "empty/.git/HEAD": "",
    }
    write(
        tmp_path / "class",
        files | dict.fromkeys(["cy.rar", "di.7z", "ed.ipynb", "old.csv", ".DS_Store"], "x"),
    )
    rows, printed = gradebook(tmp_path, "class")
    marks = {"ann_2025_03_14": "0", "bob_2025_03_14": "20", "build": "17.6", "empty": "0"}
    assert scores(rows) == marks | {"cy": "", "di": "", "ed": ""}
    assert "cy.rar" in rows["cy"]["problem"] and "may be in di.7z" in printed
    assert "Set aside, as a hidden file, a table or an index: .DS_Store; old.csv" in printed
    assert "\nbob_2025_03_14,20," in assert_ran(
        solar("grade", "class", "--assignment=transforms", cwd=tmp_path)
    )
    assert_refused(solar("grade", "class", cwd=tmp_path), "--assignment")


def test_a_stray_file_that_spoils_a_sites_naming_is_named(tmp_path):
    write(
        tmp_path / "class",
        {f"{name}_{n}_90{n}_a.txt": "" for n, name in enumerate("xyz", 1)} | {"my notes.txt": ""},
    )
    assert "remove it: my notes.txt" in gradebook(tmp_path, "class")[1]


def test_nobody_gets_an_old_attempts_mark(tmp_path):
    files = {f"Week_j_smith_{WHEN}_transforms.py": DEGREES, f"Week_k_smith_{WHEN}_transforms.py": DEGREES}
    files |= {f"Week_j_smith_{LATER}_a.png": "x", f"Week_k_smith_{LATER}_transforms (1).py": SOLVED}
    rows, printed = gradebook(tmp_path, zipped(tmp_path / "b.zip", files))
    assert scores(rows) == {"j_smith": "", "k_smith": "20"}
    assert "2  Set aside, as an earlier attempt: Week_j_smith" in printed


def test_the_gradebook_notes_lateness_and_equal_files_and_deducts_nothing(tmp_path):
    respaced = "# mine\n" + DEGREES.replace(" = ", "  =  ").replace("Vectors are columns", "I say")
    texts = {"ann_LATE": DEGREES, "bob": respaced, "cy": SOLVED + "# mine", "di": SOLVED + "x = 1"}
    texts |= {"ed": UNTOUCHED, "flo": UNTOUCHED}
    files = {f"{name}_{n}_90{n}_transforms.py": text for n, (name, text) in enumerate(texts.items(), 1)}
    rows, _ = gradebook(tmp_path, zipped(tmp_path / "d.zip", files))
    assert {name: (row["score"], row["notes"]) for name, row in rows.items()} == {
        "ann": ("17.6", "Late. solar/transforms.py equals another student's (version 1)."),
        "bob": ("17.6", "solar/transforms.py equals another student's (version 1)."),
        "cy": ("20", "solar/transforms.py equals the solution."),
        "di": ("20", ""),
        "ed": ("0", ""),
        "flo": ("0", ""),
    }


def test_a_helpers_error_is_its_authors_and_the_gradebook_may_go_in_the_feedback_folder(tmp_path):
    files = {"ann/transforms.py": SOLVED, "bob/transforms.py": "import debug\n" + SOLVED}
    write(tmp_path / "class", files | {"bob/debug.py": "\nopen('logs/calls.txt', 'a')"})
    words = "class", "--assignment=transforms", "--csv=out/g.csv", "--feedback=out"
    assert_ran(solar("grade", *words, cwd=tmp_path))
    assert "\nann,20," in (tmp_path / "out/g.csv").read_text()
    assert "'logs/calls.txt' (solar/debug.py, line 2)" in (tmp_path / "out/bob/feedback.txt").read_text()


unix = pytest.mark.skipif(sys.platform != "linux", reason="this uses Linux's limits and signals")
ONE_TASK = {"one.toml": '[[task]]\nfunction = "translate"\npoints = 10'}


@unix
def test_more_zips_than_files_that_may_be_open(tmp_path):
    write(tmp_path, ONE_TASK | {f"class/{n}.zip": as_zip({TRANSFORMS: UNTOUCHED}) for n in range(300)})
    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))"
    rows, _ = gradebook(tmp_path, "class/*", assignment="one.toml", before=limit)
    assert scores(rows) == {str(n): "0" for n in range(300)}


def grading(tmp_path, code):
    """Starts the grader on work that begins with `code`. Gives it, and the process that runs that work."""
    mark = tmp_path / "pid"
    start = f"import os, time; open({str(mark)!r}, 'w').write(str(os.getpid()))\n{code}\n"
    write(tmp_path, ONE_TASK | {"ada/transforms.py": start + SOLVED})
    command = [sys.executable, "-m", "solar", "grade", "ada", "--assignment=one.toml"]
    environment = HEADLESS | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    grader = subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True)
    while not (mark.exists() and mark.read_text()):
        assert grader.poll() is None
        time.sleep(0.02)
    return grader, int(mark.read_text())


@unix
def test_time_for_which_it_is_suspended_costs_no_marks(tmp_path):
    grader, child = grading(tmp_path, "time.sleep(1)")
    for sign, seconds in (signal.SIGSTOP, 6), (signal.SIGCONT, 0):
        os.kill(grader.pid, sign)
        os.kill(child, sign)
        time.sleep(seconds)
    assert "10 of 10" in grader.communicate()[0]


@unix
def test_a_time_out_counts_only_if_it_happens_again(tmp_path):
    once = str(tmp_path / "once")
    code = f"if not os.path.exists({once!r}):\n    open({once!r}, 'w')\n    while True: pass"
    assert "10 of 10" in grading(tmp_path, code)[0].communicate()[0]


@unix
def test_a_students_loop_ends_when_the_grader_is_killed(tmp_path):
    grader, child = grading(tmp_path, "while True: time.sleep(0.01)")
    grader.kill()
    grader.communicate()
    deadline = time.monotonic() + 20
    status = Path(f"/proc/{child}/status")
    while subprocess.run(["grep", "-qs", "^State:.[RSD]", status]).returncode == 0:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert list(tmp_path.glob("solar-grade-*")) == []
