"""Questions on shadow maps: depths, the bias, and soft edges."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.software.geometry import divide
from solar.tools.quiz import Question, bracketed, matrix, number, vector
from solar.tools.viewer.text.diagram import Diagram
from solar.transforms import Y, look_at, orthographic

SUN_ANGLES = [15, 20, 25, 30, 35, 40, 50, 55, 60]  # at 45 degrees, the sine and the cosine are equal


def _wall_picture(degrees: int) -> Image.Image:
    """It is not to scale, so the gap cannot be measured."""
    diagram = Diagram((12, 6.5), (420, 230), (5.5, 1.3), "light")
    top = np.array([0, 2.6])
    towards_sun = np.array([-4.4, 2.6]) / math.hypot(4.4, 2.6)
    shadow_end = (4.4, 0)
    diagram.line([(-5, 0), (6, 0)], "plain", 0.04)
    diagram.line([np.zeros(2), top], "plain", 0.12)
    diagram.line([(1.5, -0.12), (4.4, -0.12)], "plain", 0.26)
    diagram.line([top + 3.5 * towards_sun, shadow_end], "keyword", 0.05)
    diagram.arrowhead(top + 3.5 * towards_sun, top + 1.5 * towards_sun, "keyword", 0.45)
    diagram.write((-1.4, 4.5), "sunlight", "keyword", 0.5)
    diagram.write((2.75, 0.38), f"{degrees}°", "keyword", 0.5)
    diagram.write((-0.75, 1.2), "wall", "plain", 0.5)
    diagram.write((0.75, -0.65), "gap", "plain", 0.5)
    diagram.write((3, -0.65), "shadow", "plain", 0.5)
    diagram.write((-3.4, -0.65), "not to scale", "plain", 0.4)
    return diagram.finished()


def shadow_map_depth(random: Random) -> Question | None:
    x, y, z = random.sample([1, 2, 2], 3)
    forward = np.array([x * random.choice([-1, 1]), -y, z * random.choice([-1, 1])])
    target = np.array([random.randint(-3, 3), random.randint(0, 2), random.randint(-3, 3)])
    radius = random.choice([6, 9, 12])
    eye = target - forward * radius // 3
    P = target + random.choices([-3, -2, -1, 1, 2, 3], k=3)
    offset = P - eye
    if not offset.all() or (P - target) @ forward == 0:
        return None
    far = 2 * radius
    sun_from_world = orthographic(-radius, radius, -radius, radius, 0, far) @ look_at(eye, target, Y)
    ndc_z = divide(sun_from_world @ (*P, 1))[2]
    depth = 0.5 + 0.5 * ndc_z
    products = " + ".join(f"{bracketed(a)} × {bracketed(b)}" for a, b in zip(offset, forward, strict=True))
    return Question(
        text=f"The Sun's camera has its eye at {vector(eye)}, and looks in the direction {vector(forward)}.\n"
        f"Its projection is orthographic, with near = 0 and far = {far}. "
        "Depths in the shadow map go from 0 at the near side of its box to 1 at the far side.\n"
        f"A fragment is at P = {vector(P)}, inside the box. "
        "What is its depth, which is compared with the shadow map?",
        answer=depth,
        working=[
            f"P − eye = {vector(offset)}",
            "The Sun's rays are parallel, so only the distance along its direction counts.",
            "That direction has the length 3. So divide the dot product by 3.",
            f"distance = ({products}) / 3 = {number(depth * far)}",
            "In an orthographic projection, the depth is proportional to that distance.",
            f"depth = {number(depth * far)} / {far} = {number(depth)}",
        ],
        mistakes=[
            (ndc_z, "That is z in NDC, from −1 to 1. Multiply it by 0.5, and add 0.5."),
            (3 * depth, "You did not normalise the Sun's direction."),
            (
                math.hypot(*offset) / far,
                "You used the distance from the eye to P. Use only its part along the Sun's direction.",
            ),
        ],
        decimals=3,
        marks=3,
        chapter=14,
    )


def smallest_shadow_bias(random: Random) -> Question | None:
    width, depth = random.sample([4, 8, 10, 16, 20, 32], 2)
    texels = random.choice([128, 256, 512])
    degrees = random.choice(SUN_ANGLES)
    tangent = math.tan(math.radians(degrees))
    half_texel = width / texels / 2
    extra_depth = half_texel / tangent
    thousandths = 1000 * extra_depth / depth
    if not 2 < thousandths < 20:
        return None
    return Question(
        text=f"The Sun's orthographic box is {width} units wide and high, and {depth} units deep. "
        f"Its shadow map has {texels} texels along each side. "
        f"The Sun's rays meet a flat floor at the angle β = {degrees}°, which is measured from the floor. "
        "The floor's depth changes from row to row of the map, but not along a row.\n"
        "Each texel stores the depth at its centre, from 0 at the near side of the box to 1 at the far side. "
        "A fragment reads only the nearest texel.\n"
        "Find the smallest bias that removes the shadow acne from the floor. "
        "What is that bias multiplied by 1000?",
        answer=thousandths,
        working=[
            "A fragment is at most half a texel from the centre of its texel.",
            f"half a texel = {width} / {texels} / 2 = {number(half_texel, 6)}",
            "The ray to that fragment travels an extra depth before it meets the floor.",
            f"extra depth = {number(half_texel, 6)} / tan {degrees}° = {number(extra_depth, 6)}",
            "Stored depths are fractions of the depth of the box.",
            f"1000 × bias = 1000 × {number(extra_depth, 6)} / {depth} = {number(thousandths)}",
        ],
        mistakes=[
            (2 * thousandths, "You used a whole texel. A fragment is at most half a texel from the centre."),
            (thousandths * tangent**2, "You multiplied by tan β. A lower Sun needs more bias, so divide."),
            (thousandths * depth, "That is in the world's units. Divide by the depth of the box."),
        ],
        decimals=1,
        marks=3,
        chapter=14,
    )


def peter_panning_gap(random: Random) -> Question:
    depth = random.choice([8, 10, 12, 16, 20, 25])
    bias = random.choice([0.02, 0.03, 0.04, 0.05, 0.06, 0.08])
    degrees = random.choice(SUN_ANGLES)
    along_ray = bias * depth
    gap = along_ray * math.cos(math.radians(degrees))
    return Question(
        text=f"The Sun's orthographic box is {depth} units deep. The shadow bias is {bias}. "
        f"The Sun's rays meet a flat floor at the angle β = {degrees}°, which is measured from the floor.\n"
        "Depths in the shadow map go from 0 to 1 across the box. Ignore the size of its texels.\n"
        "A tall, thin, vertical wall stands on the floor. It faces the Sun.\n"
        "How wide is the lit gap on the floor, between the wall and its shadow?",
        answer=gap,
        working=[
            "A point is in shadow only if it is farther than the wall by more than the bias.",
            f"distance along a ray = {bias} × {depth} = {number(along_ray)}",
            "That piece of the ray is the hypotenuse of a right triangle. The gap is the side next to β.",
            f"gap = {number(along_ray)} × cos {degrees}° = {number(gap)}",
        ],
        mistakes=[
            (along_ray, "That is the distance along a ray. The gap is measured along the floor."),
            (
                along_ray * math.sin(math.radians(degrees)),
                "You used the sine. That gives a height on the wall.",
            ),
            (gap / depth, "The bias is a fraction of the depth of the box. Multiply it by that depth."),
        ],
        picture=_wall_picture(degrees),
        alt="Sunlight passes over a wall. On the floor, there is a gap between the wall and its shadow.",
        chapter=14,
    )


def percentage_closer_brightness(random: Random) -> Question | None:
    # Depths are in hundredths here, so that the comparisons are exact.
    depth = random.randint(50, 80)
    bias = random.choice([3, 4, 5])
    differences = [-30, -29, -28, -bias - 1, -bias + 1, -1, 1, 2]
    stored = depth + np.reshape(random.choices(differences, k=9), (3, 3))
    lit = int(np.sum(depth - bias <= stored))
    lit_without_bias = int(np.sum(depth <= stored))
    if not 2 <= lit <= 7:
        return None
    ambient = random.choice([0.1, 0.15, 0.2])
    diffuse = random.choice([0.5, 0.6, 0.7, 0.8])
    brightness = ambient + diffuse * lit / 9
    limit = number((depth - bias) / 100)
    return Question(
        text=f"A fragment's depth from the Sun is {depth / 100}, and the shadow bias is {bias / 100}. "
        f"Its ambient term is {ambient}. In full sunlight, its diffuse term is {diffuse}. "
        "It has no specular term.\n"
        "Percentage-closer filtering reads these nine depths from the shadow map, with equal weights. "
        "A smaller depth is nearer to the Sun.\n"
        f"{matrix(stored / 100)}\n"
        "How bright is the fragment?",
        answer=brightness,
        working=[
            f"depth − bias = {depth / 100} − {bias / 100} = {limit}",
            f"A test says shadow if its stored depth is less than {limit}.",
            f"So {9 - lit} tests say shadow, and {lit} say lit.",
            "A shadow removes only the Sun's light. The ambient term stays.",
            f"brightness = {ambient} + {diffuse} × {lit} / 9 = {number(brightness)}",
        ],
        mistakes=[
            (ambient + diffuse * lit_without_bias / 9, "You left out the bias."),
            (ambient + diffuse * (9 - lit) / 9, "You counted the tests that say shadow. Count the lit ones."),
            ((ambient + diffuse) * lit / 9, "You darkened the ambient term too. It stays in a shadow."),
            (lit / 9, "That is the lit fraction. Multiply it by the diffuse term, and add the ambient term."),
            (
                ambient + diffuse * stored.mean() / 100,
                "You averaged the depths. Test each depth, and average the results.",
            ),
        ],
        chapter=14,
    )
