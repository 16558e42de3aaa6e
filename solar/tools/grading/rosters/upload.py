"""The roster with this assignment's marks in it. The roster says who exists, and a doubt changes no mark."""

import html
import re
import unicodedata
from collections import defaultdict
from functools import cache

from ..reports import Report, as_csv, as_plain_text, feedback, without_inputs
from ..work.students import Student
from .table import Roster, Row, number

EXCUSED = {"ex", "excused", "exempt"}
FEEDBACK_TITLE = "Marked by solar"  # what stands before it in a comment is the lecturer's, and is kept


def make_upload(roster: Roster, reports: list[Report]) -> tuple[str, list[str]]:
    """The table, and the lines that tell the marker whatever did not simply get its mark."""
    listed = []
    owned: dict[int, list[Report]] = defaultdict(list)
    for report in reports:
        owners, problem = owners_of(report.student, roster)
        for index in owners:
            owned[index].append(report)
        if problem:
            listed.append(f"Not uploaded: the work of {report.student.label}, {report.outcome}: {problem}.")
        if report.notes:
            listed.append(f"Note: {report.student.label}: {' '.join(report.notes)}")

    points = reports[0].assignment.points
    maximum = points if roster.maximum is None else roster.maximum
    marked = 0
    for index, row in enumerate(roster.students):
        has_name = roster.names and roster.site != "Blackboard"
        who = f"{row[roster.names[0]]} ({row[roster.id]})" if has_name else row[roster.id]
        if reason := reason_to_leave(roster, row, owned[index]):
            listed.append(f"Left as it was: {who}: {reason}.")
            continue
        (report,) = owned[index]
        mark = round(report.score * maximum / points, 2)
        if number(row[roster.mark]) not in (None, mark):
            listed.append(f"Changed: {who}: from {row[roster.mark]} to {mark:g}.")
        row[roster.mark] = f"{mark:g}"
        if roster.feedback is not None:
            by_hand = row[roster.feedback].partition(FEEDBACK_TITLE)[0].removesuffix("<p>")
            row[roster.feedback] = by_hand + feedback_as_html(report)
        if re.search(r"\blate\b|^Draft", roster.under("Status", row)):
            listed.append(f"Note: {who}: {roster.under('Status', row)}")
        marked += 1

    heading = f"{roster.site}: {marked} of {len(roster.students)} students get a mark, out of {maximum:g}."
    if roster.maximum is None:
        heading += " The roster gives no maximum, so that is the assignment's own."
    rows = [[for_upload(roster, row, column) for column in roster.kept] for row in roster.rows]
    return as_csv(rows, roster.delimiter), [heading, *listed]


@cache
def words(name: str) -> list[str]:
    """Sites differ in a name's order, case, accents and punctuation."""
    without_accents = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold()))
    return sorted(re.findall(r"[^\W_]+", without_accents))


def owners_of(student: Student, roster: Roster) -> tuple[list[int], str]:
    """The indices of the students whose work it is, or else why there are none."""

    def rows_with(columns: list[int], name: str) -> list[int]:
        wanted = words(name)
        found = (any(words(row[column]) == wanted for column in columns) for row in roster.students)
        return [index for index, matches in enumerate(found) if matches and wanted]

    # A group's number is no student's, so its name is tried first.
    if members := rows_with(roster.groups, student.name):
        return members, ""
    owners = [index for index, row in enumerate(roster.students) if has_id(student, row, roster)]
    if not owners and not student.from_site:  # a plain folder may be named in any way
        columns = [roster.id, *roster.names]
        owners = rows_with(columns, student.name) or rows_with(columns, student.id)
    if len(owners) == 1:
        return owners, ""
    return [], "it matches several students" if owners else "it matches nobody in the roster"


def has_id(student: Student, row: Row, roster: Roster) -> bool:
    if student.from_site != roster.site:
        return False
    if roster.site != "Moodle":
        return row[roster.id].strip().casefold() == student.id.casefold()

    # The number may be that of a group which this roster does not list, so the name must agree as well.
    name = set(words(row[roster.names[0]])) if roster.names else set()
    return re.sub(r"\D", "", row[roster.id]) == student.id and name <= set(words(student.name))


def reason_to_leave(roster: Roster, row: Row, reports: list[Report]) -> str:
    if row[roster.mark].strip().casefold() in EXCUSED:
        return "excused"
    if roster.under("Grade can be changed", row) == "No":
        return "their grade is locked"
    if len(reports) > 1:
        return f"several submissions are theirs: {', '.join(report.student.name for report in reports)}"
    if reports and reports[0].problem:
        return "their work is unclear"
    verdicts = [result.verdict for report in reports for result in report.results]
    is_absent = all(verdict.absent and not verdict.ran for verdict in verdicts)
    return "no work of theirs was found" if is_absent else ""


def feedback_as_html(report: Report) -> str:
    words_of = without_inputs if report.assignment.file.show_inputs == "hidden" else feedback
    parts = [f"<p>{FEEDBACK_TITLE}</p>"]
    for result in report.results:
        title = html.escape(f"{result.task.name}: {result.score:g} of {result.task.points:g}")
        lines = html.escape(words_of(result), quote=False).replace("\n", "<br>")
        parts.append(f"<p>{title}</p><pre>{lines}</pre>")
    return "".join(parts)


def for_upload(roster: Roster, row: Row, column: int) -> str:
    text = row[column]
    if column == roster.mark and re.fullmatch(r"\d+[.,]\d+", text):
        return re.sub("[.,]", "," if roster.delimiter == ";" else ".", text)
    is_read_back = row is roster.rows[0] or column in (roster.id, roster.mark, roster.feedback)
    return text if is_read_back or text == "-" else as_plain_text(text)
