"""Questions on flight: Bézier curves, quaternions and slerp."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.tools.quiz import Question, bracketed, dot_sum, number, vector
from solar.tools.viewer.text.diagram import Diagram
from solar.transforms import Vector, rotate

LENGTH_ONE = [(0.2, 0.4, 0.4, 0.8), (0.1, 0.5, 0.5, 0.7), (0.1, 0.3, 0.3, 0.9), (0.1, 0.1, 0.7, 0.7)]


def _control_points(random: Random) -> Vector:
    """Four rows, which make an arch."""
    a = [random.randint(1, 2), random.randint(1, 3)]
    b = [random.randint(3, 4), random.randint(6, 9)]
    c = [random.randint(7, 9), random.randint(6, 9)]
    d = [random.randint(10, 12), random.randint(1, 4)]
    return np.array([a, b, c, d])


def _picture(points: Vector) -> Image.Image:
    diagram = Diagram((14, 11), (320, 250), (0.5, 0.3), "light")
    diagram.line(points, "plain", 0.06)
    for name, point, side in zip("abcd", points, [-1, -1, 1, 1], strict=True):
        diagram.dot(point, 0.17, "keyword")
        diagram.write(np.add(point, (0.55 * side, 0.5)), name, "keyword", 0.8)
    return diagram.finished()


def _quaternion(random: Random) -> Vector:
    """It has length 1, and its w is positive."""
    sizes = random.sample(random.choice(LENGTH_ONE), 4)
    signs = [1, *random.choices([-1, 1], k=3)]
    return np.multiply(sizes, signs)


def _product(p: Vector, q: Vector) -> Vector:
    w = p[0] * q[0] - p[1:] @ q[1:]
    xyz = p[0] * q[1:] + q[0] * p[1:] + np.cross(p[1:], q[1:])
    return np.array([w, *xyz])


def bezier_point(random: Random) -> Question:
    points = _control_points(random)
    a, b, c, d = points
    t = random.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    s = 1 - t
    weights = np.array([s**3, 3 * s**2 * t, 3 * s * t**2, t**3])
    axis = random.randrange(2)
    name = "xy"[axis]
    values = points[:, axis]
    return Question(
        text=f"A cubic Bézier curve has the control points a = {vector(a)}, b = {vector(b)}, "
        f"c = {vector(c)} and d = {vector(d)}.\n"
        f"What is the {name} of its point at t = {t}? The curve starts at a, where t is 0, "
        "and ends at d, where t is 1.",
        answer=weights @ values,
        working=[
            f"s = 1 − {t} = {number(s)}",
            f"weight of a = s³ = {number(s)}³ = {number(weights[0])}",
            f"weight of b = 3s²t = 3 × {number(s)}² × {t} = {number(weights[1])}",
            f"weight of c = 3st² = 3 × {number(s)} × {t}² = {number(weights[2])}",
            f"weight of d = t³ = {t}³ = {number(weights[3])}",
            f"{name} = {dot_sum(weights, values)} = {number(weights @ values)}",
        ],
        mistakes=[
            (weights[::-1] @ values, "You swapped t and 1 − t. The weight of a is (1 − t)³."),
            (weights / (1, 3, 3, 1) @ values, "You left out the factor 3 in the weights of b and c."),
            (s * a[axis] + t * d[axis], "That is on the straight line from a to d. Use b and c too."),
            (weights[[0, 2, 1, 3]] @ values, "You swapped the weights of b and c. The weight of b is 3s²t."),
        ],
        marks=3,
        picture=_picture(points),
        alt="The four control points, joined in order by straight lines.",
        chapter=15,
    )


def bezier_segment_from_velocities(random: Random) -> Question:
    start, end = random.sample(range(1, 13), 2)
    start_handle, end_handle = random.sample([-4, -3, -2, -1, 1, 2, 3, 4], 2)
    b = start + start_handle
    c = end - end_handle
    middle = (start + 3 * b + 3 * c + end) / 8
    return Question(
        text="A ship flies along one segment of a path, which is a cubic Bézier curve. "
        "Its velocity is the derivative of its position with respect to t.\n"
        f"At t = 0, the ship's x is {start}, and the x of its velocity is {number(3 * start_handle)}.\n"
        f"At t = 1, the ship's x is {end}, and the x of its velocity is {number(3 * end_handle)}.\n"
        "What is the ship's x at t = 0.5?",
        answer=middle,
        working=[
            f"Use only the x of each control point. The ends are the keyframes, so a is {start}, "
            f"and d is {end}.",
            "The velocity is 3 (b − a) at the start, and 3 (d − c) at the end.",
            f"b = {start} + {bracketed(3 * start_handle)} / 3 = {number(b)}",
            f"c = {end} − {bracketed(3 * end_handle)} / 3 = {number(c)}",
            "In the middle, the four weights are 1/8, 3/8, 3/8 and 1/8.",
            f"x = ({start} + 3 × {bracketed(b)} + 3 × {bracketed(c)} + {end}) / 8 = {number(middle)}",
        ],
        mistakes=[
            (middle + 6 * end_handle / 8, "You added the handle to d. The point c is d minus its handle."),
            (
                middle + 6 * (start_handle - end_handle) / 8,
                "You used each velocity as a handle. A handle is one third of the velocity.",
            ),
            ((start + end) / 2, "That is halfway between the keyframes. The velocities change the path."),
        ],
        decimals=3,
        marks=3,
        chapter=15,
    )


def rotate_by_quaternion(random: Random) -> Question | None:
    q = _quaternion(random)
    v = np.array(random.sample([-3, -2, -1, 1, 2, 3], 3))
    conjugate = q * (1, -1, -1, -1)
    first = _product(q, np.array([0, *v]))
    if np.abs(first).min() < 0.05:
        return None
    rotation = rotate(2 * math.acos(q[0]), q[1:])[:3, :3]
    x = (rotation @ v)[0]
    cross_x = f"{bracketed(first[2])} × {bracketed(conjugate[3])}"
    cross_x += f" − {bracketed(first[3])} × {bracketed(conjugate[2])}"
    return Question(
        text=f"The quaternion q = {vector(q)} has length 1, and is written as (w, x, y, z). "
        f"It rotates the vector v = {vector(v)}. What is the x of the rotated vector?\n"
        "The axes are right-handed. A positive angle is counter-clockwise, seen from the tip of its axis. "
        "The product of two quaternions is\n"
        "(w₁, v₁) (w₂, v₂) = (w₁ w₂ − v₁ · v₂, w₁ v₂ + w₂ v₁ + v₁ × v₂).",
        answer=x,
        working=[
            "The rotated vector is the vector part of q (0, v) q*. First calculate q (0, v).",
            f"its number = −({dot_sum(q[1:], v)}) = {number(first[0])}",
            f"the cross product: {vector(q[1:])} × v = {vector(np.cross(q[1:], v))}",
            f"its vector = {number(q[0])} v + the cross product = {vector(first[1:])}",
            f"Multiply that result by the conjugate, q* = {vector(conjugate)}. Only the x is needed.",
            f"x = {dot_sum([first[0], q[0]], [conjugate[1], first[1]])} + {cross_x} = {number(x)}",
        ],
        mistakes=[
            ((rotation.T @ v)[0], "You rotated in the opposite direction. The conjugate goes on the right."),
            (first[1], "You stopped after q (0, v). Multiply that by the conjugate of q."),
            (_product(first, q)[1], "You multiplied by q twice. The second factor is the conjugate of q."),
        ],
        marks=4,
        chapter=15,
    )


def _along_arc(start: float, end: float, angle: float, t: float) -> float:
    """One of the four numbers of a slerp."""
    return (math.sin((1 - t) * angle) * start + math.sin(t * angle) * end) / math.sin(angle)


def slerp_by_shorter_arc(random: Random) -> Question | None:
    p = _quaternion(random)
    q = _quaternion(random)
    cosine = float(p @ q)
    if not -0.7 < cosine < -0.15:
        return None
    t = random.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8])
    angle = math.acos(-cosine)
    degrees = math.degrees(angle)
    p_factor = math.sin((1 - t) * angle) / math.sin(angle)
    q_factor = math.sin(t * angle) / math.sin(angle)
    x = _along_arc(p[1], -q[1], angle, t)
    omega = f"{number(degrees, 2)}°"
    on_chord = (1 - t) * p - t * q
    return Question(
        text=f"Two orientations are the quaternions p = {vector(p)} and q = {vector(q)}. "
        "Both have length 1, and are written as (w, x, y, z).\n"
        f"What is the x of slerp(p, q, {t})? "
        "Slerp starts exactly at p, and reaches the orientation of q by the shorter arc.",
        answer=x,
        working=[
            f"p · q = {dot_sum(p, q)} = {number(cosine)}",
            f"That is negative, so use −q, which is the same orientation. Its x is {number(-q[1])}.",
            f"Ω = arccos({number(-cosine)}) = {omega}",
            f"factor of p = sin((1 − t) Ω) / sin Ω = sin {number((1 - t) * degrees, 2)}° / sin {omega}"
            f" = {number(p_factor)}",
            f"factor of −q = sin(t Ω) / sin Ω = sin {number(t * degrees, 2)}° / sin {omega}"
            f" = {number(q_factor)}",
            f"x = {dot_sum([p_factor, q_factor], [p[1], -q[1]])} = {number(x)}",
        ],
        mistakes=[
            (
                _along_arc(p[1], q[1], math.pi - angle, t),
                "You took the longer arc. If p · q is negative, use −q.",
            ),
            (on_chord[1], "You interpolated linearly. Slerp follows the arc."),
            (q_factor * p[1] - p_factor * q[1], "You swapped the two factors. At t = 0, the result is p."),
            (
                on_chord[1] / math.hypot(*on_chord),
                "You interpolated linearly, and normalised. That is on the arc, but not at the fraction t.",
            ),
            (x * math.sin(angle), "You did not divide the two factors by sin Ω."),
        ],
        decimals=3,
        marks=4,
        chapter=15,
    )
