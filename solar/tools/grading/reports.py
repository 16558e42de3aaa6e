"""Results as text, as Gradescope's results.json, and as a gradebook."""

import base64
import csv
import html
import io
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from solar.files.images import Pixels

from .judging.grader import Result
from .setting.assignments import Assignment
from .work.students import Student


@dataclass
class Report:
    student: Student
    assignment: Assignment
    results: list[Result] = field(default_factory=list)
    problem: str = ""  # why it could not be graded at all
    files: dict[str, str] = field(default_factory=dict)  # the code of those that were edited
    notes: list[str] = field(default_factory=list)  # for the marker. They cost no marks.

    @property
    def score(self) -> float:
        return round(sum(result.score for result in self.results), 2)

    @property
    def outcome(self) -> str:
        marks = f"{self.score:g} of {self.assignment.points:g}"
        return f"not graded: {self.problem}" if self.problem else marks

    @property
    def headline(self) -> str:
        return harmless(f"{self.student.label}, assignment {self.assignment.name}: {self.outcome}")

    @property
    def troubles(self) -> str:
        """For a person to look at: no grade, or zeros for a file that is missing or will not run."""
        verdicts = [result.verdict for result in self.results]
        errors = [verdict.error if verdict.ran else verdict.lines[0] for verdict in verdicts]
        return self.problem or " ".join(dict.fromkeys(error.partition("\n")[0] for error in errors if error))


def harmless(text: str) -> str:
    """Names and error messages are students' text, and must not be able to drive a terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def feedback(result: Result) -> str:
    return harmless("\n".join(result.verdict.lines)) or "Correct."


def without_inputs(result: Result) -> str:
    if result.verdict.fraction == 1 or result.verdict.absent or not result.verdict.ran:
        return feedback(result)
    return harmless("\n".join(["Some of the checks fail.", *result.verdict.mistakes]))


def as_text(report: Report, pictures_in: Path | None = None) -> str:
    lines = [report.headline]
    for result in report.results:
        lines += ["", f"{result.task.name}: {result.score:g} of {result.task.points:g}"]
        lines.append(textwrap.indent(feedback(result), "  "))
        lines += [f"    {pictures_in / name}" for name in picture_files(result) if pictures_in]
    return "\n".join(lines) + "\n"


def picture_files(result: Result) -> dict[str, Pixels]:
    return {f"{result.task.name}-{kind}.png": pixels for kind, pixels in result.verdict.pictures.items()}


def write_feedback(report: Report, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "feedback.txt").write_text(as_text(report, Path()), encoding="utf-8")
    for result in report.results:
        for name, pixels in picture_files(result).items():
            Image.fromarray(pixels).save(folder / name)


def folder_names(reports: list[Report]) -> list[str]:
    """One for each, which any system accepts."""
    names = [re.sub(r'[<>:"/\\|?*]|[. ]+$', "_", harmless(report.student.name))[:80] for report in reports]
    uses = Counter(name.casefold() for name in names)
    for index, name in enumerate(names):
        if uses[name.casefold()] > 1:
            names[index] = f"{name} ({index + 1})"
    return names


def commonest_mistakes(reports: list[Report]) -> list[str]:
    results = [result for report in reports for result in report.results]
    counts = Counter((each.task.name, mistake) for each in results for mistake in set(each.verdict.mistakes))
    lines = [f"{count:4}  {name}: {mistake}" for (name, mistake), count in counts.most_common(10)]
    return ["The commonest mistakes:", *lines] if lines else []


def as_gradescope(report: Report) -> dict[str, Any]:
    if report.problem:  # with no score, it cannot pass for a zero
        output = harmless(f"This needs a marker, and has no score yet: {report.problem}")
        return {"output": output, "tests": [{"name": "Needs a marker", "status": "failed", "output": output}]}
    output = harmless(f"{report.assignment.file.title}: {report.outcome}")
    tests, later = [], []
    for result in report.results:
        test = as_test(result)
        when = report.assignment.file.show_inputs or ("after_published" if result.task.own else "visible")
        if when != "visible" and without_inputs(result) != feedback(result):
            words = {key: test[key] for key in ("output", "output_format")}
            later.append({"name": f"{result.task.name}, in detail", "visibility": when} | words)
            test |= {"output": without_inputs(result), "output_format": "text"}
        tests.append(test)
    return {"score": report.score, "output": output, "tests": tests + later}


def as_test(result: Result) -> dict[str, Any]:
    test = {"name": result.task.name, "score": result.score, "max_score": result.task.points}
    test |= {"output": feedback(result), "output_format": "text", "visibility": "visible"}
    if pictures := result.verdict.pictures:
        images = " ".join(f'<img alt="{kind}" src="{data_address(each)}">' for kind, each in pictures.items())
        words = html.escape(feedback(result))
        test["output"] = f"<pre>{words}</pre><p>Expected, actual, difference:</p>{images}"
        test["output_format"] = "html"
    return test


def data_address(pixels: Pixels) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def as_gradebook(reports: list[Report]) -> str:
    tasks = reports[0].assignment.tasks
    rows = [["student", "score", "max_score", *(task.name for task in tasks), "problem", "id", "notes"]]
    for report in reports:
        scores = [f"{result.score:g}" for result in report.results] or [""] * len(tasks)
        total = "" if report.problem else f"{report.score:g}"  # blank, so that it cannot pass for a zero
        most = f"{report.assignment.points:g}"
        student = report.student
        rows.append([student.name, total, most, *scores, report.troubles, student.id, " ".join(report.notes)])
    return as_csv([[as_plain_text(harmless(text).replace("\n", " ")) for text in row] for row in rows])


def as_csv(rows: list[list[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_plain_text(cell: str) -> str:
    """A spreadsheet runs what begins like a formula, even after a semicolon where that separates cells."""
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@])', r"\1'", cell)
