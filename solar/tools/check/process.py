"""Running the program in a process of its own, and getting a report however that ends."""

import errno
import json
import pickle
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from .job import FRAMES, NO_ROOM_STATUS, REPORT, SILENCE, STACKS, STOPS, Job, Report

HERE = Path(__file__).resolve().parent
LONGEST = 90  # seconds, for a program that keeps calling OpenGL and never gets to its last frame
# This folder is loaded under another name, so that `import solar` is left for the program to settle.
START = """
import importlib, pickle, sys, types
_, folder, entry, fields = sys.argv
sys.modules["_watch"] = package = types.ModuleType("_watch")
package.__path__ = [folder]
from _watch.job import Job
importlib.import_module(f"_watch.child.{entry}").main(Job(**pickle.loads(bytes.fromhex(fields))))"""


def child_command(entry: str, job: Job) -> list[str]:
    """`entry` is a module in child/."""
    return [sys.executable, "-P", "-c", START, str(HERE), entry, pickle.dumps(vars(job)).hex()]


def empty_report() -> Report:
    return {"verdict": "incomplete", "findings": [], "unexamined": [], "draws": [], "notes": [], "frames": 0}


@dataclass
class Result:
    """What the child saved."""

    report: Report = field(default_factory=empty_report)
    is_final: bool = False
    has_context: bool = False
    toolkit: str | None = None  # a window library whose frames cannot be followed
    opened: list[str] = field(default_factory=list)  # the files that the program read or looked for


def watch(job: Job, folder: Path) -> Result:
    (folder / STACKS).touch()  # in case the child cannot even start
    command = child_command("start", replace(job, folder=folder))
    limit = None if job.command == "live" else LONGEST + (job.frame or FRAMES)
    try:
        status = subprocess.run(command, timeout=limit).returncode
    except subprocess.TimeoutExpired:
        status = None
    if status == NO_ROOM_STATUS:
        raise OSError(errno.ENOSPC, "no room for the report")
    result = Result()
    if (folder / REPORT).exists():
        result = Result(**json.loads((folder / REPORT).read_bytes()))
    if not result.is_final:
        explain_the_end(result, Path(job.program), folder, status)
    return result


def explain_the_end(result: Result, program: Path, folder: Path, status: int | None) -> None:
    """For a program that hung, or took the interpreter down with it."""
    report = result.report
    if status is None:
        report["unexamined"].append(f"I ran out of time, after {LONGEST} seconds.")
        if not report["findings"]:
            report["verdict"] = "incomplete"
        return

    stacks = (folder / STACKS).read_text(errors="replace")
    hang = stacks.partition("Timeout (")[2]
    # Windows also lists the faults that were handled, so only the last one can be the cause.
    crash = re.split("Fatal Python error: |Windows fatal exception: ", stacks)[-1]
    file, line = own_line(hang or crash, program)
    if hang:
        if report["frames"] or result.toolkit:
            report["notes"].append(f"I ended the program, which was waiting at {file}:{line}.")
            if not report["frames"]:
                report["unexamined"].append(f"I saw no frame of this window, which is of {result.toolkit}.")
            if report["verdict"] == "clean" and not report["draws"]:
                report["verdict"] = "incomplete"
            return
        message = f"The program hangs here, or is very slow: it made no call for {SILENCE} seconds."
        fix = "Look for a loop with no end. If it is only slow to start, use `--live`, which waits."
    else:
        cause = crash.partition("\n")[0] or f"status {status}"
        message = f"The program kills the interpreter here ({cause})."
        fix = "Check this call's sizes and pointers."

    if report["findings"]:
        report["notes"].append(f"{file}:{line}: {message}")
    else:
        finding = {
            "stage": "set-up",
            "message": message,
            "fix": fix,
            "chapter": 17,
            "file": file,
            "line": line,
        }
        report["findings"].append(finding)
    report["verdict"] = "findings"


def own_line(stack: str, program: Path) -> tuple[str, int]:
    """The innermost line of the program's in a stack that faulthandler wrote."""
    for name, line in re.findall(r'File "([^"<]*)", line (\d+)', stack):
        file = Path(name).resolve()
        is_library = file.is_relative_to(HERE) or "site-packages" in file.parts
        if file.is_relative_to(program.resolve().parent) and not is_library:
            return str(program if file == program.resolve() else file), int(line)
    return str(program), 1


def lacks_display() -> bool:
    code = "import glfw; glfw.ERROR_REPORTING = 'ignore'; raise SystemExit(not glfw.init())"
    return bool(subprocess.run([sys.executable, "-P", "-c", code]).returncode)


def causes(program: Path, arguments: list[str], own_file: str) -> list[str]:
    """What a check finds, for a marker who has shown any exception already."""
    with tempfile.TemporaryDirectory() as folder:
        findings = watch(Job("check", str(program), arguments), Path(folder)).report["findings"]
    found = []
    for finding in findings:
        place = f"line {finding['line']}: " if Path(finding["file"]).match(own_file) else ""
        if not finding["message"].startswith(STOPS):
            found.append(f"{place}{finding['message']} {finding['fix']}")
    return found
