"""What a student's code may not do: print for ever, take all the memory, or have a library do its work."""

import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

MEMORY, CONFINED_MEMORY = 2**30, 350 * 2**20  # bytes, on top of what the process needs for itself
MOST_OUTPUT = 1_000_000  # bytes
LARGEST_FILE = 2**25
LIBRARIES = {"solar", "numpy", "OpenGL", "glfw", "PIL", "msgspec", "tqdm"}  # a handout's


class Hush(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MOST_OUTPUT:
            raise RuntimeError(f"the code printed over {MOST_OUTPUT:,} characters")
        return super().write(data)

    def fileno(self) -> int:
        return os.dup(2)

    def close(self) -> None:
        """Code that wraps sys.stdout.buffer anew closes it when it lets go."""


@contextmanager
def hushed() -> Iterator[None]:
    out, errors = (io.TextIOWrapper(Hush(), "utf-8", "replace", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(errors):
        yield


def set_limits(confined: bool) -> None:
    if sys.platform == "linux":  # macOS does not enforce these, and Windows does not have them
        import resource

        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        limits = {resource.RLIMIT_AS: in_use + (CONFINED_MEMORY if confined else MEMORY)}
        for limit, most in (limits | {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}).items():
            hard = resource.getrlimit(limit)[1]
            most = most if hard < 0 else min(most, hard)
            resource.setrlimit(limit, (most, most))


def become(user: str) -> None:
    if sys.platform != "win32":
        import pwd

        account = pwd.getpwnam(user)
        os.chown(".", account.pw_uid, account.pw_gid)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
        os.environ["HOME"] = str(Path.cwd())


class Foreign(ModuleType):
    """Stands for a library that a handout does not have. To import it is harmless, and to call it is not."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Foreign(f"{self.__name__}.{name}")

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        name = self.__name__
        raise ImportError(f"it uses {name}, which is not in the handout's libraries or in your files")


class NoOtherLibraries:
    """While this is in force, marks do not depend on what else the marker happens to have installed."""

    def __init__(self, top: Path | None) -> None:
        self.top = top

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        for name in [name for name, module in sys.modules.items() if isinstance(module, Foreign)]:
            del sys.modules[name]

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        first = name.partition(".")[0]
        if not self.top or first in LIBRARIES | sys.stdlib_module_names:
            return None
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        importer = next(file for file in files if "importlib" not in file)
        own_folders = [str(self.top), str(self.top / "solar")]
        if not importer.startswith(str(self.top)) or PathFinder.find_spec(first, own_folders):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Foreign(spec.name)

    def exec_module(self, _: ModuleType) -> None:
        pass
