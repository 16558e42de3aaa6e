"""Results as text, as Gradescope's results.json, and as a gradebook."""

import base64
import csv
import html
import io
import re
import textwrap
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from solar.files.images import Pixels
from solar.tools.grading.assignments import Assignment
from solar.tools.grading.grader import Result


@dataclass(frozen=True)
class Report:
    student: str
    id: str  # the course site's, if it gave one
    assignment: Assignment
    results: list[Result]
    problem: str = ""  # why it could not be graded at all

    @property
    def score(self) -> float:
        return round(sum(result.score for result in self.results), 2)

    @property
    def outcome(self) -> str:
        marks = f"{self.score:g} of {self.assignment.points:g}"
        return f"not graded: {self.problem}" if self.problem else marks

    @property
    def headline(self) -> str:
        return harmless(f"{self.student}, assignment {self.assignment.name}: {self.outcome}")

    @property
    def troubles(self) -> str:
        """For a person to look at: no grade, or zeros for a file that is missing or will not run."""
        lines = [each.verdict.lines[0].partition("\n")[0] for each in self.results if not each.verdict.ran]
        return self.problem or " ".join(dict.fromkeys(lines))


def harmless(text: str) -> str:
    """Names and error messages are students' text, and must not be able to drive a terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def feedback(result: Result) -> str:
    return harmless("\n".join(result.verdict.lines)) or "Correct."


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
    names = [re.sub(r'[<>:"/\\|?*]|[. ]+$', "_", harmless(report.student))[:80] for report in reports]
    uses = Counter(name.casefold() for name in names)
    return [
        name if uses[name.casefold()] == 1 else f"{name} {report.id if report.id.isalnum() else number}"
        for number, (name, report) in enumerate(zip(names, reports, strict=True), 1)
    ]


def commonest_mistakes(reports: list[Report]) -> str:
    results = [result for report in reports for result in report.results]
    counts = Counter((each.task.name, mistake) for each in results for mistake in set(each.verdict.mistakes))
    lines = [f"{count:4}  {name}: {harmless(mistake)}" for (name, mistake), count in counts.most_common(10)]
    return "\n".join([f"The commonest mistakes, among {len(reports)} students:", *lines, ""]) if lines else ""


def as_gradescope(report: Report) -> dict[str, Any]:
    output = harmless(f"{report.assignment.file.title}: {report.outcome}")
    tests, later = [], []
    for result in report.results:
        test = as_test(result)
        when = report.assignment.file.show_inputs or ("after_published" if result.task.own else "visible")
        names_an_input = result.verdict.share < 1 and result.verdict.ran and not result.verdict.absent
        if when != "visible" and names_an_input:
            words = {key: test[key] for key in ("output", "output_format")}
            later.append({"name": f"{result.task.name}, in detail", "visibility": when} | words)
            brief = "\n".join(["Some of the checks fail.", *result.verdict.mistakes])
            test |= {"output": harmless(brief), "output_format": "text"}
        tests.append(test)
    return {"score": report.score, "output": output, "tests": tests + later}


def as_test(result: Result) -> dict[str, Any]:
    output, form = feedback(result), "text"
    if pictures := result.verdict.pictures:
        images = " ".join(f'<img alt="{kind}" src="{data_address(each)}">' for kind, each in pictures.items())
        output, form = f"<pre>{html.escape(output)}</pre><p>Expected, actual, difference:</p>{images}", "html"
    marks = {"name": result.task.name, "score": result.score, "max_score": result.task.points}
    return marks | {"output": output, "output_format": form, "visibility": "visible"}


def data_address(pixels: Pixels) -> str:
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def as_gradebook(reports: list[Report]) -> str:
    tasks = reports[0].assignment.tasks
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["student", "score", "max_score", *(cell(task.name) for task in tasks), "problem", "id"])
    for report in reports:
        scores = [f"{result.score:g}" for result in report.results] or [""] * len(tasks)
        total = "" if report.problem else f"{report.score:g}"  # blank, so that it cannot pass for a zero
        most = f"{report.assignment.points:g}"
        writer.writerow([cell(report.student), total, most, *scores, cell(report.troubles), cell(report.id)])
    return text.getvalue()


def cell(text: str) -> str:
    """A spreadsheet runs what begins like a formula, even after a semicolon where that separates cells."""
    parts = harmless(text).replace("\n", " ").split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts)
