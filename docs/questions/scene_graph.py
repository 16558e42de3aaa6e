"""Questions on the scene graph: what a child inherits from its parent."""

import math
from random import Random

import numpy as np

from solar.bodies import Body, Orbit, build_graph
from solar.graph import Node, walk
from solar.tools.quiz import Question, bracketed, number
from solar.transforms import Vector, Z, rotate

SMALL = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]
PERIODS = [4, 5, 6, 8, 9, 10, 12, 15, 18, 20, 24, 30, 36]  # each gives whole degrees in a second


def _in_world(root: Node, x: float = 0) -> Vector:
    """Where the point (x, 0, 0) of the graph's last body is."""
    *_, last = walk(root, np.identity(4), np.identity(4))
    return last.world_from_model @ (x, 0, 0, 1)


def inherited_scale(random: Random) -> Question:
    ship_x, arm_x, tool_x = random.sample(SMALL, 3)
    ship_k, arm_k, tool_k = random.sample([0.5, 2, 3, 4], 3)
    x = random.choice([2, 4, 6])
    tool = Node((tool_x, 0, 0), scale=[tool_k] * 3, body="tool")
    arm = Node((arm_x, 0, 0), scale=[arm_k] * 3, children=[tool])
    ship = Node((ship_x, 0, 0), scale=[ship_k] * 3, children=[arm])
    in_arm, in_ship, in_world = (_in_world(node, x)[0] for node in (tool, arm, ship))
    parent_first = tool_k * (arm_k * (ship_k * x + ship_x) + arm_x) + tool_x
    unscaled_offsets = ship_k * arm_k * tool_k * x + ship_x + arm_x + tool_x
    translated_first = ship_k * (arm_k * (tool_k * (x + tool_x) + arm_x) + ship_x)
    return Question(
        text="In a scene graph, the ship is a child of the world, the arm is a child of the ship, "
        "and the tool is a child of the arm. "
        "Each node's local transform first scales all axes equally, and then translates along x.\n"
        f"The ship scales by {ship_k}, and translates by {number(ship_x)}.\n"
        f"The arm scales by {arm_k}, and translates by {number(arm_x)}.\n"
        f"The tool scales by {tool_k}, and translates by {number(tool_x)}.\n"
        f"A vertex has x = {x} in the tool's own space. What is its x in world space?",
        answer=in_world,
        working=[
            "A local transform takes a point from the child's space to the parent's space.",
            f"x in the arm's space = {tool_k} × {x} + {bracketed(tool_x)} = {number(in_arm)}",
            f"x in the ship's space = {arm_k} × {bracketed(in_arm)} + {bracketed(arm_x)} = {number(in_ship)}",
            f"x in world space = {ship_k} × {bracketed(in_ship)} + {bracketed(ship_x)} = {number(in_world)}",
        ],
        mistakes=[
            (parent_first, "You applied the ship's transform first. The child's own transform acts first."),
            (unscaled_offsets, "You only added the translations. A parent scales its child's translation."),
            (translated_first, "You translated before you scaled. Each node scales first."),
        ],
        decimals=1,
        chapter=10,
    )


def hand_position(random: Random) -> Question | None:
    upper, lower = random.sample(range(2, 7), 2)
    first = random.choice([20, 30, 40, 50, 60, 70])
    second = random.choice([-50, -40, -30, 30, 40, 50, 60, 70, 80])
    both = first + second
    if both % 90 == 0:
        return None
    hand = Node((lower, 0, 0), body="hand")
    elbow = Node((upper, 0, 0), rotate(math.radians(second), Z), children=[hand])
    shoulder = Node(rotation=rotate(math.radians(first), Z), children=[elbow])
    name, function = random.choice([("x", math.cos), ("y", math.sin)])
    result = _in_world(shoulder)["xy".index(name)]
    at_elbow = upper * function(math.radians(first))
    not_inherited = at_elbow + lower * function(math.radians(second))
    return Question(
        text="In a scene graph, the shoulder is a child of the world, the elbow is a child of the shoulder, "
        "and the hand is a child of the elbow. These are their local transforms.\n"
        f"Shoulder: Rotate({first}°)\n"
        f"Elbow: Translate({upper}, 0, 0) · Rotate({number(second)}°)\n"
        f"Hand: Translate({lower}, 0, 0)\n"
        "Points are column vectors. Each rotation is about z, and a positive angle moves x towards y.\n"
        f"The hand is at the origin of its own space. What is its {name} in world space?",
        answer=result,
        working=[
            "The hand's world transform is Shoulder · Elbow · Hand.",
            "The shoulder's rotation acts on the elbow's translation.",
            f"{name} of the elbow = {upper} × {function.__name__} {first}° = {number(at_elbow)}",
            "Both rotations act on the hand's translation, so their angles add up.",
            f"angle = {first}° + {bracketed(second)}° = {number(both)}°",
            f"{name} of the hand = {number(at_elbow)} + {lower} × {function.__name__} {number(both)}°"
            f" = {number(result)}",
        ],
        mistakes=[
            (not_inherited, "You gave the hand only the elbow's rotation. It inherits the shoulder's too."),
            (result - at_elbow, "That is the step from the elbow to the hand. Add the elbow's position."),
            (
                (upper + lower) * function(math.radians(both)),
                "You let the elbow's rotation act on the elbow's own translation. The rotation acts first.",
            ),
            (
                result - at_elbow + upper * function(math.radians(second)),
                "You rotated the elbow's translation by the elbow's angle. Use the shoulder's angle.",
            ),
        ],
        marks=3,
        chapter=10,
    )


def moon_position(random: Random) -> Question | None:
    moon_period, year = sorted(random.sample(PERIODS, 2))
    planet_radius = random.randint(5, 10)
    moon_radius = random.randint(2, 3)
    planet_phase, moon_phase = random.sample([20, 30, 40, 60, 90, 120], 2)
    time = random.randint(2, 7)
    planet_angle = planet_phase + 360 * time // year
    moon_angle = moon_phase + 360 * time // moon_period
    if planet_angle % 90 == 0 or moon_angle % 90 == 0:
        return None

    def moon_z(phase_of_planet: float, phase_of_moon: float) -> float:
        planet = Body("Planet", orbit=Orbit(planet_radius, year, math.radians(phase_of_planet)))
        moon = Body("Moon", "Planet", orbit=Orbit(moon_radius, moon_period, math.radians(phase_of_moon)))
        return float(_in_world(build_graph([planet, moon], time))[2])

    z = moon_z(planet_phase, moon_phase)
    planet_z = -planet_radius * math.sin(math.radians(planet_angle))
    with_rotation = moon_z(planet_phase, moon_phase + planet_angle)
    return Question(
        text=f"A planet orbits the origin at a distance of {planet_radius}, with a period of {year} seconds "
        f"and a phase of {planet_phase}°. Its moon orbits the planet at a distance of {moon_radius}, "
        f"with a period of {moon_period} seconds and a phase of {moon_phase}°.\n"
        "The phase is the angle at time 0, and the angle grows with time. Both orbits are circles in the "
        "xz plane. The angle 0° is towards +x, and 90° is towards −z. "
        "The moon is a child of the planet's centre, which only translates.\n"
        f"What is the z of the moon's centre in world space, at t = {time} seconds?",
        answer=z,
        working=[
            "The angle θ is phase + 360° × t / period. Relative to its parent, a body has z = −r sin θ.",
            f"planet's angle = {planet_phase}° + 360° × {time} / {year} = {planet_angle}°",
            f"moon's angle = {moon_phase}° + 360° × {time} / {moon_period} = {moon_angle}°",
            f"planet's z = −{planet_radius} × sin {planet_angle}° = {number(planet_z)}",
            f"moon's local z = −{moon_radius} × sin {moon_angle}° = {number(z - planet_z)}",
            "The two translations add up.",
            f"z = {number(planet_z)} + {bracketed(z - planet_z)} = {number(z)}",
        ],
        mistakes=[
            (z - planet_z, "That is relative to the planet. Add the planet's own position."),
            (-z, "Your sign is wrong. The angle 90° is towards −z, so z is −r sin θ."),
            (moon_z(0, 0), "You left out the phases. Each angle starts at its phase."),
            (with_rotation, "You added the planet's angle to the moon's. The moon inherits no rotation."),
        ],
        marks=3,
        chapter=11,
    )
