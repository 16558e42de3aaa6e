"""The names that course sites give to a download's entries. A site's naming fits all of them, or none."""

import os
import re
from dataclasses import dataclass

MOODLE = r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"
BLACKBOARD = r"(?P<name>(?P<id>.+?_.+?))_attempt_(?P<serial>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
CANVAS_FILE = r"(?:(?P<serial>[1-9]\d{DIGITS})_|(?=(?:text|link)\.html$))(?P<file>.+)"
CANVAS_ANONYMOUS = r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+))_" + CANVAS_FILE
CANVAS = r"(?P<name>NAME)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)_" + CANVAS_FILE


@dataclass(frozen=True)
class Upload:
    name: str
    id: str = ""
    file: str = ""  # the name that the student gave it
    serial: str = ""  # Canvas's number for the file, or the time of Blackboard's attempt
    late: str = ""


def read_names(names: list[str]) -> tuple[str, list[Upload]]:
    """The site, and what each name says. With no such site, it is ""."""
    if uploads := parse(MOODLE, names):
        return ("Moodle", uploads) if ids_agree(uploads) else ("", [])
    if uploads := parse(BLACKBOARD, names):
        return ("Blackboard", uploads) if shared_prefix(names, "_") else ("", [])
    uploads = read_canvas_names(names)
    return "Canvas" if uploads else "", uploads


def parse(pattern: str, names: list[str]) -> list[Upload]:
    matches = [re.fullmatch(pattern, name) for name in names]
    return [Upload(**match.groupdict("")) for match in matches if match] if all(matches) else []


def read_canvas_names(names: list[str]) -> list[Upload]:
    """A group's name may end in a number, and a file's name may begin with one.

    What tells Canvas's own numbers from those is that its file numbers have one length throughout a download.
    """
    lengths = [f"{{{count}}}" for count in range(18, 0, -1)] + ["*"]
    styles = CANVAS_ANONYMOUS, CANVAS.replace("NAME", ".+?"), CANVAS.replace("NAME", ".+?(?:_\\d+)*")
    readings = [parse(style.replace("{DIGITS}", length), names) for length in lengths for style in styles]
    possible = [uploads for uploads in readings if uploads and ids_agree(uploads) and serials_differ(uploads)]
    return min(possible, key=namesakes, default=[])


def ids_agree(uploads: list[Upload]) -> bool:
    """Whether each id goes with one name."""
    people = {(upload.id, upload.name) for upload in uploads if upload.id}
    return len(people) == len(dict(people))


def serials_differ(uploads: list[Upload]) -> bool:
    serials = [upload.serial for upload in uploads if upload.serial]
    return len(serials) == len(set(serials))


def namesakes(uploads: list[Upload]) -> int:
    return len({upload.id for upload in uploads}) - len({upload.name for upload in uploads})


def shared_prefix(names: list[str], ending: str) -> str:
    """The longest start that they all have, and that ends in `ending`."""
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    return shared[: shared.rfind(ending) + 1]
