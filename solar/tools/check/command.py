"""The two commands: run the program in a process of its own, and report on it however that ends."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
LONGEST = 90  # seconds, for a program that keeps calling OpenGL and never gets to its third frame
# This folder is loaded under another name, so that `import solar` is left for the program to settle.
START = """
import sys, types
sys.modules["_watch"] = package = types.ModuleType("_watch")
package.__path__ = [sys.argv[1]]
from _watch.child import main
main()"""
COLUMNS = {
    "draws": "\ndraws",
    "vertices": "vertices\nread",
    "inside": "inside the\nfrustum",
    "facing": "triangles\nfacing us",
    "fragments": "fragments\npast depth",
    "changed": "pixels\nchanged",
    "shown": "pixels\nshown",
}
NO_DISPLAY = """solar: there is no display for the program's window. Use a desktop, or a virtual screen:
    xvfb-run solar check PROGRAM.py        (on Debian or Ubuntu: sudo apt install xvfb)"""
Report = dict[str, Any]


def parse(name: str, words: list[str], tracing: bool) -> argparse.Namespace:
    what = "List the OpenGL calls of" if tracing else "Say at which stage the picture is lost in"
    parser = argparse.ArgumentParser(name, description=f"{what} any PyOpenGL program, run for a few frames.")
    parser.add_argument("program", type=Path, metavar="PROGRAM.py", help="its own arguments go after --")
    parser.set_defaults(json=False, output=None)
    if not tracing:
        parser.add_argument("--json", action="store_true", help="print only JSON")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE.png", help="save the last frame")
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    options.arguments = words[split + 1 :]
    if not os.path.isfile(options.program):
        parser.error(f"there is no file {options.program}")
    if options.program.suffix.lower() not in (".py", ".pyw", ""):
        parser.error(f"{options.program} is not a Python file")
    output = options.output
    if output and (output.suffix.lower() != ".png" or not output.parent.is_dir() or output.is_dir()):
        parser.error(f"{output} must be a .png file, in a folder that exists")
    return options


def watch(program: Path, arguments: list[str], folder: Path, mode: str = "check") -> Report:
    """What the program prints goes to standard error, so that standard output is the report alone."""
    command = [sys.executable, "-P", "-c", START, str(HERE), str(folder), mode, str(program), *arguments]
    try:
        status = subprocess.run(command, stdout=2, timeout=LONGEST).returncode
    except subprocess.TimeoutExpired:
        status = None
    report: Report = {"findings": [], "draws": [], "notes": [], "frames": 0, "context": False, "ended": False}
    if (folder / "report").exists():
        report = json.loads((folder / "report").read_bytes())
    return report if report.pop("ended") else with_its_end(report, program, folder, status)


def with_its_end(report: Report, program: Path, folder: Path, status: int | None) -> Report:
    """For a program that hung, or took the interpreter down with it."""
    stack = (folder / "stack").read_text(errors="replace") if (folder / "stack").exists() else ""
    frames = [(Path(f).resolve(), int(n)) for f, n in re.findall(r'File "([^"<]*)", line (\d+)', stack)]
    own = [(f, n) for f, n in frames if f.is_relative_to(program.resolve().parent) and f.parent != HERE]
    file, line = next(((f, n) for f, n in own if "site-packages" not in f.parts), (program, 1))
    place = {"file": str(program if file == program.resolve() else file), "line": line}
    if status is None or stack.startswith("Timeout"):
        message, fix = "The program hangs here: it stopped making frames.", "Look for a loop with no end."
        if report["frames"]:  # it may be waiting for the user
            report["notes"].append(f"I ended the program, which was waiting at line {line}.")
            return report
    else:
        cause = stack.partition("\n")[0].removeprefix("Fatal Python error: ") or f"status {status}"
        message = f"The program kills the interpreter here ({cause})."
        fix = "Check this call's sizes and pointers."
    if report["findings"]:
        return report | {"notes": [*report["notes"], f"{place['file']}:{line}: {message}"]}
    return report | {"findings": [{"stage": "set-up", "message": message, "fix": fix, "chapter": 17} | place]}


def lacks_display() -> bool:
    code = "import glfw; glfw.ERROR_REPORTING = 'ignore'; raise SystemExit(not glfw.init())"
    return bool(subprocess.run([sys.executable, "-P", "-c", code]).returncode)


def as_text(report: Report) -> str:
    lines = []
    if report["draws"]:
        names = [
            f"{d['file']}:{d['line']}" + f", framebuffer {d['framebuffer']}" * bool(d["framebuffer"])
            for d in report["draws"]
        ]
        table = [[title.split("\n")[n] for title in COLUMNS.values()] for n in (0, 1)]
        table += [[f"{draw[key]:,}" if key in draw else "-" for key in COLUMNS] for draw in report["draws"]]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        for name, cells in zip(["", "", *names], table, strict=True):
            lines.append(name.ljust(max(map(len, names))) + "".join(map(str.rjust, cells, widths)))
        lines.append("")
    for each in report["findings"]:
        lines.append(f"{each['file']}:{each['line']}: {each['stage']}")
        for text in *each["message"].split("\n"), each["fix"], f"See chapter {each['chapter']}.":
            lines.append(textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="  "))
        lines.append("")
    if skipped := sum(draw["skipped"] for draw in report["draws"]):
        lines.append(f"Note: time ran out, so {skipped:,} draws were not followed or counted.")
    lines += [textwrap.fill(f"Note: {note}", 100, subsequent_indent="  ") for note in report["notes"]]
    return "\n".join(lines if report["findings"] else [*lines, "I found nothing wrong."]).rstrip()


def run(name: str, words: list[str], tracing: bool) -> int:
    """Returns the exit status."""
    options = parse(name, words, tracing)
    status = 0
    failures = []
    try:
        with tempfile.TemporaryDirectory(prefix="solar-check-") as folder:
            report = watch(options.program, options.arguments, Path(folder), "trace" if tracing else "check")
            opened = report.pop("opened", [])
            if not report.pop("context") and lacks_display():
                print(NO_DISPLAY, file=sys.stderr)
                return 1
            if tracing:
                print(Path(folder, "trace").read_text(encoding="utf-8"))
            elif options.output and is_an_input(options.output, opened):
                problem = "the program reads or looks for a file of that name. Choose another."
                failures = [f"I did not write {options.output}: {problem}"]
                status = 2
            elif options.output:
                failures = save_picture(Path(folder, "picture.npy"), options.output)
                status = 1 if failures else 0
        if report["findings"] or not tracing:
            print(json.dumps(report, indent=1) if options.json else as_text(report), flush=True)
        for failure in failures:
            print(f"{name}: {failure}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `solar trace PROGRAM.py | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return max(status, 1 if report["findings"] else 0)


def is_an_input(output: Path, opened: list[str]) -> bool:
    """Whether the program reads this file, or one that a file in the current folder could stand in for."""
    in_current_folder = output.parent.samefile(".")
    same_name = output.name.casefold() in {Path(file).name.casefold() for file in opened}
    return str(output.resolve()) in opened or (in_current_folder and same_name)


def save_picture(saved: Path, output: Path) -> list[str]:
    """Write it whole or not at all, and return why not. files/output.py cannot be imported from here."""
    import numpy as np
    from PIL import Image

    if not saved.exists():
        return [f"No frame was shown, so {output} was not written."]
    target = output.resolve()
    draft = target.with_name(f".solar-{os.urandom(6).hex()}")
    try:
        Image.fromarray(np.load(saved)).save(draft, "PNG")
        draft.replace(target)
    except OSError as error:
        return [f"{output} could not be written: {error.strerror}."]
    finally:
        if os.path.exists(draft):
            draft.unlink()
    return []
