"""Reading the table that Canvas, Moodle or Blackboard exports, even if a spreadsheet has saved it again."""

import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from solar.files.errors import BadInput, suggestion

from ..work.sites import comparable

LARGEST = 50_000_000  # bytes
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what sites and spreadsheets write, the likeliest first
CANVAS_PERSONAL = [
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account",
    "Section",
]  # fmt: skip
BLACKBOARD_PERSONAL = ["Last Name", "First Name", "Username", "Student ID"]
BLACKBOARD_OTHER = ["Last Access", "Availability", "Child Course ID", "Group"]
DAMAGED = "A spreadsheet has changed the ids. Export the roster again, and use that file as it is."
Cells = list[str]  # one row


@dataclass(frozen=True, eq=False)
class Person:
    cells: Cells
    id: str  # as the site's download has it
    names: list[str]  # the full name, and then any logins and student numbers
    group: str

    @property
    def label(self) -> str:
        return f"{self.names[0]} ({self.id})"


@dataclass(eq=False)
class Roster:
    """Each int here is the index of a column."""

    site: str
    top: list[Cells]  # the headings, and any other rows that are no student's
    people: dict[str, Person]  # by id
    mark: int
    maximum: float | None
    kept: list[int]  # in the upload
    feedback: int | None = None
    lock: int | None = None  # says whether the grade can be changed
    delimiter: str = ","  # of the upload. With a semicolon go decimal commas.

    @property
    def heading(self) -> str:
        """Of the column that is filled."""
        return self.top[0][self.mark]

    @cached_property
    def has_groups(self) -> bool:
        return any(person.group for person in self.people.values())

    def add(self, person: Person) -> None:
        """A spreadsheet writes a long number as 1.2E+11, and drops leading zeros."""
        for name in person.names:
            if re.fullmatch(r"\d[.,]?\d*E\+\d+", name):
                raise BadInput(f"it has {name} for a student's number. {DAMAGED}")
        if self.people.setdefault(comparable(person.id), person) is not person:
            raise BadInput(f"two rows have the id {person.id}. {DAMAGED}")


def read_roster(path: Path, title: str | None) -> Roster:
    try:
        (headings, *rows), delimiter = read_rows(path)
        if "ID" in headings and "Section" in headings:
            roster = canvas(headings, rows, title, delimiter)
        elif "Username" in headings:
            roster = blackboard(headings, rows, title)
        elif rows and all(re.fullmatch(r"\D+\d+", row[0]) for row in rows):
            roster = moodle(headings, rows, title)
        else:
            expected = "Canvas's gradebook, Moodle's grading worksheet or Blackboard's Grade Center"
            raise BadInput(f"this is not {expected}. Its first row must be the site's own headings.")
        if roster.maximum == 0:
            raise BadInput(f'"{roster.heading}" is worth 0. Give it points on the site, and export again.')
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return roster


def read_rows(path: Path) -> tuple[list[Cells], str]:
    """All of one length, and with no empty ones."""
    from charset_normalizer import from_bytes

    try:
        if path.stat().st_size > LARGEST:
            raise BadInput(f"it is over the limit of {LARGEST // 10**6} MB.")
        readings = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1)
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}.") from None
    decoded = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default="")
    text = re.sub(r"\A\ufeff?(sep=.\r?\n)?\s*", "", str(decoded))
    delimiter = max(",;\t", key=re.sub(r'"[^"]*"', "", text.partition("\n")[0]).count)
    csv.field_size_limit(LARGEST)
    rows = [
        row
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
        if "".join(row).strip()
    ]
    if not rows or "\0" in text:
        raise BadInput("this is not a table in text. Save it as CSV UTF-8.")
    headings = [heading.strip() for heading in rows[0]]
    while not headings[-1]:
        headings.pop()
    padding = [""] * len(headings)
    return [headings, *((row + padding)[: len(headings)] for row in rows[1:])], delimiter


def number(text: str) -> float | None:
    """The last point or comma is the decimal one."""
    found = re.fullmatch(r"([\d.,]*?\d)(?:[.,](\d+))?", text.strip())
    return float(re.sub("[.,]", "", found[1]) + f".{found[2] or 0}") if found else None


def title_in(heading: str) -> str:
    return re.sub(r" *(\(\d+\)$|\[Total Pts.*|\|\d+$)", "", heading)


def choose_column(headings: Cells, choices: Cells, title: str | None) -> int:
    """By its whole heading, or by the title in that."""
    if not choices:
        raise BadInput("it has no column for an assignment. Make one on the site, and export again.")
    if title:
        hint = suggestion(title, map(title_in, choices))
        wanted = title.strip().casefold()
        choices = [each for each in choices if wanted in (each.casefold(), title_in(each).casefold())]
        if not choices:
            raise BadInput(f'it has no assignment "{title}". {hint}')
    if len(choices) > 1:
        listed = ", ".join(f'"{heading}"' for heading in choices)
        raise BadInput(f"it has several assignments. Name one with --column: {listed}")
    return headings.index(choices[0])


def columns_named(headings: Cells, names: list[str]) -> list[int]:
    return [headings.index(name) for name in names if name in headings]


def under(headings: Cells, row: Cells, *names: str) -> Cells:
    """The row's cell in each of those columns. It is "" if there is no such column."""
    return [row[headings.index(name)].strip() if name in headings else "" for name in names]


def canvas(headings: Cells, rows: list[Cells], title: str | None, delimiter: str) -> Roster:
    mark = choose_column(headings, [each for each in headings if re.search(r"\(\d+\)$", each)], title)
    kept = [*columns_named(headings, CANVAS_PERSONAL), mark]
    roster = Roster("Canvas", [headings], {}, mark, None, kept)
    if delimiter == ";":
        roster.delimiter = ";"
    for row in rows:
        id, group, name, *numbers = under(
            headings, row, "ID", "Group", "Student", "SIS User ID", "SIS Login ID"
        )
        surname, _, given = name.partition(", ")
        if id:
            names = [name, f"{given} {surname}", f"{surname} {given}", id, *numbers]
            roster.add(Person(row, id, names, group))
        elif number(row[mark]) is not None:  # it is "Points Possible"
            roster.top.append(row)
            roster.maximum = number(row[mark])
    return roster


def blackboard(headings: Cells, rows: list[Cells], title: str | None) -> Roster:
    assignments = [each for each in headings if each not in BLACKBOARD_PERSONAL + BLACKBOARD_OTHER]
    mark = choose_column(headings, assignments, title)
    points = re.search(r"Total Pts: (?:up to )?([\d.,]+)", headings[mark])
    maximum = number(re.sub(r",(?=\d{3}\b)", "", points[1])) if points else None
    roster = Roster(
        "Blackboard", [headings], {}, mark, maximum, [*columns_named(headings, BLACKBOARD_PERSONAL), mark]
    )
    for row in rows:
        surname, given, login, student_number, group = under(headings, row, *BLACKBOARD_PERSONAL, "Group")
        roster.add(Person(row, login, [f"{given} {surname}", login, student_number], group))
    return roster


def moodle(headings: Cells, rows: list[Cells], title: str | None) -> Roster:
    """Its headings are in the site's language, so its columns are known by their order:

    the identifier, the name, ..., a group, the grade, the maximum, ..., whether the grade can be changed,
    the first "Last modified (...)", ..., the last "Last modified (...)", the feedback.
    """
    modified = [index for index, heading in enumerate(headings) if heading.endswith((")", "\uff09"))]
    if not modified:
        raise BadInput('it lacks the column "Last modified (grade)", which Moodle needs. Export it again.')

    # The maximum is the last column before that which is one number all the way down.
    maxima = [index for index in range(modified[-1]) if len({row[index] for row in rows}) == 1]
    maxima = [index for index in maxima if number(rows[0][index]) is not None]
    marks = columns_named(headings, ["Grade", str(title)]) or [index - 1 for index in maxima[-1:]]
    if not marks:
        raise BadInput("I cannot tell which column holds the grade. Name it with --column.")
    mark = marks[0]
    maximum = number(rows[0][mark + 1]) if mark + 1 in maxima else None
    roster = Roster("Moodle", [headings], {}, mark, maximum, list(range(len(headings))))

    lock = next(index for index in modified if index > mark) - 1
    if lock > mark + 1:
        roster.lock = lock
    is_english = "Identifier" in headings
    feedback = columns_named(headings, ["Feedback comments"]) if is_english else [modified[-1] + 1]
    if feedback and feedback[0] < len(headings):
        roster.feedback = feedback[0]

    for row in rows:
        group, name, address = under(headings, row, "Group", "Full name", "Email address")
        if not is_english:
            group = row[mark - 1]  # or the status, if there are no groups
            name = row[1]
        word, id = re.findall(r"\D+|\d+", row[0])  # the word is the name, if marking is anonymous
        roster.add(Person(row, id, [name or word, address, word, row[0]], group))
    return roster
