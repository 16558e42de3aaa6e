"""What a student's code may not do.

It may not run for ever, fill the memory or the disk, or open a window. It may not leave the work to a
library, so marks do not depend on what else the marker has installed.
"""

import builtins
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from threading import Thread
from types import ModuleType
from typing import Any, NoReturn

MEMORY = 2**30  # bytes, on top of what the process needs for itself
MEMORY_AS_ANOTHER_USER = 350 * 2**20  # which fits Gradescope's container
LARGEST_FILE = 2**25
MOST_FILES = 8  # that one task may write
written: list[set[object]] = []  # while a student's code runs, this holds the set of their names

# A handout has these libraries. An exercise may also use those that the page has.
LIBRARIES = {"solar", "numpy", "OpenGL", "glfw", "PIL", "msgspec", "tqdm", *sys.stdlib_module_names}
IN_THE_PAGE = {"glm", "pyglm", "pyrr", "trimesh", "pywavefront"}
REAL_IMPORT = builtins.__import__


def end_with_the_grader() -> None:
    """Standard input is a pipe that the grader holds open. The student's code gets an empty one."""
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    folder = Path.cwd()

    def wait() -> None:
        os.read(pipe, 1)
        shutil.rmtree(folder, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    Thread(target=wait, daemon=True).start()


def set_limits(user: str) -> None:
    """For the rest of this process."""
    sys.addaudithook(count_files)
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        os.environ.pop(name, None)

    if sys.platform == "linux":  # macOS does not enforce these, and Windows does not have them
        import resource

        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        memory = in_use + (MEMORY_AS_ANOTHER_USER if user else MEMORY)
        limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        for limit, most in limits.items():
            with suppress(ValueError):  # it is lower already
                resource.setrlimit(limit, (most, most))
    if user and sys.platform != "win32":
        import pwd

        account = pwd.getpwnam(user)
        os.chown(".", account.pw_uid, account.pw_gid)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
        os.environ["HOME"] = str(Path.cwd())


def refuse_windows() -> None:
    with suppress(ImportError):
        import glfw

        vars(glfw).update(init=refuse_window, create_window=refuse_window)


def refuse_window(*_: object) -> NoReturn:
    raise RuntimeError('it opens a window. Put that code under `if __name__ == "__main__":`')


def count_files(event: str, arguments: tuple[Any, ...]) -> None:
    is_writing = event == "os.mkdir" or (event == "open" and arguments[2] & os.O_CREAT)
    if written and is_writing:
        written[0].add(arguments[0])
        if len(written[0]) > MOST_FILES:
            raise RuntimeError(f"the code wrote over {MOST_FILES} files")


def start_counting_files() -> None:
    """Until the next trial starts."""
    written.append(set())


@contextmanager
def one_trial(seconds: float) -> Iterator[None]:
    """What is printed goes nowhere. After so much of the processor's time, the system ends the process."""
    written.clear()
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        yield


class Foreign(ModuleType):
    """Stands for a library that a handout does not have. To import it is harmless, and to call it is not."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Foreign(f"{self.__name__}.{name}")

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        raise ImportError(
            f"it uses {self.__name__}, which is not in the handout's libraries or in your files"
        )


def refuse_other_libraries(top: Path) -> None:
    """From now on, any other library that a file under `top` imports is a Foreign one."""

    def guarded_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        first = name.partition(".")[0]
        importer = sys._getframe(1).f_code.co_filename
        if not level and first not in LIBRARIES and importer.startswith(str(top)):
            own_folders = [str(top), str(top / "solar"), str(Path(importer).parent)]
            if not PathFinder.find_spec(first, own_folders):
                return Foreign(first)
        return REAL_IMPORT(name, globals, locals, fromlist, level)

    builtins.__import__ = guarded_import
