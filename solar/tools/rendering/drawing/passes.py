"""Draws one pane: the bodies through the core, and then each effect and guide in its turn."""

from dataclasses import replace

from OpenGL import GL as gl

from solar.tools.check.watching.state import temporarily

from ..effects import belt, glow, rings, stars
from ..effects.context import DrawContext
from ..effects.shadows import Casters
from ..gpu.cache import Gpu
from ..gpu.state import blending
from ..planning.labels import Label
from ..planning.pane import BACKGROUNDS, Pane
from . import draft, guides
from .bodies import colour_patches, draw_bodies, wireframe_patches

MOST_PROGRAMS = 32  # that are kept from one picture to the next


def draw_pane(gpu: Gpu, pane: Pane, bodies_only: bool = False) -> list[Label]:
    """Returns the labels of the guides."""
    gpu.programs.trim(MOST_PROGRAMS)
    view = pane.scene.view
    casters = Casters(pane.frame) if view.shadows else None
    last_patches = colour_patches(pane) + wireframe_patches(pane)
    units = range(5 if view.rings or view.atmosphere else 2)  # those with the maps of a body and its rings
    use_filter(gpu, units, "draft" if view.filter == "mipmap" and pane.draft else view.filter)
    try:
        for frame in pane.slices:
            labels = draw_slice(DrawContext(gpu, pane, frame, last_patches, casters), bodies_only)
    finally:
        use_filter(gpu, units, "mipmap")
    return labels


def use_filter(gpu: Gpu, units: range, name: str) -> None:
    """The maps' own filter is "mipmap", so that one needs no sampler."""
    sampler = 0 if name == "mipmap" else gpu.samplers[name]
    for unit in units:
        gl.glBindSampler(unit, sampler)


def draw_slice(context: DrawContext, bodies_only: bool) -> list[Label]:
    pane = context.pane
    view = pane.scene.view
    draw_bodies(context)
    if pane.draft:
        gl.glFlush()  # the renderer's threads then fill the bodies while Python goes on
    if view.stars and has_sky(pane) and context.frame is pane.slices[0]:
        stars.draw(context)
    if not view.depth_test:
        gl.glDisable(gl.GL_DEPTH_TEST)

    # Planes that were fitted round the bodies should cut nothing else; planes set by hand should.
    # With the depth clamped, what is too near is drawn, and what is too far fails the depth test.
    camera = pane.scene.file.camera
    clamped = context.frame is pane.slices[-1] and camera.near == camera.far == "auto"
    clamped_in_front = clamped and not pane.scene.is_orthographic  # a box would also take what is behind
    with temporarily({gl.GL_DEPTH_CLAMP: clamped_in_front}):
        if not bodies_only:
            draw_effects(context, clamped)
        labels = guides.draw_arrows(context)
    if view.ghost and pane.ghost and not bodies_only:
        with temporarily({gl.GL_DEPTH_CLAMP: clamped}):
            labels += guides.draw_ghost(context, pane.ghost)
    return labels


def draw_effects(context: DrawContext, clamped: bool) -> None:
    """Solid things come first, and then see-through ones."""
    pane = context.pane
    view = pane.scene.view
    if view.belt:
        belt.draw(replace(context, last_patches=colour_patches(pane)))  # rocks have no wireframe
    if view.orbits:
        with temporarily({gl.GL_DEPTH_CLAMP: clamped}):
            guides.draw_orbits(context)
    if view.glow and has_sky(pane):
        with temporarily({gl.GL_DEPTH_CLAMP: context.frame is pane.slices[-1]}), blending(gl.GL_ONE):
            glow.draw(context)
            if view.theme == "dark":  # on white, it adds nothing
                draft.draw_behind_outlines(context, glow.draw)
    if view.rings:
        with blending():
            rings.draw(draft.for_rings(context, behind=False))
            draft.draw_behind_outlines(draft.for_rings(context, behind=True), rings.draw)


def has_sky(pane: Pane) -> bool:
    return pane.scene.view.show == "color" and not pane.from_outside


def clear_to_theme(theme: str) -> None:
    gl.glClearColor(*BACKGROUNDS[theme], 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
