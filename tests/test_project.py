"""The design's rules, and the package as it is installed."""

import ast
import configparser
import os
import shutil
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.helpers import HEADLESS, ROOT, assert_ran, pixels, python, solar

CORE = [path for path in (ROOT / "solar").glob("*.py") if path.stem not in ("cli", "__main__")]
NUMPY_ONLY = ["transforms", "mesh", "sphere", "graph", "bodies", "camera", "depth", "frame"]
ORDER = [
    "core",
    "files",
    "gpu",
    "software",
    "effects",
    "views",
    "overlay",
    "watch",
    "project",
    "explain",
    "classroom",
    "homework",
    "cli",
]
MODULES = [path for path in (ROOT / "solar").rglob("*.py") if "data" not in path.relative_to(ROOT).parts]


def imports(path):
    """The package's modules that a file imports, anywhere in it."""
    names = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names |= {prefix[:-1], *(prefix + alias.name for alias in node.names)}
    return {ROOT / f"{name.replace('.', '/')}.py" for name in names} & set(MODULES)


def layer(path):
    if path.parent.name == "solar":
        return ORDER.index({"cli": "cli", "__main__": "cli", "main": "files"}.get(path.stem, "core"))
    return ORDER.index(path.relative_to(ROOT).parts[1])


def test_each_folder_imports_only_from_those_before_it_and_no_two_files_import_each_other():
    graph = {path: imports(path) for path in MODULES}
    assert [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)] == []
    TopologicalSorter(graph).prepare()  # raises on a cycle


def test_no_effect_knows_of_scenes():
    for path in (ROOT / "solar/effects").glob("*.py"):
        assert ROOT / "solar/files/scenes.py" not in imports(path)
        assert (
            path.stem in ("__init__", "effect") or "def prepare(frame: Frame, settings:" in path.read_text()
        )


def test_drawing_into_a_file_loads_nothing_of_the_live_window(opengl, tmp_path):
    watch = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    loaded = assert_ran(solar("render", "-o", tmp_path / "a.png", "--size=64x64", before=watch)).split()
    assert "solar.tools.viewer.screen.painter" in loaded
    assert not {f"solar.classroom.{name}" for name in ("keys", "session", "actions", "loop")} & set(loaded)


def test_the_readme_says_how_much_main_py_loads():
    code = "import sys, solar.main\n"
    code += "print(*(m.__file__ for name, m in sys.modules.items() if name[:5] == 'solar'), sep='|')"
    files = [Path(name) for name in assert_ran(python("-c", code)).strip().split("|")]
    lines = [
        sum(len(f.read_bytes().splitlines()) for f in files if (f.parent.name == "files") == plumbing)
        for plumbing in (False, True)
    ]
    assert {path.name for path in CORE} == {f.name for f in files if f.parent.name == "solar"}
    assert f"about {round(lines[1], -2):,} more" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_core_stays_small_and_shadows_no_standard_module():
    lengths = {path.name: len(path.read_bytes().splitlines()) for path in [*CORE, *ROOT.glob("glsl/phong.*")]}
    assert max(lengths.values()) <= 150 and sum(lengths.values()) <= 1100
    assert not {path.stem for path in (ROOT / "solar").iterdir()} & sys.stdlib_module_names


def test_the_maths_and_the_files_load_neither_opengl_nor_glfw():
    files = ", ".join(f"solar.files.{path.stem}" for path in (ROOT / "solar/files").glob("[a-z]*.py"))
    code = f"import sys, {', '.join(f'solar.{name}' for name in NUMPY_ONLY)}, {files}; print(*sys.modules)"
    assert not {"OpenGL", "glfw"} & set(assert_ran(python("-c", code)).split())


def test_every_module_imports_with_no_display_and_is_packaged():
    paths = [path.relative_to(ROOT) for path in MODULES]
    code = "\n".join(f"import {'.'.join(path.with_suffix('').parts)}" for path in paths)
    assert assert_ran(python("-c", code)) == ""
    (settings := configparser.ConfigParser()).read(ROOT / "setup.cfg")
    assert {".".join(path.parent.parts) for path in paths} <= set(settings["options"]["packages"].split())
    handouts = (ROOT / "solar/data/homework/project/requirements.txt").read_text().splitlines()
    assert handouts == [*settings["options"]["install_requires"].strip().splitlines(), "pytest"]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository of its own, so that building leaves nothing in this one."""
    if not shutil.which("git"):
        pytest.skip("needs git: apt install git")
    folder = tmp_path_factory.mktemp("clone")
    for name in "solar", "glsl":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "setup.cfg", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, folder)
    for words in (
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m test",
    ):
        subprocess.run(["git", *words.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_it_runs_outside_the_checkout(opengl, clone, tmp_path, source):
    """This fetches the dependencies into a new virtual environment, so it needs a package index."""
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        assert_ran(python("-m", "build", "--outdir", tmp_path, clone, path=""))
        (requirement,) = tmp_path.glob("*.whl")
        assert requirement.stat().st_size < 5_000_000
        with zipfile.ZipFile(requirement) as wheel:
            data = {
                path.relative_to(clone).as_posix() for path in clone.glob("solar/data/**/*") if path.is_file()
            }
            assert data <= set(wheel.namelist())

    assert_ran(python("-m", "venv", tmp_path / "venv"))
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in HEADLESS.items() if name != "PYTHONPATH"}

    def run(program, *words):
        return assert_ran(
            subprocess.run(
                [scripts / program, *words], cwd=tmp_path, env=environment, capture_output=True, text=True
            )
        )

    run("pip", "install", requirement)
    run("solar", "render", "planets", "-o", "a.png", "--size=320x180", "--set", "view.labels=true")
    assert pixels(tmp_path / "a.png").max() == 255
    run("solar", "handout", "all", "work")
    assert "20 of 20" in run("solar", "grade", ROOT / "solar", "--assignment=opengl")
    assert "0 of 80" in run("python", "-m", "solar", "grade", "work")
