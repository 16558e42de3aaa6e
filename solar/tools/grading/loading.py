"""In the child: one file of a student's, loaded among the reference's other modules."""

import importlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType

from solar.tools.grading.calling import Trial
from solar.tools.grading.confinement import NoOtherLibraries
from solar.tools.mistakes.sources import core_files, edited_core, follow_imports, path_of, source_of

DRAWINGS = "solar/data/homework/project/drawings.py"
# Added to each reference module, for helpers that the student wrote in their own copy of it.
FALLBACK = """
def __getattr__(name):
    if name == "__all__":
        try:
            own = vars(__import__("solar.own_{0}", fromlist=["_"]))
        except Exception:
            own = ()
        return [name for name in (*globals(), *own) if name[0] != "_"]
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(__import__("solar.own_{0}", fromlist=[name]), name)
"""


class NotTheStudents(BaseException):
    """Its argument is the answer to give: a `fault` of this machine, or something `unclear`."""


@contextmanager
def students_module(trial: Trial) -> Iterator[tuple[ModuleType, Path]]:
    name = trial.file.removesuffix(".py").replace("/", ".")
    with ExitStack() as stack:
        try:
            others = {other: getattr(importlib.import_module(name), other) for other in trial.others}
            top = stack.enter_context(edited_core(files_for(trial)))
        except Exception as error:  # none of the student's code has run
            raise NotTheStudents({"fault": f"{error}. Is the disk for temporary files full?"}) from None
        stack.enter_context(NoOtherLibraries(None if trial.is_lecturers else top))
        module = importlib.import_module(name)
        vars(module).update(others)
        yield module, top


def files_for(trial: Trial) -> dict[str, str]:
    """The reference core, with this one file of the student's in it, and their helpers."""
    core = core_files()
    files = {file: text for file, text in trial.texts.items() if file.endswith(".py") and file not in core}
    needy = [trial.file] * (trial.file.count("/") > 1) + [DRAWINGS] * (trial.kind != "python")
    needed = follow_imports(map(path_of, needy), but_not="solar/files")  # from outside the core
    files |= {file: source_of(file) for file in needed if file not in core}
    if trial.kind != "python":
        files["solar/drawings.py"] = source_of(DRAWINGS)
    for other in (Path(each) for each in core if each.endswith(".py") and "__" not in each):
        files[f"solar/own_{other.name}"] = trial.texts.get(other.as_posix(), "")
        files[other.as_posix()] = source_of(other.as_posix()) + FALLBACK.format(other.stem)
    return files | {trial.file: trial.texts[trial.file]}
