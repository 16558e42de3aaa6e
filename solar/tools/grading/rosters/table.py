"""Reading the table that Canvas, Moodle or Blackboard exports, even if a spreadsheet has saved it again."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from solar.files.errors import BadInput, suggestion

LARGEST = 50_000_000  # bytes
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what the sites and spreadsheets write
CANVAS_PERSONAL = [
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account",
    "Section",
]  # fmt: skip
BLACKBOARD_PERSONAL = ["Last Name", "First Name", "Username", "Student ID"]
BLACKBOARD_OTHER = ["Last Access", "Availability", "Child Course ID", "Group"]
Row = list[str]


@dataclass
class Roster:
    """Each number here is the index of a column."""

    site: str
    rows: list[Row]  # all of them, with the headings first
    students: list[Row]
    id: int  # what the site's download calls a student by
    names: list[int]  # all else that says who a student is
    groups: list[int]
    mark: int
    maximum: float | None
    kept: list[int]  # in the upload
    feedback: int | None = None
    delimiter: str = ","  # of the upload. With a semicolon go decimal commas.

    def under(self, heading: str, row: Row) -> str:
        """The row's cell in that column, if there is one."""
        return dict(zip(self.rows[0], row, strict=True)).get(heading, "")


def read_roster(path: Path, title: str | None) -> Roster:
    rows, delimiter = read_rows(path)
    headings = rows[0]
    try:
        if "ID" in headings and "Section" in headings:
            return canvas(rows, title, delimiter)
        if "Username" in headings:
            return blackboard(rows, title)
        if len(rows) > 1 and all(re.fullmatch(r"\D+\d+", row[0]) for row in rows[1:]):
            return moodle(rows, title)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    expected = "Canvas's gradebook, Moodle's grading worksheet or Blackboard's Grade Center"
    raise BadInput(f"{path}: this is not {expected}. Its first row must be the site's own headings.")


def read_rows(path: Path) -> tuple[list[Row], str]:
    """All of one length, and with no empty ones."""
    from charset_normalizer import from_bytes

    try:
        if path.stat().st_size > LARGEST:
            raise BadInput(f"{path}: it is over the limit of {LARGEST // 10**6} MB.")
        decoded = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1).best()
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}.") from None
    text = re.sub(r"\A\ufeff?(sep=.\r?\n)?\s*", "", str(decoded or ""))
    delimiter = max(",;\t", key=re.sub(r'"[^"]*"', "", text.partition("\n")[0]).count)
    csv.field_size_limit(LARGEST)
    rows = [
        row
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
        if "".join(row).strip()
    ]
    if not rows or "\0" in text:
        raise BadInput(f"{path}: this is not a table in text. Save it as CSV UTF-8.")
    headings = [heading.strip() for heading in rows[0]]
    while not headings[-1]:
        headings.pop()
    padding = [""] * len(headings)
    return [headings, *((row + padding)[: len(headings)] for row in rows[1:])], delimiter


def number(text: str) -> float | None:
    """The last point or comma is the decimal one."""
    found = re.fullmatch(r"([\d.,]*?\d)(?:[.,](\d+))?", text.strip())
    return float(re.sub("[.,]", "", found[1]) + f".{found[2] or 0}") if found else None


def choose_column(headings: Row, choices: list[int], title: str | None) -> int:
    """By its whole heading, or by the title in that."""
    titles = {index: re.sub(r" *(\(\d+\)$|\[Total Pts.*|\|\d+$)", "", headings[index]) for index in choices}
    if title and choices:
        wanted = title.strip().casefold()
        spellings = {index: (headings[index].casefold(), titles[index].casefold()) for index in choices}
        choices = [index for index in choices if wanted in spellings[index]]
        if not choices:
            raise BadInput(f'it has no assignment "{title}". {suggestion(title, titles.values())}')
    if not choices:
        raise BadInput(
            "it has no column for an assignment. Make the assignment on the site, and export again."
        )
    if len(choices) > 1:
        listed = ", ".join(f'"{headings[index]}"' for index in choices)
        raise BadInput(f"it has several assignments. Name one with --column: {listed}")
    return choices[0]


def columns_named(headings: Row, *names: str) -> list[int]:
    return [index for index, heading in enumerate(headings) if heading in names]


def canvas(rows: list[Row], title: str | None, delimiter: str) -> Roster:
    headings = rows[0]
    assignments = [index for index, heading in enumerate(headings) if re.search(r"\(\d+\)$", heading)]
    mark = choose_column(headings, assignments, title)
    id_column = headings.index("ID")
    points = [number(row[mark]) for row in rows if not row[id_column].strip()]  # in "Points Possible"
    return Roster(
        "Canvas",
        rows,
        students=[row for row in rows[1:] if row[id_column].strip()],
        id=id_column,
        names=columns_named(headings, "Student", "SIS User ID", "SIS Login ID"),
        groups=columns_named(headings, "Group"),
        mark=mark,
        maximum=next((each for each in points if each is not None), None),
        kept=[*(headings.index(name) for name in CANVAS_PERSONAL if name in headings), mark],
        delimiter=";" if delimiter == ";" else ",",
    )


def blackboard(rows: list[Row], title: str | None) -> Roster:
    headings = rows[0]
    personal = columns_named(headings, *BLACKBOARD_PERSONAL)
    others = personal + columns_named(headings, *BLACKBOARD_OTHER)
    mark = choose_column(headings, [index for index in range(len(headings)) if index not in others], title)
    points = re.search(r"Total Pts: (?:up to )?([\d.,]+)", headings[mark])
    return Roster(
        "Blackboard",
        rows,
        students=rows[1:],
        id=headings.index("Username"),
        names=columns_named(headings, "Student ID"),
        groups=columns_named(headings, "Group"),
        mark=mark,
        maximum=number(re.sub(r",(?=\d{3}\b)", "", points[1])) if points else None,
        kept=[*personal, mark],
    )


def moodle(rows: list[Row], title: str | None) -> Roster:
    """Its headings are in the site's language, so its columns are known by their order.

    The grade comes just before the maximum, which is the last column that is one number all the way down.
    The group is between the name and the grade. Feedback follows the last "Last modified (...)".
    """
    headings, *students = rows
    columns = list(zip(*students, strict=True))
    is_english = "Identifier" in headings
    maxima = [index for index, cells in enumerate(columns) if len(set(cells)) == 1 and number(cells[0])]
    if is_english:
        maxima = [index for index in maxima if headings[index].casefold() == "maximum grade"]
    if "Grade" in headings:
        mark = headings.index("Grade")
    elif title in headings:
        mark = headings.index(title)
    elif maxima:
        mark = maxima[-1] - 1
    else:
        raise BadInput("I cannot tell which column holds the grade. Name it with --column.")

    modified = [index for index, heading in enumerate(headings) if heading.endswith((")", "\uff09"))]
    feedback = columns_named(headings, "Feedback comments") if is_english else [max(modified or [mark]) + 1]
    has_feedback = bool(feedback and modified) and feedback[0] < len(headings)
    return Roster(
        "Moodle",
        rows,
        students,
        id=0,
        names=columns_named(headings, "Full name", "Email address") if is_english else [1],
        groups=columns_named(headings, "Group") if is_english else list(range(2, mark)),
        mark=mark,
        maximum=number(columns[maxima[-1]][0]) if maxima else None,
        kept=list(range(len(headings))),
        feedback=feedback[0] if has_feedback else None,
    )
