"""Reading the shaders."""

import ast
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from solar import GLSL
from solar.files.documents import read_text


@dataclass(frozen=True)
class Phong:
    """The text of the two shaders, as it was when they were read."""

    folder: Path
    vertex: str
    fragment: str


def read_phong(folder: Path = GLSL) -> Phong:
    return Phong(folder, read_text(folder / "phong.vert"), read_text(folder / "phong.frag"))


@cache
def read_shader(name: str) -> str:
    """One of the extras' shaders, by its path under glsl/."""
    return read_text(GLSL / name)


def shaders_in(file: str, text: str) -> list[str]:
    """The texts that may be GLSL. A Python file has them in its strings."""
    if not file.endswith(".py"):
        return [text]
    constants = [node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)]
    return [value for value in constants if isinstance(value, str)]
