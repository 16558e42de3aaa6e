"""Questions on textures: wrapping, filtering and mipmaps."""

import math
from random import Random

import numpy as np
from PIL import Image

from solar.software.fragment import Pixels, bilinear, texel, to_bytes
from solar.tools.quiz import Question, matrix, number, vector

# In texels. Each has a whole length.
STEPS = [(3, 4), (6, 8), (9, 12), (5, 12), (12, 16), (8, 15), (7, 24), (10, 24), (18, 24), (24, 32), (30, 40)]
SIDE = 168  # of each half of the picture, in pixels
GAP = 24
LETTERS = [  # their rows, from the top. Each looks different when it is flipped.
    "##### #.... ####. #.... #....",
    "####. #...# ####. #.... #....",
    "####. #...# ####. #..#. #...#",
    "..### ...#. ...#. #..#. .##..",
    "#..#. #..#. ##### ...#. ...#.",
]
COLOURS = [(20, 60, 150), (130, 20, 20), (10, 80, 40), (30, 30, 30)]
UPSIDE_DOWN = "The rows of the picture file were not reversed."
SWAPPED = "The shader reads the texture at (v, u)."
ONLY_U = "The shader reads the texture at (u, u)."
CLAMPED = "The wrap mode is GL_CLAMP_TO_EDGE."
NEAREST = "The magnification filter is GL_NEAREST."
EFFECTS = {
    UPSIDE_DOWN: "each copy is upside down, with its left side still on the left",
    SWAPPED: "each copy is mirrored in its diagonal, so it lies on its side",
    ONLY_U: "the colour does not change from bottom to top, so there are only stripes",
    CLAMPED: "there is only one copy, and its edge texels fill the rest of the square",
    NEAREST: "the copies are in the right places, but each texel is a sharp square",
}


def _lerp(fraction: float, start: float, end: float) -> str:
    """The sum that interpolates."""
    return f"{number(1 - fraction)} × {number(start)} + {number(fraction)} × {number(end)}"


def _read(rows: Pixels, u: float, v: float) -> float:
    """A grey texture's bilinear value, from 0 to 255. Its bottom row is first."""
    return float(255 * bilinear(rows[..., None], np.array([[u, v]]))[0, 0])


def _letter(random: Random) -> Pixels:
    """A texture with a letter and a border, bottom row first."""
    rows = random.choice(LETTERS).split()[::-1]
    is_ink = np.pad(np.array([list(row) for row in rows]) == "#", 1)
    return np.where(is_ink[..., None], random.choice(COLOURS), (215, 215, 215)).astype(np.uint8)


def _square(texture: Pixels, copies: int, mistake: str) -> Pixels:
    """What is drawn, top row first. With one copy and the nearest texel, it is the texture itself."""
    steps = (np.arange(SIDE) + 0.5) / SIDE * copies
    uv = np.stack(np.meshgrid(steps, steps[::-1]), axis=-1).reshape(-1, 2)
    size = len(texture)
    if mistake == UPSIDE_DOWN:
        texture = texture[::-1]
    if mistake == SWAPPED:
        uv = uv[:, [1, 0]]
    if mistake == ONLY_U:
        uv = uv[:, [0, 0]]
    if mistake == CLAMPED:
        uv = uv.clip(0.5 / size, 1 - 0.5 / size)
    uv %= 1  # the core repeats only u. The border is plain, so v needs no filtering across its edge.
    colours = texel(texture, *(uv * size).T) if mistake == NEAREST else bilinear(texture, uv)
    return to_bytes(colours).reshape(SIDE, SIDE, 3)


def repeated_texel(random: Random) -> Question | None:
    width = random.choice([16, 32, 64, 128, 256])
    u = -random.randrange(101, 500) / 100
    inside = u % 1
    if (inside * width) % 1 < 0.5:
        return None
    column = math.floor(inside * width)
    return Question(
        text=f"A texture is {width} texels wide. Its left edge is at u = 0, and its right edge is at u = 1. "
        "Its columns of texels are numbered from the left, starting with 0.\n"
        "The wrap mode is GL_REPEAT, and the filter is GL_NEAREST. "
        f"Which column is read at u = {number(u)}?",
        answer=column,
        working=[
            "The texture repeats. So add a whole number, to bring u into the range from 0 to 1.",
            f"u = {number(u)} + {-math.floor(u)} = {number(inside)}",
            f"texels from the left edge = {number(inside)} × {width} = {number(inside * width)}",
            "Column i goes from i to i + 1, so round down.",
            f"column = ⌊{number(inside * width)}⌋ = {column}",
        ],
        mistakes=[
            (math.floor(-u % 1 * width), "You dropped the minus sign. That mirrors the texture."),
            (column + 1, "You rounded up. Column i goes from i to i + 1, and its centre is at i + 0.5."),
            (0, "That is what GL_CLAMP_TO_EDGE reads. With GL_REPEAT, the texture starts again."),
            (
                math.floor(inside * (width - 1)),
                "You multiplied by the number of the last column. Multiply by the width.",
            ),
        ],
        decimals=0,
        chapter=9,
    )


def bilinear_value(random: Random) -> Question:
    rows = np.array(random.sample(range(10, 260, 10), 16), dtype=np.uint8).reshape(4, 4)
    u, v = random.sample([0.2, 0.3, 0.4, 0.45, 0.55, 0.6, 0.7], 2)
    column, s = divmod(4 * u - 0.5, 1)
    row, t = divmod(4 * v - 0.5, 1)
    i, j = int(column), int(row)
    lower = rows[j, i : i + 2]
    upper = rows[j + 1, i : i + 2]
    below = _read(rows, u, (j + 0.5) / 4)
    above = _read(rows, u, (j + 1.5) / 4)
    value = _read(rows, u, v)
    without_half = _read(rows, u + 0.5 / 4, v + 0.5 / 4)
    reversed_weights = _read(rows, (i + 1.5 - s) / 4, (j + 1.5 - t) / 4)
    swapped_fractions = _read(rows, (i + 0.5 + t) / 4, (j + 0.5 + s) / 4)
    return Question(
        text=f"A grey texture has these 4 by 4 texels, with its top row at the top: {matrix(rows[::-1])}\n"
        "(u, v) is (0, 0) at the texture's bottom left corner, and (1, 1) at its top right corner. "
        "Each texel is a square, and its value belongs to the centre of that square.\n"
        f"Which value does bilinear filtering give at (u, v) = {vector((u, v))}?",
        answer=value,
        working=[
            "Measure in texels, from the centre of the bottom left texel. Rows and columns start at 0.",
            f"across = {u} × 4 − 0.5 = {number(i + s)}",
            f"up = {v} × 4 − 0.5 = {number(j + t)}",
            f"So the point is between columns {i} and {i + 1}, at the fraction s = {number(s)}.",
            f"It is between rows {j} and {j + 1} from the bottom, at the fraction t = {number(t)}.",
            f"along the lower row = {_lerp(s, *lower)} = {number(below)}",
            f"along the upper row = {_lerp(s, *upper)} = {number(above)}",
            f"value = {_lerp(t, below, above)} = {number(value)}",
        ],
        mistakes=[
            (without_half, "You did not subtract 0.5. The centre of a texel is half a texel from its edge."),
            (_read(rows[::-1], u, v), "You counted the rows from the top. v is 0 at the bottom."),
            (reversed_weights, "You swapped the weights. The nearer texel gets the larger weight."),
            (rows[round(j + t), round(i + s)], "That is the nearest texel. Interpolate between four texels."),
            (swapped_fractions, "You swapped the two fractions. s goes across, and t goes up."),
        ],
        decimals=1,
        marks=3,
        chapter=9,
    )


def mipmap_level(random: Random) -> Question | None:
    width, height = random.sample([500, 1000, 2000], 2)
    right, up = (np.array(random.sample(step, 2)) for step in random.sample(STEPS, 2))
    if right[0] * up[1] == right[1] * up[0]:  # the footprint would have no area
        return None
    right_uv = right / (width, height)
    up_uv = up / (width, height)
    lengths = math.hypot(*right), math.hypot(*up)
    longer = max(lengths)
    level = math.log2(longer)
    return Question(
        text=f"A texture is {width} texels wide and {height} texels high. "
        f"From one pixel to the next pixel on the right, (u, v) changes by {vector(right_uv)}. "
        f"To the next pixel up, it changes by {vector(up_uv)}.\n"
        "Level 0 of the mipmaps is the texture itself. The GPU chooses the level from the longer side of "
        "the pixel's footprint, and measures each side as a straight line.\n"
        "Which level does it choose? Trilinear filtering is on, so the level need not be a whole number.",
        answer=level,
        working=[
            "Convert each step to texels. These are the sides of the footprint.",
            f"right = ({width} × {number(right_uv[0])}, {height} × {number(right_uv[1])}) = {vector(right)}",
            f"up = ({width} × {number(up_uv[0])}, {height} × {number(up_uv[1])}) = {vector(up)}",
            f"|right| = √({right[0]}² + {right[1]}²) = {number(lengths[0])}",
            f"|up| = √({up[0]}² + {up[1]}²) = {number(lengths[1])}",
            "Each level doubles the width of a texel. One texel should be as wide as the longer side.",
            f"level = log₂({number(longer)}) = {number(level)}",
        ],
        mistakes=[
            (math.log2(min(lengths)), "You used the shorter side. The longer side would then alias."),
            (longer, "That is the length of the longer side, in texels. The level is its log₂."),
            (math.log(longer), "You used the natural logarithm. Each level doubles a texel, so use base 2."),
            (math.log10(longer), "You used the logarithm to base 10. Divide it by the logarithm of 2."),
            (
                math.log2(np.hypot(right, up).max()),
                "You paired the two changes of u, and the two of v. A side is one step's u and v.",
            ),
        ],
        marks=3,
        chapter=9,
    )


def texture_mistake_in_picture(random: Random) -> Question:
    texture = _letter(random)
    copies = random.choice([2, 3])
    mistake = random.choice(list(EFFECTS))
    gap = np.full((SIDE, GAP, 3), 255, dtype=np.uint8)
    halves = [_square(texture, 1, NEAREST), gap, _square(texture, copies, mistake)]
    return Question(
        text="On the left is a picture file of 7 by 7 texels. It is used as the texture of the square on "
        f"the right. On that square, (u, v) goes from (0, 0) at the bottom left to ({copies}, {copies}) "
        "at the top right.\n"
        "The texture should be upright, and should repeat, with bilinear filtering. "
        "Which mistake was made here?",
        answer=mistake,
        working=[
            f"The square should show {copies} by {copies} upright copies of the texture, with soft edges.",
            f"Here, {EFFECTS[mistake]}.",
        ],
        mistakes=[
            (other, f"With that mistake, {effect}. But here, {EFFECTS[mistake]}.")
            for other, effect in EFFECTS.items()
            if other != mistake
        ],
        picture=Image.fromarray(np.hstack(halves)),
        alt="On the left, a texture that shows one dark character. On the right, a wrongly textured square.",
        chapter=9,
    )
