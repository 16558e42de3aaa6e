"""Folders, zips and tars, one inside another, as one list of files. Nothing is unpacked or changed."""

import io
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from solar.files.errors import BadInput

LARGEST_FILE = 1_000_000  # bytes, of each that is read
LARGEST_INNER = 200_000_000  # bytes, of an archive inside another, and of what a tar unpacks to
MOST_ENTRIES = 100_000  # room for a virtual environment left in by mistake
DEEPEST, MOST_ARCHIVES = 3, 10  # one inside another, and in all, for one student
NOT_WORK = {"__MACOSX", "__pycache__", "site-packages", "venv", "node_modules", "tests", "build"}
EMPTY = "(folder)"  # an empty file in each top folder, so that a student who handed in nothing has a row
TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
DAMAGE = OSError, zipfile.BadZipFile, tarfile.TarError, zlib.error, RuntimeError, EOFError, ValueError


class Unreadable(BadInput):
    """This submission needs a person to look at it. The others can still be graded."""


@dataclass(frozen=True)
class Entry:
    name: PurePosixPath
    open: Callable[[], IO[bytes]] | None  # None if it is shut to us: a link, or a folder that we may not read

    def read(self, limit: int = LARGEST_FILE) -> bytes:
        with explained(self.name):
            if self.open is None:
                raise OSError("it is a link, or may not be read")
            with self.open() as file:
                if len(data := file.read(limit + 1)) > limit:
                    raise Unreadable(f"{self.name} is over the limit of {limit:,} bytes.")
        return data

    def named(self, name: PurePosixPath | str) -> "Entry":
        return Entry(PurePosixPath(name), self.open)


@contextmanager
def explained(name: object) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Unreadable(f"{name} cannot be read ({error}). Hand it in again.") from None


def is_archive(name: PurePosixPath | Path) -> bool:
    return name.name.lower().endswith((".zip", *TARS))


def is_work(part: str) -> bool:
    return part not in NOT_WORK and (part == ".." or not part.startswith("."))


def entry_for(path: Path) -> Entry:
    return Entry(PurePosixPath(path.name), partial(io.FileIO, path))


def listing(path: Path) -> list[Entry]:
    """What is in a folder or an archive. Any other file is listed alone."""
    itself = entry_for(path)
    if path.is_dir():
        return list(in_folder(path))
    return in_archive(itself) if is_archive(path) or zipfile.is_zipfile(path) else [itself]


def in_folder(top: Path) -> Iterator[Entry]:
    """Links are not followed: they could lead to the solution."""
    shut: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=shut.append):
        folders[:] = sorted(name for name in folders if is_work(name) and "pyvenv.cfg" not in files)
        for path in (Path(folder, name) for name in (*folders, *sorted(filter(is_work, files)))):
            name = PurePosixPath(path.relative_to(top).as_posix())
            if os.path.islink(path) or not (os.path.isdir(path) or os.path.isfile(path)):
                yield Entry(name, None)
            elif path.name not in folders:
                yield Entry(name, partial(io.FileIO, path))
            elif path.parent == top:
                yield Entry(name / EMPTY, io.BytesIO)
    for error in shut:
        yield Entry(PurePosixPath(Path(error.filename).relative_to(top).as_posix()), None)


def in_archive(entry: Entry) -> list[Entry]:
    with explained(entry.name):
        file = entry.open() if entry.open else None
        if not isinstance(file, io.FileIO):
            file = io.BytesIO(entry.read(LARGEST_INNER))
        members = list(in_tar(file) if entry.name.name.lower().endswith(TARS) else in_zip(file))
    named = [member.named(str(member.name).replace("\\", "/").lstrip("/")) for member in members]
    return [member for member in named if member.name.parts and all(map(is_work, member.name.parts))]


def in_zip(file: IO[bytes]) -> Iterator[Entry]:
    archive = zipfile.ZipFile(file)
    for member in archive.infolist():
        # Only these two are inflated a piece at a time, which is what keeps a read within its limit.
        plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if member.is_dir() and member.filename.count("/") == 1:
            yield Entry(PurePosixPath(member.filename, EMPTY), io.BytesIO)
        elif not member.is_dir():
            shut = not plain or member.external_attr >> 28 == 0o12  # a link
            yield Entry(PurePosixPath(member.filename), None if shut else partial(archive.open, member))


def in_tar(file: IO[bytes]) -> Iterator[Entry]:
    """It can be read only from start to end, so its files are kept."""
    with tarfile.open(fileobj=file) as archive:
        for member in archive:
            if member.offset_data + member.size > LARGEST_INNER:
                raise Unreadable(f"it unpacks to over {LARGEST_INNER:,} bytes. Hand in only the project.")
            if not member.isdir() and all(map(is_work, PurePosixPath(member.name).parts)):
                content = archive.extractfile(member) if member.isfile() else None
                opener = partial(io.BytesIO, content.read()) if content else None
                yield Entry(PurePosixPath(member.name), opener)


def opened_up(entries: list[Entry]) -> list[Entry]:
    """With each archive as a folder of its name. One that cannot be opened stays, shut."""
    found: list[Entry] = []
    waiting, count = [(entry, 0) for entry in reversed(entries)], 0
    while waiting:
        entry, depth = waiting.pop()
        if len(found) + len(waiting) > MOST_ENTRIES:
            raise Unreadable(f"it holds over {MOST_ENTRIES:,} files. Hand in only the project.")
        if not is_archive(entry.name):
            found.append(entry)
            continue
        try:
            if depth == DEEPEST or (count := count + 1) > MOST_ARCHIVES:
                raise Unreadable("too many archives")
            waiting += [(inner.named(entry.name / inner.name), depth + 1) for inner in in_archive(entry)]
        except Unreadable:
            found.append(Entry(entry.name, None))
    return found
