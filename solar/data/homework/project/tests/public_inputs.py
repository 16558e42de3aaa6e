"""When a test fails, your function is tried on these, to see whether it makes a known mistake."""

import numpy as np

from solar.bodies import Body, Orbit, Spin
from solar.tools.grading.shared.calls import Branch

# Nothing is special about these numbers. So each known mistake gives an answer of its own.
A, B, C = (1, 5, 7), (-0.5, 1.5, 4.25), (3, 2, -4)
UP = 0, 1, 0
P, Q = np.array([(1, 2, 2, 4), (4, -2, 1, 2)]) / 5  # of length 1
WAYS = np.array([(0.6, -0.8, 0), (0, -0.8, 0.6), (0, -1, 0)])  # of length 1
STARTS = np.array([(0.0, 4, 0), (1.5, 4, 0.5), (6, 4, 0)])
RIGID = np.array([[0.0, -1, 0, 1], [1, 0, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]])
SHEAR = np.array([[2.0, 0, 1, 7], [1, 3, 0, 8], [0, 1, 5, 9], [0, 0, 0, 1]])
GUN = Branch("gun", A, (0.5, B), C)
SHIP = Branch("ship", B, (1, C), A, (GUN,))
WEDGE = np.array([[(0.2, 0.1, 0), (4.9, 0.3, 0), (4.7, 3.9, 0)]])
CLOCKWISE = WEDGE[:, ::-1]
PIXELS = np.array([(1, 0), (1, 0), (2, 0)])
DEPTHS = [[0.2, 0.7], [0.4, 0.5]]  # a shadow map, bottom row first

# The arguments of each call
CALLS = {
    "translate": [(A,), (B,)],
    "rotate": [(1, UP), (2, A)],
    "scale": [(A,), (B,)],
    "look_at": [(A, C, UP), (C, B, A)],
    "perspective": [(1.5, 2, 1, 3), (0.5, 1.25, 2, 9)],
    "orthographic": [(0, 4, -1, 7, 1, 3), (-2, 1, 1, 4, 2, 9)],
    "normal_matrix": [(SHEAR,), (SHEAR @ RIGID,)],
    "parent_from_node": [(GUN,), (SHIP,)],
    "walk": [(SHIP, SHEAR, RIGID)],
    "orbit_node": [(Body("planet", radius=3, orbit=Orbit(2, 8), spin=Spin(5, tilt=0.5)), 2)],
    "barycentric": [(np.vstack([WEDGE, CLOCKWISE]), np.array([(6, 0), (4, 1.0)]))],
    "rasterise": [(WEDGE, (0, 0, 9, 9)), (CLOCKWISE, (2, 0, 4, 2))],
    "correct_for_perspective": [(np.array([(0.5, 0.5, 0), (0.2, 0.2, 0.6)]), np.array([A, A], float))],
    "depth_test": [(PIXELS, np.array([0.7, 0.4, 0.5]), np.array([[1, 1, 0.5]]))],
    "way_to_lamp": [((*A, 1), B), ((*A, 0), B)],
    "attenuation": [(6, 2), (1, 5)],
    "aim_in_view": [(WAYS[0], RIGID)],
    "spot": [(WAYS[1], UP, cone) for cone in (0.1, 0.795, 0.9)],
    "sun_camera": [(A, B, 2)],
    "into_suns_picture": [(SHEAR, RIGID)],
    "place_in_map": [((*C, 8),)],
    "sunlit": [(DEPTHS, (0.75, 0.25, depth), 0.1) for depth in (0.45, 0.55, 0.65, 0.75, 0.9)],
    "bezier": [(*STARTS, WAYS[0], 0.25)],
    "quaternion": [(1, WAYS[1])],
    "product": [(P, Q)],
    "slerp": [(P, Q, 0.2), (P, -Q, 0.2)],
    "eye_rays": [(1, 3, 2)],
    "meet_floor": [(STARTS, WAYS, 3.6)],
    "meet_sphere": [(STARTS, WAYS, 3)],
    "mirrored": [(WAYS, WAYS[[1, 2, 0]])],
}

# Settings of the `ball` scene. The answer is the colour of the middle pixel.
FAR_OFF = {
    "view.detail": 10,
    "camera.eye": [0, 0, 50],
    "camera.fov": 4,
    "light.ambient": 0.2,
    "light.diffuse": [1, 0.8, 0.6],
    "light.specular": [0.7, 1, 0.85],
    "Ball.material.ambient": 1,
    "Ball.material.diffuse": [0.6, 0.9, 0.75],
    "Ball.material.specular": [0.8, 0.6, 0.9],
    "Ball.material.shininess": 3,
}
EARTH = {"Ball.texture": "earth.jpg", "Ball.specular_map": "earth.jpg"}
STRETCHED = {"Ball.scale": [2, 1, 0.7], "Ball.spin.phase": 45, "Ball.spin.tilt": 20}
VIEWS = [
    {"Ball.position": [0.2, 0.15, 0], "light.position": [-9, -4, 20]},
    {"Ball.position": [-0.5, 0.15, 0], "light.position": [20, -5, 6]},
    {"Ball.position": [-0.8, 0.1, 0], "light.position": [-10, 0, -90]},  # on the night side
    {"Ball.position": [-0.85, 0.1, 0], "light.position": [-5, 0, 50]},  # mirrored away from the eye
    {"light.position": [1, 2, 20]} | EARTH,
    {"camera.eye": [30, 20, 35], "light.position": [5, 9, 3]} | STRETCHED,
    {"light.position": [-3, 2, 9]} | STRETCHED,
]
MATT = [FAR_OFF | view | {"light.specular": 0} for view in VIEWS]
SHINY = [FAR_OFF | view | {"light.diffuse": 0} for view in VIEWS]
POSES = {"transform_normal": MATT, "diffuse_term": MATT, "specular_term": SHINY}
