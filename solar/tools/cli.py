"""The `solar` command: its options, and which function each subcommand runs."""

import argparse
import difflib
import gc
import importlib
import io
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from solar.files import DATA
from solar.files.arguments import (
    add_scene_options,
    add_view_options,
    is_a_program,
    number,
    scene_parser,
    seconds,
)
from solar.files.errors import explained, stop
from solar.tools.check.options import pixel

# Each is the function of that name in its package's commands.py.
COMMANDS = {
    "render": ("viewer", "draw a picture or an animation of a scene or a PROGRAM.py, with no window"),
    "lesson": ("viewer", "play a lesson, export its slides, or list the lessons"),
    "copy": ("viewer", "copy out a shipped scene, a lesson or the shaders, to edit"),
    "probe": ("viewer", "work out one pixel of a scene, or look inside the shaders of any PROGRAM.py"),
    "check": ("check", "say why any PyOpenGL program's window is black"),
    "trace": ("viewer", "print the OpenGL calls of a scene, or of any PROGRAM.py"),
    "exercise": ("exercises", "say whether your program solves one of the notes' exercises, or list them"),
    "quiz": ("quiz", "practise questions with fresh numbers, or export a quiz or an exam"),
    "mistakes": ("viewer", "show a classic mistake beside its fix, or list them"),
    "handout": ("grading", "write an assignment's starter project, or list the assignments"),
    "grade": ("grading", "mark submissions, and say what is wrong with them"),
    "autograder": ("grading", "write the zip that Gradescope wants"),
    "doctor": ("viewer", "check this machine, and say how to fix it"),
}


def window_parser() -> argparse.ArgumentParser:
    parser = scene_parser("solar", "Open a solar system that teaches OpenGL. Press ? in it for the keys.")
    add_samples(parser)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    scenes = ", ".join(sorted(path.stem for path in (DATA / "scenes").glob("*.toml")))
    parser.epilog = f"shipped scenes: {scenes}\n\ncommands, each with its own --help:\n"
    parser.epilog += "\n".join(f"  solar {name:11} {summary}" for name, (_, summary) in COMMANDS.items())
    return parser


def command_parser(command: str) -> argparse.ArgumentParser:
    summary = COMMANDS[command][1]
    parser = argparse.ArgumentParser(f"solar {command}", description=f"{summary[0].upper()}{summary[1:]}.")
    add = parser.add_argument
    add_path = partial(add, type=Path, metavar="FILE")
    match command:
        case "render":
            add_scene_options(parser)
            add_output(parser, required=True)
            add("--cpu", action="store_true", help="draw the bodies with the numpy pipeline, and no OpenGL")
            parser.set_defaults(size=None)
            parser.epilog = "SCENE may be a PROGRAM.py. Its own arguments go after --."
        case "lesson":
            add("name", nargs="?", metavar="NAME", help="a shipped lesson's name, or a TOML file")
            add_path("--export", metavar="TO", help="write slides: a new .pdf, or a new folder of PNGs")
            add("--notes", action="store_true", help="in the PDF, put the speaker's notes under each slide")
            add("--step", type=int, choices=range(1, 1001), default=1, metavar="N", help="start at this step")
            add_view_options(parser)
            add_samples(parser)
        case "copy":
            add("what", metavar="WHAT", help="a shipped scene's or lesson's name, or `shaders`")
            add_path("to", metavar="TO", help="a new .toml file, or for the shaders a new folder")
        case "probe":
            add_scene_options(parser)
            add("--pixel", type=pixel, required=True, metavar="X,Y", help="counted from the top left, from 0")
            add("--json", action="store_true", help="print JSON")
            parser.epilog = "For a program of your own, see `solar probe PROGRAM.py --help`."
        case "trace":
            add_scene_options(parser)
        case "exercise":
            add("number", nargs="?", metavar="NUMBER", help="as in the notes, such as 2.2")
            add_path("program", nargs="?", metavar="PROGRAM.py", help="without it, the task is printed")
            add("--start", action="store_true", help="write the starting program, as a new file")
            text = "save your picture, the goal and the difference"
            add_path("-o", "--output", metavar="FILE.png", help=text)
        case "quiz":
            add("topics", nargs="*", metavar="TOPIC", help="a lesson's or question's name, `all`, or MINE.py")
            add("--versions", type=int, default=1, metavar="N", help="of each question")
            add_path("--export", help="a new .xml (Moodle), .zip (Canvas) or .html")
            add("--seed", help="the same seed gives the same questions")
            add("--json", action="store_true", help="print the questions and their answers as JSON")
        case "mistakes":
            add("name", nargs="?", metavar="NAME", help="a mistake from the list")
            add("--time", type=seconds, metavar="T", help="the time in seconds")
            add_view_options(parser)
            add_output(parser, required=False)
            parser.set_defaults(cpu=False)
        case "handout":
            add("name", nargs="?", metavar="NAME", help="a shipped assignment's name, or a TOML file")
            add_path("folder", nargs="?", metavar="DIR", help="a new or empty folder")
        case "grade":
            text = "a course site's download, or a folder or zip for each student"
            add_path("submissions", nargs="+", metavar="DIR", help=text)
            add("--assignment", metavar="NAME", help="a name or a TOML file; a class needs it")
            add_path("--json", help="write one student's result, for Gradescope")
            add_path("--csv", help="write a gradebook (the default is to print it)")
            add_path("--roster", help="the site's exported marks; --csv is then its upload")
            text = "the roster's column for this assignment, if it has several"
            add("--column", metavar="TITLE", help=text)
            add("--force", action="store_true", help="replace the gradebook if it exists")
            add("--user", metavar="NAME", help="as root, run students' code as this user")
            add_path("--feedback", metavar="DIR", help="write each student's feedback, in a new folder")
        case "autograder":
            add("name", metavar="NAME", help="a shipped assignment's name, or a TOML file")
            add_path("-o", "--output", default="autograder.zip", help="%(default)s")
    return parser


def add_output(parser: argparse.ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=required, metavar="FILE", help=".png .jpg .gif .webp or .mp4")
    add("--duration", type=number(0.01, 86400), metavar="SECONDS", help="an animation's length (default: 5)")
    add("--fps", type=number(0.1, 240), metavar="N", help="an animation's frames a second (default: 25)")
    add_samples(parser)


def add_samples(parser: argparse.ArgumentParser) -> None:
    text = "samples in a pixel, up to the driver's limit; 1 is no antialiasing (default: 4)"
    parser.add_argument("--samples", type=int, choices=range(1, 65), metavar="N", help=text)


def interrupt_when_told_to_end() -> None:
    """A kill or a closed terminal then ends it as Ctrl-C does, and half-written files are tidied away."""
    for kind in signal.Signals:
        if kind.name in ("SIGTERM", "SIGHUP") and signal.getsignal(kind) == signal.SIG_DFL:
            signal.signal(kind, signal.default_int_handler)


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on 4x4 matrices, its threads only spin
    interrupt_when_told_to_end()
    gc.set_threshold(200_000)  # importing makes many objects and no garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows is not UTF-8
    names_a_program = any(map(is_a_program, words[1:]))
    if words[:1] == ["check"] or (words[:1] in (["probe"], ["trace"]) and names_a_program):
        from solar.tools.check.command import run

        sys.exit(run(words[0], words[1:], f"solar {words[0]}"))
    end = words.index("--") if names_a_program and "--" in words else len(words)
    if words and words[0] in COMMANDS:
        command = words[0]
        package, _ = COMMANDS[command]
        options = command_parser(command).parse_intermixed_args(words[1:end])
    else:
        command, package = "show", "viewer"
        near = words and words[0].isalpha() and difflib.get_close_matches(words[0], COMMANDS, 1, 0.75)
        if near and not Path(words[0]).is_file():
            stop(f'there is no command or scene "{words[0]}". Did you mean "{near[0]}"?', 2)
        options = window_parser().parse_args(words)
    options.command = command
    options.words = words[1:]
    options.arguments = words[end + 1 :]  # the program's own

    try:
        with explained():
            getattr(importlib.import_module(f"solar.tools.{package}.commands"), command)(options)
            sys.stdout.flush()
    except SyntaxError as error:  # in an edit to the core
        stop(f"{error.filename}, line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}", 1)
    except ImportError as error:
        if not str(error.name).startswith("solar."):
            raise
        place = traceback.extract_tb(error.__traceback__)[-1]
        advice = f"Give it its old name, or use its new one in {place.filename}, line {place.lineno}."
        stop(f"{error}. If you have renamed it: {advice}", 2)
    except BrokenPipeError:  # as in `solar trace | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
