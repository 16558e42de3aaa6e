"""Which files make up the core, and the one way to run it with some of them changed."""

import ast
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from solar import GLSL, MAPS, MODELS, PACKAGE
from solar.files import STEPS
from solar.files.documents import read_text

Texts = Mapping[str, str]  # by the file's place in a checkout, such as solar/graph.py
AS_IT_IS: Texts = {}


def path_of(file: str) -> Path:
    """`file` is a place in a checkout, or in a handout: that has a step at its top, without its number."""
    if "/" not in file:
        return next(STEPS.glob(f"[0-9][0-9]_{file}"), STEPS / file)
    if file.startswith("docs/steps/"):
        return STEPS / file.removeprefix("docs/steps/")
    folder, _, name = file.partition("/")
    return (GLSL if folder == "glsl" else PACKAGE) / name


def source_of(file: str) -> str:
    return read_text(path_of(file))


def follow_imports(paths: Iterable[Path], but_not: str = "?") -> list[str]:
    """Every module of the package that these files lead to, leaving out what is under `but_not`."""
    found = set()
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        for name in imported_names(ast.parse(path.read_bytes(), path), path):
            parts = name.removeprefix("solar.").split(".")  # with no prefix, it may be beside main.py
            first = 0 if name.startswith("solar") else 1  # 0 leads to solar/__init__.py
            stems = ["/".join(["solar", *parts[:count]]) for count in range(first, len(parts) + 1)]
            for file in (stem + ending for stem in stems for ending in (".py", "/__init__.py")):
                if file not in found and not file.startswith(but_not) and path_of(file).is_file():
                    found.add(file)
                    waiting.append(path_of(file))
    return sorted(found)


def imported_names(code: ast.AST, path: Path) -> Iterator[str]:
    """`from a import b` may mean the module a.b. `path` is the file that the code is in."""
    for node in ast.walk(code):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            is_in_package = node.level and path.is_relative_to(PACKAGE)
            package = path.parents[node.level - 1].relative_to(PACKAGE).parts if is_in_package else ()
            yield from (".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names)


@cache
def core_files() -> list[str]:
    """main.py, the modules that it leads to outside files/, and the shaders beside phong.vert."""
    shaders = [f"glsl/{path.name}" for path in sorted(GLSL.glob("*.*")) if path.name[0] != "."]
    return ["solar/main.py", *follow_imports([PACKAGE / "main.py"], but_not="solar/files"), *shaders]


@contextmanager
def edited_core(texts: Texts) -> Iterator[Path]:
    """In this block `import solar.x` loads a copy of the core, with `texts` in it, from the folder given.

    The modules go on working afterwards. solar.files is shared with the real package.
    """
    with tempfile.TemporaryDirectory(prefix="solar-", ignore_cleanup_errors=True) as name:
        top = Path(name).resolve()
        files = {file: path_of(file).read_bytes() for file in core_files()}
        for file, content in (files | {file: text.encode() for file, text in texts.items()}).items():
            (top / file).parent.mkdir(parents=True, exist_ok=True)
            (top / file).write_bytes(content)

        # A module beside main.py can also be imported by its bare name, as when main.py is run.
        bare_names = {entry.stem for entry in (*top.iterdir(), *top.glob("solar/*"))}
        packages = {"solar"} | (bare_names - sys.modules.keys())
        real = forget(packages)
        sys.modules.update({name: module for name, module in real.items() if name.startswith("solar.files")})
        real_path = sys.path[:]
        sys.path[:0] = [str(top), str(top / "solar")]
        try:
            vars(import_module("solar")).update(PACKAGE=PACKAGE, MAPS=MAPS, MODELS=MODELS)  # not copied
            yield top
        finally:
            sys.path[:] = real_path
            forget(packages)
            sys.modules.update(real)


def forget(packages: set[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in packages}
