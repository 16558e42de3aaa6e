"""What the worker calls: put the reader's files in place, run or check a program, and explain any error."""

import builtins
import json
import linecache
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

import glfw
import host
import numpy as np
from OpenGL import GL
from OpenGL.error import ShaderError, advice
from pyodide.ffi import to_js

ROOT = Path("/solar")
Files = dict[str, str]  # texts, by their paths in the checkout
originals: Files = {}  # of the files that have been replaced
sys.dont_write_bytecode = True


def no_input(*_: object) -> str:
    raise RuntimeError("the page has no terminal for input() to read. Use a constant, or a key.")


builtins.input = no_input


def start(request_as_json: str) -> str:
    request = json.loads(request_as_json)
    program = request["program"]
    try:
        place(request["files"])
        if request["solution"] is None:
            runpy.run_path(str(ROOT / program), run_name="__main__")
            return json.dumps({})
        return json.dumps(check(program, request["solution"]))
    except glfw.Stopped:
        return json.dumps({})
    except BaseException as error:
        is_plain_exit = isinstance(error, SystemExit) and not error.code
        return json.dumps({} if is_plain_exit else {"error": explained(error, request["files"])})
    finally:
        glfw.terminate()
        sys.stdout.flush()


def place(files: Files) -> None:
    """Make these the only files that differ from the checkout's."""
    for name, text in (originals | files).items():
        path = ROOT / name
        present = path.read_text()
        originals.setdefault(name, present)
        if present != text:
            path.write_text(text)
            if name.startswith("solar/"):  # it has to be imported again, and so has all that uses it
                for module in [module for module in sys.modules if module.split(".")[0] == "solar"]:
                    del sys.modules[module]
    linecache.clearcache()


def check(program: str, solution: str) -> dict[str, Any]:
    """The solution runs on the core as it was, or a broken core would match itself."""
    from solar.tools.exercises.comparison import TIMES, compare
    from solar.tools.exercises.recording import record

    yours = record(str(ROOT / program), TIMES)
    if len(yours) < len(TIMES):
        raise SystemExit(f"The program ended after {len(yours)} frames, and {len(TIMES)} are needed.")
    place({program: solution})
    comparison = compare(yours, record(str(ROOT / program), TIMES))
    height, width, _ = comparison.sheet.shape
    opaque = np.pad(comparison.sheet, [(0, 0), (0, 0), (0, 1)], constant_values=255)
    host.showPicture(width, height, to_js(opaque.ravel()))
    return {"check": {"matches": comparison.matches, "message": comparison.message}}


def explained(error: BaseException, files: Files) -> dict[str, Any]:
    """Its message, the file and line to show it at, and the calls that led there."""
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if frame.filename.startswith(str(ROOT))]
    own = [frame for frame in frames if "/tools/" not in frame.filename]
    places = [(short_name(frame.filename), frame.lineno) for frame in own]
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, SyntaxError) and error.filename.startswith(str(ROOT)):
        places.append((short_name(error.filename), error.lineno))
    if isinstance(error, SystemExit | ShaderError):
        message = str(error)
    if isinstance(error, ModuleNotFoundError):
        message += ". The page has only numpy, solar, and stand-ins for OpenGL.GL, glfw and Pillow."
        if "shaders" in str(error.name):
            message += " To compile shaders, use build_program from solar.shaders."
    if isinstance(error, NameError) and str(error.name).startswith(("gl", "GL_")):
        message += f". {advice(error.name, GL.__all__)}"

    # The reader's own lines come first: an error inside the core is most often from how it was called.
    own = [place for place in places if place[0] in files] or places
    file, line = own[-1] if own else (None, None)
    if isinstance(error, ShaderError):
        file, line = shader_place(error, files) or (file, line)
    return {
        "message": message,
        "file": file,
        "line": line,
        "calls": [f"{name}:{number}" for name, number in places],
    }


def short_name(file: str) -> str:
    return Path(file).relative_to(ROOT).as_posix()


def shader_place(error: ShaderError, files: Files) -> tuple[str, int] | None:
    for name, text in files.items():
        if error.source in text:
            return name, text.count("\n", 0, text.index(error.source)) + error.line
    return None
