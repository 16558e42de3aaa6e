"""The GL calls of start-up and one frame, recorded from main.py while it runs."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from OpenGL import GL as gl

from solar.files.scenes import Scene
from solar.gpu.offscreen import Framebuffer
from solar.project.run import Run

CLEAR_BITS = gl.GL_COLOR_BUFFER_BIT, gl.GL_DEPTH_BUFFER_BIT, gl.GL_STENCIL_BUFFER_BIT


class Recorder:
    """Stands where a module has `gl`. It passes each call on to OpenGL, and notes it."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, int, str]] = []
        self.uniforms: dict[int, str] = {}

    def listen(self) -> None:
        for name, module in sys.modules.items():
            if name.startswith("solar.") and "gl" in vars(module):
                vars(module)["gl"] = self

    def __getattr__(self, name: str) -> Any:
        real = getattr(gl, name)
        return self.recording(name, real) if callable(real) else real

    def recording(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            result = function(*arguments)
            if name == "glGetUniformLocation":
                self.uniforms[result] = arguments[1]
            answers = result is not None and name.startswith(("glGen", "glCreate", "glGet"))
            text = f"{name}({', '.join(self.spelled(name, arguments))})" + f" -> {spell(result)}" * answers
            self.calls.append((sys._getframe(1).f_code.co_filename, sys._getframe(1).f_lineno, text))
            return result

        return call

    def spelled(self, name: str, arguments: tuple[Any, ...]) -> Iterator[str]:
        """Arithmetic on constants loses their names, so those are put back."""
        for index, argument in enumerate(arguments):
            if name == "glClear":
                yield " | ".join(spell(bit) for bit in CLEAR_BITS if argument & bit)
            elif name == "glActiveTexture":
                yield f"GL_TEXTURE{argument - gl.GL_TEXTURE0}"
            elif name.startswith("glUniform") and index == 0:
                yield f"{argument} <{self.uniforms.get(argument, 'unused')}>"
            else:
                yield spell(argument)


def spell(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"<{'x'.join(map(str, value.shape))} {value.dtype}>"
    if isinstance(value, str):
        return f"<{value.count(chr(10))} lines of GLSL>" if "\n" in value else f'"{value}"'
    return f"{value:.4g}" if isinstance(value, float) else str(getattr(value, "name", value))


def trace(scene: Scene, time: float, size: tuple[int, int]) -> list[str]:
    Framebuffer(size).bind()
    recorder = Recorder()
    run = Run(scene, before=recorder.listen)
    start_up = len(recorder.calls)
    run.draw(scene, scene.camera, time, (0, 0, *size))
    lines = [f"{f'{run.place(file)}:{line}':22} {text}" for file, line, text in recorder.calls]
    heading = "# The first frame. Later ones are the same, less glGetUniformLocation."
    return ["# Start-up", *lines[:start_up], "", heading, *lines[start_up:]]
