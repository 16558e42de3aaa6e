"""What the child process is asked to do, and the files through which it answers."""

import errno
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Report = dict[str, Any]
FRAMES = 3  # that a program is run for, unless it is asked otherwise
FADE_IN = 0.6  # seconds that a blank window is given to show something
SILENCE = 10  # seconds that a program may go without a call
LIVE_KEY = "Tab"
STOPS = "The program stops with"  # how the finding for an exception begins
IS_AN_INPUT = 77  # the status of a recording whose program opens its output
NO_ROOM_STATUS = 78  # of a child that could not save its report
NO_ROOM = "the disk is full. Free some room, or set TMPDIR to a folder that has some."

# In the job's folder
REPORT = "report.json"
PICTURE = "picture.npy"
TRACE = "trace.txt"
STACKS = "stacks.txt"  # what faulthandler writes, of a program that falls silent or kills the interpreter


@dataclass
class Job:
    command: str  # check, live, probe, trace or record
    program: str
    arguments: list[str] = field(default_factory=list)
    json: bool = False
    shows_all: bool = False  # of the probe's report
    folder: Path = Path()  # where the child saves its answers

    # For the probe
    pixel: tuple[int, int] | None = None
    show: str | None = None
    frame: int | None = None
    framebuffer: int | None = None
    draw: int | None = None

    # For a recording
    start: float = 0  # the time of frame 0
    step: float = 0  # the seconds from each frame to the next
    frames: Sequence[int] = (0,)  # those that are wanted
    size: tuple[int, int] | None = None  # of the window, in place of the program's own
    samples: int | None = None
    output_name: str = ""  # of a file that will be written, which the program must not be using


def is_out_of_room(error: BaseException) -> bool:
    """If no folder has any room at all, Python says that it has found none for temporary files."""
    is_full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return is_full or "No usable temporary directory" in str(error)
