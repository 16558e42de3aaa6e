"""The table that the site takes back. It has only the rows that get a mark, so nothing else can change."""

import html
import re
from collections import defaultdict

from ..reports import Report, as_csv, as_plain_text, feedback
from ..summary import Summary
from .owners import find_owners
from .table import Cells, Person, Roster, number, under

EXCUSED = {"ex", "excused", "exempt"}
# Moodle says in the site's language whether a grade can be changed. Any other word leaves it alone.
YES = (
    "yes ja oui sí sì si sim tak ano áno igen da да так kyllä jah taip jā evet ναι bai ie ya có"  # noqa: RUF001
    " はい 是 예 네 نعم بله כן ใช่ हाँ"
)
TITLE = "Marked by solar"


def make_upload(roster: Roster, site: str, reports: list[Report], summary: Summary) -> str:
    """`site` is the download's. Whatever does not simply get its mark is added to the summary."""
    owned = defaultdict(list)
    for report in reports:
        owners, problem = find_owners(report.student, roster, site)
        for person in owners:
            owned[person].append(report)
        if problem and not report.problem:
            summary.to_do[f"Not uploaded, because {problem}"].append(
                f"{report.student.label}, {report.outcome}"
            )

    points = reports[0].assignment.points
    maximum = roster.maximum or points
    rows = []
    for person in roster.people.values():
        if reason := reason_to_leave(roster, person, owned[person]):
            summary.to_do[f"Left as it was, because {reason}"].append(person.label)
            continue
        (report,) = owned[person]
        mark = round(report.score * maximum / points, 2)
        earlier = person.cells[roster.mark]
        if number(earlier) not in (None, mark):
            summary.to_do["An earlier mark is replaced"].append(f"{person.label}, from {earlier} to {mark:g}")
        (status,) = under(roster.top[0], person.cells, "Status")
        if re.search(r"\blate\b|^Draft", status):
            summary.notes["Late, or a draft."].append(person.label)
        rows.append(marked_row(roster, person.cells, mark, report))

    count = f"{len(rows)} of {len(roster.people)} students get a mark"
    summary.opening += f'\n{roster.site}: {count} in the column "{roster.heading}", out of {maximum:g}.'
    if not roster.maximum:
        summary.opening += " The roster gives no maximum, so that is the assignment's own."
    return as_csv([[row[column] for column in roster.kept] for row in roster.top + rows], roster.delimiter)


def reason_to_leave(roster: Roster, person: Person, reports: list[Report]) -> str:
    if person.cells[roster.mark].strip().casefold() in EXCUSED:
        return "they are excused"
    if roster.lock and person.cells[roster.lock].strip().lower() not in YES.split():
        return f'the grade is locked: "{roster.top[0][roster.lock]}" does not say "Yes"'
    if len(reports) > 1:
        return f"several submissions are theirs ({', '.join(report.student.name for report in reports)})"
    if reports and reports[0].problem:
        return "their work is unclear"
    return "no work of theirs was found" if not reports or reports[0].has_no_work else ""


def marked_row(roster: Roster, cells: Cells, mark: float, report: Report) -> Cells:
    row = [cell if cell == "-" else as_plain_text(cell) for cell in cells]  # "-" is Moodle's "never"
    row[roster.mark] = f"{mark:g}".replace(".", "," if roster.delimiter == ";" else ".")
    if roster.feedback:
        row[roster.feedback] = with_feedback(cells[roster.feedback], report.for_student())
    return row


def with_feedback(comment: str, report: Report) -> str:
    """Nothing is ever taken out of a comment: a lecturer may have written in or after our earlier text."""
    text = f"<p>{TITLE}</p>"
    for verdict in report.verdicts:
        lines = html.escape(feedback(verdict), quote=False).replace("\n", "<br>")
        text += f"<p>{html.escape(verdict.heading)}</p><pre>{lines}</pre>"
    if TITLE not in comment:
        return comment + text
    if comment.startswith(text, comment.rfind(f"<p>{TITLE}")):
        return comment
    return f"{comment}<p>This work was marked again. The marks below replace those above.</p>{text}"
