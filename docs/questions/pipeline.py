"""Questions on the pipeline: the window's buffers, and from NDC to pixels."""

from random import Random

import numpy as np

from solar.software.geometry import signed_area, viewport
from solar.tools.quiz import Question, bracketed, number, vector

WINDOWS = [(640, 480), (800, 600), (960, 600), (1000, 800), (1200, 800), (1280, 720), (1600, 900)]
TENTHS = [tenths / 10 for tenths in range(-9, 10) if tenths != 0]
COLOURS = {
    "red": (1, 0, 0),
    "green": (0, 1, 0),
    "blue": (0, 0, 1),
    "yellow": (1, 1, 0),
    "orange": (1, 0.5, 0),
    "white": (1, 1, 1),
}
CLEAR = "glClear(GL_COLOR_BUFFER_BIT)"
SWAP = "swap_buffers(window)"


def colour_on_screen(random: Random) -> Question | None:
    names = random.sample(list(COLOURS), 4)
    settings = {f"glClearColor{vector([*COLOURS[name], 1])}": name for name in names}
    first, *later = settings
    calls = [CLEAR, SWAP, CLEAR, SWAP, CLEAR]
    for setting, place in zip(later, sorted(random.sample(range(6), 3), reverse=True), strict=True):
        calls.insert(place, setting)
    calls.insert(0, first)

    lines = dict(enumerate(calls, 1))
    swap = max(line for line in lines if lines[line] == SWAP)
    clear = max(line for line in range(1, swap) if lines[line] == CLEAR)
    colours = {line: settings[call] for line, call in lines.items() if call in settings}

    def setting_at(call: int) -> int:
        return max(line for line in colours if line < call)

    shown = setting_at(clear)
    shown_first = setting_at(calls.index(CLEAR) + 1)
    if shown in (shown_first, setting_at(swap)):  # a wrong method would give the right colour
        return None

    def reason(line: int) -> str:
        if line == shown_first:
            return f"The first swap shows that colour. The swap on line {swap} then shows the other buffer."
        if line < shown:
            return f"Line {shown} replaces that setting, before line {clear} fills the buffer that you see."
        if line < swap:
            return f"Line {line} changes only a setting. No glClear uses it before the last swap."
        return f"Line {line} comes after the last swap. From then on, only the back buffer can change."

    listing = "".join(f"Line {line}: {call}\n" for line, call in lines.items())
    return Question(
        text=f"A window has double buffering. A program makes these calls, and then waits.\n{listing}"
        "Which colour does the window show?",
        answer=colours[shown],
        working=[
            "The window shows the front buffer. glClear fills the back buffer, and a swap exchanges the two.",
            f"The last swap is on line {swap}. It shows the buffer that line {clear} filled.",
            f"glClear uses the colour that was set last. For line {clear}, that was on line {shown}.",
        ],
        mistakes=[(name, reason(line)) for line, name in colours.items() if line != shown],
        marks=1,
        chapter=1,
    )


def ndc_to_pixels(random: Random) -> Question:
    width, height = random.choice(WINDOWS)
    x, y = random.sample(TENTHS, 2)
    _, from_bottom, _ = viewport(np.array([x, y, 0]), (width, height))
    return Question(
        text=f"A window is {width} pixels wide and {height} pixels high. The viewport is the whole window.\n"
        f"A vertex is at (x, y) = {vector((x, y))} in OpenGL's normalised device coordinates (NDC). "
        "How many pixels is the vertex above the bottom edge of the window?",
        answer=from_bottom,
        working=[
            "In NDC, y goes from −1 at the bottom to 1 at the top. So the whole height is 2.",
            f"fraction of the height = ({number(y)} + 1) / 2 = {number((y + 1) / 2)}",
            f"pixels = {number((y + 1) / 2)} × {height} = {number(from_bottom)}",
        ],
        mistakes=[
            (2 * from_bottom, "You did not divide by 2. In NDC, the window is 2 high."),
            (height - from_bottom, "That is the distance from the top edge. In NDC, y points up."),
            (y * height / 2, "You measured from the centre. Add 1 first, because the bottom edge is at −1."),
            ((y + 1) / 2 * width, "You multiplied by the width. For y, use the height."),
        ],
        decimals=0,
        marks=1,
        chapter=2,
    )


def fragment_count(random: Random) -> Question | None:
    width, height = random.choice(WINDOWS)
    left, middle, right = sorted(random.sample(TENTHS, 3))
    bottom, top = sorted(random.sample(TENTHS, 2))
    if min(right - left, top - bottom) < 0.35:
        return None
    ndc = np.array([(left, bottom, 0), (right, bottom, 0), (middle, top, 0)])
    a, b, c = viewport(ndc, (width, height))
    base = b[0] - a[0]
    rise = c[1] - a[1]
    area = float(signed_area(a, b, c)) / 2
    return Question(
        text=f"A window is {width} pixels wide and {height} pixels high. The viewport is the whole window.\n"
        "In OpenGL's normalised device coordinates (NDC), a triangle has the vertices "
        f"{vector(ndc[0, :2])}, {vector(ndc[1, :2])} and {vector(ndc[2, :2])}.\n"
        "How many fragments does the rasteriser create? Estimate this as the triangle's area in pixels.",
        answer=area,
        working=[
            "NDC goes from −1 to 1. So one unit is half of the window's width, or half of its height.",
            "The first two vertices have the same y, so their edge is the triangle's base.",
            f"base = ({number(right)} − {bracketed(left)}) × {width} / 2 = {number(base)}",
            f"height = ({number(top)} − {bracketed(bottom)}) × {height} / 2 = {number(rise)}",
            f"area = {number(base)} × {number(rise)} / 2 = {number(area)}",
        ],
        mistakes=[
            (2 * area, "That is the rectangle around the triangle. The triangle covers half of it."),
            (4 * area, "You took the window to be 1 by 1 in NDC. It is 2 by 2."),
            (3, "That is how often the vertex shader runs. There is a fragment for each covered pixel."),
        ],
        decimals=0,
        chapter=2,
    )
