"""What a marker is told about a class. What they must act on is kept apart from the notes, and comes last."""

import textwrap
from collections import defaultdict

from .reports import Report, harmless
from .work.students import Download

MOST_SHOWN = 10  # of the mistakes and of the notes, and of the names in each
Remarks = dict[str, list[str]]  # what is said, and of whom


class Summary:
    def __init__(self, download: Download, reports: list[Report]) -> None:
        shape = f"a download from {download.site}" if download.site else "one student to each entry"
        self.opening = f"Read as {shape}: {len(reports)} in all."
        self.mistakes: Remarks = defaultdict(list)
        self.notes: Remarks = defaultdict(list)
        self.to_do: Remarks = defaultdict(list)
        for name, reason in download.set_aside.items():
            self.notes[f"Set aside, as {reason}"].append(name)
        for name in download.strays:
            self.to_do["The other names are like a course site's. If this is a stray, remove it"].append(name)
        for report in reports:
            who = report.student.label
            for note in report.student.notes:
                self.notes[note].append(who)
            if report.problem:
                self.to_do[f"Not graded: {report.problem}"].append(who)
            elif report.has_no_work:
                self.to_do["They handed something in, but no file that is marked"].append(who)
            elif any(not verdict.ran and not verdict.absent for verdict in report.verdicts):
                self.to_do["Some of their code does not run. That code gets 0"].append(who)
            for verdict in report.verdicts:
                for mistake in filter(None, [*verdict.mistakes, verdict.wrong_answer]):
                    self.mistakes[f"{verdict.task.name}: {mistake}"].append(who)

    def __str__(self) -> str:
        mistakes = section("The commonest mistakes:", self.mistakes, MOST_SHOWN)
        notes = section("Notes, which cost no marks:", self.notes, MOST_SHOWN)
        return harmless(self.opening + mistakes + notes + section("For you to look at:", self.to_do, None))


def section(heading: str, remarks: Remarks, most: int | None) -> str:
    lines = []
    for said, names in sorted(remarks.items(), key=lambda remark: -len(remark[1]))[:most]:
        more = "; ..." if names[:most] != names else ""
        line = f"{len(names):4}  {said.rstrip('.')}: {'; '.join(names[:most])}{more}"
        lines.append(textwrap.fill(line, 110, subsequent_indent=" " * 6, break_on_hyphens=False))
    if len(lines) < len(remarks):
        lines.append(f"      and {len(remarks) - len(lines)} more")
    return "\n".join(["", "", heading, *lines]) if lines else ""
