"""The scenes that shaders are judged in. Each is posed so that some mistake cannot hide."""

from solar.files.values import Settings

SIDE = 128  # pixels
COLOURED: Settings = {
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
MAPPED: Settings = {"Ball.texture": "moon.jpg", "Ball.specular_map": "mars.jpg"}
FRONT, EDGE_ON = {"light.position": [1, 3, 5]}, {"light.position": [5, 1, -2]}
BEHIND = {"light.position": [-1, 1, -6], "Ball.material.shininess": 1}
DIFFUSE, SPECULAR = {"light.specular": 0, "light.ambient": 0}, {"light.diffuse": 0}

# Settings on top of COLOURED, in the `ball` scene.
POSES: dict[str, dict[str, Settings]] = {
    "transform_normal": {
        "a round body that has turned": FRONT | {"Ball.spin.phase": 70, "Ball.spin.tilt": 30},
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
