"""Running trials in a child process, and going on when one hangs it or brings it down."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from solar import PACKAGE
from solar.files.errors import Failure

from ..shared.mistakes import Outcome
from ..work.archives import Unclear
from .trial import Trial

START_SECONDS = 60
PATIENCE = 3  # code that waits, and so uses no processor time, gets this many times as long
LARGEST_ANSWER = 2**26  # bytes
START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import solar.tools.grading.running.worker as w; w.main()"
)
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "LP_NUM_THREADS": "0"}  # the cores go to other students
Lines = SimpleQueue[bytes]


class NoOpenGL(Failure):
    """Nothing that is judged by drawing can be run on this machine."""


def run_trials(trials: list[Trial], top: Path = PACKAGE.parent, user: str = "") -> list[Outcome]:
    """The child runs the package that is in `top`, as `user` if there is one."""
    outcomes: list[Outcome] = []
    try:
        while len(outcomes) < len(trials):
            # Functions share a child. An exercise is a whole program, and gets one to itself.
            waiting = trials[len(outcomes) :]
            functions = list(takewhile(lambda trial: trial.kind != "exercise", waiting))
            outcomes += run_child(functions or waiting[:1], top, user)
    except OSError as error:
        raise Failure(f"grading needs room in the folder for temporary files: {error}") from None
    return outcomes


def run_child(trials: list[Trial], top: Path, user: str) -> Iterator[Outcome]:
    """As far as the first trial that the child does not survive."""
    with tempfile.TemporaryDirectory(prefix="solar-grade-", ignore_cleanup_errors=True) as folder:
        Path(folder, "job").write_bytes(pickle.dumps(trials))
        with subprocess.Popen(
            [sys.executable, "-B", "-c", START, str(top), user],
            cwd=folder,
            env=os.environ | ONE_THREAD | {"TMPDIR": folder},  # what a killed child leaves is tidied away
            stdin=subprocess.PIPE,  # it ends when this closes, even if the grader was killed
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        ) as child:
            lines: Lines = SimpleQueue()
            Thread(target=listen, args=(child.stdout, lines), daemon=True).start()
            try:
                yield from answers(trials, lines, child)
            finally:
                stop(child)


def listen(pipe: IO[bytes], lines: Lines) -> None:
    with suppress(OSError, ValueError), open(os.dup(pipe.fileno()), "rb") as buffered:  # noqa: PTH123
        while line := buffered.readline(LARGEST_ANSWER):
            lines.put(line)
            if not line.endswith(b"\n"):  # it is too long, and will not parse
                break
    lines.put(b"")


def next_answer(lines: Lines, seconds: float) -> Outcome:
    """It waits in short steps, so time for which the grader was suspended counts as only one of them."""
    for _ in range(round(4 * seconds)):
        with suppress(Empty):
            answer: Outcome = json.loads(lines.get(timeout=0.25))
            if "no OpenGL" in answer:
                raise NoOpenGL(f"this is graded by drawing, but {answer['no OpenGL']}")
            if "fault" in answer:
                raise Failure(f"no marks were given, because of this machine: {answer['fault']}")
            if "unclear" in answer:
                raise Unclear(answer["unclear"])
            return answer
    raise TimeoutError


def answers(trials: list[Trial], lines: Lines, child: subprocess.Popen[bytes]) -> Iterator[Outcome]:
    try:
        next_answer(lines, START_SECONDS)  # this only says that the child is ready
    except (TimeoutError, ValueError):
        raise Failure("the grader's own process did not start. `solar doctor` checks this machine.") from None
    for trial in trials:
        try:
            yield next_answer(lines, PATIENCE * trial.seconds)
        except (TimeoutError, ValueError) as error:
            with suppress(subprocess.TimeoutExpired):
                child.wait(1)
            used_its_time = sys.platform != "win32" and child.poll() == -signal.SIGPROF
            if used_its_time or isinstance(error, TimeoutError):
                problem = f"it was still running after {trial.seconds:g} seconds. Is there an endless loop?"
                yield {"error": problem, "timed out": True}
            else:
                yield {"error": f"it ended the process (status {child.poll()})"}
            return


def stop(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)  # and whatever it started
    child.kill()
    child.wait()
