"""What the grader asks of each function. None of these inputs is in a handout.

Each keeps to its task's text, and together they include every kind of argument that the program passes.
"""

from dataclasses import replace

import numpy as np

from solar.bodies import Body, Orbit, Spin
from solar.tools.grading.shared.calls import Branch
from solar.transforms import look_at, rotate, scale, translate

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)  # of integers, unlike the core's
ZERO = 0, 0, 0
IDENTITY = np.identity(4)
POSE = translate((3, -1, 2)) @ rotate(0.9, (1, 2, 3))
EYE = look_at((4, 3, 7), (1, 0, -1), Y)
SHEAR = np.array([[1, 0.5, 0, 4], [0, 2, 0.25, 5], [0.75, 0, 3, 6], [0, 0, 0, 1]])
MOON = Branch("moon", (0, 1, 2), (0.4, X), (0.5, 0.25, 0.5))
PLANET = Branch("planet", np.array([5.0, 0, 1]), (1.1, Y), (2, 1, 3), (MOON,))
COMET = Branch("comet", (-3, 2, 0), (2.0, Z))
CIRCLE = Orbit(3, 10, 0.5)
ELLIPSE = Orbit(5, -7, 1, 0.4, 1.2, 0.6, 2)
BODY = Body("planet", radius=2, orbit=CIRCLE, spin=Spin(3, 0.3))
SLANT = np.array([[(1.2, 0.7, 0), (5.3, 1.9, 0), (2.1, 4.6, 0)]])
CLOCKWISE = SLANT[:, ::-1]
WIDE = np.array([[(-3.1, 2.2, 0), (9.4, -1.3, 0), (4.4, 8.9, 0)]])
REGION = 0, 0, 8, 6
FRAGMENTS = np.array([(0, 1), (2, 0), (1, 1)]), np.array([0.5, 0.25, 0.75])
PILED = np.array([(2, 1), (0, 0), (2, 1), (2, 1), (0, 0)]), np.array([0.6, 0.3, 0.2, 0.4, 0.9])
# A shadow map, bottom row first. It is read at the centres of its texels.
DEPTHS = [[0.3, 0.6, 0.9], [0.8, 0.45, 0.2], [0.1, 0.7, 0.5]]
CONTROL = np.array([(1.0, -2, 0.5), (4, 3, 1), (-2, 5, 6), (7, 0, -3)])
UNITS = np.array([(2, 3, 6), (-4, -8, 1), (1, -2, -2), (-6, 2, -3)]) / [[7], [9], [3], [7]]
TURNS = np.array([(5, 1, -7, 5), (1, 3, 3, 9), (-2, 4, 8, -4), (8, -4, 2, 4)]) / 10
STARTS = np.array([(-1.0, -2, -4), (2.5, 4, 0), (-1.5, 2, 2.5), (4, -1, 2.5)])
OUTWARD = UNITS * [[1], [-1], [-1], [1]]
NORMALS = np.array([(0, 0, 1.0), (0.6, 0.8, 0), Y, (-0.8, 0.6, 0)])  # each within 90° of its OUTWARD
NO_RAYS = np.empty((0, 3))
ROUNDED_UP = np.array([1, 1, 1, 3]) / np.sqrt(12)  # its dot product with itself is a little over 1

# The arguments of each call. Where the reference raises ValueError, so must the student.
CALLS = {
    "translate": [
        ((4, -5, 6),), ([0.5, 0, -2.25],), (np.array([-7, 3, 1]),), (np.array([120.5, -0.125, 9]),),
    ],
    "scale": [((5, 6, 7),), ([0.5, 0.5, 0.5],), (np.array([-1, 3, 2]),), ((12.5, 0.125, 9),)],
    "rotate": [
        (0.7, X), (-1.9, [0, 1, 0]), (2.4, Z), (1.2, (0.6, 0, -0.8)),
        (0.5, np.array([1, -2, 3])), (-4.0, np.array([0, 0.25, 0])), (1.0, ZERO),
    ],
    "look_at": [
        ((0, 0, 9), (0, 0, 2), Y), ([4, 0, 3], [0, 0, 0], [0, 1, 0]),
        ((0, 7, 14), ZERO, Y), ((-2.5, 1, 0.5), (1, 2, 3), (1, 0.5, 4)),
        (np.array([3, -2, 5]), np.array([1, 4, -1]), np.array([0, 1, 0])),
        (np.array([6.0, 1, 1]), (0, 3, -2), (0, 0, 3)),
        ((2, 3, 4), (2, 3, 4), Y), ((0, 8, 0), Y, Y),
    ],
    "perspective": [
        (0.8, 1, 2, 30), (1.2, 16 / 9, 0.5, 40), (0.3, 0.75, 3, 7), (2.0, 2.5, 0.25, 12), (1.0, 4 / 3, 1, 5),
        (0.7, 16 / 9, 0.1, 1000), (1.0, 1.5, 9, 4), (1.0, 1.5, 4, 4),
    ],
    "orthographic": [
        (-3, 3, -5, 5, 2, 20), (0, 8, 0, 6, -1, 1), (-1, 4, 2, 9, 0.5, 7), (2.5, 3, -7, -2, 3, 4),
        (-4, 1, -1, 6, 0, 50), (-1, 1, -1, 1, 6, 2), (-1, 1, -1, 1, 3, 3),
    ],
    "normal_matrix": [
        (scale((4, 1, 0.5)),), (POSE @ scale((1, 3, 2)),), (SHEAR,), ((SHEAR @ POSE).tolist(),),
        (scale((2, 5, 1)) @ POSE,), (scale((1, 0, 2)),),
    ],
    "sphere": [(8,), (13,), (64,), (3,)],
    "parent_from_node": [(MOON,), (PLANET,), (COMET,), (Branch(None, (1, 2, 3), scale=(4, 5, 6)),)],
    "walk": [
        (PLANET, IDENTITY, EYE), (Branch(None, X, children=(COMET,)), IDENTITY, EYE),
        (Branch(None, (1, 1, 0), (0.3, (1, 1, 0)), children=(PLANET, COMET)), IDENTITY, IDENTITY),
        (Branch(None, (0, 2, 0), children=(PLANET,)), POSE, EYE),
        (Branch("sun", (0, 0, 2), children=(Branch(None, (2, 0, 0), children=(PLANET,)), COMET)), POSE, EYE),
    ],
    "eccentric_anomaly": [(1.0, 0.3), (4.0, 0.7), (0.1, 0.97), (6.1, 0.9), (2.0, 0), (0.0, 0.5)],
    "orbit_offset": [
        (CIRCLE, 2.0), (replace(CIRCLE, inclination=0.5, node=1), 7.0), (ELLIPSE, 1.0), (ELLIPSE, 12.5),
        (Orbit(4), 0),
    ],
    "orbit_node": [
        (BODY, 1.0), (replace(BODY, radius=1, spin=Spin(5, 0, 0.4)), 2.0),
        (replace(BODY, scale=(1.5, 0.5, 1), position=(1, 2, 3), orbit=ELLIPSE, spin=Spin(-4, 1, 1)), 3.5),
        (Body("still", position=np.array([2.0, -1, 4])), 0),
    ],
    "barycentric": [
        (SLANT, np.array([(2.5, 2.5)])), (np.vstack([SLANT, WIDE]), np.array([(3, 1.5), (4, 4)])),
        (WIDE, np.array([(20.0, -7)])), (CLOCKWISE, np.array([(2.5, 2.25)])),
    ],
    "rasterise": [
        (SLANT, REGION), (CLOCKWISE, REGION),
        (WIDE, (0, 0, 5, 3)), (np.vstack([WIDE, SLANT]), (2, 1, 6, 4)),
        (np.array([[(0.1, 0.3, 0), (4.9, 0.21, 0), (4.8, 4.93, 0)]]), REGION),
        (np.vstack([SLANT + 20, SLANT]), REGION),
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
    "way_to_lamp": [
        ((3, -1, 2, 1), (0.5, 4, -6)), ((-2.5, 0, 7, 1), (1, 1, 3)), ((1, 2, -0.5, 0), (4, -3, 8)),
        ((0, -3, 4, 0), (-1, 0.25, 2)),
    ],
    "attenuation": [(1.5, 4), (7, 2.5), (0.25, 0.75), (12, 30), (40, 2), (0, 1e9)],
    "aim_in_view": [
        ((0, -1, 0), EYE), (UNITS[0], EYE), (UNITS[1], POSE), ((0.6, 0, -0.8), POSE), (ZERO, EYE),
    ],
    "spot": [
        (-UNITS[0], UNITS[0], 0.75), ((0, 0.6, 0.8), (0, -1, 0), 0.7), ((0.6, 0.8, 0), (0, -1, 0), 0.785),
        ((0, 0.28, -0.96), Z, 0.955), ((0.8, 0, 0.6), (0, 0, -1), 0.3), (UNITS[1], UNITS[1], 0.5),
        (UNITS[2], ZERO, -2),
    ],
    "sun_camera": [
        (Z, ZERO, 3), ((0.6, 0, -0.8), (2, -1, 4), 1.5), ((2, 3, 6), ZERO, 5),
        ((-4, -8, 1), (1, 2, -3), 0.75),
    ],
    "into_suns_picture": [(SHEAR, EYE), (POSE, EYE), (scale((2, 3, 0.5)) @ EYE, POSE)],
    "place_in_map": [((0.4, -0.6, 0.2, 1),), ((-0.9, 0.1, 0, 1),), ((3, -1, 2, 4),), ((1, 4, -3, 5),)],
    "sunlit": [
        (DEPTHS, (1 / 6, 1 / 6, 0.7), 0.01), (DEPTHS, (5 / 6, 1 / 6, 0.85), 0.01),
        (DEPTHS, (0.5, 0.5, 0.46), 0.02), (DEPTHS, (0.5, 1 / 6, 0.59), 0.03),
        (DEPTHS, (5 / 6, 0.5, 0.25), 0.04), (DEPTHS, (1 / 6, 0.5, 0.87), 0.05),
        (np.ones((2, 2)).tolist(), (0.25, 0.75, 1), 0), (DEPTHS, (0.5, 5 / 6, 0.745), 0.05),
    ],
    "bezier": [
        (*CONTROL, 0.3), (*CONTROL, 0.85), (*CONTROL[::-1], 0.6), (*CONTROL[:, :2], 0.1), (*CONTROL, 0),
    ],
    "quaternion": [(0.9, X), (-2.2, Z), (1.4, UNITS[0]), (2.9, (0.6, -0.8, 0))],
    "product": [(TURNS[0], TURNS[1]), (TURNS[1], TURNS[2]), (TURNS[3], TURNS[0]), (TURNS[2], TURNS[3])],
    "slerp": [
        (TURNS[0], TURNS[1], 0.3), (TURNS[1], TURNS[3], 0.85), (TURNS[0], TURNS[2], 0.25),
        (TURNS[3], TURNS[2], 0.6), (ROUNDED_UP, ROUNDED_UP, 0.4), (TURNS[3], TURNS[0], 0),
    ],
    "eye_rays": [(0.9, 3, 3), (0.6, 5, 2), (1.3, 2, 4), (0.4, 4, 3)],
    "meet_floor": [
        (STARTS[1:2], UNITS[1:2], 6), (STARTS, UNITS, 9), (STARTS, UNITS, 0.6), (STARTS[::-1], UNITS, 4.5),
        (np.add(STARTS, (0, 0, 6)), UNITS, 4.5), (STARTS[:2], NORMALS[:2], 7), (NO_RAYS, NO_RAYS, 3),
    ],
    "meet_sphere": [
        (STARTS[:1], UNITS[:1], 1.5), (STARTS, UNITS, 3), (STARTS[::-1], UNITS, 3.5), (-STARTS, UNITS, 2),
        (NO_RAYS, NO_RAYS, 1),
    ],
    "mirrored": [
        (OUTWARD[1:2], NORMALS[1:2]), (OUTWARD[:3], NORMALS[:3]), (OUTWARD, NORMALS), (NO_RAYS, NO_RAYS),
    ],
}  # fmt: skip


# What is new in a call, by its index. It is for the student who passes every call before that one.
REMARKS = {
    "rotate": {
        3: "This axis is not one of x, y and z.",
        4: "This axis does not have length 1, and is an array of integers.",
    },
    "look_at": {
        1: "This camera has to rotate.",
        2: "Here up is not perpendicular to the view. Do the camera's three axes have length 1?",
        4: "These are arrays of integers.",
    },
    "barycentric": {
        2: "This point is outside the triangle, so a weight is negative.",
        3: "This triangle runs clockwise.",
    },
    "rasterise": {
        1: "This triangle runs clockwise.",
        2: "This triangle reaches outside the region.",
        4: "This triangle covers centres in the last row and column of its box.",
    },
    "depth_test": {
        1: "Here the buffer already holds depths, and one is equal to the fragment's.",
        2: "Here several fragments are at one pixel.",
    },
    "way_to_lamp": {2: "This light is directional."},
    "place_in_map": {2: "Here w is not 1."},
    "sun_camera": {2: "Here towards_sun is longer than 1. Did you normalise it?"},
    "slerp": {
        2: "Here p·q is negative.",
        4: "Here the two attitudes are the same, and rounding makes p·q a little over 1.",
    },
    "meet_sphere": {2: "Here some rays miss.", 4: "Here there are no rays: n is 0."},
    "meet_floor": {
        2: "Here some rays miss.",
        5: "Here a ray is level.",
        6: "Here there are no rays: n is 0.",
    },
    "mirrored": {3: "Here there are no rays: n is 0."},
    "spot": {6: "This light shines in every direction."},
    "sunlit": {6: "Here the point is exactly as far as the map says."},
    "eye_rays": {1: "This picture is not square."},
    "walk": {
        1: "Here a node with no body has children.",
        3: "Here the walk starts from a matrix that is not the identity.",
    },
}

# Shaders and OpenGL calls are judged by pictures. In each, some mistake cannot hide.
COLOURED = {
    "view.detail": 48,
    "camera.eye": [2.5, 1.5, 3.5],
    "light.ambient": [0.3, 0.25, 0.35],
    "light.diffuse": [0.9, 0.7, 0.5],
    "light.specular": [0.6, 0.9, 0.8],
    "Ball.material.ambient": [0.7, 0.9, 0.8],
    "Ball.material.diffuse": [0.5, 0.8, 0.9],
    "Ball.material.specular": [0.9, 0.7, 0.5],
    "Ball.material.shininess": 6,
}
# Small maps: to make the mipmaps of large ones would be a quarter of the time that grading takes.
MAPPED = {"Ball.texture": "../doctor/map.png", "Ball.specular_map": "../doctor/shine.png"}
FRONT, EDGE_ON = {"light.position": [1, 3, 5]}, {"light.position": [5, 1, -2]}
BEHIND = {"light.position": [-1, 1, -6], "Ball.material.shininess": 1}
DIFFUSE, SPECULAR = {"light.specular": 0, "light.ambient": 0}, {"light.diffuse": 0}

# Settings on top of COLOURED, in the `ball` scene.
POSES = {
    "transform_normal": {
        "a round body that has rotated": FRONT | {"Ball.spin.phase": 70, "Ball.spin.tilt": 30},
        "a body squashed to half its height": FRONT | {"Ball.scale": [1, 0.5, 1]},
        "a stretched and tilted body": EDGE_ON | {"Ball.scale": [1.2, 0.8, 0.5], "Ball.spin.tilt": 50},
    },
    "ambient_term": {
        "a plain body in ambient light alone": DIFFUSE | SPECULAR | {"light.ambient": [0.9, 0.6, 0.3]},
        "a mapped body in ambient light alone": DIFFUSE | SPECULAR | MAPPED | {"light.ambient": 0.8},
    },
    "diffuse_term": {
        "a plain body under a white light": DIFFUSE | FRONT | {"light.diffuse": 1},
        "a mapped body under a coloured light": DIFFUSE | FRONT | MAPPED,
        "a side-lit body, whose night should keep its ambient light": EDGE_ON | {"light.specular": 0},
    },
    "specular_term": {
        "a plain body under a white light": SPECULAR | FRONT | {"light.specular": 1},
        "a specular map under a coloured light": SPECULAR | FRONT | MAPPED,
        "a higher shininess": SPECULAR | FRONT | {"Ball.material.shininess": 25},
        "a back-lit body, whose night side should not shine": SPECULAR | BEHIND,
    },
}

KITE = [(0, -0.9), (0.7, 0.1), (0.1, 0.8), (-0.6, 0.3)]
PAINTS = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]
RING = [(0.9 * np.cos(angle).item(), 0.9 * np.sin(angle).item()) for angle in np.arange(12) * np.pi / 6]
APART = [(0, 1, 4), (5, 6, 8), (9, 10, 11), (2, 3, 7)]  # no strip or fan has these triangles
TURN = [[0.6, -0.5, 0, 0.2], [0.3, 0.7, 0, -0.1], [0, 0, 1, 0], [0, 0, 0, 1]]

# The arguments of the function of the same name in drawings.py.
DRAWINGS = {
    "build_program": {
        "a triangle in one colour": ("vec4(0.2, 0.9, 0.4, 1.0)",),
        "a triangle with a varying": ("vec4(place, 0.8, 1.0)",),
        "another vertex shader": ("vec4(place, 0.1, 1.0)", "0.7 - place"),
        "a vertex shader that does not compile, which must raise ShaderError": ("vec4(1.0)", "oops"),
        "a fragment shader that does not compile, which must raise ShaderError": ("vec4(oops)",),
        "shaders that do not link, which must raise ShaderError": ("nowhere()",),
    },
    "create_vertex_array": {
        "one triangle, from float32 and uint32": (KITE, PAINTS, [(0, 1, 2)], "float32", "uint32"),
        "two triangles, from float64 and int64": (KITE, PAINTS, [(2, 3, 0), (2, 0, 1)], "float64", "int64"),
        "lists, with 3 and 4 numbers a vertex": (
            [(*xy, 0) for xy in KITE],
            [(*c, 1) for c in PAINTS],
            [(1, 2, 3)],
        ),
        "four triangles, and a third attribute with 1 number a vertex": (
            RING,
            PAINTS * 3,
            APART,
            "float64",
            "int64",
            [(index / 12,) for index in range(12)],
        ),
    },
    "draw_triangles": {
        "one triangle, made before another array": (KITE, PAINTS, [(3, 0, 2)]),
        "two triangles": (KITE, PAINTS, [(2, 3, 0), (2, 0, 1)]),
        "four triangles that share no vertex": (RING, PAINTS * 3, APART),
    },
    "set_matrix": {
        "a mat4 that scales": ([[0.5, 0, 0, 0], [0, 0.9, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]],),
        "a mat4 that rotates and translates": (TURN,),
        "a mat3, with size=3": ([[0.4, 0.6, 0], [-0.7, 0.3, 0], [0, 0, 1]],),
    },
    "create_texture": {
        "a picture of 4 by 2, up close": (4, 2, (0.125, 0.25), (0.875, 0.75)),
        "a picture of 7 by 5, whose rows are not a multiple of 4 bytes": (7, 5, (0.1, 0.1), (0.9, 0.9)),
        "u and v from -0.5 to 1.5": (4, 4, (-0.5, -0.5), (1.5, 1.5)),
        "a picture of 256 by 256, between its first two mipmaps": (256, 256, (0.1, 0.1), (0.8, 0.8)),
        "a picture of 768 by 768, from far away": (768, 768, (0.1, 0.1), (0.9, 0.9)),
    },
}

INPUTS = CALLS.copy()
for name, poses in POSES.items():
    INPUTS[name] = [COLOURED | pose for pose in poses.values()]
    REMARKS[name] = dict(enumerate(poses))
for name, drawings in DRAWINGS.items():
    INPUTS[name] = list(drawings.values())
    REMARKS[name] = dict(enumerate(drawings))
