"""The child process in which students' code runs. It reports what the code gives, and judges nothing.

It reads its job from its working folder. It prints a line of JSON when it is ready, and one for each trial.
"""

import base64
import encodings.utf_8_sig  # noqa: F401 (while this user may still read all of Python)
import errno
import importlib
import json
import os
import pickle
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from solar import PACKAGE
from solar.files.errors import Failure
from solar.files.shader_text import find_functions, replace_function
from solar.tools.grading.calling import SIDE, Trial, call, call_own
from solar.tools.grading.confinement import LIBRARIES, become, hushed, set_limits
from solar.tools.grading.loading import NotTheStudents, students_module
from solar.tools.grading.shader_helpers import standing_alone
from solar.tools.mistakes.sources import path_of, source_of

# A program for `solar check`, which makes one drawing with the student's module.
EXPLAIN = """
import runpy, solar, {module}
solar.__path__.append({package!r})
vars({module}).update({{name: runpy.run_path({path!r})[name] for name in {others!r}}})
from solar import drawings
from solar.tools.rendering.gpu.offscreen import offscreen_context
with offscreen_context():
    drawings.picture({name!r}, {cases[0]!r})
"""


def main() -> None:
    trials: list[Trial] = pickle.loads(Path("job").read_bytes())
    Path("job").unlink()
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # what the code prints goes nowhere

    with ExitStack() as stack:
        if any(trial.kind != "python" for trial in trials):
            from solar.tools.rendering.gpu.offscreen import offscreen_context

            try:
                stack.enter_context(offscreen_context())
            except Failure as error:
                return print(json.dumps({"fault": f"this is graded by drawing, but {error}"}), file=answers)
        if sys.argv[2] and trials[0].kind == "shader":  # while this user may read all that it needs
            importlib.import_module("solar.tools.mistakes.run")
            importlib.import_module("PIL.Image").init()
        set_limits(confined=bool(sys.argv[2]))
        if sys.argv[2]:
            become(sys.argv[2])
        print("{}", file=answers)
        works = {"python": python_answers, "shader": shader_answers, "drawing": drawings, "explain": findings}
        for trial in trials:
            try:
                with hushed():
                    result = outcome(partial(works[trial.kind], trial), trial.file)
            except NotTheStudents as error:
                result = error.args[0]
            print(json.dumps(result), file=answers)
    return None


def outcome(work: Callable[[], Any], file: str) -> dict[str, Any]:
    try:
        return {"value": work()}
    except NotTheStudents:
        raise
    except BaseException as error:  # sys.exit and all
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" ({file}, line {at.lineno})" for at in frames if Path(at.filename).name == Path(file).name]
        if isinstance(error, OSError) and (error.errno == errno.ENOSPC or not lines):
            raise NotTheStudents({"fault": f"{error}. Is the disk for temporary files full?"}) from None
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing in sys.stdlib_module_names | LIBRARIES - {"solar"}:
            raise NotTheStudents({"unclear": f"it imports {missing}, which this machine lacks."}) from None
        kind = type(error).__name__
        said = f"{vars(error)['baseOperation'].__name__} fails" if kind == "GLError" else str(error)
        text = f"{kind}: {said[:600]}{''.join(lines[-1:])}".removeprefix("BadInput: ")
        refusal = "ValueError" if isinstance(error, ValueError) else kind if kind == "ShaderError" else ""
        return {"error": text, "refusal": refusal}


def python_answers(trial: Trial) -> list[dict[str, Any]]:
    with students_module(trial) as (module, _):
        work = partial(call_own if trial.is_own else call, module, trial.name)
        return [outcome(partial(work, arguments), trial.file) for arguments in trial.cases]


def encoded(pixels: Any) -> str:
    return base64.b64encode(pixels.tobytes()).decode()


def drawings(trial: Trial) -> list[dict[str, Any]]:
    with students_module(trial):
        picture = importlib.import_module("solar.drawings").picture

        def draw(case: Any) -> str:
            return encoded(picture(trial.name, case))

        return [outcome(partial(draw, case), trial.file) for case in trial.cases]


def findings(trial: Trial) -> list[dict[str, Any]]:
    from solar.tools.check.command import watch

    with students_module(trial) as (module, top):
        parts = {"package": str(PACKAGE), "module": module.__name__, "path": str(path_of(trial.file))}
        (top / "draw.py").write_text(EXPLAIN.format(**vars(trial), **parts), encoding="utf-8")
        found = watch(top / "draw.py", [], Path.cwd())["findings"]
    for each in found:
        each["place"] = f"line {each['line']}: " if each["file"].endswith(trial.file) else ""
        each["message"] = each["message"].replace(f"{top.name}/", "")
    return [each for each in found if not each["message"].startswith("The program stops")]


def shader_answers(trial: Trial) -> list[dict[str, Any]]:
    from solar.files.scenes import changed, load_scene
    from solar.tools.mistakes.run import Run
    from solar.tools.rendering.gpu.offscreen import Framebuffer, read_pixels

    text, reference = trial.texts[trial.file], trial.reference.get(trial.file) or source_of(trial.file)
    for name, own in reversed([*find_functions(text).items()]):
        if name in trial.others:  # an error's line is still to be the one in the student's file
            line = text.count("\n", 0, own.end) + 1
            text = replace_function(text, name, f"\n{standing_alone(reference, name)}\n#line {line}\n")

    # GLSL leaves pow() of a negative number undefined. Mesa's NaN is easily hidden, and some drivers do this.
    if version := re.search(r"(?m)^\s*#\s*version.*", text):
        start, rest = text[: version.end()], text[version.end() :]
        text = f"{start}\n#define pow(x, y) pow(abs(x), y)\n#line {len(start.splitlines()) + 1}{rest}"

    scene = load_scene(trial.scene)
    poses = [changed(scene, {key: case[key] for key in case if key != "time"}) for case in trial.cases]
    every = replace(poses[0], bodies=[body for pose in poses for body in pose.bodies])
    run, pictures = Run(every, trial.reference | {trial.file: text}), []
    Framebuffer((SIDE, SIDE)).bind()
    for pose, case in zip(poses, trial.cases, strict=True):
        run.draw(pose, pose.camera, case.get("time", 0), (0, 0, SIDE, SIDE))
        pictures.append({"value": encoded(read_pixels(0, 0, SIDE, SIDE))})
    run.delete()
    return pictures
