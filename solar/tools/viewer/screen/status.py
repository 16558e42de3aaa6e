"""The line at the top: the time, and the switches in force."""

from typing import Any

from ..text.panel import Panel, one_line
from .screen import Screen


def status(screen: Screen) -> list[Panel]:
    """The time stands apart, so that the rest is not rendered again as it runs.

    A step's caption explains its own switches, so in a lesson these are only the ones that have been changed.
    """
    view = screen.scene.view
    wanted = screen.live if view.switches is None else view.switches
    if view.keys or not wanted:
        return []
    in_use = view.in_use(None if view.switches else screen.as_written)
    items = [*(spell(name, getattr(view, name)) for name in in_use if in_use[name].listed), *screen.status]
    line = "  ·  ".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items)
    return [one_line("" if screen.is_flat else f"t = {screen.time:.1f} s", "dim"), one_line(line, "dim")]


def spell(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return key if value else f"{key} off"
    return f"{key} = {brief(value)}"


def brief(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(brief, value))}]"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
