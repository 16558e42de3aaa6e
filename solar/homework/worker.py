"""The child process in which students' code runs. It reports what the code gives, and judges nothing.

It reads job.json from its working folder, writes 0.json when it is ready, then one file for each trial.
"""

import base64
import importlib
import io
import json
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from solar.files.errors import Failure
from solar.files.shader_text import find_functions, replace_function, without_comments
from solar.homework.cases import CASES, call
from solar.homework.poses import COLOURED, MAPPED, POSES, SIDE
from solar.project.sources import core_files, edited_core, source_of

MEMORY = 2**30  # bytes, on top of what the process needs for itself
MOST_OUTPUT = 1_000_000  # characters
LARGEST_FILE = 2**25
# Added to each reference module, for helpers that the student wrote in their own copy of it.
FALLBACK = """
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(__import__("solar.own_{0}", fromlist=[name]), name)
"""


class Hush(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_OUTPUT:
            raise RuntimeError(f"the code printed over {MOST_OUTPUT:,} characters")
        return super().write(text)


def main() -> None:
    folder = Path.cwd()
    trials = json.loads((folder / "job.json").read_text(encoding="utf-8"))

    def answer(number: int, value: object) -> None:
        (folder / "draft").write_text(json.dumps(value), encoding="utf-8")
        (folder / "draft").replace(folder / f"{number}.json")

    with ExitStack() as stack:
        if any(trial["name"] in POSES for trial in trials):
            from solar.gpu.offscreen import offscreen_context

            try:
                stack.enter_context(offscreen_context())
            except Failure as error:
                return answer(0, f"shaders are graded by drawing, but {error}")
        set_limits()
        answer(0, None)
        for number, trial in enumerate(trials, 1):
            run = shader_answers if trial["name"] in POSES else python_answers
            with redirect_stdout(hush := Hush()), redirect_stderr(hush):
                result = outcome(partial(run, **trial), trial["file"])
            answer(number, result)
    return None


def set_limits() -> None:
    if sys.platform == "linux":  # macOS does not enforce these, and Windows does not have them
        import resource

        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        limits = {resource.RLIMIT_AS: in_use + MEMORY, resource.RLIMIT_FSIZE: LARGEST_FILE}
        for limit, most in (limits | {resource.RLIMIT_CORE: 0}).items():
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (most if hard < 0 else min(most, hard), hard))


def outcome(work: Callable[[], Any], file: str) -> dict[str, Any]:
    try:
        return {"value": work()}
    except BaseException as error:  # sys.exit and all
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" ({file}, line {at.lineno})" for at in frames if Path(at.filename).name == Path(file).name]
        text = f"{type(error).__name__}: {str(error)[:600]}{''.join(lines[-1:])}".removeprefix("BadInput: ")
        return {"error": text, "refusal": isinstance(error, ValueError)}


def python_answers(name: str, file: str, texts: dict[str, str], others: list[str]) -> list[dict[str, Any]]:
    """The reference core, with this one file of the student's in it, and their helpers."""
    reference = importlib.import_module(f"solar.{Path(file).stem}")
    files = {name: text for name, text in texts.items() if name.endswith(".py") and name not in core_files()}
    for other in (Path(each) for each in core_files() if each.endswith(".py") and "__" not in each):
        files[f"solar/own_{other.name}"] = texts.get(other.as_posix(), "")
        files[other.as_posix()] = source_of(other.as_posix()) + FALLBACK.format(other.stem)
    with edited_core(files | {file: texts[file]}):
        module = importlib.import_module(reference.__name__)
        vars(module).update({other: getattr(reference, other) for other in others})
        return [outcome(partial(call, module, name, arguments), file) for arguments in CASES[name]]


def shader_answers(name: str, file: str, texts: dict[str, str], others: list[str]) -> list[dict[str, Any]]:
    from solar.files.scenes import changed, load_scene
    from solar.gpu.offscreen import Framebuffer, read_pixels
    from solar.project.run import Run

    text, reference = texts[file], source_of(file)
    for other in others:
        if own := find_functions(text).get(other):
            # On as many lines as before, so that an error's line is the one in the student's file.
            right = find_functions(reference)[other]
            code = " ".join(without_comments(reference)[right.start : right.end].split())
            text = replace_function(text, other, code + "\n" * text.count("\n", own.start, own.end))

    ball = changed(load_scene("ball"), COLOURED)
    mapped = changed(ball, MAPPED)
    run, pictures = Run(replace(ball, bodies=ball.bodies + mapped.bodies), {file: text}), []
    Framebuffer((SIDE, SIDE)).bind()
    for settings in POSES[name].values():
        scene = changed(ball, settings)
        run.draw(scene, scene.camera, 0, (0, 0, SIDE, SIDE))
        pictures.append({"value": base64.b64encode(read_pixels(0, 0, SIDE, SIDE).tobytes()).decode()})
    run.delete()
    return pictures
