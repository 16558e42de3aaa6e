"""The packages that are fetched only when a program imports them."""

import json
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

import host

# The build lists the archive that has each module.
ARCHIVES: dict[str, str] = json.loads(Path(__file__).with_name("packages.json").read_text())


class Installer:
    """Python asks this about a module only when it has not found it anywhere else."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in ARCHIVES:
            return None
        host.install(ARCHIVES[name])
        invalidate_caches()
        return PathFinder.find_spec(name)
