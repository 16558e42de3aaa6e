"""Recording a program in a process of its own."""

import json
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from solar import PACKAGE
from solar.files.errors import Failure

from .comparison import Picture

LONGEST = 60  # seconds
START = f"import sys; sys.path[0] = {str(PACKAGE.parent)!r}; from {__name__} import main; main(*sys.argv[1:])"


def pictures_of(
    program: Path, times: Sequence[float], typed: str = "", environment: Mapping[str, str] | None = None
) -> list[Picture]:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "pictures.npz")
        command = [sys.executable, "-c", START, str(program), json.dumps(list(times)), typed, str(saved)]
        try:
            subprocess.run(command, env=environment, timeout=LONGEST, stdout=2)
        except subprocess.TimeoutExpired:
            fault = f"{program} has not drawn {len(times)} frames in {LONGEST} seconds."
            raise Failure(f"{fault} Is the swap missing, or is there a loop with no end?") from None
        if not saved.exists():
            raise Failure(f"{program} stopped with an error.")
        with np.load(saved) as arrays:
            return list(arrays.values())


def pictures_of_text(
    text: str, times: Sequence[float], typed: str = "", environment: Mapping[str, str] | None = None
) -> list[Picture]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "solution.py")
        program.write_text(text, encoding="utf-8")
        return pictures_of(program, times, typed, environment)


def main(program: str, times: str, typed: str, saved: str) -> None:
    from .recording import record

    sys.argv[:] = [program]
    sys.path.insert(0, str(Path(program).resolve().parent))
    try:
        pictures = record(program, json.loads(times), typed)
    except Exception as error:
        summary = traceback.TracebackException.from_exception(error)
        ours = str(Path(__file__).parent), "<frozen runpy>"
        summary.stack[:] = [frame for frame in summary.stack if not frame.filename.startswith(ours)]
        sys.exit("".join(summary.format()).rstrip())
    np.savez(saved, *pictures)
