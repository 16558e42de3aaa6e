import numpy as np
from pyglm import glm

from tests.tools.quiz.arithmetic import numbers_in


def point_light_brightness(text):
    numbers = numbers_in(text)
    light = glm.dvec3(numbers[:3])
    brightness, light_range = numbers[3:5]
    point = glm.dvec3(numbers[5:8])
    diffuse = numbers[8]
    normal = glm.dvec3(numbers[9:12])
    attenuation = light_range**2 / (light_range**2 + glm.distance2(light, point))
    return brightness * attenuation * diffuse * glm.dot(normal, glm.normalize(light - point))


def sum_of_three_lights(text):
    numbers = numbers_in(text)
    diffuse, colour, *normal = numbers[13:18]
    for *direction, brightness in np.reshape(numbers[1:13], (3, 4)):
        assert np.isclose(np.linalg.norm(direction), 1)
        if np.dot(direction, normal) > 0:
            colour += diffuse * brightness * np.dot(direction, normal)
    return colour


def spotlight_cone_angle(text):
    """From the sine and the cosine together, so nothing is normalised."""
    numbers = numbers_in(text)
    aim = numbers[3:6]
    ray = np.subtract(numbers[7:10], numbers[:3])
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(ray, aim)), ray @ aim))


def spotlight_soft_edge(text):
    numbers = numbers_in(text)
    aim, to_light = np.reshape(numbers[:6], (2, 3))
    return glm.smoothstep(*numbers[7:9], float(-to_light @ aim))
