"""The probe's four vectors, seen from the side. From the camera, V points at us and cannot be seen."""

import math

import numpy as np
from PIL import Image

from solar.software.fragment import Lighting
from solar.tools.viewer.explain.probe import VECTOR_INKS
from solar.tools.viewer.text.diagram import Chalk
from solar.tools.viewer.text.panel import legible


def side_view(lighting: Lighting, shading: str, theme: str, box: tuple[int, int]) -> Image.Image:
    """Each is drawn at its true angle from N, on the side that it leans to."""
    N, L, V, R = (each[-1] for each in (lighting.N, lighting.L, lighting.V, lighting.R))
    towards_lamp, mirror = L - (N @ L) * N, "H" if shading == "blinn" else "R"
    chalk = Chalk((2.7, 2.2), box, (1.35, 0.9), theme)
    chalk.line([(-1.2, 0), (1.2, 0)], "dim", 0.03)
    inks = {name: legible(colour, theme) for name, colour in VECTOR_INKS.items()}
    for name, vector in ("N", N), ("L", L), (mirror, R), ("V", V):
        ink = inks[name]
        angle = math.copysign(math.acos(np.clip(N @ vector, -1, 1)), -(vector @ towards_lamp))
        tip = np.array([math.sin(angle), math.cos(angle)])
        chalk.line([0 * tip, 0.9 * tip], ink, 0.03)
        chalk.arrowhead((0, 0), tip, ink, 0.15)
        chalk.write(1.15 * tip, name, ink, 0.2)
    chalk.write((0, -0.3), f"diffuse: N·L = {N @ L:z.2f}", inks["L"], 0.17)
    cosine = f"N·H = {N @ R:z.2f}" if mirror == "H" else f"R·V = {R @ V:z.2f}"
    chalk.write((0, -0.6), f"specular: {cosine}", inks[mirror], 0.17)
    return chalk.done()
