"""What has been seen of the program so far, and which of the suspicions are worth reporting."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .calls import Place

STAGES = ["set-up", "vertex input", "uniforms", "geometry", "fragments"]


@dataclass
class Finding:
    stage: str
    place: Place
    message: str
    fix: str
    chapter: int
    holds: Callable[[], bool] = lambda: True  # for what only the rest of the frame can settle
    symptom: bool = False  # it could be the echo of any other fault, so it is told only if there is none
    reached: int = 0  # how far down the funnel its draw got

    def as_json(self) -> dict[str, Any]:
        words = {"stage": self.stage, "message": self.message, "fix": self.fix, "chapter": self.chapter}
        return words | self.place._asdict()


def is_blank() -> bool:
    """A right program may have things off screen or hidden. If nothing else shows, that is a fault."""
    scene = [row for row in seen.rows.values() if "changed" in row.funnel and not row.passes_on]
    only_filters = bool(scene) and all(row.target and not row.funnel["fragments"] for row in scene)
    left_behind = 0 <= seen.window_drawn < seen.frames - 2 and any(row.frame and row.target for row in scene)
    return seen.picture is not None and (seen.flat or only_filters or left_behind)


def loss(stage: str, place: Place, message: str, fix: str, chapter: int) -> Finding:
    return Finding(stage, place, message, fix, chapter, is_blank, symptom=True)


@dataclass(eq=False)
class Row:
    """The draws of one frame that have the same line, program and framebuffer."""

    place: Place
    target: int
    frame: int
    draws: int = 0
    skipped: int = 0  # of those, for want of time
    passes_on: bool = False  # it reads what an earlier draw made
    funnel: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, finding: Finding) -> None:
        """A thousand alike draws make the same point a thousand times."""
        if sum((each.fix, each.reached) == (finding.fix, finding.reached) for each in self.findings) < 3:
            self.findings.append(finding)

    def as_json(self) -> dict[str, Any]:
        counts = {"draws": self.draws, "skipped": self.skipped, "framebuffer": self.target}
        return self.place._asdict() | counts | self.funnel


@dataclass
class Seen:
    frames: int = 0
    window_drawn: int = -1  # the last frame in which anything was
    size: tuple[int, int] = (1, 1)  # of the window's framebuffer
    picture: NDArray[np.uint8] | None = None  # the last that was shown, bottom row first
    flat: bool = False  # it is all one colour
    rows: dict[Any, Row] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)  # those that belong to no draw
    notes: dict[str, str] = field(default_factory=dict)  # by topic, so that each is said once
    names: set[str] = field(default_factory=set)  # of the functions that have been called
    shaders: dict[int, dict[int, str]] = field(default_factory=dict)  # each program's sources, by stage

    def suspicions(self) -> int:
        return len(self.findings) + sum(len(row.findings) for row in self.rows.values())

    def verdict(self) -> tuple[list[Finding], list[str]]:
        """Causes in the pipeline's order. Failing those, the symptom of the draw that got furthest."""
        rows = self.rows.values()
        held = [each for each in (*self.findings, *(f for r in rows for f in r.findings)) if each.holds()]
        causes = {(f.stage, f.place, f.fix): f for f in held if not f.symptom}
        found = sorted(causes.values(), key=lambda each: STAGES.index(each.stage))
        if not found and held:
            found = [max(held, key=lambda each: each.reached)]

        notes = list(self.notes.values())
        for row in rows if not found else ():
            notes += row.notes
            losses = [each.message for each in row.findings if each.holds is is_blank]
            if losses and not row.funnel.get("changed", row.funnel.get("fragments")):
                notes.append(f"{row.place} shows nothing, which may be meant. {losses[0]}")
        return found, list(dict.fromkeys(notes))


seen = Seen()
