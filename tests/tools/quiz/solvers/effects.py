import re

import numpy as np

from tests.tools.quiz.arithmetic import numbers_in


def time_on_ellipse(text):
    """Add up the thin slices that the line from the Sun covers, in half of an orbit."""
    e, a, period, _, x, _ = numbers_in(text)
    angles = np.linspace(0, np.pi, 4001)
    distances = a * (1 - e**2) / (1 + e * np.cos(angles))
    areas = np.cumsum([0, *(distances[:-1] * distances[1:])])
    return np.interp(-x, -distances * np.cos(angles), areas) / areas[-1] * period / 2


def colour_in_eclipse(text):
    """Cut the Sun's disc into thin rows, and measure how much of each row the moon covers."""
    sun_radius, sun_distance, moon_radius, moon_distance, d, ambient, diffuse, _ = numbers_in(text)
    a, b = np.degrees(np.arcsin([sun_radius / sun_distance, moon_radius / moon_distance]))
    rows = np.linspace(-a, a, 200001)
    sun = np.sqrt(np.maximum(a**2 - rows**2, 0))
    moon = np.sqrt(np.maximum(b**2 - (rows - d) ** 2, 0))
    return ambient + diffuse * (1 - np.minimum(sun, moon).sum() / sun.sum())


def ring_shadow_coordinate(text):
    _, _, inner, _, outer, *points, _ = numbers_in(text)
    fragment, light = np.reshape(points, (2, 3))
    heights = fragment[1], light[1]
    crossing = [np.interp(0, heights, ends) for ends in zip(fragment, light, strict=True)]
    return np.interp(np.linalg.norm(crossing), (inner, outer), (0, 1))


def city_under_cloud(text):
    """The cloud covers a fraction of the pixel. Light the cloud and the ground separately."""
    facing, ground, city, cloud, ambient = numbers_in(text)[:5]
    light = ambient + max(facing, 0)
    return np.average([light, light * ground + city], weights=[cloud, 1 - cloud])


def dithered_percentage(text):
    value, *_, asked, _ = numbers_in(text)
    noise = (np.arange(10000) + 0.5) / 10000 - 0.5
    return 100 * np.mean(np.round(255 * value + noise) == asked)


def instanced_vertex_position(text):
    """OpenGL reads the row instance // divisor, unless the divisor is 0."""
    buffers = {name: numbers_in(rest) for name, rest in re.findall(r"(\w+) has the divisor (.*)", text)}
    spacing, vertex, instance, _ = numbers_in(text)[-4:]
    values = {}
    for name, (divisor, *rows) in buffers.items():
        values[name] = rows[int(instance // divisor if divisor else vertex)]
    return values["size"] * values["position"] + values["offset"] + spacing * instance
