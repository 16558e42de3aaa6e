"""The project's files, as archives."""

import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TOP_LEVEL = "README.md", "LICENSE", "setup.cfg", "pyproject.toml", "solar", "glsl", "docs", "tests"
NOT_SOURCE = {"__pycache__", "node_modules"}


def matching(*patterns: str) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def source_files() -> list[str]:
    """A lecturer's private files may lie beside the project's folders, or untracked inside them."""
    if (ROOT / ".git").exists():
        command = ["git", "ls-files", "-z", *TOP_LEVEL]
        names = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0")
    else:
        paths = [path for name in TOP_LEVEL for path in (ROOT / name, *(ROOT / name).rglob("*"))]
        names = [path.relative_to(ROOT).as_posix() for path in paths]
    return [name for name in names if (ROOT / name).is_file() and NOT_SOURCE.isdisjoint(name.split("/"))]


def write_zip(path: Path, entries: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in entries:
            archive.writestr(name, contents)


def write_source(path: Path) -> None:
    write_zip(path, ((f"solar/{name}", (ROOT / name).read_bytes()) for name in source_files()))
