"""Whose is each file? From the paths on the command line, or from the names that a course site gave."""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from solar.tools.grading.archives import EMPTY, Entry, Unreadable, entry_for, is_archive, listing, opened_up

SITES = [  # in each, `file` is the name that the student gave, and `when` tells attempts apart
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),  # Moodle
    re.compile(r"(?P<id>(?P<name>.+))_attempt_(?P<when>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"),  # Blackboard
    re.compile(r"(?P<name>\D.*?)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d+_|(?=text|link))(?P<file>.+)"),  # Canvas
]
NOT_STUDENTS = {"solar", "glsl", "docs"}


@dataclass
class Student:
    name: str
    id: str = ""
    entries: list[Entry] = field(default_factory=list)
    problem: str = ""


def site_match(name: str) -> re.Match[str] | None:
    return next(filter(None, (site.fullmatch(name) for site in SITES)), None)


def find_students(paths: list[Path], wants_class: bool) -> list[Student]:
    """`wants_class` lets one folder of plainly named folders be a class, and not one student's drafts."""
    students, from_site = [], []
    for path, name in zip(paths, path_names(paths), strict=True):
        try:
            if len(paths) > 1 and site_match(path.name):
                folder = PurePosixPath(path.name if path.is_dir() or is_archive(path) else "")
                from_site += [each.named(folder / each.name) for each in listing(path)]
                continue
            entries = listing(path)
        except Unreadable as error:
            students.append(Student(name, problem=str(error)))
            continue
        inner = without_wrapping(entries)
        if any(site_match(entry.name.parts[0]) for entry in inner if entry.name.parts):
            from_site += inner
        elif len(paths) == 1 and (classmates := by_folder(inner, wants_class)):
            students += classmates
        else:
            # An archive is opened again when its turn comes: a class of them would be too many open files.
            packed = is_archive(path) and path.is_file()
            students.append(Student(name, entries=[entry_for(path)] if packed else entries))
    if len(paths) > 2 and (prefix := shared_prefix([student.name for student in students], "-")):
        for student in students:
            student.id = student.name.removeprefix(prefix)
    return students + by_site(from_site)


def path_names(paths: list[Path]) -> list[str]:
    """The folder's or zip's name, or as much of the path as tells the students apart."""
    full = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link's own name is the student's)
    names = [without_archive_suffix(path.name) for path in full]
    uses = Counter(name.casefold() for name in names)
    return [
        name if uses[name.casefold()] == 1 else "-".join(path.relative_to(os.path.commonpath(full)).parts)
        for name, path in zip(names, full, strict=True)
    ]


def without_archive_suffix(name: str) -> str:
    return re.sub(r"(?i)\.(zip|tgz|tar(\.\w+)?)$", "", name)


def without_wrapping(entries: list[Entry]) -> list[Entry]:
    while len({entry.name.parts[:1] for entry in entries}) == 1:
        if any(len(entry.name.parts) < 2 for entry in entries) or site_match(entries[0].name.parts[0]):
            break
        entries = [entry.named(PurePosixPath(*entry.name.parts[1:])) for entry in entries]
        entries = [entry for entry in entries if str(entry.name) != EMPTY]
    return entries


def by_folder(entries: list[Entry], wants_class: bool) -> list[Student]:
    """Clones are named `assignment-login`. A student's own `work` and `work 2` are not two people."""
    parts: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if len(entry.name.parts) > 1 or is_archive(entry.name) or is_code(entry) or not entry.open:
            parts[without_archive_suffix("".join(entry.name.parts[:1]))].append(entry)
    workers = [name for name, own in parts.items() if not is_code(own[0], name) and holds_code(own)]
    prefix = shared_prefix(workers, "-")
    if len(workers) < 2 or NOT_STUDENTS & parts.keys() or shared_prefix(workers, "") in workers:
        return []
    if not (wants_class or (prefix and len(workers) > 2)):
        return []
    return [Student(name, name.removeprefix(prefix) * bool(prefix), own) for name, own in parts.items()]


def is_code(entry: Entry, name: str = "") -> bool:
    return PurePosixPath(name or entry.name).suffix in (".py", ".frag", ".vert", ".toml")


def holds_code(entries: list[Entry]) -> bool:
    try:
        return any(map(is_code, opened_up(entries)))
    except Unreadable:
        return True


def shared_prefix(names: list[str], ending: str) -> str:
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    return shared[: shared.rfind(ending) + len(ending)]


def by_site(entries: list[Entry]) -> list[Student]:
    uploads: dict[str, list[tuple[re.Match[str], Entry]]] = defaultdict(list)
    strays = set()
    for entry in entries:
        if match := site_match(first := entry.name.parts[0]):
            uploads[match["id"]].append((match, entry))
        elif first != "index.html" and not first.endswith(".csv"):
            strays.add(first)

    students = []
    for key, own in sorted(uploads.items()):
        student = Student(own[0][0]["name"], key)
        latest = max(match.groupdict().get("when", "") for match, _ in own)
        if latest:  # Blackboard runs the title into the login
            title = shared_prefix(list(uploads), "_") if len(uploads) > 1 else key[: key.rfind("_") + 1]
            student.name = student.id = key.removeprefix(title)
        for match, entry in own:
            if latest and not match["file"]:
                receipt = re.match(r"Name: (.*) \((.*)\)", entry.read().decode("utf-8-sig", "replace"))
                student.name, student.id = receipt.groups() if receipt else (student.name, student.id)
            elif match.groupdict().get("when", "") == latest:
                student.entries.append(entry.named(PurePosixPath(match["file"], *entry.name.parts[1:])))
            else:
                student.entries.append(Entry(PurePosixPath("an earlier attempt"), None))
        students.append(student)
    return students + [Student(name, problem="its name does not say whose it is.") for name in sorted(strays)]
