"""Draws one pane: the core's steps, with each switch and effect in its place between them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from OpenGL import GL as gl

from solar.buffers import upload_mesh
from solar.renderer import begin_frame, draw_body
from solar.shaders import Program, set_matrix
from solar.tools.rendering.drawing import guides
from solar.tools.rendering.drawing.draft import coarsest_mesh, known_patches
from solar.tools.rendering.drawing.shading import effects_of, lighting_patches, wireframe_patches
from solar.tools.rendering.effects.effect import Canvas, Effect
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.patches import Patch
from solar.tools.rendering.gpu.state import switched
from solar.tools.rendering.planning.labels import Mark
from solar.tools.rendering.planning.meshes import mesh_kind, mesh_of
from solar.tools.rendering.planning.pane import BACKGROUNDS, Pane
from solar.tools.rendering.planning.sandbox import Warped, mirrored


def draw_pane(gpu: Gpu, pane: Pane, bodies_only: bool = False, cut_to_lens: bool = False) -> list[Mark]:
    """Solid things first, then see-through ones. Returns the marks that want a label."""
    view, camera, frame = pane.scene.view, pane.scene.file.camera, pane.frame
    effects = effects_of(pane)
    finish = [effect.finish for effect in effects.values() if effect.finish]
    finish += [Patch(f"views/show_{view.show}.frag", partial(set_lens, pane))] if view.show != "color" else []
    wires = wireframe_patches(pane) if view.wireframe or view.edges else []

    def draw_effect(name: str, canvas: Canvas, clamped: bool) -> None:
        if not bodies_only and name in effects and (draw := effects[name].draw):
            with switched(gl.GL_DEPTH_CLAMP, clamped):
                draw(canvas)

    begin(pane)
    with filtering(gpu, pane):
        for number, clip_from_view in enumerate(frame.projections):
            canvas = Canvas(gpu, frame, clip_from_view, pane.viewport, finish + wires)
            if number == 0:
                draw_effect("stars", canvas, False)
            else:
                gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            with cutting(pane, cut_to_lens) as cut:
                draw_bodies(pane, replace(canvas, finish=finish + wires + cut) if cut else canvas, effects)

            # Planes that were fitted round the bodies should cut nothing else; planes set by hand should.
            # With the depth clamped, what is too near is drawn, and what is too far fails the depth test.
            nearest = number == len(frame.projections) - 1
            uncut = nearest and camera.near == camera.far == "auto"
            in_front = uncut and camera.projection == "perspective"
            unwired = replace(canvas, finish=finish) if wires else canvas  # for rocks, which share vertices
            draw_effect("belt", unwired, in_front)
            if view.orbits and not bodies_only:
                with switched(gl.GL_DEPTH_CLAMP, uncut):
                    guides.draw_orbits(pane, canvas)
            draw_effect("glow", canvas, nearest)
            draw_effect("rings", canvas, in_front)
            marks: list[Mark] = []
            if view.normals or view.axes:
                with switched(gl.GL_DEPTH_CLAMP, in_front):
                    marks = guides.draw_arrows(pane, canvas)
            if view.ghost and pane.ghost and not bodies_only:
                with switched(gl.GL_DEPTH_CLAMP, uncut):
                    marks += guides.draw_ghost(pane, pane.ghost, canvas)
    return marks


def begin(pane: Pane) -> None:
    view = pane.scene.view
    begin_frame(pane.viewport)
    if view.theme != "dark":
        clear_to_theme(view.theme)
    if not view.depth_test:
        gl.glDisable(gl.GL_DEPTH_TEST)
    if not view.culling:
        gl.glDisable(gl.GL_CULL_FACE)


def clear_to_theme(theme: str) -> None:
    gl.glClearColor(*BACKGROUNDS[theme], 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def draw_bodies(pane: Pane, canvas: Canvas, effects: dict[str, Effect]) -> None:
    view, gpu, lighting = pane.scene.view, canvas.gpu, lighting_patches(pane.scene)
    patchers = [effect.patch for effect in effects.values() if effect.patch]
    draft, in_use, kind_in_use = pane.draft and not pane.from_outside, None, None
    mirror = mirrored(pane.scene)
    for placement in pane.frame.placements:
        patches = known_patches(placement.body) if draft else []
        if patchers:
            patches[:0] = filter(None, (patcher(placement) for patcher in patchers))
        if patches != in_use:
            in_use, program = patches, canvas.use_phong(lighting + patches)
        else:
            for patch in patches:
                patch.set_uniforms(gpu, program)

        kind = coarsest_mesh(view, canvas, placement) if draft else mesh_kind(view, placement.body)
        if kind != kind_in_use:
            passing = kind[1] or isinstance(kind[0], Warped)  # a slider makes one after another
            kind_in_use, shelf = kind, gpu.arrays if passing else gpu.models
            mesh = shelf.get(kind, lambda: upload_mesh(mesh_of(kind)))  # noqa: B023 (called at once)
        if placement.body.name == mirror:
            gl.glFrontFace(gl.GL_CW)
        draw_body(program, placement, canvas.clip_from_view, mesh, gpu.maps)
        if mirror:
            gl.glFrontFace(gl.GL_CCW)


@contextmanager
def cutting(pane: Pane, on: bool) -> Iterator[list[Patch]]:
    """Clips to the camera's frustum while an observer looks on."""
    with ExitStack() as planes:
        for plane in range(6 if on else 0):
            planes.enter_context(switched(gl.GL_CLIP_DISTANCE0 + plane, True))
        yield [Patch("views/cut.vert", partial(set_lens, pane))] if on else []


def set_lens(pane: Pane, gpu: Gpu, program: Program) -> None:
    set_matrix(program, "lens", pane.lens)
    set_matrix(program, "unsliced", pane.clip_from_view)


@contextmanager
def filtering(gpu: Gpu, pane: Pane) -> Iterator[None]:
    """For every map of a body and its rings. A draft reads one mipmap level, and does not blend two."""
    view = pane.scene.view
    sampler = gpu.sampler("one level" if view.filter == "mipmap" and pane.draft else view.filter)
    units = range(0 if not sampler else 5 if view.rings or view.atmosphere else 2)
    for unit in units:
        gl.glBindSampler(unit, sampler)
    try:
        yield
    finally:
        for unit in units:
            gl.glBindSampler(unit, 0)
