"""What the check has seen so far: of the whole program, of alike draws, and of one draw."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..experiments.draws import Draw
from ..watching.calls import Array
from ..watching.places import Place
from ..watching.records import records
from .findings import Finding

MOST_ALIKE = 3  # findings of one row: a thousand draws would make the same point a thousand times
UNSEEN = 2  # levels of 255: the eye cannot tell colours so close apart


def is_one_colour(picture: Array) -> bool:
    return all(np.ptp(picture[..., channel]) <= UNSEEN for channel in range(3))


class FunnelRow:
    """The draws of one frame that come from the same lines, and get equally far."""

    def __init__(self, first: Draw, is_plain_fill: bool) -> None:
        self.stack = first.call.stack
        self.place = first.place
        self.source = first.call.source | {"first_draw": first.number}
        self.framebuffer = first.framebuffer
        self.frame = records.frame
        self.is_plain_fill = is_plain_fill  # it could not paint anything but one colour over everything
        self.is_later_pass = False  # it draws no scene of its own: it filters one, or makes a mask

        self.labels: list[str] = []  # of its draws
        self.bodies: list[str] = []
        self.counts: Counter[str] = Counter()  # the funnel
        self.findings: list[Finding] = []
        self.losses: dict[str, Finding] = {}  # why a draw shows nothing, by its label
        self.notes: list[str] = []

    def add(self, finding: Finding, labels: list[str]) -> None:
        """The labels are those of the draws that the finding is true of."""
        kind = finding.fix, finding.progress
        alike = [each for each in self.findings if (each.fix, each.progress) == kind]
        if len(alike) < MOST_ALIKE:
            self.findings.append(finding)
        if finding.needs_blank:
            for label in labels:
                self.losses.setdefault(label, finding)


class OtherDraws:
    """What some rules remember from one draw to the next. Each field belongs to one rule."""

    def __init__(self) -> None:
        self.drawn_ranges: dict[int, set[tuple[int, int]]] = defaultdict(set)
        self.fed_locations: set[tuple[int, int]] = set()  # with their programs
        self.sampled_textures: set[int] = set()
        self.viewports: dict[int, set[tuple[int, ...]]] = defaultdict(set)
        self.right_way_out: set[int] = set()  # the framebuffers in which some mesh is
        self.has_blended = False
        self.layers: dict[tuple[int, int], Any] = {}  # depth.py's, by frame and framebuffer


class Evidence:
    def __init__(self) -> None:
        self.rows: dict[Any, FunnelRow] = {}
        self.findings: list[Finding] = []  # those that belong to no draw
        self.picture_findings: list[Finding] = []  # those of the last frame as a whole
        self.notes: dict[str, str] = {}  # by topic, so that each is said once
        self.notes_on_shaders: dict[str, str] = {}  # likewise
        self.unexamined: dict[str, str] = {}  # likewise
        self.last_draw: Place | None = None  # whether or not it could be examined

        self.picture: Array | None = None  # the last that was shown, bottom row first
        self.shown_framebuffer = 0  # the one that it came from
        self.is_one_colour = False
        self.copied_in: dict[int, int] = {}  # the last frame in which a blit filled each

    def add_once(self, finding: Finding) -> None:
        if not any((each.place, each.message) == (finding.place, finding.message) for each in self.findings):
            self.findings.append(finding)

    def all_findings(self) -> list[Finding]:
        return (
            self.findings
            + self.picture_findings
            + [finding for row in self.rows.values() for finding in row.findings]
        )

    def show(self, framebuffer: int, picture: Array | None) -> None:
        self.shown_framebuffer = framebuffer
        self.picture = picture
        self.is_one_colour = picture is not None and is_one_colour(picture)

    def is_blank(self) -> bool:
        """Whether the window shows nothing of what the program draws."""
        if self.picture is None:
            return False
        rows = [row for row in self.rows.values() if "changed" in row.counts]
        if self.unexamined or not rows:
            return self.is_one_colour

        latest = max(row.frame for row in rows)
        in_window = [row for row in rows if (row.frame, row.framebuffer) == (latest, self.shown_framebuffer)]
        shown = [row for row in in_window if row.counts["shown"]]
        if not shown and self.copied_in.get(self.shown_framebuffer, 0) < latest:
            return True
        scene = [row for row in rows if not row.is_later_pass]
        if scene and all(row not in in_window and not row.counts["fragments"] for row in scene):
            return True  # all that shows is a filter of an empty picture
        return self.is_one_colour and not (len(rows) == 1 and rows[0].is_plain_fill)


@dataclass
class CheckedDraw(Draw):
    evidence: Evidence
    others: OtherDraws
    clip: Array = field(default_factory=lambda: np.zeros((0, 1, 4)))  # gl_Position
    counts: dict[str, int] = field(default_factory=dict)
    is_later_pass: bool = False
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def fragments(self) -> int:
        """Those that pass every test."""
        return self.counts.get("fragments", 0)

    @property
    def label(self) -> str:
        return f"draw {self.number} {self.call.source['body']}".strip()

    @property
    def has_cause(self) -> bool:
        """Whether a finding so far would account for any other."""
        return any(not finding.is_symptom and finding.holds() for finding in self.findings)

    @property
    def is_in_window(self) -> bool:
        return self.framebuffer == records.window_framebuffer

    @property
    def has_triangles(self) -> bool:
        return len(self.clip) > 0 and self.clip.shape[1] == 3

    def note(self, text: str, place: Place | None = None) -> None:
        self.notes.append(f"{place or self.place}: {text}")
