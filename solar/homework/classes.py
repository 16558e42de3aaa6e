"""Whose is each file? From the paths on the command line, or from the names that a course site gave."""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from solar.homework.archives import Entry, Unreadable, is_archive, listing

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
                inside = listing(path) if path.is_dir() or is_archive(path) else None
                whole = PurePosixPath(path.name)
                from_site += (
                    [each.named(whole / each.name) for each in inside]
                    if inside is not None
                    else listing(path)
                )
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
            students.append(Student(name, entries=entries))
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
    while len({entry.name.parts[:1] for entry in entries}) == 1 and all(
        len(e.name.parts) > 1 for e in entries
    ):
        if site_match(entries[0].name.parts[0]):
            break
        entries = [entry.named(PurePosixPath(*entry.name.parts[1:])) for entry in entries]
    return entries


def by_folder(entries: list[Entry], wants_class: bool) -> list[Student]:
    """Clones are named `assignment-login`. A student's own `work` and `work 2` are not two people."""
    folders: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if len(entry.name.parts) > 1 or is_archive(entry.name) or (entry.open is None and entry.name.parts):
            folders[entry.name.parts[0]].append(entry)
        elif entry.name.suffix in (".py", ".frag", ".vert"):
            return []
    names = [without_archive_suffix(name) for name in folders]
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    if len(names) < 2 or NOT_STUDENTS & set(names) or shared in names:
        return []
    prefix = shared[: shared.rfind("-") + 1]
    if not (wants_class or (prefix and len(names) > 2)):
        return []
    return [
        Student(name, name.removeprefix(prefix) if prefix else "", own)
        for name, own in zip(names, folders.values(), strict=True)
    ]


def by_site(entries: list[Entry]) -> list[Student]:
    students: dict[str, Student] = {}
    files: dict[str, dict[PurePosixPath, Entry]] = defaultdict(dict)
    for entry in sorted(
        entries, key=lambda entry: entry.name
    ):  # so a later attempt's file replaces an earlier
        first, *rest = entry.name.parts
        if not (match := site_match(first)):
            if first != "index.html" and not first.endswith(".csv"):
                students[first] = Student(first, problem="its name does not say whose it is.")
            continue
        key = match["id"]
        if "when" in match.groupdict():  # the title runs into the login, and only the receipt parts them
            login = key.rpartition("_")[2]
            student = students.setdefault(key, Student(login, login))
            if not match["file"]:
                receipt = re.match(r"Name: (.*) \((.*)\)", entry.read().decode("utf-8-sig", "replace"))
                student.name, student.id = receipt.groups() if receipt else (login, login)
                continue
        students.setdefault(key, Student(match["name"], key))
        name = PurePosixPath(match["file"], *rest)
        clash = name in files[key] and "when" not in match.groupdict()
        files[key][entry.name if clash else name] = entry.named(first / name if clash else name)
    for key, student in students.items():
        student.entries = list(files[key].values())
    return list(students.values())
