"""The child process in which students' code runs.

It reads its job from its working folder. It prints a line of JSON when it is ready, and one for each trial.
"""

import encodings.utf_8_sig  # noqa: F401 (while this user may still read all of Python)
import errno
import importlib
import json
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any

from solar import PACKAGE
from solar.files.errors import Failure

from ..shared.answers import plain
from ..shared.calls import call
from ..shared.mistakes import Outcome
from . import private_functions
from .limits import IN_THE_PAGE, LIBRARIES, end_with_the_grader, one_trial, refuse_windows, set_limits
from .loading import NotTheStudents, students_files
from .trial import Trial, encoded

LONGEST_RESULT = 4_000_000


def main() -> None:
    user = sys.argv[2]
    trials: list[Trial] = pickle.loads(Path("job").read_bytes())
    Path("job").unlink()
    pipe = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # what the code prints goes nowhere
    end_with_the_grader()

    with ExitStack() as stack:
        if any(trial.kind != "python" or trial.is_in_step for trial in trials):
            try:
                from solar.tools.rendering.gpu.offscreen import offscreen_context

                stack.enter_context(offscreen_context())
            except (ImportError, Failure) as error:
                print(json.dumps({"no OpenGL": str(error)}), file=pipe)
                return
            if user and trials[0].kind not in ("drawing", "explain"):  # while this user may read them all
                importlib.import_module("solar.main")
                importlib.import_module("solar.tools.mistakes.main_program")
                importlib.import_module("PIL.Image").init()
        private = {
            trial.name: private_functions.start(trial.private_file) for trial in trials if trial.private_file
        }
        set_limits(user)
        print("{}", file=pipe)
        for trial in trials:
            try:
                with one_trial(trial.seconds):
                    result = outcome(partial(answers, trial, private.get(trial.name)), trial)
            except NotTheStudents as error:
                result = error.args[0]
            print(json.dumps(result), file=pipe)


def outcome(work: Callable[[], Any], trial: Trial) -> Outcome:
    try:
        return {"value": work()}
    except NotTheStudents:
        raise
    except BaseException as error:  # sys.exit and all
        place = students_line(error, trial)
        if isinstance(error, OSError) and (error.errno == errno.ENOSPC or trial.kind == "shader"):
            raise NotTheStudents({"fault": f"{error}. Is the disk for temporary files full?"}) from None
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing in LIBRARIES - {"solar"} or (missing in IN_THE_PAGE and trial.kind == "exercise"):
            raise NotTheStudents(
                {"unclear": f"{trial.file} imports {missing}, which this machine lacks."}
            ) from None
        kind = type(error).__name__
        if kind == "SeveralShaders":
            raise NotTheStudents({"unclear": f"in {trial.file}, {error}"}) from None
        said = f"{vars(error)['baseOperation'].__name__} fails" if kind == "GLError" else str(error)
        result = {"error": f"{kind}: {said[:600]}{place}".removeprefix("BadInput: ")}
        if isinstance(error, ValueError) or kind == "ShaderError":
            result["refusal"] = "ValueError" if isinstance(error, ValueError) else kind
        return result


def students_line(error: BaseException, trial: Trial) -> str:
    """The last place in their own files that the error came through."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        for file in sorted(trial.texts, key=len, reverse=True):
            if path.match(file) and not path.is_relative_to(PACKAGE):
                return f" ({file}, line {frame.lineno})"
    return ""


def answers(trial: Trial, call_private: Callable[..., Any] | None) -> Any:
    # These need OpenGL, and must be loaded before the student's `solar` is.
    if trial.kind in ("shader", "glsl"):
        from ..shared import glsl
        from . import shaders
    if trial.kind == "explain":
        from solar.tools.check.process import causes
    if trial.kind == "exercise":
        from solar.tools.check.watching.recording import record
        from solar.tools.exercises.comparison import job_for

    if trial.kind == "shader":
        return shaders.pictures(trial)
    if trial.kind == "exercise":
        with students_files(trial) as top:
            frames = record(job_for(str(top / trial.file)))
        return [{"value": encoded(frame), "shape": frame.shape} for frame in frames]
    refuse_windows()
    with students_files(trial) as top:
        module = importlib.import_module(trial.file.removesuffix(".py").replace("/", "."))
        if trial.kind == "explain":
            return causes(top / "solar/draw_one.py", [json.dumps([trial.name, *trial.cases])], trial.file)
        if trial.kind == "glsl":
            shader = shaders.with_reference(glsl.shader_with(module, trial.name), trial.reference)
            setattr(module, trial.name, partial(glsl.call, shader, trial.name))
        if call_private:
            vars(module).update({name: partial(call_private, name) for name in trial.others})
        return [
            outcome(partial(answer, trial, module, *each), trial)
            for each in product(trial.variants, trial.cases)
        ]


def answer(trial: Trial, module: ModuleType, mistakes: tuple[str, ...], case: Any) -> Any:
    if mistakes:
        vars(module)["MADE"] = mistakes
    if trial.kind == "drawing":
        return encoded(importlib.import_module("solar.drawings").counted_picture(trial.name, case))
    if trial.is_own:
        parts = {"": plain(getattr(module, trial.name)(*deepcopy(case)))}
    else:
        parts = call(module, trial.name, case)
    if len(json.dumps(parts)) > LONGEST_RESULT:
        raise OverflowError(f"the result is over {LONGEST_RESULT:,} characters long")
    return parts
