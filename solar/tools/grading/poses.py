"""The pictures that shaders and OpenGL calls are judged by. In each, some mistake cannot hide."""

from typing import Any

from solar.files.schema.values import Settings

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
# Small maps: to make the mipmaps of large ones would be a quarter of the time that grading takes.
MAPPED: Settings = {"Ball.texture": "../doctor/map.png", "Ball.specular_map": "../doctor/shine.png"}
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

KITE = [(0, -0.9), (0.7, 0.1), (0.1, 0.8), (-0.6, 0.3)]
PAINTS = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]
TURN = [[0.6, -0.5, 0, 0.2], [0.3, 0.7, 0, -0.1], [0, 0, 1, 0], [0, 0, 0, 1]]

# The arguments of the function of the same name in drawings.py.
DRAWINGS: dict[str, dict[str, tuple[Any, ...]]] = {
    "build_program": {
        "a triangle in one colour": ("vec4(0.2, 0.9, 0.4, 1.0)",),
        "a triangle with a varying": ("vec4(place, 0.8, 1.0)",),
        "a shader that does not compile, which must raise ShaderError": ("vec4(oops)",),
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
    },
    "draw_triangles": {
        "one triangle, made before another array": (KITE, PAINTS, [(3, 0, 2)]),
        "two triangles": (KITE, PAINTS, [(2, 3, 0), (2, 0, 1)]),
    },
    "set_matrix": {
        "a mat4 that scales": ([[0.5, 0, 0, 0], [0, 0.9, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]],),
        "a mat4 that turns and moves": (TURN,),
        "a mat3, with size=3": ([[0.4, 0.6, 0], [-0.7, 0.3, 0], [0, 0, 1]],),
    },
    "create_texture": {
        "a picture of 4 by 2, up close": (4, 2, (0.125, 0.25), (0.875, 0.75)),
        "a picture of 7 by 5, whose rows are not a multiple of 4 bytes": (7, 5, (0.1, 0.1), (0.9, 0.9)),
        "u and v from -0.5 to 1.5": (4, 4, (-0.5, -0.5), (1.5, 1.5)),
        "a picture of 768 by 768, from far away": (768, 768, (0.1, 0.1), (0.9, 0.9)),
    },
}
