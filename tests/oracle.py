"""The documented motion and lighting, ray-traced on exact spheres and boxes. It shares no code with solar.

It reads a scene's TOML itself, works in world space, and has no matrices of four rows, meshes or clipping.
"""

import tomllib
from fractions import Fraction
from types import SimpleNamespace

import numpy as np


def turn(axis, degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array({
        "x": [[1, 0, 0], [0, c, -s], [0, s, c]],
        "y": [[c, 0, s], [0, 1, 0], [-s, 0, c]],
        "z": [[c, -s, 0], [s, c, 0], [0, 0, 1]],
    }[axis])  # fmt: skip


def angle(motion, time):
    turns = Fraction(time) / Fraction(motion["period"]) % 1 if "period" in motion else 0
    return motion.get("phase", 0) + 360 * float(turns)


def centre(bodies, name, time):
    if name is None:
        return np.zeros(3)
    body = bodies[name]
    orbit = body.get("orbit", {})
    plane = turn("y", orbit.get("node", 0)) @ turn("x", orbit.get("inclination", 0))
    offset = plane @ turn("y", angle(orbit, time)) @ (orbit.get("radius", 0), 0, 0)
    return centre(bodies, body.get("parent"), time) + body.get("position", (0, 0, 0)) + offset


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def dot(a, b):
    return (a * b).sum(axis=-1, keepdims=True)


def rays(camera, size):
    eye, target = np.array(camera["eye"], float), np.array(camera.get("target", (0, 0, 0)), float)
    forward = unit(target - eye)
    right = unit(np.cross(forward, camera.get("up", (0, 1, 0))))
    x, y = np.meshgrid(np.arange(size[0]) + 0.5 - size[0] / 2, size[1] / 2 - np.arange(size[1]) - 0.5)
    pixel = 2 * np.tan(np.radians(camera.get("fov", 45)) / 2) / size[1]
    across = pixel * (x[..., None] * right + y[..., None] * np.cross(right, forward))
    if camera.get("projection") == "orthographic":
        return eye + across * np.linalg.norm(target - eye), forward + 0 * across
    return eye + 0 * across, unit(forward + across)


def sample(picture, on_sphere):
    """Bilinear, with north on top, longitude 0 in the middle on +X, and east towards -Z."""
    height, width, _ = picture.shape
    x, y, z = on_sphere.T
    column = (np.arctan2(-z, x) / (2 * np.pi) + 0.5) * width - 0.5
    row = np.arccos(y.clip(-1, 1)) / np.pi * height - 0.5
    total = 0
    for across in 0, 1:
        for down in 0, 1:
            weight = np.abs(1 - across - column % 1) * np.abs(1 - down - row % 1)
            rows, columns = np.floor(row + down).clip(0, height - 1), np.floor(column + across) % width
            total = total + weight[:, None] * picture[rows.astype(int), columns.astype(int)] / 255
    return total


def phong(light, material, T, S, N, L, V, blinn=False):
    diffuse = np.array(material.get("diffuse", 1))
    cosine = dot(N, unit(L + V)) if blinn else dot(2 * dot(N, L) * N - L, V)
    highlight = np.maximum(cosine, 0) ** material.get("shininess", 32) * (dot(N, L) > 0)
    return {
        "ambient": T * light.get("ambient", 0.1) * material.get("ambient", diffuse) + 0 * N,
        "diffuse": T * light.get("diffuse", 1) * diffuse * np.maximum(dot(N, L), 0),
        "specular": S * light.get("specular", 1) * material.get("specular", 0.5) * highlight,
    }


def trace(text, time=0, size=(320, 240), maps=None, terms=("ambient", "diffuse", "specular"), blinn=False):
    """`colour` from 0 to 255, the number of the body at each pixel (0 for none), and more about each hit."""
    scene, maps = tomllib.loads(text), maps or {}
    bodies, light = {body["name"]: body for body in scene["body"]}, scene.get("light", {})
    suns = [name for name, body in bodies.items() if body.get("emissive")]
    lamp = np.array(light["position"]) if "position" in light else centre(bodies, suns[0], time)
    origin, direction = rays(scene["camera"], size)
    nearest, label = np.full(size[::-1], np.inf), np.zeros(size[::-1], int)
    colour, points, day = np.zeros_like(origin), np.zeros_like(origin), np.zeros(size[::-1])
    face = np.zeros_like(label)

    for number, (name, body) in enumerate(bodies.items(), 1):
        spin, radii = body.get("spin", {}), body.get("radius", 1) * np.array(body.get("scale", (1, 1, 1)))
        axes = turn("z", spin.get("tilt", 0)) @ turn("y", angle(spin, time))
        start, way = (origin - centre(bodies, name, time)) @ axes / radii, direction @ axes / radii
        closest = -dot(start, way) / dot(way, way)
        inside = (1 - dot(start + closest * way, start + closest * way)) / dot(way, way)
        distance = (closest - np.sqrt(inside.clip(0)))[..., 0]
        if (
            is_box := body.get("mesh") == "cube"
        ):  # a ray is inside from its last slab in to its first slab out
            enters, leaves = np.sort([(side - start) / way for side in (-1, 1)], axis=0)
            distance, inside = enters.max(axis=2), (leaves.min(axis=2) - enters.max(axis=2))[..., None]
        hit = (inside[..., 0] > 0) & (distance > 0) & (distance < nearest)
        nearest[hit], label[hit] = distance[hit], number

        on_sphere = start[hit] + distance[hit, None] * way[hit]
        if is_box:
            on_sphere = np.trunc(on_sphere * (1 + 1e-9))
            face[hit] = np.abs(on_sphere).argmax(axis=1)
        P = points[hit] = origin[hit] + distance[hit, None] * direction[hit]
        N, material = unit(on_sphere / radii @ axes.T), body.get("material", {})
        T = sample(maps[body["texture"]], on_sphere) if "texture" in body else np.ones(3)
        S = sample(maps[body["specular_map"]], on_sphere) if "specular_map" in body else T
        if body.get("emissive"):
            colour[hit] = T * material.get("diffuse", 1)
        else:
            parts = phong(light, material, T, S, N, unit(lamp - P), -direction[hit], blinn)
            colour[hit], day[hit] = sum(parts[term] for term in terms), dot(N, unit(lamp - P))[:, 0]
    return SimpleNamespace(colour=255 * colour.clip(0, 1), label=label, points=points, day=day, face=face)
