"""Questions on light transport: radiance, Monte Carlo integration and paths."""

import math
from random import Random

from solar.tools.quiz import Question, number

ALBEDOS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def radiance_under_lamp(random: Random) -> Question | None:
    area = random.choice([0.1, 0.2, 0.3, 0.4])
    lamp = random.choice([200, 300, 400, 500, 600, 800])
    distance = random.choice([3, 4, 5])
    degrees = random.choice([20, 30, 40, 50, 60, 70])
    albedo = random.choice(ALBEDOS)
    solid_angle = area / distance**2
    cosine = math.cos(math.radians(degrees))
    irradiance = lamp * cosine * solid_angle
    radiance = albedo / math.pi * irradiance
    if not 0.3 < radiance < 3:
        return None
    return Question(
        text=f"A small lamp has the area {area} m², and the radiance {lamp} W/(m² sr). "
        f"It faces a point P from {distance} m away. "
        f"The direction from P to the lamp is at {degrees}° to the normal at P.\n"
        f"The surface at P is diffuse, with the albedo {albedo}. It emits nothing, and gets no other light.\n"
        "Treat the lamp as one small patch of directions. What radiance leaves P, in W/(m² sr)?",
        answer=radiance,
        working=[
            f"solid angle: Ω = {area} / {distance}² = {number(solid_angle, 6)}",
            f"irradiance: E = {lamp} × cos {degrees}° × {number(solid_angle, 6)} = {number(irradiance)}",
            "A diffuse BRDF is the albedo divided by π.",
            f"radiance = {albedo} / π × {number(irradiance)} = {number(radiance)}",
        ],
        mistakes=[
            (albedo * irradiance, "You did not divide by π. A diffuse BRDF is the albedo divided by π."),
            (radiance / cosine, "You left out cos θ. The light meets the surface at an angle."),
            (radiance * distance, "You divided by the distance. For a solid angle, divide by its square."),
        ],
        marks=3,
        chapter=33,
    )


def uniform_sampling_estimate(random: Random) -> Question:
    albedo = random.choice(ALBEDOS)
    radiances = random.sample(range(1, 10), 3)
    cosines = [each / 10 for each in random.sample(range(1, 10), 3)]
    samples = list(zip(radiances, cosines, strict=True))
    total = sum(radiance * cosine for radiance, cosine in samples)
    estimate = 2 * albedo * total / 3
    lines = "\n".join(f"Lᵢ = {radiance}, and cos θ = {cosine}" for radiance, cosine in samples)
    products = " + ".join(f"{radiance} × {cosine}" for radiance, cosine in samples)
    return Question(
        text=f"A diffuse surface has the albedo {albedo}. "
        "Three directions are chosen at random, uniformly over the hemisphere. "
        "From each, the radiance Lᵢ arrives at the angle θ to the normal.\n"
        f"{lines}\n"
        "What is the Monte Carlo estimate of the reflected radiance?",
        answer=estimate,
        working=[
            "Each sample is f Lᵢ cos θ / p. The BRDF f is the albedo divided by π.",
            "The hemisphere has 2π sr, so the density p is 1 / (2π).",
            f"f / p = {albedo} / π × 2 × π = {number(2 * albedo)}",
            f"sum of Lᵢ cos θ = {products} = {number(total)}",
            f"estimate = {number(2 * albedo)} × {number(total)} / 3 = {number(estimate)}",
        ],
        mistakes=[
            (estimate / math.tau, "You did not divide by the probability density, which is 1 / (2π)."),
            (estimate * math.pi, "You used the albedo as the BRDF. Divide it by π."),
            (3 * estimate, "That is the sum of the samples. Take their average."),
            (
                albedo * sum(radiances) / 3,
                "You used the rule for cosine-weighted sampling. With uniform sampling, cos θ stays.",
            ),
            (
                total / 3,
                "That is the average of Lᵢ cos θ. Multiply it by the BRDF, and divide by the density.",
            ),
        ],
        marks=3,
        chapter=33,
    )


def time_to_reduce_noise(random: Random) -> Question | None:
    samples = random.choice([16, 20, 40, 60, 80, 100, 200])
    seconds = random.randint(2, 12)
    target = random.choice([2, 3, 4, 6])
    ratio = random.choice([1.5, 2.5, 3, 4, 5])
    error = ratio * target
    needed = samples * ratio**2
    more_seconds = seconds * (ratio**2 - 1)
    if error > 20:
        return None
    return Question(
        text=f"A path tracer has averaged {samples} independent samples for each pixel, "
        f"which took {seconds} seconds. The typical error of a pixel is now {number(error)}%.\n"
        "It keeps these samples, and adds new ones at the same speed. "
        f"How many more seconds must it run, until the typical error is {target}%?",
        answer=more_seconds,
        working=[
            "The typical error of an average of n samples is proportional to 1 / √n.",
            f"ratio of the errors = {number(error)} / {target} = {ratio}",
            f"samples needed = {samples} × {ratio}² = {number(needed)}",
            f"more seconds = ({number(needed)} − {samples}) × {seconds} / {samples} = {number(more_seconds)}",
        ],
        mistakes=[
            (seconds * (ratio - 1), "You took the error as proportional to 1 / n. It falls only as 1 / √n."),
            (seconds * ratio**2, "That is the whole time. Subtract the time that has already passed."),
            (
                seconds * (math.sqrt(ratio) - 1),
                "You took the square root of the ratio of the errors. Take its square.",
            ),
        ],
        decimals=1,
        chapter=33,
    )


def radiance_along_path(random: Random) -> Question:
    first, second, third = random.sample(ALBEDOS, 3)
    glow, lamp, sky = random.sample(range(2, 10), 3)
    after_two = first * second
    after_three = after_two * third
    radiance = first * glow + after_two * lamp + after_three * sky
    return Question(
        text="A path starts at the eye, and hits three diffuse surfaces. "
        "Each new direction is chosen by cosine-weighted sampling.\n"
        f"The first surface has the albedo {first}, and emits nothing.\n"
        f"The second has the albedo {second}, and emits the radiance {glow}.\n"
        f"The third has the albedo {third}, and emits the radiance {lamp}.\n"
        f"Then the path goes to the sky, whose radiance is {sky}. "
        "There are no shadow rays. What radiance does this path give?",
        answer=radiance,
        working=[
            "With cosine-weighted sampling, a bounce only multiplies the throughput by the albedo.",
            f"After the first hit, the throughput is {first}.",
            f"after the second: {first} × {second} = {number(after_two)}",
            f"after the third: {number(after_two)} × {third} = {number(after_three)}",
            "Multiply each emission, and the sky, by the throughput with which the path arrives there.",
            f"radiance = {first} × {glow} + {number(after_two)} × {lamp} + {number(after_three)} × {sky}"
            f" = {number(radiance)}",
        ],
        mistakes=[
            (
                after_two * glow + after_three * (lamp + sky),
                "You multiplied each emission by its own surface's albedo too. Use only the earlier albedos.",
            ),
            (
                first * glow + second * lamp + third * sky,
                "You used only the latest albedo. The throughput is the product of all the earlier albedos.",
            ),
            (radiance - after_three * sky, "You left out the sky."),
        ],
        chapter=33,
    )
