"""An error, as a message for a beginner and the line to show it at."""

import difflib
import re
import traceback
from pathlib import Path, PureWindowsPath
from typing import Any

import host
from folders import CHECKOUT, WORK
from OpenGL import GL
from OpenGL.constant import Constant
from OpenGL.error import GLError, NullFunctionError
from packages import ARCHIVES

from solar.tools.check.source.logs import first_error

ERRORS = {
    0x500: "GL_INVALID_ENUM",
    0x501: "GL_INVALID_VALUE",
    0x502: "GL_INVALID_OPERATION",
    0x505: "GL_OUT_OF_MEMORY",
    0x506: "GL_INVALID_FRAMEBUFFER_OPERATION",
}
STRICTER = "The desktop may accept this line, but WebGL"
LONGEST_SHADER = 1_000_000  # bytes


def explained(error: BaseException, edited_core: dict[str, str]) -> dict[str, Any]:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_shown(frame.filename)]
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and is_shown(error.filename or ""):
        places.append((error.filename, error.lineno))

    # The reader's own lines come first: an error inside the core is most often from how it was called.
    edited = [CHECKOUT / file for file in edited_core]
    own = [place for place in places if Path(place[0]) in edited or Path(place[0]).is_relative_to(WORK)]
    file, line = (own or places or [("", None)])[-1]
    message = message_for(error)
    calls = [f"{short_name(frame.filename)}, line {frame.lineno}: {frame.line}" for frame in frames]
    if shader := host.failedShader():
        calls.append(message)
        message, number = shader_message(shader.source, shader.log)
        file, line = place_of(shader.source, number, [*WORK.rglob("*"), *edited]) or (file, line)
    lacks_file = isinstance(error, ModuleNotFoundError | FileNotFoundError)
    return {
        "message": message,
        "file": short_name(file),
        "line": line,
        "calls": calls,
        "lacksFile": lacks_file,
    }


def is_shown(file: str) -> bool:
    return file.startswith((f"{WORK}/", f"{CHECKOUT}/")) and "/solar/tools/" not in file


def short_name(file: str) -> str:
    return file.removeprefix(f"{WORK}/").removeprefix(f"{CHECKOUT}/")


def message_for(error: BaseException) -> str:
    if isinstance(error, GLError):
        return gl_message(error)
    if isinstance(error, NullFunctionError):
        name = re.search(r"\bgl\w+", str(error))
        return f"WebGL has no {name[0] if name else 'such function'}, so this program needs the desktop."
    if isinstance(error, SystemExit):
        return f"The program has ended with status {error}." if isinstance(error.code, int) else str(error)

    if str(error).endswith("needs the desktop."):  # from a stand-in
        return str(error)

    *_, message = traceback.TracebackException.from_exception(error).format_exception_only()
    message = message.strip().rstrip(".")[:1000]
    name = getattr(error, "name", None) or ""
    if isinstance(error, ModuleNotFoundError):
        packages = ", ".join(sorted({"numpy", "OpenGL", "glfw", "PIL", "solar", *ARCHIVES}, key=str.lower))
        message += f". If {name} is yours, add its file. If it is a package, this program needs the desktop:"
        message += f" the page has only {packages}."
    elif isinstance(error, NameError | AttributeError) and re.match("gl[A-Z]|GL_", name):
        if near := difflib.get_close_matches(name, dir(GL), n=1, cutoff=0.85):
            is_spelt_rightly = near[0] == name and isinstance(error, NameError)
            message += f". Did you mean {'gl.' if is_spelt_rightly else ''}{near[0]}?"
    elif isinstance(error, FileNotFoundError):
        message += f". {advice_on_file(Path(str(error.filename)))}"
    return message


def advice_on_file(missing: Path) -> str:
    """A name that worked on Windows may have the wrong letter case, or backslashes."""
    stem = PureWindowsPath(missing).stem.lower()
    for path in *missing.parent.glob("*"), *Path().rglob("*"):
        if path.stem.lower() == stem:
            return f"Did you mean {short_name(str(path))}?"
    return 'To give the program a file of yours, press "Add files", or drop it on the editor.'


def gl_message(error: GLError) -> str:
    function = getattr(error.baseOperation, "__name__", error.baseOperation)
    for argument in error.pyArgs or error.cArguments or ():
        is_named = isinstance(argument, Constant) and argument > 1  # GL_TRUE and GL_FALSE are only numbers
        if error.err == GL.GL_INVALID_ENUM and is_named and not host.hasConstant(argument.name[3:]):
            lacks = f"WebGL has no {argument.name}. If that constant is correct, this needs the desktop."
            return f"{function} gives GL_INVALID_ENUM. {lacks}"
    cause = host.causeOfError() or "Check its arguments. If they are right, this needs the desktop."
    return f"{function} gives {ERRORS.get(error.err, 'an error')}. {cause}"


def shader_message(source: str, log: str) -> tuple[str, int]:
    """And the line of the shader that is to blame."""
    error, number = first_error(re.sub(r".*dimension mismatch|\0", "", log))  # the next error says more
    number = number or 1
    lines = [re.sub(r"//.*", "", line).strip() for line in source.split("\n")]
    message = f"The shader does not compile: {error}"

    above = max((index for index in range(min(number - 1, len(lines))) if lines[index]), default=None)
    is_open = above is not None and re.fullmatch(r"(?!#|(if|for|while|else)\b).*[\w)\]]", lines[above])
    mixes_types = re.search(r"\b(u?int|ivec)|of int", error) and "float" in error
    has_whole_number = re.search(r"(?<![\w.])\d+(?![\w.])", "".join(lines[number - 1 : number]))
    if "syntax error" in error and is_open:
        return (
            f"Is a ; missing at the end of this line? At the next one, the compiler says: {error}",
            above + 1,
        )
    if mixes_types or ("no matching overloaded" in error and has_whole_number):
        message += f"\n{STRICTER} never turns an int into a float. Write 1.0 for 1, and float(i) for i."
    elif "cannot initialize" in error:
        message += f"\n{STRICTER} lets no uniform have a starting value. Set it with a glUniform call."
    elif re.search("reserved word|extension|version|initiali[sz]e|layout", error):
        message += f"\n{STRICTER} has only GLSL ES 3.00, which is a smaller language."
    return message, number


def place_of(source: str, number: int, files: list[Path]) -> tuple[str, int] | None:
    """The file and line that a shader's line came from. A program may have put the shader together."""
    wanted = "".join(source.split("\n")[number - 1 : number]).strip()
    found = []
    for file in files:
        if not file.is_file() or file.stat().st_size > LONGEST_SHADER:
            continue
        text = file.read_text(encoding="utf-8", errors="replace")
        if source and source in text:
            return str(file), text.count("\n", 0, text.index(source)) + number
        found += [(str(file), index) for index, line in enumerate(text.split("\n"), 1) if wanted in line]
    return found[0] if len(found) == 1 else None
