"""From the evidence to a report: which findings to tell, and one of three verdicts."""

import re
import textwrap
from collections import defaultdict

from ..job import Report
from ..watching.records import records
from .evidence import Evidence, FunnelRow
from .findings import STAGES, Finding

FIXED_FUNCTION = "fixed function"  # the topic that the report opens with


def report(evidence: Evidence, is_final: bool) -> Report:
    findings = worth_telling(evidence)
    if is_final and not findings and evidence.is_blank():
        findings = unexplained(evidence)
    topics = sorted(evidence.unexamined, key=lambda topic: topic != FIXED_FUNCTION)
    unexamined = [evidence.unexamined[topic] for topic in topics]
    if is_final and not findings and not unexamined:
        unexamined = out_of_sight(evidence)

    notes = list(evidence.notes.values())
    if not findings:
        notes += evidence.notes_on_shaders.values()
        notes += [note for row in evidence.rows.values() for note in row.notes]
        notes += shows_nothing(evidence)
    verdict = "incomplete" if unexamined else "clean"
    return {
        "verdict": "findings" if findings else verdict,
        "findings": [finding.as_json() for finding in findings],
        "unexamined": unexamined,
        "draws": [row_as_json(row) for row in evidence.rows.values()],
        "notes": list(dict.fromkeys(notes)),
        "frames": records.frame - 1,
    }


def worth_telling(evidence: Evidence) -> list[Finding]:
    """The causes, in the pipeline's order. Failing those, the symptom of the draw that got furthest."""
    is_blank = evidence.is_blank()
    held = [each for each in evidence.all_findings() if each.holds() and (is_blank or not each.needs_blank)]
    causes = {(each.stage, each.place, each.fix): each for each in held if not each.is_symptom}
    if causes or not held:
        return sorted(causes.values(), key=lambda each: STAGES.index(each.stage))
    return [max(held, key=lambda each: each.progress)]


def unexplained(evidence: Evidence) -> list[Finding]:
    """A blank window is a finding even with no known cause, unless nothing was meant to be in it."""
    if not evidence.last_draw:
        return []
    if evidence.unexamined:
        message = "The window is blank, and its drawing could not be examined."
        fix = "Take the stages out of the question one at a time, by hand."
    else:
        message = "The window is blank, though the program draws. I could not tell why."
        fix = "Probe a pixel where something should be."
    return [Finding("fragments", evidence.last_draw, message, fix, 17)]


def out_of_sight(evidence: Evidence) -> list[str]:
    """Reasons why no finding may not mean that all is well."""
    if evidence.picture is None:
        return ["I saw no frame shown."]
    if not evidence.last_draw and not (evidence.is_one_colour and "glClear" in records.called):
        return ["I saw no draw. Only calls made through PyOpenGL can be examined."]
    return []


def shows_nothing(evidence: Evidence) -> list[str]:
    """One note for all such draws, each under its own reason."""
    labels = defaultdict(list)
    for row in evidence.rows.values():
        if not row.counts.get("shown"):
            for label, finding in row.losses.items():
                labels[short_reason(finding)].append(label)
    if not labels:
        return []
    note = "Some draws show nothing, which may be meant."
    for reason, draws in labels.items():
        note += f" {reason} ({textwrap.shorten(', '.join(draws), 40, placeholder='...')})."
    return [note]


def short_reason(finding: Finding) -> str:
    """Its first clause, with no count, so that it is true of other draws too."""
    first_clause = re.split(r"[:.]( |$)", finding.message)[0]
    return re.sub(r"[\d,]+ (?=fragments|pixels)", "", first_clause)


def row_as_json(row: FunnelRow) -> Report:
    return {
        **row.source,
        "bodies": row.bodies,
        "framebuffer": 0 if row.framebuffer == records.window_framebuffer else row.framebuffer,
        "draws": len(row.labels),
        **row.counts,
    }
