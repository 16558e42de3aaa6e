"""How course sites name the entries of a download, and what they do to a person's name."""

import os
import re
import unicodedata
from dataclasses import dataclass

ANONYMOUS_CANVAS = "Canvas, with anonymous names"
CANVAS_FILE = r"(?:[1-9]\d*_|(?=(?:text|link)\.html$))(?P<file>.+)"  # an upload has a number of its own

# An entry's name is a first part, an underscore, and then this.
ENDINGS = {
    "Moodle": r"(?:(?P<id>\d+)_)?assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r"(?P<id>.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    "Canvas": r"(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)_" + CANVAS_FILE,
}
ANONYMOUS = r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+))_" + CANVAS_FILE


@dataclass(frozen=True)
class Reading:
    """One way to read an entry's name."""

    name: str  # of the student or the group. On Blackboard, it is the assignment's title.
    id: str = ""
    file: str = ""  # the name that the student gave it
    attempt: str = ""  # its time
    late: str = ""


def site_of(names: list[str]) -> str:
    """The site whose naming fits all of these, or else ""."""
    for site in ANONYMOUS_CANVAS, *ENDINGS:
        if names and all(readings_of(name, site) for name in names):
            return site
    return ""


def readings_of(name: str, site: str) -> list[Reading]:
    """A group's name may end in a number, and a file's may begin with one. So there can be several."""
    if site == ANONYMOUS_CANVAS:
        match = re.fullmatch(ANONYMOUS, name)
        return [Reading(**match.groupdict(""))] if match else []

    by_id: dict[str, Reading] = {}
    for underscore in re.finditer("_", name):
        first_part = name[: underscore.start()]
        if match := re.fullmatch(ENDINGS[site], name[underscore.end() :]):
            by_id.setdefault(match["id"], Reading(first_part, **match.groupdict("")))
            if site == "Moodle":  # which allows no underscore in the first part
                break
    return list(by_id.values())


def shared_prefixes(names: list[str], separator: str) -> list[str]:
    """Each start that they all have, and that is followed by the separator. The longest is last."""
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    return [shared[: match.start()] for match in re.finditer(separator, shared)]


def comparable(name: str, site: str = "") -> str:
    """Two names are the same if this is equal. It leaves out only what that site itself removes."""
    name = unicodedata.normalize("NFD", name).casefold()
    if site == "Moodle":
        name = re.sub(r"""[&<>"`|':\\/]""", "", name.replace("_", " "))
    if site == "Canvas":  # it keeps letters, their marks, numbers and the underscore
        name = "".join(each for each in name if unicodedata.category(each).startswith(("L", "M", "N", "Pc")))
    return name.strip()
