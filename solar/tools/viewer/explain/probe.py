"""Why is this pixel this colour? The numpy pipeline, run for one pixel and set beside OpenGL's answer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from OpenGL import GL as gl

from solar import GLSL
from solar.files.scenes import Scene, adjusted
from solar.files.schema.switches import DEFAULTS
from solar.files.shader_text import read_phong
from solar.software import geometry
from solar.software.fragment import to_bytes
from solar.software.pipeline import Fragments
from solar.tools.rendering.drawing import guides
from solar.tools.rendering.drawing.lines import canvas_of, draw_segments
from solar.tools.rendering.drawing.passes import draw_pane
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.offscreen import read_pixels
from solar.tools.rendering.gpu.state import count_fragments, only, switched
from solar.tools.rendering.in_numpy import fragment_at, levels_of, state_of
from solar.tools.rendering.planning.labels import Mark
from solar.tools.rendering.planning.pane import BACKGROUNDS, Pane, plan_pane

AGREEMENT = 2  # levels of 255
Rgb = tuple[int, int, int]


@dataclass(frozen=True)
class Probe:
    pane: Pane
    pixel: tuple[int, int]  # from the top left
    hit: Fragments | None  # just one, or none on the background
    cpu_rgb: Rgb
    gpu_rgb: Rgb
    reasons: list[str]  # why the two differ, if they do


def run_probe(gpu: Gpu, pane: Pane, pixel: tuple[int, int]) -> Probe:
    """OpenGL draws the pixel again, with one sample and no text. It leaves a framebuffer of its own bound."""
    gpu.framebuffer(pane.viewport[2:], 1, "probe").bind()
    bench = Bench(gpu, pane, pixel[0], pane.viewport[3] - 1 - pixel[1])
    hit = fragment_at(pane, bench.x, bench.y)
    cpu_rgb, gpu_rgb = bench.colour_of(hit), bench.by_opengl(pane.scene)
    reasons = [] if agree(cpu_rgb, gpu_rgb) else list(find_reasons(bench, hit, cpu_rgb, gpu_rgb))
    return Probe(pane, pixel, hit, cpu_rgb, gpu_rgb, reasons)


@dataclass(frozen=True)
class Bench:
    """One pixel, which each pipeline can draw again with the scene changed."""

    gpu: Gpu
    pane: Pane
    x: int
    y: int

    def planned(self, scene: Scene) -> Pane:
        pane = replace(self.pane, viewport=(0, 0, *self.pane.viewport[2:]))
        return pane if scene is pane.scene else plan_pane(scene, pane.time, pane.viewport)

    def colour_of(self, hit: Fragments | None) -> Rgb:
        background = BACKGROUNDS[self.pane.scene.view.theme]
        return rgb(sum(term[-1] for term in hit.terms.values()) if hit else background)

    def by_opengl(self, scene: Scene) -> Rgb:
        with only((self.x, self.y, 1, 1)):
            draw_pane(self.gpu, self.planned(scene))
        return rgb(read_pixels(self.x, self.y, 1, 1)[0, 0] / 255)

    def agrees(self, scene: Scene, **switches: Any) -> bool:
        scene = adjusted(scene, "view", **switches)
        return agree(self.colour_of(fragment_at(self.planned(scene), self.x, self.y)), self.by_opengl(scene))


def find_reasons(bench: Bench, hit: Fragments | None, cpu_rgb: Rgb, gpu_rgb: Rgb) -> Iterator[str]:
    """Only what an experiment shows: change one thing, and draw the pixel again."""
    scene, view, gpu = bench.pane.scene, bench.pane.scene.view, bench.gpu
    extras = {name: getattr(DEFAULTS, name) for name, part in view.in_use().items() if part.paints}
    plain = adjusted(scene, "view", **extras)
    if (plain_rgb := bench.by_opengl(plain)) != gpu_rgb:
        each_off = {name: adjusted(scene, "view", **{name: off}) for name, off in extras.items()}
        culprits = [name for name in extras if bench.by_opengl(each_off[name]) != gpu_rgb] or extras
        yield f"This pixel is changed by view.{' and view.'.join(culprits)}, which the formula leaves out."
    if agree(cpu_rgb, plain_rgb):
        return

    if bool(count_fragments(lambda: bench.by_opengl(plain))) != bool(hit):
        yield "OpenGL drew nothing here." if hit else "OpenGL drew something here, and numpy nothing."
    if (own := gpu.shaders).folder != GLSL:
        gpu.shaders = read_phong()
        cured, gpu.shaders = bench.agrees(plain), own
        if cured:
            yield f"The shaders in {own.folder} have been edited: with the built-in ones, the two agree."
            return
    mapped = hit and (hit.placement.body.texture or hit.placement.body.specular_map)
    if mapped and any(bench.agrees(plain, filter=other) for other in {"nearest", "linear"} - {view.filter}):
        yield "The two filter the map differently: with another view.filter, they agree."
    elif mapped and bench.agrees(plain, textures=False):
        yield "With view.textures off the two agree, so they differ in what they make of the map."
    else:
        yield "I could not tell why the two differ."


def rgb(colour: Any) -> Rgb:
    red, green, blue = to_bytes(np.asarray(colour)).tolist()
    return red, green, blue


def agree(first: Rgb, second: Rgb) -> bool:
    return all(abs(a - b) <= AGREEMENT for a, b in zip(first, second, strict=True))


def report(probe: Probe) -> dict[str, Any]:
    """Every number, as plain values: `solar probe --json` prints this, and the panel is made from it."""
    hit, pane, view = probe.hit, probe.pane, probe.pane.scene.view
    result: dict[str, Any] = {"pixel": probe.pixel, "body": hit.placement.body.name if hit else None}
    if hit:
        body, lighting = hit.placement.body, hit.lighting
        mesh = state_of(pane.scene).mesh_of(body)
        model = np.append(hit.weights[-1] @ mesh.positions[mesh.indices[hit.triangle[-1]]], 1)
        clip = hit.placement.clip_from_model(pane.lens) @ model
        height, width, _ = levels_of(body.texture)[0].shape
        u, v = hit.uv[-1]
        texel = [math.floor(u * width) % width, min(max(int((1 - v) * height), 0), height - 1)]
        result |= {
            "triangle": int(hit.triangle[-1]),
            "barycentric": hit.weights[-1],
            "model": model[:3],
            "world": hit.placement.world_from_model[:3] @ model,
            "view": hit.placement.view_from_model[:3] @ model,
            "clip": clip,
            "ndc": geometry.divide(clip),
            "window": geometry.viewport(geometry.divide(clip), pane.viewport[2:]),
            "uv": hit.uv[-1],
            "texel": texel if body.texture else None,
            "T": hit.T[-1],
            "S": hit.S[-1],
            "shading": view.shading,
            "terms": {name: term[-1].tolist() for name, term in hit.terms.items()},
        }
        if not body.emissive:
            result |= {"N": lighting.N[-1], "L": lighting.L[-1], "V": lighting.V[-1]}
            result["H" if view.shading == "blinn" else "R"] = lighting.R[-1]
            result |= {"diffuse_factor": hit.facing[-1, 0], "specular_factor": hit.highlight[-1, 0]}
    result |= {"cpu_rgb": probe.cpu_rgb, "gpu_rgb": probe.gpu_rgb}
    result |= {"agree": not probe.reasons, "reasons": probe.reasons}
    return {key: v.tolist() if isinstance(v, np.ndarray | np.generic) else v for key, v in result.items()}


VECTOR_INKS = {"N": guides.GREEN, "L": guides.AMBER, "V": guides.BLUE, "R": guides.VIOLET, "H": guides.VIOLET}


def draw_probe(gpu: Gpu, probe: Probe) -> list[Mark]:
    """The triangle, and the lighting's vectors as arrows from the point."""
    if probe.hit is None:
        return []
    values, placement, canvas = report(probe), probe.hit.placement, canvas_of(gpu, probe.pane)
    mesh, lens = state_of(probe.pane.scene).mesh_of(placement.body), probe.pane.lens
    edges = mesh.positions[mesh.indices[values["triangle"]]][[(0, 1), (1, 2), (2, 0)], :]
    length = 0.45 * values["clip"][3] / lens[1, 1]  # nearly a quarter of the picture's height
    vectors = [(v, length * np.array(values[v]), ink) for v, ink in VECTOR_INKS.items() if v in values]
    gl.glViewport(*probe.pane.viewport)
    with switched(gl.GL_DEPTH_TEST, False), switched(gl.GL_DEPTH_CLAMP, True):
        draw_segments(canvas, edges, placement.clip_from_model(lens), guides.RED)
        return guides.draw_vectors(canvas, lens, np.array(values["view"]), vectors)
