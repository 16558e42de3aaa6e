"""Questions on colour: metamers, linear light and compositing."""

import math
from random import Random

import numpy as np

from solar.tools.quiz import Question, number, vector

GAMMA = 2.2
Sprite = tuple[str, int, float, float]  # its kind, z, red value and alpha


def _tenths(random: Random, count: int) -> list[float]:
    """They are all different, and from 0.1 to 0.9."""
    return [each / 10 for each in random.sample(range(1, 10), count)]


def _over(front: float, alpha: float, back: float) -> float:
    """One channel of a layer with straight alpha, over an opaque layer."""
    return alpha * front + (1 - alpha) * back


def _to_srgb(light: float) -> float:
    """The darkest values have another formula, which no question needs."""
    return 1.055 * math.pow(light, 1 / 2.4) - 0.055


def metamer_red_amount(random: Random) -> Question:
    red_l = random.choice([0.6, 0.7, 0.8, 0.9])
    red_m = random.choice([0.1, 0.2, 0.3])
    green_l = random.choice([0.6, 0.7, 0.8, 0.9])
    red = random.randint(2, 19) / 20
    green = random.randint(1, 9) / 10
    test_l = red_l * red + green_l * green
    test_m = red_m * red + green
    factor = red_l - green_l * red_m
    rest = test_l - green_l * test_m
    return Question(
        text=f"One unit of a red primary gives the cone responses (L, M, S) = {vector([red_l, red_m, 0])}. "
        f"One unit of a green primary gives {vector([green_l, 1, 0])}.\n"
        f"A test light gives {vector([test_l, test_m, 0])}. "
        "A mixture of R units of red and G units of green is a metamer of the test light. What is R?",
        answer=red,
        working=[
            "Metamers give the same responses. S is 0 for all three lights, so there are two equations.",
            f"for L: {red_l} R + {green_l} G = {number(test_l)}",
            f"for M: {red_m} R + G = {number(test_m)}",
            f"The second equation gives G = {number(test_m)} − {red_m} R. Put that into the first.",
            f"the factor of R: {red_l} − {green_l} × {red_m} = {number(factor)}",
            f"the right side: {number(test_l)} − {green_l} × {number(test_m)} = {number(rest)}",
            f"R = {number(rest)} / {number(factor)} = {number(red)}",
        ],
        mistakes=[
            (test_l / red_l, "You matched L with red alone. The green primary adds to L too."),
            (green, "That is G, the amount of green."),
            (rest / red_l, "You matched M with green alone. The red primary adds to M too."),
        ],
        marks=3,
        chapter=31,
    )


def average_in_linear_light(random: Random) -> Question:
    dark = random.randint(10, 45) / 100
    bright = random.randint(60, 95) / 100
    first, second = random.sample([dark, bright], 2)
    light = (first**GAMMA + second**GAMMA) / 2
    stored = light ** (1 / GAMMA)
    backwards = ((first ** (1 / GAMMA) + second ** (1 / GAMMA)) / 2) ** GAMMA
    return Question(
        text=f"Two grey pixels have the stored values {first} and {second}, on a scale from 0 to 1. "
        f"They are encoded with a simple power, whose gamma is {GAMMA}.\n"
        "The picture is made smaller, and one pixel replaces these two. "
        "It must emit the average of their light. What is its stored value?",
        answer=stored,
        working=[
            "Decode first, calculate in linear light, and encode last.",
            f"first light = {first}^{GAMMA} = {number(first**GAMMA)}",
            f"second light = {second}^{GAMMA} = {number(second**GAMMA)}",
            f"average = ({number(first**GAMMA)} + {number(second**GAMMA)}) / 2 = {number(light)}",
            f"stored value = {number(light)}^(1 / {GAMMA}) = {number(stored)}",
        ],
        mistakes=[
            ((first + second) / 2, "You averaged the stored values. Decode them first."),
            (light, "That is the linear light. Encode it, to get the stored value."),
            (backwards, f"You swapped the two powers. To decode, use the power {GAMMA}."),
        ],
        chapter=31,
    )


def two_layers_over_background(random: Random) -> Question:
    front, middle, background = (_tenths(random, 3) for _ in range(3))
    front_alpha, middle_alpha = _tenths(random, 2)
    channel = random.randrange(3)
    name = ["red", "green", "blue"][channel]
    front_value, middle_value, back_value = front[channel], middle[channel], background[channel]
    behind = _over(middle_value, middle_alpha, back_value)
    result = _over(front_value, front_alpha, behind)
    swapped = _over(middle_value, middle_alpha, _over(front_value, front_alpha, back_value))
    premultiplied = front_value + (1 - front_alpha) * (middle_value + (1 - middle_alpha) * back_value)
    uncovered = (1 - front_alpha) * (1 - middle_alpha)
    undimmed = front_alpha * front_value + middle_alpha * middle_value + uncovered * back_value
    grouped = _over(_over(front_value, front_alpha, middle_value), 1 - uncovered, back_value)
    return Question(
        text=f"The front layer has the colour {vector(front)}, and α = {front_alpha}.\n"
        f"The middle layer has the colour {vector(middle)}, and α = {middle_alpha}.\n"
        f"The background is opaque, and has the colour {vector(background)}.\n"
        "The colours are (red, green, blue) in linear light, with straight alpha. "
        f"They are combined with the over operator. What is the {name} value of the result?",
        answer=result,
        working=[
            "Over gives α times the front colour, plus (1 − α) times the colour behind. Start at the back.",
            f"middle over background = {middle_alpha} × {middle_value} + (1 − {middle_alpha}) × {back_value}"
            f" = {number(behind)}",
            f"front over that = {front_alpha} × {front_value} + (1 − {front_alpha}) × {number(behind)}"
            f" = {number(result)}",
        ],
        mistakes=[
            (swapped, "You put the middle layer in front. The order matters."),
            (premultiplied, "You did not multiply each colour by its own alpha. These layers are straight."),
            (
                _over(front_value, front_alpha, middle_value),
                "You treated the middle layer as opaque. The background shows through it.",
            ),
            (undimmed, "You added all of the middle layer's light. The front layer hides some of it."),
            (
                grouped,
                "You combined the two layers first, but did not use the middle alpha for their colour.",
            ),
        ],
        decimals=3,
        chapter=31,
    )


def premultiplied_over(random: Random) -> Question:
    front_alpha, back_alpha = random.sample([0.2, 0.3, 0.4, 0.5, 0.6, 0.7], 2)
    front = front_alpha * np.array([*_tenths(random, 3), 1])
    back = back_alpha * np.array([*_tenths(random, 3), 1])
    red, _, _, alpha = front + (1 - front_alpha) * back
    twice = _over(front[0], front_alpha, back[0])
    swapped = back[0] + (1 - back_alpha) * front[0]
    added = front + back
    on_opaque = _over(front[0] / front_alpha, front_alpha, back[0] / back_alpha)
    return Question(
        text="Two layers have premultiplied alpha. Each is (red, green, blue, α), in linear light.\n"
        f"The front layer is {vector(front)}, and the back layer is {vector(back)}.\n"
        "They are combined with the over operator into one partly transparent layer. "
        "That layer is then converted to straight alpha. What is its red value, in linear light?",
        answer=red / alpha,
        working=[
            "With premultiplied alpha, each of the four numbers is front + (1 − the front's α) × back.",
            f"red = {number(front[0])} + (1 − {front_alpha}) × {number(back[0])} = {number(red)}",
            f"α = {front_alpha} + (1 − {front_alpha}) × {back_alpha} = {number(alpha)}",
            "For straight alpha, divide the colour by α.",
            f"straight red = {number(red)} / {number(alpha)} = {number(red / alpha)}",
        ],
        mistakes=[
            (red, "That value is still premultiplied. Divide it by the new α."),
            (twice / alpha, "You multiplied the front colour by its α. It was already premultiplied."),
            (
                red / (front_alpha + back_alpha),
                "You added the two alphas. The back layer covers only a part of what the front layer leaves.",
            ),
            (swapped / alpha, "You put the back layer in front. The order matters."),
            (added[0] / added[3], "You added the layers. Multiply the back layer by (1 − the front's α)."),
            (on_opaque, "You treated the back layer as opaque. Its α matters too."),
        ],
        decimals=3,
        marks=3,
        chapter=31,
    )


def glass_and_glow(random: Random) -> Question | None:
    kinds = ["glass", "glow", "glass"]  # from far to near, so the glow can be drawn neither first nor last
    depths = sorted(random.sample(range(-9, -1), 3))
    far_to_near = list(zip(kinds, depths, _tenths(random, 3), _tenths(random, 3), strict=True))
    far, glow, near = far_to_near
    listed = random.choice([[near, far, glow], [glow, near, far]])  # the other orders have their own answers
    wall = random.choice([0.1, 0.2, 0.3, 0.4])

    def blended(sprites: list[Sprite], added: str = "glow") -> list[float]:
        """The pixel at the start, and after each sprite."""
        values = [wall]
        for kind, _, red, alpha in sprites:
            values.append(alpha * red + values[-1] if kind == added else _over(red, alpha, values[-1]))
        return values

    values = blended(far_to_near)
    glow_last = blended([far, near, glow])
    glow_first = blended([glow, far, near])
    if max(*values, *blended(listed), *blended(far_to_near[::-1]), *glow_last, *glow_first) > 1:
        return None
    has_wall_colour = any(red == wall for _, _, red, _ in far_to_near)
    if has_wall_colour or np.abs(np.diff(values)).min() < 0.03:  # every sprite must change the pixel
        return None
    working = ["Draw from far to near. The farthest sprite has the most negative z."]
    for (kind, z, red, alpha), old, new in zip(far_to_near, values, values[1:], strict=False):
        factor = f"(1 − {alpha}) × " if kind == "glass" else ""
        working.append(f"the {kind} at {number(z)}: {alpha} × {red} + {factor}{number(old)} = {number(new)}")
    rows = [
        f"A {kind} sprite at z = {number(z)} has red = {red} and α = {alpha}.\n"
        for kind, z, red, alpha in listed
    ]
    return Question(
        text=f"A pixel shows a distant opaque wall, with red = {wall}. Three sprites are in front of it. "
        f"Their positions are in view space, where the eye looks along −z.\n{''.join(rows)}"
        "Glass uses glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA). "
        "A glow uses glBlendFunc(GL_SRC_ALPHA, GL_ONE).\n"
        "All three sprites are sorted together, in one list, and are drawn in the correct order. "
        "What is the pixel's red value afterwards?",
        answer=values[-1],
        working=working,
        mistakes=[
            (blended(far_to_near[::-1])[-1], "You drew from near to far. The most negative z comes first."),
            (blended(listed)[-1], "You drew them in the order of the list. Sort them from far to near."),
            (blended(far_to_near, added="")[-1], "You let the glow hide what is behind it. It only adds."),
            (glow_last[-1], "You drew all the glass first, and the glow last. The near glass dims the glow."),
            (glow_first[-1], "You drew the glow first. But the far glass is behind the glow."),
        ],
        marks=3,
        chapter=21,
    )


def lit_texel_in_srgb(random: Random) -> Question:
    texel = random.randint(40, 90) / 100
    facing = random.choice([0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7])
    decoded = ((texel + 0.055) / 1.055) ** 2.4
    lit = decoded * facing
    encoded = _to_srgb(lit)
    return Question(
        text="In sRGB, these formulas convert between a stored value s and an amount of light.\n"
        "To decode: light = ((s + 0.055) / 1.055)^2.4\n"
        "To encode: s = 1.055 × light^(1 / 2.4) − 0.055\n"
        f"A grey texture is stored in sRGB, and has the value {texel} at a fragment. "
        f"There, N · L is {facing}. The light has the brightness 1, and there is only the diffuse term.\n"
        "The shader uses gamma correction. Which value does it write, for an sRGB screen?",
        answer=encoded,
        working=[
            "Decode the texture, calculate the lighting in linear light, and encode the result.",
            f"decoded = (({texel} + 0.055) / 1.055)^2.4 = {number(decoded, 5)}",
            f"lit = {number(decoded, 5)} × {facing} = {number(lit, 5)}",
            f"encoded = 1.055 × {number(lit, 5)}^(1 / 2.4) − 0.055 = {number(encoded)}",
        ],
        mistakes=[
            (texel * facing, "You lit the stored value. Decode it first, and encode the result."),
            (lit, "That is the linear light. Encode it for the screen."),
            (_to_srgb(texel * facing), "You encoded the result, but you did not decode the texture."),
        ],
        chapter=28,
    )
