"""`solar exercise`."""

import argparse
import os
import sys
import textwrap

from solar.files.errors import BadInput, Failure
from solar.files.output import write_picture
from solar.tools.check.process import lacks_display

from .catalogue import exercises, steps
from .child import pictures_of, pictures_of_text
from .comparison import TIMES, compare

DIFFERS = 1
BY_EYE = 3


def exercise(options: argparse.Namespace) -> None:
    if not options.number:
        for each in exercises().values():
            task = f"(By eye.) {each.task}" if each.by_eye else each.task
            print(f"{each.number:5} {textwrap.shorten(task, 90, placeholder='...')}")
        return
    if options.number not in exercises():
        raise BadInput(
            f"there is no exercise {options.number}. The number comes first, as in"
            " `solar exercise 2.2 mine.py`, and `solar exercise` lists them."
        )
    chosen = exercises()[options.number]
    print(textwrap.fill(f"{chosen.number}. {chosen.task}", 100), end="\n\n", flush=True)
    if not options.program:
        print(f"Its step is {steps()[chosen.step]}. Work on a copy.")
        return
    check_paths(options)
    solution = chosen.solution()
    if lacks_display():
        raise Failure(
            "there is no display for the two windows. Use a desktop, or `xvfb-run solar exercise ...`"
        )

    comparison = compare(pictures_of(options.program, TIMES), pictures_of_text(solution, TIMES))
    if options.output:
        write_picture(options.output, comparison.sheet)
    if chosen.by_eye and not comparison.matches:
        print("It runs. This task leaves the choices to you, so compare it with the goal by eye.")
    else:
        print(textwrap.fill(comparison.message, 100))
    if not comparison.matches:
        if not options.output:
            print("Add `-o compare.png` to see the two side by side.")
        sys.exit(BY_EYE if chosen.by_eye else DIFFERS)


def check_paths(options: argparse.Namespace) -> None:
    if not os.path.isfile(options.program):
        raise BadInput(f"there is no file {options.program}.")
    output = options.output
    if output and (output.suffix.lower() != ".png" or not output.parent.is_dir()):
        raise BadInput(f"{output} must be a .png file, in a folder that exists.")
    if output and output.exists() and output.name in options.program.read_text("utf-8", "replace"):
        raise BadInput(
            f"{options.program} names {output}, so it may be one of its maps. Choose another name."
        )
