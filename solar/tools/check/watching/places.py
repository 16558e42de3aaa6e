"""Files and lines: which are the program's own, and where a shader's text is kept."""

import os
import re
import shlex
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from ..job import Job

CHECKER = Path(__file__).resolve().parent.parent
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
TEXT_FILE = re.compile(r"(?i)\.(py|txt|glsl|vert|frag|geom|[vfg]sh?)$")


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Launch:
    """What is known of how the program was started."""

    start = Path.cwd()  # names are given from here
    home = Path.cwd()  # the program's folder
    job = Job("check", "")


opened: set[str] = set()  # any of these files may hold a shader or a texture


def become_program(job: Job) -> int:
    """Set this process up as `python PROGRAM.py` would. Returns a descriptor of the real standard output.

    What the program prints goes to standard error, so that standard output has our answers alone.
    """
    Launch.home = Path(job.program).resolve().parent
    Launch.job = job
    sys.argv[:] = job.program, *job.arguments
    sys.path.insert(0, str(Launch.home))
    output = os.dup(1)
    os.dup2(2, 1)
    return output


def without_checker(error: BaseException) -> traceback.TracebackException:
    summary = traceback.TracebackException.from_exception(error)
    ours = str(CHECKER), "<frozen runpy>", "<frozen importlib"
    summary.stack[:] = [frame for frame in summary.stack if not frame.filename.startswith(ours)]
    return summary


def note_opening(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook."""
    if event != "open":
        return
    file = str(arguments[0])
    is_own_text = "site-packages" not in file and TEXT_FILE.search(file)
    if is_own_text or file.lower().endswith(".png"):
        opened.add(str(Path(file).resolve()))


def short_name(path: Path) -> str:
    if path.is_relative_to(Launch.start):
        path = path.relative_to(Launch.start)
    return path.as_posix()


@cache
def own_name(file: str) -> str | None:
    """The file's short name if it is in the program's folder, and None if it is a library's."""
    path = (Launch.start / file).resolve()
    if not path.is_relative_to(Launch.home) or path.is_relative_to(CHECKER) or not path.is_file():
        return None
    if LIBRARY_FOLDERS & set(path.relative_to(Launch.home).parts):
        return None
    return short_name(path)


def own_places(frames: Iterable[tuple[FrameType, int]]) -> tuple[Place, ...]:
    """The lines of a stack that are the program's own. Failing any, its first line."""
    places = []
    for frame, line in frames:
        if name := own_name(frame.f_code.co_filename):
            places.append(Place(name, line))
    return tuple(places) or (first_line(),)


def library_place(frame: FrameType) -> str:
    """The line that made a call, if that is in a framework and not in the program's own files."""
    file = frame.f_code.co_filename
    return "" if own_name(file) else f"{'/'.join(Path(file).parts[-2:])}:{frame.f_lineno}"


def probe_command(framebuffer: int, x: int, y: int) -> str:
    """For a pixel that is counted from the top left. The window is framebuffer 0."""
    words = ["solar", "probe", Path(sys.argv[0]).as_posix(), "--pixel", f"{x},{y}"]
    if framebuffer:
        words += ["--framebuffer", str(framebuffer)]
    if Launch.job.frame:
        words += ["--frame", str(Launch.job.frame)]
    return shlex.join([*words, "--", *sys.argv[1:]] if sys.argv[1:] else words)


def first_line() -> Place:
    return Place(own_name(sys.argv[0]) or sys.argv[0], 1)


def texts() -> dict[str, str]:
    """The files that a shader may have come from, by their short names."""
    modules = [str(getattr(module, "__dict__", {}).get("__file__")) for module in list(sys.modules.values())]
    files = opened | {file for file in modules if file.startswith(str(Launch.home)) and own_name(file)}
    paths = [Path(file) for file in sorted(files) if TEXT_FILE.search(file)]
    paths = [path for path in paths if path.is_file() and not path.is_relative_to(CHECKER)]
    return {short_name(path): path.read_text("utf-8-sig", "replace") for path in paths}


@cache
def matches_of(source: str) -> list[list[Place]]:
    """For each line of a shader, where the program's files have such a line."""
    places = defaultdict(list)
    for name, text in texts().items():
        for number, line in enumerate(text.splitlines(), 1):
            for piece in line.split('"""'):  # a shader's first and last lines are shared with Python
                places[piece.strip()].append(Place(name, number))
    return [places[line.strip()] for line in source.splitlines()]


@cache
def origin(source: str) -> Place | None:
    """Where a shader's first line is. A program may have changed some lines, so most of them decide."""
    for name, text in texts().items():
        if "main" in source and source in text:
            return Place(name, text.count("\n", 0, text.index(source)) + 1)
    statements = [index for index, line in enumerate(source.splitlines()) if ";" in line]
    votes = Counter(Place(file, at - index) for index in statements for file, at in matches_of(source)[index])
    return next((start for start, count in votes.most_common(1) if count > 0.7 * len(statements)), None)


def shader_place(source: str, line: int, otherwise: Place) -> Place:
    """Where one line of a shader is in the program's files, even if it was put together from pieces."""
    if start := origin(source):
        return Place(start.file, start.line + line - 1)
    match matches_of(source)[line - 1 : line]:
        case [[only_place]]:
            return only_place
    return otherwise
