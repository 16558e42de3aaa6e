"""What lets the site run programs: Python for the browser, the editor, and the checkout's own files."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from solar import MAPS
from solar.tools.exercises.catalogue import exercises, steps

from .archives import NOT_SOURCE, ROOT, write_zip

HERE = Path(__file__).resolve().parent
# These must suit the Pyodide in browser/package.json.
WHEELS = "numpy==2.6.0", "msgspec==0.23.0"
PLATFORM = "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"
PYODIDE = "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
CORE = "solar/[a-z]*.py", "glsl/phong.*"
ALSO_RUN = "solar/__init__.py", "solar/files/**/*.py", "solar/tools/__init__.py", "solar/tools/exercises/*.py"
DATA = "solar/data/models/*", "solar/data/scenes/*"


class Unavailable(Exception):
    """A package could not be had, so the site cannot run programs."""


def command(*words: str | Path, folder: Path) -> None:
    program = shutil.which(str(words[0]))
    if program is None:
        raise Unavailable(f"{words[0]} is not installed")
    result = subprocess.run([program, *words[1:]], cwd=folder, capture_output=True, text=True)
    if result.returncode:
        said = " ".join(result.stderr.split())[-400:]
        raise Unavailable(f"`{Path(words[0]).name} {words[1]}` failed: {said}")


def matching(*patterns: str) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def build(static: Path) -> None:
    """Writes notes.js into `static`, and all that it may go on to fetch into `static/run`."""
    run = static / "run"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "browser")
        shutil.copytree(HERE / "browser", folder, ignore=shutil.ignore_patterns(*NOT_SOURCE))
        command("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)
        download = "download", "--no-deps", "--only-binary=:all:", *PLATFORM, *WHEELS
        command(sys.executable, "-m", "pip", *download, folder=folder)

        run.mkdir(parents=True)
        for wheel in folder.glob("*.whl"):
            shutil.copyfile(wheel, run / f"library-{wheel.name.partition('-')[0]}.zip")
        for name in PYODIDE:
            shutil.copyfile(folder / "node_modules/pyodide" / name, run / name)
        write_python(run)
        bundle(folder, static, {path.name: path.stat().st_size for path in sorted(run.iterdir())})
    write_course(run / "course.json")
    shutil.copytree(MAPS, run / "maps", copy_function=shutil.copyfile)


def write_python(run: Path) -> None:
    stand_ins = HERE / "stand_ins"
    modules = stand_ins.rglob("*.py")
    entries = [(path.relative_to(stand_ins).as_posix(), path.read_bytes()) for path in modules]
    write_zip(run / "library-stand-ins.zip", entries)
    names = matching(*CORE, *ALSO_RUN, *DATA, "docs/steps/*.py")
    entries = [(name, (ROOT / name).read_bytes()) for name in names]
    empty_maps = [(name, b"") for name in matching("solar/data/maps/*")]  # each is fetched when it is opened
    write_zip(run / "checkout.zip", entries + empty_maps)


def write_course(path: Path) -> None:
    texts = {name: (ROOT / name).read_text(encoding="utf-8") for name in matching(*CORE, "docs/steps/*.py")}
    tasks = {
        each.name: {
            "step": f"docs/steps/{steps()[each.step].name}",
            "solution": each.solution(),
            "byEye": each.by_eye,
        }
        for each in exercises().values()
    }
    course = {"texts": texts, "core": matching(*CORE), "exercises": tasks}
    path.write_text(json.dumps(course), encoding="utf-8")


def bundle(folder: Path, static: Path, downloads: dict[str, int]) -> None:
    by_page = defaultdict(list)
    for exercise in exercises().values():
        (page,) = ROOT.glob(f"docs/notes/{exercise.chapter:02}-*.md")
        by_page[page.stem].append((exercise.number, exercise.name))
    settings = {"static": str(static), "DOWNLOADS": downloads, "EXERCISES_BY_PAGE": by_page}
    (folder / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    command("node", "bundle.js", folder=folder)
