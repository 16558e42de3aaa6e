"""A draft is a moving picture on a software renderer, where multisampling would cost most of the speed.

It has one sample to a pixel. The outlines of spheres and rings are smoothed by blending instead,
and work that cannot be seen while things move is skipped.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np
from OpenGL import GL as gl

from solar.bodies import Body, Light, Material, Name
from solar.camera import Camera
from solar.files.errors import BadInput
from solar.files.shader_text import Phong
from solar.frame import plan_frame
from solar.graph import Placement
from solar.renderer import draw_body, use_program
from solar.shaders import Program, location
from solar.tools.check.experiments.uniforms import uniforms_of
from solar.tools.check.watching.state import temporarily
from solar.transforms import Matrix

from ..effects.context import DrawContext
from ..gpu.cache import Gpu
from ..gpu.patches import Patch
from ..planning.meshes import MeshKey, flatness, mesh_key, radius_in_pixels
from ..planning.pane import BACKGROUNDS

# Such a renderer runs both sides of every `if`. Told what is constant for a body, its compiler drops one.
EMISSIVE = Patch(substitute=(r"\bmaterial\s*\.\s*emissive\b", "true"))
MATT = Patch(substitute=(r"\bmaterial\s*\.\s*specular\b", "vec3(0.0)"))
ONE_MAP = Patch(substitute=(r"\bspecular_map\b(?!\s*;)", "surface_map"))
OUTLINE = Patch("views/smooth_sphere.vert"), Patch("views/smooth_sphere.frag")
DETAILS = (8, 12, 16, 20, 24, 32, 40, 48)


def simplified(context: DrawContext, placement: Placement) -> tuple[MeshKey, list[Patch]]:
    """The mesh to draw a body with, and the patches that go round all its others."""
    view, body = context.pane.scene.view, placement.body
    key = mesh_key(view, body.mesh)
    gpu = context.gpu
    patches = constant_patches(
        gpu, gpu.shaders, body.material, body.emissive, body.texture, body.specular_map
    )
    if body.mesh != "sphere" or view.wireframe:
        return key, patches

    clip_from_model = placement.clip_from_model(context.frame.clip_from_view)
    least, greatest = radius_in_pixels(clip_from_model, *context.pane.viewport[2:])
    shows_triangles = view.shading in ("flat", "gouraud") or view.edges
    if not shows_triangles:
        enough = (detail for detail in DETAILS if greatest * flatness(detail) < 1)  # within a pixel
        key = MeshKey("sphere", min(next(enough, view.detail), view.detail))

    looks_round = least > 0.5 and least * flatness(key.detail) < 1.5
    if looks_round and compiles(gpu, gpu.shaders, *OUTLINE):
        patches = patches + outline_patches(clip_from_model, growth=0.5 / least + 2 * flatness(key.detail))
    return key, patches


@lru_cache(maxsize=16_384)
def constant_patches(
    gpu: Gpu, shaders: Phong, material: Material, emissive: bool, texture: Name, specular_map: Name
) -> list[Patch]:
    """The core may have been edited. So it draws such a body with no triangles, and we see what it set."""
    body = Body("", material=material, emissive=emissive, texture=texture, specular_map=specular_map)
    program = gpu.phong((), shaders)
    frame = plan_frame([body], Light((0, 0, 0)), Camera((0, 0, 3)), time=0, aspect=1)
    use_program(program, frame)
    no_triangles = replace(gpu.square(), index_count=0)
    draw_body(program, frame.placements[0], frame.clip_from_view, no_triangles, gpu.maps)

    uniforms = {uniform.name: uniform for uniform in uniforms_of(program.handle)}
    patches = []
    with suppress(KeyError):
        if uniforms["material.emissive"].value().all():
            patches = [EMISSIVE]
        elif not uniforms["material.specular"].value().any():
            patches = [MATT]
        elif uniforms["specular_map"].texture() == uniforms["surface_map"].texture():
            patches = [ONE_MAP]
    return patches if compiles(gpu, shaders, *patches) else []


@lru_cache(maxsize=16)
def compiles(gpu: Gpu, shaders: Phong, *patches: Patch) -> bool:
    try:
        gpu.phong(patches, shaders)
    except BadInput:
        return False
    return True


def outline_patches(clip_from_model: Matrix, growth: float) -> list[Patch]:
    def set_uniforms(program: Program) -> None:
        eye = np.linalg.solve(clip_from_model, (0, 0, 1, 0)).tolist()  # the point with no x, y or w
        length = math.hypot(*eye[:3])
        gl.glUniform4f(location(program, "outline_eye"), *(number / length for number in eye))
        gl.glUniform1f(location(program, "outline_growth"), growth)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ZERO)

    return [OUTLINE[0], replace(OUTLINE[1], set_uniforms=set_uniforms)]


def back_to_front(context: DrawContext) -> list[Placement]:
    """An outline blends with what is already there, so spheres come last, and the farthest first."""
    depth_row = context.frame.clip_from_view[2]

    def order(placement: Placement) -> tuple[bool, float]:
        return placement.body.mesh == "sphere", -depth_row @ placement.view_from_model[:, 3]

    return sorted(context.frame.placements, key=order)


def draw_behind_outlines(context: DrawContext, draw: Callable[[DrawContext], None]) -> None:
    """A partly covered pixel of an outline has its sphere's depth, so it hides what is drawn behind it later.

    Its alpha says how much is covered. This second pass gives the rest of the pixel the light that it lacks,
    or on white takes away the light that it should not have.
    """
    view = context.pane.scene.view
    if not (context.pane.draft and view.depth_test):
        return
    gl.glBlendFuncSeparate(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_ONE, gl.GL_ZERO, gl.GL_ONE)
    gl.glBlendEquation(gl.GL_FUNC_ADD if view.theme == "dark" else gl.GL_FUNC_REVERSE_SUBTRACT)
    with temporarily({gl.GL_DEPTH_FUNC: gl.GL_GREATER}):
        draw(context)
    gl.glBlendEquation(gl.GL_FUNC_ADD)


def for_rings(context: DrawContext, behind: bool) -> DrawContext:
    def set_uniforms(program: Program) -> None:
        gl.glUniform1i(location(program, "rings_behind"), behind)
        gl.glUniform3f(location(program, "rings_background"), *BACKGROUNDS[context.pane.scene.view.theme])

    smoothing = [Patch("views/smooth_rings.frag", set_uniforms)] if context.pane.draft else []
    return replace(context, last_patches=[*context.last_patches, *smoothing])
