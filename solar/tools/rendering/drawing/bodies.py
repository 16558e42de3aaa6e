"""The bodies of a pane, drawn by the core's draw_frame, and the patches that the switches give them.

The switches and effects reach it as data: a body is given a patched program, another form of its mesh,
and a `before_draw` that sets the patches' uniforms.
"""

from dataclasses import replace
from functools import partial

from OpenGL import GL as gl

from solar.bodies import Name
from solar.buffers import VertexArray
from solar.files.scenes import Scene
from solar.files.shapes import with_body
from solar.graph import Placement
from solar.renderer import draw_frame
from solar.shaders import Program, location, set_matrix
from solar.tools.check.watching.state import temporarily

from ..effects import atmosphere, rings
from ..effects.context import DrawContext
from ..gpu.cache import OnDemand
from ..gpu.patches import Patch
from ..planning.meshes import MeshKey, mesh_key, with_parts
from ..planning.pane import Pane
from ..planning.sandbox import mirrored_body
from ..planning.stepper import VIEW
from . import draft
from .lines import line_width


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
    """These differ from body to body. The patches below are the same for all."""
    view = context.pane.scene.view
    patches = context.casters.patches(placement) if context.casters else []
    if view.rings and view.shadows:
        patches += rings.shadow_patches(context, placement)
    if view.atmosphere:
        patches += atmosphere.patches(context, placement.body)
    return patches


def lighting_patches(scene: Scene) -> list[Patch]:
    """What changes the lighting formula, or where it is evaluated."""
    shading = scene.view.shading
    patches = [Patch("views/blinn.frag")] if shading == "blinn" else []
    if scene.is_orthographic:
        patches.append(Patch("views/parallel_eye.frag"))
    is_lit_at_vertices = shading in ("flat", "gouraud")
    if scene.view.shadows or is_lit_at_vertices:
        patches.append(Patch("effects/sunlight.frag"))
    if is_lit_at_vertices:
        # Flat shading is Gouraud's with no interpolation: a triangle takes the light of its last vertex.
        substitute = ("smooth", "flat") if shading == "flat" else None
        patches.append(Patch("views/gouraud.vert", substitute=substitute, needs_lighting=True))
        patches.append(Patch("views/gouraud.frag", substitute=substitute))
    return patches


def colour_patches(pane: Pane) -> list[Patch]:
    """Linear light goes round the effects, so that they work in it too. A false colour replaces it all."""
    view = pane.scene.view

    def set_uniforms(program: Program) -> None:
        set_matrix(program, "unsliced_projection", pane.frame.clip_from_view)

    patches = [Patch("effects/srgb.frag")] if view.srgb else []
    if view.srgb and pane.draft:
        patches.append(Patch("views/quick_srgb.frag"))
    if view.show != "color":
        patches.append(Patch(f"views/show_{view.show}.frag", set_uniforms))
    return patches


def wireframe_patches(pane: Pane) -> list[Patch]:
    view = pane.scene.view
    if not (view.wireframe or view.edges):
        return []
    width = 1.1
    lift = 0.4 if view.theme == "dark" else -0.3
    if view.wireframe and view.show == "winding":  # the wires' own colours are the point
        width, lift = 2, 0

    def set_uniforms(program: Program) -> None:
        gl.glUniform1f(location(program, "wire_width"), width * line_width(pane))
        gl.glUniform1i(location(program, "wire_only"), view.wireframe)
        gl.glUniform1f(location(program, "wire_lift"), lift)

    return [Patch("views/wireframe.vert"), Patch("views/wireframe.frag", set_uniforms)]


def frustum_patches(pane: Pane) -> list[Patch]:
    """Once the stepper has begun to project, what is outside the camera's frustum is clipped away."""

    def set_uniforms(program: Program) -> None:
        set_matrix(program, "camera_projection", pane.camera_projection)

    is_projected = pane.from_outside and pane.scene.view.stepper and pane.scene.view.step > VIEW
    return [Patch("views/cut.vert", set_uniforms)] if is_projected else []
