"""Marks do not depend on what else the marker has installed: a library may not do a student's work."""

import sys
import traceback
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

LIBRARIES = {"solar", "numpy", "OpenGL", "glfw", "PIL", "msgspec", "tqdm"}  # a handout's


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
    """While this is in force, any other library that a file under `top` imports is a Foreign one."""

    def __init__(self, top: Path) -> None:
        self.top = top

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        for name in [name for name, module in sys.modules.items() if isinstance(module, Foreign)]:
            del sys.modules[name]

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        first = name.partition(".")[0]
        if first in LIBRARIES | sys.stdlib_module_names:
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
