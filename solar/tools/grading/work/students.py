"""Who is who. Only the top of a download says so: nothing in a student's own folder is looked at."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..setting.tasks import MARKER
from .archives import Entry, Unclear, contents, entry_at
from .sites import Upload, read_names, shared_prefix

HANDOUT_ENTRIES = {"solar", "glsl", MARKER}  # with any of these at its top, a folder is one student's
PACKED = r"(?i)\.(zip|tgz|tar(\.\w+)?|rar|7z)$"
NOT_A_STUDENT = r"(?i)index\.html|thumbs\.db|desktop\.ini|.*\.csv"


@dataclass
class Student:
    name: str
    id: str = ""
    entries: list[Entry] = field(default_factory=list)
    from_site: str = ""  # which gave the name and the id
    late: bool = False
    tried_before: bool = False  # there is an earlier attempt

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.id not in self.name else self.name


@dataclass
class Download:
    students: list[Student]
    site: str = ""  # whose naming it has
    set_aside: dict[str, str] = field(default_factory=dict)  # each other entry, and why
    misfit: str = ""  # an entry that stands in the way of a site's naming


def read_download(paths: list[Path], task_files: Collection[str], wants_class: bool) -> Download:
    """Several paths are the entries of one download. One path is a download, or else one student's work."""
    if len(paths) > 1:
        return as_class(named_entries(paths))
    alone = one_student(paths[0])
    entries = top_level(alone.students[0].entries[0])
    download = as_class(entries)
    if download.site or (len(download.students) > 1 and is_class(entries, task_files, wants_class)):
        return download
    return alone


def one_student(path: Path) -> Download:
    (entry,) = named_entries([path])
    return Download([Student(stem(entry), entries=[entry])])


def named_entries(paths: list[Path]) -> list[Entry]:
    """Each has its own name, or as much of its path as tells it from the others."""
    paths = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link keeps its name)
    uses = Counter(path.name for path in paths)
    entries = []
    for path in paths:
        parts = path.relative_to(os.path.commonpath(paths)).parts if uses[path.name] > 1 else [path.name]
        entries.append(replace(entry_at(path), name="-".join(parts)))
    return entries


def top_level(entry: Entry) -> list[Entry]:
    """What is in it, looking through any folder that only wraps the rest."""
    entries = [entry]
    while entry.children or entry.is_archive:
        try:
            entries = contents(entry, whole_class=True)
        except Unclear:
            break
        visible = [child for child in entries if not child.is_hidden]
        if len(visible) != 1 or not visible[0].children:
            break
        (entry,) = visible
        if entry.name in HANDOUT_ENTRIES or read_names([entry.name])[0]:
            break
    return entries


def is_class(entries: list[Entry], task_files: Collection[str], wants_class: bool) -> bool:
    """Whether plainly named entries are several students', and not the parts of one student's work."""
    names = {entry.name for entry in entries}
    if names & HANDOUT_ENTRIES:
        return False
    folders = [entry for entry in entries if is_folder(entry) and not entry.is_hidden]
    if wants_class:
        return bool(folders) or names.isdisjoint(task_files)
    return len(folders) > 1 and names.isdisjoint(task_files)


def is_folder(entry: Entry) -> bool:
    return bool(entry.children or re.search(PACKED, entry.name))


def stem(entry: Entry) -> str:
    if entry.children:
        return entry.name
    return re.sub(PACKED, "", entry.name) if is_folder(entry) else entry.path.stem


def as_class(entries: list[Entry]) -> Download:
    set_aside = {}
    for entry in entries:
        if entry.is_hidden or (entry.open and re.fullmatch(NOT_A_STUDENT, entry.name)):
            set_aside[entry.name] = "it is a hidden file, a table or an index"
    entries = [entry for entry in entries if entry.name not in set_aside]

    site, uploads = read_names([entry.name for entry in entries])
    if not site:
        misfits = [entry.name for entry in entries if not read_names([entry.name])[0]]
        misfit = misfits[0] if 0 < len(misfits) < len(entries) / 2 else ""
        return Download(one_to_an_entry(entries), site, set_aside, misfit)
    owned: dict[str, list[tuple[Upload, Entry]]] = defaultdict(list)
    for upload, entry in zip(uploads, entries, strict=True):
        owned[upload.id or upload.name].append((upload, entry))

    title = shared_prefix(list(owned), "_")  # Blackboard runs the assignment's title into each login
    download = Download([], site, set_aside)
    for key, own in owned.items():
        first, _ = own[0]
        student = Student(first.name, first.id, from_site=site, late=any(upload.late for upload, _ in own))
        if site == "Blackboard":
            student.name = student.id = key.removeprefix(title)
            own = latest_attempt(student, own, set_aside)
        student.entries = [replace(entry, name=upload.file or "upload") for upload, entry in own]
        download.students.append(student)
    return download


def one_to_an_entry(entries: list[Entry]) -> list[Student]:
    """Clones are named `assignment-login`."""
    folders = [entry.name for entry in entries if is_folder(entry)]
    prefix = shared_prefix(folders, "-") if len(folders) > 1 else ""
    students = []
    for entry in entries:
        is_clone = prefix and entry.name.startswith(prefix)
        students.append(Student(stem(entry), stem(entry).removeprefix(prefix) if is_clone else "", [entry]))
    return students


def latest_attempt(
    student: Student, own: list[tuple[Upload, Entry]], set_aside: dict[str, str]
) -> list[tuple[Upload, Entry]]:
    """Its files. Blackboard's receipt gives the student's true name and login."""
    latest = max(upload.serial for upload, _ in own)
    for upload, entry in own:
        if upload.serial != latest:
            set_aside[entry.name] = "it is from an earlier attempt"
            student.tried_before = True
        elif not upload.file:
            receipt = re.match(r"Name: (.*) \((.*)\)", entry.read().decode("utf-8-sig", "replace"))
            if receipt:
                student.name, student.id = receipt.groups()
    return [(upload, entry) for upload, entry in own if upload.serial == latest and upload.file]
