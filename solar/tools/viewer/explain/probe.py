"""Why is this pixel this colour? The numpy pipeline, run for one pixel and set beside OpenGL's answer."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from OpenGL import GL as gl

from solar import GLSL
from solar.files.scenes import adjusted
from solar.files.schema.switches import DEFAULTS
from solar.files.shader_text import read_phong
from solar.software import geometry
from solar.software.fragment import to_bytes
from solar.software.pipeline import Fragments
from solar.tools.check.watching.state import run_query, temporarily
from solar.tools.rendering.drawing import guides
from solar.tools.rendering.drawing.lines import draw_segments
from solar.tools.rendering.drawing.passes import draw_pane
from solar.tools.rendering.effects.context import DrawContext
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.offscreen import read_pixels
from solar.tools.rendering.gpu.state import scissor
from solar.tools.rendering.in_numpy import fragments, state_of
from solar.tools.rendering.planning.labels import Label
from solar.tools.rendering.planning.pane import Pane, plan_pane

TOLERANCE = 2  # levels of 255
COLOURS = {"N": guides.GREEN, "L": guides.AMBER, "V": guides.BLUE, "R": guides.VIOLET, "H": guides.VIOLET}
Rgb = list[int]


class Probe:
    """One pixel, counted from the top left, as each pipeline draws it."""

    def __init__(self, gpu: Gpu, pane: Pane, pixel: tuple[int, int]) -> None:
        """OpenGL draws it with one sample and no text, and leaves a framebuffer of its own bound."""
        self.gpu = gpu
        self.pane = pane
        self.pixel = pixel
        self.reasons: list[str] = []  # why the two differ, if they do

        _, _, width, height = pane.viewport
        self.place = pixel[0], height - 1 - pixel[1]  # from the bottom left
        gpu.framebuffer((width, height), 1, "probe").bind()
        with scissor((*self.place, 1, 1)):
            draw_pane(gpu, replace(pane, viewport=(0, 0, width, height), draft=False))
        self.gpu_rgb: Rgb = read_pixels(*self.place, 1, 1).ravel().tolist()

    @cached_property
    def hit(self) -> Fragments | None:
        """Just one, or none on the background."""
        return fragment_at(self.gpu, self.pane, *self.place)

    @property
    def cpu_rgb(self) -> Rgb:
        colour = sum(term[-1] for term in self.hit.terms.values()) if self.hit else self.pane.frame.background
        return list(to_bytes(np.asarray(colour)).tolist())

    @property
    def agrees(self) -> bool:
        return agree(self.cpu_rgb, self.gpu_rgb)

    def again(self, **switches: Any) -> "Probe":
        """An experiment: the same pixel, with these switches changed."""
        scene = adjusted(self.pane.scene, "view", **switches)
        return Probe(self.gpu, plan_pane(scene, self.pane.time, self.pane.viewport), self.pixel)


def fragment_at(gpu: Gpu, pane: Pane, x: int, y: int) -> Fragments | None:
    """The last that numpy writes at a pixel, from the very meshes and maps that OpenGL has."""
    batches = list(fragments(pane, state_of(pane.scene, gpu.mesh, gpu.levels), (x, y, x + 1, y + 1)))
    return batches[-1] if batches else None


def run_probe(gpu: Gpu, pane: Pane, pixel: tuple[int, int]) -> Probe:
    probe = Probe(gpu, pane, pixel)
    if not probe.agrees:
        probe.reasons += find_reasons(probe)
    return probe


def agree(first: Rgb, second: Rgb) -> bool:
    return np.allclose(first, second, rtol=0, atol=TOLERANCE)


def find_reasons(probe: Probe) -> Iterator[str]:
    """Only what an experiment shows: change one thing, and draw the pixel again."""
    view, gpu = probe.pane.scene.view, probe.gpu
    extras = {name: getattr(DEFAULTS, name) for name, role in view.in_use().items() if role.paints}
    plain = probe.again(**extras)
    if plain.gpu_rgb != probe.gpu_rgb:
        causes = [name for name in extras if probe.again(**{name: extras[name]}).gpu_rgb != probe.gpu_rgb]
        names = " and view.".join(causes or extras)
        yield f"This pixel is changed by view.{names}, which the formula leaves out."
    if agree(probe.cpu_rgb, plain.gpu_rgb):
        return

    if bool(run_query(gl.GL_SAMPLES_PASSED, plain.again)) != bool(probe.hit):
        yield "OpenGL drew nothing here." if probe.hit else "OpenGL drew something here, and numpy nothing."
    own = gpu.shaders
    if own.folder != GLSL:
        gpu.shaders = read_phong()
        cured = plain.again().agrees
        gpu.shaders = own
        if cured:
            yield f"The shaders in {own.folder} have been edited: with the built-in ones, the two agree."
            return
    for other in sorted({"nearest", "linear"} - {view.filter}):
        if plain.again(filter=other).agrees:
            yield f"The map's filter is the cause: with view.filter={other}, the two agree."
            return
    yield "The two pictures differ here, and I could not find all of the cause."


def report(probe: Probe) -> dict[str, Any]:
    """Every number, as plain values: `solar probe --json` prints this, and the panel is made from it."""
    hit, pane = probe.hit, probe.pane
    result: dict[str, Any] = {"pixel": probe.pixel, "body": None}
    if hit:
        placement, lighting = hit.placement, hit.lighting
        body = placement.body
        shading = pane.scene.view.shading
        model = np.append(hit.weights[-1] @ triangle_corners(probe, hit), 1)
        clip = placement.clip_from_model(pane.camera_projection) @ model
        ndc = geometry.divide(clip)
        height, width, _ = probe.gpu.levels(body.texture)[0].shape
        u, v = hit.uv[-1]
        texel = [math.floor(u * width) % width, min(max(int((1 - v) * height), 0), height - 1)]
        result |= {
            "body": body.name,
            "triangle": hit.triangle[-1],
            "barycentric": hit.weights[-1],
            "model": model[:3],
            "world": placement.world_from_model[:3] @ model,
            "view": placement.view_from_model[:3] @ model,
            "clip": clip,
            "ndc": ndc,
            "window": geometry.viewport(ndc, pane.viewport[2:]),
            "uv": hit.uv[-1],
            "texel": texel if body.texture else None,
            "texture_size": [width, height],
            "T": hit.T[-1],
            "S": hit.S[-1],
            "shading": shading,
            "terms": {name: term[-1].tolist() for name, term in hit.terms.items()},
        }
        if not body.emissive:
            result |= {"N": lighting.N[-1], "L": lighting.L[-1], "V": lighting.V[-1]}
            result["H" if shading == "blinn" else "R"] = lighting.R[-1]
            result |= {"diffuse_factor": hit.facing[-1, 0], "specular_factor": hit.highlight[-1, 0]}
    result |= {"cpu_rgb": probe.cpu_rgb, "gpu_rgb": probe.gpu_rgb}
    result |= {"agree": probe.agrees, "reasons": probe.reasons}
    return {key: np.asarray(value).tolist() for key, value in result.items()}  # no numpy types


def triangle_corners(probe: Probe, hit: Fragments) -> geometry.Floats:
    """In model space."""
    mesh = state_of(probe.pane.scene, probe.gpu.mesh, probe.gpu.levels).mesh_of(hit.placement.body)
    return np.asarray(mesh.positions[mesh.indices[hit.triangle[-1]]])


def draw_probe(probe: Probe) -> list[Label]:
    """Draws the triangle, and at the point either the lighting's vectors or a cross."""
    hit, pane = probe.hit, probe.pane
    if not hit:
        return []
    values = report(probe)
    context = DrawContext(probe.gpu, pane, pane.frame)
    projection = pane.camera_projection
    edges = triangle_corners(probe, hit)[[(0, 1), (1, 2), (2, 0)], :]
    point = np.array(values["view"])
    length = 0.45 * values["clip"][3] / projection[1, 1]  # nearly a quarter of the picture's height

    labels = []
    gl.glViewport(*pane.viewport)
    with temporarily({gl.GL_DEPTH_TEST: False, gl.GL_DEPTH_CLAMP: True}):
        draw_segments(context, edges, hit.placement.clip_from_model(projection), guides.RED)
        if pane.scene.view.probe_stage not in ("all", "vectors"):
            cross = point + 0.25 * length * np.array([[(-1, 0, 0), (1, 0, 0)], [(0, -1, 0), (0, 1, 0)]])
            draw_segments(context, cross, projection, guides.RED, 2)
            return []
        for name, colour in COLOURS.items():
            if name in values:
                vector = length * np.array(values[name])
                labels += guides.draw_vector(context, projection, point, vector, name, colour)
    return labels
