"""In the child: one file of a student's, loaded among the reference's other modules."""

from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

from solar.tools.mistakes.sources import core_files, edited_core, follow_imports, path_of, source_of

from .limits import refuse_other_libraries, start_counting_files
from .trial import Trial

PROJECT = "solar/data/homework/project"
FALL_BACK = "from solar.students_helpers import fall_back; fall_back(globals())"


class NotTheStudents(BaseException):
    """Its argument is the answer to give: a `fault` of this machine, or something `unclear`."""


@contextmanager
def students_files(trial: Trial) -> Iterator[Path]:
    is_program = trial.kind == "exercise"
    with ExitStack() as stack:
        try:
            top = stack.enter_context(edited_core(trial.texts if is_program else files_for(trial)))
        except Exception as error:  # none of the student's code has run
            raise NotTheStudents({"fault": f"{error}. Is the disk for temporary files full?"}) from None
        stack.enter_context(chdir(top))  # so what it writes is deleted with that
        if not trial.is_lecturers:
            start_counting_files()
            if not is_program:  # the page lets a program use PyGLM and others
                refuse_other_libraries(top)
        yield top


def files_for(trial: Trial) -> dict[str, str]:
    """The reference core, with this one file of the student's in it, and their helpers."""
    core = core_files()
    files = {file: text for file, text in trial.texts.items() if file.endswith(".py") and file not in core}
    outside_core = [trial.file] if trial.file.startswith("solar/software/") else []
    if trial.kind in ("drawing", "explain"):
        for name in "drawings.py", "draw_one.py":
            outside_core.append(f"{PROJECT}/{name}")
            files[f"solar/{name}"] = source_of(f"{PROJECT}/{name}")
    for file in follow_imports(map(path_of, outside_core)):
        files[file] = source_of(file)
    files["solar/students_helpers.py"] = source_of("solar/tools/grading/running/students_helpers.py")
    for file in core:
        path = Path(file)
        if path.suffix == ".py" and path.stem != "__init__":
            files[f"solar/own_{path.name}"] = trial.texts.get(file, "")
            files[file] = source_of(file) + f"\n{FALL_BACK}\n"
    files[trial.file] = trial.texts[trial.file]
    if trial.reference and trial.kind != "glsl":
        files["solar/other_tasks.py"] = trial.reference
        files[trial.file] += f"\nfrom solar.other_tasks import {', '.join(trial.others)}\n"
    return files
