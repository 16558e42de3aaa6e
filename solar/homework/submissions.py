"""What a student handed in, read into memory. Nothing is unpacked, and nothing is changed."""

import json
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import FileIO
from pathlib import Path, PurePosixPath
from typing import IO

from solar.files.errors import BadInput
from solar.homework.assignments import SCENE_FILE, functions

LARGEST_FILE = 1_000_000  # bytes, of each that is read
MOST_ENTRIES = 100_000  # room for a virtual environment left in by mistake
MOST_MODULES = 100
MARKER = "handout.json"
NOT_WORK = {"__MACOSX", "__pycache__", "site-packages", "venv", "node_modules", "tests", "build"}
Entries = dict[PurePosixPath, Callable[[], IO[bytes]]]


class Unreadable(BadInput):
    """This submission needs a person to look at it. The others can still be graded."""


@dataclass(frozen=True)
class Submission:
    texts: dict[str, str]  # by their place in a handout, wherever they were found
    assignment: str | None = None  # as its handout names it
    tasks: tuple[str, ...] | None = None  # that its handout had emptied


def read_submission(path: Path) -> Submission:
    try:
        if path.is_dir():
            entries = dict(folder_entries(path))
            zips = [name for name in entries if name.suffix.lower() == ".zip"]
            found = pick(entries)
            return read_submission(path / zips[0]) if not found.texts and len(zips) == 1 else found
        if any(is_renamed(path.name, file) for file in task_files()):
            return pick({PurePosixPath(path.name): partial(FileIO, path)})
        with zipfile.ZipFile(path) as archive:
            return pick(dict(zip_entries(archive)))
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise Unreadable(f"it cannot be read as a folder or a zip ({error}). Hand it in again.") from None


def task_files() -> set[str]:
    return {function.file for function in functions().values()} | {SCENE_FILE}


def is_renamed(name: str, file: str) -> bool:
    """As by a browser or a course's web site: `Sphere (1).py`, `ada_1234_sphere-2.py`."""
    stem, suffix = map(re.escape, (Path(file).stem, Path(file).suffix))
    return bool(re.fullmatch(rf"(?!test_)(.*_)?{stem}( ?\(\d+\)|-\d+)?{suffix}", name, re.IGNORECASE))


def is_work(part: str) -> bool:
    return part not in NOT_WORK and (part == ".." or not part.startswith("."))


def folder_entries(top: Path) -> Iterator[tuple[PurePosixPath, Callable[[], IO[bytes]]]]:
    """Links are not followed: they could lead to the solution."""
    count = 0
    for folder, folders, files in os.walk(top):
        folders[:] = filter(is_work, folders)
        if (count := count + len(files) + 1) > MOST_ENTRIES:
            raise Unreadable(f"it holds over {MOST_ENTRIES:,} files. Hand in only the project.")
        for path in (Path(folder, name) for name in filter(is_work, files)):
            if path.is_file() and not path.is_symlink():
                yield PurePosixPath(path.relative_to(top).as_posix()), partial(FileIO, path)


def zip_entries(archive: zipfile.ZipFile) -> Iterator[tuple[PurePosixPath, Callable[[], IO[bytes]]]]:
    if len(archive.infolist()) > MOST_ENTRIES:
        raise Unreadable(f"it holds over {MOST_ENTRIES:,} files. Hand in only the project.")
    for entry in archive.infolist():
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if not entry.is_dir() and all(map(is_work, name.parts)):
            # Only these two are inflated a piece at a time, which is what keeps a read within its limit.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable("the zip uses an unusual compression. Make it again with the default one.")
            yield name, partial(archive.open, entry)


def pick(entries: Entries) -> Submission:
    def text(name: PurePosixPath) -> str:
        with entries[name]() as file:
            if len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
                raise Unreadable(f"{name} is over the limit of {LARGEST_FILE:,} bytes.")
        return unicodedata.normalize("NFC", data.decode("utf-8-sig", errors="replace")).replace("\r\n", "\n")

    def find(file: str) -> PurePosixPath | None:
        """Between copies that differ, nobody but the student can say which was meant."""
        copies = [name for name in entries if name.name == Path(file).name]
        copies = copies or [name for name in entries if is_renamed(name.name, file)]
        copies.sort(key=lambda name: len(name.parts))
        if other := next((name for name in copies[1:MOST_MODULES] if text(name) != text(copies[0])), None):
            raise Unreadable(f"it holds both {copies[0]} and {other}, which differ. Hand in only one.")
        return copies[0] if copies else None

    places = {file: name for file in sorted(task_files()) if (name := find(file))}
    folders = {name.parent for file, name in places.items() if file.endswith(".py")}
    modules = [name for name in entries if name.suffix == ".py" and name.stem.isidentifier()]
    helpers = [name for name in modules if name.parent in folders]
    texts: dict[str, str] = {}
    for name in helpers[:MOST_MODULES]:
        texts[f"solar/{name.name}"] = text(name)
        if sum(map(len, texts.values())) > 2 * LARGEST_FILE:
            raise Unreadable(f"its modules come to over {2 * LARGEST_FILE:,} bytes.")
    texts |= {file: text(name) for file, name in places.items()}
    try:
        handout = json.loads(text(marker)) if (marker := find(MARKER)) else {}
        tasks = tuple(str(task["name"]) for task in handout["tasks"])
        return Submission(texts, str(handout["assignment"]), tasks)
    except (ValueError, LookupError, TypeError, RecursionError):
        return Submission(texts)
