"""Marks as text, as Gradescope's results.json, and as a gradebook."""

import csv
import html
import io
import re
import textwrap
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .assignments.assignment import Assignment
from .judging.verdicts import Verdict
from .work.students import Student


@dataclass
class Report:
    student: Student
    assignment: Assignment
    verdicts: list[Verdict] = field(default_factory=list)
    problem: str = ""  # why it could not be graded at all
    texts: dict[str, str] = field(default_factory=dict)  # of the files that are marked

    @property
    def score(self) -> float:
        return round(sum(verdict.score for verdict in self.verdicts), 2)

    @property
    def has_no_work(self) -> bool:
        """None of the files that are marked was found."""
        return all(verdict.absent and not verdict.ran for verdict in self.verdicts)

    @property
    def outcome(self) -> str:
        marks = f"{self.score:g} of {self.assignment.points:g}"
        return f"not graded: {self.problem}" if self.problem else marks

    @property
    def headline(self) -> str:
        return harmless(f"{self.student.label}, assignment {self.assignment.name}: {self.outcome}")

    def for_student(self) -> "Report":
        """For feedback that is given out once the marks are."""
        if self.assignment.file.show_inputs != "hidden":
            return self
        return replace(self, verdicts=[without_inputs(verdict) for verdict in self.verdicts])

    @property
    def troubles(self) -> str:
        """For a person to look at: no grade, or zeros for a file that is missing or will not run."""
        errors = [verdict.error if verdict.ran else verdict.lines[0] for verdict in self.verdicts]
        return self.problem or " ".join(dict.fromkeys(error.partition("\n")[0] for error in errors if error))


def harmless(text: str) -> str:
    """Names and error messages are students' text, and must not be able to drive a terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def feedback(verdict: Verdict) -> str:
    return harmless("\n".join(verdict.lines)) or "Correct."


def without_inputs(verdict: Verdict) -> Verdict:
    if verdict.fraction == 1 or verdict.absent or not verdict.ran:
        return verdict
    return Verdict(verdict.task, verdict.fraction, ["Some of the checks fail.", *verdict.mistakes])


def as_text(report: Report, pictures_in: Path | None = None) -> str:
    lines = [report.headline]
    for verdict in report.verdicts:
        lines += ["", verdict.heading, textwrap.indent(feedback(verdict), "  ")]
        lines += [f"    {pictures_in / name}" for name in picture_files(verdict) if pictures_in]
    return "\n".join(lines) + "\n"


def picture_files(verdict: Verdict) -> dict[str, bytes]:
    return {f"{verdict.task.name}-{kind}.png": png for kind, png in verdict.pictures.items()}


def write_feedback(report: Report, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "feedback.txt").write_text(as_text(report, Path()), encoding="utf-8")
    for verdict in report.verdicts:
        for name, png in picture_files(verdict).items():
            (folder / name).write_bytes(png)


def folder_names(reports: list[Report]) -> list[str]:
    """One for each, which any system accepts."""
    names = [harmless(report.student.name)[:80] for report in reports]
    names = [re.sub(r'[<>:"/\\|?*]|[. ]+$|^$', "_", name) for name in names]
    uses = Counter(name.casefold() for name in names)
    for index, name in enumerate(names):
        if uses[name.casefold()] > 1:
            id = reports[index].student.id
            names[index] = f"{name} ({id if id.isdigit() else index + 1})"
    return names


def as_gradescope(report: Report) -> dict[str, Any]:
    """Gradescope shows no total while any test is hidden. So what must wait is only in the printed text."""
    if report.problem:
        return {"score": 0, "output": harmless(f"Not marked: needs a marker\n{report.problem}")}
    when = report.assignment.file.show_inputs
    tests = []
    for verdict in report.verdicts:
        usual = "after_published" if verdict.task.is_own else "visible"
        tests.append(as_test(verdict if (when or usual) == "visible" else without_inputs(verdict)))
    return {
        "score": report.score,
        "output": harmless(f"{report.assignment.file.title}: {report.outcome}"),
        "tests": tests,
        "stdout_visibility": when or "after_published",
    }


def as_test(verdict: Verdict) -> dict[str, Any]:
    test = {"name": verdict.task.name, "score": verdict.score, "max_score": verdict.task.points}
    test |= {"output": feedback(verdict), "output_format": "text", "visibility": "visible"}
    if pictures := verdict.pictures:
        output = f"<pre>{html.escape(feedback(verdict))}</pre><p>{', '.join(pictures).capitalize()}:</p>"
        for kind, png in pictures.items():
            output += f'<img alt="{kind}" src="data:image/png;base64,{b64encode(png).decode()}"> '
        test |= {"output": output, "output_format": "html"}
    return test


def as_gradebook(reports: list[Report]) -> str:
    tasks = reports[0].assignment.tasks
    rows = [["student", "score", "max_score", *(task.name for task in tasks), "problem", "id", "notes"]]
    for report in reports:
        scores = [f"{verdict.score:g}" for verdict in report.verdicts] or [""] * len(tasks)
        total = "" if report.problem else f"{report.score:g}"  # blank, so that it cannot pass for a zero
        most = f"{report.assignment.points:g}"
        student = report.student
        rows.append(
            [student.name, total, most, *scores, report.troubles, student.id, " ".join(student.notes)]
        )
    return as_csv([[as_plain_text(harmless(text).replace("\n", " ")) for text in row] for row in rows])


def as_csv(rows: list[list[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_plain_text(cell: str) -> str:
    """A spreadsheet runs what begins like a formula, even after a semicolon where that separates cells."""
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@])', r"\1'", cell)
