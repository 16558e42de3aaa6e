"""The child's entry: choose the kind of run, start listening, and run the program."""

import os
import runpy
import sys
from pathlib import Path

from ..job import NO_ROOM_STATUS, Job, is_out_of_room
from ..rules import shaders
from ..watching import places
from ..watching.calls import Watched, listen
from . import endings
from .live import LiveRun
from .runs import CheckRun, ProbeRun, TraceRun

RUNS = {"check": CheckRun, "live": LiveRun, "probe": ProbeRun, "trace": TraceRun}


def main(job: Job) -> None:
    run = RUNS[job.command](job)
    places.opened.add(str(Path(job.program).resolve()))
    sys.addaudithook(places.note_opening)
    listen(run)

    try:
        runpy.run_path(job.program, run_name="__main__")
    except KeyboardInterrupt:
        os._exit(130)
    except BaseException as error:
        if is_out_of_room(error):
            os._exit(NO_ROOM_STATUS)
        if not isinstance(error, SystemExit) or error.code:
            Watched.is_busy = True
            has_a_cause = error is run.last_error or bool(shaders.broken) or not run.context
            run.evidence.findings.append(endings.exception(error, has_a_cause))
            run.finish()
    run.on_exit()
    run.finish()
