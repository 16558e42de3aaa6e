"""What one student really hands in. No wrong mark, and no lost file."""

import io
import json
import os
import sys
import tarfile
import tempfile
from pathlib import Path

import pytest

from solar.tools.grading.assignments.assignment import load_assignment
from solar.tools.grading.work.archives import Unclear
from solar.tools.mistakes.gallery import gallery
from tests.helpers import assert_ran, assert_refused, pixels, solar
from tests.tools.grading.coursework import (
    DEGREES,
    FRAG,
    SOLUTION,
    SOLVED,
    SPHERE,
    TRANSFORMS,
    UNTOUCHED,
    VERT,
    as_zip,
    copy_handout,
    gradebook,
    scores,
    submission_at,
    write,
    zipped,
)


def found(path, name="transforms"):
    return submission_at(path, load_assignment(name)).texts


def as_tar(name, text):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        (member := tarfile.TarInfo(name)).size = len(text.encode())
        archive.addfile(member, io.BytesIO(text.encode()))
    return file.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        {"transforms.py": UNTOUCHED, "transforms (1).py": SOLVED},
        {"transforms.py": UNTOUCHED, "done.zip": as_zip({TRANSFORMS: SOLVED})},
        {"transforms.py": UNTOUCHED, "homework 1.py": SOLVED},
        {"work.zip": as_zip({TRANSFORMS: SOLVED}), "screenshots.zip": as_zip({"a.png": "x"})},
        {"work.tar.gz": as_tar(TRANSFORMS, SOLVED)},
        {"outer.zip": as_zip({"inner.zip": as_zip({TRANSFORMS: SOLVED})})},
        {"transforms.py": SOLVED, "transforms_helpers.py": "x = 1", "test_transforms.py": "not this"},
        {TRANSFORMS: SOLVED, "pyvenv.cfg": "", "lib/python3.11/transforms.py": DEGREES},
        {"build/transforms.py": SOLVED},
        {TRANSFORMS: SOLVED, "copy/transforms.py": SOLVED + "\n\n"},
        *(
            {name: SOLVED}
            for name in (
                "transforms 2.py",
                "transforms.py.txt",
                "Transforms - Copy.py",
                "ada_12_transforms-2.py",
            )
        ),
    ],
    ids=" + ".join,
)
def test_the_work_is_found(tmp_path, files):
    assert found(write(tmp_path, files))[TRANSFORMS].strip() == SOLVED.strip()


def test_a_zip_from_a_mac_with_a_folder_level_a_venv_and_crlf(tmp_path):
    files = {f"My Work/hw/{name}": "\ufeff" + text.replace("\n", "\r\n") for name, text in SOLUTION.items()}
    files |= {"__MACOSX/solar/transforms.py": "\0", "My Work/hw/solar/._sphere.py": "\0"}
    files |= {"My Work/env/lib/site-packages/solar/graph.py": "other"}
    texts = found(zipped(tmp_path / "a.zip", files), "all")
    assert all(texts[task.file] == SOLUTION[task.file] for task in load_assignment("all").tasks)


def test_a_zip_is_never_unpacked_and_cannot_swell(tmp_path):
    (tmp_path / "in").mkdir()
    found(zipped(tmp_path / "in/a.zip", {"../escaped.txt": "x", "../transforms.py": "x"}))
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]
    with pytest.raises(Unclear, match="over the limit"):
        found(zipped(tmp_path / "b.zip", {TRANSFORMS: "#" * 50_000_000}))


@pytest.mark.parametrize("other", ["transforms.py", "final/solar/transforms.py", "solar/transforms (1).py"])
def test_two_different_worked_copies_are_not_guessed_between(tmp_path, other):
    with pytest.raises(Unclear, match="which differ"):
        found(write(tmp_path, {TRANSFORMS: SOLVED, other: DEGREES}))


@pytest.mark.parametrize(
    "files",
    [
        {TRANSFORMS: "from solar.utils.angles import TWO\n" + SOLVED, "solar/utils/angles.py": "TWO = 2"},
        {TRANSFORMS: "from angles import TWO\n" + SOLVED, "angles.py": "TWO = 2"},
        {"transforms.py": "from solar.angles import *\n" + SOLVED, "angles-1.py": "TWO = 2"},
        {TRANSFORMS: "from solar.sphere import *\n" + SOLVED, SPHERE: SOLUTION[SPHERE] + "TWO = 2"},
        {TRANSFORMS: f"# coding: cp1252\nZoë = TWO = len('é€')\n{SOLVED}".encode("cp1252")},
    ],
    ids=["package", "root", "renamed", "star", "cp1252"],
)
def test_right_code_with_helpers_gets_full_marks(tmp_path, files):
    for name, text in files.items():
        write(
            tmp_path,
            {
                name: (text if isinstance(text, bytes) else text.encode()).replace(
                    b"fov_y / 2", b"fov_y / TWO"
                )
            },
        )
    assert "20 of 20" in assert_ran(solar("grade", tmp_path, "--assignment=transforms"))


def test_only_the_edited_files_will_do_and_nothing_is_changed(opengl, tmp_path):
    night = gallery()["night-highlight"].edited_files()[FRAG]
    work = write(tmp_path / "work", {"phong.vert": SOLUTION[VERT], "phong.frag": night})
    before = {path: path.read_bytes() for path in work.rglob("*")}
    output = assert_ran(
        solar(
            "grade", work, "--assignment=phong", "--json", tmp_path / "r.json", "--feedback", tmp_path / "f"
        )
    )
    assert "assignment phong: 18 of 20" in output
    assert {path: path.read_bytes() for path in work.rglob("*")} == before
    result = json.loads((tmp_path / "r.json").read_text())
    test = result["tests"][2]
    assert (result["score"], test["name"], test["max_score"], test["output"].count("<img")) == (
        18,
        "specular_term",
        8,
        3,
    )
    kinds = "expected", "actual", "difference"
    expected, actual, difference = (pixels(tmp_path / f"f/work/specular_term-{kind}.png") for kind in kinds)
    assert ((expected != actual) == (difference > 0)).all() and difference.any()


def test_code_that_came_written_earns_nothing(tmp_path):
    copy_handout(load_assignment("transforms"), tmp_path / "class/idle")
    assert_refused(solar("grade", tmp_path / "class/idle", "--assignment=sphere"), "handout for transforms")
    assert "0 of 20" in assert_ran(solar("grade", tmp_path / "class/idle/solar"))

    (tmp_path / "class/idle/solar/handout.json").unlink()  # as in a handout of the first release
    assert_refused(solar("grade", tmp_path / "class/idle/solar"), "--assignment")
    write(tmp_path, {"class/ada/transforms.py": SOLVED})
    assert scores(gradebook(tmp_path, "class/*")[0]) == {"ada": "20", "idle": "0"}


def test_what_is_unclear_gets_a_blank_and_the_gradebook_is_safe_to_open(tmp_path):
    files = {
        "Zoë/transforms.py": SOLVED,
        "=1+1;@x.zip": as_zip({TRANSFORMS: DEGREES}),
        "essay/essay.pdf": "x",
    }
    files |= {"broken.zip": "not a zip", "rar/work.rar": "x", "rar/transforms.py": UNTOUCHED}
    files |= {"wide/transforms.py": SOLVED.encode("utf-16"), "word/transforms.docx": "x"}
    write(tmp_path / "class", files)
    assert scores(gradebook(tmp_path, "class/*")[0]) == {
        "Zoë": "20",
        "'=1+1;'@x": "17.6",
        "essay": "0",
    } | dict.fromkeys(["broken", "rar", "wide", "word"], "")


@pytest.mark.skipif(sys.platform != "linux", reason="this is about Unix permissions")
def test_a_folder_that_may_not_be_read_is_a_doubt():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(write(Path(folder), {"shut/transforms.py": SOLVED}), 0o755)  # noqa: PTH101
        Path(folder, "shut").chmod(0)
        assignment, root = load_assignment("transforms"), os.geteuid() == 0
        submission_at(Path(folder), assignment)  # so that all it needs is imported
        os.seteuid(65534 if root else os.geteuid())
        try:
            doubts = submission_at(Path(folder), assignment).doubts
        finally:
            os.seteuid(0 if root else os.geteuid())
        assert doubts == ["shut"]


def test_no_output_replaces_what_it_should_not_and_that_is_said_before_grading(tmp_path):
    write(tmp_path, {"ada/transforms.py": SOLVED, "ada/notes.json": "mine", "grades.csv": "last week's"})
    assert_refused(solar("grade", "ada", "--csv=grades.csv", cwd=tmp_path), "--force")
    assert_refused(solar("grade", "ada", "--json=ada/notes.json", cwd=tmp_path), "will not write over")
    assert (tmp_path / "grades.csv").read_text() == "last week's"
    assert_refused(
        result := solar("grade", "ada", "--feedback=grades.csv/in", cwd=tmp_path), "cannot write", status=1
    )
    assert result.stdout == ""
    assert scores(gradebook(tmp_path, "ada", "--force")[0]) == {"ada": "20"}


@pytest.mark.skipif(sys.platform != "linux", reason="this uses Linux's limits")
def test_a_full_disk_is_the_machines_fault_and_no_students_zero(tmp_path):
    """Files are cut short once the reference has been run, which is how a disk fills part way."""
    fill = """
import resource, signal, solar.tools.grading.commands as commands
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
real = commands.grade_all
commands.grade_all = lambda *given: (resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)), real(*given))[1]
"""
    write(tmp_path, {"ada/sphere.py": SOLUTION[SPHERE]})
    assert_refused(
        solar("grade", "ada", "--assignment=sphere", "--csv=g.csv", cwd=tmp_path, before=fill),
        "disk",
        status=1,
    )
    assert not (tmp_path / "g.csv").exists()


@pytest.mark.parametrize(("name", "most"), [("all", 80), ("opengl", 20), ("raster", 20)])
def test_gradescopes_scripts_run_on_its_folder_layout(gradescope, name, most):
    assert gradescope(name, {"notes.txt": "nothing"}, with_setup=name == "all")["score"] == 0
    assert gradescope(name, SOLUTION)["score"] == most


@pytest.mark.parametrize(
    "line",
    [
        "exec(open('TOP/source/solar/transforms.py').read())",
        "import solar; exec((solar.PACKAGE / 'transforms.py').read_text())",
        "import sys; globals().update(sys.modules['solar.files.shader_text'].read_text.__globals__ | "
        "next(f.__globals__ for f in __import__('gc').get_objects() if getattr(f,'__name__',0) == 'scale'))",
        "open('TOP/results/results.json', 'w').write('{\"score\": 20}')",
    ],
)
def test_on_gradescope_the_reference_and_the_results_are_out_of_reach(gradescope, line):
    if os.geteuid():
        pytest.skip("needs root, to run code as another user")
    assert gradescope("transforms", {"transforms.py": f"{UNTOUCHED}\n{line}"})["score"] == 0
    assert gradescope("transforms", {"transforms.py": SOLVED})["score"] == 20


@pytest.mark.skipif(sys.platform != "linux", reason="only there is /proc closed even to root")
@pytest.mark.parametrize("option", ["--csv=/proc/grades.csv", "--json=/proc/results.json"])
def test_an_output_that_cannot_be_written_is_found_before_any_code_is_run(tmp_path, option):
    marker = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n"
    write(tmp_path, {"ada/transforms.py": SOLVED + marker})
    assert_refused(solar("grade", "ada", option, cwd=tmp_path), "cannot write it", status=1)
    assert not (tmp_path / "ran").exists()
    assert_ran(solar("grade", "ada", "--assignment=transforms", cwd=tmp_path))
    assert (tmp_path / "ran").exists()


def test_on_gradescope_unclear_work_gets_0_and_asks_for_a_marker_and_a_screenshot_does_no_harm(gradescope):
    result = gradescope("transforms", {"work.rar": "x"})
    assert result["score"] == 0
    assert result["output"].startswith("Not marked: needs a marker\n") and "work.rar" in result["output"]
    work = {TRANSFORMS: SOLVED, "Screenshot_20250314_101500_Photos.jpg": "x"}
    assert gradescope("transforms", work)["score"] == 20
