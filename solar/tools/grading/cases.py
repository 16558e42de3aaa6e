"""What the grader asks of each Python function. None of these inputs is in a handout's tests."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from solar.bodies import Body, Orbit, Spin
from solar.tools.grading.calling import Branch
from solar.transforms import look_at, rotate, scale, translate

POSE = translate((3, -1, 2)) @ rotate(0.9, (1, 2, 3))
EYE = look_at((4, 3, 7), (1, 0, -1), (0, 1, 0))
SHEAR = np.array([[1, 0.5, 0, 4], [0, 2, 0.25, 5], [0.75, 0, 3, 6], [0, 0, 0, 1]])
MOON = Branch("moon", (0, 1, 2), (0.4, (1, 0, 0)), (0.5, 0.25, 0.5))
PLANET = Branch("planet", (5, 0, 1), (1.1, (0, 1, 0)), (2, 1, 3), (MOON,))
COMET = Branch("comet", (-3, 2, 0), (2.0, (0, 0, 1)))
CIRCLE, ELLIPSE = Orbit(3, 10, 0.5, 0, 0, 0, 0), Orbit(5, -7, 1, 0.4, 1.2, 0.6, 2)
BODY = Body("planet", radius=2, orbit=CIRCLE, spin=Spin(3, 0.3))
SLANT, WIDE = [(1.2, 0.7, 0), (5.3, 1.9, 0), (2.1, 4.6, 0)], [(-3.1, 2.2, 0), (9.4, -1.3, 0), (4.4, 8.9, 0)]
FRAGMENTS = np.array([(0, 1), (2, 0), (1, 1)]), np.array([0.5, 0.25, 0.75])
PILED = np.array([(2, 1), (0, 0), (2, 1), (2, 1), (0, 0)]), np.array([0.6, 0.3, 0.2, 0.4, 0.9])

# The arguments of each call. Where the reference raises ValueError, so must the student.
CASES: dict[str, list[tuple[Any, ...]]] = {
    "translate": [((4, -5, 6),), ([0.5, 0, -2.25],), (np.array([-7, 3, 1]),), ((120.5, -0.125, 9),)],
    "scale": [((5, 6, 7),), ([0.5, 0.5, 0.5],), (np.array([-1, 3, 2]),), ((12.5, 0.125, 9),)],
    "rotate": [
        (0.7, (1, 0, 0)), (-1.9, [0, 1, 0]), (2.4, (0, 0, 1)), (1.2, (0.6, 0, -0.8)),
        (0.5, np.array([1, -2, 3])), (-4.0, (0, 0.25, 0)), (1.0, (0, 0, 0)),
    ],
    "look_at": [
        ((0, 0, 9), (0, 0, 2), (0, 1, 0)), ([4, 0, 3], [0, 0, 0], [0, 1, 0]),
        ((0, 7, 14), (0, 0, 0), (0, 1, 0)), ((-2.5, 1, 0.5), (1, 2, 3), (1, 0.5, 4)),
        (np.array([3, -2, 5]), np.array([1, 4, -1]), np.array([0, 1, 0])), ((6, 1, 1), (0, 3, -2), (0, 0, 3)),
        ((2, 3, 4), (2, 3, 4), (0, 1, 0)), ((0, 8, 0), (0, 1, 0), (0, 1, 0)),
    ],
    "perspective": [
        (0.8, 1, 2, 30), (1.2, 16 / 9, 0.5, 40), (0.3, 0.75, 3, 7), (2.0, 2.5, 0.25, 12), (1.0, 4 / 3, 1, 5),
        (1.0, 1.5, 9, 4),
    ],
    "orthographic": [
        (-3, 3, -5, 5, 2, 20), (0, 8, 0, 6, -1, 1), (-1, 4, 2, 9, 0.5, 7), (2.5, 3, -7, -2, 3, 4),
        (-4, 1, -1, 6, 1, 50), (-1, 1, -1, 1, 6, 2),
    ],
    "normal_matrix": [
        (scale((4, 1, 0.5)),), (POSE @ scale((1, 3, 2)),), (SHEAR,), (SHEAR.T.tolist(),),
        (scale((2, 5, 1)) @ POSE,), (scale((1, 0, 2)),),
    ],
    "sphere": [(8,), (13,), (40,)],
    "parent_from_node": [(MOON,), (PLANET,), (COMET,), (Branch(None, (1, 2, 3), scale=(4, 5, 6)),)],
    "walk": [
        (PLANET, np.identity(4), EYE), (Branch(None, (1, 0, 0), children=(COMET,)), np.identity(4), EYE),
        (Branch(None, (1, 1, 0), (0.3, (1, 1, 0)), children=(PLANET, COMET)), np.identity(4), np.identity(4)),
        (Branch(None, (0, 2, 0), children=(PLANET,)), POSE, EYE),
        (Branch("sun", (0, 0, 2), children=(Branch(None, (2, 0, 0), children=(PLANET,)), COMET)), POSE, EYE),
    ],
    "eccentric_anomaly": [(1.0, 0.3), (4.0, 0.7), (0.1, 0.97), (6.1, 0.9)],
    "orbit_offset": [
        (CIRCLE, 2.0), (replace(CIRCLE, inclination=0.5, node=1), 7.0), (ELLIPSE, 1.0), (ELLIPSE, 12.5),
    ],
    "orbit_node": [
        (BODY, 1.0), (replace(BODY, radius=1, spin=Spin(5, 0, 0.4)), 2.0),
        (replace(BODY, scale=(1.5, 0.5, 1), position=(1, 2, 3), orbit=ELLIPSE, spin=Spin(-4, 1, 1)), 3.5),
    ],
    "barycentric": [
        (np.array([SLANT]), np.array([(2.5, 2.5)])), (np.array([SLANT, WIDE]), np.array([(3, 1.5), (4, 4)])),
        (np.array([WIDE]), np.array([(20.0, -7)])), (np.array([SLANT[::-1]]), np.array([(2.5, 2.25)])),
    ],
    "rasterise": [
        (np.array([SLANT]), (0, 0, 8, 6)), (np.array([SLANT[::-1]]), (0, 0, 8, 6)),
        (np.array([WIDE]), (0, 0, 5, 3)), (np.array([WIDE, SLANT]), (2, 1, 6, 4)),
        (np.array([[(0.1, 0.3, 0), (4.9, 0.2, 0), (4.8, 4.9, 0)]]), (0, 0, 8, 6)),
    ],
    "correct_for_perspective": [
        (np.array([(0.25, 0.75, 0)]), np.array([(1.0, 6, 2)])),
        (np.array([(0.2, 0.3, 0.5)]), np.array([(4.0, 1, 9)])),
        (np.array([(0.6, 0.1, 0.3), (0.1, 0.1, 0.8)]), np.array([(2.0, 3, 5), (0.5, 8, 1)])),
    ],
    "depth_test": [
        (*FRAGMENTS, np.ones((2, 3))), (*FRAGMENTS, np.array([(1, 1, 0.125), (0.5, 0.875, 1)])),
        (*PILED, np.ones((2, 3))), (*PILED, np.full((2, 3), 0.25)),
    ],
}  # fmt: skip


# For the student who passes every case before this one.
WHAT_IS_NEW = {
    ("rotate", 3): "This axis is not one of x, y and z.",
    ("rotate", 4): "This axis does not have length 1, and is an array of integers.",
    ("look_at", 1): "This camera has to turn.",
    ("look_at", 2): "Here up is not square to the view. Are all three of the camera's axes of length 1?",
    ("look_at", 4): "These are arrays of integers.",
    ("barycentric", 2): "This point is outside the triangle, so a weight is negative.",
    ("barycentric", 3): "This triangle runs clockwise.",
    ("rasterise", 1): "This triangle runs clockwise.",
    ("rasterise", 2): "This triangle reaches outside the region.",
    ("rasterise", 4): "This triangle covers centres in the last row and column of its box.",
    ("depth_test", 1): "Here the buffer already holds depths, and one is equal to the fragment's.",
    ("depth_test", 2): "Here several fragments are at one pixel.",
    ("walk", 1): "Here a node with no body has children.",
    ("walk", 3): "Here the walk starts from a matrix that is not the identity.",
}


def spell(value: Any) -> str:
    """An argument as a student can read it."""
    if isinstance(value, Branch):
        children = f", children=[{', '.join(map(spell, value.children))}]" if value.children else ""
        return f"Node({value.translation}, rotate{value.turn}, {value.scale}, {value.name}{children})"
    if isinstance(value, Body):
        return f"Body(radii={value.radii}, position={value.position}, {value.orbit}, {value.spin})"
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return str(np.round(value, 3).tolist())
    return f"{value:.5g}" if isinstance(value, float) and math.isfinite(value) else repr(value)
