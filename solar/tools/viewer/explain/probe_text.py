"""The probe's numbers, set out for the window and for the terminal."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from solar.bodies import Colour, Light, Material, rgb

from ..text.panel import Panel, Row, Text, legible, numbers, one_line
from .probe import COLOURS, Probe, report

LEVELS = "{:7.3f} {:7.3f} {:7.3f}"  # red, green and blue
WHERE_LIT = {
    "flat": "Flat: lit once, at the triangle's last vertex.",
    "gouraud": "Gouraud: both factors are blends of their values at the corners.",
}


def probe_panel(probe: Probe, stage: str = "all") -> Panel:
    values = report(probe)
    what = f"{values['body']}, triangle {values['triangle']}" if probe.hit else "the background"
    rows = [*one_line(f"Pixel {probe.pixel[0]},{probe.pixel[1]}: {what}", "accent")]
    if stage != "all":
        rows += [(), ()]
    if probe.hit:
        stages = rows_by_stage(values, probe.pane.scene.view.theme)
        stages["terms"] = terms(values, probe.hit.placement.body.material, probe.pane.frame.light)
        for name in stages:
            if stage in ("all", name):
                rows += stages[name]
    if stage in ("all", "terms") or not probe.hit:
        verdict = "good" if probe.agrees else "bad"
        for name, levels in ("numpy", probe.cpu_rgb), ("OpenGL", probe.gpu_rgb):
            rows.append((Text(name, verdict), Text("{:7} {:7} {:7}".format(*levels), verdict, mono=True)))
        for reason in probe.reasons:
            rows += one_line(reason, "bad")
    return tuple(rows)


def rows_by_stage(values: dict[str, Any], theme: str) -> dict[str, Iterable[Row]]:
    def plain(key: str, name: str = "", colour: str = "dim") -> Row:
        return row(name or key, numbers(values[key], 3), colour)

    texel = []
    if values["texel"]:
        column, from_top = values["texel"]
        width, height = values["texture_size"]
        texel.append(row("column", f"{column} of {width}"))
        texel.append(row("row", f"{height - 1 - from_top} of {height}, from the bottom"))
    window = row("window", "{:7.1f} {:7.1f} {:7.4f}".format(*values["window"]))
    return {
        "vertex": map(plain, ["model", "world", "view", "clip"]),
        "raster": [plain("ndc", "NDC"), window, plain("barycentric", "weights")],
        "texture": [plain("uv"), *texel, plain("T"), plain("S")],
        "vectors": [plain(name, colour=legible(COLOURS[name], theme)) for name in COLOURS if name in values],
    }


def terms(values: dict[str, Any], material: Material, light: Light) -> Iterable[Row]:
    if "emissive" in values["terms"]:
        formulas = {"emissive": f"T × {colour_text(material.diffuse)}"}
    else:
        facing = values["diffuse_factor"]
        first, second = ("N", "H") if "H" in values else ("R", "V")
        cosine = np.dot(values[first], values[second])
        slant = f"(N·L={facing:.3f})"
        shine = f"({first}·{second}={cosine:.3f})^{material.shininess:.4g}"
        if values["shading"] == "gouraud":
            slant, shine = f"{facing:.3f}", f"{values['specular_factor']:.3f}"
        elif facing <= 0:
            slant = f"0 (N·L={np.dot(values['N'], values['L']):.3f})"
            shine = "0 (night side)"
        elif cosine <= 0:
            shine = f"0 ({first}·{second}={cosine:.3f})"
        formulas = {
            "ambient": f"T × {colour_text(light.ambient)} × {colour_text(material.ambient_colour)}",
            "diffuse": f"T × {colour_text(light.diffuse)} × {colour_text(material.diffuse)} × {slant}",
            "specular": f"S × {colour_text(light.specular)} × {colour_text(material.specular)} × {shine}",
        }
    for name, formula in formulas.items():
        yield row(name, formula, "accent")
        yield row("  =", LEVELS.format(*values["terms"][name]))
    if len(formulas) > 1:
        total = np.sum([*values["terms"].values()], axis=0)
        yield row("sum", LEVELS.format(*total) + "  × 255", "accent")
    yield from one_line(WHERE_LIT.get(values["shading"], ""), "dim")


def row(name: str, value: str, colour: str = "dim") -> Row:
    return Text(name, colour), Text(value, mono=True)


def colour_text(colour: Colour) -> str:
    levels = rgb(colour)
    words = [f"{level:.3g}" for level in levels]
    return words[0] if len(set(levels)) == 1 else f"({','.join(words)})"


def as_lines(panel: Panel) -> str:
    return "\n".join("".join(f"{text.words:10}" for text in cells).rstrip() for cells in panel)
