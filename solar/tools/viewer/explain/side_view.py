"""The probe's four vectors, seen from the side. From the camera, V points at us and cannot be seen."""

import math

import numpy as np
from PIL import Image

from solar.software.fragment import Lighting

from ..text.diagram import Diagram
from ..text.panel import legible
from .probe import COLOURS


def side_view(lighting: Lighting, shading: str, theme: str, box: tuple[int, int]) -> Image.Image:
    """Each is drawn at its true angle from N, on the side that it leans to."""
    N, L, V, R = (each[-1] for each in (lighting.N, lighting.L, lighting.V, lighting.R))
    towards_lamp = L - (N @ L) * N
    mirror = "H" if shading == "blinn" else "R"
    diagram = Diagram((2.7, 2.2), box, (1.35, 0.9), theme)
    diagram.line([(-1.2, 0), (1.2, 0)], "dim", 0.03)
    colours = {name: legible(colour, theme) for name, colour in COLOURS.items()}
    for name, vector in ("N", N), ("L", L), (mirror, R), ("V", V):
        colour = colours[name]
        angle = math.copysign(math.acos(np.clip(N @ vector, -1, 1)), -(vector @ towards_lamp))
        tip = np.array([math.sin(angle), math.cos(angle)])
        diagram.line([0 * tip, 0.9 * tip], colour, 0.03)
        diagram.arrowhead((0, 0), tip, colour, 0.15)
        diagram.write(1.15 * tip, name, colour, 0.2)
    diagram.write((0, -0.3), f"diffuse: N·L = {N @ L:z.2f}", colours["L"], 0.17)
    cosine = f"N·H = {N @ R:z.2f}" if mirror == "H" else f"R·V = {R @ V:z.2f}"
    diagram.write((0, -0.6), f"specular: {cosine}", colours[mirror], 0.17)
    return diagram.finished()
