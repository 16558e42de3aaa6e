"""What an effect or a guide has to draw with."""

from collections.abc import Sequence
from dataclasses import dataclass

from solar.frame import Frame
from solar.renderer import use_program
from solar.shaders import Program

from ..gpu.cache import Gpu
from ..gpu.patches import Patch
from ..planning.pane import Pane
from .shadows import Casters


@dataclass(frozen=True)
class DrawContext:
    gpu: Gpu
    pane: Pane
    frame: Frame  # the pane's, or the slice of it that is being drawn
    last_patches: Sequence[Patch] = ()  # these go round all that is lit
    casters: Casters | None = None  # if shadows are on

    def use_phong(self, patches: Sequence[Patch]) -> Program:
        """Start using the Phong shaders with these patches. The light is set, and so are their uniforms."""
        patches = [*patches, *self.last_patches]
        program = self.gpu.phong(patches)
        use_program(program, self.frame)
        for patch in patches:
            patch.set_uniforms(program)
        return program
