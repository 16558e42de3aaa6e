"""What a scene's switches ask of the shaders and of the effects."""

from OpenGL import GL as gl

from solar.files.scenes import Scene
from solar.shaders import Program, location
from solar.tools.rendering.drawing.lines import stroke
from solar.tools.rendering.effects import atmosphere, belt, glow, rings, shadows, srgb, stars
from solar.tools.rendering.effects.effect import Effect
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.patches import Patch
from solar.tools.rendering.planning.pane import Pane


def lighting_patches(scene: Scene) -> list[Patch]:
    """What changes the lighting formula, or where it is evaluated."""
    shading = scene.view.shading
    patches = [Patch("views/blinn.frag")] if shading == "blinn" else []
    if scene.file.camera.projection == "orthographic":
        patches.append(Patch("views/parallel_eye.frag"))
    if shading in ("flat", "gouraud"):
        # Flat shading is Gouraud's with no interpolation: a triangle takes the light of its last vertex.
        swap = ("smooth", "flat") if shading == "flat" else None
        patches.append(Patch("views/gouraud.vert", swap=swap, borrows_lighting=True))
        patches.append(Patch("views/gouraud.frag", swap=swap))
    return patches


def wireframe_patches(pane: Pane) -> list[Patch]:
    view = pane.scene.view
    coded = view.wireframe and view.show == "winding"  # the wires' colours are the point

    def set_uniforms(gpu: Gpu, program: Program) -> None:
        gl.glUniform1f(location(program, "wire_width"), stroke(pane.viewport) * (2 if coded else 1.1))
        gl.glUniform1i(location(program, "wire_only"), view.wireframe)
        gl.glUniform1f(location(program, "wire_lift"), 0 if coded else 0.4 if view.theme == "dark" else -0.3)

    return [Patch("views/wireframe.vert"), Patch("views/wireframe.frag", set_uniforms)]


def effects_of(pane: Pane) -> dict[str, Effect]:
    """Those that are on, by their switches, in the order in which their patches go round each other."""
    scene, view, frame = pane.scene, pane.scene.view, pane.frame
    effects, has_sky = {}, view.show == "color" and not pane.from_outside
    if view.shadows:
        effects["shadows"] = shadows.prepare(frame, None)
    if view.rings:
        tables = {body.name: body.rings for body in scene.file.body if body.rings}
        effects["rings"] = rings.prepare(frame, rings.Settings(tables, scene.paths, view.shadows))
    if view.atmosphere:
        paths = scene.paths if view.textures else {}
        airs = {body.name: body.atmosphere for body in scene.file.body if body.atmosphere}
        effects["atmosphere"] = atmosphere.prepare(frame, atmosphere.Settings(airs, paths))
    if view.srgb:
        effects["srgb"] = srgb.prepare(frame, None)
    if view.belt:
        effects["belt"] = belt.prepare(frame, belt.Settings(scene.file.belt, pane.time, view.instanced))
    if view.glow and has_sky:
        effects["glow"] = glow.prepare(frame, None)
    if view.stars and has_sky:
        effects["stars"] = stars.prepare(frame, stars.Sky(scene.camera.fov_y, view.theme == "light"))
    return effects
