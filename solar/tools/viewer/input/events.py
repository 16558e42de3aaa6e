"""What the user did in one frame."""

from dataclasses import dataclass, field

from solar.camera import Motion

Size = tuple[int, int]


@dataclass(frozen=True)
class Click:
    x: float  # in pixels from the bottom left
    y: float
    secondary: bool = False


@dataclass
class Events:
    seconds: float
    size: Size
    motion: Motion = field(default_factory=Motion)
    keys: list[str] = field(default_factory=list)  # by their names in the table of keys
    clicks: list[Click] = field(default_factory=list)
    dragging_from: Click | None = None
    cursor: Click | None = None  # during a drag
