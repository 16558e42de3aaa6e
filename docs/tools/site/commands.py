"""The programs that the build runs: npm, node and pip."""

import shutil
import subprocess
from pathlib import Path


class Unavailable(Exception):
    """A package could not be had, so the site cannot run programs."""


def command(*words: str | Path, folder: Path) -> None:
    program = shutil.which(str(words[0]))
    if program is None:
        raise Unavailable(f"{words[0]} is not installed")
    result = subprocess.run([program, *words[1:]], cwd=folder, capture_output=True, text=True)
    if result.returncode:
        said = " ".join(result.stderr.split())[-400:]
        raise Unavailable(f"`{Path(words[0]).name} {words[1]}` failed: {said}")
