"""Who is who. Only the top of a download says so: nothing in a student's own folder is looked at."""

import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..assignments.tasks import MARKER
from .archives import Entry, Unclear, contents, entry_at
from .sites import Reading, readings_of, shared_prefixes, site_of

# With any of these at its top, a folder is one student's. The last is in what the page saves.
HANDOUT_ENTRIES = {"solar", "glsl", MARKER, "solar-work.json"}
PACKED = r"(?i)\.(zip|tgz|tar(\.\w+)?|rar|7z)$"
NOT_A_STUDENT = r"(?i)index\.html|thumbs\.db|desktop\.ini|.*\.csv"
Choose = Callable[[list[Reading], str], list[Reading]]  # of a site's readings, those that a roster confirms


@dataclass
class Student:
    name: str
    id: str = ""
    entries: list[Entry] = field(default_factory=list)
    known_as: list[str] = field(default_factory=list)  # the names that may be looked up in a roster
    notes: list[str] = field(default_factory=list)  # for the marker. They cost no marks.
    tried_before: bool = False  # there is an earlier attempt
    problem: str = ""  # why it is not known which files are theirs

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.id not in self.name else self.name


@dataclass
class Download:
    students: list[Student]
    site: str = ""  # whose naming it has
    titles: set[str] = field(default_factory=set)  # of the assignment, if the names give it
    set_aside: dict[str, str] = field(default_factory=dict)  # each other entry, and what it is
    strays: list[str] = field(default_factory=list)  # the entries that stand in the way of a site's naming


def read_download(
    paths: list[Path], task_files: Collection[str], wants_class: bool, choose: Choose | None = None
) -> Download:
    """Several paths are the entries of one download. One path is a download, or else one student's work."""
    if len(paths) > 1:
        return as_class(named_entries(paths), choose)
    alone = one_student(paths[0])
    entries = top_level(alone.students[0].entries[0])
    download = as_class(entries, choose)
    if download.site or (len(download.students) > 1 and is_class(entries, task_files, wants_class)):
        return download
    return alone


def one_student(path: Path) -> Download:
    return Download(one_to_an_entry(named_entries([path])))


def named_entries(paths: list[Path]) -> list[Entry]:
    """Each has its own name, or as much of its path as tells it from the others."""
    paths = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link keeps its name)
    if len({path.name for path in paths}) == len(paths):
        return [entry_at(path) for path in paths]
    shared = os.path.commonpath(paths)
    return [replace(entry_at(path), name="-".join(path.relative_to(shared).parts)) for path in paths]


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
        if entry.name in HANDOUT_ENTRIES or site_of([entry.name]):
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


def as_class(all_entries: list[Entry], choose: Choose | None) -> Download:
    download = Download([])
    entries = []
    for entry in all_entries:
        if entry.is_hidden or (entry.open and re.fullmatch(NOT_A_STUDENT, entry.name)):
            download.set_aside[entry.name] = "a hidden file, a table or an index"
        else:
            entries.append(entry)

    site = site_of([entry.name for entry in entries])
    readings = read_names(entries, site, choose) if site else {}
    people = {(only.id, only.name) for only, *others in readings.values() if only.id and not others}
    if site and len(people) == len(dict(people)):  # on a site, each id goes with one name
        download.site = site
        add_students(download, readings)
    else:
        download.students = one_to_an_entry(entries)
        strays = [entry.name for entry in entries if not site_of([entry.name])]
        if len(strays) < len(entries) / 2:
            download.strays = strays
    return download


def one_to_an_entry(entries: list[Entry]) -> list[Student]:
    """Clones are named `assignment-login`. Either part may have a hyphen, so the roster must choose."""
    folders = [entry.name for entry in entries if is_folder(entry)]
    prefixes = shared_prefixes(folders, "-") if len(folders) > 1 else []
    students = []
    for entry in entries:
        name = stem(entry)
        logins = [name[len(prefix) + 1 :] for prefix in prefixes if is_folder(entry)]
        students.append(Student(name, "".join(logins[-1:]), [entry], known_as=[name, *logins]))
    return students


def read_names(entries: list[Entry], site: str, choose: Choose | None) -> dict[Entry, list[Reading]]:
    """An entry keeps several readings unless something proves which one is right."""
    titles = blackboard_titles(entries) if site == "Blackboard" else []
    found = {}
    for entry in entries:
        readings = readings_of(entry.name, site)
        readings = [reading for reading in readings if reading.name in titles] or readings
        if choose and len(readings) > 1:
            readings = choose(readings, site) or readings
        found[entry] = readings
    return found


def blackboard_titles(entries: list[Entry]) -> list[str]:
    """Each name starts `Title_login`, and either part may have an underscore. A receipt gives the login."""
    for entry in entries:
        for reading in readings_of(entry.name, "Blackboard"):
            if not reading.file and f"({reading.id})".encode() in entry.read().partition(b"\n")[0]:
                return [reading.name]
    return shared_prefixes([entry.name.partition("_attempt_")[0] for entry in entries], "_")


def add_students(download: Download, readings: dict[Entry, list[Reading]]) -> None:
    owned: dict[tuple[str, str], dict[Entry, Reading]] = {}  # by name and id
    problems: dict[tuple[str, str], str] = {}
    for entry, (first, *others) in readings.items():
        if others:
            ids = " or ".join(reading.id for reading in readings[entry])
            problem = (
                f"{entry.name} could be the work of {ids}. A --roster with that student or group can tell."
            )
            problems |= {(reading.name, reading.id): problem for reading in readings[entry]}
            download.students.append(Student(entry.name, problem=problem))
        else:
            owned.setdefault((first.name, first.id), {})[entry] = first

    for (name, id), uploads in owned.items():
        student = Student(name, id, known_as=[name], problem=problems.get((name, id), ""))
        if download.site == "Blackboard":
            download.titles.add(name)
            student.name = id
            student.known_as = [id]
        latest = max(reading.attempt for reading in uploads.values())
        for entry, reading in uploads.items():
            if reading.late:
                student.notes = ["Late."]
            if reading.attempt != latest:
                download.set_aside[entry.name] = "an earlier attempt"
                student.tried_before = True
            elif reading.file or not reading.attempt:  # else it is Blackboard's receipt
                student.entries.append(replace(entry, name=reading.file or "upload"))
        download.students.append(student)
