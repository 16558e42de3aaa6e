"""The [view] section. Each switch is declared here once: its type, its range, its key and its role.

docs/scenes.md says what each one means.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from msgspec import Meta

from solar.files.schema.values import File, Number, Table, between

LAST_STEP = 8
TREE_WIDTH = 0.36  # of the window's width. A probe's fractions count as if the view were widened for it.
Term = Literal["ambient", "diffuse", "specular"]
TERMS: tuple[Term, ...] = get_args(Term)
Shading = Literal["flat", "gouraud", "phong", "blinn"]
Filter = Literal["nearest", "linear", "mipmap"]
Show = Literal["color", "normals", "depth", "uv", "winding"]
Fraction = Annotated[float, between(-9, 9)]
Pixel = Annotated[
    Annotated[int, between(0, 10**6)] | Fraction, Meta(description="pixels, or a fraction like 0.5")
]
ProbePosition = Annotated[tuple[Pixel, Pixel] | bool, Meta(description="a pixel, [x, y], or true or false")]
Angles = Annotated[tuple[Number, Number], Meta(description="[azimuth, elevation] in degrees")]
OnOrSplit = Annotated[bool | Literal["split"], Meta(description='true, false or "split"')]


@dataclass(frozen=True)
class Role:
    """What a switch does to the picture, and so who follows it."""

    in_core: bool = False  # it works where the plain core draws, as beside a mistake
    in_numpy: bool = True  # the numpy pipeline's picture is still all that was asked for
    paints: bool = False  # it changes pixels in a way that the lighting formula leaves out
    listed: bool = True  # the status line names it, since it does not show itself
    kept: bool = False  # it is the lecturer's own, and outlasts a lesson's step


BASIC = Role(in_core=True)
FORMULA = Role()
EXTRA = Role(in_numpy=False, paints=True)
GUIDE = Role(in_numpy=False, paints=True, listed=False)
TOOL = Role(in_numpy=False, listed=False)
TOOL_OPTION = Role(listed=False)
HELP = Role(in_core=True, in_numpy=False, listed=False)
PREFERENCE = Role(in_core=True, listed=False, kept=True)


@dataclass(frozen=True)
class Switch:
    role: Role
    group: str = ""  # in the list of keys
    key: str = ""  # moves it on to its next value
    does: str = ""


Entry = Annotated[float, between(-1e6, 1e6)]
Three = Annotated[tuple[Entry, Entry, Entry], Meta(description="three numbers, [x, y, z]")]
Rows = Annotated[tuple[tuple[Entry, ...], ...], Meta(description="4 rows of 4 numbers, or 3 of 3")]
Corner = tuple[Annotated[float, between(0, 16)], Annotated[float, between(0, 10)]]
Corners = Annotated[tuple[Corner, Corner, Corner, Corner], Meta(description="four of [x, y], up to [16, 10]")]
Column = Annotated[int, between(0, 15)]
Line = Annotated[int, between(0, 9)]
Cell = Annotated[tuple[Column, Line], Meta(description="[x, y], up to [15, 9]")]
Stage = Literal["all", "vertex", "raster", "texture", "vectors", "terms"]
Magnifier = Literal["off", "coverage", "weights", "shared", "samples", "floor"]

# The numbers that have a slider: each one's stage, and the key that picks it for [ and ].
DIALS = {"detail": ("Meshes", "4"), "stretch": ("Transforms", "6")}
DIALS |= {"fov": ("Camera", "7"), "roll": ("Camera", "7"), "near": ("Camera", "8"), "far": ("Camera", "9")}
DIALS |= dict.fromkeys(("shininess", *TERMS, "lamp", "lamp_height"), ("Light", "5"))


class Factor(Table, frozen=True):
    """One matrix of the sandbox. It has just one of the first four."""

    translate: Three | None = None
    rotate: Entry | None = None
    scale: Three | None = None
    matrix: Rows | None = None
    axis: Three = (0, 0, 1)
    on: bool = True


Factors = Annotated[tuple[Factor, ...], Meta(max_length=8, description="a [list] of up to 8 { factors }")]


class View(Table, frozen=True):
    detail: Annotated[int, between(3, 1024, "a whole number"), Switch(BASIC)] = 64
    shaders: Annotated[File | None, Switch(TOOL)] = None

    select: Annotated[str, Switch(BASIC, "Camera", "Tab", "select the next body")] = ""
    follow: Annotated[bool, Switch(BASIC, "Camera", "f", "fly to it and follow")] = False
    orbits: Annotated[bool, Switch(GUIDE, "Camera", "o", "orbit lines")] = False
    roll: Annotated[float, between(-360, 360, "an angle in degrees"), Switch(BASIC)] = 0
    wide: Annotated[bool, Switch(Role(in_core=True, listed=False))] = False
    paused: Annotated[bool, Switch(BASIC, "Time", "Space", "pause")] = False
    speed: Annotated[float, between(-1024, 1024), Switch(BASIC, "Time", "< >", "slower, faster")] = 1

    wireframe: Annotated[bool, Switch(EXTRA, "Meshes", "m", "wireframe")] = False
    edges: Annotated[bool, Switch(EXTRA, "Meshes", "J", "edges over the surface")] = False
    normals: Annotated[bool, Switch(EXTRA, "Meshes", "n", "normals as arrows")] = False
    culling: Annotated[bool, Switch(FORMULA, "Raster", "c", "culling")] = True
    depth_test: Annotated[bool, Switch(FORMULA, "Raster", "x", "depth test")] = True
    show: Annotated[Show, Switch(EXTRA, "Raster", "v", "normals, depth, uv, winding")] = "color"
    magnifier: Annotated[Magnifier, Switch(TOOL, "Raster", "V", "one triangle, magnified")] = "off"
    corners: Annotated[Corners, Switch(TOOL_OPTION)] = ((1.25, 2), (12.5, 0.5), (4.5, 8.5), (14.75, 8.75))
    pixel: Annotated[Cell, Switch(TOOL_OPTION)] = (6, 3)

    tree: Annotated[bool, Switch(TOOL, "Transforms", "t", "tree, axes and matrices")] = False
    axes: Annotated[bool, Switch(GUIDE)] = False
    stepper: Annotated[bool, Switch(TOOL, "Transforms", "j k", "stepper back, stepper on")] = False
    step: Annotated[float, between(0, LAST_STEP), Switch(TOOL_OPTION)] = 0
    frustum: Annotated[bool, Switch(TOOL, "Transforms", "u", "frustum from outside")] = False
    sandbox: Annotated[bool, Switch(TOOL, "Transforms", "X", "matrix sandbox")] = False
    ghost: Annotated[bool, Switch(GUIDE, "Transforms", "H", "its grid and ghost")] = False
    factors: Annotated[Factors, Switch(TOOL_OPTION)] = ()
    mirror_fix: Annotated[bool, Switch(FORMULA, "Transforms", "|", "undo a mirror's winding")] = True
    observer: Annotated[Angles, Switch(TOOL_OPTION)] = (72, 12)

    shading: Annotated[Shading, Switch(FORMULA, "Light", "g", "flat, Gouraud, Phong, Blinn")] = "phong"
    terms: Annotated[tuple[Term, ...], Switch(FORMULA, "Light", "1 2 3", ", ".join(TERMS))] = TERMS
    textures: Annotated[bool, Switch(FORMULA, "Light", "T", "textures")] = True
    filter: Annotated[Filter, Switch(FORMULA, "Light", "F", "nearest, linear, mipmap")] = "mipmap"
    probe: Annotated[ProbePosition, Switch(TOOL, "Light", "i", "probe (or right-click)")] = False
    vectors: Annotated[bool, Switch(TOOL, "Light", "O", "probe: vectors only")] = False
    probe_stage: Annotated[Stage, Switch(TOOL, "Light", "/", "probe: a stage at a time")] = "all"
    mistake: Annotated[str, Switch(TOOL)] = ""

    shadows: Annotated[bool, Switch(EXTRA, "Effects", "U", "shadows")] = False
    rings: Annotated[bool, Switch(EXTRA, "Effects", "R", "rings")] = False
    atmosphere: Annotated[bool, Switch(EXTRA, "Effects", "C", "clouds, city lights, air")] = False
    srgb: Annotated[OnOrSplit, Switch(EXTRA, "Effects", "L", "linear light on or split")] = False
    glow: Annotated[bool, Switch(EXTRA, "Effects", "G", "glow")] = False
    stars: Annotated[bool, Switch(EXTRA, "Effects", "N", "night sky")] = False
    belt: Annotated[bool, Switch(EXTRA, "Effects", "B", "belt")] = False
    instanced: Annotated[bool, Switch(FORMULA, "Effects", "I", "instancing")] = True
    timing: Annotated[bool, Switch(PREFERENCE, "Effects", "P", "frame time")] = False

    labels: Annotated[bool, Switch(TOOL, "Lecture", "l", "labels")] = False
    switches: Annotated[bool | None, Switch(PREFERENCE, "Lecture", "@", "clock and settings")] = None
    overlay: Annotated[bool, Switch(PREFERENCE, "Lecture", "h", "all text")] = True
    theme: Annotated[Literal["dark", "light"], Switch(PREFERENCE, "Lecture", "y", "light theme")] = "dark"
    fullscreen: Annotated[bool, Switch(PREFERENCE, "Lecture", "F11", "full screen")] = False
    keys: Annotated[bool, Switch(HELP, "Lecture", "?", "this list")] = False

    @property
    def is_single(self) -> bool:
        """Whether the picture is just what the scene's camera sees, which is all that the probe explains."""
        other = self.mistake or self.stepper or self.frustum or self.srgb == "split"
        return not other and self.magnifier == "off"

    def in_use(self, usual: "View | None" = None) -> dict[str, Role]:
        """The switches that are not as in `usual`, or else not at their defaults."""
        usual = usual or DEFAULTS
        return {
            name: row.role for name, row in SWITCHES.items() if getattr(self, name) != getattr(usual, name)
        }


SWITCHES: dict[str, Switch] = {name: kind.__metadata__[-1] for name, kind in View.__annotations__.items()}
DEFAULTS = View()
