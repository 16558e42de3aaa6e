"""Questions on the optional effects: ellipses, eclipses, rings, clouds, dithering and instances."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.bodies import Orbit, orbit_offset
from solar.tools.quiz import Question, bracketed, number, vector
from solar.tools.viewer.text.diagram import Diagram


def _orbit_picture(orbit: Orbit, time: float) -> Image.Image:
    """The orbit has a radius of 1, and is seen from +y."""
    e = orbit.eccentricity
    diagram = Diagram((3.2, 2.4), (340, 255), (1.3 + e, 1.1), "light")
    angles = np.linspace(0, math.tau, 73)
    ellipse = np.column_stack([np.cos(angles) - e, math.sqrt(1 - e * e) * np.sin(angles)])
    x, _, z = orbit_offset(orbit, time)
    diagram.line(ellipse, "plain", 0.015)
    diagram.line([(-1.2 - e, 0), (1.6 - e, 0)], "#909090", 0.01)
    diagram.arrowhead((0, 0), (1.65 - e, 0), "#909090", 0.1)
    diagram.line([(x, -z), (x, 0)], "#909090", 0.01)
    diagram.write((1.75 - e, 0), "x", "plain", 0.16)
    for name, point, offset in [
        ("Sun", (0, 0), (0, -0.18)),
        ("time 0", (1 - e, 0), (0.29, 0.14)),
        ("planet", (x, -z), (0.16, 0.2)),
    ]:
        diagram.dot(point, 0.05, "keyword")
        diagram.write(np.add(point, offset), name, "keyword", 0.15)
    return diagram.finished()


def _rings_picture() -> Image.Image:
    diagram = Diagram((26, 11), (440, 190), (9, 5), "light")
    fragment, light = (2.6, -1.5), (14.5, 4)
    diagram.dot((0, 0), 3, "#c8c8c8")
    for side in -1, 1:
        diagram.line([(4 * side, 0), (8 * side, 0)], "plain", 0.25)
    diagram.line([fragment, light], "keyword", 0.1)
    diagram.dot(fragment, 0.25, "keyword")
    diagram.dot(light, 0.45, "keyword")
    diagram.write((0, 0), "planet", "plain", 0.9)
    diagram.write((-6, 0.9), "rings", "plain", 0.9)
    diagram.write((5, -2.3), "fragment", "keyword", 0.9)
    diagram.write((14.5, 5.1), "light", "keyword", 0.9)
    diagram.write((13.5, -4), "not to scale", "plain", 0.75)
    return diagram.finished()


def time_on_ellipse(random: Random) -> Question | None:
    a = random.choice([5, 10, 20])
    e = random.choice([0.3, 0.4, 0.5, 0.6])
    period = random.choice([20, 30, 40, 60])
    cosine = random.choice([-0.3, -0.2, -0.1, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8])
    if abs(cosine - e) < 0.15:
        return None
    x = a * (cosine - e)
    E = math.acos(cosine)
    degrees = number(math.degrees(E), 3)
    M = E - e * math.sin(E)
    per_radian = period / math.tau
    from_centre = math.acos(x / a)
    return Question(
        text=f"A planet's orbit is an ellipse, with the eccentricity e = {e}. Half of its longest diameter "
        f"is a = {a}, and its period is {period} seconds. The planet obeys Kepler's equation.\n"
        "The Sun is at a focus, which is the origin. At time 0, the planet is on the +x axis, "
        "at its closest point to the Sun.\n"
        f"After how many seconds does the planet first reach x = {number(x)}?",
        answer=M * per_radian,
        working=[
            "At the eccentric anomaly E, the planet has x = a (cos E − e).",
            f"cos E = {number(x)} / {a} + {e} = {number(cosine)}",
            f"E in degrees = arccos({number(cosine)}) = {degrees}°",
            f"E in radians = {degrees} × π / 180 = {number(E)}",
            "Kepler's equation gives the mean anomaly M, which grows by 2π in each period.",
            f"M = E − e sin E = {number(E)} − {e} × sin {degrees}° = {number(M)}",
            f"time = {period} × {number(M)} / (2 × π) = {number(M * per_radian)}",
        ],
        mistakes=[
            (E * per_radian, "You used E in place of M. Only M grows evenly with time."),
            ((2 * E - M) * per_radian, "You added e sin E. Kepler's equation is M = E − e sin E."),
            (
                (from_centre - e * math.sin(from_centre)) * per_radian,
                "You measured x from the centre of the ellipse. The origin is the Sun, ae from the centre.",
            ),
            ((E - e * cosine) * per_radian, "You used cos E. Kepler's equation is M = E − e sin E."),
        ],
        decimals=1,
        marks=3,
        picture=_orbit_picture(Orbit(1, period, eccentricity=e), M * per_radian),
        alt="An ellipse, with the Sun on its long axis, right of its centre. "
        "The planet starts at the right end, and has moved counter-clockwise along the upper half.",
        chapter=24,
    )


def colour_in_eclipse(random: Random) -> Question | None:
    sun_radius, sun_distance = random.randint(8, 16), random.choice([80, 100, 120])
    moon_radius, moon_distance = random.choice([0.5, 1, 1.5]), random.choice([10, 12, 15, 20])
    d = random.choice([0.5, 1, 1.5])
    ambient = random.choice([0.1, 0.15, 0.2])
    diffuse = random.choice([0.6, 0.7, 0.8])
    a = math.degrees(math.asin(sun_radius / sun_distance))
    b = math.degrees(math.asin(moon_radius / moon_distance))
    if d + 0.3 > a - b:
        return None
    covered = b**2 / a**2
    colour = ambient + (1 - covered) * diffuse
    return Question(
        text=f"The Sun has the radius {sun_radius}, "
        f"and its centre is at a distance of {sun_distance} from a fragment. "
        f"A moon has the radius {moon_radius}, "
        f"and its centre is at a distance of {moon_distance} from the fragment. "
        f"Seen from the fragment, the angle between their centres is d = {d}°.\n"
        "In the fragment's sky, treat the Sun and the moon as two flat discs. "
        "All parts of the Sun's disc are equally bright.\n"
        "All colours are grey, so each is one number. "
        f"Without the moon, the fragment's ambient term is {ambient}, and its diffuse term is {diffuse}. "
        "It has no specular term. What is its colour with the moon?",
        answer=colour,
        working=[
            "A sphere of radius r at the distance D has the angular radius arcsin(r / D).",
            f"for the Sun: a = arcsin({sun_radius} / {sun_distance}) = {number(a)}°",
            f"for the moon: b = arcsin({moon_radius} / {moon_distance}) = {number(b)}°",
            "d is less than a − b. So the whole moon is inside the Sun's disc, which is the antumbra.",
            f"covered fraction = b² / a² = {number(b)}² / {number(a)}² = {number(covered)}",
            "The visible fraction multiplies the diffuse term. The ambient term does not change.",
            f"colour = {ambient} + (1 − {number(covered)}) × {diffuse} = {number(colour)}",
        ],
        mistakes=[
            (ambient, "You tested only the Sun's centre. A ring of the Sun is still visible."),
            (ambient + covered * diffuse, "You multiplied by the covered fraction. Use the visible one."),
            (ambient + (1 - b / a) * diffuse, "You compared the radii. Compare the areas, with b² / a²."),
            ((1 - covered) * (ambient + diffuse), "You reduced the ambient term too. It does not change."),
        ],
        marks=3,
        chapter=25,
    )


def ring_shadow_coordinate(random: Random) -> Question | None:
    x, depth, z = random.sample([1, 2, 2], 3)
    fraction = random.choice([0.05, 0.1, 0.2])
    start = np.array([x, -depth, z])
    light = np.array([5 * random.randint(2, 16), depth / fraction - depth, 5 * random.randint(2, 16)])
    inner = 4
    outer = random.choice([8, 9, 12])
    crossing = start + fraction * (light - start)
    radius = math.hypot(*crossing)
    u = (radius - inner) / (outer - inner)
    if not 0.1 < u < 0.9 or start @ (light - start) <= 0:
        return None
    from_light = math.hypot(*(light + fraction * (start - light))[::2])
    along_position = math.hypot(*(start + fraction * light)[::2])
    return Question(
        text=f"A planet's rings lie in the plane y = 0, around the origin. Their texture has u = 0 at the "
        f"inner edge, whose radius is {inner}. u grows evenly to 1 at the outer edge, of radius {outer}.\n"
        f"A fragment of the planet is at {vector(start)}, and a point light is at {vector(light)}.\n"
        "To find the rings' shadow on this fragment, the shader reads their opacity. At which u?",
        answer=u,
        working=[
            "Find where the line from the fragment to the light crosses the plane y = 0.",
            f"fraction of the line = −{depth} / (−{depth} − {number(light[1])}) = {fraction}",
            f"x = {x} + {fraction} × ({number(light[0])} − {x}) = {number(crossing[0])}",
            f"z = {z} + {fraction} × ({number(light[2])} − {z}) = {number(crossing[2])}",
            f"radius = √({number(crossing[0])}² + {number(crossing[2])}²) = {number(radius)}",
            f"u = ({number(radius)} − {inner}) / ({outer} − {inner}) = {number(u)}",
        ],
        mistakes=[
            (radius / outer, "You measured u from the centre. It is 0 at the inner edge."),
            ((radius - inner) / outer, "You divided by the outer radius. Divide by the rings' width."),
            ((crossing[0] - inner) / (outer - inner), "You used only x. The radius depends on x and z."),
            (
                (from_light - inner) / (outer - inner),
                "You measured the fraction from the light. It is measured from the fragment.",
            ),
            (
                (along_position - inner) / (outer - inner),
                "You used the light's position as its direction. Subtract the fragment's position first.",
            ),
            (
                (math.hypot(radius, depth) - inner) / (outer - inner),
                "You kept the fragment's y. Where the line crosses the rings, y is 0.",
            ),
        ],
        marks=3,
        picture=_rings_picture(),
        alt="A planet and its rings, seen from the side. The fragment is below the rings, "
        "and the light is above them.",
        chapter=26,
    )


def city_under_cloud(random: Random) -> Question:
    ground = random.choice([0.1, 0.2, 0.3, 0.4, 0.5])
    cloud = random.choice([0.2, 0.3, 0.4, 0.6, 0.7])
    city = random.choice([0.4, 0.5, 0.6, 0.7, 0.8])
    ambient = random.choice([0.1, 0.2, 0.3])
    facing = -random.choice([0.3, 0.4, 0.5, 0.6])
    surface = (1 - cloud) * ground + cloud
    seen = (1 - cloud) * city
    colour = ambient * surface + seen
    return Question(
        text=f"At a fragment on a planet's night side, N · L is {number(facing)}. All colours are grey. "
        f"The ground has the colour T = {ground}, and a city there emits light of brightness {city}. "
        f"A white cloud with the opacity c = {cloud} covers both.\n"
        f"The lighting multiplies a surface's colour by {ambient} + max(N · L, 0). "
        "There is no specular term, and the atmosphere adds no light.\n"
        "What is the fragment's colour?",
        answer=colour,
        working=[
            "A cloud reflects light, so mix it with the ground before the lighting.",
            f"new T = (1 − {cloud}) × {ground} + {cloud} × 1 = {number(surface)}",
            f"lit = {number(surface)} × ({ambient} + max({number(facing)}, 0)) = {number(ambient * surface)}",
            "A city emits its own light, so add it after the lighting. The cloud hides some of it.",
            f"colour = {number(ambient * surface)} + (1 − {cloud}) × {city} = {number(colour)}",
        ],
        mistakes=[
            (ambient * (surface + seen), "You added the city before the lighting. It needs no light."),
            (
                (1 - cloud) * (ambient * ground + city) + cloud,
                "You added the cloud after the lighting. Then it would shine at night.",
            ),
            (ambient * surface + city, "You added all of the city's light. The cloud hides some of it."),
            (
                ambient * (ground + cloud) + seen,
                "You added the cloud to the ground. It also hides some of the ground.",
            ),
        ],
        decimals=3,
        chapter=27,
    )


def dithered_percentage(random: Random) -> Question | None:
    value = random.randint(10, 99) / 1000
    level = 255 * value
    lower = math.floor(level)
    fraction = level - lower
    if not 0.1 < fraction < 0.9:
        return None
    asked, percentage = random.choice([(lower, 100 - 100 * fraction), (lower + 1, 100 * fraction)])
    undithered = 100 if round(level) == asked else 0
    return Question(
        text=f"In a large, dark part of a glow, a shader calculates the red value {value} for every pixel. "
        "The screen has the levels 0 to 255, for the values 0 to 1. The GPU rounds to the nearest level.\n"
        "For dithering, the shader first adds noise, which is spread evenly "
        "between minus half a level and plus half a level.\n"
        f"What percentage of these pixels get the level {asked}?",
        answer=percentage,
        working=[
            f"true level = {value} × 255 = {number(level)}",
            f"With the noise, the levels are spread evenly from {number(level - 0.5)} "
            f"to {number(level + 0.5)}. That range is 1 wide.",
            f"The part below {lower + 0.5} is rounded to {lower}, and the rest is rounded to {lower + 1}.",
            f"percentage = 100 × ({number(min(level, asked) + 0.5)} − {number(max(level, asked) - 0.5)})"
            f" = {number(percentage)}",
        ],
        mistakes=[
            (100 - percentage, "That is for the other level. The nearer level gets more of the pixels."),
            (undithered, "You left out the noise. Without it, all pixels get one level."),
            (50, "The two levels are not equally common. Their average must be the true level."),
        ],
        decimals=1,
        chapter=29,
    )


def instanced_vertex_position(random: Random) -> Question:
    positions = random.sample([-3, -2, -1, 1, 2, 3], 4)
    sizes = random.sample(range(2, 7), 4)
    offsets = random.sample(range(10, 100, 10), 4)
    vertex, instance = random.sample([1, 2, 3], 2)
    spacing = random.choice([100, 200, 300])

    def x(vertex_row: int, instance_row: int, instance_id: int) -> int:
        return sizes[instance_row] * positions[vertex_row] + offsets[instance_row] + spacing * instance_id

    result = x(vertex, instance, instance)
    return Question(
        text="One call draws four instances of a mesh that has four vertices. "
        "Each attribute is one float, and has a buffer of its own.\n"
        f"position has the divisor 0, which is the default. Its buffer holds {vector(positions)}.\n"
        f"size has the divisor 1. Its buffer holds {vector(sizes)}.\n"
        f"offset has the divisor 1. Its buffer holds {vector(offsets)}.\n"
        f"The vertex shader calculates x = size × position + offset + {spacing} × gl_InstanceID.\n"
        f"What is x for vertex {vertex} of instance {instance}? Vertices and instances are counted from 0.",
        answer=result,
        working=[
            f"With the divisor 0, the vertex chooses the row. So position is {number(positions[vertex])}.",
            "With the divisor 1, the instance chooses the row. "
            f"So size is {sizes[instance]}, and offset is {offsets[instance]}.",
            f"x = {sizes[instance]} × {bracketed(positions[vertex])} + {offsets[instance]}"
            f" + {spacing} × {instance} = {result}",
        ],
        mistakes=[
            (x(vertex, vertex, instance), "You read every buffer by the vertex. That ignores the divisors."),
            (x(instance, vertex, instance), "You swapped the divisors. 1 means a row for each instance."),
            (x(vertex - 1, instance - 1, instance), "You counted the rows from 1. The first row is row 0."),
        ],
        decimals=0,
        marks=1,
        chapter=30,
    )
