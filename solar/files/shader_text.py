"""Reading the shaders, and finding a function in one by its name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from solar import GLSL
from solar.files.documents import read_text


@dataclass(frozen=True)
class Phong:
    """The text of the two shaders, as it was when they were read."""

    folder: Path
    vertex: str
    fragment: str


@dataclass(frozen=True)
class Function:
    """Where a function's definition is in a shader's text."""

    start: int
    name: int
    body: int  # the opening brace
    end: int


def read_phong(folder: Path = GLSL) -> Phong:
    return Phong(folder, read_text(folder / "phong.vert"), read_text(folder / "phong.frag"))


@cache
def read_shader(name: str) -> str:
    """One of the extras' shaders, by its path under glsl/."""
    return read_text(GLSL / name)


def without_comments(text: str) -> str:
    """The same text with its comments blanked, so that every position still holds."""
    return re.sub(r"//[^\n]*|/\*.*?\*/", lambda found: re.sub(r"[^\n]", " ", found[0]), text, flags=re.DOTALL)


@lru_cache(maxsize=16)
def find_functions(text: str) -> Mapping[str, Function]:
    code = without_comments(text)
    functions = {}
    header = re.compile(r"\b\w+\s+(\w+)\s*\([^(){};]*\)\s*\{")
    end = 0
    while found := header.search(code, end):
        depth = 0
        end = len(code)
        for brace in re.compile(r"[{}]").finditer(code, found.end() - 1):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                end = brace.end()
                break
        functions[found[1]] = Function(found.start(), found.start(1), found.end() - 1, end)
    return functions


def replace_function(text: str, name: str, definition: str) -> str:
    """The shader with nothing left of its old function `name`."""
    old = find_functions(text)[name]
    return text[: old.start] + definition + text[old.end :]
