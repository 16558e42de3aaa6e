"""The three commands: run the program, print its report, and save its picture."""

import json
import os
import sys
import tempfile
from pathlib import Path

from .job import NO_ROOM, PICTURE, TRACE, Job, Report, is_out_of_room
from .listing import picture_as_text, probe_as_text
from .options import parse
from .process import lacks_display, watch
from .report import check_as_text, finding_as_text

STATUSES = {"clean": 0, "findings": 1, "incomplete": 3}
FAILED = 1
BAD_INPUT = 2
NO_DISPLAY = """there is no display for the program's window. Use a desktop, or a virtual screen:
    xvfb-run {name} ...        (on Debian or Ubuntu: sudo apt install xvfb)"""


class Failure(Exception):
    """Exit status 1. This folder cannot import the classes of files/errors.py."""


class BadInput(Exception):
    """Exit status 2."""


def run(command: str, words: list[str], name: str) -> int:
    """Returns the exit status."""
    job, output = parse(command, words, name)
    try:
        with tempfile.TemporaryDirectory(prefix="solar-check-") as temporary:
            folder = Path(temporary)
            result = watch(job, folder)
            if not result.has_context and lacks_display():
                raise Failure(NO_DISPLAY.format(name=name))
            if job.command == "trace":
                print((folder / TRACE).read_text(encoding="utf-8"))
            status = tell(job, result.report)
            sys.stdout.flush()
            if output:
                save_picture(folder / PICTURE, output, result.opened)
            return status
    except BadInput as error:
        print(f"{name}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `solar trace PROGRAM.py | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Failure, OSError) as error:
        print(f"{name}: {NO_ROOM if is_out_of_room(error) else error}", file=sys.stderr)
        return FAILED


def tell(job: Job, report: Report) -> int:
    """Print the report, and return the status."""
    answer = report.pop("probe", None)
    if answer:
        return tell_probe(job, answer, report)
    if job.command == "live" and not report["findings"] and not report["unexamined"]:
        return STATUSES[report["verdict"]]  # of the last check, which has been printed
    if job.command in ("check", "live") or report["findings"]:
        indent = None if job.command == "live" else 1
        print(json.dumps(report, indent=indent) if job.json else check_as_text(report))
    if job.command == "probe":
        reasons = " ".join(report["unexamined"])
        raise Failure(f"the program showed {report['frames']:,} frames, so none was probed. {reasons}")
    if job.command == "trace":
        return FAILED if report["findings"] else 0
    return STATUSES[report["verdict"]]


def tell_probe(job: Job, answer: Report, check: Report) -> int:
    """What went wrong in setting up, or could not be examined, may be the whole explanation."""
    if "refused" in answer:
        raise BadInput(" ".join([f"{answer['refused']}.", *check["unexamined"]]))
    answer["unexamined"] = check["unexamined"] + answer.get("unexamined", [])
    answer["findings"] = check["findings"]
    if job.json:
        print(json.dumps(answer, indent=1))
    else:
        text = picture_as_text(answer) if job.show else probe_as_text(answer, job.shows_all)
        print(text, *map(finding_as_text, check["findings"]), sep="\n\n")
    return STATUSES["incomplete"] if answer["unexamined"] else 0


def is_an_input(output: Path, opened: list[str]) -> bool:
    """Whether the program reads this file, or one that a file in the current folder could stand in for."""
    in_current_folder = output.parent.samefile(".")
    same_name = output.name.casefold() in {Path(file).name.casefold() for file in opened}
    return str(output.resolve()) in opened or (in_current_folder and same_name)


def save_picture(saved: Path, output: Path, opened: list[str]) -> None:
    """Write it whole or not at all. files/output.py cannot be imported from here."""
    import numpy as np
    from PIL import Image

    if is_an_input(output, opened):
        problem = "the program reads or looks for a file of that name. Choose another."
        raise BadInput(f"I did not write {output}: {problem}")
    if not saved.exists():
        raise Failure(f"no frame was shown, so {output} was not written.")
    target = output.resolve()
    draft = target.with_name(f".solar-{os.urandom(6).hex()}")
    try:
        Image.fromarray(np.load(saved)).save(draft, "PNG")
        draft.replace(target)
    except OSError as error:
        raise Failure(f"{output} could not be written: {error.strerror}.") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()
