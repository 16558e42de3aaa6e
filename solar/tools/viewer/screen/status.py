"""The lines at the top of the picture: what has been switched, and how many triangles there are."""

from functools import lru_cache
from typing import Any

from solar.bodies import Name
from solar.files.scenes import Scene
from solar.files.shapes import make_mesh

from ..text.panel import Panel, one_line
from .screen import Screen


def status(screen: Screen) -> list[Panel]:
    """The time stands apart, so that the rest is not rendered again as it runs."""
    view = screen.scene.view
    if view.keys or view.switches is False:
        return []
    clock = ""
    items = []
    if view.switches:
        clock = "" if screen.is_flat else f"t = {screen.time:.1f} s"
        items = [spell(name, getattr(view, name)) for name, role in view.in_use().items() if role.listed]
    elif screen.as_written:
        changed = [name for name, role in view.in_use(screen.as_written).items() if role.listed]
        items = [in_words(name, getattr(view, name)) for name in changed if name != "select"]
    items += screen.status
    if screen.counts_triangles and not screen.is_flat:
        items.insert(0, triangle_count(screen.scene))
    line = "  ·  ".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items if item)
    return [one_line(clock, "dim"), one_line(line)]


def triangle_count(scene: Scene) -> str:
    count = sum(triangles_in(body.mesh, scene.view.detail) for body in scene.bodies)
    bodies = f" in {len(scene.bodies):,} bodies" if len(scene.bodies) > 1 else ""
    return f"{count:,} triangle{'s' if count > 1 else ''}{bodies}"


@lru_cache(maxsize=1024)
def triangles_in(mesh: Name, detail: int) -> int:
    return len(make_mesh(mesh, detail).indices)


def in_words(name: str, value: Any) -> str:
    name = name.replace("_", " ")
    if isinstance(value, bool):
        return spell(name, value)
    return f"{name}: {brief(value).strip('[]') or 'none'}"


def spell(key: str, value: Any) -> str:
    """As `--set` would name it."""
    if isinstance(value, bool):
        return key if value else f"{key} off"
    return f"{key} = {brief(value)}"


def brief(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(brief, value))}]"
    return f"{value:z.4g}" if isinstance(value, float) else str(value)
