"""What an effect can add to a frame, and what it has to draw with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from solar.frame import Frame
from solar.graph import Placement
from solar.renderer import Viewport, set_light
from solar.shaders import Program
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.patches import Patch
from solar.transforms import Matrix


@dataclass(frozen=True)
class Canvas:
    gpu: Gpu
    frame: Frame
    clip_from_view: Matrix
    viewport: Viewport
    finish: Sequence[Patch] = ()  # goes round all that is lit

    def use_phong(self, patches: Sequence[Patch]) -> Program:
        """Start using the Phong shaders with these patches. The light is set, and so are their uniforms."""
        patches = [*patches, *self.finish]
        program = self.gpu.phong(patches)
        set_light(program, self.frame)
        for patch in patches:
            patch.set_uniforms(self.gpu, program)
        return program


@dataclass(frozen=True)
class Effect:
    patch: Callable[[Placement], Patch | None] | None = None  # changes how a body is shaded
    finish: Patch | None = None  # changes all that is lit, after every other patch
    draw: Callable[[Canvas], None] | None = None  # draws something of its own
