"""Folders, zips and tars, one inside another, as one tree. Nothing is unpacked or changed."""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from solar.files.errors import BadInput

LARGEST_FILE = 1_000_000  # bytes, of each that is read
LARGEST_ARCHIVE = 200_000_000  # bytes, of one student's, and of what a tar unpacks to
MOST_FILES = 100_000
MOST_ARCHIVES = 10
DEEPEST = 50  # folders
TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
ARCHIVES = (".zip", *TARS)
DAMAGE = (
    OSError, EOFError, ValueError, RuntimeError,
    zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError,
)  # fmt: skip

NEVER_WORK = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
NOT_WORK_BESIDE = {
    "pyvenv.cfg": {"bin", "include", "Include", "lib", "Lib", "lib64", "Scripts", "share"},
    "solar": {"build", "docs", "tests"},
    "renderer.py": {"watch", "drawings.py"},  # these two rows have functions with the names of tasks
    "scenes": {"homework"},
}
NO_FOLDER = r"(?<![^/])\.{0,2}/"  # in a path, a folder that is "", "." or ".."


class Unclear(BadInput):
    """This submission needs a person to look at it. The others can still be graded."""


@dataclass(frozen=True)
class Entry:
    """A file has `open`, and a folder `children`. A link has neither: it could lead to the solution."""

    name: str
    open: Callable[[], IO[bytes]] | None = None
    children: Callable[[], list["Entry"]] | None = None

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def is_archive(self) -> bool:
        return bool(self.open) and self.name.lower().endswith(ARCHIVES)

    @property
    def is_hidden(self) -> bool:
        return self.path.name.startswith(".") or self.path.name in NEVER_WORK

    def read(self, limit: int = LARGEST_FILE) -> bytes:
        if self.open is None:
            raise Unclear(f"{self.name} is a link, or cannot be opened. Hand it in again.")
        with reading(self), self.open() as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise Unclear(f"{self.name} is over the limit of {limit:,} bytes.")
        return data


@contextmanager
def reading(entry: Entry) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Unclear(f"{entry.name} cannot be read ({error}). Hand it in again.") from None


def entry_at(path: Path) -> Entry:
    if path.is_dir():
        return Entry(path.name, children=partial(in_folder, path))
    return Entry(path.name, partial(io.FileIO, path) if path.is_file() else None)


def in_folder(folder: Path) -> list[Entry]:
    return [Entry(path.name) if path.is_symlink() else entry_at(path) for path in sorted(folder.iterdir())]


def contents(entry: Entry, whole_class: bool = False) -> list[Entry]:
    """What is directly in a folder or an archive. A student's archive is read whole, and so closed."""
    with reading(entry):
        if entry.children:
            return entry.children()
        file = entry.open() if whole_class and entry.open else io.BytesIO(entry.read(LARGEST_ARCHIVE))
        return as_tree(tar_members(file) if entry.name.lower().endswith(TARS) else zip_members(file))


def zip_members(file: IO[bytes]) -> Iterator[Entry]:
    archive = zipfile.ZipFile(file)
    for member in archive.infolist():
        # Only these two are inflated a piece at a time, which is what keeps a read within its limit.
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        is_link = member.external_attr >> 28 == 0o12
        yield Entry(member.filename, partial(archive.open, member) if is_plain and not is_link else None)


def tar_members(file: IO[bytes]) -> Iterator[Entry]:
    """A tar can be read only from start to end, so its files are kept."""
    with tarfile.open(fileobj=file) as archive:
        for member in archive:
            if member.offset_data + member.size > LARGEST_ARCHIVE:
                raise ValueError(f"it unpacks to over {LARGEST_ARCHIVE:,} bytes")
            content = archive.extractfile(member) if member.isfile() else None
            name = f"{member.name}/" if member.isdir() else member.name
            yield Entry(name, partial(io.BytesIO, content.read()) if content else None)


def as_tree(members: Iterable[Entry]) -> list[Entry]:
    """An archive's members are named by their whole paths. A folder's path ends in a slash."""
    files = []
    folders = defaultdict(list)
    for member in members:
        path = re.sub(NO_FOLDER, "", member.name.replace("\\", "/"))
        folder, slash, rest = path.partition("/")
        if slash:
            folders[folder].append(Entry(rest, member.open))
        elif path:
            files.append(Entry(path, member.open))
    return files + [Entry(name, children=partial(as_tree, inside)) for name, inside in folders.items()]


def all_files(entries: list[Entry]) -> list[Entry]:
    """Every file below these that could be work, under its whole path. What cannot be opened is kept."""
    files = []
    archives = 0
    waiting = possible_work(entries)
    for entry in waiting:  # which grows
        if len(waiting) > MOST_FILES:
            raise Unclear(f"it holds over {MOST_FILES:,} files. Hand in only the project.")
        archives += entry.is_archive
        if not (entry.children or entry.is_archive):
            files.append(entry)
        elif entry.name.count("/") > DEEPEST or (entry.is_archive and archives > MOST_ARCHIVES):
            files.append(Entry(entry.name))
        else:
            try:
                inside = possible_work(contents(entry))
                waiting += [replace(child, name=f"{entry.name}/{child.name}") for child in inside]
            except Unclear:
                files.append(Entry(entry.name))
    return files


def possible_work(siblings: list[Entry]) -> list[Entry]:
    ignored = {name for entry in siblings for name in NOT_WORK_BESIDE.get(entry.name, ())}
    return [entry for entry in siblings if not entry.is_hidden and entry.name not in ignored]
