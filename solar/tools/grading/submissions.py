"""Finding one student's work among their files. A file that could be it is never passed over in silence."""

import io
import json
import re
import tokenize
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from solar.tools.grading.archives import LARGEST_FILE, Entry, Unreadable, opened_up
from solar.tools.grading.assignments import Assignment
from solar.tools.grading.cutting import is_untouched
from solar.tools.grading.tasks import HOMEWORK, Task
from solar.tools.mistakes.sources import core_files, path_of

MOST_MODULES = 300  # room for a whole clone of this project, of any version
MARKER = "handout.json"
CHECKER = "watch"  # a handout's folder for tools/check, which it runs as `python -m solar.watch`
CODE = {".py", ".txt", ".glsl", ".frag", ".vert", ".toml", ""}
MAY_HIDE_CODE = {".rar", ".7z", ".gz", ".ipynb", ".html", ".rtf", ".url"}


@dataclass(frozen=True)
class Submission:
    texts: dict[str, str]  # by their place in a handout, wherever they were found
    doubts: list[str] = field(default_factory=list)  # files that could not be looked into


def text_of(entry: Entry) -> str:
    data = entry.read()
    if b"\0" in data:
        raise Unreadable(f"{entry.name} is not UTF-8 text. Save it with that encoding.")
    try:  # as Python would, by its `coding:` line
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data.decode(errors="replace").encode()).readline)
    except SyntaxError as error:
        raise Unreadable(f"{entry.name}: {error}.") from None
    text = re.sub(r"\A((?:.*\n)?[ \t]*#.*coding)[:=]", r"\1 ", data.decode(encoding, "replace"))
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n")


def is_renamed(name: str, file: str) -> bool:
    """As by a browser, a desktop or a course site: `Sphere (1).py`, `sphere 2.py`, `sphere.py.txt`."""
    stem, suffix = map(re.escape, (PurePosixPath(file).stem, PurePosixPath(file).suffix))
    ending = rf"{suffix}([-\d]*\.txt|{suffix})?"
    return bool(re.fullmatch(rf"(?i)(?!test_)(.*[\W_])?{stem}([\W_\d].*)?{ending}", name))


def marker_of(entries: list[Entry]) -> tuple[str, list[str]] | None:
    """The assignment that the handout names, and the tasks that it had emptied."""
    found = []
    for entry in [entry for entry in entries if entry.name.name == MARKER][:MOST_MODULES]:
        try:
            handout = json.loads(text_of(entry))
            found.append((str(handout["assignment"]), [str(task["name"]) for task in handout["tasks"]]))
        except (ValueError, LookupError, TypeError, RecursionError, Unreadable):
            continue
    if other := next((name for name, _ in found if name != found[0][0]), None):
        raise Unreadable(f"it holds the handouts for both {found[0][0]} and {other}. Hand in only one.")
    return found[0] if found else None


def copies_of(file: str, tasks: list[Task], entries: list[Entry]) -> dict[Entry, str]:
    """Those with its name, or one made from it. Failing a worked one, any that defines its functions."""
    entries = [entry for entry in entries if entry.name.suffix.lower() in CODE and not is_given(entry, file)]
    named = [entry for entry in entries if is_renamed(entry.name.name, file)]
    named.sort(key=lambda entry: len(entry.name.parts))
    copies = {entry: text_of(entry) for entry in named[:MOST_MODULES]}
    way = r"\w+" if tasks[0].is_shader else "def"
    defines = re.compile(rf"(?m)^{way} +({'|'.join(re.escape(task.name) for task in tasks)}) *\(")
    if not tasks[0].is_body:
        exact = PurePosixPath(file).name  # `sphere_helpers.py` is not another sphere.py
        kept = {e: text for e, text in copies.items() if e.name.name == exact or defines.search(text)}
        copies = kept or copies
    worked = {entry: text for entry, text in copies.items() if not is_untouched(text, tasks)}
    if not worked and not tasks[0].is_body:
        others = [entry for entry in entries if entry.open and entry not in copies]
        for entry in others[:MOST_MODULES]:
            try:
                if defines.search(text := text_of(entry)) and not is_untouched(text, tasks):
                    worked[entry] = text
            except Unreadable:
                continue
    return worked or dict(list(copies.items())[:1])


def is_given(entry: Entry, file: str) -> bool:
    """Whether it is some other file of the project's, such as watch/textures.py for textures.py."""
    parts = entry.name.parts
    tails = ["/".join(parts[start:]) for start in range(len(parts) - 1)]  # each with a folder in it
    in_package = any(is_in_package(f"solar/{tail}") and not file.endswith(tail) for tail in tails)
    is_step = entry.name.parent.name == "steps"
    return in_package or is_step or (HOMEWORK / "project" / entry.name.name).is_file()


def is_in_package(file: str) -> bool:
    """`file` is a place in a handout."""
    return path_of(file.replace(f"solar/{CHECKER}/", "solar/tools/check/")).is_file()


def read_submission(handed_in: list[Entry], assignment: Assignment) -> Submission:
    entries = opened_up(handed_in)
    if marker := marker_of(entries):
        given = [task.name for task in assignment.tasks if task.name not in marker[1]]
        if given:
            raise Unreadable(f"it is the handout for {marker[0]}, in which {given[0]} came written.")

    texts: dict[str, str] = {}
    places: dict[str, PurePosixPath] = {}
    for file in dict.fromkeys(task.file for task in assignment.tasks):
        copies = copies_of(file, [task for task in assignment.tasks if task.file == file], entries)
        for entry, text in copies.items():  # between copies that differ, only the student can choose
            if texts.setdefault(file, text).split() != text.split():
                raise Unreadable(f"it holds both {places[file]} and {entry.name}, which differ. Hand in one.")
            places.setdefault(file, entry.name)

    stems = {PurePosixPath(task.file).stem for task in assignment.tasks}
    doubts = [
        str(entry.name)
        for entry in entries
        if entry.open is None
        or entry.name.suffix.lower() in MAY_HIDE_CODE
        or (entry.name.stem.lower() in stems and entry.name.suffix.lower() not in CODE | {".png", ".jpg"})
    ]
    return Submission(helpers(entries, places) | texts, doubts)


def helpers(entries: list[Entry], places: dict[str, PurePosixPath]) -> dict[str, str]:
    """The student's other modules, in the places that they had in relation to the marked files."""
    modules = [entry for entry in entries if entry.name.suffix == ".py" and entry.name not in places.values()]
    found: dict[str, Entry] = {}
    for file, place in places.items():
        depth = len(PurePosixPath(file).parts) - 1
        in_place = place.parent.parts[len(place.parent.parts) - depth :] == PurePosixPath(file).parent.parts
        top, prefix = (place.parents[depth], "") if in_place else (place.parent, "solar/")
        for entry in modules if file.endswith(".py") else ():
            if entry.name.is_relative_to(top):
                name = re.sub(r"( ?\(\d+\)|[- ]\d+)\.py$", ".py", prefix + str(entry.name.relative_to(top)))
                own = name in core_files() or not (name.startswith("solar/") and is_in_package(name))
                if own and all(part.isidentifier() for part in name.removesuffix(".py").split("/")):
                    found.setdefault(name, entry)
    if len(found) > MOST_MODULES:
        raise Unreadable(f"it holds over {MOST_MODULES} modules. Hand in only the project.")
    texts: dict[str, str] = {}
    for name, entry in found.items():
        texts[name] = text_of(entry)
        if sum(map(len, texts.values())) > 2 * LARGEST_FILE:
            raise Unreadable(f"its modules come to over {2 * LARGEST_FILE:,} bytes.")
    return texts
