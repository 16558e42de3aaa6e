import difflib
from collections.abc import Iterable


class GLError(Exception):
    """OpenGL refused a call."""


class ShaderError(Exception):
    """A shader does not compile. The page shows it at its line of GLSL."""

    def __init__(self, message: str, source: str, line: int) -> None:
        super().__init__(message)
        self.source = source
        self.line = line


def advice(missing: str, names: Iterable[str]) -> str:
    """For a name that is misspelt, or that only the desktop has."""
    near = difflib.get_close_matches(missing, list(names), n=1, cutoff=0.85)
    if near:
        return f"Did you mean {near[0]}? If not, this program needs the desktop."
    return "If it is spelt correctly, this program needs the desktop."
