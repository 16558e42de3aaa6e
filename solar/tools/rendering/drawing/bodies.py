"""The bodies of a pane, drawn by the core's draw_frame.

The switches and effects reach it as data: a body is given a patched program, another form of its mesh,
and a `before_draw` that sets the patches' uniforms.
"""

from dataclasses import replace
from functools import partial

from OpenGL import GL as gl

from solar.bodies import Name
from solar.buffers import VertexArray
from solar.files.shapes import with_body
from solar.graph import Placement
from solar.renderer import draw_frame
from solar.shaders import Program
from solar.tools.check.watching.state import temporarily

from ..effects import atmosphere, rings
from ..effects.context import DrawContext
from ..gpu.cache import OnDemand
from ..gpu.patches import Patch
from ..planning.meshes import MeshKey, mesh_key, with_parts
from ..planning.sandbox import mirrored_body
from . import draft
from .shading import frustum_patches, lighting_patches


def draw_bodies(context: DrawContext) -> None:
    gpu = context.gpu
    pane = context.pane
    view = pane.scene.view
    lighting = lighting_patches(pane.scene)
    clipping = frustum_patches(pane)
    last_patches = [*context.last_patches, *clipping]
    context = replace(context, frame=with_parts(context.frame, view), last_patches=last_patches)
    mirrored = mirrored_body(pane.scene)

    def before_draw(name: str, patches: list[Patch], program: Program) -> None:
        for patch in patches:
            patch.set_uniforms(program)
        if not view.culling:
            gl.glDisable(gl.GL_CULL_FACE)
        if mirrored:
            gl.glFrontFace(gl.GL_CW if name == mirrored else gl.GL_CCW)

    def with_switches(placement: Placement) -> Placement:
        body = placement.body
        own = effect_patches(context, placement)
        if body.program or not (own or pane.draft or mirrored or not view.culling):
            return placement
        patches = [*lighting, *own, *context.last_patches]
        mesh = body.mesh
        if pane.draft:
            mesh, short_cuts = draft.simplified(context, placement)
            patches += short_cuts
        prepare = partial(before_draw, body.name, patches)
        return with_body(placement, mesh=mesh, program=gpu.phong(patches), before_draw=prepare)

    def vertex_array(name: Name) -> VertexArray:
        return gpu.vertex_array(name if isinstance(name, MeshKey) else mesh_key(view, name))

    placements = draft.back_to_front(context) if pane.draft and view.depth_test else context.frame.placements
    frame = replace(context.frame, placements=list(map(with_switches, placements)))
    program = gpu.assets.program if pane.draft else context.use_phong(lighting)  # in a draft, none needs it
    assets = replace(gpu.assets, program=program, meshes=OnDemand(vertex_array), textures=gpu.maps)
    settings = {gl.GL_CLIP_DISTANCE0 + plane: 1 for plane in range(6) if clipping}
    settings[gl.GL_DEPTH_FUNC] = gl.GL_LESS if view.depth_test else gl.GL_ALWAYS
    try:
        with temporarily(settings):
            draw_frame(frame, pane.viewport, assets)
    finally:
        gl.glFrontFace(gl.GL_CCW)
        gl.glDisable(gl.GL_BLEND)  # which a draft's outlines switch on


def effect_patches(context: DrawContext, placement: Placement) -> list[Patch]:
    view = context.pane.scene.view
    patches = context.casters.patches(placement) if context.casters else []
    if view.rings and view.shadows:
        patches += rings.shadow_patches(context, placement)
    if view.atmosphere:
        patches += atmosphere.patches(context, placement.body)
    return patches
